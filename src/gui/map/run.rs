//! The commands that the window hands to the map.

use egui::Context;

use super::edit::delete::DeleteDialog;
use super::edit::tags::TagDialog;
use super::edit::{clipboard, links, placing};
use super::steering::{Aim, ZOOM_STEP};
use super::{Map, selected_cards};
use crate::gui::commands::Command;
use crate::gui::dialogs::{Dialog, Verdict};
use crate::gui::editor::{Editor, Request};

impl Map {
    /// Does one of the map's commands, whether or not the map is in view, and ignores any other.
    pub fn run(&mut self, command: Command, editor: &Editor, ctx: &Context) {
        self.catch_up(editor, ctx);
        let (outline, board) = (editor.outline(), self.places.whole());
        match command {
            Command::ZoomIn => self.steering.aim(Aim::Zoom(ZOOM_STEP)),
            Command::ZoomOut => self.steering.aim(Aim::Zoom(1.0 / ZOOM_STEP)),
            Command::ZoomToFit => self.steering.aim(Aim::Everything),
            Command::ZoomToSelection => self.steering.aim(Aim::Selection),
            Command::Minimap => self.minimap_hidden ^= true,
            Command::Neighbourhood => self.toggle_focus(editor),
            Command::ArrangeAll => self.arrange_all(editor),
            Command::ArrangeSelection => match (selected_cards(editor), board) {
                (cards, _) if cards.len() == outline.graph.len() => self.arrange_all(editor),
                (cards, Some(board)) => placing::arrange(editor, board, &cards),
                (_, None) => {}
            },
            Command::SelectAll => {
                // The form's scene stays the last, so that the form stays as it is.
                let shown = editor.page.scene().and_then(|scene| outline.find(scene));
                let focus = self.places.focus().and(self.places.shown());
                let is_in_view = |card: &usize| focus.is_none_or(|own| own.rect(*card).is_some());
                let others = (0..outline.graph.len()).filter(|&card| Some(card) != shown);
                let cards = others.chain(shown).filter(is_in_view);
                editor.ask(Request::Select(cards.map(|card| outline.name(card).into()).collect()));
            }
            Command::Copy => clipboard::copy(editor, board, ctx),
            Command::Duplicate => self.steering.aim_at_new(clipboard::duplicate(editor, board)),
            Command::Delete => match self.pointer.link {
                Some((from, to)) => links::remove(editor, outline.name(from), outline.name(to)),
                None => self.open(DeleteDialog::new(editor)),
            },
            Command::NewLinkedScene => {
                if let Some(from) = editor.selection.last() {
                    links::to_new_scene(editor, from, None);
                }
            }
            Command::Tag => self.open(TagDialog::new(editor)),
            _ => {}
        }
        ctx.request_repaint();
    }

    fn toggle_focus(&mut self, editor: &Editor) {
        self.pointer.let_go();
        if let Some(camera) = self.unfocused.take() {
            self.steering.jump(camera);
            if let Some(scene) = editor.selection.last() {
                self.reveal(scene);
            }
        } else {
            self.focus_on_neighbours();
            // So that Escape leads back.
            self.take_keyboard();
        }
    }

    fn arrange_all(&mut self, editor: &Editor) {
        placing::unplace_all(editor);
        self.places.forget();
        self.unfocused = None;
        self.steering.aim(Aim::Start);
        if let Some(scene) = editor.selection.last() {
            self.reveal(scene);
        }
    }

    /// Adds the scenes that the clipboard's text holds, in the middle of the view.
    pub fn paste(&mut self, text: &str, editor: &Editor) {
        let camera = self.unfocused.unwrap_or(self.steering.camera);
        let at = self.pointer.paste_at.take().unwrap_or(camera.view().center());
        (self.steering).aim_at_new(clipboard::paste(editor, self.places.whole(), text, at));
    }

    fn open(&mut self, dialog: Option<impl Dialog + 'static>) {
        self.dialog = dialog.map(|dialog| Box::new(dialog) as _);
    }

    /// Shows the open dialog, if there is one. To be called on every frame.
    pub fn dialogs(&mut self, ctx: &Context, editor: &Editor) {
        let is_decided = |own: &mut Box<dyn Dialog>| own.show(ctx, editor) != Verdict::Undecided;
        if self.dialog.take_if(is_decided).is_some() {
            self.wants_keyboard = true;
            ctx.request_repaint();
        }
    }
}
