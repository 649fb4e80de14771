//! Word 97's format, which a library turns into HTML.

use std::io::Cursor;

use office_oxide::doc::{DocError, SubDocumentKind};
use office_oxide::ir_render::{HtmlOptions, ImageEmbed};
use office_oxide::{Document, DocumentFormat, OfficeError};

use super::html;
use crate::manuscript::{ImportError, Typescript};
use crate::panics::contained;

/// The library puts these after the main text.
const MOVED: [SubDocumentKind; 3] =
    [SubDocumentKind::Footnotes, SubDocumentKind::Endnotes, SubDocumentKind::TextBoxes];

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
        let mut asides = document.as_doc().into_iter().flat_map(|own| own.subdocuments());
        let has_asides =
            asides.any(|own| MOVED.contains(&own.kind) && own.text.contains(char::is_alphanumeric));
        is_whole.then(|| (document.to_html_with(options), has_asides)).ok_or(ImportError::Damaged)
    };
    let (page, has_asides) = contained(convert).unwrap_or(Err(ImportError::Damaged))?;
    let mut typescript = html::read(&page, |_| None)?;
    if has_asides {
        let message = "The footnotes and text boxes of a .doc file come after its last words, here. Saved as .docx, it keeps them in their places";
        let sign = typescript.doubt(message.into(), "");
        typescript.text.insert_str(typescript.text.trim_end().len(), &String::from_iter(sign));
    }
    Ok(typescript)
}
