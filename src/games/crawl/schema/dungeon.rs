//! What the rooms hold.

use super::{
    AMOUNT, CHANCE, COLOUR, ENCOUNTERS, EQUIPMENT, LEVEL, MERCHANTS, MONSTERS, NAME, PERCENT,
    SPELLS, STATISTIC, TEXT, TRAPS, list, roll,
};
use crate::kind::Badge;
use crate::kind::records::toml::TableSchema;
use crate::kind::records::{Field, Sort};
use crate::text::count;

const POISON: Field = Field::new("poison", "Poisonous", Sort::Flag);
const EXPERIENCE: Field = Field::new("experience", "Experience", AMOUNT).column();
const CASTING: Sort = Sort::Group(&[Field::new("spell", "Spell", Sort::Name(SPELLS)), CHANCE]);

const MONSTER_FIELDS: &[Field] = &[
    NAME,
    TEXT,
    COLOUR,
    Field::new("strength", "Strength", STATISTIC).section("In a fight"),
    Field::new("agility", "Agility", STATISTIC),
    Field::new("mind", "Mind", STATISTIC),
    Field::new("health", "Health", Sort::Number(1, 1_000_000)).column(),
    roll("damage", "Damage").column(),
    Field::new("armour", "Armour (%)", PERCENT),
    POISON,
    Field::new("mana", "Mana", AMOUNT).section("Magic"),
    Field::new("spells", "Casts", list("spell", &CASTING))
        .help("Each has its chance on every turn, while the mana lasts. Otherwise it attacks."),
    Field::new("gold", "Average gold", AMOUNT).section("Reward"),
    EXPERIENCE,
];

pub(crate) const MONSTER: TableSchema = TableSchema {
    help: "A monster appears once Encounters lists it for a level.",
    defaults: "colour = 'light red'\nstrength = 5\nagility = 5\nmind = 5\nhealth = 10\n\
        damage = '3-6'\nexperience = 20",
    summary: |monster| {
        let (health, damage) = (monster.number("health"), monster.text("damage"));
        format!("{health} health, {damage} damage")
    },
    badges: &[Badge::Fight],
    ..TableSchema::list(MONSTERS, "monster", "monsters.toml", MONSTER_FIELDS)
};

const MEETING: Sort = Sort::Group(&[
    Field::new("monster", "Monster", Sort::Name(MONSTERS)),
    CHANCE,
    Field::new("with", "With", Sort::OptionalName(MONSTERS)),
    Field::new("number", "How many", Sort::Line),
]);

const ENCOUNTER_FIELDS: &[Field] = &[
    Field::new("level", "Level", LEVEL).help("It holds from this level until the next one listed."),
    Field::new("monsters", "Meets", list("monster", &MEETING)).column()
        .help("The chances must come to 100. A monster may come with others: one, unless you say how many, as in 2 or 0-1."),
];

pub(crate) const ENCOUNTER: TableSchema = TableSchema {
    help: "The monsters that a hero of each level meets.",
    is_rooted: true,
    summary: |level| count(level.list("monsters").len(), "encounter"),
    ..TableSchema::list(ENCOUNTERS, "encounter", "encounters.toml", ENCOUNTER_FIELDS)
};

const TRAP_FIELDS: &[Field] = &[
    NAME,
    TEXT,
    CHANCE.help("Among the traps, whose chances must come to 100."),
    Field::new("difficulty", "Difficulty", AMOUNT)
        .column()
        .help("The die plus Agility must be more than this."),
    roll("damage", "Damage").column(),
    POISON,
    EXPERIENCE,
];

pub(crate) const TRAP: TableSchema = TableSchema {
    help: "A hero who dodges or disarms a trap gains its experience. Armour is no help.",
    defaults: "difficulty = 13\ndamage = '4'\nexperience = 12",
    is_rooted: true,
    summary: |trap| {
        let (chance, damage) = (trap.number("chance"), trap.text("damage"));
        format!("{chance}% of traps, {damage} damage")
    },
    badges: &[Badge::Test],
    ..TableSchema::list(TRAPS, "trap", "traps.toml", TRAP_FIELDS)
};

const MERCHANT_FIELDS: &[Field] = &[
    NAME,
    TEXT,
    CHANCE
        .help("Among the merchants, whose chances must come to 100. The opening shop needs none."),
    Field::new("stock", "Sells", list("item", &Sort::Name(EQUIPMENT))),
];

pub(crate) const MERCHANT: TableSchema = TableSchema {
    help: "The opening shop, and those who are met on the way down.",
    is_rooted: true,
    summary: |merchant| format!("Sells {}", count(merchant.list("stock").len(), "thing")),
    ..TableSchema::list(MERCHANTS, "merchant", "merchants.toml", MERCHANT_FIELDS)
};
