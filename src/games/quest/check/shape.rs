//! Problems of the drawing: its symbols, its size, its start and its outer wall.

use super::{
    MAP_TOO_LARGE, MISSING_START, NOT_AT_CORNER, OPEN_WALL, OUTER_DOOR, SEVERAL_STARTS, at_cell,
    fix_by_painting, nearest_floor,
};
use crate::games::quest::format::Roster;
use crate::games::quest::grid::{Cell, Grid, Tile};
use crate::games::quest::paint::Shape;
use crate::games::quest::patch::Patch;
use crate::games::quest::plan::Ground;
use crate::games::quest::world::World;
use crate::problem::{Problem, SYNTAX};
use crate::text::Span;

/// One problem for each row that has any.
pub(crate) fn unknown_symbols(world: &World) -> Vec<Problem> {
    let unknown = world.grid().cells().filter(|(_, tile)| matches!(tile, Tile::Unknown(_)));
    let cells: Vec<_> = unknown.map(|(cell, _)| cell).collect();
    let problem = |row: &[Cell]| {
        let message = format!("The {} at {} means nothing", world.grid().tile(row[0]), row[0]);
        let hint = "Use # for a wall, a space for floor, * for the start, 0-9 for doors, \
                    a-j for switches and A-Z for monsters.";
        let problem = at_cell(world, SYNTAX, row[0], message, hint);
        let problem = fix_by_painting(
            world,
            problem,
            "Make the row's unknown symbols floor",
            row,
            Tile::Floor,
        );
        fix_by_painting(world, problem, "Make them walls", row, Tile::Wall)
    };
    cells.chunk_by(|a, b| a.y == b.y).map(problem).collect()
}

pub(crate) fn size(world: &World) -> Vec<Problem> {
    let (grid, mut problems) = (world.grid(), Vec::new());
    let hint = "A map fits one screen: 80 columns, and 24 rows above the !!! line.";
    let mut widths = (1..).zip(grid.lines().map(|line| line.trim_end().chars().count()));
    if let Some((y, width)) = widths.find(|&(_, width)| width > Grid::COLUMNS as usize) {
        let message = format!("Row {y} is {width} columns wide");
        problems.push(at_cell(
            world,
            MAP_TOO_LARGE,
            Cell::new(Grid::COLUMNS + 1, y),
            message,
            hint,
        ));
    }
    let rows = grid.lines().count();
    if rows > Grid::ROWS as usize {
        let message = format!("The map has {rows} rows");
        let problem = at_cell(world, MAP_TOO_LARGE, Cell::new(1, Grid::ROWS + 1), message, hint);
        let mut beyond = grid.lines().skip(Grid::ROWS as usize);
        problems.push(if beyond.all(|line| line.trim().is_empty()) {
            problem.fix("Delete the empty rows", grid.trim().edits(&world.file))
        } else {
            problem
        });
    }
    problems
}

pub(crate) fn margin(world: &World) -> Option<Problem> {
    let drawn =
        || world.grid().cells().filter(|(_, tile)| *tile != Tile::Floor).map(|(cell, _)| cell);
    let (first, left) = (drawn().next()?, drawn().map(|cell| cell.x).min()? - 1);
    let top = first.y - 1;
    if (left, top) == (0, 0) {
        return None;
    }
    let message = format!("The map begins at {}", Cell::new(left + 1, first.y));
    let problem = at_cell(
        world,
        NOT_AT_CORNER,
        first,
        message,
        "The game's manual wants it in the first column and row.",
    );
    let rows = world.grid().lines().skip(top as usize);
    let drawing: String =
        rows.flat_map(|row| row.chars().skip(left as usize).chain(['\n'])).collect();
    let things =
        [Roster::Objects, Roster::Rooms].into_iter().flat_map(|roster| world.entries(roster));
    let moves = things.filter_map(|entry| {
        let cell = entry.cell()?;
        entry.move_to(Cell::new(cell.x.saturating_sub(left), cell.y.saturating_sub(top)))
    });
    let patch = Patch::replace(0..world.source.grid_end, drawing).and(moves.collect());
    Some(problem.fix("Move it there, with its objects and rooms", patch.edits(&world.file)))
}

pub(crate) fn starts(world: &World) -> Vec<Problem> {
    let Some(first) = world.plan.start else {
        return vec![missing_start(world)];
    };
    let extra = |cell: Cell| {
        let message = format!("There is another start at {cell}, besides that at {first}");
        let problem = at_cell(world, SEVERAL_STARTS, cell, message, "Keep only one *.");
        fix_by_painting(world, problem, "Take this start away", &[cell], Tile::Floor)
    };
    world.grid().find(Tile::Start).skip(1).map(extra).collect()
}

fn missing_start(world: &World) -> Problem {
    let (message, origin) = ("The map has no start", Cell::new(1, 1));
    let hint = "Paint the start, *, on floor within the walls.";
    let top = Span { line: 1, ..Span::default() };
    let problem = Problem::new(MISSING_START, &world.file, Some(top), message, hint);
    if let Some(cell) = nearest_floor(world, origin, |_| true) {
        return fix_by_painting(world, problem, &format!("Start at {cell}"), &[cell], Tile::Start);
    }
    if world.grid().cells().next().is_some() {
        return problem;
    }
    let walls = Shape::Rectangle.cells(world.grid(), &[origin, Cell::new(12, 7)]);
    let walls = walls.into_iter().map(|cell| (cell, Tile::Wall));
    let room = world.grid().paint(walls.chain([(Cell::new(3, 4), Tile::Start)]));
    problem.fix("Draw a first room, with the start", room.edits(&world.file))
}

pub(crate) fn walls(world: &World) -> Vec<Problem> {
    let (plan, grid) = (&world.plan, world.grid());
    let leak = |cells: Vec<Cell>| {
        let (first, hint) = (cells[0], "Wall in all the floor that the player can walk on.");
        let message = match plan.ground(first) {
            Ground::Outside => format!("The {} at {first} is outside the walls", grid.tile(first)),
            _ => format!("The wall is open at {first}"),
        };
        let problem = at_cell(world, OPEN_WALL, first, message, hint);
        if cells.iter().all(|&cell| grid.tile(cell) == Tile::Floor) {
            fix_by_painting(world, problem, "Wall up the gap", &cells, Tile::Wall)
        } else {
            problem
        }
    };
    let door = |(cell, tile): (Cell, Tile)| {
        let message = format!("The {tile} at {cell} is in the outer wall");
        let hint = "A door needs walled-in floor on both sides.";
        let problem = at_cell(world, OUTER_DOOR, cell, message, hint);
        fix_by_painting(world, problem, "Make it a wall", &[cell], Tile::Wall)
    };
    let doors = grid.cells().filter(|&(cell, _)| plan.is_outer_door(cell));
    plan.leaks().into_iter().map(leak).chain(doors.map(door)).collect()
}
