//! The buttons and the line of help under the map.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, FontId, Layout, Rect, Stroke, Ui, UiBuilder, Vec2, vec2};

use super::Stage;
use crate::gui::commands::Command;
use crate::gui::theme::{RADIUS, colours, space};
use crate::gui::widgets::{command_button, icon};

const BUTTONS: [(&str, Command); 5] = [
    (icon::MINUS, Command::ZoomOut),
    (icon::PLUS, Command::ZoomIn),
    (icon::CORNERS_OUT, Command::ZoomToFit),
    (icon::CROSSHAIR_SIMPLE, Command::Neighbourhood),
    (icon::TREE_STRUCTURE, Command::ArrangeAll),
];
const BUTTON: f32 = space::ROW - 2.0;
const PADDING: f32 = 3.0;
pub(crate) const HEIGHT: f32 = BUTTON + 2.0 * PADDING;
const SEPARATOR: &str = " · ";

pub(crate) fn gestures(stage: &Stage) -> &'static str {
    if stage.authoring.is_some() {
        "Double-click to write · Drag + to link · Wheel zooms · Shift-drag selects"
    } else {
        "Click a card for its form · Wheel zooms · Drag to pan"
    }
}

/// Fills a strip of its own, so that it covers no card.
pub(crate) fn show(ui: &mut Ui, stage: &Stage, hint: &str) {
    let (colours, foot) = (colours(ui), ui.max_rect());
    let size = vec2((BUTTON + PADDING) * BUTTONS.len() as f32, BUTTON + PADDING);
    let bar = Align2::RIGHT_CENTER.align_size_within_rect(size + Vec2::splat(PADDING), foot);
    ui.painter().hline(foot.x_range(), foot.top() + 0.5, Stroke::new(1.0, colours.border));
    let layout = Layout::left_to_right(egui::Align::Center);
    let builder = UiBuilder::new().id_salt("buttons").layout(layout);
    let mut row = ui.new_child(builder.max_rect(bar.shrink(PADDING)));
    row.spacing_mut().item_spacing.x = PADDING;
    row.spacing_mut().interact_size = Vec2::splat(BUTTON);
    for (icon, command) in BUTTONS {
        if command == Command::Neighbourhood && stage.focused {
            let place = Rect::from_min_size(row.cursor().min, Vec2::splat(BUTTON));
            ui.painter().rect_filled(place, RADIUS, colours.selection);
        }
        if command_button(&mut row, icon, command).clicked() {
            stage.editor.run(command);
        }
    }

    let room = bar.left() - foot.left() - 2.0 * space::SMALL;
    let lay_out = |text: &str| {
        let font = FontId::proportional(11.5);
        let mut job = LayoutJob::simple_singleline(text.into(), font, colours.muted);
        job.wrap = TextWrapping::truncate_at_width(room.max(0.0));
        ui.painter().layout_job(job)
    };
    // A narrow pane drops whole pieces of the hint before it cuts one short.
    let (mut hint, mut text) = (hint, lay_out(hint));
    while let Some((shorter, _)) = hint.rsplit_once(SEPARATOR).filter(|_| text.elided) {
        (hint, text) = (shorter, lay_out(shorter));
    }
    if room > BUTTON {
        ui.painter().galley(
            foot.left_center() + vec2(space::SMALL, -text.size().y / 2.0),
            text,
            colours.muted,
        );
    }
}
