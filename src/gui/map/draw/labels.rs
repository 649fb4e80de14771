//! The conditions and outcomes written on links, near the cards that they leave.

use std::rc::Rc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{FontId, Rect, Stroke, StrokeKind, Ui, vec2};

use super::strand::{Emphasis, Strand};
use super::{Picture, text_scale};
use crate::gui::map::stage::Stage;
use crate::gui::theme::colours;
use crate::text::printable;

/// How far along its link a label may stand, best first.
const SPOTS: [f32; 9] = [32.0, 46.0, 22.0, 60.0, 78.0, 100.0, 125.0, 155.0, 190.0];
const WIDEST: f32 = 150.0;

pub(crate) fn paint(ui: &Ui, stage: &Stage, picture: &Picture) {
    let (colours, camera) = (colours(ui), stage.camera);
    let scale = text_scale(camera.zoom);
    let mut taken: Vec<Rect> = picture.faces.iter().map(|face| face.rect).collect();
    taken.extend(picture.strands.iter().filter_map(|strand| strand.head_bounds()));
    let strands: Vec<_> = picture
        .strands
        .iter()
        .map(|strand| (strand, Rect::from_points(&strand.points).expand(1.0)))
        .collect();
    // The links that stand out choose first.
    for strand in picture.strands.iter().rev() {
        let is_near = |at: &egui::Pos2| camera.pane.expand(WIDEST * scale).contains(*at);
        if !strand.points.first().is_some_and(is_near) {
            continue;
        }
        let (from, to) = strand.edge;
        let label = stage.editor.workspace.model().link_label(from, to);
        if label.is_empty() {
            continue;
        }
        let (ink, border) = match strand.emphasis {
            Emphasis::Faded | Emphasis::Plain => (colours.muted, colours.border),
            _ => (colours.text, strand.stroke.color),
        };
        let font = FontId::proportional(11.0 * scale);
        let mut job = LayoutJob::simple_singleline(printable(&label), font, ink);
        job.wrap = TextWrapping::truncate_at_width(WIDEST * scale);
        let text = ui.painter().layout_job(job);
        let size = text.size() + vec2(10.0, 1.0) * scale;
        // On its own link if there is room, and else at its side.
        let on_link = SPOTS.into_iter().filter_map(|distance| strand.along(distance * camera.zoom));
        let mut spots = [0.0, 0.45, -0.45].into_iter().flat_map(|side| {
            on_link
                .clone()
                .map(move |at| Rect::from_center_size(at + vec2(side * size.x, 0.0), size))
        });
        let is_free = |spot: &Rect| {
            let is_crossed = |(other, bounds): &(&Rc<Strand>, Rect)| {
                other.edge != strand.edge && bounds.intersects(*spot) && other.crosses(*spot)
            };
            !taken.iter().any(|other| other.intersects(*spot)) && !strands.iter().any(is_crossed)
        };
        // A label with no room is left to the link's tip.
        let Some(spot) = spots.find(is_free) else { continue };
        taken.push(spot.expand(1.0));
        let (painter, outline) = (ui.painter(), Stroke::new(1.0, border));
        painter.rect(spot, size.y / 2.0, colours.canvas, outline, StrokeKind::Inside);
        painter.galley(spot.center() - text.size() / 2.0, text, ink);
    }
}
