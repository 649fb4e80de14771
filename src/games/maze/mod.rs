//! A real-time maze with no last level, by the rules of Lucifer's Realm.

mod cards;
mod check;
mod compile;
mod engine;
mod level;
mod preset;
pub(crate) mod realm;
mod schema;
mod survey;

pub use engine::Maze;
pub(crate) use survey::Sighting;
pub use survey::Survey;

use std::sync::Arc;

use crate::files::{Conventions, Files};
use crate::kind::records::toml::{Database, Module, Ruleset, Schema};
use crate::kind::tabletop::Survival;
use crate::kind::{Kind, Model};
use crate::play::{Balance, Screen};
use crate::problem::Problem;

pub const KIND: Kind = Kind {
    name: "maze",
    title: "Maze",
    description: "Endless random levels in real time, by the rules of Lucifer's Realm.",
    how_to_play: "Make a character, and go down from the town into a maze that is never the same twice. Time runs while you think, and so do the monsters, unless you pause it.\nWalk with the arrow keys, or with the arrows under the map. Click any other action, or type it and press Enter: the first letters are enough. Type help for the list.",
    place: "depth",
    conventions: Conventions { settings: "maze.toml", is_dos: false },
    is_one_file: false,
    claims: |file| schema::SCHEMA.claims(file),
    reveals: |file| schema::SCHEMA.reveals(file),
    presets: preset::PRESETS,
    read: |files| Box::new(Module::<Maze>::read(files)),
    play: |files, _| Module::<Maze>::read(files).rules(),
};

impl Ruleset for Maze {
    const SCHEMA: &'static Schema = &schema::SCHEMA;

    fn compile(database: &Database) -> Self {
        Self::new(compile::realm(database))
    }

    fn check(&self, database: &Database, files: &Files) -> Vec<Problem> {
        check::problems(&self.realm, database, files)
    }

    fn preview(&self, _: &Database, table: &str, record: usize) -> Option<Screen> {
        cards::preview(&self.realm, table, record)
    }

    fn balance(self: Arc<Self>) -> Arc<dyn Balance> {
        Arc::new(Survival(engine::Sensible(self.realm.clone())))
    }
}
