//! Reads a book's file and finds its numbered sections. Knows nothing of rules or modules.
//!
//! Every line that could be a heading is scored, and the best rising sequence of them wins: a
//! weighted longest increasing subsequence, found by dynamic programming.

mod candidate;
mod ends;
mod error;
mod file;
mod furniture;
mod heading;
mod hyphens;
mod line;
mod lost;
mod markdown;
mod outline;
mod reflow;
mod section_lines;
mod sequence;
mod spelled;
mod styles;
mod typescript;

pub(crate) use error::LARGEST_TEXT;
pub use error::{ImportError, Limit};
pub use file::scan::Scanner;
pub use file::{Decoder, text_of};
pub use typescript::Typescript;

use std::collections::BTreeMap;

use crate::kind::ScannedPage;
use crate::text::{Document, Styled};
use line::Line;
use outline::{Outline, Start};
use reflow::Reflow;
use section_lines::SectionLines;
use typescript::Inset;

/// A guess that the author should look at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    pub message: String,
    /// The few words of the text that it is about.
    pub quote: String,
}

impl Doubt {
    /// Quotes the first words of `text`.
    fn new(message: String, text: &str) -> Self {
        const QUOTED_WORDS: usize = 8;
        let words: Vec<_> = text.split_whitespace().take(QUOTED_WORDS).collect();
        let quote = words.join(" ");
        Self { message, quote }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Death,
    Victory,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Section {
    /// As in "84", "2b" or "the-gate".
    pub name: String,
    /// The number that the name begins with, or else 0.
    pub number: u32,
    /// A line for each paragraph, choice or table row, and a blank line between paragraphs.
    pub prose: String,
    /// The passage as it stood.
    pub source: String,
    /// The styles of its words, to be lent to the prose.
    pub styles: Styled,
    /// The sections that the file itself links it to.
    pub links: Vec<String>,
    /// How the file itself says that it ends.
    pub ending: Option<Ending>,
    pub pictures: Vec<Document>,
    pub doubts: Vec<Doubt>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manuscript {
    pub title: Option<String>,
    pub author: String,
    /// What comes before the first section: the introduction and rules.
    pub front: Section,
    /// What follows the last section.
    pub back: Section,
    /// In rising order, with no name twice.
    pub sections: Vec<Section>,
    /// Those of a scan.
    pub pages: Vec<ScannedPage>,
    pub doubts: Vec<Doubt>,
}

/// The ending for a picture's file, if a module can show it.
pub(crate) fn picture_ending(bytes: &[u8]) -> Option<&'static str> {
    match image::guess_format(bytes).ok()? {
        image::ImageFormat::Png => Some("png"),
        image::ImageFormat::Jpeg => Some("jpg"),
        _ => None,
    }
}

/// Cuts a book, or a few sections of one, at its headings.
pub fn sections(text: &str) -> Result<Manuscript, ImportError> {
    markdown::typescript(text.into(), |_| None).sections()
}

/// With fewer sections than this, a book may be numbered in words, and those few be its page numbers or lists.
const FEW_SECTIONS: usize = 30;

impl Typescript {
    pub fn sections(&self) -> Result<Manuscript, ImportError> {
        if self.insets.len() > styles::MOST_INSETS {
            return Err(ImportError::TooLarge(Limit::Insets));
        }
        let in_digits = self.cut();
        let found = in_digits.as_ref().map_or(0, |book| book.sections.len());
        let spelled = (found < FEW_SECTIONS).then(|| spelled::in_digits(self)).flatten();
        let Some((spelled, _)) = spelled.filter(|(_, headings)| *headings > found) else {
            return in_digits;
        };
        let mut book = spelled.cut()?;
        let message = "The book spells out its sections' numbers. In headings and links they were changed to digits";
        book.doubts.push(Doubt::new(message.into(), ""));
        Ok(book)
    }

    fn cut(&self) -> Result<Manuscript, ImportError> {
        let text = &*self.text;
        let is_marked = self.insets.iter().any(|inset| matches!(inset, Inset::Heading(_)));
        let is_markdown = !is_marked
            && self.pages.is_empty()
            && markdown::is_used_in(&styles::without_signs(text));
        let mut lines = line::read(text, is_markdown);
        let (reflow, front, passages, back, doubts);
        if is_marked {
            let is_back = |line: &Line| self.insets_in(line.raw).any(|inset| *inset == Inset::Back);
            reflow = Reflow::of(&lines);
            back = lines.split_off(lines.iter().position(is_back).unwrap_or(lines.len()));
            let starts = self.marked_starts(&lines);
            ((front, passages), doubts) =
                (section_lines::cut(lines, &starts, Vec::new()), Vec::new());
        } else {
            let outline = Outline::of(lines);
            reflow = Reflow::of(&outline.lines);
            let found;
            (front, found) =
                section_lines::cut(outline.lines, &outline.starts, outline.line_doubts);
            let mut found = lost::restore(found, &outline.cited, &reflow);
            back = ends::take_back(found.last_mut().ok_or(ImportError::NoSections)?);
            found.sort_by_key(|passage| passage.number);
            (passages, doubts) = (found, outline.doubts);
        }
        let title = self.title.clone().or_else(|| ends::title(&front.lines));
        let section = |passage| self.section(passage, &reflow, is_markdown);
        let mut ends =
            [front, SectionLines { lines: back, ..SectionLines::default() }].map(section);
        let doubts = doubts
            .into_iter()
            .chain(ends.iter_mut().flat_map(|own| std::mem::take(&mut own.doubts)))
            .collect();
        let ([front, back], sections) = (ends, passages.into_iter().map(section).collect());
        Ok(Manuscript {
            title,
            author: self.author.clone(),
            front,
            back,
            sections,
            pages: self.pages.clone(),
            doubts,
        })
    }

    fn marked_starts(&self, lines: &[Line]) -> BTreeMap<usize, Start> {
        let start = |(index, line): (usize, &Line)| {
            self.insets_in(line.raw).find_map(|inset| match inset {
                Inset::Heading(name) => Some((
                    index,
                    Start { number: name.parse().unwrap_or(0), length: line.text.len() },
                )),
                _ => None,
            })
        };
        lines.iter().enumerate().filter_map(start).collect()
    }

    fn section(&self, passage: SectionLines, reflow: &Reflow, is_markdown: bool) -> Section {
        let source = Line::source(&passage.lines);
        let mut section = Section {
            name: format!("{}{}", passage.number, String::from_iter(passage.letter)),
            number: passage.number,
            prose: reflow.prose(&passage.lines),
            source: styles::without_signs(&source).into(),
            styles: styles::read(&source, is_markdown),
            doubts: passage.doubts,
            ..Section::default()
        };
        for inset in self.insets_in(&source).cloned() {
            match inset {
                Inset::Heading(name) => section.name = name,
                Inset::Link(name) => section.links.push(name),
                Inset::Picture(picture) => section.pictures.push(picture),
                Inset::Ending(ending) => section.ending = Some(ending),
                Inset::Doubt(doubt) if !section.doubts.contains(&doubt) => {
                    section.doubts.push(doubt)
                }
                Inset::Doubt(_) | Inset::Back => {}
            }
        }
        section
    }
}
