//! What a kind of module provides, and the one list of kinds. Does no I/O.

pub mod crawl;
pub mod gamebook;
pub mod ladder;
pub mod maze;
mod outline;
pub mod placements;
pub mod quest;
pub mod records;
pub mod review;
pub mod shelves;
pub mod tabletop;

use std::any::Any;
use std::sync::Arc;

pub use outline::{Badge, Card, Outline};

use records::{Changed, Request, Table};

use crate::files::Files;
use crate::play::playtest::RandomPlay;
use crate::play::{Balance, Playable, Screen};
use crate::problem::Problem;
use crate::text::Edit;

pub const KINDS: &[&Kind] = &[
    &gamebook::KIND,
    &quest::KIND,
    &ladder::KIND,
    &crawl::KIND,
    &maze::KIND,
];

const OUR_FOLDER: &str = "turnto/";

pub struct Kind {
    pub name: &'static str,
    /// What users call it, and a line on what it is.
    pub title: &'static str,
    pub description: &'static str,
    /// What a player is in, such as "scene" or "level".
    pub place: &'static str,
    /// Its original program reads only code page 437 with CRLF.
    pub is_dos: bool,
    /// A module is the one file that `reveals` it, so a folder of them is a library.
    pub is_one_file: bool,
    /// Whether a file of this name is part of such a module.
    pub claims: fn(&str) -> bool,
    /// Whether a file of this name shows that its folder is such a module.
    pub reveals: fn(&str) -> bool,
    /// The first is the default.
    pub presets: &'static [Preset],
    pub read: fn(&Files) -> Box<dyn Model>,
}

impl Kind {
    /// Saved files, as a module of this kind reads and writes them.
    pub fn adopt(&self, files: Files) -> Files {
        if self.is_dos {
            files.for_dos(is_games_file)
        } else {
            files
        }
    }
}

/// A small working module to start from.
pub struct Preset {
    pub name: &'static str,
    pub description: &'static str,
    /// The files of a new module with this title.
    pub files: fn(&str) -> Vec<Edit>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct CheckOptions {
    /// Report everything that the original program could not run.
    pub classic: bool,
}

/// All that is derived from a module's text.
pub trait Model: Any + Send + Sync {
    /// Reads again the files that changed.
    fn update(&mut self, files: &Files, changed: &[String]);

    fn title(&self) -> Option<&str>;

    fn outline(&self) -> &Arc<Outline>;

    /// What the map shows of a node of the outline.
    fn card(&self, node: usize) -> Card;

    /// What the map writes on the link between two nodes.
    fn link_label(&self, from: usize, to: usize) -> String;

    fn check(&self, files: &Files, options: CheckOptions) -> Vec<Problem>;

    fn rules(&self) -> Arc<dyn Playable>;

    fn random_play(&self) -> Arc<dyn RandomPlay>;

    /// Whether editing this file can change how a game goes.
    fn bears_on_play(&self, file: &str) -> bool {
        !is_editors_file(file)
    }

    /// The module's record-like data, in the order in which to list it.
    fn tables(&self) -> &[Table] {
        &[]
    }

    /// The edits that make a change to one of the tables, or a sentence on why it cannot be made.
    fn change(&self, _: &Files, table: &Table, _: &Request) -> Result<Changed, String> {
        Err(format!("{} cannot be changed here.", table.name))
    }

    /// How a record will look to the player.
    fn preview(&self, _: &Files, _: &Table, _record: usize) -> Option<Screen> {
        None
    }

    fn balance(&self) -> Option<Arc<dyn Balance>> {
        None
    }
}

/// Whether a file is one that the editor keeps in a module of any kind.
pub fn is_editors_file(name: &str) -> bool {
    let folder = name.get(..OUR_FOLDER.len());
    name.eq_ignore_ascii_case(placements::FILE)
        || folder.is_some_and(|folder| folder.eq_ignore_ascii_case(OUR_FOLDER))
}

/// Whether a DOS game would read this file of its module. None reads TOML.
pub fn is_games_file(name: &str) -> bool {
    !is_editors_file(name) && !name.to_ascii_lowercase().ends_with(".toml")
}

/// The kind of module that a folder with these files is, or else holds as single files.
pub fn detect(names: &[String]) -> Option<&'static Kind> {
    KINDS
        .iter()
        .copied()
        .filter(|kind| names.iter().any(|name| (kind.reveals)(name)))
        .min_by_key(|kind| kind.is_one_file)
}
