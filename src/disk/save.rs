//! Writing a module's changed files, all or none.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::path::Path;
use std::{io, thread};

use super::DiskError;
use super::allowance::Allowance;
use super::atomic::{check_writable, fill, sync};
use super::journal::{self, Journal, StepHook};
use super::lock::Lock;
use super::names::{is_outside, missing_folders, name_within, stays_inside};
use super::read::{Listing, read_file};
use super::swap::{Swap, Versions, fingerprint};
use crate::files::Unsaved;
use crate::text::{Document, file_key};

/// A disk syncs many files at once in little more time than one.
const SYNCED_TOGETHER: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
pub struct SaveOptions {
    /// Whether the user has agreed to write through links that lead out of the module.
    pub follow_links: bool,
}

/// Checks that each file still is as `on_disk` says, then writes and deletes all or none.
pub fn save(root: &Path, changes: &[Unsaved], options: SaveOptions) -> Result<(), DiskError> {
    save_in_steps(root, changes, options, &|| Ok(()))
}

/// As `save`, for tests that look at each step or make it fail.
#[doc(hidden)]
pub fn save_in_steps(
    root: &Path,
    changes: &[Unsaved],
    options: SaveOptions,
    hook: StepHook,
) -> Result<(), DiskError> {
    changes.iter().try_for_each(check_size)?;
    let lock = Lock::for_writing(root)?;
    journal::recover(&lock)?;
    let (root, id) = (&lock.root, rand::random());
    let due = still_due(root, changes)?;
    let swaps = plan(root, id, &due, options)?;
    if swaps.is_empty() {
        return Ok(());
    }
    let folders: BTreeSet<_> = swaps.iter().filter_map(|swap| swap.target.parent()).collect();
    let new_folders = folders
        .into_iter()
        .flat_map(missing_folders)
        .filter_map(|folder| name_within(root, folder))
        .collect();
    let mut journal = Journal::begin(root, id, swaps, new_folders, hook)?;
    let outcome = stage(&journal, &due)
        // Staging can take seconds, and other programs do not heed the lock.
        .and_then(|()| still_due(root, changes))
        .and_then(|_| journal.finish());
    // Whatever cannot be cleared up now keeps its journal, for the next load or save.
    if outcome.is_ok() || journal.undo().is_ok() {
        let _ = journal.tidy();
    }
    outcome.map_err(|error| if root.is_dir() { error } else { DiskError::Vanished(root.clone()) })
}

/// A file past the limits would be written, and then not opened again.
fn check_size(change: &Unsaved) -> Result<(), DiskError> {
    let size =
        Allowance::default().take(&change.name, bytes(&change.in_memory).unwrap_or_default());
    size.map_err(|error| DiskError::at(&change.name, &error))
}

fn bytes(version: &Option<Document>) -> Option<&[u8]> {
    version.as_ref().map(Document::bytes)
}

/// The changes that the disk does not hold yet, unless it holds something unexpected.
fn still_due<'a>(root: &Path, changes: &'a [Unsaved]) -> Result<Vec<&'a Unsaved>, DiskError> {
    let respelt = respelt_names(root, changes)?;
    let (mut due, mut changed) = (Vec::new(), Vec::new());
    for change in changes {
        let name = &change.name;
        if !stays_inside(name) {
            return Err(DiskError::BadName(name.clone()));
        }
        let found = read_file(&root.join(name)).map_err(|error| DiskError::at(name, &error))?;
        let found = found.as_deref().filter(|_| !respelt.contains(name.as_str()));
        if found == bytes(&change.in_memory) {
            continue;
        } else if found == bytes(&change.on_disk) {
            due.push(change);
        } else {
            changed.push(name.clone());
        }
    }
    if changed.is_empty() { Ok(due) } else { Err(DiskError::Changed(changed)) }
}

/// Of names that differ only in letter case, those that the folder does not hold, although
/// a disk that ignores case would answer to them.
fn respelt_names<'a>(root: &Path, changes: &'a [Unsaved]) -> Result<BTreeSet<&'a str>, DiskError> {
    let (mut seen, mut twins) = (HashMap::new(), BTreeSet::new());
    for Unsaved { name, .. } in changes {
        if let Some(twin) = seen.insert(file_key(name), name.as_str()) {
            twins.extend([twin, name]);
        }
    }
    if !twins.is_empty() {
        for file in Listing::of(root, &|_| true)?.files {
            twins.remove(file.name.as_str());
        }
    }
    Ok(twins)
}

/// Finds where each change goes, and that it may go there.
fn plan(
    root: &Path,
    id: u64,
    due: &[&Unsaved],
    options: SaveOptions,
) -> Result<Vec<Swap>, DiskError> {
    let (mut swaps, mut taken) = (Vec::new(), HashMap::new());
    for &change in due {
        let name = &change.name;
        let failed = |error| DiskError::at(name, &error);
        let [old, new] =
            [&change.on_disk, &change.in_memory].map(|version| bytes(version).map(fingerprint));
        let swap =
            Swap::locate(root, id, Versions { name: name.clone(), old, new }).map_err(failed)?;
        if is_outside(root, &swap.target) && !options.follow_links {
            return Err(DiskError::LinkOutside { file: name.clone(), target: swap.target });
        }
        if !swap.target.is_symlink() {
            check_writable(&swap.target).map_err(failed)?;
        }
        match taken.insert(swap.target.clone(), change) {
            None => swaps.push(swap),
            Some(other) if other.in_memory == change.in_memory => {}
            Some(other) => return Err(DiskError::SameFile(other.name.clone(), name.clone())),
        }
    }
    Ok(swaps)
}

/// Puts each new version, and a way back to the old one, safely beside its target.
fn stage(journal: &Journal, due: &[&Unsaved]) -> Result<(), DiskError> {
    let changes: HashMap<_, _> = due.iter().map(|change| (&change.name, change)).collect();
    for batch in journal.swaps.chunks(SYNCED_TOGETHER) {
        let mut written = Vec::new();
        for swap in batch {
            let name = &swap.entry.name;
            let Some(Unsaved { on_disk, in_memory: Some(new), .. }) = changes.get(name) else {
                continue;
            };
            let like = fs::metadata(&swap.target).ok();
            let mut write = |path: &Path, version: &Document| {
                let mut file = journal.step(name, || {
                    path.parent().filter(|_| like.is_none()).map_or(Ok(()), fs::create_dir_all)?;
                    File::create_new(path)
                })?;
                journal.step(name, || fill(&mut file, version.bytes(), like.as_ref()))?;
                written.push((name.as_str(), file));
                Ok(())
            };
            write(&swap.new, new)?;
            if let Some(old) = on_disk {
                // Some disks have no hard links.
                journal
                    .step(name, || fs::hard_link(&swap.target, &swap.old))
                    .or_else(|_| write(&swap.old, old))?;
            }
        }
        sync_together(&written)?;
    }
    Ok(())
}

fn sync_together(files: &[(&str, File)]) -> Result<(), DiskError> {
    thread::scope(|scope| {
        let start = |file| thread::Builder::new().spawn_scoped(scope, move || sync(file));
        let jobs: Vec<_> = files.iter().map(|(_, file)| start(file)).collect();
        files.iter().zip(jobs).try_for_each(|((name, file), job)| {
            let synced: io::Result<()> =
                job.ok().and_then(|job| job.join().ok()).unwrap_or_else(|| sync(file));
            synced.map_err(|error| DiskError::at(name, &error))
        })
    })
}
