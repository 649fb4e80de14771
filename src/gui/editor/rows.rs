//! The rows by which lists show pages.

use egui::{Response, RichText, Ui};

use super::{Editor, Marks, Page};
use crate::gui::theme::{colours, space};
use crate::gui::widgets::{self, icon};

/// Paints a row's marks at its right end, and returns where they begin.
pub(crate) fn paint_marks(ui: &Ui, row: &Response, marks: Marks) -> f32 {
    let (colours, middle) = (colours(ui), row.rect.center().y);
    let mut right = row.rect.right() - space::SMALL;
    if marks.unsaved {
        ui.painter().circle_filled(egui::pos2(right - 4.0, middle), 3.5, colours.accent);
        right -= space::MEDIUM;
    }
    let worst =
        marks.worst.map(|severity| (widgets::severity_icon(severity), colours.of(severity)));
    if let Some((icon, colour)) =
        marks.unwritten.then_some((icon::PENCIL_SIMPLE_LINE, colours.muted)).or(worst)
    {
        right -= 15.0;
        widgets::paint_line(ui, RichText::new(icon).color(colour), (right, f32::MAX), middle);
    }
    right
}

pub(crate) fn page_row(ui: &mut Ui, editor: &Editor, page: &Page, icon: &str) -> Response {
    let title = editor.title_of(page);
    let row = widgets::list_row(ui, space::ROW, editor.page == *page, &title);
    let ends = (row.rect.left() + 6.0, paint_marks(ui, &row, editor.marks(page)));
    widgets::paint_line(ui, format!("{icon}   {title}").into(), ends, row.rect.center().y);
    row
}
