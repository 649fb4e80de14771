//! Leaving a playtester's note.

use egui::{Context, Id, Key, Modifiers, TextEdit};

use crate::gui::commands::Command;
use crate::gui::editor::{Dialog, Editor};
use crate::gui::widgets::{self, Verdict, button_row, focus_first, modal};
use crate::play::Session;
use crate::workspace::playtests::leave_note;

pub(super) struct LeaveNote {
    session: Session,
    text: String,
    by: Option<String>,
    /// A packed book's reader has no Save, so their note goes to disk at once.
    is_packed: bool,
}

impl LeaveNote {
    /// `tester` is how a packed book's reader signs, which may be with nothing yet.
    pub(crate) fn new(session: &Session, tester: Option<String>) -> Self {
        Self {
            session: session.clone(),
            text: String::new(),
            is_packed: tester.is_some(),
            by: tester,
        }
    }
}

impl Dialog for LeaveNote {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        let (scene, signature) =
            (editor.outline().caption(&self.session.frame().place), Id::new("signature"));
        let by = self
            .by
            .get_or_insert_with(|| ctx.data(|data| data.get_temp(signature)).unwrap_or_default());
        let verdict = modal(
            ctx,
            &format!(
                "Leave a note on {}{scene}",
                if editor.is_played_in_pages() { "scene " } else { "" }
            ),
            460.0,
            |ui| {
                let entered =
                    ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
                let field = TextEdit::multiline(&mut self.text)
                    .hint_text("What is wrong, unclear or good here?");
                let field = egui::ScrollArea::vertical().max_height(200.0).show(ui, |ui| {
                    ui.add(field.margin(6).desired_rows(5).desired_width(f32::INFINITY))
                });
                focus_first(ui, &widgets::named(field.inner, "The note"));
                widgets::line_edit(
                    ui,
                    by,
                    "Your name",
                    "Your name, if you like",
                    ui.available_width(),
                );
                widgets::hint(
                    ui,
                    "Your game so far goes with the note, so that the author sees what you saw.",
                );
                let is_written = !self.text.trim().is_empty();
                button_row(ui, |ui| {
                    let button =
                        ui.add_enabled_ui(is_written, |ui| widgets::primary(ui, "Leave the note"));
                    match (
                        button.inner.clicked() || (entered && is_written),
                        ui.button("Cancel").clicked(),
                    ) {
                        (true, _) => Verdict::Confirmed,
                        (_, true) => Verdict::Cancelled,
                        _ => Verdict::Undecided,
                    }
                })
            },
        );
        if verdict == Verdict::Confirmed {
            ctx.data_mut(|data| data.insert_temp(signature, by.clone()));
            editor.edit("Leave a note", vec![leave_note(&self.session, &self.text, by)]);
            let news = if self.is_packed {
                editor.run(Command::Save);
                "Your note is kept. When you have finished, use “Send notes”."
            } else {
                "The note is in the book's list of problems."
            };
            editor.tell(news);
        }
        verdict
    }
}
