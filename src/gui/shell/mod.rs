//! The frame round the panes: menus, dock, status line, opening and saving. It knows no kind of
//! module by name. Each kind reaches it through a [`Front`].

pub mod app;
mod arrangement;
#[cfg(target_os = "macos")]
pub(super) mod finder;
mod manual;
mod notices;
mod palette;
mod preferences;
pub(crate) mod studio;
mod system_fonts;
mod workbench;

pub(crate) use preferences::Preferences;
pub(crate) use workbench::{Front, Fronts, Imported, Importer, PaneLayout, Workbench};
