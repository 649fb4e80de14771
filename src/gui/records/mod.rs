//! The window's side of a module that is made of tables: one table-and-form view serves them all.

mod bench;
mod commands;
mod contents;
mod form;
mod guide;
mod search;
pub(crate) mod table;
mod value;

pub(crate) use bench::{SpecialPane, table_bench};
pub(crate) use commands::RECORD_COMMANDS;

use super::shell::Front;
use guide::TableGuide;

/// For a kind with no pane of its own. The others start from this.
pub(crate) const TABLE_FRONT: Front = Front {
    commands: &[RECORD_COMMANDS],
    guide: &TableGuide,
    bench: |editor, map, _| table_bench(editor, map, None),
};
