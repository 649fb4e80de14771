//! A paragraph as lines. `unicode-linebreak` and `hypher` say where one may end, and `textwrap`
//! picks the ends that leave the lines most even.

use std::ops::Range;

use textwrap::core::Fragment;
use textwrap::wrap_algorithms::{Penalties, wrap_first_fit, wrap_optimal_fit};
use unicode_linebreak::{BreakOpportunity, linebreaks};

use super::font::{Fonts, Shaped};
use super::strip::{Area, BLACK, Grey, Ink, Place, Strip};
use crate::publish::document::{Style, Text};
use crate::text::Lettering;

/// In ems: a line's height, and how much a justified line's spaces may grow.
pub(crate) const LEADING: f32 = 1.3;
const STRETCH: f32 = 0.9;
/// The share of its width to which a justified line's space may shrink.
const SHRINK: f32 = 0.85;
/// The penalties are squares of lengths, in these parts of an em.
const UNITS: f64 = 10.0;
const PENALTIES: Penalties = Penalties {
    nline_penalty: 200,
    overflow_penalty: 100_000_000,
    short_last_line_fraction: 6,
    short_last_line_penalty: 900,
    hyphen_penalty: 350,
};
/// In letters: the shortest word that is hyphenated, and the least of it that is left on either line.
const SHORTEST_WORD: usize = 6;
const LEAST_PARTS: (usize, usize) = (2, 3);
const LONGEST_WORD: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Justified,
    Left,
    Centre,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Setting {
    /// An author's italics stand upright in a text that is all italic.
    pub lettering: Lettering,
    pub size: f32,
    pub grey: Grey,
    pub align: Align,
    /// Of the first line, in ems.
    pub indent: f32,
}

impl Setting {
    pub(crate) fn new(lettering: Lettering, size: f32, align: Align) -> Self {
        Self { lettering, size, grey: BLACK, align, indent: 0.0 }
    }
}

/// A part of the text that no line's end cuts. Lengths are in ems.
#[derive(Debug)]
struct Syllable {
    /// Without the spaces after it.
    bytes: Range<usize>,
    width: f32,
    gap: f32,
    hyphen: f32,
    ends_line: bool,
}

impl Fragment for Syllable {
    fn width(&self) -> f64 {
        UNITS * f64::from(self.width)
    }

    fn whitespace_width(&self) -> f64 {
        UNITS * f64::from(self.gap)
    }

    fn penalty_width(&self) -> f64 {
        UNITS * f64::from(self.hyphen)
    }
}

struct Paragraph<'a> {
    text: String,
    /// Each with the section that it links to.
    runs: Vec<(Range<usize>, Lettering, Option<&'a str>)>,
    setting: Setting,
}

impl<'a> Paragraph<'a> {
    fn new(text: &'a Text, setting: Setting) -> Self {
        let mut paragraph = Self { text: String::new(), runs: Vec::new(), setting };
        for run in text.runs() {
            let (start, mut lettering) = (paragraph.text.len(), run.lettering | setting.lettering);
            lettering.remove(run.lettering & setting.lettering & Lettering::ITALIC);
            lettering.set(
                Lettering::BOLD,
                lettering.contains(Lettering::BOLD) || run.style != Style::Plain,
            );
            paragraph.text.extend(run.words.split('\u{AD}'));
            let link = if let Style::Link(to) = &run.style { Some(&**to) } else { None };
            paragraph.runs.push((start..paragraph.text.len(), lettering, link));
        }
        paragraph
    }

    /// Each word and each space of a part of the text, with its lettering and its link.
    fn pieces(
        &self,
        part: Range<usize>,
    ) -> impl Iterator<Item = (&str, Lettering, Option<&'a str>)> {
        let from = &self.runs[self.runs.partition_point(|run| run.0.end <= part.start)..];
        from.iter().take_while(move |run| run.0.start < part.end).flat_map(
            move |(run, lettering, link)| {
                let words = self.text[run.start.max(part.start)..run.end.min(part.end)]
                    .split_inclusive(' ');
                let pieces = words.flat_map(|word| {
                    <[&str; 2]>::from(word.split_at(word.trim_end_matches(' ').len()))
                });
                pieces.filter(|piece| !piece.is_empty()).map(|piece| (piece, *lettering, *link))
            },
        )
    }

    fn opens_link(&self, at: usize) -> bool {
        self.runs
            .binary_search_by_key(&at, |run| run.0.start)
            .is_ok_and(|run| self.runs[run].2.is_some())
    }
}

impl Fonts<'_> {
    /// The width of the text on one line.
    pub(crate) fn measure(&mut self, words: &str, setting: Setting) -> f32 {
        let text = words.into();
        let paragraph = Paragraph::new(&text, setting);
        self.width(&paragraph, 0..paragraph.text.len()) * setting.size
    }

    fn width(&mut self, paragraph: &Paragraph, part: Range<usize>) -> f32 {
        paragraph
            .pieces(part)
            .map(|(piece, lettering, _)| {
                self.shape(piece, lettering).iter().map(Shaped::width).sum::<f32>()
            })
            .sum()
    }

    /// One strip a line. Neither the first line nor the last is left alone on a page, and no page
    /// ends in a hyphen.
    pub(crate) fn set(&mut self, text: &Text, setting: Setting, width: f32) -> Vec<Strip> {
        let (paragraph, room, mut strips) =
            (Paragraph::new(text, setting), width / setting.size, Vec::new());
        let syllables = self.syllables(&paragraph, room - setting.indent);
        for verse in syllables.split_inclusive(|own| own.ends_line) {
            let rooms = [room - setting.indent, room].map(|room| UNITS * f64::from(room + 0.01));
            let lines = wrap_optimal_fit(verse, &rooms, &PENALTIES)
                .unwrap_or_else(|_| wrap_first_fit(verse, &rooms));
            for (index, line) in lines.into_iter().enumerate() {
                strips.push(self.line(
                    &paragraph,
                    line,
                    if index == 0 { setting.indent } else { 0.0 },
                    room,
                ));
            }
        }
        let count = strips.len();
        for (index, strip) in strips.iter_mut().enumerate() {
            strip.holds_next |= index + 1 < count && (index == 0 || index + 2 == count);
        }
        strips
    }

    fn syllables(&mut self, paragraph: &Paragraph, room: f32) -> Vec<Syllable> {
        let (text, is_justified) = (&*paragraph.text, paragraph.setting.align == Align::Justified);
        let (mut all, mut start, hyphen) =
            (Vec::new(), 0, self.shape("-", paragraph.setting.lettering)[0].width());
        for (next, kind) in linebreaks(text) {
            let ends_line = kind == BreakOpportunity::Mandatory;
            // A section's number stays with the word before it.
            if !ends_line && paragraph.opens_link(next) {
                continue;
            }
            let end = start
                + text[start..next].trim_end_matches([' ', '\n', '\u{2028}', '\u{2029}']).len();
            let is_too_wide = self.width(paragraph, start..end) > room;
            let cuts = match self.hyphenation.filter(|_| is_justified && !ends_line) {
                _ if is_too_wide => {
                    text[start..end].char_indices().map(|(at, _)| at).skip(1).collect()
                }
                Some(language) if !text[..start].ends_with('-') => {
                    hyphens(&text[start..end], language)
                }
                _ => Vec::new(),
            };
            let mut from = start;
            for cut in cuts.into_iter().map(|cut| start + cut) {
                let hyphen = if is_too_wide { 0.0 } else { hyphen };
                all.push(Syllable {
                    bytes: from..cut,
                    width: self.width(paragraph, from..cut),
                    gap: 0.0,
                    hyphen,
                    ends_line: false,
                });
                from = cut;
            }
            let gap = if ends_line {
                0.0
            } else {
                self.width(paragraph, end..next) * if is_justified { SHRINK } else { 1.0 }
            };
            all.push(Syllable {
                bytes: from..end,
                width: self.width(paragraph, from..end),
                gap,
                hyphen: 0.0,
                ends_line,
            });
            start = next;
        }
        all
    }

    /// The words are shaped again whole, for the kerning and ligatures between their syllables.
    fn line(&mut self, paragraph: &Paragraph, line: &[Syllable], indent: f32, room: f32) -> Strip {
        let Setting { size, grey, align, .. } = paragraph.setting;
        let Some((first, last)) = line.first().zip(line.last()) else { return Strip::default() };
        let mut pieces: Vec<_> = paragraph.pieces(first.bytes.start..last.bytes.end).collect();
        pieces.extend(
            pieces
                .last()
                .filter(|_| last.hyphen > 0.0)
                .map(|&(_, lettering, link)| ("-", lettering, link)),
        );
        let shaped: Vec<_> =
            pieces.iter().map(|(piece, lettering, _)| self.shape(piece, *lettering)).collect();
        let spare = room
            - indent
            - shaped.iter().flat_map(|own| own.iter()).map(Shaped::width).sum::<f32>();
        let gaps = pieces.iter().filter(|own| own.0 == " ").count().max(1) as f32;
        let is_filled = align == Align::Justified
            && (spare < 0.0 || !last.ends_line && spare <= gaps * STRETCH);

        let mut x = size * if align == Align::Centre { spare / 2.0 } else { indent };
        let (mut links, mut runs) = (Vec::new(), Vec::<(f32, Shaped)>::new());
        for ((piece, _, link), shaped) in pieces.into_iter().zip(shaped) {
            let (start, stretch) = (x, if piece == " " && is_filled { spare / gaps } else { 0.0 });
            for own in shaped.iter() {
                match runs
                    .last_mut()
                    .filter(|(_, run)| (run.font, run.scale) == (own.font, own.scale))
                {
                    Some((_, run)) => run.append(own),
                    None => runs.push((x, own.clone())),
                }
                x += size * own.width();
            }
            runs.last_mut()
                .and_then(|(_, run)| run.glyphs.last_mut())
                .into_iter()
                .for_each(|glyph| glyph.x_advance += stretch);
            x += size * stretch;
            links.extend(link.map(|to| {
                (
                    Area::new(start - 2.0, 0.0, x - start + 4.0, size * LEADING),
                    Ink::Link(Place::Section(to.into())),
                )
            }));
        }
        let words = runs.into_iter().map(|(x, shaped)| {
            (Area::new(x, size * 0.97, 0.0, 0.0), Ink::Words { shaped, size, grey })
        });
        Strip {
            holds_next: last.hyphen > 0.0,
            ..Strip::new(size * LEADING, words.chain(links).collect())
        }
    }
}

/// Where a word may take a hyphen, in bytes. One in capitals takes none, nor does one that has its own.
fn hyphens(word: &str, language: hypher::Lang) -> Vec<usize> {
    let (start, core) = (
        word.len() - word.trim_start_matches(|c: char| !c.is_alphabetic()).len(),
        word.trim_matches(|c: char| !c.is_alphabetic()),
    );
    let is_plain = core.chars().skip(1).all(char::is_lowercase) && !word.ends_with('-');
    if !is_plain || !(SHORTEST_WORD..=LONGEST_WORD).contains(&core.chars().count()) {
        return Vec::new();
    }
    let ends = hypher::hyphenate_bounded(core, language, LEAST_PARTS.0, LEAST_PARTS.1).scan(
        start,
        |at, syllable| {
            *at += syllable.len();
            Some(*at)
        },
    );
    ends.filter(|&end| end < start + core.len()).collect()
}
