//! The pane that lists a table's records.

mod grid;
mod run;

use egui::{Key, Response, RichText, Ui};

use super::commands::RecordCommand;
use super::search::matching_records;
use crate::gui::editor::{Editor, Page, Request};
use crate::gui::theme::{self, space};
use crate::gui::widgets::{self, icon};
use crate::kind::records::{Change, Shape, Table};
use crate::text::Revision;
use grid::Row;

#[derive(Default)]
pub(crate) struct TablePane {
    /// The table on show, which is the form's unless that has a single record.
    name: &'static str,
    filter: String,
    is_switched: bool,
    rows: Vec<Row>,
    /// The share of the width that the title and each column want.
    widths: Vec<f32>,
    listed: Option<(Revision, &'static str, String)>,
    /// The page that the list last scrolled to.
    followed: Option<Page>,
    wants_keyboard: bool,
}

impl TablePane {
    pub(crate) fn take_keyboard(&mut self) {
        self.wants_keyboard = true;
    }

    fn table<'a>(&mut self, editor: &'a Editor) -> Option<&'a Table> {
        let is_list = |table: &&Table| table.shape != Shape::Single;
        let named = |name| editor.table(name).filter(is_list);
        let table = (editor.page.table().and_then(named).or(named(self.name)))
            .or(editor.tables().iter().find(is_list))?;
        if std::mem::replace(&mut self.name, table.name) != table.name {
            (self.filter, self.is_switched) = Default::default();
        }
        Some(table)
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        let Some(table) = self.table(editor) else {
            return;
        };
        let filter = self.toolbar(ui, editor, table);
        let now = (editor.workspace.revision(), table.name, self.filter.clone());
        if self.listed.as_ref() != Some(&now) {
            self.rows =
                grid::rows(table, matching_records(table, &self.filter), self.filter.is_empty());
            self.widths = grid::widths(editor, table);
            self.listed = Some(now);
        }
        if table.is_damaged {
            let text = format!("{} has a line that cannot be read.", table.file);
            return widgets::empty(ui, icon::WARNING, &text, |ui| {
                if widgets::primary(ui, "Mend its text").clicked() {
                    editor.write_on(Page::File(table.file.clone()));
                }
            });
        }
        let list = self.grid(ui, editor, table);
        self.keys(ui, editor, table, &filter, &list);
    }

    /// Returns the filter.
    fn toolbar(&mut self, ui: &mut Ui, editor: &Editor, table: &Table) -> Response {
        let is_list = table.shape == Shape::List && !table.is_damaged;
        let record = chosen(editor, table);
        let bar = ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(table.name).font(theme::bold(17.0)));
            ui.add_space(space::TIGHT);
            let filter =
                widgets::line_edit(ui, &mut self.filter, "Filter the records", "Filter", 110.0);
            if is_list {
                if widgets::button(ui, icon::PLUS, &format!("Add {}", table.noun)).clicked() {
                    editor.run(RecordCommand::AddRecord);
                }
                ui.spacing_mut().item_spacing.x = 2.0;
                for (icon, command) in run::BUTTONS {
                    if widgets::command_button(ui, icon, command).clicked() {
                        editor.run(command);
                    }
                }
            }
            ui.spacing_mut().item_spacing.x = space::SMALL;
            for &action in table.actions {
                if ui.add(egui::Button::new(action).wrap_mode(egui::TextWrapMode::Extend)).clicked()
                {
                    self.change(editor, table, action, Change::Act { action, record });
                }
            }
            filter
        });
        if let Some(switch) = table.switch {
            ui.checkbox(&mut self.is_switched, switch);
        }
        if !table.help.is_empty() {
            widgets::hint(ui, table.help);
        }
        bar.inner
    }

    /// From the filter or the list, Up and Down walk the records and Enter goes to the form.
    fn keys(
        &mut self,
        ui: &Ui,
        editor: &Editor,
        table: &Table,
        filter: &Response,
        list: &Response,
    ) {
        if std::mem::take(&mut self.wants_keyboard) {
            list.request_focus();
        }
        if filter.has_focus() || list.has_focus() {
            for (key, forward) in [(Key::ArrowDown, true), (Key::ArrowUp, false)] {
                if widgets::take_key(ui, key) {
                    self.step(editor, table, forward);
                }
            }
        }
        if list.has_focus() {
            let arrows = egui::EventFilter { vertical_arrows: true, ..Default::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(list.id, arrows));
            if widgets::take_key(ui, Key::Delete)
                || ui.ctx().os().is_mac() && widgets::take_key(ui, Key::Backspace)
            {
                editor.run(RecordCommand::DeleteRecord);
            }
        }
        if (filter.lost_focus() || list.has_focus()) && widgets::take_key(ui, Key::Enter) {
            let shown =
                chosen(editor, table).filter(|index| self.rows.contains(&Row::Record(*index)));
            if let Some(index) = shown.or(self.rows.iter().find_map(Row::record)) {
                editor.write_on(Page::Record(table.name, index));
            }
        }
    }

    fn step(&self, editor: &Editor, table: &Table, forward: bool) {
        let (now, mut listed) = (chosen(editor, table), self.rows.iter().filter_map(Row::record));
        let next = if forward {
            listed.find(|index| Some(*index) > now)
        } else {
            listed.rfind(|index| Some(*index) < now)
        };
        if let Some(next) = next {
            editor.ask(Request::Show(Page::Record(table.name, next)));
        }
    }
}

/// The record of this table that is in the form.
fn chosen(editor: &Editor, table: &Table) -> Option<usize> {
    let (own, index) = editor.record()?;
    (own.name == table.name).then_some(index)
}
