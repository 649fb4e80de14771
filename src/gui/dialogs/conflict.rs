//! A file's two versions side by side, when it changed on disk under unsaved edits.

use egui::text::LayoutJob;
use egui::{Context, Label, ScrollArea, TextFormat, TextStyle, Ui};
use similar::{ChangeTag, TextDiff};

use crate::files::{Unsaved, is_picture};
use crate::gui::editor::{Dialog, Editor, Request};
use crate::gui::theme::{self, colours};
use crate::gui::widgets::{self, Verdict, button_row, modal};
use crate::text::{Document, count};

pub(crate) struct Conflicts;

impl Dialog for Conflicts {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        let conflicts = editor.workspace.files().conflicts();
        let Some(first) = conflicts.first() else {
            return Verdict::Confirmed;
        };
        let settle = |files: &[Unsaved], keep_mine| {
            files.iter().for_each(|file| {
                editor.ask(Request::Resolve { file: file.name.clone(), keep_mine })
            });
        };
        modal(ctx, "Two versions of a file", 900.0, |ui| {
            ui.label(format!("Another program changed {} while you had unsaved edits in it. The differences are underlined.", first.name));
            ui.columns(2, |columns| {
                for (ui, mine) in columns.iter_mut().zip([true, false]) {
                    ui.vertical(|ui| {
                        widgets::heading(ui, if mine { "Yours, unsaved" } else { "On disk" });
                        version(ui, first, mine);
                        if widgets::primary(ui, if mine { "Keep mine" } else { "Take the disk's" })
                            .clicked()
                        {
                            settle(&conflicts[..1], mine);
                        }
                    });
                }
            });
            widgets::hint(
                ui,
                "Keeping yours replaces the other at the next save. If you take the disk's, Undo brings yours back.",
            );
            button_row(ui, |ui| {
                let later = ui.button("Decide later").clicked();
                for (mine, label) in [(false, "Take the disk's"), (true, "Keep mine")] {
                    if conflicts.len() > 1
                        && ui
                            .button(format!("{label} for all {}", count(conflicts.len(), "file")))
                            .clicked()
                    {
                        settle(&conflicts, mine);
                    }
                }
                if later { Verdict::Cancelled } else { Verdict::Undecided }
            })
        })
    }
}

fn version(ui: &mut Ui, file: &Unsaved, mine: bool) {
    let own = if mine { &file.in_memory } else { &file.on_disk };
    let [ours, theirs] =
        [&file.in_memory, &file.on_disk].map(|version| version.as_ref().map_or("", Document::text));
    let colours = colours(ui);
    let font = if file.name.to_lowercase().ends_with(".par") {
        theme::prose()
    } else {
        TextStyle::Monospace.resolve(ui.style())
    };
    let plain = TextFormat::simple(font, colours.text);
    let colour = if mine { colours.accent } else { colours.warning };
    let marked = TextFormat {
        background: colour.gamma_multiply(0.22),
        underline: egui::Stroke::new(1.0, colour),
        ..plain.clone()
    };
    let mut job = LayoutJob::default();
    let diff = TextDiff::configure()
        .timeout(std::time::Duration::from_millis(20))
        .diff_words(ours, theirs);
    for change in diff.iter_all_changes() {
        match (change.tag(), mine) {
            (ChangeTag::Equal, _) => job.append(change.value(), 0.0, plain.clone()),
            (ChangeTag::Delete, true) | (ChangeTag::Insert, false) => {
                job.append(change.value(), 0.0, marked.clone())
            }
            _ => {}
        }
    }
    let height = (ui.ctx().content_rect().height() - 340.0).clamp(80.0, 320.0);
    widgets::card(ui).fill(colours.raised).show(ui, |ui| {
        ScrollArea::vertical()
            .id_salt(mine)
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false)
            .show(ui, |ui| match own {
                None => widgets::hint(ui, "The file is deleted."),
                Some(picture) if is_picture(&file.name) => {
                    widgets::hint(ui, format!("A picture of {} bytes.", picture.bytes().len()))
                }
                Some(_) => ui.add(Label::new(job).wrap().selectable(true)),
            });
    });
}
