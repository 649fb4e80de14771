//! A module's tables, compiled for play, and the sums that need no game in progress.

mod difficulty;
mod records;
mod stats;

pub(crate) use difficulty::Difficulty;
pub(crate) use records::{Effect, Meeting, Monster, Save, Spell};
pub use records::{Profession, Purpose};
pub use stats::Stat;
pub(crate) use stats::Stats;

use serde::Deserialize;

use super::schema::{
    DIFFICULTIES, ENCOUNTERS, EQUIPMENT, MERCHANTS, MONSTERS, PROFESSIONS, RACES, SETTINGS, SPELLS,
    TRAPS,
};
use crate::kind::records::toml::{Database, RecordReader};
use crate::kind::tabletop::Roll;
use records::{Encounter, Item, Merchant, Race, Trap};

/// The most monsters that can come with another.
pub(crate) const MOST_COMPANY: i64 = 7;

pub struct Rules {
    pub settings: Settings,
    /// Never empty.
    pub difficulties: Vec<Difficulty>,
    pub races: Vec<Race>,
    pub professions: Vec<Profession>,
    pub items: Vec<Item>,
    pub spells: Vec<Spell>,
    pub monsters: Vec<Monster>,
    pub encounters: Vec<Encounter>,
    pub traps: Vec<Trap>,
    pub merchants: Vec<Merchant>,
    /// `Level 1` and so on, up to the highest.
    pub places: Vec<String>,
}

/// The fields of `crawl.toml`.
#[derive(Deserialize)]
pub struct Settings {
    pub intro: String,
    pub ending: String,
    pub gold: i64,
    pub shop: Option<usize>,
    pub health_per_strength: i64,
    pub monster_chance: i64,
    pub trap_chance: i64,
    pub merchant_chance: i64,
    pub rooms: Vec<String>,
    pub levels: Vec<i64>,
    pub victory: Option<i64>,
    pub die: i64,
    pub poison_die: i64,
    pub poison_damage: i64,
    pub gold_spread: i64,
    pub fair_charisma: i64,
    pub discount: i64,
    pub rest_least: i64,
    pub rest_share: i64,
}

impl Settings {
    fn read(entry: RecordReader) -> Self {
        let own: Self = entry.read();
        let victory = own.victory.filter(|&experience| experience > 0);
        Self { intro: own.intro.trim().into(), ending: own.ending.trim().into(), victory, ..own }
    }
}

/// To the nearest whole number, with halves going up.
fn percent_of(amount: i64, percent: i64) -> i64 {
    (amount * percent + 50) / 100
}

/// What a blow costs through armour that absorbs this percentage.
pub fn through_armour(damage: i64, armour: i64) -> i64 {
    (damage - percent_of(damage, armour)).max(1)
}

impl Rules {
    pub(crate) fn read(database: &Database) -> Self {
        let settings = Settings::read(database.single(SETTINGS));
        let levels = 1..=settings.levels.len() + 1;
        let mut difficulties: Vec<_> =
            database.entries(DIFFICULTIES).map(RecordReader::read).collect();
        if difficulties.is_empty() {
            difficulties.push(Difficulty::plain());
        }
        Self {
            settings,
            difficulties,
            races: database.entries(RACES).map(RecordReader::read).collect(),
            professions: database.entries(PROFESSIONS).map(Profession::read).collect(),
            items: database.entries(EQUIPMENT).map(Item::read).collect(),
            spells: database.entries(SPELLS).map(Spell::read).collect(),
            monsters: database.entries(MONSTERS).map(Monster::read).collect(),
            encounters: database.entries(ENCOUNTERS).map(Encounter::read).collect(),
            traps: database.entries(TRAPS).map(Trap::read).collect(),
            merchants: database.entries(MERCHANTS).map(Merchant::read).collect(),
            places: levels.map(|level| format!("Level {level}")).collect(),
        }
    }

    /// The experience that takes a hero beyond this level. `None` at the highest.
    pub fn to_leave(&self, level: i64) -> Option<i64> {
        (self.settings.levels.get(usize::try_from(level - 1).ok()?)).copied()
    }

    /// The highest level that a hero can reach before the game is won.
    pub(crate) fn last_level(&self) -> i64 {
        let victory = self.settings.victory.unwrap_or(i64::MAX);
        let levels = self.settings.levels.iter();
        1 + levels.take_while(|&&needed| needed <= victory).count() as i64
    }

    /// What a hero of this level meets.
    pub fn meetings(&self, level: i64) -> &[Meeting] {
        let reached = self.encounters.iter().rev().filter(|e| e.level <= level);
        (reached.max_by_key(|encounter| encounter.level)).map_or(&[], |e| &e.meetings)
    }

    /// The lowest level at which a monster is met.
    pub(crate) fn first_level_of(&self, monster: usize) -> Option<i64> {
        (1..=self.last_level()).find(|&level| {
            let mut met = self.meetings(level).iter().flat_map(Meeting::monsters);
            met.any(|other| other == monster)
        })
    }

    pub fn may_use(&self, profession: &Profession, item: usize) -> bool {
        self.items[item].is_for_anyone || profession.equipment.contains(&item)
    }

    pub fn price(&self, item: usize, charisma: i64) -> i64 {
        let off = self.settings.discount * (charisma - self.settings.fair_charisma);
        percent_of(self.items[item].price, (100 - off).max(0))
    }

    pub(crate) fn loot(&self, monster: &Monster) -> Roll {
        let share = |percent| percent_of(monster.gold, percent);
        let spread = self.settings.gold_spread;
        Roll::Between(share(100 - spread), share(100 + spread))
    }

    /// What a night's rest gives back of health or mana that is `full` at its most.
    pub(crate) fn rest(&self, full: i64) -> Roll {
        let least = self.settings.rest_least;
        Roll::Between(least, least + full * self.settings.rest_share / 100)
    }
}
