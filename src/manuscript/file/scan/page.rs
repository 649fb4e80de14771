//! One page as it was read: its lines, and the short rows of ink that may be headings.

use image::codecs::jpeg::JpegEncoder;
use image::{GrayImage, Luma, imageops};

use super::ink::{Bounds, Ink, quantile};
use super::tesseract::{Tesseract, Word};
use crate::gamebook::wording;
use crate::manuscript::ImportError;
use crate::text::Document;

/// In percent. A word that is read with less confidence is marked.
pub(super) const DOUBTED: u32 = 70;
/// A number that is read with less confidence than this is read again, as a link always is.
const SURE: u32 = 90;
const MOST_DIGITS: usize = 4;
const LIKE_DIGITS: &str = "lIioOSsgqrz";
/// In pixels, of the picture that is kept.
const KEPT_SIDE: u32 = 2200;
const KEPT_QUALITY: u8 = 55;
/// A lone number is easily dropped, so it is read this many times in a row.
const COPIES: u32 = 3;

pub(super) struct Line {
    pub words: Vec<Word>,
    pub bounds: Bounds,
    pub baseline: u32,
}

/// A number among the lines, and how it read when only digits were looked for.
pub(super) struct Figure {
    pub line: usize,
    pub word: usize,
    pub is_link: bool,
    pub again: Option<u32>,
}

/// A row of a few blots.
pub(super) struct Lone {
    pub bounds: Bounds,
    pub blots: usize,
    pub is_centred: bool,
    pub is_apart: bool,
    pub is_first: bool,
    pub is_last: bool,
    /// What it was read as, in the line and then alone.
    pub readings: [Option<u32>; 2],
}

pub(super) struct Page {
    pub picture: Document,
    pub dimensions: (u32, u32),
    /// The height of a small letter, and the distance between lines.
    pub size: u32,
    pub pitch: u32,
    /// How sure Tesseract was, on the whole. `None` with few words to go by.
    pub confidence: Option<u32>,
    pub lines: Vec<Line>,
    pub figures: Vec<Figure>,
    pub lone: Vec<Lone>,
}

/// The word without the signs around it.
pub(super) fn core(word: &str) -> &str {
    word.trim_matches(|c: char| !c.is_alphanumeric())
}

/// The part of a word that may be a number, as the 11 of "all'11,".
pub(super) fn figure(word: &str) -> &str {
    let word = word.trim_matches(|c| ".,;:!?()[]\"“”‘’'".contains(c));
    word.rsplit(['\'', '’']).next().unwrap_or(word)
}

impl Page {
    pub(super) fn read(
        page: &GrayImage,
        ink: &Ink,
        tesseract: &Tesseract,
    ) -> Result<Self, ImportError> {
        let read =
            if ink.letters.is_empty() { Vec::new() } else { tesseract.read(&ink.print, None)? };
        let rows = rows(ink);
        let long = || rows.iter().filter(|row| row.1 > 20).map(|row| row.0);
        let left = quantile(long().map(|own| own.left), 0.2).unwrap_or(0);
        let right = quantile(long().map(|own| own.right), 0.85).unwrap_or(page.width());
        let all: Vec<_> = read.iter().flatten().map(|word| word.confidence).collect();
        let confidence = (all.len() > 10).then(|| quantile(all, 0.5)).flatten();
        let lines: Vec<_> =
            read.into_iter().filter_map(|words| Line::of(words, ink, (left, right))).collect();
        let steps = lines.windows(2).map(|pair| pair[1].baseline.saturating_sub(pair[0].baseline));
        let pitch = quantile(steps, 0.3)
            .filter(|own| (ink.size * 3 / 2..ink.size * 7 / 2).contains(own))
            .unwrap_or(ink.size * 5 / 2);
        let mut own = Self {
            picture: kept(page),
            dimensions: page.dimensions(),
            size: ink.size,
            pitch,
            confidence,
            lines,
            figures: Vec::new(),
            lone: Vec::new(),
        };
        own.find_lone(&rows, (left, right));
        own.restore_last_numbers();
        own.find_figures();
        own.read_again(&ink.print, tesseract)?;
        Ok(own)
    }

    pub(super) fn words(&self) -> String {
        self.lines.iter().flat_map(|line| &line.words).flat_map(|word| [&*word.text, " "]).collect()
    }

    fn find_lone(&mut self, rows: &[(Bounds, usize)], (left, right): (u32, u32)) {
        let is_inside = |own: &Bounds| own.right + self.size > left && own.left < right + self.size;
        let rows: Vec<_> = rows.iter().filter(|row| is_inside(&row.0)).collect();
        for (index, &&(bounds, blots)) in rows.iter().enumerate() {
            let words = self
                .lines
                .iter()
                .flat_map(|line| &line.words)
                .filter(|word| bounds.grown(self.size / 2).holds(word.bounds));
            let is_word = |word: &Word| {
                word.confidence > SURE
                    && core(&word.text).chars().filter(|c| c.is_alphabetic()).count() > 2
            };
            if blots <= MOST_DIGITS * 2
                && bounds.width() <= bounds.height() * 7
                && !words.clone().any(is_word)
            {
                self.lone.push(Lone {
                    bounds,
                    blots,
                    is_centred: bounds.centre().0.abs_diff(left.midpoint(right))
                        < right.saturating_sub(left) / 8,
                    is_apart: index == 0
                        || bounds.bottom.saturating_sub(rows[index - 1].0.bottom) * 10
                            > self.pitch * 14,
                    is_first: index == 0,
                    is_last: index + 1 == rows.len(),
                    readings: [words.filter_map(|word| core(&word.text).parse().ok()).next(), None],
                });
            }
        }
    }

    /// Tesseract drops a link's number that has a line to itself. A stand-in has it read again.
    fn restore_last_numbers(&mut self) {
        for Lone { bounds, .. } in self.lone.iter().filter(|own| !own.is_apart && !own.is_centred) {
            let place = self.lines.partition_point(|line| line.baseline < bounds.top);
            let Some(above) = self.lines[..place].last() else { continue };
            let lead: String = above.words.iter().flat_map(|word| [&*word.text, " "]).collect();
            let is_read =
                self.lines.get(place).is_some_and(|line| line.bounds.top < bounds.centre().1);
            if !is_read && wording::is_reference(&format!("{lead}84."), lead.len(), lead.len() + 2)
            {
                let words = vec![Word { text: "0.".into(), bounds: *bounds, confidence: 0 }];
                self.lines.insert(place, Line { words, bounds: *bounds, baseline: bounds.bottom });
            }
        }
    }

    fn find_figures(&mut self) {
        let mut lead = String::new();
        for (line, own) in self.lines.iter().enumerate() {
            for (word, Word { text, confidence, .. }) in own.words.iter().enumerate() {
                let (figure, has_digit) =
                    (figure(text), text.contains(|c: char| c.is_ascii_digit()));
                if (1..=MOST_DIGITS).contains(&figure.chars().count())
                    && (has_digit || *confidence < SURE)
                {
                    let start = lead.len() + text.rfind(figure).unwrap_or(0);
                    let trial = [
                        &lead,
                        &text[..start - lead.len()],
                        "84",
                        &text[start - lead.len() + figure.len()..],
                        " ",
                    ]
                    .concat();
                    // A doubted word such as "bed" in "go to bed" is still a word.
                    let is_misread = has_digit
                        || !figure.contains(char::is_lowercase)
                        || *confidence < DOUBTED
                        || figure.chars().all(|c| LIKE_DIGITS.contains(c))
                            && text.ends_with(['.', ',']);
                    let is_link = is_misread && wording::is_reference(&trial, start, start + 2);
                    if is_link || has_digit && *confidence < SURE {
                        self.figures.push(Figure { line, word, is_link, again: None });
                    }
                }
                lead.extend([text, " "]);
            }
        }
    }

    /// Sets the numbers out on a sheet of their own, and reads that for digits alone.
    fn read_again(&mut self, print: &GrayImage, tesseract: &Tesseract) -> Result<(), ImportError> {
        let figures = self.figures.iter().map(|own| {
            let Word { text, bounds, .. } = &self.lines[own.line].words[own.word];
            // Of "all'11", the letters are the narrower.
            let letters = text.find(['\'', '’']).unwrap_or(0) as u32;
            let start = bounds.left + letters * self.size * 3 / 4;
            Bounds {
                left: start.min(bounds.right.saturating_sub(self.size)).max(bounds.left),
                ..*bounds
            }
        });
        let all: Vec<_> =
            figures.chain(self.lone.iter().map(|own| own.bounds)).map(|own| own.grown(3)).collect();
        let Some(widest) = all.iter().map(|own| own.width()).max() else { return Ok(()) };
        let (gap, step) = (
            self.size * 3 / 2,
            all.iter().map(|own| own.height()).fold(self.size, u32::max) + self.size * 3 / 2,
        );
        // Tesseract takes no picture of more than 32,767 pixels on a side.
        let all = &all[..all.len().min((30_000 / step) as usize)];
        let mut sheet = GrayImage::from_pixel(
            (widest + gap) * COPIES + gap,
            step * all.len() as u32 + gap,
            Luma([u8::MAX]),
        );
        for (row, bounds) in (0..).zip(all) {
            let piece = bounds.cut_from(print);
            for copy in 0..COPIES {
                imageops::replace(
                    &mut sheet,
                    &piece,
                    (gap + copy * (piece.width() + gap)).into(),
                    (gap + row * step).into(),
                );
            }
        }
        let mut votes = vec![Vec::new(); all.len()];
        for word in tesseract.read(&sheet, Some("0123456789.,-() "))?.into_iter().flatten() {
            let row =
                votes.get_mut((word.bounds.centre().1.saturating_sub(gap / 2) / step) as usize);
            row.into_iter().for_each(|row| row.extend(core(&word.text).parse::<u32>().ok()));
        }
        let readings = self
            .figures
            .iter_mut()
            .map(|own| &mut own.again)
            .chain(self.lone.iter_mut().map(|own| &mut own.readings[1]));
        for (reading, votes) in readings.zip(votes) {
            *reading = votes
                .iter()
                .copied()
                .find(|vote| votes.iter().filter(|own| *own == vote).count() > 1);
        }
        Ok(())
    }
}

impl Line {
    /// Leaves out what was made of specks, shadows and drawings. `None` if that is all.
    fn of(mut words: Vec<Word>, ink: &Ink, (left, right): (u32, u32)) -> Option<Self> {
        words.retain(|word| {
            let (bounds, is_sign) = (word.bounds, core(&word.text).is_empty());
            let is_outside = bounds.right < left || bounds.left > right;
            let is_drawn = ink.drawings.iter().any(|own| own.holds(bounds));
            let has_letter = ink.letters.iter().any(|own| bounds.holds(*own));
            let is_junk = is_drawn && (word.confidence < SURE || word.text.len() < 3)
                || is_outside && (is_sign || word.confidence < DOUBTED);
            !is_junk && word.text != "|" && (has_letter || is_sign || word.confidence >= DOUBTED)
        });
        let is_legible = |word: &Word| {
            word.confidence >= DOUBTED && core(&word.text).len() > 2 || word.confidence >= SURE
        };
        let is_figure = |word: &Word| core(&word.text).parse::<u32>().is_ok();
        let is_long = words.iter().filter(|word| word.text.len() > 3).count() > 2;
        let bounds = words.iter().map(|word| word.bounds).reduce(Bounds::with)?;
        if !is_long && !words.iter().any(is_legible) && !words.iter().all(is_figure) {
            return None;
        }
        let baseline = quantile(
            ink.letters.iter().filter(|own| bounds.holds(**own)).map(|own| own.bottom),
            0.4,
        );
        let baseline = baseline.or(words
            .iter()
            .any(|word| word.confidence > SURE && word.text.len() > 2)
            .then_some(bounds.bottom))?;
        Some(Self { words, bounds, baseline })
    }
}

/// Each row of letters, and how many it has.
fn rows(ink: &Ink) -> Vec<(Bounds, usize)> {
    let mut letters = ink.letters.clone();
    letters.sort_by_key(|own| own.centre().1);
    let row = |row: &mut [Bounds]| {
        // A mark far out in the margin is no part of a short row.
        row.sort_by_key(|own| own.left);
        let groups: Vec<_> = row.chunk_by(|a, b| b.left < a.right + ink.size * 6).collect();
        let off_centre = |group: &&&[Bounds]| group[0].left.abs_diff(ink.print.width() / 2);
        let is_sparse = groups.len() > 1 && row.len() <= MOST_DIGITS + 1;
        let own = if is_sparse { groups.iter().min_by_key(off_centre)? } else { &*row };
        Some((own.iter().copied().reduce(Bounds::with)?, own.len()))
    };
    letters
        .chunk_by_mut(|a, b| (b.centre().1 - a.centre().1) * 4 < ink.size * 3)
        .filter_map(row)
        .collect()
}

fn kept(page: &GrayImage) -> Document {
    let side = page.width().max(page.height());
    let [width, height] = [page.width(), page.height()].map(|own| (own * KEPT_SIDE).div_ceil(side));
    let smaller = (side > KEPT_SIDE).then(|| imageops::thumbnail(page, width, height));
    let mut bytes = Vec::new();
    // It cannot fail in memory, and without its picture the page is still read.
    _ = JpegEncoder::new_with_quality(&mut bytes, KEPT_QUALITY)
        .encode_image(smaller.as_ref().unwrap_or(page));
    Document::binary(bytes)
}
