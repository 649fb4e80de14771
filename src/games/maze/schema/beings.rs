//! Classes, alignments and monsters.

use super::{
    DEEPEST_LEVEL, FREQUENCY, MILLION, NAME, SHALLOWEST, advantage, dice, number, percent,
};
use crate::kind::Badge;
use crate::kind::records::toml::TableSchema;
use crate::kind::records::{Field, Sort};
use crate::play::Ink;

const TITLES: Sort = Sort::List { noun: "title", item: &Sort::Line, most: 50 };

#[rustfmt::skip]
const CLASS_FIELDS: &[Field] = &[
    NAME,
    Field::new("description", "Description", Sort::Line),
    advantage("dexterity", "Dexterity").section("At the start").column()
        .help("Added to what the player has, as are the next two."),
    advantage("strength", "Strength").column(),
    advantage("intelligence", "Intelligence").column(),
    number("mana", "Mana", 0, MILLION),
    percent("defusing", "Defusing (%)").help("The chance against a trapped chest."),
    number("experience", "Experience", 1, MILLION).section("With each level").column()
        .help("For level 2. It doubles for each level after."),
    dice("hit_point_gain", "Hit points gained"),
    dice("mana_gain", "Mana gained"),
    dice("dexterity_gain", "Dexterity gained").help("A range such as -1-2 may also lose a point."),
    dice("strength_gain", "Strength gained"),
    dice("intelligence_gain", "Intelligence gained"),
    Field::new("titles", "Titles", TITLES).help("From level 1. The last serves from then on."),
];

pub(crate) const CLASSES: TableSchema = TableSchema {
    help: "The professions that a player chooses among.",
    defaults: r#"
        mana = 4
        defusing = 35
        experience = 60
        hit_point_gain = "5-8"
        mana_gain = "1-3"
        dexterity_gain = "0-1"
        strength_gain = "0-1"
        intelligence_gain = "0-1"
    "#,
    is_required: true,
    is_rooted: true,
    summary: |own| own.text("description").into(),
    ..TableSchema::list("Classes", "class", "classes.toml", CLASS_FIELDS)
};

/// Black would not show.
const COLOURS: &[&str] = Ink::NAMES.as_slice().split_at(1).1;

#[rustfmt::skip]
const ALIGNMENT_FIELDS: &[Field] = &[
    NAME,
    Field::new("colour", "Colour", Sort::OneOf(COLOURS)).column(),
    Field::new("when_struck", "When struck", Sort::OptionalName("Alignments")).column()
        .help("What it turns into. Whatever is struck fights back."),
    percent("attacks", "Attacks (%)").section("On its turn, it tries these in order").column()
        .help("The player in its room. With 0 it is peaceful."),
    percent("takes", "Takes (%)").column().help("All that lies in its room."),
    percent("robs", "Robs (%)").help("Something that the player carries and is not using."),
    percent("hunts", "Hunts (%)").column().help("A step towards a player who is near."),
    percent("wanders", "Wanders (%)").help("A step in any direction."),
];

pub(crate) const ALIGNMENTS: TableSchema = TableSchema {
    help: "How monsters behave, and the colours that they wear.",
    defaults: "colour = \"light red\"\nwanders = 50",
    is_required: true,
    is_rooted: true,
    summary: |own| format!("{}, attacks {}%", own.text("colour"), own.number("attacks")),
    ..TableSchema::list("Alignments", "alignment", "alignments.toml", ALIGNMENT_FIELDS)
};

#[rustfmt::skip]
const MONSTER_FIELDS: &[Field] = &[
    NAME,
    Field::new("alignment", "Alignment", Sort::Name("Alignments")).column(),
    dice("hit_points", "Hit points").section("In a fight").column()
        .help("On its first level. It grows stronger on each one below."),
    dice("damage", "Damage").column(),
    number("strikes", "Strikes", 1, 100),
    advantage("attack", "Attack advantage"),
    advantage("defence", "Defence advantage"),
    number("pace", "Ticks per turn", 1, 1000).help("The fewer, the quicker it moves and attacks."),
    number("experience", "Experience", 0, MILLION).section("When it dies").column(),
    dice("gold", "Gold"),
    Field::new("carries", "Carries", Sort::OptionalName("Objects")),
    percent("carry_chance", "Carries it (%)"),
    SHALLOWEST,
    DEEPEST_LEVEL,
    FREQUENCY,
];

pub(crate) const MONSTERS: TableSchema = TableSchema {
    help: "What lives in the maze, and at what depths.",
    defaults: r#"
        hit_points = "2d4"
        damage = "1-3"
        strikes = 1
        pace = 4
        experience = 8
        carry_chance = 25
        frequency = 10
    "#,
    is_required: true,
    summary: |own| {
        format!("From level {}, {} hit points", own.number("shallowest"), own.text("hit_points"))
    },
    badges: &[Badge::Fight],
    ..TableSchema::list("Monsters", "monster", "monsters.toml", MONSTER_FIELDS)
};
