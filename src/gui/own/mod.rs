//! The panes that only one kind of module has.

mod desk;
mod grid;
mod maze;

use egui::Ui;

use super::editor::{Editor, Landing};
use crate::kind::Kind;

pub trait OwnPane {
    /// Its title and its icon.
    fn caption(&self) -> (&'static str, &'static str);

    /// Whether a module opens on it, rather than on the table.
    fn is_main(&self) -> bool {
        false
    }

    fn take_keyboard(&mut self) {}

    fn ui(&mut self, ui: &mut Ui, editor: &Editor);

    /// Goes to a place in a file and returns true, if this pane is the best one to show it.
    fn land(&mut self, _: &Editor, _: &Landing) -> bool {
        false
    }
}

type Maker = fn() -> Box<dyn OwnPane>;

/// By the kind's name.
const PANES: &[(&str, Maker)] = &[
    ("quest", grid::pane),
    ("ladder", || Box::<desk::Desk>::default()),
    ("maze", || Box::new(maze::LevelPane::default())),
];

pub fn pane_for(kind: &Kind) -> Option<Box<dyn OwnPane>> {
    let (_, make) = PANES.iter().find(|(name, _)| *name == kind.name)?;
    Some(make())
}
