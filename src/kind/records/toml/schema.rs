//! What a kind's TOML files hold.

use super::RecordReader;
use crate::files::is_editors_file;
use crate::kind::outline::Badge;
use crate::kind::records::Shape;
use crate::kind::records::field::{Field, Sort};

#[derive(Clone, Copy, Debug)]
pub struct Schema {
    /// The first holds the settings, `title` among them, at the top of the module's main file.
    pub tables: &'static [TableSchema],
}

#[derive(Clone, Copy, Debug)]
pub struct TableSchema {
    pub name: &'static str,
    pub noun: &'static str,
    pub help: &'static str,
    pub file: &'static str,
    /// A list's `[[header]]`, a single record's `[header]`, or empty for the top of the file.
    pub key: &'static str,
    pub shape: Shape,
    /// The first field of a list tells its records apart: a name, or a number such as a level.
    pub fields: &'static [Field],
    /// TOML that gives the values of a new record, and of keys that are left out.
    pub defaults: &'static str,
    /// A module cannot do without its records.
    pub is_required: bool,
    /// The game uses its records without naming them, so the map links the settings to each.
    pub is_rooted: bool,
    /// The words on a record's card.
    pub summary: fn(RecordReader<'_>) -> String,
    pub badges: &'static [Badge],
}

impl Schema {
    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.tables.iter().position(|table| table.name == name)
    }

    pub(crate) fn claims(&self, file: &str) -> bool {
        let is_its = |table: &TableSchema| table.file.eq_ignore_ascii_case(file);
        is_editors_file(file) || self.tables.iter().any(is_its)
    }

    pub(crate) fn reveals(&self, file: &str) -> bool {
        (self.tables.first()).is_some_and(|main| main.file.eq_ignore_ascii_case(file))
    }
}

impl TableSchema {
    /// Records that each stand under `[[noun]]`.
    pub(crate) const fn list(
        name: &'static str,
        noun: &'static str,
        file: &'static str,
        fields: &'static [Field],
    ) -> Self {
        Self {
            name,
            noun,
            help: "",
            file,
            key: noun,
            shape: Shape::List,
            fields,
            defaults: "",
            is_required: false,
            is_rooted: false,
            summary: |_| String::new(),
            badges: &[],
        }
    }

    /// One record under `[key]`, or at the top of the file when `key` is empty.
    pub(crate) const fn single(
        name: &'static str,
        key: &'static str,
        file: &'static str,
        fields: &'static [Field],
    ) -> Self {
        Self { key, shape: Shape::Single, ..Self::list(name, "settings", file, fields) }
    }

    pub(super) fn is_single(&self) -> bool {
        self.shape == Shape::Single
    }

    /// Whether its records go by names, rather than by numbers.
    pub(super) fn is_named(&self) -> bool {
        !self.is_single() && (self.fields.first()).is_some_and(|field| field.sort == Sort::Line)
    }

    pub(super) fn numbered_title(&self, number: i64) -> String {
        let label = self.fields.first().map_or(self.noun, |field| field.label);
        format!("{label} {number}")
    }
}
