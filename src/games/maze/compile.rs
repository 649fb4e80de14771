//! From the tables to the engine's own types.

use super::realm::{
    Alignment, Class, Find, Monster, Object, Range, Realm, Rules, Sort, Spell, Town,
};
use super::schema::{
    ALIGNMENTS, BREWS, CHARACTER, CLASSES, COMBAT, FINDS, MAZE, MONSTERS, OBJECTS, POWERS, SORTS,
    SPELLS, TIME, TOWN,
};
use crate::kind::records::toml::{Database, RecordReader};
use crate::play::Ink;

pub fn realm(database: &Database) -> Realm {
    let mut realm = Realm {
        rules: rules(database),
        classes: database.entries(CLASSES.name).map(class).collect(),
        alignments: database.entries(ALIGNMENTS.name).map(alignment).collect(),
        monsters: database.entries(MONSTERS.name).map(monster).collect(),
        objects: database.entries(OBJECTS.name).map(object).collect(),
        spells: database.entries(SPELLS.name).map(spell).collect(),
        finds: finds(database.single(FINDS.name)),
        town: town(database.single(TOWN.name)),
    };
    let mut seen = rustc_hash::FxHashSet::default();
    realm.town.stock.retain(|&object| seen.insert(object));
    realm
}

fn rules(database: &Database) -> Rules {
    let [maze, character, combat, time] =
        [MAZE, CHARACTER, COMBAT, TIME].map(|table| database.single(table.name));
    Rules {
        introduction: maze.text("introduction").trim().into(),
        seed: maze.number("seed"),
        columns: maze.number("columns"),
        rows: maze.number("rows"),
        loops: maze.number("loops"),
        feet: maze.number("feet"),
        descent_experience: maze.number("descent_experience"),
        monsters: maze.number("monsters"),
        things: maze.number("things"),
        gold: maze.roll("gold"),
        growth: maze.number("growth"),
        hero: character.text("name").into(),
        attribute: character.roll("attribute"),
        free_points: character.number("free_points"),
        hit_points: character.roll("hit_points"),
        carrying: character.number("carrying"),
        carrying_per_level: character.number("carrying_per_level"),
        heals_over: character.number("heals_over"),
        walking_heal: character.number("walking_heal"),
        resting_heal: character.number("resting_heal"),
        mana_slowness: character.number("mana_slowness"),
        hit_chance: combat.number("hit_chance"),
        advantage_step: combat.number("advantage_step"),
        dexterity_per_strike: combat.number("dexterity_per_strike"),
        usual_attribute: combat.number("usual_attribute"),
        bare_hands: combat.roll("bare_hands"),
        spell_floor: combat.number("spell_floor"),
        spell_step: combat.number("spell_step"),
        defusing_step: combat.number("defusing_step"),
        tick: time.number("tick"),
        arrivals: time.number("arrivals"),
        scent: time.number("scent"),
    }
}

fn class(own: RecordReader) -> Class {
    Class {
        name: own.title().into(),
        description: own.text("description").into(),
        bonuses: ["dexterity", "strength", "intelligence"].map(|key| own.number(key)),
        mana: own.number("mana"),
        defusing: own.number("defusing"),
        experience: own.number("experience"),
        hit_point_gain: own.roll("hit_point_gain"),
        mana_gain: own.roll("mana_gain"),
        gains: ["dexterity_gain", "strength_gain", "intelligence_gain"].map(|key| own.roll(key)),
        titles: own.list("titles").iter().map(|title| title.text().into()).collect(),
    }
}

fn alignment(own: RecordReader) -> Alignment {
    let mut inks = Ink::NAMES.into_iter().zip(Ink::ALL);
    let ink = inks.find(|(name, _)| *name == own.text("colour"));
    Alignment {
        name: own.title().into(),
        ink: ink.unwrap_or_default().1,
        attacks: own.number("attacks"),
        hunts: own.number("hunts"),
        wanders: own.number("wanders"),
        takes: own.number("takes"),
        robs: own.number("robs"),
        when_struck: own.reference("when_struck"),
    }
}

fn range(own: RecordReader) -> Range {
    Range {
        shallowest: own.number("shallowest"),
        deepest: own.number("deepest"),
        frequency: own.number("frequency"),
    }
}

fn monster(own: RecordReader) -> Monster {
    Monster {
        name: own.title().into(),
        alignment: own.reference("alignment"),
        range: range(own),
        hit_points: own.roll("hit_points"),
        attack: own.number("attack"),
        defence: own.number("defence"),
        strikes: own.number("strikes"),
        damage: own.roll("damage"),
        pace: own.number("pace"),
        experience: own.number("experience"),
        gold: own.roll("gold"),
        carries: own.reference("carries"),
        carry_chance: own.number("carry_chance"),
    }
}

fn object(own: RecordReader) -> Object {
    let sort = SORTS[own.choice("kind")].1;
    Object {
        name: own.title().into(),
        sort,
        weight: own.number("weight"),
        price: own.number("price"),
        range: range(own),
        attack: own.number("attack"),
        defence: own.number("defence"),
        damage: own.roll("damage"),
        brew: BREWS[own.choice("changes")].1,
        power: POWERS[own.choice("power")].1,
        backfires: own.number("backfires"),
        crumbles: own.number("crumbles"),
        gold: own.roll("gold"),
        trapped: own.number("trapped"),
        holds: if sort == Sort::Chest { own.references("holds") } else { Vec::new() },
    }
}

fn spell(own: RecordReader) -> Spell {
    Spell {
        name: own.title().into(),
        mana: own.number("mana"),
        power: POWERS[own.choice("power")].1,
        strikes: own.number("strikes"),
        amount: own.roll("amount"),
    }
}

fn finds(own: RecordReader) -> Vec<Find> {
    let sorts = SORTS.into_iter().map(|(key, sort)| (key, Some(sort)));
    let find = |(key, sort)| Find { sort, chance: own.number(key) };
    [("gold", None)].into_iter().chain(sorts).map(find).collect()
}

fn town(own: RecordReader) -> Town {
    let name = Some(own.text("name").trim()).filter(|name| !name.is_empty());
    Town {
        name: name.unwrap_or(TOWN.name).into(),
        description: own.text("description").trim().into(),
        stock: own.references("stock"),
        pays: own.number("pays"),
        gold_per_point: own.number("gold_per_point"),
    }
}
