//! The question asked before scenes are deleted.

use egui::{Context, ScrollArea, Ui};

use super::DIALOG_WIDTH;
use crate::gamebook::edit::{BrokenLink, broken_links, delete_scenes};
use crate::gui::editor::{Dialog, Editor, Request};
use crate::gui::map::placing::some_scenes;
use crate::gui::theme::space;
use crate::gui::widgets::{self, Verdict, confirm_or_cancel, modal};
use crate::text::{count, same_name};

pub(crate) struct DeleteDialog {
    scenes: Vec<String>,
    unlink: bool,
    is_new: bool,
}

impl DeleteDialog {
    /// `None` when nothing is selected.
    pub(crate) fn new(editor: &Editor) -> Option<Self> {
        let is_missing = |scene: &String| editor.outline().find_existing(scene).is_none();
        (!editor.selection.is_empty()).then(|| Self {
            scenes: editor.selection.clone(),
            // The links to a missing scene are all there is of it.
            unlink: editor.selection.iter().all(is_missing),
            is_new: true,
        })
    }
}

impl Dialog for DeleteDialog {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        let Some(book) = editor.workspace.book() else {
            return Verdict::Cancelled;
        };
        let (what, links) = (some_scenes(&self.scenes), broken_links(book, &self.scenes));
        let start = (self.scenes.iter()).find(|scene| same_name(scene, &book.settings().start));
        let verdict = modal(ctx, &format!("Delete {what}?"), DIALOG_WIDTH, |ui| {
            // Enter must not stay with the map behind.
            if std::mem::take(&mut self.is_new) {
                ui.memory_mut(|memory| memory.stop_text_input());
            }
            if let Some(start) = start {
                ui.label(format!("The book starts at {start}, and cannot be played without it."));
            }
            describe(ui, &links, &mut self.unlink);
            widgets::hint(ui, "Undo brings everything back.");
            confirm_or_cancel(ui, "Delete", true)
        });
        if verdict == Verdict::Confirmed {
            let edits = delete_scenes(book, editor.workspace.files(), &self.scenes, self.unlink);
            editor.edit(format!("Delete {what}"), edits);
            // The form has nothing to show of a scene that is gone.
            let from = links.first().map(|link| link.from.clone());
            let first = start.is_none().then(|| book.settings().start.clone());
            editor.ask(Request::Select(from.or(first).into_iter().collect()));
        }
        verdict
    }
}

fn describe(ui: &mut Ui, links: &[BrokenLink], unlink: &mut bool) {
    if links.is_empty() {
        ui.label("No link will break.");
        return;
    }
    ui.label(format!("{} will lead nowhere:", count(links.len(), "link")));
    widgets::card(ui).show(ui, |ui| {
        let list = ScrollArea::vertical().max_height(6.0 * space::ROW);
        let height = ui.text_style_height(&egui::TextStyle::Body);
        list.auto_shrink([false, true]).show_rows(ui, height, links.len(), |ui, rows| {
            for link in &links[rows] {
                let note = if link.removable { "" } else { ", which needs a new target" };
                let text = format!("From {} to {}{note}", link.from, link.to);
                ui.add(egui::Label::new(text).truncate());
            }
        });
    });
    let offer = match links.iter().filter(|link| link.removable).count() {
        0 => return,
        1 if links.len() == 1 => "Remove this link too".into(),
        all if all == links.len() => "Remove these links too".into(),
        some => format!("Remove the {} that can go", count(some, "link")),
    };
    ui.checkbox(unlink, offer);
}
