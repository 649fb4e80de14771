//! The map: the outline as cards and arrows. A kind that gives it an [`Authoring`] is edited on it.

mod camera;
mod draw;
mod input;
mod minimap;
mod places;
pub(crate) mod placing;
mod regions;
mod run;
mod stage;
mod steering;
mod toolbar;

pub(crate) use places::{Board, Edge};
pub(crate) use stage::{Authoring, Hit, Stage, command_group};

use std::sync::Arc;

use egui::{Context, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui};

use super::background::{discard, job_on};
use super::editor::{Dialog, Editor};
use super::theme::colours;
use super::widgets::{self, icon};
use crate::kind::Outline;
use crate::text::count;
use crate::workspace::{Job, Redrawn, Workspace};
use camera::Camera;
use draw::{Canvas, Picture, access};
use input::{Pointer, keys};
use places::{Places, Ready, point};
use steering::{Aim, Steering};

#[derive(Default)]
pub struct Map {
    pub minimap_hidden: bool,
    pub authoring: Option<&'static dyn Authoring>,
    /// The outline whose nodes the pointer and the picture go by.
    outline: Arc<Outline>,
    places: Places,
    steering: Steering,
    pointer: Pointer,
    /// What the last frame showed.
    picture: Picture,
    canvas: Canvas,
    /// While only a neighbourhood is shown, the view of the whole book to go back to.
    unfocused: Option<Camera>,
    redrawing: Option<Job<(Option<Redrawn>, Option<Ready>)>>,
    dialog: Option<Box<dyn Dialog>>,
    wants_keyboard: bool,
}

impl Map {
    /// On the next frame, brings a scene into view at a readable size, unless it is well in view.
    pub(crate) fn reveal(&mut self, scene: &str) {
        self.pointer.link = None;
        self.places.unfold_for(scene);
        self.steering.aim(Aim::Reveal(scene.into()));
    }

    pub(crate) fn take_keyboard(&mut self) {
        self.wants_keyboard = true;
    }

    pub(crate) fn focus_on_neighbours(&mut self) {
        self.unfocused = Some(self.steering.camera);
        self.steering.aim(Aim::Everything);
    }

    pub(crate) fn is_focused_on_neighbours(&self) -> bool {
        self.unfocused.is_some()
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        let pane = ui.available_rect_before_wrap();
        ui.advance_cursor_after_rect(pane);
        let ui = &mut ui.new_child(egui::UiBuilder::new().id_salt("map").max_rect(pane));
        ui.shrink_clip_rect(pane);
        let (pane, foot) =
            pane.split_top_bottom_at_y((pane.bottom() - toolbar::HEIGHT).max(pane.top()));
        let mut bar = ui.new_child(egui::UiBuilder::new().id_salt("bar").max_rect(foot));
        ui.shrink_clip_rect(pane);
        ui.painter().rect_filled(pane, 0, colours(ui).canvas);
        let selected = selected_cards(editor);
        let anchor = self.place_on_screen(editor.selection.last());
        self.catch_up(editor, ui.ctx());
        self.refocus(&selected, anchor);
        if self.places.shown().is_none() {
            let notice = format!("Laying out {}…", count(editor.outline().existing(), "card"));
            widgets::empty(ui, icon::TREE_STRUCTURE, &notice, |_| {});
        } else if pane.is_positive() {
            let response = ui.interact(pane, ui.id().with("cards"), Sense::click_and_drag());
            let was_carrying = self.pointer.carried().is_some();
            self.take_input(ui, &response, editor, &selected);
            self.paint((ui, &mut bar), &response, editor, &selected);
            if was_carrying && self.pointer.carried().is_none() {
                self.places.settle();
            }
        }
    }

    /// Has a large book's newly typed links drawn on another thread, in the outline and here at once.
    pub(crate) fn keep_drawn(&mut self, workspace: &mut Workspace, ctx: &Context) {
        match Job::finish(&mut self.redrawing) {
            Some(Ok((Some(mut redrawn), mut ready))) => {
                if workspace.take_outline(&mut redrawn) {
                    std::mem::swap(&mut self.places.ready, &mut ready);
                }
                discard((redrawn, ready));
            }
            Some(_) => workspace.draw_links(),
            None => {}
        }
        if workspace.has_undrawn_links() && self.redrawing.is_none() {
            let follow = self.places.follower(point(self.steering.camera.view().center()));
            self.redrawing = job_on(ctx, workspace, |copy| (copy.redrawn(), follow(copy)));
        }
    }

    /// Follows the edits. Commands need this first, since the map may not be in view.
    pub(crate) fn catch_up(&mut self, editor: &Editor, ctx: &Context) {
        let near = point(self.steering.camera.view().center());
        self.places.update(&editor.workspace, near, ctx);
        let outline = editor.workspace.model().outline();
        if !Arc::ptr_eq(&self.outline, outline) {
            discard(std::mem::replace(&mut self.outline, outline.clone()));
            self.picture = Picture::default();
            self.pointer.let_go();
        }
        let is_source_selected = |(from, _)| match &editor.selection[..] {
            [only] => outline.find(only) == Some(from),
            _ => false,
        };
        self.pointer.link.take_if(|link| !is_source_selected(*link));
    }

    fn place_on_screen(&self, scene: Option<&String>) -> Option<Pos2> {
        let board = self.places.shown()?;
        let centre = board.centre(board.outline.find(scene?)?)?;
        Some(self.steering.camera.on_screen(centre))
    }

    /// Keeps the focus view on the selected card, which stays at `anchor` if it was on the board.
    fn refocus(&mut self, selected: &[usize], anchor: Option<Pos2>) {
        let (old, last) = (self.places.focus(), selected.last().copied());
        let is_busy = selected.len() > 1 || self.pointer.link.is_some();
        let card = (old.filter(|_| is_busy).or(last).or(old)).or(self.outline.start);
        let card = card.filter(|_| self.is_focused_on_neighbours());
        self.places.focus_on(card);
        let board = self.places.shown().filter(|_| card != old);
        if let Some(centre) = board.and_then(|board| board.centre(card?)) {
            match anchor {
                Some(anchor) => self.steering.jump(self.steering.camera.pinning(centre, anchor)),
                None => self.steering.aim(Aim::Everything),
            }
        }
    }

    fn take_input(&mut self, ui: &Ui, response: &Response, editor: &Editor, selected: &[usize]) {
        let Some(board) = self.places.shown() else {
            return;
        };
        let is_pressed = response.is_pointer_button_down_on() || response.clicked();
        let is_wanted = self.dialog.is_none() && std::mem::take(&mut self.wants_keyboard);
        if (is_wanted || is_pressed) && !response.has_focus() {
            response.request_focus();
            // The arrow keys can be claimed only from the next frame on.
            ui.ctx().request_repaint();
        }
        self.steering.advance(ui, response.rect, board, selected);
        self.steering.scroll(ui, response, board);
        let stage = Stage {
            editor,
            authoring: self.authoring,
            board,
            selected,
            camera: self.steering.camera,
            link: self.pointer.link,
            focused: self.unfocused.is_some(),
        };
        let is_dragging = self.pointer.is_dragging();
        keys::act(ui, response, &stage, &mut self.steering, is_dragging);
        (self.pointer).act(ui, response, &stage, &self.picture, &mut self.steering);
        if let Some((moves, board)) = self.pointer.carried().zip(self.places.whole_mut()) {
            board.shift(moves);
        }
    }

    fn paint(
        &mut self,
        (ui, bar): (&mut Ui, &mut Ui),
        response: &Response,
        editor: &Editor,
        selected: &[usize],
    ) {
        let Some(board) = self.places.shown() else {
            return;
        };
        let stage = Stage {
            editor,
            authoring: self.authoring,
            board,
            selected,
            camera: self.steering.camera,
            link: self.pointer.link,
            focused: self.unfocused.is_some(),
        };
        regions::paint_grounds(ui, &stage);
        self.picture = draw::paint(ui, &stage, &mut self.canvas);
        access::describe(ui, response.id, &stage, &self.picture);
        self.pointer.paint(ui, response, &stage, &self.picture);
        let clicked = regions::show_titles(ui, &stage)
            .and_then(|card| Some((stage.name(card).to_owned(), stage.rect(card)?.center())));
        if !self.minimap_hidden && !stage.focused {
            minimap::show(ui, &stage, &mut self.steering);
        }
        let focus = (self.places.focus()).map(|card| {
            format!(
                "Only the neighbours of {} · Esc shows all",
                editor.outline().caption(stage.name(card))
            )
        });
        let hint = self.pointer.hint().or(focus.as_deref()).or(editor.legend);
        toolbar::show(bar, &stage, hint.unwrap_or(toolbar::gestures(&stage)));
        if response.has_focus() {
            paint_focus_ring(ui, response.rect);
        }
        if let Some((opening, at)) = clicked {
            let folded = &mut self.places.folds.folded;
            _ = folded.remove(&opening) || folded.insert(opening.clone());
            self.steering.aim(Aim::Pin(opening, at));
            ui.ctx().request_repaint();
        }
    }
}

fn selected_cards(editor: &Editor) -> Vec<usize> {
    (editor.selection.iter()).filter_map(|scene| editor.outline().find(scene)).collect()
}

fn paint_focus_ring(ui: &Ui, pane: Rect) {
    let ring = Stroke::new(1.0, colours(ui).accent.gamma_multiply(0.45));
    ui.painter().rect_stroke(pane, 0, ring, StrokeKind::Inside);
}
