//! The status line, and the banners for trouble with the disk.

use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, Ui};

use super::DiskSync;
use crate::gui::commands::Command;
use crate::gui::editor::Editor;
use crate::gui::problems;
use crate::gui::theme::colours;
use crate::gui::widgets::{self, icon};
use crate::text::count;

pub(super) fn status_line(
    ui: &mut Ui,
    editor: &Editor,
    (autosave, is_saving): (bool, bool),
    [module, odds]: [String; 2],
) {
    let colours = colours(ui);
    let frame = Frame::new().fill(colours.chrome).inner_margin(Margin::symmetric(10, 1));
    Panel::bottom("status").frame(frame).resizable(false).show(ui, |ui| {
        ui.style_mut().override_font_id = Some(egui::FontId::proportional(12.0));
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding.y) = (22.0, 0.0);
        ui.horizontal(|ui| {
            ui.weak(module);
            let (errors, warnings, _) = problems::counts(editor);
            let unsaved = editor.workspace.files().unsaved_count();
            let parts = [
                (errors > 0).then(|| {
                    (icon::X_CIRCLE, count(errors, "error"), colours.error, Command::NextProblem)
                }),
                (warnings > 0).then(|| {
                    (
                        icon::WARNING,
                        count(warnings, "warning"),
                        colours.warning,
                        Command::ShowProblems,
                    )
                }),
                (errors + warnings == 0).then(|| {
                    (icon::CHECK_CIRCLE, "No problems".into(), colours.good, Command::ShowProblems)
                }),
                Some((icon::CHART_BAR, odds, colours.muted, Command::ShowOdds)),
                (unsaved > 0).then(|| {
                    (
                        icon::FLOPPY_DISK,
                        format!(
                            "{} {}",
                            count(unsaved, "file"),
                            if is_saving { "being saved…" } else { "unsaved" }
                        ),
                        colours.accent,
                        Command::Save,
                    )
                }),
                (unsaved == 0).then(|| {
                    (
                        icon::CHECK,
                        if autosave { "Saved automatically" } else { "Saved" }.into(),
                        colours.muted,
                        Command::Save,
                    )
                }),
            ];
            for (icon, text, colour, command) in parts.into_iter().flatten() {
                let button =
                    egui::Button::new(RichText::new(format!("{icon} {text}")).color(colour))
                        .frame_when_inactive(false);
                let tip = format!("{}  ({})", command.spec().label, command.spec().keys(ui.ctx()));
                if widgets::named(ui.add(button), &text).on_hover_text(tip).clicked() {
                    editor.run(command);
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(
                    Label::new(RichText::new(editor.workspace.root().display().to_string()).weak())
                        .truncate(),
                );
            });
        });
    });
}

pub(super) fn banners(ui: &mut Ui, editor: &Editor, sync: &DiskSync) {
    let conflicts = editor.workspace.files().conflicts();
    let conflict = conflicts.first().map(|first| {
        let what =
            if conflicts.len() == 1 { first.name.clone() } else { count(conflicts.len(), "file") };
        (
            format!(
                "Another program changed {what} under your unsaved edits. Both versions are safe."
            ),
            "Compare…",
            Command::Compare,
        )
    });
    let trouble = sync.trouble.as_ref().map(|reason| {
        (format!("{reason} Your work is still here."), "Save a copy elsewhere…", Command::SaveCopy)
    });
    let unprotected = sync.stash_failure().map(|reason| {
        (format!("Unsaved work would not survive a crash. {reason}"), "Save now", Command::Save)
    });
    for (text, action, command) in [conflict, trouble, unprotected].into_iter().flatten() {
        let colours = colours(ui);
        let frame = Frame::new()
            .fill(colours.pane.lerp_to_gamma(colours.warning, 0.18))
            .inner_margin(Margin::symmetric(10, 5));
        Panel::top(action).frame(frame).resizable(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                widgets::named(ui.label(format!("{}  {text}", icon::WARNING)), &text);
                if widgets::primary(ui, action).clicked() {
                    editor.run(command);
                }
            });
        });
    }
}
