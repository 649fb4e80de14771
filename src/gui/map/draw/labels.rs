//! The conditions and outcomes written on links, near the cards that they leave.

use egui::text::{LayoutJob, TextWrapping};
use egui::{FontId, Rect, Stroke, StrokeKind, Ui, vec2};

use super::strand::Emphasis;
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
        let mut spots = (SPOTS.into_iter())
            .filter_map(|distance| strand.along(distance * camera.zoom))
            .map(|at| Rect::from_center_size(at, size));
        let first = spots.clone().next().filter(|_| strand.emphasis.stands_out());
        let free = spots.find(|spot| !taken.iter().any(|other| other.intersects(*spot)));
        let Some(spot) = free.or(first) else { continue };
        taken.push(spot.expand(1.0));
        let (painter, outline) = (ui.painter(), Stroke::new(1.0, border));
        painter.rect(spot, size.y / 2.0, colours.canvas, outline, StrokeKind::Inside);
        painter.galley(spot.center() - text.size() / 2.0, text, ink);
    }
}
