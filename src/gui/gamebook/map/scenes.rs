//! Making scenes.

use egui::Pos2;

use crate::gamebook::edit::create_scene;
use crate::gamebook::model::check_scene_name;
use crate::gui::editor::Editor;
use crate::gui::map::placing::place;

pub(super) fn free_name(editor: &Editor) -> String {
    editor.outline().free_numbers().next().unwrap_or_default()
}

/// Puts the cursor in a scene's text, first creating the scene if it is missing.
pub(crate) fn write(editor: &Editor, scene: &str) {
    if editor.outline().find_existing(scene).is_none() {
        if let Err(reason) = check_scene_name(scene) {
            let notice = format!("No scene can be called “{scene}”: {reason}.");
            return editor.warn(notice);
        }
        editor.edit(format!("Create scene {scene}"), vec![create_scene(scene)]);
    }
    editor.write_in(scene);
}

pub(crate) fn create_at(editor: &Editor, at: Pos2) {
    let name = free_name(editor);
    let edits = vec![create_scene(&name), place(editor, [(&*name, at)])];
    editor.edit(format!("Create scene {name}"), edits);
    editor.write_in(&name);
}
