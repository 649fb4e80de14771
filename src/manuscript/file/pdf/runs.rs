//! Gathers the letters that a page draws into runs of words.

use std::f64::consts::FRAC_PI_2;

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::kurbo::{Affine, BezPath, Point, Rect};
use hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, SoftMask,
};

use super::pictures::{self, Placed};
use crate::manuscript::file::rows::{Run, WORD_GAP};
use crate::text::{Lettering, Styled};

/// The library measures a glyph in thousandths of the font's size.
const EM: f64 = 1000.0;
/// Gaps, as parts of the font's size.
const RUN_GAP: f64 = 0.9;
/// A drawn space that moves the pen less than this is a stray one inside a word.
const NO_GAP: f64 = 0.06;
/// In radians. Text that leans more is a watermark.
const STEEPEST: f64 = 0.3;

#[derive(Default)]
pub(crate) struct Collector {
    /// By the quarter turns that their text is rotated.
    runs: [Vec<Run>; 4],
    follows_space: bool,
    /// What is drawn beyond this is cropped away.
    paper: Rect,
    pub pictures: Vec<Placed>,
    /// The one picture to unpack, and its file once that is done.
    wanted: Option<u128>,
    pub file: Option<Vec<u8>>,
    pub letters: usize,
    /// Glyphs whose font does not say what letter they are.
    pub unknown: usize,
}

impl Collector {
    pub(crate) fn on(paper: Rect, wanted: Option<u128>) -> Self {
        Self { paper, wanted, ..Self::default() }
    }

    /// The runs in the page's main direction, and below them those in any other.
    pub(crate) fn finish(mut self) -> Vec<Run> {
        self.runs.sort_by_key(|runs| {
            std::cmp::Reverse(runs.iter().map(|run| run.text.len()).sum::<usize>())
        });
        let mut all: Vec<Run> = Vec::new();
        for runs in self.runs {
            let foot = all.iter().map(|run| run.y + run.size * 3.0).reduce(f64::max);
            let top = runs.iter().map(|run| run.y).fold(f64::MAX, f64::min);
            let shift = foot.map_or(0.0, |foot| foot - top);
            all.extend(runs.into_iter().map(|run| Run { y: run.y + shift, ..run }));
        }
        all
    }

    fn add(&mut self, text: String, lettering: Lettering, place: Affine, advance: f64) {
        if !self.paper.contains(place * Point::new(advance / 2.0, EM / 4.0)) {
            return;
        }
        let along = place * Point::new(EM, 0.0) - place * Point::ZERO;
        let turns = (along.atan2() / FRAC_PI_2).round();
        let place = Affine::rotate(-turns * FRAC_PI_2) * place;
        let Point { x: left, y } = place * Point::ZERO;
        let size = ((place * Point::new(0.0, EM)).y - y).abs();
        if !place.is_finite() || size < 0.01 || (along.atan2() - turns * FRAC_PI_2).abs() > STEEPEST
        {
            return;
        }
        if text.trim().is_empty() {
            self.follows_space = true;
            return;
        }
        let right = (place * Point::new(advance, 0.0)).x;
        let follows_space = std::mem::take(&mut self.follows_space);
        let runs = &mut self.runs[turns.rem_euclid(4.0) as usize % 4];
        if let Some(run) = runs.last_mut() {
            let gap = (left - run.right) / size;
            let is_drop_capital = run.text.chars().count() == 1
                && run.text.starts_with(char::is_uppercase)
                && run.size > size * 1.8
                && (0.0..run.size).contains(&(run.y - y));
            let is_level = (y - run.y).abs() < size.max(run.size) * 0.45;
            // Bold is sometimes faked by drawing each letter twice.
            if is_level
                && run.text.ends_with(&text)
                && (right - run.right).abs() < (right - left) * 0.3
            {
                return;
            }
            if (is_level || is_drop_capital) && (-0.5..RUN_GAP).contains(&gap) {
                if is_drop_capital {
                    (run.y, run.size) = (y, size);
                }
                if gap > WORD_GAP && !is_drop_capital || follows_space && gap.abs() > NO_GAP {
                    run.text.push(" ", lettering & run.text.lettering_at(run.text.len()));
                }
                run.text.push(&text, lettering);
                run.right = right;
                return;
            }
        }
        let mut styled = Styled::default();
        styled.push(&text, lettering);
        runs.push(Run { text: styled, left, right, y, size });
    }
}

fn lettering(glyph: &Glyph) -> Option<Lettering> {
    let Glyph::Outline(glyph) = glyph else { return None };
    let (font, mut lettering) = (glyph.font_data()?, Lettering::empty());
    let name = font.postscript_name.unwrap_or_default().to_lowercase();
    lettering.set(
        Lettering::ITALIC,
        font.is_italic || name.contains("italic") || name.contains("oblique"),
    );
    lettering.set(Lettering::BOLD, name.contains("bold"));
    Some(lettering)
}

impl<'a> Device<'a> for Collector {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        let lettering = run.glyphs().first().and_then(|glyph| lettering(glyph)).unwrap_or_default();
        for glyph in run.glyphs() {
            let text = match glyph.as_unicode() {
                Some(BfString::Char(letter)) => letter.to_string(),
                Some(BfString::String(letters)) => letters,
                None => char::REPLACEMENT_CHARACTER.to_string(),
            };
            self.letters += usize::from(text.starts_with(char::is_alphabetic));
            self.unknown += usize::from(text.starts_with(char::REPLACEMENT_CHARACTER));
            let advance = match &**glyph {
                Glyph::Outline(glyph) => glyph.advance_width(),
                Glyph::Type3(glyph) => glyph.advance_width(),
            };

            self.add(
                text,
                lettering,
                props.transform * glyph.transform(),
                advance.map_or(EM / 2.0, f64::from),
            );
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let area = props.transform.transform_rect_bbox(Rect::new(
            0.0,
            0.0,
            image.width().into(),
            image.height().into(),
        ));
        if let Image::Raster(image) = &image
            && self.paper.contains(area.center())
        {
            let key = image.cache_key();
            self.pictures.push(Placed { key, area });
            if self.wanted == Some(key) {
                (self.wanted, self.file) = (None, pictures::file(image));
            }
        }
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {}

    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}
    fn pop_transparency_group(&mut self) {}
}
