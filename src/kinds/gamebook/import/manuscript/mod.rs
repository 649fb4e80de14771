//! Reads a book's file and finds its numbered sections. Knows nothing of rules or modules.

mod error;

pub use error::ImportError;

use crate::text::{Document, squeeze};

/// The endings of the files that can be read, for a file dialog.
pub const ENDINGS: &[&str] = &["txt", "text"];

/// A guess that the author should look at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    pub message: String,
    /// The few words of the text that it is about.
    pub quote: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    pub number: u32,
    /// A line for each paragraph, choice or table row, and a blank line between paragraphs.
    pub prose: String,
    /// The passage as it stood.
    pub source: String,
    pub doubts: Vec<Doubt>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manuscript {
    pub title: Option<String>,
    /// What comes before the first section: the introduction and rules.
    pub front: String,
    /// What follows the last section.
    pub back: String,
    /// In rising order, with no number twice.
    pub sections: Vec<Section>,
    pub doubts: Vec<Doubt>,
}

/// The text of a file. Its pages end with a form feed.
pub fn text_of(_file_name: &str, bytes: &[u8]) -> Result<String, ImportError> {
    if bytes.starts_with(b"%PDF") || bytes.starts_with(b"PK") {
        return Err(ImportError::Unsupported("not plain text"));
    }
    Ok(Document::read(bytes.to_vec(), None).text().to_owned())
}

pub fn sections(text: &str) -> Result<Manuscript, ImportError> {
    let mut lines = Vec::new();
    for page in text.split('\u{c}') {
        let mut page: Vec<_> = page.trim_end().lines().collect();
        page.pop_if(|line| line.trim().parse::<u32>().is_ok());
        lines.extend(page);
    }
    let mut book = Manuscript::default();
    let mut front = String::new();
    for line in lines {
        let bare = line.trim_matches(|c: char| c.is_whitespace() || c.is_control());
        let (number, rest) = bare.split_once(": ").unwrap_or((bare, ""));
        let last = book.sections.last().map_or(0, |section| section.number);
        if let Some(number) = number
            .parse()
            .ok()
            .filter(|n| (last + 1..last + 4).contains(n))
        {
            book.sections.push(Section {
                number,
                prose: format!("{rest}\n"),
                source: format!("{line}\n"),
                doubts: Vec::new(),
            });
        } else if let Some(section) = book.sections.last_mut() {
            section.prose.extend([bare, "\n"]);
            section.source.extend([line, "\n"]);
        } else {
            front.extend([bare, "\n"]);
        }
    }
    book.front = joined(&front);
    for section in &mut book.sections {
        section.prose = joined(&section.prose);
    }
    if book.sections.is_empty() {
        return Err(ImportError::NoSections);
    }
    Ok(book)
}

fn joined(text: &str) -> String {
    let paragraphs = text.split("\n\n").map(squeeze).filter(|p| !p.is_empty());
    paragraphs.collect::<Vec<_>>().join("\n\n")
}
