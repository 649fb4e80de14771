//! Naming a new scene.

use egui::Context;

use crate::gamebook::edit;
use crate::gamebook::model::check_scene_name;
use crate::gui::editor::{Dialog, Editor};
use crate::gui::widgets::{self, Verdict, confirm_or_cancel, error, focus_first, modal};

#[derive(Default)]
pub(crate) struct NewSceneDialog {
    name: String,
}

impl Dialog for NewSceneDialog {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        modal(ctx, "New scene", 360.0, |ui| {
            let free = editor.outline().free_numbers().next().unwrap_or_default();
            ui.label("Its number or name");
            let field = widgets::line_edit(
                ui,
                &mut self.name,
                "The new scene's name",
                &free,
                ui.available_width(),
            );
            focus_first(ui, &field);
            let name = Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or(&free);
            let refusal = match check_scene_name(name) {
                Err(reason) => Some(format!("No scene can be called “{name}”: {reason}.")),
                Ok(()) => editor
                    .outline()
                    .find_existing(name)
                    .map(|_| format!("There is a scene {name} already.")),
            };
            refusal.iter().for_each(|refusal| error(ui, refusal));
            let verdict = confirm_or_cancel(ui, "Create", refusal.is_none());
            if verdict == Verdict::Confirmed {
                editor.edit(format!("Create scene {name}"), vec![edit::create_scene(name)]);
                editor.write_in(name);
            }
            verdict
        })
    }
}
