//! Problems of monsters, objects and rooms.

use super::{
    IN_WALL, NAME_TOO_LONG, UNDEFINED_MONSTER, UNPLACED_MONSTER, at_cell, fix_by_painting,
    nearest_floor,
};
use crate::games::quest::change::{define_monster, free_head};
use crate::games::quest::format::{Part, RecordText, Roster};
use crate::games::quest::grid::{Cell, Tile};
use crate::games::quest::patch::Patch;
use crate::games::quest::pipes::plain;
use crate::games::quest::world::World;
use crate::problem::{Problem, SYNTAX};

pub(crate) fn check(world: &World) -> Vec<Problem> {
    let entries = || Roster::ALL.into_iter().flat_map(|roster| world.entries(roster));
    (('A'..='Z').filter_map(|letter| undefined(world, letter)))
        .chain(entries().filter_map(|entry| second_record(world, entry)))
        .chain(entries().filter_map(|entry| unplaced(world, entry)))
        .chain(entries().filter_map(|entry| long_name(world, entry)))
        .chain(entries().filter_map(|entry| in_wall(world, entry)))
        .collect()
}

fn undefined(world: &World, letter: char) -> Option<Problem> {
    let cells: Vec<_> = world.grid().find(Tile::Monster(letter)).collect();
    let &first = cells.first().filter(|_| world.monster(letter).is_none())?;
    let message = format!("The monster {letter} at {first} has no record");
    let hint = format!("Add one that opens with {letter}! under “Monsters:”.");
    let mut problem = at_cell(world, UNDEFINED_MONSTER, first, message, &hint).about(letter);
    let record = define_monster(world, letter);
    if !record.is_empty() {
        problem = problem.fix(format!("Add a monster {letter}"), record.edits(&world.file));
    }
    Some(fix_by_painting(world, problem, "Take it off the grid", &cells, Tile::Floor))
}

/// A target that is nowhere makes the quest unwinnable, which is reported already.
fn unplaced(world: &World, entry: &RecordText) -> Option<Problem> {
    let letter =
        entry.letter().filter(|_| world.cells_of(entry).is_empty() && !world.is_target(entry))?;
    let message = format!("The monster {letter}, {}, is nowhere on the grid", entry.name());
    let hint = "Paint its letter on the grid, or delete it.";
    let problem = Problem::new(UNPLACED_MONSTER, &world.file, Some(entry.head_span), message, hint)
        .about(letter);
    let start = world.plan.start.unwrap_or_default();
    let floor = world
        .grid()
        .cells()
        .filter(|&(cell, tile)| tile == Tile::Floor && world.plan.is_reached(cell));
    Some(match floor.map(|(cell, _)| cell).max_by_key(|cell| cell.distance(start)) {
        Some(cell) => fix_by_painting(
            world,
            problem,
            &format!("Put it at {cell}"),
            &[cell],
            Tile::Monster(letter),
        ),
        None => problem,
    })
}

fn second_record(world: &World, entry: &RecordText) -> Option<Problem> {
    let letter = entry.letter()?;
    let first = world.entries(Roster::Monsters).get(world.monster(letter)?)?;
    if first.span == entry.span {
        return None;
    }
    let message = format!("{letter} is the letter of {} already", first.name());
    let hint = "Give each monster a letter of its own.";
    let problem = Problem::new(SYNTAX, &world.file, Some(entry.head_span), message, hint);
    let Ok(head) = free_head(world, Roster::Monsters, Cell::default()) else {
        return Some(problem);
    };
    let patch = Patch::replace(entry.head_span.range(), head.line());
    Some(problem.fix(format!("Write {}", head.line()), patch.edits(&world.file)))
}

fn long_name(world: &World, entry: &RecordText) -> Option<Problem> {
    let (line, longest) = (entry.line("name")?, entry.roster.longest_name()?);
    let name = line.text.trim();
    let length = Some(name.chars().count()).filter(|&length| length > longest)?;
    let message = format!("“{name}” has {length} characters, and the most is {longest}");
    let short: String = entry.name().chars().take(longest).collect();
    let (short, hint) = (short.trim_end(), "Shorten the name. Colour codes count too.");
    let mut patch = Patch::replace(line.span.range(), short);
    if world.is_target(entry) {
        let target = world.source.value(Part::Target).span;
        patch = patch.and(Patch::replace(target.range(), plain(short)));
    }
    let problem = Problem::new(NAME_TOO_LONG, &world.file, Some(line.span), message, hint);
    Some(problem.about(name).fix(format!("Shorten it to “{short}”"), patch.edits(&world.file)))
}

fn in_wall(world: &World, entry: &RecordText) -> Option<Problem> {
    let (plan, noun) = (&world.plan, entry.roster.noun());
    let cell = entry.cell().filter(|&cell| !plan.is_inside(cell))?;
    let place = match world.grid().tile(cell) {
        Tile::Wall => "in a wall",
        Tile::Floor => "off the map",
        // The symbol there has a problem of its own.
        _ => return None,
    };
    let message = format!("The {noun} “{}” at {cell} is {place}", entry.name());
    let hint = "Move it onto floor. An object gives its column first, and a room its row.";
    let span = entry.line("x").map_or(entry.head_span, |line| line.span);
    let mut problem =
        Problem::new(IN_WALL, &world.file, Some(span), message, hint).about(entry.name());
    let swapped = Some(Cell::new(cell.y, cell.x)).filter(|&cell| plan.is_inside(cell));
    let swapped = swapped.map(|to| ("Swap the column and the row".to_owned(), to));
    let nearest = nearest_floor(world, cell, |_| true).map(|to| (format!("Move it to {to}"), to));
    for (label, to) in swapped.into_iter().chain(nearest) {
        problem = problem.fix(label, entry.move_to(to)?.edits(&world.file));
    }
    Some(problem)
}
