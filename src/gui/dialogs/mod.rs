//! The dialogs that serve every kind of module.

mod conflict;
mod dismiss;
mod export;
mod picker;
mod preview;

pub(crate) use conflict::Conflicts;
pub(crate) use dismiss::Dismiss;
pub(crate) use export::ExportDialog;
pub(crate) use picker::{MOST_PICKED_FROM, Picker, card_item, links_of};
