//! Where a module lies on the disk: in a folder of its own, or as one file among others.
//!
//! The editor's files of a one-file module carry its name, as `CAVE.MAP.turnto.layout` and
//! `CAVE.MAP.turnto/review.toml` do. In memory they have their usual names.

use std::path::{Path, PathBuf};

use crate::disk::{self, DiskError, Found, Hint, Loaded, Progress, SaveOptions, Watcher};
use crate::files::{Files, SETTINGS, Unsaved, is_editors_file};
use crate::kind::{Kind, sync_leftovers};

#[derive(Clone)]
pub struct Location {
    /// The path that opens the module: its folder, or its one file.
    pub root: PathBuf,
    pub folder: PathBuf,
    /// The name of its one file.
    alone: Option<String>,
    claims: fn(&str) -> bool,
}

/// Whether a file of a one-file module is stored under that file's name.
fn is_companion(name: &str) -> bool {
    is_editors_file(name) || name == SETTINGS
}

impl Location {
    pub(crate) fn new(root: &Path, kind: &Kind) -> Self {
        let name = root.file_name().and_then(|name| name.to_str());
        let alone = name.filter(|name| kind.is_one_file && (kind.reveals)(name));
        let folder = match root.parent().filter(|_| alone.is_some()) {
            Some(parent) if parent.as_os_str().is_empty() => Path::new("."),
            parent => parent.unwrap_or(root),
        };
        Self {
            root: root.into(),
            folder: folder.into(),
            alone: alone.map(str::to_owned),
            claims: kind.claims,
        }
    }

    /// What the folder calls a file of the module.
    pub(crate) fn stored_name(&self, name: &str) -> String {
        match &self.alone {
            Some(file) if is_companion(name) => format!("{file}.{name}"),
            _ => name.to_owned(),
        }
    }

    /// What the module calls a file of the folder, if it is one of its own or a stray copy of one.
    pub(crate) fn own_name<'a>(&self, stored: &'a str) -> Option<&'a str> {
        let original = || sync_leftovers::original_of(stored, self.claims);
        match &self.alone {
            None => ((self.claims)(stored) || original().is_some()).then_some(stored),
            Some(file) if file == stored || original().as_ref() == Some(file) => Some(stored),
            Some(file) => (stored.strip_prefix(file.as_str())?.strip_prefix('.'))
                .filter(|name| is_companion(name)),
        }
    }

    fn rename(&self, stored: &mut String) {
        if let Some(own) = self.own_name(stored) {
            *stored = own.to_owned();
        }
    }

    pub fn watch(&self, wake: impl Fn() + Send + Sync + 'static) -> Watcher {
        let site = self.clone();
        Watcher::start(&self.folder, move |name| site.own_name(name).is_some(), wake)
    }

    pub(super) fn load(&self, progress: &Progress) -> Result<Loaded, DiskError> {
        let mut loaded =
            disk::load_telling(&self.folder, |name| self.own_name(name).is_some(), progress)?;
        if self.alone.is_some() {
            let own = loaded.files.iter().filter_map(|(name, document)| {
                Some((self.own_name(name)?.to_owned(), document.bytes().to_vec()))
            });
            loaded.files = Files::from_bytes(own.collect());
            (loaded.unreadable.iter_mut()).for_each(|file| self.rename(&mut file.file));
        }
        Ok(loaded)
    }

    /// A one-file module is small, and a hint about it is in the folder's names.
    pub(super) fn widen<'a>(&self, hint: &'a Hint) -> &'a Hint {
        if self.alone.is_some() { &Hint::Everything } else { hint }
    }

    pub(super) fn rescan(&self, files: &Files, hint: &Hint) -> Result<Found, DiskError> {
        let claims = |name: &str| self.own_name(name).is_some();
        if self.alone.is_none() {
            return disk::rescan(&self.folder, claims, files, hint);
        }
        let stored = |name| Some((self.stored_name(name), files.saved(name)?.bytes().to_vec()));
        let saved = Files::from_bytes(files.saved_names().filter_map(stored).collect());
        let mut found = disk::rescan(&self.folder, claims, &saved, &Hint::Everything)?;
        (found.contents.iter_mut()).for_each(|(name, _)| self.rename(name));
        (found.unreadable.iter_mut()).for_each(|file| self.rename(&mut file.file));
        Ok(found)
    }

    pub(super) fn save(&self, changes: &[Unsaved], options: SaveOptions) -> Result<(), DiskError> {
        let stored =
            |change: &Unsaved| Unsaved { name: self.stored_name(&change.name), ..change.clone() };
        disk::save(&self.folder, &changes.iter().map(stored).collect::<Vec<_>>(), options)
    }

    /// Writes the module into a folder that is empty or absent, and gives its site there.
    pub(super) fn copy_to(&self, folder: &Path, files: &Files) -> Result<Self, DiskError> {
        let stored =
            files.iter().map(|(name, file)| (self.stored_name(name), file.bytes().to_vec()));
        disk::create(folder, &Files::from_bytes(stored.collect()))?;
        Ok(Self {
            root: self.alone.as_ref().map_or(folder.into(), |file| folder.join(file)),
            folder: folder.into(),
            ..self.clone()
        })
    }
}
