//! Word 97's format, which a library turns into HTML.

use std::io::Cursor;

use office_oxide::doc::DocError;
use office_oxide::ir_render::{HtmlOptions, ImageEmbed};
use office_oxide::{Document, DocumentFormat, OfficeError};

use super::html;
use crate::manuscript::{ImportError, Typescript};
use crate::panics::contained;

pub(super) fn read(bytes: &[u8]) -> Result<Typescript, ImportError> {
    let convert = || {
        let document = Document::from_reader(Cursor::new(bytes.to_vec()), DocumentFormat::Doc)
            .map_err(|error| match error {
                OfficeError::Doc(DocError::Encrypted) => ImportError::Locked,
                _ => ImportError::Damaged,
            })?;
        // The library salvages what it can, but half a book must not pass for the whole.
        let is_whole = document.as_doc().is_some_and(|own| own.text_complete());
        let options = HtmlOptions { image_embed: ImageEmbed::Base64 };
        is_whole.then(|| document.to_html_with(options)).ok_or(ImportError::Damaged)
    };
    html::read(&contained(convert).unwrap_or(Err(ImportError::Damaged))?, |_| None)
}
