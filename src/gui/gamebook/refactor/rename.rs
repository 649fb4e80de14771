//! Renaming a scene or a thing.

use egui::Context;

use super::preview::{Preview, WIDTH};
use crate::gamebook::refactor::{Sort, Thing, rename_thing};
use crate::gui::editor::{Dialog, Editor};
use crate::gui::widgets::{self, Verdict, focus_first, modal};

pub(crate) struct Rename {
    thing: Thing,
    name: String,
    /// The old name is selected once, so that typing replaces it.
    is_fresh: bool,
    preview: Preview<String>,
}

impl Rename {
    pub(crate) fn open(thing: Thing) -> Box<dyn Dialog> {
        let name = thing.name.clone();
        Self::merging(thing, &name)
    }

    /// With the name to keep filled in.
    pub(crate) fn merging(thing: Thing, name: &str) -> Box<dyn Dialog> {
        Box::new(Self { name: name.into(), thing, is_fresh: true, preview: Preview::new() })
    }
}

impl Dialog for Rename {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        let (title, prompt) = match &self.thing {
            Thing { sort: Sort::Scene, name } => (
                format!("Rename scene {name}"),
                "Type the new name or number. Links and wording such as “turn to” will follow.",
            ),
            Thing { name, .. } => (
                format!("Rename or merge “{name}”"),
                "Type the new name. To merge two spellings, type the one to keep.",
            ),
        };
        modal(ctx, &title, WIDTH, |ui| {
            ui.horizontal(|ui| {
                ui.label("New name");
                let field = widgets::line_edit(ui, &mut self.name, "The new name", "", 280.0);
                focus_first(ui, &field);
                if field.has_focus() && std::mem::take(&mut self.is_fresh) {
                    widgets::select(ui, field.id, 0..self.name.chars().count());
                }
            });
            let thing = self.thing.clone();
            self.preview.update(ctx, editor, self.name.trim().into(), move |book, files, name| {
                rename_thing(book, files, &thing, name)
            });
            self.preview.show(ui, editor, 330.0, prompt, "Rename")
        })
    }
}
