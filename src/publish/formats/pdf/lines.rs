//! Breaking a paragraph into lines.

use std::ops::Range;

use super::font::{Face, Fonts, Glyph};
use super::strip::{Area, BLACK, Grey, Ink, Place, Strip};
use crate::publish::document::{Style, Text};

/// In ems: a line's height, and how far a justified line's spaces may shrink and grow.
pub(crate) const LEADING: f32 = 1.4;
const SHRINK: f32 = 0.05;
const STRETCH: f32 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Justified,
    Left,
    Centre,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Setting {
    pub face: Face,
    pub size: f32,
    pub grey: Grey,
    pub is_slanted: bool,
    pub align: Align,
}

impl Setting {
    pub(crate) fn new(face: Face, size: f32, align: Align) -> Self {
        Self { face, size, grey: BLACK, is_slanted: false, align }
    }
}

/// What stands between two spaces.
#[derive(Default)]
struct Word<'a> {
    /// Each with the section that it links to.
    glyphs: Vec<(Glyph, Option<&'a str>)>,
    /// In ems.
    width: f32,
}

impl Fonts {
    /// The width of the text on one line.
    pub(crate) fn measure(&mut self, text: &str, setting: Setting) -> f32 {
        let words = text.split_inclusive(' ');
        let widths = words.map(|word| {
            let glyphs = self.shape(setting.face, word.trim_end_matches(' '));
            let space = self.space(setting.face).map_or(0.0, |space| space.advance);
            let gap = if word.ends_with(' ') { space } else { 0.0 };
            glyphs.iter().map(|glyph| glyph.advance).sum::<f32>() + gap
        });
        widths.sum::<f32>() * setting.size
    }

    fn space(&mut self, face: Face) -> Option<Glyph> {
        self.shape(face, " ").first().copied()
    }

    /// One strip a line. Neither the first line nor the last is left alone on a page.
    pub(crate) fn set(&mut self, text: &Text, setting: Setting, width: f32) -> Vec<Strip> {
        let Some(space) = self.space(setting.face) else {
            return Vec::new();
        };
        let (room, mut strips) = (width / setting.size, Vec::new());
        let least_gap = match setting.align {
            Align::Justified => space.advance - SHRINK,
            _ => space.advance,
        };
        for words in self.words(text, setting.face, room) {
            for range in breaks(&words, room, space.advance, least_gap) {
                let is_last = range.end == words.len();
                strips.push(line(&words[range], setting, space, room, is_last));
            }
        }
        let count = strips.len();
        for (index, strip) in strips.iter_mut().enumerate() {
            strip.holds_next = index + 1 < count && (index == 0 || index + 2 == count);
        }
        strips
    }

    /// The words of each of the text's own lines. One that is wider than `room` is cut up.
    fn words<'a>(&mut self, text: &'a Text, face: Face, room: f32) -> Vec<Vec<Word<'a>>> {
        let (mut lines, mut words, mut word) = (Vec::new(), Vec::new(), Word::default());
        for run in text.runs() {
            let (face, link) = match &run.style {
                Style::Plain => (face, None),
                Style::Strong => (Face::Bold, None),
                Style::Link(to) => (Face::Bold, Some(to.as_str())),
            };
            for piece in run.words.split_inclusive([' ', '\n']) {
                let letters = piece.trim_end_matches([' ', '\n']);
                for glyph in self.shape(face, letters).iter() {
                    if word.width + glyph.advance > room + 0.01 && !word.glyphs.is_empty() {
                        words.push(std::mem::take(&mut word));
                    }
                    word.glyphs.push((*glyph, link));
                    word.width += glyph.advance;
                }
                if letters.len() < piece.len() && !word.glyphs.is_empty() {
                    words.push(std::mem::take(&mut word));
                }
                if piece.ends_with('\n') {
                    lines.push(std::mem::take(&mut words));
                }
            }
        }
        words.extend(Some(word).filter(|word| !word.glyphs.is_empty()));
        lines.push(words);
        lines
    }
}

/// The lines whose spare room is the most even.
fn breaks(words: &[Word], room: f32, gap: f32, least_gap: f32) -> Vec<Range<usize>> {
    // For each word, the cost of setting the rest from there, and where that first line ends.
    let mut best = vec![(0.0, words.len()); words.len() + 1];
    for start in (0..words.len()).rev() {
        let mut ink = 0.0;
        best[start].0 = f32::INFINITY;
        for (gaps, word) in words[start..].iter().enumerate() {
            let end = start + gaps + 1;
            ink += word.width;
            if gaps > 0 && ink + least_gap * gaps as f32 > room + 0.01 {
                break;
            }
            let spare = room - ink - gap * gaps as f32;
            let own = match (end == words.len(), gaps) {
                // A last line may be short, but one word alone looks lost.
                (true, 0) => 6.0,
                (true, _) => spare.min(0.0).powi(2),
                (false, _) => spare.powi(2),
            };
            if own + best[end].0 <= best[start].0 {
                best[start] = (own + best[end].0, end);
            }
        }
    }
    let first = (!words.is_empty()).then(|| 0..best[0].1);
    let next = |line: &Range<usize>| (line.end < words.len()).then(|| line.end..best[line.end].1);
    std::iter::successors(first, next).collect()
}

fn line(words: &[Word], setting: Setting, mut space: Glyph, room: f32, is_last: bool) -> Strip {
    let (size, gaps) = (setting.size, words.len().saturating_sub(1) as f32);
    let spare = room - words.iter().map(|word| word.width).sum::<f32>() - gaps * space.advance;
    if setting.align == Align::Justified && (spare < 0.0 || !is_last && spare <= gaps * STRETCH) {
        space.advance += spare / gaps.max(1.0);
    }
    let start = match setting.align {
        Align::Centre => size * spare / 2.0,
        _ => 0.0,
    };
    let (mut x, mut glyphs, mut marks) = (start, Vec::new(), Vec::new());
    for word in words {
        if !glyphs.is_empty() {
            glyphs.push(space);
            x += space.advance * size;
        }
        for run in word.glyphs.chunk_by(|a, b| a.1 == b.1) {
            let width = size * run.iter().map(|(glyph, _)| glyph.advance).sum::<f32>();
            let area = Area::new(x - 2.0, 0.0, width + 4.0, size * LEADING);
            let place = run[0].1.map(|to| Place::Section(to.into()));
            marks.extend(place.map(|place| (area, Ink::Link(place))));
            glyphs.extend(run.iter().map(|(glyph, _)| *glyph));
            x += width;
        }
    }
    let ink = Ink::Glyphs { glyphs, size, grey: setting.grey, is_slanted: setting.is_slanted };
    marks.push((Area::new(start, size * 1.05, x - start, 0.0), ink));
    Strip::new(size * LEADING, marks)
}
