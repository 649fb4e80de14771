//! Showing in a scene's prose which words made a rule, and which look like one and made none.

use egui::text::CCursor;
use egui::widgets::text_edit::TextEditOutput;
use egui::{Color32, Rect, RichText, Ui, vec2};

use crate::gui::theme::colours;
use crate::text::count;
use crate::transcribe::Mark;

const NO_RULE: &str = "This looks like a rule, and the scene has none that answers to it.";

fn tint(ui: &Ui, is_answered: bool) -> Color32 {
    if is_answered {
        colours(ui).accent.gamma_multiply(0.16)
    } else {
        colours(ui).warning.gamma_multiply(0.3)
    }
}

/// The part of each row that these characters fill.
fn rows(output: &TextEditOutput, [start, end]: [usize; 2]) -> impl Iterator<Item = Rect> {
    let from =
        output.galley.pos_from_cursor(CCursor { prefer_next_row: true, ..CCursor::new(start) });
    let to = output.galley.pos_from_cursor(CCursor::new(end));
    let rows = output.galley.rows.iter().map(|row| row.rect());
    rows.filter(move |row| (from.top()..to.bottom()).contains(&row.center().y)).map(
        move |mut row| {
            row.min.x = if row.contains(from.center()) { from.left() } else { row.left() };
            row.max.x = if row.y_range().contains(to.center().y) { to.left() } else { row.right() };
            row.translate(output.galley_pos.to_vec2()).expand2(vec2(1.5, -1.0))
        },
    )
}

pub(super) fn show(ui: &mut Ui, output: &TextEditOutput, prose: &str, marks: &[Mark]) {
    let mut pointed = None;
    for mark in marks {
        let characters = [mark.bytes.start, mark.bytes.end].map(|at| prose[..at].chars().count());
        for row in rows(output, characters) {
            ui.painter().rect_filled(row, 3, tint(ui, mark.rule.is_some()));
            pointed = pointed.or(ui.rect_contains_pointer(row).then_some(mark));
        }
    }
    if let Some(mark) = pointed {
        output
            .response
            .response
            .clone()
            .on_hover_text_at_pointer(mark.rule.as_deref().unwrap_or(NO_RULE));
    }
    let unread = marks.iter().filter(|mark| mark.rule.is_none()).count();
    let keys = [(true, marks.len() - unread, "made a rule"), (false, unread, "made none")];
    if !marks.is_empty() {
        ui.horizontal_wrapped(|ui| {
            for (is_answered, number, what) in keys.into_iter().filter(|(_, number, _)| *number > 0)
            {
                let text =
                    RichText::new(format!(" {} {what} ", count(number, "phrase"))).size(12.0);
                ui.label(text.background_color(tint(ui, is_answered)))
                    .on_hover_text("Point at a tinted phrase to see its rule.");
            }
        });
    }
}
