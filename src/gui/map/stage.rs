//! What the map's parts all look at during one frame.

use egui::Rect;

use super::camera::Camera;
use super::places::{Board, Edge};
use crate::gui::editor::{Editor, Request};

#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub editor: &'a Editor,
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
    pub fn name(&self, card: usize) -> &'a str {
        self.board.outline.name(card)
    }

    pub fn is_missing(&self, card: usize) -> bool {
        self.board.outline.is_missing(card)
    }

    /// The card's place on the screen.
    pub fn rect(&self, card: usize) -> Option<Rect> {
        (self.board.rect(card)).map(|rect| self.camera.rect_on_screen(rect))
    }

    pub fn select(&self, cards: impl IntoIterator<Item = usize>) {
        let names = cards.into_iter().map(|card| self.name(card).to_owned());
        self.editor.ask(Request::Select(names.collect()));
    }
}
