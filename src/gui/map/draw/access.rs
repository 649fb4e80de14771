//! Tells screen readers what is in view.

use egui::accesskit::{Action, Role};
use egui::{Id, Rect, Sense, Ui, Vec2};

use super::{Picture, meanings};
use crate::gui::map::stage::Stage;

/// How far from its card a link is pointed at, which clears the handle.
const ALONG_LINK: f32 = 36.0;

/// Lists the cards in view and the selection's links, if anything is listening.
pub(crate) fn describe(ui: &Ui, map: Id, stage: &Stage, picture: &Picture) {
    let name_the_map = ui.ctx().accesskit_node_builder(map, |node| {
        node.set_role(Role::Canvas);
        node.set_label("Map of the scenes");
    });
    if name_the_map.is_none() {
        return;
    }
    for face in &picture.faces {
        let kind = match (stage.authoring.is_some(), face.is_missing) {
            (true, true) => "Missing scene",
            (true, false) => "Scene",
            (false, true) => "Missing card",
            (false, false) => "Card",
        };
        let label = format!("{kind} {} on the map", face.name);
        let Some(id) = announce(ui, map, face.rect, &label) else {
            continue;
        };
        ui.ctx().accesskit_node_builder(id, |node| {
            node.set_description(format!("{} {}", face.words(), meanings(face)).trim_end());
            node.set_selected(face.is_selected);
            node.add_action(Action::Click);
        });
        if ui.input(|input| input.has_accesskit_action_request(id, Action::Click)) {
            stage.select([face.card]);
        }
    }
    for strand in (picture.strands.iter()).filter(|strand| strand.emphasis.stands_out()) {
        let (from, to) = (stage.name(strand.edge.0), stage.name(strand.edge.1));
        if let Some(at) = strand.along(ALONG_LINK * stage.camera.zoom) {
            let spot = Rect::from_center_size(at, Vec2::splat(4.0));
            let label = format!("Link from {from} to {to} on the map");
            if let Some(id) = announce(ui, map, spot, &label) {
                let when =
                    (stage.editor.workspace.model()).link_label(strand.edge.0, strand.edge.1);
                (ui.ctx()).accesskit_node_builder(id, |node| node.set_description(when));
            }
        }
    }
}

/// Adds something that is painted at `rect` to the tree, unless it is out of view.
pub(crate) fn announce(ui: &Ui, map: Id, rect: Rect, label: &str) -> Option<Id> {
    let rect = Some(rect.intersect(ui.clip_rect())).filter(Rect::is_positive)?;
    let id = ui.interact(rect, map.with(label), Sense::hover()).id;
    ui.ctx().accesskit_node_builder(id, |node| {
        node.set_role(Role::GraphicsSymbol);
        node.set_label(label);
        node.set_bounds(egui::accesskit::Rect {
            x0: rect.min.x.into(),
            y0: rect.min.y.into(),
            x1: rect.max.x.into(),
            y1: rect.max.y.into(),
        });
        id
    })
}
