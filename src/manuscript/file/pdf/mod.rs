//! The text of a PDF, which holds only letters and where each is drawn.

mod columns;

mod pictures;
mod runs;
mod swelling;

use hayro_interpret::hayro_syntax::object::Stream;
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use hayro_interpret::kurbo::Rect;
use hayro_interpret::{
    Context, InterpreterCache, InterpreterSettings, TransformExt, interpret_page,
};

use super::rows;
use crate::manuscript::error::{ImportError, LARGEST_TEXT, Limit, MOST_UNPACKED};
use crate::manuscript::typescript::Typescript;
use crate::panics::contained;
use runs::Collector;

/// A scan may still have a stamp or a number on each page.
const FEWEST_LETTERS_A_PAGE: usize = 10;
/// More are the strips or tiles of one.
const MOST_PICTURES_A_PAGE: usize = 8;

/// `None` if it has none that can be read, as a scan has not.
pub(crate) fn text(bytes: &[u8]) -> Result<Option<Typescript>, ImportError> {
    if swelling::is_too_great(bytes) {
        return Err(ImportError::TooLarge(Limit::PdfStreams));
    }
    contained(|| read(bytes)).unwrap_or(Err(ImportError::Damaged))
}

fn read(bytes: &[u8]) -> Result<Option<Typescript>, ImportError> {
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(
            DecryptionError::PasswordProtected | DecryptionError::UnsupportedAlgorithm,
        ) => ImportError::Locked,
        _ => ImportError::Damaged,
    })?;
    let cache = InterpreterCache::new();

    let (mut pages, mut placed, mut letters, mut unknown) = (Vec::new(), Vec::new(), 0, 0);
    for page in pdf.pages().iter() {
        let contents = page.raw().get::<Stream>(b"Contents");
        if contents.is_some_and(|stream| !stream.raw_data().is_empty())
            && page.page_stream().is_none()
        {
            return Err(ImportError::Damaged);
        }
        let mut collector = collect(page, &cache, None);
        placed.push(std::mem::take(&mut collector.pictures));
        letters += collector.letters;
        unknown += collector.unknown;
        if letters + unknown > LARGEST_TEXT {
            return Err(ImportError::TooLarge(Limit::Text));
        }
        pages.push(collector.finish());
    }
    let has_text = letters >= pages.len() * FEWEST_LETTERS_A_PAGE && letters > unknown;
    // The library salvages what it can, but half a book must not pass for the whole.
    let is_cut_short = !super::holds(&bytes[bytes.len().saturating_sub(4096)..], b"%%EOF");
    if pages.is_empty() || is_cut_short {
        return Err(ImportError::Damaged);
    }
    if !has_text {
        return Ok(None);
    }
    let (mut typescript, mut size) = (Typescript::default(), 0);
    pictures::sift(&mut placed, &pages);
    for (index, (page, own)) in pdf.pages().iter().zip(placed).enumerate() {
        for picture in own.into_iter().take(MOST_PICTURES_A_PAGE) {
            let file = collect(page, &cache, Some(picture.key)).file.unwrap_or_default();
            size += file.len();
            if size > MOST_UNPACKED {
                return Err(ImportError::TooLarge(Limit::Unpacked));
            }
            typescript
                .picture(Some(file))
                .into_iter()
                .for_each(|sign| pictures::attach(&mut pages[..=index], picture.area, sign));
        }
    }
    typescript.text = rows::write(&columns::split(pages.into_iter().map(rows::gather).collect()));
    Ok(Some(typescript))
}

fn collect<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>, wanted: Option<u128>) -> Collector {
    let (width, height) = page.render_dimensions();
    let (paper, upright) =
        (Rect::new(0.0, 0.0, width.into(), height.into()), page.initial_transform(true).to_kurbo());
    let mut context =
        Context::new(upright, paper, cache, page.xref(), InterpreterSettings::default());
    let mut collector = Collector::on(paper, wanted);
    interpret_page(page, &mut context, &mut collector);
    collector
}
