//! The graph of areas joined by doors, numbered in the order in which they open.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::format::{Part, Roster};
use super::grid::flood;
use super::plan::Plan;
use super::{Cell, Ground, Tile, World};
use crate::graph::Digraph;
use crate::kind::{Badge, Card, Outline};

/// Doors that touch more areas than this are joined to the first only.
const MOST_JOINED: usize = 8;
/// More than a card has room for.
const MOST_NAMED: usize = 20;

#[derive(Clone, Debug)]
pub(crate) struct Areas {
    pub outline: Arc<Outline>,
    pub cards: Vec<Card>,
    pub labels: BTreeMap<(usize, usize), String>,
}

impl Areas {
    pub(crate) fn new(world: &World) -> Self {
        let (names, captions) = names(world);
        let mut outline = Outline::new(names);
        outline.captions = captions;
        let doors = doors_between(&world.plan);
        outline.graph = Digraph::new(outline.existing(), doors.keys().copied());
        outline.start = world.plan.start.and_then(|start| world.plan.area(start));
        let labels = doors.into_iter().map(|(ends, doors)| {
            let labels: Vec<_> = doors.iter().map(|&door| label(&world.plan, door)).collect();
            (ends, labels.join("; "))
        });
        Self { outline: outline.into(), cards: cards(world), labels: labels.collect() }
    }
}

/// Each area's name for scripts, such as `2-Guard-Room`, and for people, after its first room.
fn names(world: &World) -> (Vec<String>, Vec<String>) {
    let mut titles = vec![None; world.plan.areas.len()];
    for room in world.entries(Roster::Rooms) {
        let name = room.name().replace('\'', "");
        let words = name.split(|c: char| !c.is_alphanumeric());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let area = room.cell().and_then(|cell| world.plan.area(cell));
        if let Some(area) = area.filter(|_| !words.is_empty()) {
            titles[area].get_or_insert_with(|| (words.join("-"), room.name()));
        }
    }
    let name = |(number, title): (usize, Option<(String, String)>)| match title {
        Some((joined, plain)) => (format!("{number}-{joined}"), plain),
        None => (format!("{number}-Area"), format!("Area {number}")),
    };
    (1..).zip(titles).map(name).unzip()
}

/// The doors between each pair of areas, the earlier area first.
fn doors_between(plan: &Plan) -> BTreeMap<(usize, usize), BTreeSet<u8>> {
    let number = |cell: Cell| match plan.ground(cell) {
        Ground::Door(number) => Some(number),
        _ => None,
    };
    let cells = plan.grid.cells().map(|(cell, _)| cell);
    let mut left: BTreeSet<_> = cells.filter(|&cell| number(cell).is_some()).collect();
    let mut doors = BTreeMap::<_, BTreeSet<_>>::new();
    while let Some(&first) = left.first() {
        let run = flood([first], |cell| left.remove(&cell));
        let around = run.iter().flat_map(|cell| cell.neighbours());
        let areas: BTreeSet<_> = around.filter_map(|cell| plan.area(cell)).collect();
        let numbers: BTreeSet<_> = run.iter().filter_map(|&cell| number(cell)).collect();
        let sources = if areas.len() > MOST_JOINED { 1 } else { areas.len() };
        for &from in areas.iter().take(sources) {
            for &to in areas.range(from + 1..) {
                doors.entry((from, to)).or_default().extend(&numbers);
            }
        }
    }
    doors
}

fn label(plan: &Plan, door: u8) -> String {
    let turn = plan.openings.iter().position(|&open| open == door);
    let when = turn.map_or("never opens".into(), |turn| {
        let ending = ["st", "nd", "rd"].get(turn).unwrap_or(&"th");
        format!("opens {}{ending}", turn + 1)
    });
    format!("{} {when}", Tile::Door(door))
}

fn cards(world: &World) -> Vec<Card> {
    let plan = &world.plan;
    let mut contents = vec![(Vec::<(String, usize)>::new(), Vec::new()); plan.areas.len()];
    let mut add = |cell: Cell, name: String, badge: Badge, is_target: bool| {
        let Some((names, badges)) = plan.area(cell).map(|area| &mut contents[area]) else {
            return;
        };
        match names.iter().position(|(known, _)| *known == name) {
            Some(at) => names[at].1 += 1,
            None if names.len() < MOST_NAMED => names.push((name, 1)),
            None => {}
        }
        for badge in [Some(badge), is_target.then_some(Badge::Win)].into_iter().flatten() {
            if !badges.contains(&badge) {
                badges.push(badge);
            }
        }
    };
    for (cell, tile) in plan.grid.cells() {
        match tile {
            Tile::Start => add(cell, tile.to_string(), Badge::Start, false),
            Tile::Switch(_) => add(cell, tile.to_string(), Badge::Puzzle, false),
            _ => {}
        }
    }
    for (cell, letter) in world.monsters() {
        let entry = world.monster(letter).map(|at| &world.entries(Roster::Monsters)[at]);
        let name = entry.map_or_else(|| Tile::Monster(letter).to_string(), |entry| entry.name());
        add(cell, name, Badge::Fight, entry.is_some_and(|entry| world.is_target(entry)));
    }
    for object in world.entries(Roster::Objects) {
        if let Some(cell) = object.cell() {
            add(cell, object.name(), Badge::Item, world.is_target(object));
        }
    }
    let mut cards: Vec<_> = contents.into_iter().map(card).collect();
    let last_fight = cards.iter_mut().rfind(|card| card.badges.contains(&Badge::Fight));
    if let Some(card) = last_fight.filter(|_| world.setting(Part::Target).is_none()) {
        card.badges.push(Badge::Win);
    }
    cards
}

fn card((names, badges): (Vec<(String, usize)>, Vec<Badge>)) -> Card {
    let counted = |(name, count): (String, usize)| match count {
        1 => name,
        _ => format!("{name} ×{count}"),
    };
    let names: Vec<_> = names.into_iter().map(counted).collect();
    let summary = if names.is_empty() { "Empty".into() } else { names.join(", ") };
    Card { summary, badges, ..Card::default() }
}
