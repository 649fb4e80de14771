//! Unsaved work: leaving it, failing to save it, and recovering it.

use egui::Context;

use super::{Prompt, ask};
use crate::disk::{Abandoned, DiskError, SaveOptions};
use crate::files::Unsaved;
use crate::gui::shell::app::{App, Intent};
use crate::gui::shell::studio::DiskSync;
use crate::gui::widgets::{
    self, PathField, Verdict, Wanted, confirm_or_cancel, error, focus_first, modal,
};

const MOST_NAMED: usize = 8;

fn names(files: &[Unsaved]) -> String {
    let named: Vec<_> = files.iter().take(MOST_NAMED).map(|file| file.name.as_str()).collect();
    let more =
        files.len().checked_sub(MOST_NAMED + 1).map(|rest| format!(" and {} more", rest + 1));
    named.join(", ") + &more.unwrap_or_default()
}

impl App {
    pub(super) fn unsaved(&mut self, ctx: &Context, intent: &Intent) -> bool {
        let files = self
            .studio
            .as_ref()
            .map(|studio| studio.editor.workspace.files().unsaved())
            .unwrap_or_default();
        let text = format!("You have unsaved edits in {}.", names(&files));
        let answer = ask(ctx, "Save your work?", &[&text], &["Save", "Cancel", "Don't save"]);
        match answer.flatten() {
            Some(0) => self.save(SaveOptions::default(), Some(intent.clone())),
            Some(2) => self.proceed(ctx, intent.clone()),
            _ => {}
        }
        answer.is_some()
    }

    pub(super) fn save_failed(
        &mut self,
        ctx: &Context,
        error: &DiskError,
        then: &Option<Intent>,
    ) -> bool {
        let follow_links = matches!(error, DiskError::LinkOutside { .. });
        let again = if follow_links { "Change that file" } else { "Try again" };
        let text =
            [&*error.to_string(), "Your edits are still here, and nothing on disk has changed."];
        let answer =
            ask(ctx, "The book was not saved", &text, &["Save a copy elsewhere…", again, "Cancel"]);
        match (answer.flatten(), &self.studio) {
            (Some(0), Some(studio)) => {
                self.prompt =
                    Some(Prompt::save_copy(&self.home, &studio.editor.workspace, then.clone()))
            }
            (Some(1), _) => self.save(SaveOptions { follow_links }, then.clone()),
            _ => {}
        }
        answer.is_some()
    }

    pub(super) fn save_copy(
        &mut self,
        ctx: &Context,
        path: &mut PathField,
        failure: &mut Option<String>,
        then: &Option<Intent>,
    ) -> bool {
        let verdict = modal(ctx, "Save a copy elsewhere", 520.0, |ui| {
            widgets::hint(
                ui,
                "The whole book, with your edits, goes into a new or empty folder. You then carry on in that copy.",
            );
            let field = path.ui(ui, "The copy's folder", Wanted::Folder);
            focus_first(ui, &field);
            failure.iter().for_each(|failure| error(ui, failure));
            confirm_or_cancel(ui, "Save the copy", path.path().is_some())
        });
        let (Verdict::Confirmed, Some(root), Some(studio)) =
            (verdict, path.path(), &mut self.studio)
        else {
            return verdict != Verdict::Undecided;
        };
        let (root, workspace) =
            (std::path::absolute(&root).unwrap_or(root), &mut studio.editor.workspace);
        *failure = workspace.save_elsewhere(&root).err().map(|error| error.to_string());
        if failure.is_none() {
            std::mem::replace(
                &mut studio.sync,
                DiskSync::start(ctx, &self.home, workspace.root(), workspace.kind()),
            )
            .forget();
            self.saves = Default::default();
            self.preferences.remember(workspace.root());
            self.notices.tell(format!("Saved. You are now working in {}.", root.display()));
            then.iter().for_each(|intent| self.proceed(ctx, intent.clone()));
        }
        failure.is_none()
    }

    pub(super) fn recover(&mut self, ctx: &Context, prompt: Prompt, answer: Option<usize>) {
        ctx.request_repaint();
        let (Prompt::Recover(work), Some(studio)) = (prompt, &mut self.studio) else {
            return;
        };
        if answer == Some(0) {
            studio.editor.workspace.recover(work.edits.clone());
        }
        // The old stash goes only once the new one holds the same work.
        if answer == Some(2)
            || (answer == Some(0) && studio.sync.stash_now(&studio.editor.workspace))
        {
            work.discard();
        }
    }
}

pub(super) fn ask_to_recover(ctx: &Context, work: &Abandoned) -> Option<Option<usize>> {
    let edits = names(&work.edits);
    let mut text = format!("Turnto stopped before you had saved your edits in {edits}.");
    if !work.root.exists() {
        text += &format!(" This book was then at {}.", work.root.display());
    }
    ask(ctx, "Recover unsaved work?", &[&text], &["Recover", "Not now", "Discard it"])
}
