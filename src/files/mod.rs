//! A module in memory: its files, what the disk last held, and undo. Does no I/O.

mod by_name;
mod decoding;
mod format_1;
mod history;
mod name;
mod picture;
mod replace;
mod search;

pub(crate) use decoding::{Conventions, ENCODING, FORMAT, setting};
pub(crate) use name::{LAYOUT, SETTINGS, check_name, check_path, is_editors_file, is_games_file};
pub use name::{NameError, is_picture};
pub(crate) use picture::is_oversize;
pub use picture::{PictureError, pixels};
pub use replace::{Excerpt, Replacement, replacement_edits};
pub(crate) use replace::{Fate, replaced, splice};
pub use search::{Query, Search, SearchError};

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::text::{Document, Edit, Encoding, Revision, Transaction};
use by_name::DocumentsByName;
use decoding::Decoding;
use history::{History, Step, Versions};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error("The module changed after this was prepared, so nothing was done. Try it again.")]
    Stale,
    #[error("No file can be called “{file}”: {reason}.")]
    BadName { file: String, reason: NameError },
    #[error(
        "{file} cannot hold “{symbol}”: the game that reads it knows only the code page {page}."
    )]
    NotDos { file: String, symbol: char, page: String },
    #[error(
        "“{symbol}” cannot be put in {file} until its encoding is known. Choose that first, from the list of problems or as `encoding` in the module's settings."
    )]
    UnknownEncoding { file: String, symbol: char },
}

/// A file whose contents in memory differ from the disk's. `None` is no file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsaved {
    pub name: String,
    pub on_disk: Option<Document>,
    pub in_memory: Option<Document>,
    /// The disk's version came from outside after the edits began, and nobody has chosen
    /// between the two.
    pub is_conflict: bool,
}

/// Names are paths within the module, joined by `/`.
#[derive(Clone, Debug, Default)]
pub struct Files {
    current: DocumentsByName,
    /// What the disk holds for each unsaved file.
    on_disk: Arc<BTreeMap<String, Option<Document>>>,
    conflicts: BTreeSet<String>,
    decoding: Decoding,
    revision: Revision,
    /// Counts the changes to what is known of the disk, which make no new revision.
    sightings: u64,
    history: History,
    touched: BTreeSet<String>,
}

impl Files {
    /// The module that these saved files make.
    pub fn from_bytes(contents: Vec<(String, Vec<u8>)>) -> Self {
        let mut files = Self::default();
        for (name, bytes) in contents {
            let document = files.decoding.decode(&name, bytes);
            files.current.set(&name, Some(document));
        }
        files.keeping_to(Conventions::default())
    }

    /// Files that have been decoded already, and are only to be played.
    pub(crate) fn from_texts(texts: BTreeMap<String, String>) -> Self {
        let mut files = Self::default();
        texts
            .into_iter()
            .for_each(|(name, text)| files.current.set(&name, Some(Document::decoded(text))));
        files
    }

    /// The same files, read and written as a module of another kind would.
    #[must_use]
    pub(crate) fn keeping_to(mut self, conventions: Conventions) -> Self {
        self.follow_settings(conventions);
        self.touched.clear();
        self
    }

    /// Reads again the files whose text depends on the settings, if those have changed.
    fn follow_settings(&mut self, conventions: Conventions) {
        let decoding =
            (self.decoding).under(conventions, self.text(conventions.settings), self.iter());
        if std::mem::replace(&mut self.decoding, decoding) == decoding {
            return;
        }
        let reread =
            |(name, file): (&str, _)| Some((name.to_owned(), decoding.reread(name, file)?));
        for (name, file) in self.iter().filter_map(reread).collect::<Vec<_>>() {
            self.current.set(&name, Some(file));
            self.touched.insert(name);
        }
        for (name, saved) in Arc::make_mut(&mut self.on_disk) {
            if let Some(file) = saved.as_ref().and_then(|file| decoding.reread(name, file)) {
                *saved = Some(file);
            }
        }
    }

    /// Reads bytes as this module's file of that name would be read.
    pub(crate) fn decode(&self, name: &str, bytes: Vec<u8>) -> Document {
        self.decoding.decode(name, bytes)
    }

    /// The name of the file that holds the module's settings.
    pub(crate) fn settings_file(&self) -> &'static str {
        self.decoding.conventions.settings
    }

    /// The encoding that the settings name.
    pub(crate) fn chosen_encoding(&self) -> Option<Encoding> {
        self.decoding.chosen
    }

    /// Whether a file is read in an encoding that nobody chose, so that its text may be wrong.
    pub(crate) fn is_assumed(&self, name: &str) -> bool {
        self.get(name).is_some_and(|file| self.decoding.is_assumed(name, file))
    }

    /// Whether the file's game could show this text.
    pub(crate) fn admits(&self, name: &str, text: &str) -> Result<(), EditError> {
        self.decoding.admits(name, self.text(name), text)
    }

    /// A quick copy for another thread to read, with nothing to undo.
    #[must_use]
    pub(crate) fn snapshot(&self) -> Self {
        Self {
            current: self.current.clone(),
            on_disk: self.on_disk.clone(),
            conflicts: self.conflicts.clone(),
            history: History::default(),
            touched: BTreeSet::new(),
            ..*self
        }
    }

    /// Takes over the step by which a snapshot of this `revision` has gone ahead, unless anything
    /// has happened here since.
    pub(crate) fn catch_up_with(&mut self, ahead: &mut Self, revision: Revision) -> bool {
        let is_unchanged = (self.revision, self.sightings) == (revision, ahead.sightings);
        if is_unchanged {
            std::mem::swap(self, ahead);
            std::mem::swap(&mut self.history, &mut ahead.history);
            self.history.append(&mut ahead.history);
        }
        is_unchanged
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn get(&self, name: &str) -> Option<&Document> {
        self.current.find(name).map(|(_, document)| document)
    }

    /// The file's text; empty when there is no such file.
    pub fn text(&self, name: &str) -> &str {
        self.get(name).map_or("", Document::text)
    }

    /// The name as the folder spells it; as given when there is no such file.
    pub(crate) fn spelling<'a>(&'a self, name: &'a str) -> &'a str {
        self.current.find(name).map_or(name, |(own, _)| own)
    }

    /// Every file, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Document)> {
        self.current.iter()
    }

    /// Pairs of names that differ only in letter case.
    pub(crate) fn clashes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.current.clashes()
    }

    /// The names of the files that changed since the last call.
    pub(crate) fn take_touched(&mut self) -> Vec<String> {
        std::mem::take(&mut self.touched).into_iter().collect()
    }

    /// Applies all of the edits or none. Returns the files that had to become UTF-8.
    pub fn apply(&mut self, transaction: Transaction) -> Result<Vec<String>, EditError> {
        if transaction.revision != self.revision {
            return Err(EditError::Stale);
        }
        let mut step = Step { label: transaction.label, files: BTreeMap::new() };
        let mut recoded = Vec::new();
        for edit in transaction.edits {
            let name = self.spelling(edit.file()).to_owned();
            let before = self.current.exact(&name).cloned();
            let reencodes = !matches!(edit, Edit::Put { .. });
            let after = match self.edited(before.as_ref(), edit) {
                Ok(after) => after,
                Err(error) => {
                    for (name, versions) in step.files {
                        self.set(&name, versions.before);
                    }
                    return Err(error);
                }
            };
            if let (true, Some(before), Some(after)) = (reencodes, &before, &after)
                && self.decoding.has_left_page(&name, before, after)
            {
                recoded.push(name.clone());
            }
            self.set(&name, after.clone());
            step.files.entry(name).or_insert(Versions { before, after: None }).after = after;
        }
        self.finish(step, transaction.burst);
        Ok(recoded)
    }

    fn edited(&self, before: Option<&Document>, edit: Edit) -> Result<Option<Document>, EditError> {
        if before.is_none() && !matches!(edit, Edit::Delete { .. }) {
            let file = edit.file().to_owned();
            check_path(&file).map_err(|reason| EditError::BadName { file, reason })?;
        }
        let before = before.cloned().unwrap_or_else(|| Document::new(""));
        let (old, file) = (before.text(), edit.file().to_owned());
        let text = match edit {
            Edit::Delete { .. } => return Ok(None),
            Edit::Put { document, .. } => return Ok(Some(document)),
            Edit::Write { text, .. } => text,
            Edit::Splice { range, text, .. } => {
                let ends = old.get(..range.start).zip(old.get(range.end..));
                let (head, tail) = ends.ok_or(EditError::Stale)?;
                [head, &text, tail].concat()
            }
            Edit::Append { line, .. } if old.is_empty() || old.ends_with('\n') => {
                format!("{old}{line}\n")
            }
            Edit::Append { line, .. } => format!("{old}\n{line}"),
        };
        self.decoding.rewrite(&file, &before, &text).map(Some)
    }

    fn finish(&mut self, mut step: Step, burst: Option<u64>) {
        step.files.retain(|_, versions| versions.before != versions.after);
        if !step.files.is_empty() {
            self.revision = self.revision.next();
            self.history.record(step, burst);
        }
    }

    fn set(&mut self, name: &str, document: Option<Document>) {
        let on_disk = self.saved(name).cloned();
        // A version from the history or a stash may have been read under other settings.
        let document = document.map(|file| self.decoding.reread(name, &file).unwrap_or(file));
        self.current.set(name, document);
        self.touched.insert(name.to_owned());
        self.set_on_disk(name, on_disk);
        if name.eq_ignore_ascii_case(self.settings_file()) {
            self.follow_settings(self.decoding.conventions);
        }
    }

    fn set_on_disk(&mut self, name: &str, on_disk: Option<Document>) {
        if on_disk.as_ref() == self.current.exact(name) {
            Arc::make_mut(&mut self.on_disk).remove(name);
            self.conflicts.remove(name);
        } else if self.on_disk.get(name) != Some(&on_disk) {
            Arc::make_mut(&mut self.on_disk).insert(name.to_owned(), on_disk);
        }
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.history.undo_label()
    }

    pub(crate) fn redo_label(&self) -> Option<&str> {
        self.history.redo_label()
    }

    /// Returns whether there was a step to undo.
    pub fn undo(&mut self) -> bool {
        let step = self.history.undo();
        self.restore(step, |versions| versions.before)
    }

    /// Returns whether there was a step to redo.
    pub fn redo(&mut self) -> bool {
        let step = self.history.redo();
        self.restore(step, |versions| versions.after)
    }

    fn restore(&mut self, step: Option<Step>, pick: fn(Versions) -> Option<Document>) -> bool {
        let Some(step) = step else { return false };
        for (name, versions) in step.files {
            self.set(&name, pick(versions));
        }
        self.revision = self.revision.next();
        true
    }

    /// What the disk was last seen to hold under exactly this name.
    pub(crate) fn saved(&self, name: &str) -> Option<&Document> {
        self.on_disk.get(name).map_or_else(|| self.current.exact(name), Option::as_ref)
    }

    /// The name of every file that the disk was last seen to hold.
    pub fn saved_names(&self) -> impl Iterator<Item = &str> {
        let unchanged =
            self.iter().map(|(name, _)| name).filter(|n| !self.on_disk.contains_key(*n));
        let changed = self.on_disk.iter().filter(|(_, document)| document.is_some());
        unchanged.chain(changed.map(|(name, _)| name.as_str()))
    }

    pub fn has_unsaved(&self) -> bool {
        !self.on_disk.is_empty()
    }

    pub(crate) fn unsaved_count(&self) -> usize {
        self.on_disk.len()
    }

    pub(crate) fn is_unsaved(&self, name: &str) -> bool {
        self.on_disk.contains_key(self.spelling(name))
    }

    pub fn unsaved(&self) -> Vec<Unsaved> {
        self.on_disk.keys().map(|name| self.versions(name)).collect()
    }

    fn versions(&self, name: &str) -> Unsaved {
        let (on_disk, in_memory) = (self.saved(name).cloned(), self.current.exact(name).cloned());
        Unsaved {
            name: name.to_owned(),
            on_disk,
            in_memory,
            is_conflict: self.conflicts.contains(name),
        }
    }

    /// Notes that the disk now holds these files as they were in memory.
    pub fn mark_saved(&mut self, written: Vec<Unsaved>) {
        self.history.end_burst();
        self.sightings += 1;
        for file in written {
            self.set_on_disk(&file.name, file.in_memory);
        }
    }

    /// Notes that the disk now holds all that is in memory. Gives what it held, which may take long to free.
    pub(crate) fn mark_all_saved(&mut self) -> impl Send + use<> {
        self.history.end_burst();
        self.sightings += 1;
        self.conflicts.clear();
        std::mem::take(&mut self.on_disk)
    }

    /// Takes in what the disk holds now, as one undo step. A file with unsaved edits keeps
    /// them and becomes a conflict. Returns how many files had changed.
    pub fn reload(&mut self, found: Vec<(String, Option<Vec<u8>>)>) -> usize {
        let mut step = Step { label: "Reload from disk".into(), files: BTreeMap::new() };
        let mut changed = 0;
        for (name, bytes) in found {
            if self.saved(&name).map(Document::bytes) == bytes.as_deref() {
                continue;
            }
            changed += 1;
            self.sightings += 1;
            let after = bytes.map(|bytes| self.decoding.decode(&name, bytes));
            if self.on_disk.contains_key(&name) {
                self.conflicts.insert(name.clone());
            } else {
                let before = self.current.exact(&name).cloned();
                self.set(&name, after.clone());
                step.files.insert(name.clone(), Versions { before, after: after.clone() });
            }
            self.set_on_disk(&name, after);
        }
        self.finish(step, None);
        changed
    }

    /// Brings back edits from an earlier run, as one undo step. A conflict stays one, and a file
    /// that the disk has changed since then becomes one.
    pub fn recover(&mut self, edits: Vec<Unsaved>) {
        let mut step = Step { label: "Recover unsaved work".into(), files: BTreeMap::new() };
        for Unsaved { name, on_disk, in_memory: after, is_conflict } in edits {
            if is_conflict || self.saved(&name) != on_disk.as_ref() {
                self.conflicts.insert(name.clone());
            }
            let before = self.current.exact(&name).cloned();
            self.set(&name, after.clone());
            step.files.insert(name, Versions { before, after });
        }
        self.finish(step, None);
    }

    pub(crate) fn conflict_count(&self) -> usize {
        self.conflicts.len()
    }

    /// The files that changed on disk under unsaved edits.
    pub fn conflicts(&self) -> Vec<Unsaved> {
        self.conflicts.iter().map(|name| self.versions(name)).collect()
    }

    /// Settles a conflict so that the next save overwrites the disk's version.
    pub fn keep_mine(&mut self, name: &str) {
        self.sightings += 1;
        self.conflicts.remove(name);
    }

    /// Settles a conflict by taking the disk's version. Undo brings the edits back.
    pub fn keep_theirs(&mut self, name: &str) {
        let Unsaved { name, on_disk: after, in_memory: before, .. } = self.versions(name);
        self.set(&name, after.clone());
        let label = format!("Take the disk's {name}");
        self.finish(Step { label, files: [(name, Versions { before, after })].into() }, None);
    }
}
