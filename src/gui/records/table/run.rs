//! What the commands about records do.

use super::{TablePane, chosen};
use crate::gui::commands::Command;
use crate::gui::editor::Editor;
use crate::gui::records::commands::RecordCommand;
use crate::gui::widgets::icon;
use crate::kind::records::{self, Change, Shape, Table};

pub(super) const BUTTONS: [(&str, RecordCommand); 4] = [
    (icon::COPY, RecordCommand::DuplicateRecord),
    (icon::ARROW_UP, RecordCommand::RecordUp),
    (icon::ARROW_DOWN, RecordCommand::RecordDown),
    (icon::TRASH, RecordCommand::DeleteRecord),
];

impl TablePane {
    pub(crate) fn run(&mut self, command: RecordCommand, editor: &Editor) {
        let Some(table) = self.table(editor) else {
            return;
        };
        let (record, noun) = (chosen(editor, table), table.noun);
        let tell = |text| editor.tell(text);
        match (command, record) {
            (RecordCommand::NextRecord, Some(record)) => {
                editor.show_record(table.name, (record + 1) % table.records.len())
            }
            (RecordCommand::PreviousRecord, Some(record)) => editor
                .show_record(table.name, record.checked_sub(1).unwrap_or(table.records.len() - 1)),
            _ if table.shape != Shape::List => {
                tell(format!("{} is a fixed list: its records can only be edited.", table.name))
            }
            (RecordCommand::AddRecord, after) => {
                if self.change(editor, table, &format!("Add {noun}"), Change::Add { after }) {
                    self.filter.clear();
                    editor.run(Command::ShowForm);
                }
            }
            (_, None) => tell(format!("Choose one of the {} first.", table.name.to_lowercase())),
            (RecordCommand::DuplicateRecord, Some(record)) => {
                _ = self.change(
                    editor,
                    table,
                    &format!("Duplicate {noun}"),
                    Change::Duplicate(record),
                )
            }
            (RecordCommand::DeleteRecord, Some(record)) => {
                if self.change(editor, table, &format!("Delete {noun}"), Change::Delete(record)) {
                    tell(format!("Deleted {}. Undo brings it back.", table.records[record].title));
                }
            }
            (_, Some(record)) => {
                if let Some(change) = nudge(table, record, command == RecordCommand::RecordDown) {
                    self.change(editor, table, &format!("Move {noun}"), change);
                }
            }
        }
    }

    pub(super) fn change(
        &self,
        editor: &Editor,
        table: &Table,
        label: &str,
        change: Change,
    ) -> bool {
        let is_switched = self.is_switched;
        editor.change(label, table, &records::Request { change, is_switched })
    }
}

/// Past the neighbour, or at the end of its group into the next group.
fn nudge(table: &Table, record: usize, down: bool) -> Option<Change> {
    let step = |index: usize| {
        if down { Some(index + 1) } else { index.checked_sub(1) }
    };
    let own = table.records.get(record)?.group;
    let neighbour =
        step(record).filter(|&next| table.records.get(next).is_some_and(|next| next.group == own));
    let (before, group) = match neighbour {
        Some(next) => (next + usize::from(down), own),
        None => {
            (record + usize::from(down), step(own).filter(|&group| group < table.groups.len())?)
        }
    };
    Some(Change::Move { record, before, group })
}
