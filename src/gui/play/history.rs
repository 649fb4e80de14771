//! The steps of the game, any of which can be gone back to.

use egui::{Align, Rect, RichText, ScrollArea, Ui};

use crate::gui::theme::{self, colours, space};
use crate::gui::widgets;
use crate::kind::Outline;
use crate::play::{Session, Step};

const ROW: f32 = 22.0;
const MOST_ROWS: f32 = 6.5;

/// Returns the position that was clicked.
pub(super) fn show(
    ui: &mut Ui,
    outline: &Outline,
    session: &Session,
    has_moved: bool,
) -> Option<usize> {
    let (steps, now) = (session.history().collect::<Vec<_>>(), session.position());
    let height = (steps.len() as f32).min(MOST_ROWS) * ROW;
    let card = widgets::card(ui).inner_margin(4).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical()
            .id_salt("history")
            .max_height(height)
            .min_scrolled_height(height);
        let list = area.auto_shrink(false).show_rows(ui, ROW, steps.len(), |ui, visible| {
            if has_moved {
                let top = ui.cursor().top() + (now as f32 - visible.start as f32) * ROW;
                ui.scroll_to_rect(
                    Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + ROW),
                    Some(Align::Center),
                );
            }
            visible.filter(|&position| row(ui, outline, steps[position], position, now)).max()
        });
        list.inner
    });
    if session.can_step_forward() {
        widgets::hint(ui, "A choice made here starts a new branch, in place of the later steps.");
    }
    ui.separator();
    card.inner
}

fn row(ui: &mut Ui, outline: &Outline, step: &Step, position: usize, now: usize) -> bool {
    let (number, place, colours) = (position + 1, outline.caption(&step.frame.place), colours(ui));
    let row =
        widgets::list_row(ui, ROW, position == now, &format!("Step {number}: {}", step.title()));
    let (rect, middle) = (row.rect.shrink2(egui::vec2(space::TIGHT, 0.0)), row.rect.center().y);
    let colour = if position > now { colours.muted } else { colours.text };
    let (title, arrival) = (rect.left() + 30.0, rect.right() - 84.0);
    widgets::paint_line(
        ui,
        RichText::new(number.to_string()).size(11.5).color(colours.muted),
        (rect.left(), title),
        middle,
    );
    widgets::paint_line(
        ui,
        RichText::new(step.title()).size(12.5).color(colour),
        (title, arrival - space::SMALL),
        middle,
    );
    if step.places().next().is_some() {
        let text = RichText::new(format!("{} {place}", widgets::icon::ARROW_RIGHT))
            .font(theme::bold(12.0))
            .color(colour);
        widgets::paint_line(ui, text, (arrival, rect.right()), middle);
    }
    row.clicked()
}
