//! What a kind of module brings to the window.

use std::path::{Path, PathBuf};

use egui::{Context, Ui};

use super::Preferences;
use crate::gui::commands::{AnyCommand, CommandSpec, in_menu_order};
use crate::gui::editor::{Editor, Guide, Landing, Pane};
use crate::gui::form::FormPane;
use crate::gui::map::Map;
use crate::kind::Kind;
use crate::text::Edit;
use crate::workspace::Workspace;

/// The window's side of one kind of module.
pub struct Front {
    /// The commands that it adds to the shell's.
    pub commands: &'static [&'static [CommandSpec]],
    pub(crate) guide: &'static dyn Guide,
    /// Makes its panes for a module that has just opened, and sets the map up for it.
    pub(crate) bench: fn(&Editor, &mut Map, &Preferences) -> Box<dyn Workbench>,
}

/// Takes the folder to suggest, and a file to start on.
type StartImport = fn(&Context, &Path, Option<&Path>, &Preferences) -> Box<dyn Importer>;

/// All that the window can open, and how it makes a module from a manuscript.
pub struct Fronts {
    pub by_kind: &'static [(&'static Kind, Front)],
    /// For any kind that is not listed.
    pub plain: Front,
    /// The endings of the files that can be imported.
    pub(crate) importable: &'static [&'static str],

    pub(crate) importer: StartImport,
}

impl Fronts {
    pub fn of(&self, kind: &Kind) -> &Front {
        let listed = self.by_kind.iter().find(|(own, _)| own.name == kind.name);
        listed.map_or(&self.plain, |(_, front)| front)
    }

    /// The commands of every kind, in the order of the menus.
    pub fn commands(&self) -> Vec<AnyCommand> {
        let fronts = self.by_kind.iter().map(|(_, front)| front).chain([&self.plain]);
        in_menu_order(fronts.flat_map(|front| front.commands).copied())
    }
}

/// Where a kind's panes usually stand.
pub struct PaneLayout {
    /// [`Pane::LIST`] under the kind's title for it, and its share of the window's width.
    pub list: (Pane, f32),
    /// The tabs of the main part of the window, [`Pane::MAP`] among them.
    pub main: Vec<Pane>,
    /// One that is brought forward whenever a module opens.
    pub first: Option<Pane>,
}

/// A kind's panes and commands, with their state, while a module is open.
pub(crate) trait Workbench {
    fn layout(&self) -> PaneLayout;

    /// Shows the list, the odds, or one of the kind's main panes.
    fn ui(&mut self, pane: Pane, ui: &mut Ui, editor: &Editor);

    /// Fills the form pane.
    fn form(&mut self, ui: &mut Ui, editor: &Editor, pane: &mut FormPane);

    /// Returns whether it has drawn something in place of all the panes.
    fn fill_window(&mut self, _: &mut Ui, _: &Editor, _: &mut FormPane) -> bool {
        false
    }

    /// Returns false if the pane has nothing that takes the keyboard.
    fn take_keyboard(&mut self, pane: Pane, ctx: &Context) -> bool;

    /// How many things wait for the user in a pane, for its tab.
    fn waiting(&self, _: Pane, _: &Editor) -> usize {
        0
    }

    /// For the status line: what the module is, and its odds.
    fn status(&self, editor: &Editor) -> [String; 2];

    /// Called on every frame, before the panes are drawn.
    fn keep_up(&mut self, ctx: &Context, editor: &mut Editor, preferences: &Preferences);

    /// Notes what is to hold for the next module too.
    fn remember(&self, _: &mut Preferences) {}

    /// Carries out one of the kind's commands. It hears of the shell's too, before they are done.
    fn run(&mut self, command: AnyCommand, editor: &mut Editor, map: &mut Map, ctx: &Context);

    /// Whether one of its commands is a switch that is on.
    fn is_on(&self, _: AnyCommand, _: &Editor) -> bool {
        false
    }

    /// Goes to a place in a file, if one of its panes shows that better than the form.
    fn land(&mut self, _: &Editor, _: &Landing) -> Option<Pane> {
        None
    }

    fn paste(&mut self, _text: &str, _: &Editor, _: &mut Map) {}

    /// Takes a picture that was dropped on the window, or says why not.
    fn add_picture(&self, _: &Editor, _: &Path) -> Result<(), String> {
        Err("This kind of game has no pictures.".into())
    }

    /// Shows what an import has left to do.
    fn review_import(&self, _: &Editor) {}
}

pub trait Importer {
    /// Shows its dialog, and returns how it ended, once it has.
    fn show(
        &mut self,
        ctx: &Context,
        open: Option<&Workspace>,
        preferences: &mut Preferences,
    ) -> Option<Imported>;
}

pub enum Imported {
    /// A new module has been written here.
    New(PathBuf),
    /// These edits add the text to the open module.
    Added(Vec<Edit>),
    Cancelled,
}
