//! Pictures of pages: `straighten` makes them upright, `page` has Tesseract read each, and
//! `proofread` checks their numbers against the whole book.

mod headings;
mod ink;
mod page;
mod proofread;
mod straighten;
mod tesseract;

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use hayro::hayro_syntax::Pdf;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache};
use image::{GrayImage, ImageDecoder, ImageReader, imageops};
use rayon::prelude::*;

use crate::files::pixels;
use crate::gamebook::wording::Wording;
use crate::manuscript::error::{ImportError, Limit, MOST_PAGES};
use crate::manuscript::typescript::Typescript;
use crate::panics::contained;
use ink::Ink;
use page::Page;
use tesseract::Tesseract;

/// In pixels. A PDF's page is drawn at 300 dpi, within these lengths for its longer side.
const DRAWN_SIDE: [f32; 2] = [2200.0, 4200.0];
/// In pixels. A larger photograph is scaled down first.
const LONGEST_SIDE: u32 = 6000;
/// In percent. A page that is read with less confidence may be upside down.
const POOR: u32 = 55;

/// How pictures of pages are to be read, and how far that has got. Copies share the latter.
#[derive(Clone, Debug, Default)]
pub struct Scanner {
    /// Tesseract or its folder, if it is not to be looked for.
    pub program: Option<PathBuf>,
    /// Detected when `None`.
    pub language: Option<String>,
    pub cancel: Arc<AtomicBool>,
    progress: Arc<[AtomicUsize; 2]>,
}

impl Scanner {
    /// The pictures read so far, and how many there are. Both are 0 unless a scan is being read.
    pub fn progress(&self) -> [usize; 2] {
        self.progress.each_ref().map(|own| own.load(Relaxed))
    }

    /// `bytes` reads the file that has this place among the `names`.
    pub(crate) fn read_pictures(
        &self,
        names: &[String],
        bytes: impl Fn(usize) -> std::io::Result<Vec<u8>> + Sync,
    ) -> Result<Typescript, ImportError> {
        self.read(names.len(), |index| {
            let refused = |reason: &dyn std::error::Error| {
                ImportError::Page(names[index].clone(), reason.to_string())
            };
            let bytes = bytes(index).map_err(|error| refused(&error))?;
            let mut picture = pixels(&bytes).map_err(|error| refused(&error))?;
            // A camera says which way up it was held, and leaves the turning to others.
            let held = || {
                ImageReader::new(Cursor::new(&bytes))
                    .with_guessed_format()
                    .ok()?
                    .into_decoder()
                    .ok()?
                    .orientation()
                    .ok()
            };
            held().into_iter().for_each(|way| picture.apply_orientation(way));
            if picture.width().max(picture.height()) > LONGEST_SIDE {
                picture = picture.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
            }
            Ok(picture.into_luma8())
        })
    }

    pub(super) fn read_pdf(&self, bytes: &[u8]) -> Result<Typescript, ImportError> {
        let bytes = Arc::new(bytes.to_vec());
        let draw = |index: usize| {
            let pdf = Pdf::new(bytes.clone()).ok()?;
            let page = pdf.pages().get(index)?;
            let side = page.render_dimensions().0.max(page.render_dimensions().1);
            let scale = (side * 300.0 / 72.0).clamp(DRAWN_SIDE[0], DRAWN_SIDE[1]) / side;
            let settings = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
            let drawn = hayro::render(
                page,
                &RenderCache::new(),
                &Default::default(),
                &Default::default(),
                &settings,
            );
            let shades =
                drawn.data_as_u8_slice().as_chunks().0.iter().map(|[_, green, _, _]| *green);
            GrayImage::from_raw(drawn.width().into(), drawn.height().into(), shades.collect())
                .filter(|own| !own.is_empty())
        };
        let count = Pdf::new(bytes.clone()).map_err(|_| ImportError::Damaged)?.pages().len();
        self.read(count, |index| contained(|| draw(index)).flatten().ok_or(ImportError::Damaged))
    }

    fn read(
        &self,
        count: usize,
        picture: impl Fn(usize) -> Result<GrayImage, ImportError> + Sync,
    ) -> Result<Typescript, ImportError> {
        if count > MOST_PAGES {
            return Err(ImportError::TooLarge(Limit::Pages));
        }
        let (mut tesseract, mut typescript) =
            (Tesseract::find(self.program.as_deref())?, Typescript::default());
        self.progress.iter().zip([0, count]).for_each(|(own, value)| own.store(value, Relaxed));
        let mut doubt = None;
        if let Some(code) = self.language.as_deref().filter(|code| !code.trim().is_empty()) {
            tesseract = tesseract.reading(code)?;
        } else {
            let words: String =
                pages(picture(count / 2)?, &tesseract)?.iter().map(Page::words).collect();
            match tesseract.reading(&Wording::built_in().likeliest(&words).0.code) {
                Ok(own) => tesseract = own,
                Err(error) => doubt = typescript.doubt(
                    format!(
                        "{error}, and import the book again. Until then its accents may be wrong"
                    ),
                    "",
                ),
            }
        }
        // In the book's order, so that a fault is met early.
        let read = (0..count).par_bridge().map(|index| {
            if self.cancel.load(Relaxed) {
                return Err(ImportError::Cancelled);
            }
            let own = pages(picture(index)?, &tesseract)?;
            self.progress[0].fetch_add(1, Relaxed);
            Ok((index, own))
        });
        let mut read = read.collect::<Result<Vec<_>, _>>()?;
        read.sort_by_key(|(index, _)| *index);
        let mut typescript =
            proofread::typescript(read.into_iter().flat_map(|(_, own)| own).collect(), typescript);
        if !typescript.text.contains(char::is_alphabetic) {
            return Err(ImportError::NoText);
        }
        typescript.text.insert_str(typescript.text.trim_end().len(), &String::from_iter(doubt));
        Ok(typescript)
    }
}

/// The pages or columns of one picture, whichever way up it is.
fn pages(picture: GrayImage, tesseract: &Tesseract) -> Result<Vec<Page>, ImportError> {
    let mut picture = ink::whitened(picture);
    let mut ink = Ink::of(&picture);
    if straighten::is_sideways(&ink) {
        picture = imageops::rotate90(&picture);
        ink = Ink::of(&picture);
    }
    let read = |picture, ink| {
        straighten::pages(picture, ink)
            .iter()
            .map(|(page, ink)| Page::read(page, ink, tesseract))
            .collect::<Result<Vec<_>, _>>()
    };
    let confidence = |pages: &[Page]| pages.iter().filter_map(|own| own.confidence).max();
    let upright = read(picture.clone(), ink)?;
    if confidence(&upright).is_none_or(|own| own >= POOR) {
        return Ok(upright);
    }
    imageops::rotate180_in_place(&mut picture);
    let ink = Ink::of(&picture);
    let turned = read(picture, ink)?;
    Ok(if confidence(&turned) > confidence(&upright) { turned } else { upright })
}
