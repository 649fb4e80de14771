//! Plain text from bytes, in an encoding that is evident, chosen or else guessed.

use super::LARGEST_TEXT;
use crate::manuscript::error::{ImportError, Limit};
use crate::text::{Document, Encoding};

/// Reads the files of one import, which share an encoding and a limit.
#[derive(Debug, Default)]
pub struct Decoder {
    chosen: Option<Encoding>,
    used: Option<Encoding>,
    length: usize,
}

impl Decoder {
    /// With no choice, the encoding is guessed.
    pub(crate) fn new(chosen: Option<Encoding>) -> Self {
        Self { chosen, ..Self::default() }
    }

    /// The encoding that was needed, because some file was not Unicode.
    pub(crate) fn used(&self) -> Option<Encoding> {
        self.used
    }

    pub(crate) fn text(&mut self, bytes: Vec<u8>) -> Result<String, ImportError> {
        self.length += bytes.len();
        if self.length > LARGEST_TEXT {
            return Err(ImportError::TooLarge(Limit::Text));
        }
        let document = Document::read_as(bytes, |bytes| {
            let chosen = || self.chosen.unwrap_or_else(|| Encoding::likeliest(bytes));
            *self.used.get_or_insert_with(chosen)
        });
        Ok(document.text().to_owned())
    }
}
