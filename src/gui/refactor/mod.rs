//! The dialogs that rework a book. None is offered yet.

use super::{commands::Command, dialogs::Dialog, editor::Editor};

pub fn dialog(_: Command, _: &Editor) -> Option<Box<dyn Dialog>> {
    None
}
