//! The tables of a Crawl, as its files and forms have them.

mod dungeon;
mod heroes;
mod settings;

use crate::kind::records::toml::Schema;
use crate::kind::records::{Field, Sort};
use crate::play::Ink;

pub(crate) const SETTINGS: &str = "Settings";
pub(crate) const DIFFICULTIES: &str = "Difficulties";
pub(crate) const RACES: &str = "Races";
pub(crate) const PROFESSIONS: &str = "Professions";
pub(crate) const EQUIPMENT: &str = "Equipment";
pub(crate) const SPELLS: &str = "Spells";
pub(crate) const MONSTERS: &str = "Monsters";
pub(crate) const ENCOUNTERS: &str = "Encounters";
pub(crate) const TRAPS: &str = "Traps";
pub(crate) const MERCHANTS: &str = "Merchants";

pub(crate) const SCHEMA: Schema = Schema {
    tables: &[
        settings::TABLE,
        heroes::RACE,
        heroes::PROFESSION,
        heroes::ITEM,
        heroes::SPELL,
        dungeon::MONSTER,
        dungeon::ENCOUNTER,
        dungeon::TRAP,
        dungeon::MERCHANT,
        settings::DIFFICULTY,
    ],
};

const HIGHEST_LEVEL: i64 = 99;
const PERCENT: Sort = Sort::Number(0, 100);
const AMOUNT: Sort = Sort::Number(0, 1_000_000);
const STATISTIC: Sort = Sort::Number(1, 999);
const DIE: Sort = Sort::Number(1, 1000);
const LEVEL: Sort = Sort::Number(1, HIGHEST_LEVEL);

const NAME: Field = Field::new("name", "Name", Sort::Line);
const TEXT: Field = Field::new("text", "Description", Sort::Prose).help("What the player reads.");
const COLOUR: Field = Field::new("colour", "Colour", Sort::OneOf(&Ink::NAMES));
const CHANCE: Field = Field::new("chance", "Chance (%)", PERCENT).column();

const fn roll(key: &'static str, label: &'static str) -> Field {
    Field::new(key, label, Sort::Dice).help("A number such as 7, a range such as 3-8, or 2d6+1.")
}

const fn list(noun: &'static str, item: &'static Sort) -> Sort {
    let most = 1000;
    Sort::List { noun, item, most }
}
