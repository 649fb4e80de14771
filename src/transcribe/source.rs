//! Whatever can be imported, told apart by its name and its contents.

use super::twine::{self, Story, TwineError};
use super::{ImportOptions, ImportPlan, Module};
use crate::manuscript::{self, Decoder, ImportError, LARGEST_TEXT, Limit, Manuscript};

const PASTED: &str = "the pasted text";

#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error(transparent)]
    Book(#[from] ImportError),
    #[error(transparent)]
    Story(#[from] TwineError),
}

pub enum Importable {
    Book(Manuscript),
    Story(Story),
}

impl Importable {
    /// The endings of the files that can be read, for a file dialog.
    pub(crate) const ENDINGS: &[&str] =
        &["txt", "text", "md", "markdown", "docx", "pdf", "twee", "tw", "html", "htm"];

    pub fn of_file(name: &str, bytes: Vec<u8>, decoder: &mut Decoder) -> Result<Self, SourceError> {
        let is_page = [".html", ".htm"].map(|end| name.to_lowercase().ends_with(end));
        if twine::is_twee_name(name) || is_page.contains(&true) {
            Self::of_named_text(name, &decoder.text(bytes)?, true)
        } else {
            let text = manuscript::text_of(name, &bytes, decoder)?;
            drop(bytes);
            Self::of_named_text(name, &text, false)
        }
    }

    pub fn of_text(text: &str) -> Result<Self, SourceError> {
        if text.len() > LARGEST_TEXT {
            return Err(ImportError::TooLarge(Limit::Text).into());
        }
        Self::of_named_text(PASTED, text, false)
    }

    fn of_named_text(name: &str, text: &str, is_twine: bool) -> Result<Self, SourceError> {
        Ok(if twine::is_twee_name(name) || twine::looks_like_twee(text) {
            Self::Story(twine::read_twee(&[(name.into(), text.into())])?)
        } else if is_twine || text.contains("</tw-storydata>") {
            Self::Story(twine::read_html(name, text)?)
        } else {
            Self::Book(manuscript::sections(text)?)
        })
    }

    pub fn plan(&self, into: Module, options: &ImportOptions) -> Result<ImportPlan, ImportError> {
        match self {
            Self::Book(manuscript) => super::plan(manuscript, into, options),
            Self::Story(story) => twine::plan(story, into, options),
        }
    }

    /// The first of its texts that has letters beyond ASCII, by which to judge its encoding.
    pub(crate) fn prose(&self) -> &str {
        let is_telling = |text: &&String| !text.is_ascii();
        let found = match self {
            Self::Book(book) => (book.sections.iter().map(|section| &section.prose))
                .chain([&book.front, &book.back])
                .find(is_telling),
            Self::Story(story) => story.passages.iter().map(|own| &own.text).find(is_telling),
        };
        found.map_or("", String::as_str)
    }

    /// What is wrong with the file itself, though it can be imported.
    pub fn faults(&self) -> &[String] {
        match self {
            Self::Book(_) => &[],
            Self::Story(story) => &story.faults,
        }
    }
}
