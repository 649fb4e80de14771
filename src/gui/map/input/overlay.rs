//! What is painted over the cards for the pointer's sake: handles, rings and tips.

use egui::epaint::CubicBezierShape;
use egui::{Color32, CursorIcon, Pos2, Rect, Response, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::hit::{HANDLE_RADIUS, handle, link_end};
use crate::gui::editor::Page;
use crate::gui::map::camera::Detail;
use crate::gui::map::draw::{Face, Picture, Visit, access, arrow, meanings};
use crate::gui::map::stage::{Hit, Stage};
use crate::gui::theme::colours;
use crate::gui::widgets;

const MOST_RINGS: usize = 500;

pub(crate) fn ring_cards(ui: &Ui, stage: &Stage, cards: &[usize]) {
    let ring = Stroke::new(1.5, colours(ui).accent);
    for rect in (cards.iter().take(MOST_RINGS)).filter_map(|&card| stage.rect(card)) {
        (ui.painter()).rect_stroke(rect, 7.0 * stage.camera.zoom, ring, StrokeKind::Outside);
    }
}

/// The link that is being pulled from a card to the pointer.
pub(crate) fn pull_link(ui: &Ui, stage: &Stage, from: usize, to: Pos2) {
    let Some(from) = stage.rect(from).map(|rect| rect.center_bottom()) else {
        return;
    };
    let bow = Vec2::DOWN * (from.distance(to) / 2.5).min(90.0);
    let arrival = if to.y > from.y { to - bow } else { to + bow };
    let stroke = Stroke::new(2.2, colours(ui).accent);
    let points = [from, from + bow, arrival, to];
    let curve = CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke);
    (ui.painter()).extend(arrow(curve.flatten(Some(0.2)), stroke, 11.0));
}

pub(crate) fn paint_idle(ui: &Ui, response: &Response, stage: &Stage, picture: &Picture) {
    let colours = colours(ui);
    let pointer = response.hover_pos();
    let hit = pointer.map_or(Hit::Background, |at| Hit::at(stage, picture, at));
    let pointed = match hit {
        Hit::Card(card) | Hit::Handle(card) => Some(card),
        Hit::Link(edge) => {
            let lit = picture.strand(edge).map(|strand| strand.lit(colours.accent));
            ui.painter().extend(lit.unwrap_or_default());
            None
        }
        Hit::LinkEnd(_) | Hit::Background => None,
    };
    let selected = (stage.selected.last().copied()).filter(|_| stage.link.is_none());
    for card in (selected.into_iter()).chain(pointed.filter(|&card| Some(card) != selected)) {
        if let Some(at) = handle(stage, card) {
            let label = format!("Link handle of scene {}", stage.name(card));
            let ink = knob(ui, response, at, hit == Hit::Handle(card), &label);
            for arm in [vec2(4.0, 0.0), vec2(0.0, 4.0)] {
                (ui.painter()).line_segment([at - arm, at + arm], Stroke::new(1.5, ink));
            }
        }
    }
    if let Some(at) = link_end(stage, picture) {
        let is_pointed = matches!(hit, Hit::LinkEnd(_));
        let ink = knob(ui, response, at, is_pointed, "End of the selected link");
        ui.painter().circle_filled(at, 3.0, ink);
    }

    match hit {
        Hit::Handle(_) | Hit::LinkEnd(_) => ui.ctx().set_cursor_icon(CursorIcon::Grab),
        Hit::Link(_) => ui.ctx().set_cursor_icon(CursorIcon::PointingHand),
        Hit::Card(_) | Hit::Background => {}
    }
    if let Some((title, detail)) = pointer.and_then(|at| tip(stage, hit, at)) {
        response.clone().on_hover_ui_at_pointer(|ui| {
            ui.set_max_width(260.0);
            widgets::heading(ui, &title);
            for line in detail.lines().filter(|line| !line.is_empty()) {
                widgets::hint(ui, line);
            }
        });
    }
}

/// Returns the colour for what is drawn on it.
fn knob(ui: &Ui, response: &Response, at: Pos2, is_pointed: bool, label: &str) -> Color32 {
    let colours = colours(ui);
    let (fill, ink) = if is_pointed {
        (colours.accent, colours.on_accent)
    } else {
        (colours.raised, colours.accent)
    };
    (ui.painter()).circle(at, HANDLE_RADIUS - 1.0, fill, Stroke::new(1.5, colours.accent));
    access::announce(ui, response.id, Rect::from_pos(at).expand(HANDLE_RADIUS), label);
    ink
}

/// What the map cannot show of the thing under the pointer.
fn tip(stage: &Stage, hit: Hit, at: Pos2) -> Option<(String, String)> {
    match hit {
        Hit::Handle(_) => {
            let how = "Drag to a card, or to empty space. A click makes a new scene.";
            Some(("Link from here".into(), how.into()))
        }
        Hit::Link((from, to)) => {
            let label = stage.editor.workspace.model().link_label(from, to);
            Some((format!("{} → {}", stage.name(from), stage.name(to)), label))
        }
        Hit::Card(card) => {
            let face = Face::new(stage, card, false, Visit::Never)?;
            let (title, signs) =
                (stage.editor.title_of(&Page::Scene(face.name.clone())), meanings(&face));
            if stage.camera.detail() != Detail::Words {
                return Some((title, format!("{}\n{signs}", face.words())));
            }
            let is_on_signs = at.y < face.rect.top() + face.rect.height() * 0.4;
            (is_on_signs && !signs.is_empty()).then_some((title, signs))
        }
        Hit::LinkEnd(_) | Hit::Background => None,
    }
}
