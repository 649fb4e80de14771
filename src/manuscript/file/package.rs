//! The zip file that a Word document, an OpenDocument or an e-book is.

use std::io::{Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use crate::manuscript::error::{ImportError, LARGEST_TEXT, Limit, MOST_UNPACKED};

pub(super) struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    unpacked: usize,
}

impl<'a> Package<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, ImportError> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| ImportError::Damaged)?;
        Ok(Self { archive, unpacked: 0 })
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.archive.index_for_name(name).is_some()
    }

    /// Fails once too much has been unpacked, even by a caller that went on without its part.
    pub(super) fn check(&self) -> Result<(), ImportError> {
        if self.unpacked > MOST_UNPACKED {
            Err(ImportError::TooLarge(Limit::Unpacked))
        } else {
            Ok(())
        }
    }

    pub(super) fn bytes(&mut self, name: &str) -> Result<Option<Vec<u8>>, ImportError> {
        self.check()?;
        let file = match self.archive.by_name(name) {
            Ok(file) => file,
            Err(ZipError::FileNotFound) => return Ok(None),
            Err(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => {
                return Err(ImportError::Locked);
            }
            Err(_) => return Err(ImportError::Damaged),
        };
        let mut bytes = Vec::new();
        let read = file.take(LARGEST_TEXT as u64 + 1).read_to_end(&mut bytes);
        self.unpacked += bytes.len();
        read.map_err(|_| ImportError::Damaged)?;
        if bytes.len() > LARGEST_TEXT {
            Err(ImportError::TooLarge(Limit::Part))
        } else {
            Ok(Some(bytes))
        }
    }

    /// Empty for a part that is not there.
    pub(super) fn text(&mut self, name: &str) -> Result<String, ImportError> {
        String::from_utf8(self.bytes(name)?.unwrap_or_default()).map_err(|_| ImportError::Damaged)
    }
}

pub(super) fn unescaped(address: &str) -> String {
    percent_encoding::percent_decode_str(address).decode_utf8_lossy().into_owned()
}

/// The part that an address in the part `from` names.
pub(super) fn resolved(from: &str, address: &str) -> String {
    let (address, mut parts): (_, Vec<_>) = (unescaped(address), from.split('/').collect());
    parts.truncate(if address.starts_with('/') { 0 } else { parts.len() - 1 });
    for part in address.split('/') {
        match part {
            ".." => _ = parts.pop(),
            "" | "." => {}
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
