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
mod styles;

pub use error::{ImportError, Limit};
pub use file::text_of;
pub(crate) use file::{Decoder, LARGEST_TEXT};

use crate::text::Styled;
use line::Line;
use outline::Outline;
use reflow::Reflow;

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    pub number: u32,
    /// A line for each paragraph, choice or table row, and a blank line between paragraphs.
    pub prose: String,
    /// The passage as it stood.
    pub source: String,
    /// The styles of its words, to be lent to the prose.
    pub styles: Styled,
    pub doubts: Vec<Doubt>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manuscript {
    pub title: Option<String>,
    /// What comes before the first section: the introduction and rules.
    pub front: String,
    /// What follows the last section.
    pub back: String,
    /// Those of the front and of the back.
    pub styles: [Styled; 2],
    /// In rising order, with no number twice.
    pub sections: Vec<Section>,
    pub doubts: Vec<Doubt>,
}

/// Cuts a book, or a few sections of one, at its headings.
pub fn sections(text: &str) -> Result<Manuscript, ImportError> {
    let is_markdown = markdown::is_used_in(&styles::without_signs(text));
    let outline = Outline::of(line::read(text, is_markdown));
    let reflow = Reflow::of(&outline.lines);
    let (front, passages) = section_lines::cut(outline.lines, &outline.starts, outline.line_doubts);
    let mut passages = lost::restore(passages, &outline.cited, &reflow);
    let back = ends::take_back(passages.last_mut().ok_or(ImportError::NoSections)?);
    passages.sort_by_key(|passage| passage.number);
    let styles = |lines: &[Line]| styles::read(&Line::source(lines), is_markdown);
    let sections = passages.into_iter().map(|passage| Section {
        number: passage.number,
        prose: reflow.prose(&passage.lines),
        source: styles::without_signs(&Line::source(&passage.lines)).into(),
        styles: styles(&passage.lines),
        doubts: passage.doubts,
    });
    Ok(Manuscript {
        title: ends::title(&front.lines),
        front: reflow.prose(&front.lines),
        back: reflow.prose(&back),
        styles: [styles(&front.lines), styles(&back)],
        sections: sections.collect(),
        doubts: [outline.doubts, front.doubts].concat(),
    })
}
