//! The Crawl: room after room of monsters, traps and merchants, by Nordgar Dungeon's rules.

mod check;
pub mod engine;
mod player;
mod preview;
pub mod rules;
mod schema;
mod words;

pub use player::Sensible;

use std::sync::Arc;

use crate::files::Conventions;
use crate::kind::records::toml::{Database, Module, Ruleset, Schema, quoted};
use crate::kind::tabletop::Survival;
use crate::kind::{Kind, Model, Preset};
use crate::play::{Balance, Screen};
use crate::problem::Problem;
use crate::text::Edit;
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
    presets: &[Preset {
        name: "cellars",
        description: "Two professions and three levels, with a little in every table.",
        files: preset,
    }],
    read: |files| Box::new(Module::<Rules>::read(files)),
    play: |files, _| Module::<Rules>::read(files).rules(),
};

fn preset(title: &str) -> Vec<Edit> {
    let settings = include_str!("preset/crawl.toml");
    let settings = format!("title = {}\n{settings}", quoted(title));
    vec![
        Edit::write("crawl.toml", settings),
        Edit::write("races.toml", include_str!("preset/races.toml")),
        Edit::write("professions.toml", include_str!("preset/professions.toml")),
        Edit::write("equipment.toml", include_str!("preset/equipment.toml")),
        Edit::write("spells.toml", include_str!("preset/spells.toml")),
        Edit::write("monsters.toml", include_str!("preset/monsters.toml")),
        Edit::write("encounters.toml", include_str!("preset/encounters.toml")),
        Edit::write("traps.toml", include_str!("preset/traps.toml")),
        Edit::write("merchants.toml", include_str!("preset/merchants.toml")),
    ]
}

impl Ruleset for Rules {
    const SCHEMA: &'static Schema = &schema::SCHEMA;

    fn compile(database: &Database) -> Self {
        Self::read(database)
    }

    fn check(&self, database: &Database) -> Vec<Problem> {
        check::problems(self, database)
    }

    fn preview(&self, _: &Database, table: &str, record: usize) -> Option<Screen> {
        preview::of(self, table, record)
    }

    fn balance(self: Arc<Self>) -> Arc<dyn Balance> {
        Arc::new(Survival(Sensible(self)))
    }
}
