//! Lists of entries: each row's menu, and lines that do not parse.

use egui::{Label, RichText, Ui};

use super::{Form, remaining};
use crate::gui::commands::Command;
use crate::gui::editor::{Landing, Request};
use crate::gui::widgets::{self, icon, menu};

/// What a row's menu asks of its list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rearrange {
    Up,
    Down,
    Delete,
}

/// Shows each entry through `row`, with fields named after "`noun` 1" and so on.
pub(crate) fn rows<M, K, T>(
    form: &mut Form<M, K>,
    ui: &mut Ui,
    noun: &str,
    entries: &mut Vec<T>,
    mut row: impl FnMut(&mut Form<M, K>, &mut Ui, usize, &mut T) -> Option<Rearrange>,
) {
    let mut asked = None;
    for (index, entry) in entries.iter_mut().enumerate() {
        let name = format!("{noun} {}", index + 1);
        let shown = ui.push_id(&name, |ui| form.within(&name, |form| row(form, ui, index, entry)));
        // A row that shows nothing leaves no gap.
        if shown.response.rect.height() == 0.0 {
            ui.add_space(-ui.spacing().item_spacing.y);
        }
        asked = asked.or(shown.inner.map(|change| (index, change)));
    }
    match asked {
        Some((index, Rearrange::Delete)) => _ = entries.remove(index),
        Some((index, Rearrange::Up)) if index > 0 => entries.swap(index - 1, index),
        Some((index, Rearrange::Down)) if index + 1 < entries.len() => {
            entries.swap(index, index + 1)
        }
        _ => {}
    }
}

impl<M, K> Form<'_, M, K> {
    /// The button at the end of a row. `extras` adds items, and returns whether one was picked.
    pub(crate) fn row_menu(
        &mut self,
        ui: &mut Ui,
        extras: impl FnOnce(&mut Self, &mut Ui) -> bool,
    ) -> Option<Rearrange> {
        ui.add_space((ui.available_size_before_wrap().x - crate::gui::theme::space::ROW).max(0.0));
        let button = widgets::icon_button(ui, icon::DOTS_THREE_OUTLINE, "Move, delete and more");
        let button = widgets::named(button, &self.name("menu"));
        let mut asked = None;
        menu(&button, |ui| {
            let extra = extras(self, ui);
            let items = [
                (Rearrange::Up, icon::ARROW_UP, "Move up"),
                (Rearrange::Down, icon::ARROW_DOWN, "Move down"),
                (Rearrange::Delete, icon::TRASH, "Delete"),
            ];
            for (change, icon, text) in items {
                asked = asked.or(widgets::button(ui, icon, text).clicked().then_some(change));
            }
            extra || asked.is_some()
        });
        asked
    }

    pub(crate) fn delete_button(&self, ui: &mut Ui) -> Option<Rearrange> {
        let button = widgets::icon_button(ui, icon::X, "Delete");
        widgets::named(button, &self.name("delete")).clicked().then_some(Rearrange::Delete)
    }

    /// An entry that does not parse. It is kept as it is until it is mended as text.
    pub(crate) fn broken(&mut self, ui: &mut Ui, text: &str, piece: usize) -> Option<Rearrange> {
        self.at_piece(piece);
        ui.horizontal_top(|ui| {
            ui.allocate_ui(egui::vec2(remaining(ui, 2), 0.0), |ui| {
                ui.set_min_width(ui.available_width());
                ui.add(Label::new(RichText::new(text).monospace()).wrap());
            });
            let mend = widgets::icon_button(ui, icon::PENCIL_SIMPLE, "Mend as text");
            self.register(&mend, text);
            if mend.clicked() {
                self.editor.run(Command::TextView);
                self.editor.ask(Request::Land(Landing {
                    file: self.file.clone(),
                    span: self.span_of(piece),
                }));
            }
            self.delete_button(ui)
        })
        .inner
    }
}

/// A menu of things to add, under a quiet button. An empty label is a dividing line.
pub(crate) fn add_menu<M, K, T: PartialEq>(
    form: &mut Form<M, K>,
    ui: &mut Ui,
    text: &str,
    options: impl FnOnce(&Form<M, K>) -> Vec<(T, String)>,
) -> Option<T> {
    let button = widgets::quiet(ui, icon::PLUS, text);
    form.register(&button, "");
    widgets::drop_down(&button, None, || options(form))
}
