//! Plain text from bytes, in an encoding that is evident, chosen or else guessed.

use std::path::{Component, Path, PathBuf};

use super::package::unescaped;
use super::scan::Scanner;
use crate::manuscript::error::{ImportError, LARGEST_TEXT, Limit};
use crate::text::{Document, Encoding};

/// Reads the files of one import, which share an encoding and a limit.
#[derive(Debug, Default)]
pub struct Decoder {
    pub scanner: Scanner,
    /// The folder that the book's file is in.
    pub(crate) folder: Option<PathBuf>,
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

    /// A picture that the book names. A stranger's book must not reach beyond its own folder.
    pub(super) fn beside(&self, name: &str) -> Option<Vec<u8>> {
        let (name, folder) = (unescaped(name), crate::disk::resolved(self.folder.as_ref()?).ok()?);
        let is_plain = Path::new(&name)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let path = crate::disk::resolved(&is_plain.then(|| folder.join(name))?).ok()?;
        (path.starts_with(folder) && path.is_file())
            .then(|| crate::disk::read_chosen(&path).ok())?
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
