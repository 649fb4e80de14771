//! Rows that show a line of a file, with what is found or changed in it picked out.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Rect, RichText, Stroke, TextFormat, Ui};

use crate::files::{Excerpt, Fate, Replacement};
use crate::gui::theme::{colours, space};
use crate::gui::widgets;

const PLACE_WIDTH: f32 = 86.0;

/// `57.lnk:5`
pub(crate) fn place(change: &Replacement) -> String {
    format!("{}:{}", change.file, change.span.line)
}

/// Paints a row: where the line is, the line, and a remark at the right.
pub(crate) fn paint(ui: &Ui, row: Rect, place: &str, excerpt: &Excerpt, remark: &str) {
    let (colours, middle) = (colours(ui), row.center().y);
    let small = FontId::proportional(12.0);
    let at = row.right_center() - egui::vec2(space::MEDIUM, 0.0);
    let remark = (ui.painter()).text(at, egui::Align2::RIGHT_CENTER, remark, small, colours.muted);
    let (left, right) = (row.left() + space::SMALL, remark.left() - space::SMALL);
    let place = RichText::new(place).size(12.0).color(colours.muted);
    let end = widgets::paint_line(ui, place, (left, right), middle);
    let left = (end + space::SMALL).max(left + PLACE_WIDTH);
    let mut job = LayoutJob {
        wrap: TextWrapping::truncate_at_width((right - left).max(0.0)),
        ..LayoutJob::default()
    };
    for (fate, text) in &excerpt.0 {
        let tinted = |colour: Color32| (colour, colour.gamma_multiply(0.14));
        let (color, background) = match fate {
            Fate::Kept => (colours.text, Color32::TRANSPARENT),
            Fate::Found => (colours.text, colours.warning.gamma_multiply(0.28)),
            Fate::Removed => tinted(colours.error),
            Fate::Added => tinted(colours.good),
        };
        let stroke = |own: Fate| Stroke::new(f32::from(*fate == own), color);
        let format = TextFormat {
            background,
            strikethrough: stroke(Fate::Removed),
            ..TextFormat::simple(FontId::proportional(13.0), color)
        };
        job.append(text, if *fate == Fate::Added { 3.0 } else { 0.0 }, format);
    }
    let galley = ui.painter().layout_job(job);
    let top = middle - galley.size().y / 2.0;
    ui.painter().galley(egui::pos2(left, top), galley, colours.text);
}

/// Brings a row of a list into view, although only the `first` row on is drawn.
pub(crate) fn scroll_to(ui: &Ui, row: usize, first: usize) {
    let top = ui.cursor().top() + (row as f32 - first as f32) * space::ROW;
    let rect = Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + space::ROW);
    ui.scroll_to_rect(rect, None);
}
