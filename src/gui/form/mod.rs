//! The form pane, and the fields from which each kind builds its forms.

mod complete;
mod cursor;
mod field;
pub(crate) mod list;
mod memory;
pub(crate) mod text;

pub(crate) use complete::MOST_OFFERED;
pub(crate) use cursor::Form;
pub(crate) use field::{Look, NARROW, keep_together, remaining};

use egui::{Align, Layout, RichText, ScrollArea, Ui};

use super::commands::Command;
use super::editor::{Editor, Landing};
use super::theme::{self, space};
use memory::Memory;

#[derive(Default)]
pub struct FormPane {
    pub as_text: bool,
    memory: Memory,
}

impl FormPane {
    pub(crate) fn land(&mut self, landing: Landing) {
        self.memory.landing = Some(landing);
    }

    /// What the user has typed into a field that its file cannot take.
    pub(crate) fn refused_draft(&self) -> Option<&str> {
        self.memory.refused_draft()
    }

    /// Shows the page's fields, under the header.
    pub(crate) fn body<M, K>(
        &mut self,
        ui: &mut Ui,
        editor: &Editor,
        (module, kept): (&M, &mut K),
        fields: impl FnOnce(&mut Form<M, K>, &mut Ui),
    ) {
        ScrollArea::both().id_salt(&editor.page).auto_shrink(false).show(ui, |ui| {
            // Keeps the rightmost controls clear of the scroll bar.
            ui.set_max_width((ui.available_width() - space::MEDIUM).min(760.0));
            self.fields(ui, editor, (module, kept), fields);
            ui.add_space(space::LARGE);
        });
    }

    /// Shows fields with nothing around them.
    pub(crate) fn fields<M, K>(
        &mut self,
        ui: &mut Ui,
        editor: &Editor,
        (module, kept): (&M, &mut K),
        fields: impl FnOnce(&mut Form<M, K>, &mut Ui),
    ) {
        let mut form = Form::new(editor, module, kept, &mut self.memory);
        fields(&mut form, ui);
        form.finish(ui);
    }

    /// The page's title. `tools` adds buttons beside it, from right to left.
    pub(crate) fn header(&mut self, ui: &mut Ui, editor: &Editor, tools: impl FnOnce(&mut Ui)) {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                let tip = format!(
                    "{}  ({})",
                    Command::TextView.spec().label,
                    Command::TextView.spec().keys(ui.ctx())
                );
                ui.selectable_value(&mut self.as_text, true, "Text").on_hover_text(tip);
                ui.selectable_value(&mut self.as_text, false, "Form");
                ui.add_space(space::SMALL);
                tools(ui);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(
                        egui::Label::new(
                            RichText::new(editor.title_of(&editor.page)).font(theme::bold(17.0)),
                        )
                        .truncate(),
                    );
                    let note = match editor.selection.len() {
                        count @ 2.. => format!("  of {count} selected"),
                        _ if editor.marks(&editor.page).unsaved => "  unsaved".to_owned(),
                        _ => String::new(),
                    };
                    if !note.is_empty() {
                        ui.add(egui::Label::new(RichText::new(note).weak().size(12.5)).truncate());
                    }
                });
            });
        });
    }
}
