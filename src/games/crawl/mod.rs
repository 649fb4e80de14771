//! The Crawl: room after room of monsters, traps and merchants, by Nordgar Dungeon's rules.

mod check;
pub mod engine;
mod player;
mod preset;
mod preview;
pub mod rules;
mod schema;
mod words;

pub use player::Sensible;

use std::sync::Arc;

use crate::files::{Conventions, Files};
use crate::kind::records::toml::{Database, Module, Ruleset, Schema};
use crate::kind::tabletop::Survival;
use crate::kind::{Kind, Model};
use crate::play::{Balance, Screen};
use crate::problem::Problem;

use rules::Rules;

pub const KIND: Kind = Kind {
    name: "crawl",
    title: "Crawl",
    description: "A hero, a purse and room after room of monsters, traps and merchants.",
    how_to_play: "Make a hero, and go from room to room through monsters, traps and merchants. Rest and spend wisely: each level is harder than the last.\nClick a choice, or press the key beside it.",
    place: "level",
    conventions: Conventions { settings: "crawl.toml", is_dos: false },
    is_one_file: false,
    claims: |file| Rules::SCHEMA.claims(file),
    reveals: |file| Rules::SCHEMA.reveals(file),
    presets: preset::PRESETS,
    read: |files| Box::new(Module::<Rules>::read(files)),
    play: |files, _| Module::<Rules>::read(files).rules(),
};

impl Ruleset for Rules {
    const SCHEMA: &'static Schema = &schema::SCHEMA;

    fn compile(database: &Database) -> Self {
        Self::read(database)
    }

    fn check(&self, database: &Database, files: &Files) -> Vec<Problem> {
        check::problems(self, database, files)
    }

    fn preview(&self, _: &Database, table: &str, record: usize) -> Option<Screen> {
        preview::of(self, table, record)
    }

    fn balance(self: Arc<Self>) -> Arc<dyn Balance> {
        Arc::new(Survival(Sensible { rules: self, difficulty: 0 }))
    }
}
