//! Each table's records as the engine uses them, with names turned into places in their tables.

use serde::Deserialize;

use super::{Stat, Stats};
use crate::kind::records::toml::RecordReader;
use crate::kind::tabletop::Roll;
use crate::play::Ink;

#[derive(Deserialize)]
pub struct Race {
    pub name: String,
    pub text: String,
    #[serde(flatten)]
    pub shift: Stats,
}

#[derive(Deserialize)]
pub struct Profession {
    pub name: String,
    pub text: String,
    #[serde(flatten)]
    pub start: Stats,
    /// Starting mana, in percent of Mind.
    pub mana: i64,
    pub health_gain: i64,
    pub mana_gain: i64,
    pub each_level: Stats,
    pub odd_levels: Stats,
    pub damage_bonus: i64,
    pub first_strike: i64,
    pub equipment: Vec<usize>,
    pub spells: Vec<usize>,
}

pub struct Item {
    pub name: String,
    pub purpose: Purpose,
    pub price: i64,
    pub refill: i64,
    pub is_for_anyone: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Weapon(Roll),
    /// The percentage of a blow that it absorbs.
    Armour(i64),
    Healing(Roll),
    Mana(Roll),
    Antidote,
    Camp,
    Tools,
}

pub struct Spell {
    pub name: String,
    pub text: String,
    pub ink: Ink,
    pub level: i64,
    pub mana: i64,
    pub effect: Effect,
    pub is_for_outside: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Damage(Roll),
    Heal(Roll),
    Cure,
    Haste { die: i64 },
    Vanish,
    Blind { die: i64, save: Save },
    Slay(Save),
    Barrier(Roll),
}

/// The spell works when the die plus the victim's statistic is below this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Save {
    #[serde(rename = "save")]
    pub stat: Stat,
    pub below: i64,
}

#[derive(Deserialize)]
pub struct Monster {
    pub name: String,
    pub node: String,
    pub text: String,
    #[serde(skip)]
    pub ink: Ink,
    #[serde(flatten)]
    pub stats: Stats,
    pub health: i64,
    pub damage: Roll,
    pub armour: i64,
    #[serde(rename = "poison")]
    pub is_poisonous: bool,
    pub mana: i64,
    /// Each spell, with its chance on a turn.
    #[serde(skip)]
    pub spells: Vec<(usize, i64)>,
    pub gold: i64,
    pub experience: i64,
}

pub struct Encounter {
    pub level: i64,
    pub meetings: Vec<Meeting>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meeting {
    pub monster: usize,
    pub chance: i64,
    /// Which monster comes with it, and how many.
    pub company: Option<(usize, Roll)>,
}

#[derive(Deserialize)]
pub struct Trap {
    pub name: String,
    pub node: String,
    pub text: String,
    pub chance: i64,
    pub difficulty: i64,
    pub damage: Roll,
    #[serde(rename = "poison")]
    pub is_poisonous: bool,
    pub experience: i64,
}

#[derive(Deserialize)]
pub struct Merchant {
    pub name: String,
    pub node: String,
    pub text: String,
    pub chance: i64,
    pub stock: Vec<usize>,
}

fn roll(entry: RecordReader, key: &str) -> Roll {
    let roll = entry.parsed::<Roll>(key);
    roll.filter(|roll| roll.least() >= 0).unwrap_or_default()
}

fn ink(entry: RecordReader) -> Ink {
    (Ink::ALL.get(entry.choice("colour")).copied()).unwrap_or_default()
}

/// The records that a list names, each once.
fn distinct(entry: RecordReader, key: &str) -> Vec<usize> {
    let (mut records, mut seen) = (entry.references(key), rustc_hash::FxHashSet::default());
    records.retain(|&record| seen.insert(record));
    records
}

impl Profession {
    pub(super) fn read(entry: RecordReader) -> Self {
        Self {
            equipment: distinct(entry, "equipment"),
            spells: distinct(entry, "spells"),
            ..entry.read()
        }
    }
}

impl Item {
    pub(super) fn read(entry: RecordReader) -> Self {
        let purpose = match entry.text("use") {
            "armour" => Purpose::Armour(entry.number("absorbs")),
            "healing" => Purpose::Healing(roll(entry, "restores")),
            "mana" => Purpose::Mana(roll(entry, "restores")),
            "antidote" => Purpose::Antidote,
            "camp" => Purpose::Camp,
            "tools" => Purpose::Tools,
            _ => Purpose::Weapon(roll(entry, "damage")),
        };
        Self {
            name: entry.title().into(),
            purpose,
            price: entry.number("price"),
            refill: if purpose.is_gear() { 0 } else { entry.number("refill") },
            is_for_anyone: entry.flag("anyone"),
        }
    }
}

impl Purpose {
    /// It is kept, and never used up.
    pub(crate) fn is_gear(self) -> bool {
        matches!(self, Self::Weapon(_) | Self::Armour(_))
    }

    pub(crate) fn is_potion(self) -> bool {
        matches!(self, Self::Healing(_) | Self::Mana(_) | Self::Antidote)
    }
}

impl Spell {
    pub(super) fn read(entry: RecordReader) -> Self {
        let (amount, die, save) = (roll(entry, "amount"), entry.number("die"), entry.read());
        let effect = match entry.text("effect") {
            "heal" => Effect::Heal(amount),
            "cure" => Effect::Cure,
            "haste" => Effect::Haste { die },
            "vanish" => Effect::Vanish,
            "blind" => Effect::Blind { die, save },
            "slay" => Effect::Slay(save),
            "barrier" => Effect::Barrier(amount),
            _ => Effect::Damage(amount),
        };
        Self {
            name: entry.title().into(),
            text: entry.text("text").into(),
            ink: ink(entry),
            level: entry.number("level"),
            mana: entry.number("mana"),
            effect,
            is_for_outside: entry.flag("outside")
                && !effect.is_hostile()
                && effect != Effect::Vanish,
        }
    }
}

impl Effect {
    /// It is cast at an enemy, rather than on the caster.
    pub(crate) fn is_hostile(self) -> bool {
        matches!(self, Self::Damage(_) | Self::Blind { .. } | Self::Slay(_))
    }
}

impl Monster {
    pub(super) fn read(entry: RecordReader) -> Self {
        let casting = |one: RecordReader| Some((one.reference("spell")?, one.number("chance")));
        let spells = entry.groups("spells").into_iter().filter_map(casting).collect();
        Self { ink: ink(entry), damage: roll(entry, "damage"), spells, ..entry.read() }
    }
}

impl Encounter {
    pub(super) fn read(entry: RecordReader) -> Self {
        let meeting = |one: RecordReader| {
            let number = match one.text("number").trim() {
                "" => Roll::exactly(1),
                _ => roll(one, "number"),
            };
            Some(Meeting {
                monster: one.reference("monster")?,
                chance: one.number("chance"),
                company: one.reference("with").map(|with| (with, number)),
            })
        };
        Self {
            level: entry.number("level"),
            meetings: entry.groups("monsters").into_iter().filter_map(meeting).collect(),
        }
    }
}

impl Meeting {
    /// The monsters that it can bring.
    pub(crate) fn monsters(&self) -> impl Iterator<Item = usize> + use<> {
        let company = self.company.filter(|(_, number)| number.most() > 0);
        let (all, is_met) = ([Some(self.monster), company.map(|c| c.0)], self.chance > 0);
        all.into_iter().flatten().filter(move |_| is_met)
    }
}

impl Trap {
    pub(super) fn read(entry: RecordReader) -> Self {
        Self { damage: roll(entry, "damage"), ..entry.read() }
    }
}

impl Merchant {
    pub(super) fn read(entry: RecordReader) -> Self {
        Self { stock: distinct(entry, "stock"), ..entry.read() }
    }
}
