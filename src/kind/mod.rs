//! What a kind of module provides, and the parts that kinds share. Does no I/O.

mod chapters;
mod last_export;
mod outline;
pub mod placements;
pub mod records;
pub(crate) mod review;
pub mod saved_games;
mod scans;
pub mod sidecar;
mod sources;
pub mod sync_leftovers;
pub mod tabletop;
pub mod unknown_encoding;

pub use chapters::{Chapter, Chapters};
pub use last_export::{Bleed, LastExport, Playing};
pub(crate) use outline::{Badge, Card, Outline};
pub use scans::{Area, ScannedLine, ScannedPage, Scans};
pub(crate) use scans::{PAGES_FILE, WHOLE_SIDE};
pub(crate) use sources::{KeptPassage, SOURCE_FILE, keep_passages, kept_passages};

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use crate::files::{Conventions, Files, is_editors_file};
use crate::play::playtest::RandomPlay;
use crate::play::{Balance, Playable, Screen};
use crate::problem::Problem;
use crate::text::Edit;
use records::{Changed, Request, Table};

pub struct Kind {
    pub name: &'static str,
    /// What users call it, and a line on what it is.
    pub title: &'static str,
    pub description: &'static str,
    /// For a player, one paragraph a line. A gamebook has a page of its own instead.
    pub how_to_play: &'static str,
    /// What a player is in, such as "scene" or "level".
    pub place: &'static str,
    pub conventions: Conventions,
    /// A module is the one file that `reveals` it, so a folder of them is a library.
    pub is_one_file: bool,
    /// Whether a file of this name is part of such a module.
    pub claims: fn(&str) -> bool,
    /// Whether a file of this name shows that its folder is such a module.
    pub reveals: fn(&str) -> bool,
    /// The first is the default.
    pub presets: &'static [Preset],
    pub read: fn(&Files) -> Box<dyn Model>,
    pub play: Play,
}

/// A module's rules alone, narrated in these words if its kind has any. It goes through no
/// `dyn Model`, which would bring every check and edit into a playable page.
pub type Play = fn(&Files, BTreeMap<String, String>) -> Arc<dyn Playable>;

impl Kind {
    /// Saved files, as a module of this kind reads and writes them.
    pub(crate) fn adopt(&self, files: Files) -> Files {
        files.keeping_to(self.conventions)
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

    fn chapters(&self) -> Arc<Chapters> {
        static NONE: LazyLock<Arc<Chapters>> = LazyLock::new(Arc::default);
        NONE.clone()
    }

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
