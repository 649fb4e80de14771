//! What the map's parts all look at during one frame.

use egui::{Pos2, Rect, Ui};

use super::camera::Camera;
use super::{Board, Edge};
use crate::gui::commands::AnyCommand;
use crate::gui::editor::{Editor, Request};
use crate::gui::widgets::menu_item;

#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub editor: &'a Editor,
    pub authoring: Option<&'static dyn Authoring>,
    pub board: &'a Board,
    pub camera: Camera,
    /// The selected cards, in the order in which they were selected.
    pub selected: &'a [usize],
    /// The selected link. The card that it leaves is then the one selected card.
    pub link: Option<Edge>,
    /// Whether the board is one card's neighbourhood, whose places are not the book's.
    pub focused: bool,
}

impl<'a> Stage<'a> {
    pub(crate) fn name(&self, card: usize) -> &'a str {
        self.board.outline.name(card)
    }

    pub(crate) fn is_missing(&self, card: usize) -> bool {
        self.board.outline.is_missing(card)
    }

    /// The card's place on the screen.
    pub(crate) fn rect(&self, card: usize) -> Option<Rect> {
        (self.board.rect(card)).map(|rect| self.camera.rect_on_screen(rect))
    }

    pub(crate) fn select(&self, cards: impl IntoIterator<Item = usize>) {
        let names = cards.into_iter().map(|card| self.name(card).to_owned());
        self.editor.ask(Request::Select(names.collect()));
    }
}

/// How a kind whose cards are made and linked on the map does so. Each action is one undo step,
/// or else says why not. Without one, the map only shows a module.
pub trait Authoring {
    fn create_at(&self, editor: &Editor, at: Pos2);
    /// Without a place, the new card lands near `from`.
    fn link_to_new(&self, editor: &Editor, from: &str, at: Option<Pos2>);
    fn link(&self, editor: &Editor, from: &str, to: &str);
    fn retarget(&self, editor: &Editor, from: &str, old: &str, new: &str);
    /// The context menu of what was hit at `at`. It sets `paste_at` before it asks for a paste.
    fn menu(&self, ui: &mut Ui, stage: &Stage, hit: Hit, at: Pos2, paste_at: &mut Option<Pos2>);
}

/// A group of commands in a context menu, after a rule.
pub(crate) fn command_group(ui: &mut Ui, editor: &Editor, commands: &[AnyCommand]) {
    ui.separator();
    for &command in commands {
        if menu_item(ui, command) {
            editor.run(command);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hit {
    /// The knob from which a card's new links are dragged.
    Handle(usize),
    /// The knob at the point of the selected link.
    LinkEnd(Edge),
    Card(usize),
    Link(Edge),
    Background,
}
