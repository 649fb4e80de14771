//! Whatever can be imported, told apart by its name and its contents.

use super::manuscript::{self, ImportError, Manuscript};
use super::twine::{self, Story, TwineError};
use super::{Module, Options, Plan};
use crate::text::Document;

const PASTED: &str = "the pasted text";

#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error(transparent)]
    Book(#[from] ImportError),
    #[error(transparent)]
    Story(#[from] TwineError),
}

pub enum Source {
    Book(Manuscript),
    Story(Story),
}

impl Source {
    /// The endings of the files that can be read, for a file dialog.
    pub const ENDINGS: &[&str] = &[
        "txt", "text", "md", "markdown", "docx", "pdf", "twee", "tw", "html", "htm",
    ];

    pub fn of_file(name: &str, bytes: Vec<u8>) -> Result<Self, SourceError> {
        let is_page = [".html", ".htm"].map(|end| name.to_lowercase().ends_with(end));
        if twine::is_twee_name(name) || is_page.contains(&true) {
            Self::of_named_text(name, Document::read(bytes, None).text(), true)
        } else {
            Self::of_named_text(name, &manuscript::text_of(name, &bytes)?, false)
        }
    }

    pub fn of_text(text: &str) -> Result<Self, SourceError> {
        Self::of_named_text(PASTED, text, false)
    }

    fn of_named_text(name: &str, text: &str, is_twine: bool) -> Result<Self, SourceError> {
        Ok(
            if twine::is_twee_name(name) || twine::looks_like_twee(text) {
                Self::Story(twine::read_twee(&[(name.into(), text.into())])?)
            } else if is_twine || text.contains("</tw-storydata>") {
                Self::Story(twine::read_html(name, text)?)
            } else {
                Self::Book(manuscript::sections(text)?)
            },
        )
    }

    pub fn plan(&self, into: Module, options: &Options) -> Result<Plan, ImportError> {
        match self {
            Self::Book(manuscript) => super::plan(manuscript, into, options),
            Self::Story(story) => twine::plan(story, into, options),
        }
    }

    /// What is wrong with the file itself, though it can be imported.
    pub fn faults(&self) -> &[String] {
        match self {
            Self::Book(_) => &[],
            Self::Story(story) => &story.faults,
        }
    }
}
