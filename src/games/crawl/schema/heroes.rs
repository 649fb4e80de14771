//! What a hero is, carries and casts.

use super::{
    AMOUNT, COLOUR, DIE, EQUIPMENT, LEVEL, NAME, PERCENT, PROFESSIONS, RACES, SPELLS, STATISTIC,
    TEXT, list, roll,
};
use crate::kind::Badge;
use crate::kind::records::toml::TableSchema;
use crate::kind::records::{Field, Sort};

const fn statistics(sort: Sort) -> [Field; 4] {
    [
        Field::new("strength", "Strength", sort).column(),
        Field::new("agility", "Agility", sort).column(),
        Field::new("mind", "Mind", sort).column(),
        Field::new("charisma", "Charisma", sort).column(),
    ]
}

const SHIFTS: [Field; 4] = statistics(Sort::Number(-99, 99));
const STARTS: [Field; 4] = statistics(STATISTIC);
const GAINS: Sort = Sort::Group(&statistics(Sort::Number(0, 99)));

const RACE_FIELDS: &[Field] = &[
    NAME,
    TEXT,
    SHIFTS[0].section("Added to the profession's statistics"),
    SHIFTS[1],
    SHIFTS[2],
    SHIFTS[3],
];

pub(crate) const RACE: TableSchema = TableSchema {
    help: "The player picks one. It shifts the statistics that their profession gives.",
    is_required: true,
    is_rooted: true,
    summary: |race| race.text("text").into(),
    ..TableSchema::list(RACES, "race", "races.toml", RACE_FIELDS)
};

const PROFESSION_FIELDS: &[Field] = &[
    NAME,
    TEXT,
    STARTS[0].section("At the start").help("Gives health, and helps blows to land."),
    STARTS[1].help("Helps to strike first, to dodge and to flee."),
    STARTS[2].help("Gives mana, and resists monsters' spells."),
    STARTS[3].help("Lowers prices."),
    Field::new("mana", "Mana (% of Mind)", Sort::Number(0, 10_000)),
    Field::new("health_gain", "Health", AMOUNT).section("Gains with each level"),
    Field::new("mana_gain", "Mana", AMOUNT),
    Field::new("each_level", "Every level", GAINS),
    Field::new("odd_levels", "Also at 3, 5, 7…", GAINS),
    Field::new("damage_bonus", "Extra damage", AMOUNT)
        .section("Talents")
        .help("Added to every blow."),
    Field::new("first_strike", "First strike (times)", Sort::Number(1, 100))
        .help("Multiplies the damage of a blow struck before any monster has moved."),
    Field::new("equipment", "May use", list("item", &Sort::Name(EQUIPMENT)))
        .help("Besides the equipment that anyone may use."),
    Field::new("spells", "Learns", list("spell", &Sort::Name(SPELLS)))
        .help("Each comes at the level that the spell gives."),
];

pub(crate) const PROFESSION: TableSchema = TableSchema {
    help: "The player picks one. It decides how they grow, and what they may use and cast.",
    defaults: "strength = 7\nagility = 7\nmind = 7\ncharisma = 7\nhealth_gain = 3",
    is_required: true,
    is_rooted: true,
    summary: |profession| profession.text("text").into(),
    ..TableSchema::list(PROFESSIONS, "profession", "professions.toml", PROFESSION_FIELDS)
};

const USES: &[&str] = &["weapon", "armour", "healing", "mana", "antidote", "camp", "tools"];
const SUPPLIES: &[&str] = USES.split_at(2).1;

const ITEM_FIELDS: &[Field] = &[
    NAME,
    Field::new("use", "Use", Sort::OneOf(USES))
        .column()
        .help("A camp allows one rest, and tools disarm one trap."),
    Field::new("price", "List price", AMOUNT).column(),
    roll("damage", "Damage").only_when("use", &["weapon"]),
    Field::new("absorbs", "Absorbs (%)", PERCENT).only_when("use", &["armour"]),
    roll("restores", "Restores").only_when("use", &["healing", "mana"]),
    Field::new("refill", "Refilled to", Sort::Number(0, 99))
        .only_when("use", SUPPLIES)
        .help("Gaining a level brings the hero's stock up to this."),
    Field::new("anyone", "Anyone may use it", Sort::Flag)
        .help("Otherwise, only the professions that list it."),
];

pub(crate) const ITEM: TableSchema = TableSchema {
    help: "Weapons, armour and supplies. Merchants list what they sell.",
    defaults: "price = 10\ndamage = '1-4'\nabsorbs = 20\nrestores = '10'",
    summary: |item| format!("{}, {} gold", item.text("use"), item.number("price")),
    badges: &[Badge::Item],
    ..TableSchema::list(EQUIPMENT, "item", "equipment.toml", ITEM_FIELDS)
};

const EFFECTS: &[&str] = &["damage", "heal", "cure", "haste", "vanish", "blind", "slay", "barrier"];
const SAVED_AGAINST: &[&str] = &["blind", "slay"];

const SPELL_FIELDS: &[Field] = &[
    NAME,
    TEXT.help("What the player reads when it is cast."),
    COLOUR,
    Field::new("level", "Level", LEVEL).column(),
    Field::new("mana", "Mana", AMOUNT).column(),
    Field::new("effect", "Effect", Sort::OneOf(EFFECTS)).column(),
    roll("amount", "Amount").only_when("effect", &["damage", "heal", "barrier"]),
    Field::new("die", "Sides of the die", DIE).only_when("effect", &["haste", "blind"]).help(
        "The hasted dodge, flee and take the initiative with it. The blinded attack with it.",
    ),
    Field::new("save", "Saved against by", Sort::OneOf(&["mind", "strength", "agility"]))
        .only_when("effect", SAVED_AGAINST),
    Field::new("below", "Works below", AMOUNT)
        .only_when("effect", SAVED_AGAINST)
        .help("It works when the die plus the victim's statistic comes to less than this."),
    Field::new("outside", "Also between fights", Sort::Flag)
        .only_when("effect", &["heal", "cure", "haste", "barrier"]),
];

pub(crate) const SPELL: TableSchema = TableSchema {
    help: "Professions list the spells that they learn, and monsters those that they cast.",
    defaults: "colour = 'light cyan'\nmana = 5\namount = '7'\ndie = 4\nbelow = 19",
    summary: |spell| format!("{}, {} mana", spell.text("effect"), spell.number("mana")),
    ..TableSchema::list(SPELLS, "spell", "spells.toml", SPELL_FIELDS)
};
