//! The buttons and the line of help that float along the map's foot.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, FontId, Layout, Rect, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2, vec2};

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
const SEPARATOR: &str = " · ";

pub(crate) fn gestures(stage: &Stage) -> &'static str {
    if stage.authoring.is_some() {
        "Double-click to write · Drag + to link · Wheel zooms · Shift-drag selects"
    } else {
        "Click a card for its form · Wheel zooms · Drag to pan"
    }
}

pub(crate) fn show(ui: &mut Ui, stage: &Stage, hint: &str) {
    let (colours, foot) = (colours(ui), stage.camera.pane.shrink(space::SMALL));
    let size = vec2((BUTTON + PADDING) * BUTTONS.len() as f32, BUTTON + PADDING);
    let bar = Align2::RIGHT_BOTTOM.align_size_within_rect(size + Vec2::splat(PADDING), foot);
    // A click between two buttons is not one on the map.
    ui.interact(bar, ui.id().with("toolbar"), Sense::CLICK | Sense::DRAG);
    let border = Stroke::new(1.0, colours.border);
    (ui.painter()).rect(bar, RADIUS + 2, colours.pane, border, StrokeKind::Inside);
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

    let padding = vec2(space::SMALL, 3.0);
    let room = bar.left() - foot.left() - space::SMALL - 2.0 * padding.x;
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
    let line = bar.with_min_x(foot.left());
    let plate = Align2::LEFT_CENTER.align_size_within_rect(text.size() + 2.0 * padding, line);
    if room > BUTTON {
        (ui.painter()).rect(plate, RADIUS + 2, colours.pane, border, StrokeKind::Inside);
        ui.painter().galley(plate.min + padding, text, colours.muted);
    }
}
