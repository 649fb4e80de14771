//! Objects and spells.

use super::{
    DEEPEST_LEVEL, FREQUENCY, MILLION, NAME, OBJECT_LIST, SHALLOWEST, advantage, dice, number,
    percent,
};
use crate::games::maze::realm::{self, Brew, DEXTERITY, INTELLIGENCE, Power, STRENGTH};
use crate::kind::Badge;
use crate::kind::records::toml::TableSchema;
use crate::kind::records::{Field, Sort};

/// What the files call each of these.
pub(crate) const SORTS: [(&str, realm::Sort); 8] = [
    ("weapon", realm::Sort::Weapon),
    ("shield", realm::Sort::Shield),
    ("armour", realm::Sort::Armour),
    ("potion", realm::Sort::Potion),
    ("staff", realm::Sort::Staff),
    ("chest", realm::Sort::Chest),
    ("gem", realm::Sort::Gem),
    ("treasure", realm::Sort::Treasure),
];
pub(crate) const BREWS: [(&str, Brew); 6] = [
    ("hit points", Brew::HitPoints),
    ("mana", Brew::Mana),
    ("dexterity", Brew::Attribute(DEXTERITY)),
    ("strength", Brew::Attribute(STRENGTH)),
    ("intelligence", Brew::Attribute(INTELLIGENCE)),
    ("experience", Brew::Experience),
];
pub(crate) const POWERS: [(&str, Power); 5] = [
    ("fire", Power::Fire),
    ("storm", Power::Storm),
    ("healing", Power::Healing),
    ("teleport", Power::Teleport),
    ("mapping", Power::Mapping),
];

const fn words<T, const N: usize>(pairs: &[(&'static str, T); N]) -> [&'static str; N] {
    let (mut words, mut index) = ([""; N], 0);
    while index < N {
        words[index] = pairs[index].0;
        index += 1;
    }
    words
}

const POWER: Field = Field::new("power", "Power", Sort::OneOf(&words(&POWERS)))
    .help("Fire strikes one monster, and a storm all in the room.");

#[rustfmt::skip]
const OBJECT_FIELDS: &[Field] = &[
    NAME,
    Field::new("kind", "Kind", Sort::OneOf(&words(&SORTS))).column(),
    number("weight", "Weight", 0, MILLION).column(),
    number("price", "Price", 0, MILLION).column(),
    Field::new("changes", "Changes", Sort::OneOf(&words(&BREWS))).only_when("kind", &["potion"]),
    POWER.only_when("kind", &["staff"]),
    number("attack", "Attack advantage", -MILLION, MILLION)
        .only_when("kind", &["weapon", "potion", "staff"])
        .help("A weapon's aim, a potion's effect (-2 takes 2 away), or a staff's attacks."),
    advantage("defence", "Defence advantage").only_when("kind", &["weapon", "shield", "armour"]),
    dice("damage", "Damage").only_when("kind", &["weapon", "staff", "chest"])
        .help("Of each strike, or of a chest's trap. A healing staff heals this much."),
    percent("backfires", "Backfires (%)").only_when("kind", &["staff"])
        .help("Its attacks strike its user instead."),
    percent("crumbles", "Crumbles (%)").only_when("kind", &["staff"]).help("After each use."),
    percent("trapped", "Trapped (%)").only_when("kind", &["chest"]),
    dice("gold", "Gold").only_when("kind", &["chest"]),
    Field::new("holds", "Holds", OBJECT_LIST).only_when("kind", &["chest"]).help("One of these."),
    SHALLOWEST,
    DEEPEST_LEVEL,
    FREQUENCY,
];

pub(crate) const OBJECTS: TableSchema = TableSchema {
    help: "Weapons, shields, armour, potions, staffs, chests, gems and treasures.",
    defaults: "weight = 5\nprice = 20\ndamage = \"1d4\"\ncrumbles = 20\nfrequency = 10",
    is_required: true,
    summary: |own| format!("{}, {} gold", own.text("kind"), own.number("price")),
    badges: &[Badge::Item],
    ..TableSchema::list("Objects", "object", "objects.toml", OBJECT_FIELDS)
};

#[rustfmt::skip]
const SPELL_FIELDS: &[Field] = &[
    NAME,
    number("mana", "Mana", 0, MILLION).column().help("It is offered while the player has this much."),
    POWER.column(),
    dice("amount", "Amount").column().only_when("power", &["fire", "storm", "healing"])
        .help("Of damage at the usual intelligence, or of healing."),
    number("strikes", "Strikes", 1, 100).only_when("power", &["fire", "storm"]),
];

pub(crate) const SPELLS: TableSchema = TableSchema {
    help: "Anyone may try any spell for which they have the mana.",
    defaults: "mana = 3\namount = \"1d6\"",
    is_rooted: true,
    summary: |own| format!("{}, {} mana", own.text("power"), own.number("mana")),
    ..TableSchema::list("Spells", "spell", "spells.toml", SPELL_FIELDS)
};
