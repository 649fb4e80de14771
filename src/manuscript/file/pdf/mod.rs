//! The text of a PDF, which holds only letters and where each is drawn.

mod columns;

mod runs;
mod swelling;

use hayro_interpret::hayro_syntax::object::Stream;
use hayro_interpret::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use hayro_interpret::kurbo::Rect;
use hayro_interpret::{
    Context, InterpreterCache, InterpreterSettings, TransformExt, interpret_page,
};

use super::rows;
use crate::manuscript::error::{ImportError, LARGEST_TEXT, Limit};
use crate::panics::contained;
use runs::Collector;

/// A scan may still have a stamp or a number on each page.
const FEWEST_LETTERS_A_PAGE: usize = 10;

/// `None` if it has none that can be read, as a scan has not.
pub(crate) fn text(bytes: &[u8]) -> Result<Option<String>, ImportError> {
    if swelling::is_too_great(bytes) {
        return Err(ImportError::TooLarge(Limit::PdfStreams));
    }
    contained(|| read(bytes)).unwrap_or(Err(ImportError::Damaged))
}

fn read(bytes: &[u8]) -> Result<Option<String>, ImportError> {
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(
            DecryptionError::PasswordProtected | DecryptionError::UnsupportedAlgorithm,
        ) => ImportError::Locked,
        _ => ImportError::Damaged,
    })?;
    let cache = InterpreterCache::new();
    let (mut pages, mut letters, mut unknown) = (Vec::new(), 0, 0);
    for page in pdf.pages().iter() {
        let contents = page.raw().get::<Stream>(b"Contents");
        if contents.is_some_and(|stream| !stream.raw_data().is_empty())
            && page.page_stream().is_none()
        {
            return Err(ImportError::Damaged);
        }
        let (width, height) = page.render_dimensions();
        let paper = Rect::new(0.0, 0.0, width.into(), height.into());
        let upright = page.initial_transform(true).to_kurbo();
        let mut context =
            Context::new(upright, paper, &cache, pdf.xref(), InterpreterSettings::default());
        let mut collector = Collector::on(paper);
        interpret_page(page, &mut context, &mut collector);
        letters += collector.letters;
        unknown += collector.unknown;
        if letters + unknown > LARGEST_TEXT {
            return Err(ImportError::TooLarge(Limit::Text));
        }
        pages.push(rows::gather(collector.finish()));
    }
    let has_text = letters >= pages.len() * FEWEST_LETTERS_A_PAGE && letters > unknown;
    // The library salvages what it can, but half a book must not pass for the whole.
    let is_cut_short = !super::holds(&bytes[bytes.len().saturating_sub(4096)..], b"%%EOF");
    if pages.is_empty() || is_cut_short {
        return Err(ImportError::Damaged);
    }
    Ok(has_text.then(|| rows::write(&columns::split(pages))))
}
