//! From the tables to the engine's own types.

use super::realm::{ATTRIBUTES, Alignment, Class, Find, Object, Realm, Rules, Sort, Town};
use super::schema::{
    ALIGNMENTS, BREWS, CHARACTER, CLASSES, COMBAT, FINDS, MAZE, MONSTERS, OBJECTS, SORTS, SPELLS,
    TIME, TOWN,
};
use crate::kind::records::toml::{Database, RecordReader};
use crate::play::Ink;

pub(crate) fn realm(database: &Database) -> Realm {
    let mut realm = Realm {
        rules: rules(database),
        classes: database.entries(CLASSES.name).map(class).collect(),
        alignments: database.entries(ALIGNMENTS.name).map(alignment).collect(),
        monsters: database.entries(MONSTERS.name).map(RecordReader::read).collect(),
        objects: database.entries(OBJECTS.name).map(object).collect(),
        spells: database.entries(SPELLS.name).map(RecordReader::read).collect(),
        finds: finds(database.single(FINDS.name)),
        town: town(database.single(TOWN.name)),
    };
    let mut seen = rustc_hash::FxHashSet::default();
    realm.town.stock.retain(|&object| seen.insert(object));
    realm
}

fn rules(database: &Database) -> Rules {
    let tables = [MAZE, CHARACTER, COMBAT, TIME].map(|table| database.single(table.name));
    let rules: Rules = RecordReader::read_together(&tables);
    Rules { introduction: rules.introduction.trim().into(), ..rules }
}

fn class(own: RecordReader) -> Class {
    let keys = ATTRIBUTES.map(str::to_lowercase);
    Class {
        bonuses: keys.each_ref().map(|key| own.number(key)),
        gains: keys.map(|key| own.roll(&format!("{key}_gain"))),
        ..own.read()
    }
}

fn alignment(own: RecordReader) -> Alignment {
    let mut inks = Ink::NAMES.into_iter().zip(Ink::ALL);
    let ink = inks.find(|(name, _)| *name == own.text("colour"));
    Alignment { ink: ink.unwrap_or_default().1, ..own.read() }
}

fn object(own: RecordReader) -> Object {
    let mut object = Object { brew: BREWS[own.choice("changes")].1, ..own.read() };
    object.holds.retain(|_| object.sort == Sort::Chest);
    object
}

fn finds(own: RecordReader) -> Vec<Find> {
    let sorts = SORTS.into_iter().map(|(key, sort)| (key, Some(sort)));
    let find = |(key, sort)| Find { sort, chance: own.number(key) };
    [("gold", None)].into_iter().chain(sorts).map(find).collect()
}

fn town(own: RecordReader) -> Town {
    let town: Town = own.read();
    let name = if town.name.is_empty() { TOWN.name } else { &town.name };
    Town { name: name.into(), description: town.description.trim().into(), ..town }
}
