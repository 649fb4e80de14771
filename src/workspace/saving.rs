//! Saving. The part that waits for the disk needs no workspace, so that another thread can do it.

use std::path::Path;

use super::Workspace;
use crate::disk::{DiskError, Hint, SaveOptions};
use crate::files::Unsaved;
use crate::text::Revision;

/// The files that a save wrote and their revision, or why it wrote none.
pub(crate) type Written = Result<(Vec<Unsaved>, Revision), DiskError>;

#[derive(PartialEq, Eq)]
pub(crate) enum SaveProgress {
    Done,
    /// Another program made some of the very same edits, and the rest are still to be written.
    Again,
}

impl Workspace {
    /// Writes the unsaved files, all or none. Any that another program has changed meanwhile
    /// become conflicts, and nothing is written while there is one.
    pub fn save(&mut self, options: SaveOptions) -> Result<(), DiskError> {
        while self.note_written(self.writer(options)())? == SaveProgress::Again {}
        Ok(())
    }

    /// Editing may go on while it runs. Nothing may be reloaded until its result is noted, or
    /// what it writes would be taken for another program's work.
    pub(crate) fn writer(&self, options: SaveOptions) -> impl FnOnce() -> Written + Send + use<> {
        let (site, files) = (self.site.clone(), self.files.snapshot());
        move || {
            let (conflicts, unsaved) = (files.conflicts(), files.unsaved());
            if !conflicts.is_empty() {
                return Err(DiskError::Changed(
                    conflicts.into_iter().map(|file| file.name).collect(),
                ));
            }
            site.save(&unsaved, options).map(|()| (unsaved, files.revision()))
        }
    }

    pub(crate) fn note_written(&mut self, written: Written) -> Result<SaveProgress, DiskError> {
        match written {
            Ok((files, revision)) if revision == self.revision() => {
                let old = self.files.mark_all_saved();
                rayon::spawn(move || drop((files, old)));
                Ok(SaveProgress::Done)
            }
            Ok((files, _)) => {
                self.files.mark_saved(files);
                Ok(SaveProgress::Done)
            }
            Err(DiskError::Changed(names)) => {
                let changed = self.reload(&Hint::Files(names.iter().cloned().collect()))?;
                match changed > 0 && self.files.conflict_count() == 0 {
                    true => Ok(SaveProgress::Again),
                    false => Err(DiskError::Changed(names)),
                }
            }
            Err(error) => Err(error),
        }
    }

    /// Writes the module as it is in memory into an empty folder, and goes on working there.
    pub fn save_elsewhere(&mut self, root: &Path) -> Result<(), DiskError> {
        self.site = self.site.copy_to(root, &self.files)?;
        self.files.mark_all_saved();
        Ok(())
    }
}
