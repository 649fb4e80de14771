//! Problems of getting about: doors that stay shut, areas out of reach, and the target.

use super::{
    DOOR_WITHOUT_SWITCH, UNREACHABLE, UNWINNABLE, at_cell, fix_by_painting, nearest_floor,
};
use crate::games::quest::format::{NONE, Part, Roster};
use crate::games::quest::grid::{Cell, Tile};
use crate::games::quest::outside::Area;
use crate::games::quest::patch::Patch;
use crate::games::quest::plan::Ground;
use crate::games::quest::world::World;
use crate::problem::Problem;
use crate::text::{count, nearest};

const FOLLOW_THE_DOORS: &str =
    "Open a way to it. Each door needs its switch where the player can get to it first.";

pub(crate) fn check(world: &World) -> Vec<Problem> {
    let doors = (0..Tile::DOORS).filter_map(|number| without_switch(world, number));
    let mut problems: Vec<_> = doors.collect();
    if world.plan.is_entered() {
        let shut_off = world.plan.areas.iter().filter(|area| area.reached.is_none());
        problems.extend(shut_off.map(|area| unreachable(world, area)));
        problems.extend(match world.setting(Part::Target) {
            Some(target) => target_out_of_reach(world, &target),
            None => monster_out_of_reach(world),
        });
    }
    problems
}

fn without_switch(world: &World, number: u8) -> Option<Problem> {
    let (plan, door, switch) = (&world.plan, Tile::Door(number), Tile::Switch(number));
    let cells: Vec<_> = plan.grid.find(door).filter(|&cell| !plan.is_outer_door(cell)).collect();
    let &first = cells.first().filter(|_| plan.grid.find(switch).next().is_none())?;
    let message = format!("The {door} at {first} never opens, since there is no {switch}");
    let hint = "Switch a opens door 0, b opens 1, and so on to j and 9.";
    let mut problem =
        at_cell(world, DOOR_WITHOUT_SWITCH, first, message, hint).about(door.symbol());
    if let Some(cell) = nearest_floor(world, first, |cell| plan.is_reached(cell)) {
        problem =
            fix_by_painting(world, problem, &format!("Put {switch} at {cell}"), &[cell], switch);
    }
    Some(fix_by_painting(world, problem, "Take the door away", &cells, Tile::Floor))
}

fn unreachable(world: &World, area: &Area) -> Problem {
    let (first, cells) = (area.cells[0], count(area.cells.len(), "cell"));
    let message = format!("The area of {cells} at {first} cannot be reached");
    let problem = at_cell(world, UNREACHABLE, first, message, FOLLOW_THE_DOORS);
    let problem = problem.about(format!("{},{}", first.x, first.y));
    let is_bare = |&cell: &Cell| {
        let has_door = |next| matches!(world.plan.ground(next), Ground::Door(_));
        world.things_at(cell).is_empty() && !cell.neighbours().into_iter().any(has_door)
    };
    if area.cells.iter().all(is_bare) {
        fix_by_painting(world, problem, "Fill it with wall", &area.cells, Tile::Wall)
    } else {
        problem
    }
}

/// A thing that is in a wall or outside has a problem of its own.
fn is_shut_off(world: &World, cell: Cell) -> bool {
    world.plan.is_inside(cell) && !world.plan.is_reached(cell)
}

fn monster_out_of_reach(world: &World) -> Option<Problem> {
    let (cell, letter) = world.monsters().find(|&(cell, _)| is_shut_off(world, cell))?;
    let message =
        format!("Every monster must die, and the monster {letter} at {cell} cannot be reached");
    Some(at_cell(world, UNWINNABLE, cell, message, FOLLOW_THE_DOORS))
}

fn target_out_of_reach(world: &World, target: &str) -> Option<Problem> {
    let candidates =
        || [Roster::Monsters, Roster::Objects].into_iter().flat_map(|roster| world.entries(roster));
    let named: Vec<_> = candidates().filter(|entry| world.is_target(entry)).collect();
    let cells: Vec<_> = named.iter().flat_map(|entry| world.cells_of(entry)).collect();
    let span = world.source.value(Part::Target).span;
    let problem =
        |message: String, hint| Problem::new(UNWINNABLE, &world.file, Some(span), message, hint);
    if let Some(&first) = cells.first() {
        let message = format!("The target, {target}, at {first} cannot be reached");
        let is_lost = cells.iter().all(|&cell| is_shut_off(world, cell));
        return is_lost.then(|| at_cell(world, UNWINNABLE, first, message, FOLLOW_THE_DOORS));
    }
    if let Some(entry) = named.first() {
        let message = format!("The target, {target}, is nowhere on the grid");
        return entry.letter().map(|_| problem(message, "Paint its letter on the grid."));
    }
    let message = format!("The target, {target}, is neither a monster nor an object");
    let problem = problem(message, "Name one of them, or write none to have every monster killed.");
    let names: Vec<_> = candidates().map(|entry| entry.name()).collect();
    let likeliest = nearest(target, names.iter().map(String::as_str)).map(|(name, _)| name);
    Some(likeliest.into_iter().chain([NONE]).fold(problem, |problem, name| {
        let edits = Patch::replace(span.range(), name).edits(&world.file);
        problem.fix(format!("Make the target “{name}”"), edits)
    }))
}
