//! The files of a maze, their fields and their defaults. These forms are the Dungeon Creator.

mod beings;
mod settings;
mod things;

pub(crate) use beings::{ALIGNMENTS, CLASSES, MONSTERS};
pub(crate) use settings::{CHARACTER, COMBAT, FINDS, MAZE, TIME, TOWN};
pub(crate) use things::{BREWS, OBJECTS, SORTS, SPELLS};

use super::realm::DEEPEST;
use crate::kind::records::toml::Schema;
use crate::kind::records::{Field, Sort};

pub(crate) const SCHEMA: Schema = Schema {
    tables: &[
        MAZE, CLASSES, MONSTERS, ALIGNMENTS, OBJECTS, SPELLS, TOWN, FINDS, CHARACTER, COMBAT, TIME,
    ],
};

const MILLION: i64 = 1_000_000;

const NAME: Field = Field::new("name", "Name", Sort::Line);
const SHALLOWEST: Field =
    number("shallowest", "From level", 1, DEEPEST).section("Where it is found").column();
const DEEPEST_LEVEL: Field = number("deepest", "To level", 0, DEEPEST).help("0 is no limit.");
const FREQUENCY: Field = number("frequency", "Frequency", 0, 1000)
    .help("Beside the others there: 20 is twice as common as 10, and 0 is never.");

const fn number(key: &'static str, label: &'static str, least: i64, most: i64) -> Field {
    Field::new(key, label, Sort::Number(least, most))
}

const fn percent(key: &'static str, label: &'static str) -> Field {
    number(key, label, 0, 100)
}

const fn advantage(key: &'static str, label: &'static str) -> Field {
    number(key, label, -1000, 1000)
}

const fn dice(key: &'static str, label: &'static str) -> Field {
    Field::new(key, label, Sort::Dice)
}

const OBJECT_LIST: Sort = Sort::List { noun: "object", item: &Sort::Name("Objects"), most: 200 };
