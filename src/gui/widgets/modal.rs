//! What all dialogs share.

use egui::{
    Align, Color32, Context, Id, Key, Label, Layout, Modal, Response, RichText, ScrollArea, Ui,
};

use super::{card, hint, icon, is_typing, primary, take_key};
use crate::gui::theme::{colours, space};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Undecided,
    Confirmed,
    Cancelled,
}

/// A titled box over the dimmed window, which Escape cancels.
pub(crate) fn modal(
    ctx: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> Verdict,
) -> Verdict {
    let id = Id::new(("dialog", title));
    let shown = Modal::new(id).frame(egui::Frame::window(&ctx.global_style())).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 4.0 * space::LARGE));
        ui.spacing_mut().item_spacing.y = space::SMALL;
        ui.heading(title);
        contents(ui)
    });
    let escaped = shown.is_top_modal
        && !shown.any_popup_open
        && ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape));
    if escaped { Verdict::Cancelled } else { shown.inner }
}

/// Gives a dialog's first control the keyboard, unless another of its controls has it.
pub(crate) fn focus_first(ui: &Ui, first: &Response) {
    let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
    if focused.is_none_or(|response| response.layer_id != ui.layer_id())
        && !first.lost_focus()
        && !ui.is_sizing_pass()
    {
        first.request_focus();
    }
}

/// A row of buttons at the right, the last of which is added first.
pub(crate) fn button_row<R>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(space::TIGHT);
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), buttons).inner).inner
}

/// Cancel, and a button that Enter presses too.
pub(crate) fn confirm_or_cancel(ui: &mut Ui, confirm: &str, enabled: bool) -> Verdict {
    button_row(ui, |ui| {
        let button = ui.add_enabled_ui(enabled, |ui| primary(ui, confirm)).inner;
        let is_on_button = ui.memory(|memory| memory.focused().is_some()) && !is_typing(ui.ctx());
        if ui.button("Cancel").clicked() {
            Verdict::Cancelled
        } else if button.clicked() || (enabled && !is_on_button && take_key(ui, Key::Enter)) {
            Verdict::Confirmed
        } else {
            Verdict::Undecided
        }
    })
}

pub(crate) fn error(ui: &mut Ui, message: &str) {
    ui.add(Label::new(RichText::new(message).color(colours(ui).error)).wrap());
}

/// A card of things to know before going on.
pub(crate) fn cautions(ui: &mut Ui, heading: &str, colour: Color32, lines: &[String]) {
    const HEIGHT: f32 = 88.0;
    /// More would take long to lay out, and nobody would read them here.
    const MOST_SHOWN: usize = 200;
    card(ui).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.label(RichText::new(format!("{} {heading}", icon::WARNING)).color(colour));
        ui.spacing_mut().item_spacing.y = space::TIGHT;
        let area = ScrollArea::vertical().id_salt(heading).auto_shrink([false, true]);
        area.max_height(HEIGHT).min_scrolled_height(HEIGHT).show(ui, |ui| {
            for line in lines.iter().take(MOST_SHOWN) {
                ui.add(Label::new(line).wrap());
            }
            if lines.len() > MOST_SHOWN {
                hint(ui, format!("And {} more.", lines.len() - MOST_SHOWN));
            }
        });
    });
}
