//! `crawl.toml`: the title, and the figures that belong to no other table.

use super::{
    AMOUNT, DIE, DIFFICULTIES, HIGHEST_LEVEL, MERCHANTS, NAME, PERCENT, SETTINGS, STATISTIC, TEXT,
};
use crate::kind::records::toml::TableSchema;
use crate::kind::records::{Field, Sort};

const LEVELS: Sort = Sort::List { noun: "level", item: &AMOUNT, most: HIGHEST_LEVEL as usize - 1 };

const FIELDS: &[Field] = &[
    Field::new("title", "Title", Sort::Line),
    Field::new("author", "Author", Sort::Line),
    Field::new("intro", "Opening words", Sort::Prose),
    Field::new("ending", "Words on winning", Sort::Prose),
    Field::new("gold", "Gold", AMOUNT).section("The start"),
    Field::new("shop", "Opening shop", Sort::OptionalName(MERCHANTS)),
    Field::new("health_per_strength", "Health per Strength", STATISTIC)
        .help("A new hero's health is this many times their Strength."),
    Field::new("monster_chance", "Monster (%)", PERCENT)
        .section("The next room")
        .help("The three chances must come to 100."),
    Field::new("trap_chance", "Trap (%)", PERCENT),
    Field::new("merchant_chance", "Merchant (%)", PERCENT),
    Field::new("rooms", "Descriptions", super::list("description", &Sort::Line))
        .help("One of these opens each room that holds a monster or a trap."),
    Field::new("levels", "Experience to leave", LEVELS)
        .section("Levels")
        .help("The total that takes a hero beyond level 1, then beyond level 2, and so on."),
    Field::new("victory", "Experience to win", AMOUNT).help("With 0, the dungeon has no end."),
    Field::new("die", "Sides of the die", DIE)
        .section("Fights")
        .help("Rolled for initiative, blows, flight, traps and saves."),
    Field::new("poison_die", "Poison die", DIE)
        .help("Poison takes hold when this die shows the hero's Strength or more."),
    Field::new("poison_damage", "Poison damage", AMOUNT).help("Lost in each round of a fight."),
    Field::new("gold_spread", "Spread of gold (%)", PERCENT)
        .help("How far a monster's gold may lie from its average."),
    Field::new("fair_charisma", "Charisma for list price", STATISTIC).section("Prices"),
    Field::new("discount", "Discount a point (%)", PERCENT)
        .help("Taken off for each point of Charisma above that, and added for each below."),
    Field::new("rest_least", "Always restores", AMOUNT).section("Rest"),
    Field::new("rest_share", "And up to (%)", PERCENT).help("Of full health, and of full mana."),
];

pub(crate) const TABLE: TableSchema = TableSchema {
    help: "The story, and the figures that hold all through the dungeon.",
    defaults: "gold = 150\nhealth_per_strength = 2\n\
        monster_chance = 75\ntrap_chance = 10\nmerchant_chance = 15\n\
        levels = [150, 360, 690, 1140, 1710, 2400, 3210, 4140, 5190]\n\
        die = 12\npoison_die = 19\npoison_damage = 2\ngold_spread = 50\n\
        fair_charisma = 7\ndiscount = 4\nrest_least = 3\nrest_share = 50",
    summary: |settings| settings.text("title").into(),
    ..TableSchema::single(SETTINGS, "", "crawl.toml", FIELDS)
};

const DIFFICULTY_FIELDS: &[Field] = &[
    NAME,
    TEXT,
    Field::new("damage", "Monsters' blows (%)", Sort::Number(1, 1000))
        .column()
        .help("Of the damage that Monsters gives, before armour."),
    Field::new("breather", "Breather (%)", PERCENT)
        .column()
        .help("Of full health and mana, regained after winning a fight."),
    Field::new("poison_fades", "Poison ends with a win", Sort::Flag),
    Field::new("level_restores", "A new level restores all", Sort::Flag)
        .help("Health and mana become full, and poison is cured."),
];

pub(crate) const DIFFICULTY: TableSchema = TableSchema {
    help: "With several, the player picks one. The Odds pane can plot each. \
        With none, the other tables hold as they stand.",
    defaults: "damage = 100",
    is_rooted: true,
    summary: |difficulty| difficulty.text("text").into(),
    ..TableSchema::list(DIFFICULTIES, "difficulty", "crawl.toml", DIFFICULTY_FIELDS)
};
