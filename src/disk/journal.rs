//! The record that makes a save all or nothing, even when it is killed.
//!
//! Each file's new version, and a second name for its old one, wait beside it under hidden
//! names. The journal lists the files, and its own name says which way to go from here.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::DiskError;
use super::atomic::{sync, sync_folder};
use super::lock::Lock;
use super::names::{is_outside, is_present, real_entry, stays_inside};
use super::read::read_file;
use super::swap::{Swap, Versions};

const VERSION: u32 = 1;

/// No file of the module has changed, or all have: only hidden files are left to remove.
const TIDY: &str = ".turnto-save.tidy";
/// Every new version is safely on disk, and is to be put in place.
const FINISH: &str = ".turnto-save.finish";
/// Finishing failed, and the old versions are to be put back.
const UNDO: &str = ".turnto-save.undo";

/// Called before each change to the disk. An error counts as that change failing.
pub(crate) type StepHook<'a> = &'a dyn Fn() -> io::Result<()>;

/// What is read first, whatever else later formats hold.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    id: u64,
    new_folders: BTreeSet<String>,
    files: Vec<Versions>,
}

pub(super) struct Journal<'a> {
    root: &'a Path,
    /// The journal's present name.
    state: &'static str,
    pub swaps: Vec<Swap>,
    new_folders: BTreeSet<String>,
    hook: StepHook<'a>,
}

/// The name of the journal that a save has left in the folder.
pub(super) fn left_in(root: &Path) -> Option<&'static str> {
    [FINISH, UNDO, TIDY].into_iter().find(|state| is_present(&root.join(state)))
}

/// Completes or rolls back an interrupted save. Returns whether there was one.
pub(super) fn recover(lock: &Lock) -> Result<bool, DiskError> {
    let Some(state) = left_in(&lock.root) else {
        return Ok(false);
    };
    let mut journal = Journal::read(&lock.root, state)?;
    if state == UNDO || (state == FINISH && journal.finish().is_err()) {
        journal.undo()?;
    }
    journal.tidy()?;
    Ok(true)
}

/// The new files that an interrupted save had put in place, unless it had only tidying left to do.
pub(super) fn half_made(root: &Path) -> BTreeSet<String> {
    let state = left_in(root).filter(|state| *state != TIDY);
    let journal = state.and_then(|state| Journal::read(root, state).ok());
    let swaps = journal.into_iter().flat_map(|journal| journal.swaps);
    let made = swaps.filter(|swap| swap.entry.old.is_none() && swap.target_is(swap.entry.new));
    made.map(|swap| swap.entry.name).collect()
}

/// Rolls back an interrupted save, however far it had got.
pub(super) fn abandon(lock: &Lock) -> Result<(), DiskError> {
    let Some(state) = left_in(&lock.root) else {
        return Ok(());
    };
    let mut journal = Journal::read(&lock.root, state)?;
    journal.undo()?;
    journal.tidy()
}

impl<'a> Journal<'a> {
    /// Records a save, before any of its hidden files exists.
    pub(crate) fn begin(
        root: &'a Path,
        id: u64,
        mut swaps: Vec<Swap>,
        new_folders: BTreeSet<String>,
        hook: StepHook<'a>,
    ) -> Result<Self, DiskError> {
        // Deletions go first, for a name that changes only its letter case.
        swaps.sort_by_key(|swap| swap.entry.new.is_some());
        let files = swaps.iter().map(|swap| swap.entry.clone()).collect();
        let record = Record { version: VERSION, id, new_folders, files };
        let path = root.join(TIDY);
        let write = || {
            hook()?;
            let mut file = File::create_new(&path)?;
            hook()?;
            file.write_all(&serde_json::to_vec(&record)?)?;
            sync(&file)
        };
        if let Err(error) = write() {
            let _ = fs::remove_file(&path);
            return Err(DiskError::at_folder(root, &error));
        }
        Ok(Self { root, state: TIDY, swaps, new_folders: record.new_folders, hook })
    }

    /// The journal may be a stranger's, so nothing in it is trusted.
    fn read(root: &'a Path, state: &'static str) -> Result<Self, DiskError> {
        let refuse =
            |reason: &str| DiskError::Journal { file: state.into(), reason: reason.into() };
        let bytes = read_file(&root.join(state))
            .map_err(|error| DiskError::at(state, &error))?
            .unwrap_or_default();
        if serde_json::from_slice(&bytes).is_ok_and(|Versioned { version }| version != VERSION) {
            return Err(refuse("another version of Turnto began it"));
        }
        let mut journal =
            Self { root, state, swaps: Vec::new(), new_folders: BTreeSet::new(), hook: &|| Ok(()) };
        let record: Record = match serde_json::from_slice(&bytes) {
            Ok(record) => record,
            // Cut short as it was written, when nothing else had been done.
            Err(_) if state == TIDY => return Ok(journal),
            Err(_) => return Err(refuse("the record is damaged")),
        };
        let names = record.files.iter().map(|entry| &entry.name);
        if !names.chain(&record.new_folders).all(|name| stays_inside(name)) {
            return Err(refuse("the record names files outside the module"));
        }
        // Outside the module, only our own hidden files show that the user had agreed.
        let is_ours = |swap: &Swap| {
            !is_outside(root, &swap.target) || is_present(&swap.old) || is_present(&swap.new)
        };
        let swaps =
            record.files.into_iter().filter_map(|entry| Swap::locate(root, record.id, entry).ok());
        journal.swaps = swaps.filter(is_ours).collect();
        journal.new_folders = record.new_folders;
        Ok(journal)
    }

    pub(crate) fn step<T>(
        &self,
        file: &str,
        action: impl FnOnce() -> io::Result<T>,
    ) -> Result<T, DiskError> {
        (self.hook)().and_then(|()| action()).map_err(|error| DiskError::at(file, &error))
    }

    /// All that was done in the last state reaches the disk before the next is entered.
    fn enter(&mut self, state: &'static str) -> Result<(), DiskError> {
        if state != self.state {
            let parents = self.swaps.iter().flat_map(|swap| {
                swap.target.ancestors().skip(1).take_while(|&folder| folder != self.root)
            });
            parents.chain([self.root]).collect::<BTreeSet<_>>().into_iter().for_each(sync_folder);
            let rename = || fs::rename(self.root.join(self.state), self.root.join(state));
            self.step(&self.root.to_string_lossy(), rename)?;
            self.state = state;
            sync_folder(self.root);
        }
        Ok(())
    }

    pub(crate) fn finish(&mut self) -> Result<(), DiskError> {
        self.enter(FINISH)?;
        self.swaps.iter().try_for_each(|swap| self.step(&swap.entry.name, || swap.finish()))
    }

    pub(crate) fn undo(&mut self) -> Result<(), DiskError> {
        if self.state == TIDY {
            return Ok(());
        }
        self.enter(UNDO)?;
        self.swaps.iter().rev().try_for_each(|swap| self.step(&swap.entry.name, || swap.undo()))
    }

    /// Removes the hidden files, any new folder that stayed empty, and the journal.
    pub(crate) fn tidy(&mut self) -> Result<(), DiskError> {
        let remove = |path: &Path| match fs::remove_file(path) {
            Err(error) if error.kind() != ErrorKind::NotFound && is_present(path) => Err(error),
            _ => Ok(()),
        };
        self.enter(TIDY)?;
        for swap in &self.swaps {
            self.step(&swap.entry.name, || remove(&swap.new).and_then(|()| remove(&swap.old)))?;
        }
        for folder in self.new_folders.iter().rev() {
            if let Ok(folder) = real_entry(&self.root.join(folder))
                && !is_outside(self.root, &folder)
            {
                let _ = fs::remove_dir(folder);
            }
        }
        self.step(TIDY, || remove(&self.root.join(TIDY)))
    }
}
