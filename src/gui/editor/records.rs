//! The editor's view of a module that is made of tables: which page stands for what.

use super::{Editor, Page, Request};
use crate::kind::records::{self, Change, Record, Table};
use crate::text::same_name;

impl Editor {
    pub(crate) fn tables(&self) -> &[Table] {
        self.workspace.model().tables()
    }

    pub fn table(&self, name: &str) -> Option<&Table> {
        self.tables().iter().find(|table| table.name == name)
    }

    /// The record in the form: its table, and its place there.
    pub(crate) fn record(&self) -> Option<(&Table, usize)> {
        let Page::Record(table, index) = self.page else {
            return None;
        };
        Some((self.table(table).filter(|table| index < table.records.len())?, index))
    }

    pub(crate) fn record_on(&self, page: &Page) -> Option<&Record> {
        let Page::Record(table, index) = *page else {
            return None;
        };
        self.table(table)?.records.get(index)
    }

    pub(crate) fn show_record(&self, table: &'static str, record: usize) {
        self.ask(Request::Show(Page::Record(table, record)));
    }

    /// Changes a table as one undo step, or says why not. Returns whether it was changed.
    pub(crate) fn change(&self, label: &str, table: &Table, request: &records::Request) -> bool {
        match self.workspace.plan(table, request) {
            Ok(changed) => {
                self.edit(label, changed.edits);
                if !matches!(request.change, Change::Set { .. }) {
                    self.show_record(table.name, changed.record);
                }
                true
            }
            Err(reason) => {
                self.warn(reason);
                false
            }
        }
    }

    /// The records that a node of the outline stands for or holds.
    pub(crate) fn records_of<'a>(&'a self, node: &'a str) -> impl Iterator<Item = Page> {
        self.tables().iter().flat_map(move |table| {
            let is_own =
                move |record: &Record| record.node.as_ref().is_some_and(|own| same_name(own, node));
            let own = table.records.iter().enumerate().filter(move |(_, record)| is_own(record));
            own.map(|(index, _)| Page::Record(table.name, index))
        })
    }

    /// A node gives way to the record that it stands for.
    pub(crate) fn page_of_node(&self, node: &str) -> Page {
        let node = self.outline().find(node).map_or(node, |own| self.outline().name(own));
        let mut records = self.records_of(node);
        match (records.next(), records.next()) {
            (Some(only), None) => only,
            _ => Page::Scene(node.into()),
        }
    }

    /// The node that is selected along with a page.
    pub(crate) fn node_of(&self, page: &Page) -> Option<String> {
        page.scene().map(str::to_owned).or_else(|| self.record_on(page)?.node.clone())
    }

    /// An edit may take the form's record away, or rename its card.
    pub(super) fn follow_record(&mut self) {
        let Page::Record(table, index) = self.page else {
            return;
        };
        let last = self.table(table).and_then(|table| table.records.len().checked_sub(1));
        self.page = last.map_or(Page::Table(table), |last| Page::Record(table, index.min(last)));
        if self.selection.len() < 2 {
            self.selection = self.node_of(&self.page).into_iter().collect();
        }
    }
}
