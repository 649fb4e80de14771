//! The parts of the Odds pane that serve any kind of module.

mod balance;
mod random;

pub(crate) use balance::{BalancePlot, marks};
pub(crate) use random::RandomPlayers;

use egui::{RichText, ScrollArea, Ui};

use super::theme::{self, space};
use super::widgets;

/// Measuring starts after a pause of this many seconds in the editing of rules.
pub(crate) const PAUSE: f64 = 0.5;

/// A figure, a scene's name and a remark, in columns.
pub(crate) fn figure_row(ui: &mut Ui, [figure, scene, remark]: [&str; 3]) -> egui::Response {
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 0.0);
    let row = widgets::list_row(ui, space::ROW - 4.0, false, &format!("{figure} {scene} {remark}"));
    ui.spacing_mut().item_spacing.y = spacing;
    let (left, right, middle) =
        (row.rect.left() + space::TIGHT, row.rect.right(), row.rect.center().y);
    let end = widgets::paint_line(ui, RichText::new(figure).size(12.5), (left, right), middle)
        .max(left + 44.0);
    let end = widgets::paint_line(
        ui,
        RichText::new(scene).font(theme::bold(12.5)),
        (end + space::TIGHT, right),
        middle,
    )
    .max(end + 28.0);
    widgets::paint_line(
        ui,
        RichText::new(remark).size(12.5).weak(),
        (end + space::SMALL, right),
        middle,
    );
    row
}

/// The pane's one column.
pub(crate) fn odds_column(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.set_max_width((ui.available_width() - space::MEDIUM).min(640.0));
        contents(ui);
    });
}
