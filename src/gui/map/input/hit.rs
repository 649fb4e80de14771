//! What lies under the pointer.

use egui::{Pos2, vec2};

use crate::gui::map::draw::Picture;
use crate::gui::map::stage::{Hit, Stage};

pub(crate) const HANDLE_RADIUS: f32 = 8.0;
/// From further out, a handle would hide too much of its card.
const FARTHEST_WITH_HANDLES: f32 = 0.4;

pub(crate) fn handle(stage: &Stage, card: usize) -> Option<Pos2> {
    let has_one = stage.camera.zoom >= FARTHEST_WITH_HANDLES
        && !stage.is_missing(card)
        && stage.authoring.is_some();
    Some(stage.rect(card).filter(|_| has_one)?.center_bottom() + vec2(0.0, 3.0))
}

pub(crate) fn link_end(stage: &Stage, picture: &Picture) -> Option<Pos2> {
    picture.strand(stage.link?)?.points.last().copied()
}

/// The card at a point of the screen. A mark too small to aim at is hit from a little way off.
pub(crate) fn card_at(stage: &Stage, at: Pos2) -> Option<usize> {
    const REACH: f32 = 5.0;
    let (board, camera) = (stage.board, stage.camera);
    let on_map = camera.on_map(at);
    board.card_at(on_map).or_else(|| {
        let area = egui::Rect::from_pos(on_map).expand(REACH / camera.zoom);
        let distance = |card: &usize| stage.rect(*card).map_or(0.0, |r| r.distance_to_pos(at));
        let near = (camera.zoom < FARTHEST_WITH_HANDLES).then(|| board.cards_within(area))?;
        (near.into_iter()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    })
}

impl Hit {
    pub(crate) fn at(stage: &Stage, picture: &Picture, at: Pos2) -> Self {
        let is_on = |knob: Pos2| knob.distance(at) <= HANDLE_RADIUS + 2.0;
        if let Some(link) = stage.link
            && link_end(stage, picture).is_some_and(is_on)
        {
            return Self::LinkEnd(link);
        }
        let above = card_at(stage, at - vec2(0.0, 2.0 * HANDLE_RADIUS));
        (above.filter(|&card| handle(stage, card).is_some_and(is_on)))
            .map(Self::Handle)
            .or_else(|| card_at(stage, at).map(Self::Card))
            .or_else(|| picture.link_at(at).map(Self::Link))
            .unwrap_or(Self::Background)
    }
}
