//! Record-like data, such as items, monsters and spells, as one view edits it for every kind.

mod field;
pub mod toml;
mod value;

pub(crate) use field::Field;
pub use field::Sort;
pub use value::Value;

use crate::text::{Edit, Span, same_name};

/// Records of one sort, read from one file. A file may hold several tables.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Such as "Monsters". Unique in its module.
    pub name: &'static str,
    /// Such as "monster".
    pub noun: &'static str,
    /// A sentence or two on what the table is for.
    pub help: &'static str,
    pub file: String,
    pub shape: Shape,
    pub fields: &'static [Field],
    pub records: Vec<Record>,
    /// Headings, such as levels, under which the records stand in order. Usually none.
    pub groups: Vec<String>,
    /// Buttons beside "Add", each of which asks for a [`Change::Act`].
    pub actions: &'static [&'static str],
    /// A tick box whose state goes with every change.
    pub switch: Option<&'static str>,
    /// The file must be mended as text before the table can be edited.
    pub is_damaged: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    List,
    /// Records cannot be added, deleted or moved.
    Fixed,
    /// One record, such as a module's settings.
    Single,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// What lists and references call it.
    pub title: String,
    /// Its place among the table's groups.
    pub group: usize,
    /// All of it in the file.
    pub span: Span,
    /// One for each field.
    pub values: Vec<Value>,
    /// Where each value stands, for showing problems beside it. May be shorter than `values`.
    pub spans: Vec<Option<Span>>,
    /// The node of the outline that stands for it, or holds it.
    pub node: Option<String>,
}

/// What the user asks of a table. Records and fields count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Set {
        record: usize,
        field: usize,
        value: Value,
    },
    /// A new record that works as it is, after this one or else at the end.
    Add {
        after: Option<usize>,
    },
    Duplicate(usize),
    Delete(usize),
    /// Puts a record in `group`, before the one that is now at `before`, which may be the count.
    Move {
        record: usize,
        before: usize,
        group: usize,
    },
    /// One of the table's actions, with the record that is selected.
    Act {
        action: &'static str,
        record: Option<usize>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub change: Change,
    /// Whether the table's switch is ticked.
    pub is_switched: bool,
}

impl From<Change> for Request {
    fn from(change: Change) -> Self {
        Self { change, is_switched: false }
    }
}

/// How to carry out a [`Change`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changed {
    pub edits: Vec<Edit>,
    /// The record to show afterwards.
    pub record: usize,
}

impl Record {
    pub(crate) fn holds(&self, at: usize) -> bool {
        let mut spans = self.spans.iter().flatten().chain([&self.span]);
        spans.any(|span| (span.start..=span.end).contains(&at))
    }
}

impl Table {
    pub fn find(&self, title: &str) -> Option<usize> {
        (self.records.iter()).position(|record| same_name(&record.title, title))
    }

    /// The record that holds this byte of the file. Records stand in the file's order.
    pub fn record_at(&self, at: usize) -> Option<usize> {
        let begun = self.records.partition_point(|record| record.span.start <= at);
        let index = begun.saturating_sub(1);
        self.records.get(index)?.holds(at).then_some(index)
    }

    pub fn field(&self, key: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.key == key)
    }
}
