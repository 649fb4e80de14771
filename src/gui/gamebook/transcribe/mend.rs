//! The preview of a mend that serves several sentences.

use egui::{Context, Label, RichText, ScrollArea};

use crate::gui::editor::{Dialog, Editor};
use crate::gui::gamebook::commands::BookCommand;
use crate::gui::widgets::{self, Verdict, confirm_or_cancel, modal};
use crate::kind::review::Note;
use crate::text::squeeze;
use crate::transcribe::desk::{Mend, mend_all};

const WIDTH: f32 = 640.0;

pub(super) struct MendDialog {
    pub note: Note,
    pub mend: Mend,
    /// The like notes, each with whether it is to be mended.
    pub others: Vec<(Note, bool)>,
}

impl MendDialog {
    pub(super) fn carry_out(&self, editor: &Editor) {
        let Some(book) = editor.workspace.book() else { return };
        let others: Vec<_> = self
            .others
            .iter()
            .filter(|(_, is_ticked)| *is_ticked)
            .map(|(note, _)| note.clone())
            .collect();
        editor.edit(
            &self.mend.label,
            mend_all(book, editor.workspace.files(), &self.note, &others, &self.mend),
        );
        editor.run(BookCommand::ShowReview);
    }
}

impl Dialog for MendDialog {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        modal(ctx, "Mend the like sentences too?", WIDTH, |ui| {
            ui.add(Label::new(RichText::new(&self.mend.label).strong()).wrap());
            widgets::hint(
                ui,
                "Each ticked sentence is read in the same way, with its own figures.",
            );
            widgets::card(ui).show(ui, |ui| {
                ui.set_min_width(ui.available_width());
                ScrollArea::vertical().max_height(ui.ctx().content_rect().height() / 2.0).show(
                    ui,
                    |ui| {
                        let line =
                            |note: &Note| format!("{}:  {}", note.scene, squeeze(&note.quote));
                        ui.add_enabled(false, egui::Checkbox::new(&mut true, line(&self.note)));
                        for (note, is_ticked) in &mut self.others {
                            ui.checkbox(is_ticked, line(note));
                        }
                    },
                );
            });
            if let Some((words, _)) = self.mend.lesson.as_ref().and_then(|own| own.rsplit_once(' '))
            {
                widgets::hint(ui, format!("The book's wording learns “{words} …”."));
            }
            let verdict = confirm_or_cancel(ui, "Mend", true);
            if verdict == Verdict::Confirmed {
                self.carry_out(editor);
            }
            verdict
        })
    }
}
