//! Reading a module, and finding what has changed in it since.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::allowance::Allowance;
use super::lock::Lock;
use super::names::{is_hidden, is_loaded, real_path};
use super::read::{Listed, Listing};
use super::{DiskError, Unreadable, journal};
use crate::files::Files;
use crate::text::{Document, file_key};

/// Fewer files than this are not worth handing to another thread.
const FILES_PER_JOB: usize = 128;

#[derive(Debug)]
pub struct Loaded {
    pub files: Files,
    pub unreadable: Vec<Unreadable>,
    /// Whether an interrupted save was completed or rolled back first.
    pub finished_save: bool,
}

/// Lets another thread see how far reading has got.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    read: AtomicUsize,
    listed: AtomicUsize,
}

impl Progress {
    /// The files read so far, and how many there are. Both are 0 until the folder is listed.
    pub(crate) fn files(&self) -> (usize, usize) {
        (self.read.load(Relaxed), self.listed.load(Relaxed))
    }
}

/// Which files may have changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    Files(BTreeSet<String>),
    Everything,
}

impl Hint {
    #[must_use]
    pub fn merge(self, other: Self) -> Self {
        match (self, other) {
            (Self::Files(mut names), Self::Files(more)) => {
                names.extend(more);
                Self::Files(names)
            }
            _ => Self::Everything,
        }
    }
}

#[derive(Debug, Default)]
pub struct Found {
    /// For `Files::reload`. `None` is a deleted file.
    pub contents: Vec<(String, Option<Vec<u8>>)>,
    pub unreadable: Vec<Unreadable>,
}

/// The names of the files directly in `root`, sorted, leaving out hidden ones.
pub fn list(root: &Path) -> Result<Vec<String>, DiskError> {
    let entries = fs::read_dir(root).map_err(|error| DiskError::at_folder(root, &error))?;
    let mut names: Vec<String> = entries
        .flatten()
        .filter(|entry| {
            entry.file_type().is_ok_and(|kind| kind.is_file()) || entry.path().is_file()
        })
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| !is_hidden(name))
        .collect();
    names.sort_unstable();
    Ok(names)
}

/// Completes or rolls back a save that was interrupted in this folder, if there was one.
pub(crate) fn finish_save(root: &Path) -> bool {
    journal::left_in(root).is_some() && Settled::open(root).is_ok_and(|own| own.finished_save)
}

/// The claimed files that are symbolic links or lie behind one, each with where it leads.
pub(crate) fn links(root: &Path, claims: impl Fn(&str) -> bool) -> Vec<(String, PathBuf)> {
    let Ok(root) = super::resolved(root) else {
        return Vec::new();
    };
    let files = Listing::of(&root, &claims).unwrap_or_default().files.into_iter();
    let mut links: Vec<_> = (files.filter(|file| !file.is_plain || file.name.contains('/')))
        .filter_map(|Listed { name, .. }| {
            let (path, real) = (root.join(&name), real_path(&root.join(&name)).ok()?);
            (real != path).then_some((name, real))
        })
        .collect();
    links.sort();
    links
}

/// Reads the claimed files. Writes nothing, except to finish an interrupted save.
pub fn load(root: &Path, claims: impl Fn(&str) -> bool) -> Result<Loaded, DiskError> {
    load_telling(root, claims, &Progress::default())
}

pub(crate) fn load_telling(
    root: &Path,
    claims: impl Fn(&str) -> bool,
    progress: &Progress,
) -> Result<Loaded, DiskError> {
    let settled = Settled::open(root)?;
    let finished_save = settled.finished_save;
    let listing = Listing::of(root, &claims)?;
    progress.listed.store(listing.files.len(), Relaxed);
    let found = settled.read(listing, |_, _| {
        progress.read.fetch_add(1, Relaxed);
        true
    })?;
    let present = found.contents.into_iter().filter_map(|(name, bytes)| Some((name, bytes?)));
    Ok(Loaded {
        files: Files::from_bytes(present.collect()),
        unreadable: found.unreadable,
        finished_save,
    })
}

/// What differs from the saved files among the hinted names. A file that cannot be read
/// does not count as deleted.
pub fn rescan(
    root: &Path,
    claims: impl Fn(&str) -> bool,
    files: &Files,
    hint: &Hint,
) -> Result<Found, DiskError> {
    let differs =
        |name: &str, bytes: Option<&[u8]>| files.saved(name).map(Document::bytes) != bytes;
    let settled = Settled::open(root)?;
    if let Hint::Files(names) = hint
        && !settled.finished_save
        && !has_case_twins(names, files)
    {
        let names = names.iter().filter(|name| is_loaded(name, &claims));
        let files = names.cloned().map(|name| Listed { name, is_plain: false }).collect();
        return settled.read(Listing { files, ..Listing::default() }, differs);
    }
    let listing = Listing::of(root, &claims)?;
    let listed: FxHashSet<&str> = listing.files.iter().map(|file| file.name.as_str()).collect();
    let is_out_of_sight =
        |name| listing.unreadable.iter().any(|folder| Path::new(name).starts_with(&folder.file));
    let deleted: Vec<_> = files
        .saved_names()
        .filter(|&name| {
            !listed.contains(name) && is_loaded(name, &claims) && !is_out_of_sight(name)
        })
        .map(|name| (name.to_owned(), None))
        .collect();
    let mut found = settled.read(listing, differs)?;
    found.contents.extend(deleted);
    found.contents.sort_unstable();
    Ok(found)
}

/// A disk that ignores letter case answers to both spellings; only a listing tells which it has.
fn has_case_twins(names: &BTreeSet<String>, files: &Files) -> bool {
    let mut seen = FxHashSet::default();
    names.iter().any(|name| files.spelling(name) != name || !seen.insert(file_key(name)))
}

/// A locked module in which no save is under way.
struct Settled {
    lock: Lock,
    finished_save: bool,
    /// A journal that could not be replayed. The module opens all the same.
    stuck: Option<Unreadable>,
}

impl Settled {
    fn open(root: &Path) -> Result<Self, DiskError> {
        let lock = Lock::for_reading(root)?;
        if journal::left_in(root).is_none() {
            return Ok(Self { lock, finished_save: false, stuck: None });
        }
        drop(lock);
        let lock = Lock::for_writing(root)?;
        let outcome = journal::recover(&lock);
        let finished_save = matches!(outcome, Ok(true));
        let stuck = outcome.err().map(|error| Unreadable {
            file: journal::left_in(root).unwrap_or_default().to_owned(),
            reason: match error {
                DiskError::Journal { reason, .. } => format!("it records an interrupted save, and {reason}"),
                _ => "it records an interrupted save, and the folder cannot be changed to finish that".into(),
            },
        });
        Ok(Self { lock, finished_save, stuck })
    }

    fn read(
        self,
        listing: Listing,
        wanted: impl Fn(&str, Option<&[u8]>) -> bool + Sync,
    ) -> Result<Found, DiskError> {
        let root = &self.lock.root;
        let allowance = Allowance::for_files(listing.files.len());
        let results: Vec<_> = listing
            .files
            .into_par_iter()
            .with_min_len(FILES_PER_JOB)
            .filter(|_| allowance.passed().is_none())
            .filter_map(|file| match file.read(root) {
                Ok(bytes) => {
                    if let Err(error) =
                        allowance.take(&file.name, bytes.as_deref().unwrap_or_default())
                    {
                        return Some(Err(Unreadable::new(file.name, &error)));
                    }
                    wanted(&file.name, bytes.as_deref()).then_some(Ok((file.name, bytes)))
                }
                Err(error) => Some(Err(Unreadable::new(file.name, &error))),
            })
            .collect();
        if !root.is_dir() {
            return Err(DiskError::Vanished(root.clone()));
        }
        if let Some(limit) = allowance.passed() {
            return Err(DiskError::TooLarge(root.clone(), limit));
        }
        let mut found =
            Found { contents: Vec::with_capacity(results.len()), unreadable: listing.unreadable };
        for result in results {
            match result {
                Ok(file) => found.contents.push(file),
                Err(file) => found.unreadable.push(file),
            }
        }
        found.unreadable.extend(self.stuck);
        found.unreadable.sort_by(|a, b| a.file.cmp(&b.file));
        Ok(found)
    }
}
