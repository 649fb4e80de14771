//! Keeping up with the disk: watching it, stashing unsaved work, and timing the automatic saves.

use std::path::Path;
use std::time::Duration;

use egui::Context;

use crate::disk::{Hint, Stash, Watcher};
use crate::gui::background::job_on;
use crate::gui::shell::notices::Notices;
use crate::kind::Kind;
use crate::text::{Revision, count};
use crate::workspace::{Home, Job, Location, Workspace, Written};

/// Autosave waits for a pause of this many seconds.
const AUTOSAVE_PAUSE: f64 = 2.0;

pub struct DiskSync {
    watcher: Watcher,
    stash: Stash,
    /// The revision, whether anything was unsaved, and the number of conflicts, when last stashed.
    stashed: Option<(Revision, bool, usize)>,
    /// When the last edit was made, until autosave has had its try.
    edited: Option<f64>,
    had_focus: bool,
    /// Finds which files have changed, when any may have.
    survey: Option<Job<Hint>>,
    /// Why the folder cannot be read or saved to, while that lasts.
    pub trouble: Option<String>,
    /// The save that is under way.
    pub(crate) writing: Option<Job<Written>>,
}

impl DiskSync {
    /// Start this before loading, so that no change falls between the two.
    pub(crate) fn start(ctx: &Context, home: &Home, root: &Path, kind: &Kind) -> Self {
        let ctx = ctx.clone();
        Self {
            watcher: Location::new(root, kind).watch(move || ctx.request_repaint()),
            stash: Stash::new(&home.stashes(), root),
            stashed: None,
            edited: None,
            had_focus: true,
            survey: None,
            trouble: None,
            writing: None,
        }
    }

    fn next_hint(&mut self, ctx: &Context, workspace: &Workspace) -> Option<Hint> {
        let has_focus = ctx.input(|input| input.focused);
        let came_back = !std::mem::replace(&mut self.had_focus, has_focus) && has_focus;
        let seen = came_back.then_some(Hint::Everything).or_else(|| self.watcher.take());
        match seen {
            Some(Hint::Files(_)) if self.trouble.is_none() => {
                // A survey may have ended in the same frame.
                ctx.request_repaint();
                return seen;
            }
            Some(_) if !workspace.is_large() => return Some(Hint::Everything),
            Some(_) => self.survey = job_on(ctx, workspace, Workspace::survey),
            None => {}
        }
        Some(Job::finish(&mut self.survey)?.unwrap_or(Hint::Everything))
    }

    pub(crate) fn take_in_changes(
        &mut self,
        ctx: &Context,
        workspace: &mut Workspace,
        notices: &mut Notices,
    ) {
        // Our own files would be taken for another program's. The hints keep.
        if self.writing.is_some() {
            return;
        }
        let Some(hint) = self.next_hint(ctx, workspace) else {
            return;
        };
        match workspace.reload(&hint) {
            Ok(changed) => {
                self.trouble = None;
                if changed > 0 && workspace.files().conflicts().is_empty() {
                    notices.tell(format!("Took in {} changed on disk.", count(changed, "file")));
                }
            }
            Err(error) => self.trouble = Some(error.to_string()),
        }
    }

    /// Whether the edits have paused for long enough to be saved automatically. It says so once.
    pub(crate) fn is_save_due(&mut self, ctx: &Context) -> bool {
        let Some(edited) = self.edited else { return false };
        let left = edited + AUTOSAVE_PAUSE - ctx.input(|input| input.time);
        if left > 0.0 {
            ctx.request_repaint_after(Duration::from_secs_f64(left));
        }
        self.edited.take_if(|_| left <= 0.0).is_some()
    }

    pub(crate) fn protect_edits(&mut self, ctx: &Context, workspace: &Workspace) {
        let now = ctx.input(|input| input.time);
        let files = workspace.files();
        let state = (files.revision(), files.has_unsaved(), files.conflict_count());
        if self.stashed.replace(state) != Some(state) {
            self.stash.keep(workspace.files());
            self.edited = state.1.then_some(now);
            ctx.request_repaint();
        }
    }

    /// Stashes the unsaved work now, and returns whether it is safe.
    pub(crate) fn stash_now(&mut self, workspace: &Workspace) -> bool {
        self.stash.keep(workspace.files());
        self.stash.flush()
    }

    pub(crate) fn stash_failure(&self) -> Option<String> {
        self.stash.failure()
    }

    /// The user has chosen to drop the unsaved work.
    pub(crate) fn forget(mut self) {
        self.stash.clear();
    }
}
