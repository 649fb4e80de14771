//! Joining a scene with the one that it leads to.

use egui::Context;

use super::preview::{Preview, WIDTH};
use crate::gamebook::refactor::join;
use crate::gui::editor::{Dialog, Editor};
use crate::gui::widgets::{Verdict, modal};

struct Join {
    scene: String,
    preview: Preview<()>,
}

pub(crate) fn open(scene: &str) -> Box<dyn Dialog> {
    let (scene, preview) = (scene.into(), Preview::new());
    Box::new(Join { scene, preview })
}

impl Dialog for Join {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        if self.preview.is_new() {
            // With no field here, whatever had the keyboard would go on taking Enter.
            ctx.memory_mut(|memory| memory.focused().inspect(|&id| memory.surrender_focus(id)));
        }
        let scene = self.scene.clone();
        (self.preview).update(ctx, editor, (), move |book, files, ()| join(book, files, &scene));
        let (title, height) = match self.preview.plan() {
            Some(plan) => (plan.label.clone(), 300.0),
            None => (format!("Join scene {} with the next", self.scene), 24.0),
        };
        modal(ctx, &title, WIDTH, |ui| self.preview.show(ui, editor, height, "", "Join"))
    }
}
