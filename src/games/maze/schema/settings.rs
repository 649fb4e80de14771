//! The tables of one record each.

use super::{MILLION, OBJECT_LIST, dice, number, percent};
use crate::games::maze::realm::LARGEST_SEED;
use crate::kind::records::toml::TableSchema;
use crate::kind::records::{Field, Sort};

const FILE: &str = "maze.toml";

#[rustfmt::skip]
const MAZE_FIELDS: &[Field] = &[
    Field::new("title", "Title", Sort::Line),
    Field::new("introduction", "Introduction", Sort::Prose),
    number("seed", "Seed", 0, LARGEST_SEED).section("The shape of a level")
        .help("0 digs a new maze for each game. Any other number is always the same maze."),
    number("columns", "Rooms across", 2, 30),
    number("rows", "Rooms down", 2, 30),
    percent("loops", "Loops (%)").help("The walls that are knocked through, giving ways to run."),
    number("feet", "Feet per level", 1, 1000),
    number("descent_experience", "Experience to descend", 0, MILLION)
        .help("For the second level. It doubles for each one below."),
    number("monsters", "Monsters", 0, 200).section("On each level"),
    number("things", "Things", 0, 200).help("What they are is set in Finds."),
    dice("gold", "A heap of gold"),
    percent("growth", "Growth (%)")
        .help("With each level down, heaps of gold grow by this much, and so do monsters."),
];

pub(crate) const MAZE: TableSchema = TableSchema {
    help: "The module's title, and how its levels are made.",
    defaults: r#"
        columns = 10
        rows = 6
        loops = 18
        feet = 50
        descent_experience = 60
        monsters = 10
        things = 18
        gold = "3d8"
        growth = 20
    "#,
    summary: |own| format!("{} by {} rooms", own.number("columns"), own.number("rows")),
    ..TableSchema::single("Maze", "", FILE, MAZE_FIELDS)
};

#[rustfmt::skip]
const CHARACTER_FIELDS: &[Field] = &[
    Field::new("name", "Name", Sort::Line).help("Until the player changes it."),
    dice("attribute", "Each attribute").help("Dexterity, strength and intelligence, as rolled."),
    percent("free_points", "Free points"),
    dice("hit_points", "Hit points"),
    number("carrying", "Weight at level 1", 0, MILLION).section("Carrying"),
    number("carrying_per_level", "More each level", 0, MILLION),
    percent("heals_over", "Heals over").section("Regeneration")
        .help("With dexterity over this, walking heals. With strength over it, resting does."),
    percent("walking_heal", "Each step (%)").help("Of all the hit points."),
    percent("resting_heal", "Each idle tick (%)"),
    number("mana_slowness", "Mana slowness", 1, 10_000)
        .help("Each tick brings back intelligence divided by this."),
];

pub(crate) const CHARACTER: TableSchema = TableSchema {
    help: "What every character starts with, whatever the class.",
    defaults: r#"
        name = "Wanderer"
        attribute = "9-11"
        free_points = 7
        hit_points = "19-21"
        carrying = 50
        carrying_per_level = 10
        heals_over = 17
        walking_heal = 4
        resting_heal = 4
        mana_slowness = 40
    "#,
    summary: |own| format!("{} free points", own.number("free_points")),
    ..TableSchema::single("Character", "character", FILE, CHARACTER_FIELDS)
};

#[rustfmt::skip]
const COMBAT_FIELDS: &[Field] = &[
    percent("hit_chance", "Chance to hit (%)").help("When attack and defence are equal."),
    percent("advantage_step", "Each advantage (%)")
        .help("What each point of attack adds, and each point of defence takes away."),
    number("dexterity_per_strike", "Dexterity per strike", 1, 100),
    number("usual_attribute", "Usual attribute", 1, 100)
        .help("Twice this strength doubles a blow, and twice this intelligence a spell."),
    dice("bare_hands", "Bare hands"),
    percent("spell_floor", "Spells fail up to").section("Spells and traps")
        .help("With this intelligence or less, a spell hardly ever works."),
    percent("spell_step", "Each point over (%)"),
    percent("defusing_step", "Defusing per point (%)")
        .help("For each point of dexterity over the usual."),
];

pub(crate) const COMBAT: TableSchema = TableSchema {
    help: "How the attributes turn into blows, spells and steady hands.",
    defaults: r#"
        hit_chance = 65
        advantage_step = 4
        dexterity_per_strike = 9
        usual_attribute = 10
        bare_hands = "1-2"
        spell_floor = 6
        spell_step = 7
        defusing_step = 2
    "#,
    summary: |own| format!("{}% to hit", own.number("hit_chance")),
    ..TableSchema::single("Combat", "combat", FILE, COMBAT_FIELDS)
};

#[rustfmt::skip]
const TIME_FIELDS: &[Field] = &[
    number("tick", "Tick (milliseconds)", 50, 60_000).help("Each command takes one tick more."),
    number("arrivals", "Ticks per arrival", 1, MILLION)
        .help("On average, until a new monster takes the place of a dead one."),
    percent("scent", "Scent (rooms)").help("How far off a hunter can find the player."),
];

pub(crate) const TIME: TableSchema = TableSchema {
    help: "How fast the maze lives.",
    defaults: "tick = 600\narrivals = 25\nscent = 4",
    summary: |own| format!("A tick is {} ms", own.number("tick")),
    ..TableSchema::single("Time", "time", FILE, TIME_FIELDS)
};

/// After gold, their keys are the sorts of object.
const FINDS_FIELDS: &[Field] = &[
    percent("gold", "Gold (%)"),
    percent("weapon", "Weapons (%)"),
    percent("shield", "Shields (%)"),
    percent("armour", "Armour (%)"),
    percent("potion", "Potions (%)"),
    percent("staff", "Staffs (%)"),
    percent("chest", "Chests (%)"),
    percent("gem", "Gems (%)"),
    percent("treasure", "Treasures (%)"),
];

pub(crate) const FINDS: TableSchema = TableSchema {
    help: "What lies about in the maze. The chances must come to 100.",
    summary: |_| "What lies about".into(),
    ..TableSchema::single("Finds", "finds", FILE, FINDS_FIELDS)
};

#[rustfmt::skip]
const TOWN_FIELDS: &[Field] = &[
    Field::new("name", "Name", Sort::Line),
    Field::new("description", "Description", Sort::Prose),
    percent("pays", "Pays (%)").help("Of a price. Gems and treasures fetch all of it."),
    number("gold_per_point", "Gold per experience", 1, MILLION),
    Field::new("stock", "Sells", OBJECT_LIST).help("Lost and sold objects join these."),
];

pub(crate) const TOWN: TableSchema = TableSchema {
    help: "The town above the first level, where time stands still.",
    defaults: "name = \"Town\"\npays = 40\ngold_per_point = 2",
    summary: |own| own.text("name").into(),
    ..TableSchema::single("Town", "town", "town.toml", TOWN_FIELDS)
};
