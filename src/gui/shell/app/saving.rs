//! Saving on another thread, one save at a time, while the editing goes on.

use egui::Context;

use super::prompts::Prompt;
use super::{App, Intent};
use crate::disk::{DiskError, SaveOptions};
use crate::gui::background::job;
use crate::gui::commands::Command;
use crate::workspace::{Job, SaveProgress};

#[derive(Default)]
pub(super) struct Saves {
    running: Option<Save>,
    next: Option<Save>,
}

#[derive(Default)]
struct Save {
    options: SaveOptions,
    then: Option<Intent>,
    /// Its failure gets a banner, where one that the user asked for gets a question.
    is_automatic: bool,
}

impl App {
    pub fn is_saving(&self) -> bool {
        self.saves.running.is_some() || self.saves.next.is_some()
    }

    /// If it fails, the user is shown why, and a way forward.
    pub(super) fn save(&mut self, options: SaveOptions, then: Option<Intent>) {
        if let Some(draft) = self.studio.as_ref().and_then(|own| own.panes.form.refused_draft()) {
            self.notices.warn(format!(
                "“{draft}” cannot stand in its field, so that field's last good value is saved."
            ));
        }
        let then = then.or(self.saves.next.take().and_then(|own| own.then));
        self.saves.next = Some(Save { options, then, is_automatic: false });
    }

    pub(super) fn keep_saving(&mut self, ctx: &Context) {
        self.finish_save(ctx);
        let Some(studio) = &mut self.studio else { return self.saves = Saves::default() };
        studio.sync.protect_edits(ctx, &studio.editor.workspace);
        if studio.sync.writing.is_some() {
            return;
        }
        self.saves.running = self.saves.next.take().or_else(|| {
            let is_due = self.preferences.autosave && studio.sync.is_save_due(ctx);
            is_due.then(|| Save { is_automatic: true, ..Save::default() })
        });
        if let Some(save) = &self.saves.running {
            let write = studio.editor.workspace.writer(save.options);
            studio.sync.writing = job(ctx, |_| write());
            ctx.request_repaint();
        }
    }

    fn finish_save(&mut self, ctx: &Context) {
        let Some(studio) = &mut self.studio else { return };
        let Some(ended) = Job::finish(&mut studio.sync.writing) else { return };
        let (save, workspace) =
            (self.saves.running.take().unwrap_or_default(), &mut studio.editor.workspace);
        ctx.request_repaint();
        match ended.map(|written| workspace.note_written(written)) {
            Ok(Ok(SaveProgress::Again)) => _ = self.saves.next.get_or_insert(save),
            Ok(Ok(SaveProgress::Done)) => {
                studio.sync.trouble = None;
                // There may be newer edits to ask about.
                save.then.into_iter().for_each(|intent| self.intend(ctx, intent));
            }
            Ok(Err(DiskError::Changed(_))) if save.is_automatic => studio.sync.trouble = None,
            Ok(Err(DiskError::Changed(_))) if workspace.files().conflict_count() > 0 => {
                studio.editor.run(Command::Compare)
            }
            Ok(Err(error)) if save.is_automatic || self.prompt.is_some() => {
                studio.sync.trouble = Some(error.to_string())
            }
            Ok(Err(error)) => self.prompt = Some(Prompt::SaveFailed { error, then: save.then }),
            Err(_) => studio.sync.trouble = Some("Saving failed part-way through.".into()),
        }
    }
}
