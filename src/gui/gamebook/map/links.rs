//! Making, moving and removing links.

use egui::Pos2;

use super::scenes::free_name;
use crate::files::Files;
use crate::gamebook::edit::{self, LinkError};
use crate::gamebook::model::Book;
use crate::gui::editor::{Editor, Request};
use crate::gui::map::placing::place;
use crate::text::Edit;

/// Returns whether the change could be made.
fn attempt(
    editor: &Editor,
    label: String,
    change: impl FnOnce(&Book, &Files) -> Result<Vec<Edit>, LinkError>,
) -> bool {
    let Some(book) = editor.workspace.book() else {
        return false;
    };
    change(book, editor.workspace.files())
        .map(|edits| editor.edit(label, edits))
        .map_err(|error| editor.warn(error.to_string()))
        .is_ok()
}

/// Links `from` to `to`, in one step with the other edits.
fn link(editor: &Editor, label: String, from: &str, to: &str, mut others: Vec<Edit>) -> bool {
    let is_done = attempt(editor, label, |book, files| {
        others.push(edit::connect(book, files, from, to)?);
        Ok(others)
    });
    let scene = editor.workspace.book().and_then(|book| book.scene(from));
    if is_done && scene.is_some_and(|scene| scene.is_fight()) {
        let notice = format!("Scene {from} is a fight, so fleeing it now leads to {to}.");
        editor.tell(notice);
    }
    is_done
}

pub(crate) fn connect(editor: &Editor, from: &str, to: &str) {
    if link(editor, format!("Link {from} to {to}"), from, to, Vec::new()) {
        editor.ask(Request::Select(vec![from.into()]));
    }
}

/// Without a place, the new scene lands near `from`.
pub(crate) fn to_new_scene(editor: &Editor, from: &str, at: Option<Pos2>) {
    let name = free_name(editor);
    let mut edits = vec![edit::create_scene(&name)];
    edits.extend(at.map(|at| place(editor, [(&*name, at)])));
    if link(editor, format!("Link {from} to a new scene {name}"), from, &name, edits) {
        editor.write_in(&name);
    }
}

pub(crate) fn retarget(editor: &Editor, from: &str, old: &str, new: &str) {
    let label = format!("Lead {from} to {new} instead of {old}");
    attempt(editor, label, |book, files| edit::retarget(book, files, from, old, new));
}

pub(crate) fn remove(editor: &Editor, from: &str, to: &str) {
    let label = format!("Delete the link from {from} to {to}");
    attempt(editor, label, |book, files| edit::remove_link(book, files, from, to));
}

pub(crate) fn insert(editor: &Editor, from: &str, to: &str) {
    let name = free_name(editor);
    let label = format!("Insert scene {name} between {from} and {to}");
    let insert = |book: &Book, files: &Files| {
        // The name is free, which leaves one reason for a refusal.
        edit::insert_on_link(book, files, from, to, &name).ok_or(LinkError::Learned(from.into()))
    };
    if attempt(editor, label, insert) {
        editor.write_in(&name);
    }
}
