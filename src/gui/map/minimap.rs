//! The whole book in a corner. A click or a drag takes the view there.

use egui::emath::RectTransform;
use egui::{
    Align2, CursorIcon, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::Stage;
use super::draw::Marks;
use super::steering::Steering;
use crate::gui::theme::{RADIUS, colours, space};

/// Each way has its own scale.
const LARGEST: Vec2 = vec2(96.0, 80.0);
const LARGEST_SCALE: f32 = 0.07;
/// A pane smaller than this has no corner to spare.
const SMALLEST_PANE: Vec2 = vec2(260.0, 180.0);

pub(crate) fn show(ui: &Ui, stage: &Stage, steering: &mut Steering) {
    let (pane, book) = (stage.camera.pane, stage.board.bounds);
    if !book.is_positive()
        || stage.camera.view().contains_rect(book)
        || (pane.size() - SMALLEST_PANE).min_elem() < 0.0
    {
        return;
    }
    let most = vec2(LARGEST.x, LARGEST.y.min(pane.height() * 0.5));
    let size = (book.size() * LARGEST_SCALE).min(most).round();
    let corner = pane.shrink(space::SMALL);
    let frame = Align2::RIGHT_TOP.align_size_within_rect(size + Vec2::splat(12.0), corner);
    let shrink = RectTransform::from_to(book, frame.shrink(6.0));

    let sense = Sense::CLICK | Sense::DRAG;
    let response = ui.interact(frame, ui.id().with("minimap"), sense);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Minimap of the book"));
    if let Some(at) = response.interact_pointer_pos() {
        let at = shrink.inverse().transform_pos_clamped(at);
        steering.jump(steering.camera.centred_on(at));
    }
    response.on_hover_cursor(CursorIcon::PointingHand);

    let colours = colours(ui);
    let border = Stroke::new(1.0, colours.border);
    (ui.painter()).rect(frame, RADIUS, colours.pane, border, StrokeKind::Inside);
    let place = |rect| shrink.transform_rect(rect);
    let marks = Marks { stage, place, frame };
    let (drawn_at, cards) =
        stage.board.overview.get_or_init(|| (size, marks.one_to_a_point().collect()));
    match *drawn_at == size {
        true => marks.paint(ui, cards.iter().copied()),
        false => marks.paint(ui, marks.one_to_a_point()),
    }
    // The view keeps to the frame, so that it can be found when it has left the book.
    let (view, inside) = (place(stage.camera.view()), frame.shrink(2.0));
    let view = Rect::from_min_max(inside.clamp(view.min), inside.clamp(view.max));
    let view = Rect::from_center_size(view.center(), view.size().max(Vec2::splat(4.0)));
    let (fill, outline) = (colours.accent.gamma_multiply(0.12), Stroke::new(1.0, colours.accent));
    (ui.painter()).rect(view, 2, fill, outline, StrokeKind::Inside);
}
