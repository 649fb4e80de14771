//! One file's part in a save. Each move can be repeated, so a journal can be replayed.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::names::{is_present, real_entry, real_path};
use super::read::read_file;

/// One file, with the fingerprints of its versions. `None` is no file.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Versions {
    pub name: String,
    pub old: Option<u64>,
    pub new: Option<u64>,
}

/// FNV-1a, which unlike the standard hashers is the same in every build.
pub(super) fn fingerprint(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xCBF2_9CE4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    })
}

/// A file and its places on disk.
pub(super) struct Swap {
    pub entry: Versions,
    pub target: PathBuf,
    pub old: PathBuf,
    pub new: PathBuf,
}

impl Swap {
    /// A link is written through, but deleting it removes only the link.
    pub(crate) fn locate(root: &Path, id: u64, entry: Versions) -> io::Result<Self> {
        let follow = if entry.new.is_some() { real_path } else { real_entry };
        let target = follow(&root.join(&entry.name))?;
        let file = fingerprint(entry.name.as_bytes());
        let beside = |ending| target.with_file_name(format!(".turnto-{id:x}-{file:x}.{ending}"));
        Ok(Self { old: beside("old"), new: beside("new"), target, entry })
    }

    pub(crate) fn target_is(&self, version: Option<u64>) -> bool {
        read_file(&self.target).is_ok_and(|bytes| bytes.as_deref().map(fingerprint) == version)
    }

    pub(crate) fn finish(&self) -> io::Result<()> {
        match self.entry.new {
            None if is_present(&self.old) => Ok(()),
            // What a link led to may just have been deleted too.
            None if self.target.is_symlink() || self.target_is(self.entry.old) => {
                fs::rename(&self.target, &self.old)
            }
            None => Ok(()),
            Some(_) if self.target_is(self.entry.new) => Ok(()),
            Some(_) if self.target_is(self.entry.old) => fs::rename(&self.new, &self.target),
            Some(_) if is_present(&self.new) => fs::rename(&self.new, self.spare_name()),
            Some(_) => Ok(()),
        }
    }

    /// Where the saved version goes when someone has changed the file since the interruption.
    fn spare_name(&self) -> PathBuf {
        let mut spare = self.target.with_added_extension("recovered");
        while is_present(&spare) {
            spare.add_extension("recovered");
        }
        spare
    }

    pub(crate) fn undo(&self) -> io::Result<()> {
        if is_present(&self.new) || !self.target_is(self.entry.new) {
            Ok(())
        } else if self.entry.old.is_none() {
            fs::rename(&self.target, &self.new)
        } else if is_present(&self.old) {
            fs::rename(&self.old, &self.target)
        } else {
            Ok(())
        }
    }
}
