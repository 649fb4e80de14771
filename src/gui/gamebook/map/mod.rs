//! What the map does to the book. Each action is one undo step, or else says why not.

pub(crate) mod clipboard;
pub(crate) mod delete;
pub(crate) mod links;
pub(crate) mod menus;
pub(crate) mod scenes;
pub(crate) mod tags;

use egui::{Context, Pos2, Ui};

use super::commands::BookCommand;
use crate::gui::editor::Editor;
use crate::gui::map::{Authoring, Hit, Map, Stage};
use delete::DeleteDialog;
use tags::TagDialog;

const DIALOG_WIDTH: f32 = 400.0;

pub(crate) struct SceneAuthoring;

impl Authoring for SceneAuthoring {
    fn create_at(&self, editor: &Editor, at: Pos2) {
        scenes::create_at(editor, at);
    }

    fn link_to_new(&self, editor: &Editor, from: &str, at: Option<Pos2>) {
        links::to_new_scene(editor, from, at);
    }

    fn link(&self, editor: &Editor, from: &str, to: &str) {
        links::connect(editor, from, to);
    }

    fn retarget(&self, editor: &Editor, from: &str, old: &str, new: &str) {
        links::retarget(editor, from, old, new);
    }

    fn menu(&self, ui: &mut Ui, stage: &Stage, hit: Hit, at: Pos2, paste_at: &mut Option<Pos2>) {
        menus::show(ui, stage, hit, at, paste_at);
    }
}

/// Does one of the commands that work on the map's selection, and ignores any other.
pub(crate) fn run(command: BookCommand, map: &mut Map, editor: &Editor, ctx: &Context) {
    map.catch_up(editor, ctx);
    let outline = editor.outline();
    match command {
        BookCommand::SelectAll => map.select_all(editor),
        BookCommand::Copy => clipboard::copy(editor, map.board(), ctx),
        BookCommand::Duplicate => map.aim_at_new(clipboard::duplicate(editor, map.board())),
        BookCommand::Delete => match map.selected_link() {
            Some((from, to)) => links::remove(editor, outline.name(from), outline.name(to)),
            None => map.open(ctx, DeleteDialog::new(editor)),
        },
        BookCommand::NewLinkedScene => {
            if let Some(from) = editor.selection.last() {
                links::to_new_scene(editor, from, None);
            }
        }
        BookCommand::Tag => map.open(ctx, TagDialog::new(editor)),
        _ => {}
    }
}

/// Adds the scenes that the clipboard's text holds.
pub(crate) fn paste_scenes(text: &str, map: &mut Map, editor: &Editor) {
    let at = map.take_paste_place();
    map.aim_at_new(clipboard::paste(editor, map.board(), text, at));
}
