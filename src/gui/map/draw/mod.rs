//! Painting the map: cards near at hand, plain marks from afar, and the links between them.

pub(crate) mod access;
mod brush;
mod canvas;
mod card;
mod labels;
mod marks;
mod picture;
mod strand;

pub(crate) use canvas::Canvas;
pub(crate) use card::{Face, Visit, meanings};
pub(crate) use marks::Marks;
pub(crate) use picture::Picture;
pub(crate) use strand::arrow;

use egui::Ui;

use super::Stage;
use super::camera::Detail;

/// The few sizes that text on the map takes, so that zooming does not fill the font atlas.
const TEXT_SCALES: [f32; 6] = [2.0, 1.5, 1.2, 1.0, 0.88, 0.76];
/// A card has room for text this much larger than its zoom.
const TEXT_SLACK: f32 = 1.11;

fn text_scale(zoom: f32) -> f32 {
    let smallest = TEXT_SCALES[TEXT_SCALES.len() - 1];
    (TEXT_SCALES.into_iter().find(|&scale| scale <= zoom * TEXT_SLACK)).unwrap_or(smallest)
}

/// Paints the cards and links in view, and returns what it painted.
pub(crate) fn paint(ui: &mut Ui, stage: &Stage, canvas: &mut Canvas) -> Picture {
    let picture = Picture::of(ui, stage);
    if picture.is_rough {
        ui.ctx().request_repaint();
    }
    canvas.show(ui, &picture, stage.camera);
    match stage.camera.detail() {
        Detail::Marks => marks::paint_far_view(ui, stage),
        Detail::Names => {}
        Detail::Words => labels::paint(ui, stage, &picture),
    }
    picture
}
