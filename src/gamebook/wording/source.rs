//! A wording file, as lists of phrases that are not yet parsed.

use toml_edit::{Document, Item};

use super::Key;
use crate::text::{nearest, plain_toml};

const OWN_LISTS: &str = "lists";

/// Why a wording file cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordingError {
    /// In bytes from the file's start.
    pub at: usize,
    pub message: String,
}

impl WordingError {
    pub(super) fn new(at: usize, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { at, message }
    }
}

#[derive(Debug)]
pub(super) struct Phrase {
    pub list: String,
    pub text: String,
    pub at: usize,
    /// Its place in its list, from 0.
    pub place: usize,
}

#[derive(Debug, Default)]
pub(super) struct WordingFile {
    pub language: Option<String>,
    pub phrases: Vec<Phrase>,
}

impl WordingFile {
    pub(crate) fn read(text: &str) -> Result<Self, WordingError> {
        let document = Document::parse(plain_toml(text)).map_err(|error| {
            let at = error.span().map_or(0, |span| span.start);
            WordingError::new(at, error.message().trim())
        })?;
        let mut source = Self::default();
        for (name, item) in document.iter() {
            let at = item.span().map_or(0, |span| span.start);
            if let ("language", Some(code)) = (name, item.as_str()) {
                source.language = Some(code.to_owned());
            } else if let (OWN_LISTS, Some(lists)) = (name, item.as_table_like()) {
                for (name, item) in lists.iter() {
                    source.add(name, item)?;
                }
            } else if Key::NAMES.contains(&name) {
                source.add(name, item)?;
            } else {
                let (near, _) = nearest(name, Key::NAMES.iter().copied()).unwrap_or_default();
                let message = format!("there is no list called “{name}”; the nearest is “{near}”");
                return Err(WordingError::new(at, message));
            }
        }
        Ok(source)
    }

    fn add(&mut self, list: &str, item: &Item) -> Result<(), WordingError> {
        let fault = |at| {
            let message = format!("“{list}” must be phrases in quotes, as in [\"turn to\"]");
            WordingError::new(at, message)
        };
        let at = item.span().map_or(0, |span| span.start);
        let value = item.as_value().ok_or_else(|| fault(at))?;
        let values = value.as_array().map_or_else(|| vec![value], |array| array.iter().collect());
        for (place, value) in values.into_iter().enumerate() {
            let at = value.span().map_or(at, |span| span.start);
            self.phrases.push(Phrase {
                list: list.into(),
                text: value.as_str().ok_or_else(|| fault(at))?.into(),
                at,
                place,
            });
        }
        Ok(())
    }
}
