//! A quest's problems. Scripts rely on the names of the codes.

mod reach;
mod records;
mod shape;

use super::{Cell, Tile, World};
use crate::problem::{Code, Problem};

pub(crate) const MAP_TOO_LARGE: Code = Code::error("map-too-large", "Larger than a screen");
pub(crate) const MISSING_START: Code = Code::error("missing-start", "No start");
pub(crate) const SEVERAL_STARTS: Code = Code::error("several-starts", "More than one start");
pub(crate) const OPEN_WALL: Code = Code::error("open-wall", "Leaks in the wall");
pub(crate) const OUTER_DOOR: Code = Code::error("outer-door", "Doors in the outer wall");
pub(crate) const UNDEFINED_MONSTER: Code =
    Code::error("undefined-monster", "Monsters with no record");
pub(crate) const NAME_TOO_LONG: Code = Code::error("name-too-long", "Names that are too long");
pub(crate) const IN_WALL: Code = Code::error("in-wall", "Things in walls or off the map");
pub(crate) const UNWINNABLE: Code = Code::error("unwinnable", "No way to win");
pub(crate) const DOOR_WITHOUT_SWITCH: Code =
    Code::warning("door-without-switch", "Doors with no switch");
const NOT_AT_CORNER: Code = Code::warning("not-at-corner", "A map that is not at the top left");
const UNPLACED_MONSTER: Code = Code::warning("unplaced-monster", "Monsters on no cell");
pub(crate) const UNREACHABLE: Code = Code::warning("unreachable", "Areas out of reach");

pub(crate) fn check(world: &World) -> Vec<Problem> {
    let mut problems = world.source.faults.clone();
    let symbols = shape::unknown_symbols(world);
    // What an unknown symbol was meant to be decides what is enclosed, and what is reached.
    let is_legible = symbols.is_empty();
    problems.extend(symbols);
    problems.extend(shape::size(world));
    problems.extend(shape::starts(world));
    problems.extend(records::check(world));
    if is_legible {
        problems.extend(shape::margin(world));
        problems.extend(shape::walls(world));
        problems.extend(reach::check(world));
    }
    problems
}

fn at_cell(world: &World, code: Code, cell: Cell, message: String, hint: &str) -> Problem {
    Problem::new(code, &world.file, world.grid().span(cell), message, hint)
}

/// Gives a problem a quick fix that paints these cells.
fn fix_by_painting(
    world: &World,
    problem: Problem,
    label: &str,
    cells: &[Cell],
    tile: Tile,
) -> Problem {
    let patch = world.grid().paint(cells.iter().map(|&cell| (cell, tile)));
    if patch.is_empty() {
        return problem;
    }
    problem.fix(label, patch.edits(&world.file))
}

/// The plain floor that is nearest to a cell, of that which `is_fit`.
fn nearest_floor(world: &World, near: Cell, is_fit: impl Fn(Cell) -> bool) -> Option<Cell> {
    let floor = world.plan.areas.iter().flat_map(|area| area.cells.iter().copied());
    let floor = floor.filter(|&cell| world.grid().tile(cell) == Tile::Floor && is_fit(cell));
    floor.min_by_key(|cell| cell.distance(near))
}
