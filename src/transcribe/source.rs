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
    Book(Box<Manuscript>),
    Story(Box<Story>),
}

impl Importable {
    /// The endings of the files that can be read, for a file dialog.
    pub(crate) const ENDINGS: &[&str] = &[
        "txt", "text", "md", "markdown", "docx", "doc", "odt", "rtf", "pdf", "epub", "html", "htm",
        "xhtml", "xlgc", "xml", "twee", "tw",
    ];

    pub fn of_file(name: &str, bytes: Vec<u8>, decoder: &mut Decoder) -> Result<Self, SourceError> {
        if twine::is_twee_name(name) {
            return Ok(Self::Story(
                twine::read_twee(&[(name.into(), decoder.text(bytes)?)])?.into(),
            ));
        }
        let typescript = manuscript::text_of(name, &bytes, decoder)?;
        drop(bytes);
        Self::story(name, &typescript)
            .unwrap_or_else(|| Ok(Self::Book(typescript.sections()?.into())))
    }

    pub fn of_text(text: &str) -> Result<Self, SourceError> {
        if text.len() > LARGEST_TEXT {
            return Err(ImportError::TooLarge(Limit::Text).into());
        }
        Self::story(PASTED, text)
            .unwrap_or_else(|| Ok(Self::Book(manuscript::sections(text)?.into())))
    }

    /// `None` if the text is not Twine's.
    fn story(name: &str, text: &str) -> Option<Result<Self, SourceError>> {
        let story = match () {
            () if twine::looks_like_twee(text) => twine::read_twee(&[(name.into(), text.into())]),
            () if text.contains("<tw-storydata") || text.contains(" tiddler=") => {
                twine::read_html(name, text)
            }
            () => return None,
        };
        Some(story.map(|own| Self::Story(own.into())).map_err(Into::into))
    }

    /// Whether it was read from pictures of pages.
    pub(crate) fn is_scan(&self) -> bool {
        matches!(self, Self::Book(book) if !book.pages.is_empty())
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
                .chain([&book.front.prose, &book.back.prose])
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
