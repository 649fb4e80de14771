//! A problem as the forms show it, beside its field.

use egui::{Button, Label, RichText, Ui};

use super::remedies::remedies;
use crate::gui::editor::Editor;
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets;
use crate::problem::Problem;

pub(crate) fn inline_problem(ui: &mut Ui, editor: &Editor, index: usize, problem: &Problem) {
    let colour = colours(ui).of(problem.code.severity);
    let frame = egui::Frame::new()
        .fill(colour.gamma_multiply(0.09))
        .corner_radius(theme::RADIUS)
        .inner_margin(6);
    frame.show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.spacing_mut().item_spacing = egui::Vec2::splat(space::TIGHT);
        let message =
            format!("{} {}", widgets::severity_icon(problem.code.severity), problem.message);
        ui.add(Label::new(RichText::new(message).color(colour).size(12.5)).wrap());
        widgets::hint(ui, &problem.hint);
        let remedies = remedies(editor, index, problem);
        if !remedies.is_empty() {
            ui.spacing_mut().interact_size.y = 22.0;
            ui.spacing_mut().button_padding.y = 2.0;
            ui.horizontal_wrapped(|ui| {
                for remedy in remedies {
                    let button = ui.add(
                        Button::new(RichText::new(&remedy.label).size(12.0))
                            .wrap_mode(egui::TextWrapMode::Extend),
                    );
                    if widgets::named(button, &format!("{} (in the form)", remedy.label)).clicked()
                    {
                        (remedy.run)(editor);
                    }
                }
            });
        }
    });
}
