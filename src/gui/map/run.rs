//! The map's commands, and what a kind's own commands need of it.

use egui::{Context, Pos2};

use super::steering::{Aim, ZOOM_STEP};
use super::{Board, Edge, Map, placing, selected_cards};
use crate::gui::commands::Command;
use crate::gui::editor::{Dialog, Editor, Request};
use crate::gui::widgets::{Verdict, type_ahead};

impl Map {
    /// Does one of the map's commands, whether or not the map is in view, and ignores any other.
    pub(crate) fn run(&mut self, command: Command, editor: &Editor, ctx: &Context) {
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

    /// Unfolds them all, if all are folded.
    pub(crate) fn fold_all(&mut self, editor: &Editor) {
        let (chapters, folded) =
            (editor.workspace.model().chapters(), &mut self.places.folds.folded);
        if chapters.all.is_empty() {
            return editor
                .tell("This book has no chapters yet. Map › Propose chapters finds some.");
        }
        let all =
            chapters.all.iter().map(|own| editor.outline().name(own.opening).to_owned()).collect();
        *folded = if folded.is_superset(&all) { Default::default() } else { all };
        self.steering.aim(Aim::Everything);
    }

    pub(crate) fn select_all(&self, editor: &Editor) {
        let outline = editor.outline();
        // The form's scene stays the last, so that the form stays as it is.
        let shown = editor.page.scene().and_then(|scene| outline.find(scene));
        let focus = self.places.focus().and(self.places.shown());
        let is_in_view = |card: &usize| focus.is_none_or(|own| own.rect(*card).is_some());
        let others = (0..outline.graph.len()).filter(|&card| Some(card) != shown);
        let cards = others.chain(shown).filter(is_in_view);
        editor.ask(Request::Select(cards.map(|card| outline.name(card).into()).collect()));
    }

    /// The places of all cards, once they are laid out.
    pub(crate) fn board(&self) -> Option<&Board> {
        self.places.whole()
    }

    pub(crate) fn selected_link(&self) -> Option<Edge> {
        self.pointer.link
    }

    /// Where a menu asked for a paste, or else the middle of the view.
    pub(crate) fn take_paste_place(&mut self) -> Pos2 {
        let camera = self.unfocused.unwrap_or(self.steering.camera);
        self.pointer.paste_at.take().unwrap_or(camera.view().center())
    }

    /// Brings a card that is about to be made into view.
    pub(crate) fn aim_at_new(&mut self, card: Option<String>) {
        self.steering.aim_at_new(card);
    }

    /// Opens a dialog after which the map has the keyboard.
    pub(crate) fn open(&mut self, ctx: &Context, dialog: Option<impl Dialog + 'static>) {
        type_ahead::hold(ctx);
        self.dialog = dialog.map(|dialog| Box::new(dialog) as _);
    }

    /// Shows the open dialog, if there is one. To be called on every frame.
    pub(crate) fn dialogs(&mut self, ctx: &Context, editor: &Editor) {
        let is_decided = |own: &mut Box<dyn Dialog>| own.show(ctx, editor) != Verdict::Undecided;
        if self.dialog.take_if(is_decided).is_some() {
            self.wants_keyboard = true;
            ctx.request_repaint();
        }
    }
}
