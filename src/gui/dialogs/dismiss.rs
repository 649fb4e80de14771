//! Asking why warnings are to be dismissed.

use egui::Context;

use crate::gui::editor::{Dialog, Editor};
use crate::gui::widgets::{self, Verdict, confirm_or_cancel, focus_first, modal};
use crate::problem::Problem;
use crate::text::count;

pub(crate) struct Dismiss {
    problems: Vec<Problem>,
    reason: String,
}

impl Dismiss {
    pub(crate) fn new(editor: &Editor, indices: &[usize]) -> Self {
        let problems =
            indices.iter().filter_map(|&index| editor.workspace.problems().get(index)).cloned();
        Self { problems: problems.collect(), reason: String::new() }
    }
}

impl Dialog for Dismiss {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        let title = format!("Dismiss {}", count(self.problems.len(), "warning"));
        modal(ctx, &title, 440.0, |ui| {
            if let [problem] = &self.problems[..] {
                ui.label(&problem.message);
            }
            let field = widgets::line_edit(
                ui,
                &mut self.reason,
                "Reason",
                "Why is it meant?",
                ui.available_width(),
            );
            focus_first(ui, &field);
            widgets::hint(ui, "The reason is kept in the book, for whoever checks it next.");
            let reason = self.reason.trim();
            let verdict = confirm_or_cancel(ui, "Dismiss", !reason.is_empty());
            if verdict == Verdict::Confirmed {
                editor.edit_review(&title, |review| {
                    review.dismiss(&self.problems.iter().collect::<Vec<_>>(), Some(reason))
                });
            }
            verdict
        })
    }
}
