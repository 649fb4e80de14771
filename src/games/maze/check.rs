//! What can be wrong with a maze beyond its single values.

use super::realm::{HIGHEST_LEVEL, Realm, Sort};
use super::schema::{ALIGNMENTS, CHARACTER, FINDS, MAZE, MONSTERS, OBJECTS, SORTS, SPELLS};
use crate::files::Files;
use crate::kind::records::toml::codes::EMPTY_TABLE;
use crate::kind::records::toml::{Database, RecordReader};
use crate::problem::{Code, Problem};

const EMPTY_DEPTH: Code = Code::warning("empty-depth", "Levels with no monsters of their own");
const NO_EFFECT: Code = Code::warning("no-effect", "Things that do nothing");

pub(crate) fn problems(realm: &Realm, database: &Database, files: &Files) -> Vec<Problem> {
    let checks = [ranges, depths, monsters, alignments, objects, spells, amounts];
    let others = checks.iter().flat_map(|check| check(realm, database));
    finds(realm, database, files).into_iter().chain(others).collect()
}

fn finds(realm: &Realm, database: &Database, files: &Files) -> Vec<Problem> {
    let own = database.single(FINDS.name);
    let shares: Vec<_> = FINDS.fields.iter().map(|field| (own, field.key)).collect();
    let is_strewn = |sort| (realm.objects.iter()).any(|o| o.sort == sort && o.range.frequency > 0);
    let lacking = SORTS.into_iter().filter(|&(key, sort)| {
        own.number(key) > 0 && !realm.objects.is_empty() && !is_strewn(sort)
    });
    let lacking = lacking.map(|(key, _)| {
        let (chance, label) = (own.number(key), own.label(key));
        let message = format!("{chance}% of finds are “{label}”, but there is none to find");
        let hint = "Add an object of that kind, or give its chance to another.";
        own.problem(EMPTY_TABLE, key, message, hint).about(key)
    });
    lacking.chain(own.check_chances(files, "gold", "the finds", &shares)).collect()
}

fn ranges(_: &Realm, database: &Database) -> Vec<Problem> {
    let all = database.entries(MONSTERS.name).chain(database.entries(OBJECTS.name));
    let limited = all.filter(|own| own.number("deepest") != 0);
    limited.filter_map(|own| own.check_order("shallowest", "deepest")).collect()
}

/// The first level of each stretch that no monster calls home.
fn depths(realm: &Realm, database: &Database) -> Vec<Problem> {
    let ranges = || realm.monsters.iter().map(|own| own.range).filter(|own| own.is_ever_met());
    let is_empty = |depth| ranges().all(|range| range.weight(depth) == 0);
    let Some(first) = database.entry(MONSTERS.name, 0).filter(|_| ranges().next().is_some()) else {
        return Vec::new();
    };
    let mut problems = Vec::new();
    if is_empty(1) {
        let hint = "Set “From level” to 1 for one of them, or nobody can earn experience there.";
        problems.push(first.problem(
            EMPTY_DEPTH,
            "shallowest",
            "No monster lives on level 1",
            hint,
        ));
    }
    let mut told = Vec::new();
    for (own, entry) in realm.monsters.iter().zip(database.entries(MONSTERS.name)) {
        let below = own.range.deepest + 1;
        if own.range.is_ever_met() && below > 1 && !told.contains(&below) && is_empty(below) {
            told.push(below);
            let message = format!("No monster lives on level {below}, so those above come down");
            let hint = "Add one, or set “To level” to 0 so that this one has no limit.";
            problems.push(entry.problem(EMPTY_DEPTH, "deepest", message, hint));
        }
    }
    problems
}

fn monsters(realm: &Realm, database: &Database) -> Vec<Problem> {
    if realm.rules.monsters == 0 && !realm.monsters.is_empty() {
        let (message, hint) = ("No level has any monsters", "Raise “Monsters” above 0.");
        return vec![database.single(MAZE.name).problem(EMPTY_DEPTH, "monsters", message, hint)];
    }
    let absent = database.entries(MONSTERS.name).filter(|own| own.number("frequency") == 0);
    let problem = |own: RecordReader| {
        own.never_appears("its frequency is 0", "Raise it, or delete the monster.")
    };
    absent.map(problem).collect()
}

fn alignments(realm: &Realm, database: &Database) -> Vec<Problem> {
    let born: Vec<_> = realm.monsters.iter().filter_map(|own| own.alignment).collect();
    let turned: Vec<_> = born.iter().filter_map(|&own| realm.alignments[own].when_struck).collect();
    // A misspelt alignment, or no monster at all, has its own problem.
    let is_sure = !born.is_empty() && born.len() == realm.monsters.len();
    let entries = database.entries(ALIGNMENTS.name).enumerate();
    let unused = entries.filter(|(own, _)| is_sure && !born.contains(own) && !turned.contains(own));
    let hint = "Give it to a monster, or delete it.";
    unused.map(|(_, own)| own.never_appears("no monster has it or turns to it", hint)).collect()
}

/// Whether each object is strewn, sold, carried, or held by a chest that is one of these.
fn obtainable(realm: &Realm) -> Vec<bool> {
    let is_found = |sort| realm.finds.iter().any(|find| find.sort == Some(sort) && find.chance > 0);
    let strewn =
        realm.objects.iter().enumerate().filter(|(_, own)| {
            realm.rules.things > 0 && own.range.frequency > 0 && is_found(own.sort)
        });
    let carriers =
        realm.monsters.iter().filter(|own| own.range.frequency > 0 && own.carry_chance > 0);
    let mut next: Vec<_> = strewn.map(|(object, _)| object).collect();
    next.extend(carriers.filter_map(|own| own.carries).chain(realm.town.stock.clone()));
    let mut obtainable = vec![false; realm.objects.len()];
    while let Some(object) = next.pop() {
        if !std::mem::replace(&mut obtainable[object], true) {
            next.extend(&realm.objects[object].holds);
        }
    }
    obtainable
}

fn objects(realm: &Realm, database: &Database) -> Vec<Problem> {
    let mut problems = Vec::new();
    let most_load = realm.rules.carrying + realm.rules.carrying_per_level * (HIGHEST_LEVEL - 1);
    let all = realm.objects.iter().zip(database.entries(OBJECTS.name));
    for ((own, entry), is_obtainable) in all.zip(obtainable(realm)) {
        if !is_obtainable {
            let reason = "it is not found, sold, carried or held in a chest";
            let hint =
                "Give it a frequency and its kind a chance in Finds, or let the town sell it.";
            problems.push(entry.never_appears(reason, hint));
        }
        if own.sort == Sort::Potion && own.attack == 0 {
            let message = format!("“{}” changes nothing", own.name);
            let hint = "A potion's attack advantage is its effect: 2 adds 2, and -2 takes 2 away.";
            problems.push(entry.problem(NO_EFFECT, "attack", message, hint));
        }
        if own.weight > most_load {
            let message = format!("Nobody can ever lift “{}”", own.name);
            let hint = format!("The most that anyone carries is {most_load}.");
            problems.push(entry.problem(NO_EFFECT, "weight", message, hint));
        }
    }
    problems
}

fn spells(realm: &Realm, database: &Database) -> Vec<Problem> {
    let classes = realm.classes.iter();
    let most =
        classes.map(|own| own.mana + own.mana_gain.most().max(0) * (HIGHEST_LEVEL - 1)).max();
    let is_too_dear = |own: &RecordReader| most.is_some_and(|most| own.number("mana") > most);
    let reason = format!("no class ever has more than {} mana", most.unwrap_or(0));
    let hint = "Lower its mana, or let a class gain more.";
    let dear = database.entries(SPELLS.name).filter(is_too_dear);
    dear.map(|own| own.never_appears(&reason, hint)).collect()
}

/// Dice that can give less than makes sense.
fn amounts(_: &Realm, database: &Database) -> Vec<Problem> {
    let floors = [
        (MAZE.name, "gold", 0),
        (CHARACTER.name, "attribute", 1),
        (CHARACTER.name, "hit_points", 1),
        (MONSTERS.name, "hit_points", 1),
        (MONSTERS.name, "damage", 0),
        (MONSTERS.name, "gold", 0),
        (OBJECTS.name, "damage", 0),
        (OBJECTS.name, "gold", 0),
        (SPELLS.name, "amount", 0),
    ];
    let check = |(table, key, floor)| {
        database.entries(table).filter_map(move |own| own.check_least(key, floor))
    };
    floors.into_iter().flat_map(check).collect()
}
