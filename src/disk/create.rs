//! Writing a whole new module into a folder that holds nothing of anyone's.

use std::fs;
use std::path::Path;

use super::allowance::Allowance;
use super::lock::Lock;
use super::names::{is_litter, missing_folders};
use super::read::Listing;
use super::save::save;
use super::{DiskError, SaveOptions, journal};
use crate::files::{Files, Unsaved};
use crate::text::Document;

/// Whether a module can be made here: the folder is absent, or holds only hidden files, what
/// file managers leave, and the remains of a module whose making was interrupted.
pub(crate) fn is_vacant(root: &Path) -> bool {
    let Ok(root) = super::resolved(root) else {
        return true;
    };
    let remains = journal::half_made(&root);
    let is_someones = |name: &str| !is_litter(name) && !remains.contains(name);
    Listing::of(&root, &is_someones)
        .ok()
        .is_none_or(|found| found.files.is_empty() && found.unreadable.is_empty())
}

/// Writes all of the files or none, into a folder that is vacant.
pub fn create(root: &Path, files: &Files) -> Result<(), DiskError> {
    let allowance = Allowance::for_files(files.iter().count());
    for (name, file) in files.iter() {
        allowance.take(name, file.bytes()).map_err(|error| DiskError::at(name, &error))?;
    }
    if let Some(limit) = allowance.passed() {
        return Err(DiskError::TooLarge(root.into(), limit));
    }
    let made: Vec<&Path> = missing_folders(root).collect();
    let fill_folder = || {
        fs::create_dir_all(root).map_err(|error| DiskError::at_folder(root, &error))?;
        clear(root)?;
        let new = |(name, document): (&str, &Document)| Unsaved {
            name: name.into(),
            on_disk: None,
            in_memory: Some(document.clone()),
            is_conflict: false,
        };
        save(root, &files.iter().map(new).collect::<Vec<_>>(), SaveOptions::default())
    };
    fill_folder().inspect_err(|_| {
        for folder in made {
            let _ = fs::remove_dir(folder);
        }
    })
}

/// The lock tells a creation that was interrupted from one that is still under way.
fn clear(root: &Path) -> Result<(), DiskError> {
    let lock = Lock::for_writing(root)?;
    if !is_vacant(root) {
        return Err(DiskError::NotEmpty(root.into()));
    }
    journal::abandon(&lock)
}
