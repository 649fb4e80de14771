//! What the map does to the book. Each action is one undo step, or else says why not.

pub mod clipboard;
pub mod delete;
pub mod links;
pub mod placing;
pub mod scenes;
pub mod tags;

use egui::{Align, Context, Id, Layout, Modal, Ui};

use crate::gui::theme::space;
use crate::gui::widgets;
use crate::text::count;

/// "scene 57" or "3 scenes".
fn some_scenes(names: &[impl AsRef<str>]) -> String {
    match names {
        [only] => format!("scene {}", only.as_ref()),
        _ => count(names.len(), "scene"),
    }
}

/// How a dialog was closed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Yes,
    No,
}

/// A dialog with a button that says `verb`. That button has the keyboard unless the body takes it.
fn dialog(ctx: &Context, title: &str, verb: &str, body: impl FnOnce(&mut Ui)) -> Option<Answer> {
    let frame = egui::Frame::window(&ctx.global_style());
    let modal = Modal::new(Id::new(("map dialog", verb)))
        .frame(frame)
        .show(ctx, |ui| {
            ui.set_width(400.0);
            ui.heading(title);
            ui.add_space(space::TIGHT);
            body(ui);
            ui.add_space(space::SMALL);
            let buttons = |ui: &mut Ui| {
                let (yes, no) = (widgets::primary(ui, verb), ui.button("Cancel"));
                if !ui.is_sizing_pass() && ui.memory(|memory| memory.focused().is_none()) {
                    yes.request_focus();
                }
                (yes.clicked().then_some(Answer::Yes)).or(no.clicked().then_some(Answer::No))
            };
            let row = |ui: &mut Ui| ui.with_layout(Layout::right_to_left(Align::Center), buttons);
            ui.horizontal(row).inner.inner
        });
    (modal.inner).or_else(|| modal.should_close().then_some(Answer::No))
}
