//! The gestures that last while a button is held. Their points are the map's, so that they
//! outlast panning and zooming.

use egui::{CursorIcon, Modifiers, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2};

use super::hit::card_at;
use super::overlay;
use crate::graph::CARD;
use crate::gui::map::places::{Edge, card_rect};
use crate::gui::map::placing;
use crate::gui::map::stage::{Hit, Stage};
use crate::gui::map::steering::Steering;
use crate::gui::theme::colours;

/// A drag that comes this near to the pane's side scrolls the map.
const SCROLL_BORDER: f32 = 16.0;
/// In points a second, for each point that the pointer is into that border.
const SCROLL_SPEED: f32 = 14.0;

pub(crate) struct Drag {
    gesture: Gesture,
    from: Pos2,
    to: Pos2,
}

enum Gesture {
    Pan,
    /// These cards, from these centres.
    Move(Vec<(usize, Pos2)>),
    /// Selects the cards in a box, and keeps these.
    Box(Vec<usize>),
    Link(usize),
    Retarget(Edge),
}

impl Drag {
    pub(crate) fn pan(stage: &Stage, origin: Pos2) -> Self {
        let from = stage.camera.on_map(origin);
        Self { gesture: Gesture::Pan, from, to: from }
    }

    pub(crate) fn begin(stage: &Stage, hit: Hit, origin: Pos2, modifiers: Modifiers) -> Self {
        let gesture = match hit {
            Hit::Handle(card) => Gesture::Link(card),
            Hit::LinkEnd(edge) => Gesture::Retarget(edge),
            Hit::Card(card) if !stage.focused => {
                let mut cards = stage.selected.to_vec();
                if !cards.contains(&card) {
                    cards.retain(|_| modifiers.command || modifiers.shift);
                    cards.push(card);
                    stage.select(cards.clone());
                }
                let centre = |card| Some((card, stage.board.centre(card)?));
                Gesture::Move(cards.into_iter().filter_map(centre).collect())
            }
            _ if modifiers.command => Gesture::Box(stage.selected.to_vec()),
            _ if modifiers.shift => Gesture::Box(Vec::new()),
            _ => Gesture::Pan,
        };
        Self { gesture, ..Self::pan(stage, origin) }
    }

    pub(crate) fn follow(&mut self, ui: &Ui, pointer: Pos2, steering: &mut Steering) {
        let camera = steering.camera;
        if matches!(self.gesture, Gesture::Pan) {
            steering.jump(camera.pinning(self.from, pointer));
            return;
        }
        let beyond = camera.pane.shrink(SCROLL_BORDER).clamp(pointer) - pointer;
        if beyond != Vec2::ZERO {
            let most = Vec2::splat(5.0 * SCROLL_BORDER);
            let time = ui.input(|input| input.stable_dt).min(0.05);
            steering.jump(camera.panned(beyond.clamp(-most, most) * SCROLL_SPEED * time));
            ui.ctx().request_repaint();
        }
        self.to = steering.camera.on_map(pointer);
    }

    pub(crate) fn carried(&self) -> Option<Vec<(usize, Pos2)>> {
        let Gesture::Move(cards) = &self.gesture else {
            return None;
        };
        let carry = |&(card, centre): &(usize, Pos2)| (card, centre + (self.to - self.from));
        Some(cards.iter().map(carry).collect())
    }

    pub(crate) fn hint(&self) -> Option<&'static str> {
        match self.gesture {
            Gesture::Pan => None,
            Gesture::Move(_) => Some("Esc puts the cards back"),
            Gesture::Box(_) => Some("Let go to select the cards in the box"),
            Gesture::Link(_) => {
                Some("Let go on a card to link to it, or elsewhere for a new scene")
            }
            Gesture::Retarget(_) => Some("Let go on the card that the link should lead to"),
        }
    }

    fn area(&self) -> Rect {
        Rect::from_two_pos(self.from, self.to)
    }

    fn target(&self, stage: &Stage) -> Option<usize> {
        card_at(stage, stage.camera.on_screen(self.to))
    }

    /// Where a new scene would stand: just below the pointer, so that the arrow meets its top.
    fn new_centre(&self, stage: &Stage) -> Option<Pos2> {
        let is_meant = stage.camera.view().contains(self.to) && self.target(stage).is_none();
        is_meant.then_some(self.to + Vec2::DOWN * CARD.y / 2.0)
    }

    pub(crate) fn end(self, stage: &Stage) {
        let (editor, target) = (stage.editor, self.target(stage));
        match self.gesture {
            Gesture::Pan => {}
            Gesture::Move(_) => {
                placing::move_cards(editor, &self.carried().unwrap_or_default(), None)
            }
            Gesture::Box(ref kept) => {
                let mut boxed = stage.board.cards_within(self.area());
                let mut known = kept.clone();
                known.sort_unstable();
                boxed.retain(|card| known.binary_search(card).is_err());
                stage.select(kept.iter().copied().chain(boxed));
            }
            Gesture::Link(from) => {
                let Some(authoring) = stage.authoring else { return };
                if let Some(at) = self.new_centre(stage) {
                    authoring.link_to_new(editor, stage.name(from), (!stage.focused).then_some(at));
                } else if let Some(to) = target.filter(|&to| to != from) {
                    authoring.link(editor, stage.name(from), stage.name(to));
                }
            }
            Gesture::Retarget((from, old)) => {
                if let Some((authoring, new)) =
                    stage.authoring.zip(target.filter(|&new| new != old))
                {
                    authoring.retarget(editor, stage.name(from), stage.name(old), stage.name(new));
                }
            }
        }
    }

    pub(crate) fn paint(&self, ui: &Ui, stage: &Stage) {
        let (colours, camera) = (colours(ui), stage.camera);
        let outline = Stroke::new(1.0, colours.accent);
        let wash = |rect: Rect, radius: f32| {
            let (rect, fill) = (camera.rect_on_screen(rect), colours.accent.gamma_multiply(0.1));
            (ui.painter()).rect(rect, radius, fill, outline, StrokeKind::Inside);
        };
        let cursor = match self.gesture {
            Gesture::Pan | Gesture::Move(_) => CursorIcon::Grabbing,
            Gesture::Box(_) => {
                wash(self.area(), 2.0);
                overlay::ring_cards(ui, stage, &stage.board.cards_within(self.area()));
                CursorIcon::Crosshair
            }
            Gesture::Link(from) | Gesture::Retarget((from, _)) => {
                let is_new = matches!(self.gesture, Gesture::Link(_));
                if let Some(centre) = self.new_centre(stage).filter(|_| is_new) {
                    wash(card_rect(centre), 7.0 * camera.zoom);
                }
                let target = self.target(stage).filter(|&to| !is_new || to != from);
                overlay::ring_cards(ui, stage, target.as_slice());
                overlay::pull_link(ui, stage, from, camera.on_screen(self.to));
                CursorIcon::Crosshair
            }
        };
        ui.ctx().set_cursor_icon(cursor);
    }
}
