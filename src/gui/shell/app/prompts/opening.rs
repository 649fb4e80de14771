//! Making, importing and choosing a module.

use std::path::PathBuf;

use egui::{Context, ScrollArea, Ui};

use super::NewModule;
use crate::catalogue::KINDS;
use crate::gui::shell::app::{App, Intent};
use crate::gui::shell::studio::Studio;
use crate::gui::shell::workbench::{Imported, Importer};
use crate::gui::widgets::{
    self, PathField, Verdict, Wanted, button_row, confirm_or_cancel, error, focus_first, icon,
    modal, titled_row,
};
use crate::text::count;
use crate::workspace::{Workspace, folder_for_title, folder_name};

impl App {
    pub(super) fn new_module(&mut self, ctx: &Context, form: &mut NewModule) -> bool {
        let mut made = None;
        let verdict = modal(ctx, "New book or game", 520.0, |ui| {
            ui.label("Title");
            let field = widgets::line_edit(
                ui,
                &mut form.title,
                "The new book's title",
                "My Book",
                ui.available_width(),
            );
            focus_first(ui, &field);
            ui.label("Kind");
            ui.horizontal_wrapped(|ui| {
                for (index, kind) in KINDS.iter().enumerate() {
                    if ui.radio_value(&mut form.kind, index, kind.title).changed() {
                        form.preset = 0;
                    }
                }
            });
            let kind = KINDS[form.kind];
            widgets::hint(ui, kind.description);
            if kind.presets.len() > 1 {
                ui.label("Rules");
                for (index, preset) in kind.presets.iter().enumerate() {
                    ui.radio_value(&mut form.preset, index, preset.description);
                }
            }
            ui.label("Keep it in");
            form.parent.ui(ui, "The folder to keep it in", Wanted::Folder);
            let title =
                Some(form.title.trim()).filter(|title| !title.is_empty()).unwrap_or("My Book");
            let root = form.parent.path().map(|parent| parent.join(folder_for_title(title)));
            root.iter().for_each(|root| {
                _ = widgets::hint(ui, format!("Its folder will be {}", root.display()))
            });
            form.failure.iter().for_each(|failure| error(ui, failure));
            match (confirm_or_cancel(ui, "Create", root.is_some()), root) {
                (Verdict::Confirmed, Some(root)) => {
                    form.failure =
                        Workspace::create(&root, kind, &kind.presets[form.preset], title)
                            .err()
                            .map(|error| error.to_string());
                    made = form.failure.is_none().then_some(root);
                    if made.is_some() { Verdict::Confirmed } else { Verdict::Undecided }
                }
                (verdict, _) => verdict,
            }
        });
        made.into_iter().for_each(|root| self.intend(ctx, Intent::Open(root)));
        verdict != Verdict::Undecided
    }

    pub(super) fn import(&mut self, ctx: &Context, import: &mut dyn Importer) -> bool {
        let studio = self.studio.as_ref();
        match (
            import.show(ctx, studio.map(|studio| &studio.editor.workspace), &mut self.preferences),
            studio,
        ) {
            (None, _) => return false,
            (Some(Imported::New(root)), _) => {
                self.imported = Some(root.clone());
                self.intend(ctx, Intent::Open(root));
            }
            (Some(Imported::Added(edits)), Some(Studio { editor, panes, .. })) => {
                editor.edit("Import text", edits);
                panes.bench.review_import(editor);
            }
            _ => {}
        }
        true
    }

    pub(super) fn open_path(&mut self, ctx: &Context, path: &mut PathField) -> bool {
        let mut recent = None;
        let verdict = modal(ctx, "Open", 520.0, |ui| {
            widgets::hint(
                ui,
                "A book's folder, any file in one, a folder of books, a quest (.MAP) or a packed book (.zip).",
            );
            let field = path.ui(ui, "Path to open", Wanted::Folder);
            focus_first(ui, &field);
            if widgets::quiet(ui, icon::FILE_ZIP, "Browse for a packed book…").clicked() {
                path.browse(ctx, Wanted::File("Packed books", &["zip"]));
            }
            recent = modules(ui, &self.preferences.recent[..self.preferences.recent.len().min(5)]);
            let verdict = confirm_or_cancel(ui, "Open", path.path().is_some());
            if path.just_picked || recent.is_some() { Verdict::Confirmed } else { verdict }
        });
        if let Some(path) = recent.or(path.path()).filter(|_| verdict == Verdict::Confirmed) {
            self.intend(ctx, Intent::Open(path));
        }
        verdict != Verdict::Undecided
    }

    pub(super) fn library(&mut self, ctx: &Context, all: &[PathBuf]) -> bool {
        let mut chosen = None;
        let verdict = modal(ctx, "Which one?", 520.0, |ui| {
            ui.label(format!("This folder holds {}.", count(all.len(), "module")));
            chosen = ScrollArea::vertical().max_height(360.0).show(ui, |ui| modules(ui, all)).inner;
            let cancelled = button_row(ui, |ui| ui.button("Cancel").clicked());
            if cancelled || chosen.is_some() { Verdict::Confirmed } else { Verdict::Undecided }
        });
        chosen.into_iter().for_each(|root| self.intend(ctx, Intent::Open(root)));
        verdict != Verdict::Undecided
    }
}

/// A list of modules. Returns one that was clicked.
fn modules(ui: &mut Ui, roots: &[PathBuf]) -> Option<PathBuf> {
    let list = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let clicked = roots.iter().filter(|root| {
            titled_row(ui, icon::BOOK, &folder_name(root), &root.display().to_string())
        });
        clicked.fold(None, |_, root| Some(root.clone()))
    });
    list.inner
}
