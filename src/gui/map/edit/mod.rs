//! What the map does to the book. Each action is one undo step, or else says why not.

pub(crate) mod clipboard;
pub(crate) mod delete;
pub(crate) mod links;
pub(crate) mod placing;
pub(crate) mod scenes;
pub(crate) mod tags;

use crate::text::count;

const DIALOG_WIDTH: f32 = 400.0;

/// "scene 57" or "3 scenes".
fn some_scenes(names: &[impl AsRef<str>]) -> String {
    match names {
        [only] => format!("scene {}", only.as_ref()),
        _ => count(names.len(), "scene"),
    }
}
