//! Knowing a module again by what it holds, after its folder has been renamed or moved.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::disk::read::read_file;
use crate::disk::swap::fingerprint;
use crate::files::{Files, is_editors_file, is_picture};
use crate::text::Document;

const MOST_WITNESSES: usize = 24;

/// A folder's number on its disk and the time of its making. A new name changes neither.
type Identity = (u64, SystemTime);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Likeness {
    identity: Option<Identity>,
    /// Those of some of its saved files, by name.
    fingerprints: BTreeMap<String, u64>,
}

#[cfg(unix)]
fn identity(folder: &Path) -> Option<Identity> {
    use std::os::unix::fs::MetadataExt;
    let facts = folder.metadata().ok().filter(|facts| facts.is_dir())?;
    Some((facts.ino(), facts.created().ok()?))
}

#[cfg(windows)]
fn identity(folder: &Path) -> Option<Identity> {
    let facts = folder.metadata().ok().filter(|facts| facts.is_dir())?;
    let handle = winapi_util::Handle::from_path_any(folder).ok()?;
    Some((winapi_util::file::information(handle).ok()?.file_index(), facts.created().ok()?))
}

/// A few saved files to know the module by.
pub(super) fn witnesses(files: &Files) -> Vec<(String, Document)> {
    let names = files.saved_names().filter(|name| !is_picture(name) && !is_editors_file(name));
    let saved = names.filter_map(|name| Some((name.to_owned(), files.saved(name)?.clone())));
    saved.take(MOST_WITNESSES).collect()
}

impl Likeness {
    pub(crate) fn of<'a>(files: impl Iterator<Item = (&'a str, &'a Document)>) -> Self {
        let telling = files.filter(|(_, file)| !file.bytes().is_empty());
        let fingerprints = telling.map(|(name, file)| (name.into(), fingerprint(file.bytes())));
        Self { identity: None, fingerprints: fingerprints.collect() }
    }

    pub(crate) fn at(self, root: &Path) -> Self {
        Self { identity: identity(root), ..self }
    }

    pub(crate) fn or(self, other: Self) -> Self {
        if self.fingerprints.is_empty() { other } else { self }
    }

    /// Whether this is the very folder, or most of the files are in it unchanged.
    pub(crate) fn is_in(&self, folder: &Path) -> bool {
        let is_there = |(name, print): &(&String, &u64)| {
            let bytes = read_file(&folder.join(name)).ok().flatten();
            bytes.is_some_and(|bytes| fingerprint(&bytes) == **print)
        };
        self.identity.is_some() && self.identity == identity(folder)
            || 2 * self.fingerprints.iter().filter(is_there).count() > self.fingerprints.len()
    }
}
