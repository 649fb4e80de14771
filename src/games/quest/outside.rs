//! Telling floor from the margin around a map, though a space stands for both, and finding
//! the gaps where the two meet.

use std::collections::BTreeSet;

use super::grid::flood;
use super::{Cell, Grid, Tile};
use crate::play::Direction;

/// A wider gap at the back of a bay is reported at the bay's mouth.
const WIDEST_PINCH: usize = 3;

/// How many cells of floor lie between a cell and the next wall or door to the north, south,
/// east and west, where there is one.
fn walls_around(grid: &Grid, cell: Cell) -> [Option<usize>; 4] {
    Direction::ALL.map(|direction| {
        let first = cell.towards(direction);
        std::iter::successors(Some(first), |cell| Some(cell.towards(direction)))
            .take_while(|&cell| grid.index(cell).is_some())
            .position(|cell| grid.tile(cell).encloses())
    })
}

/// The width of the narrower passage that a cell is in, if it lies between two walls.
fn passage(grid: &Grid, cell: Cell) -> Option<usize> {
    let [north, south, east, west] = walls_around(grid, cell);
    let widths = [north.zip(south), east.zip(west)].into_iter().flatten();
    widths.map(|(one, other)| one + other + 1).min()
}

/// The margin is what can be reached from the edge without passing between two walls.
pub(crate) fn find_areas(grid: &Grid, has_start: bool) -> Vec<Area> {
    let floor = grid.cells().filter(|(_, tile)| !tile.encloses());
    let mut floor: BTreeSet<_> = floor.map(|(cell, _)| cell).collect();
    let is_at_edge = |cell: &Cell| cell.neighbours().iter().any(|&c| grid.index(c).is_none());
    let edge: Vec<_> = floor.iter().copied().filter(is_at_edge).collect();
    let margin = flood(edge, |cell| {
        floor.contains(&cell) && passage(grid, cell).is_none() && floor.remove(&cell)
    });
    let margin: BTreeSet<_> = margin.into_iter().collect();
    let is_gap = |cell: &Cell| is_at_edge(cell) || touches(*cell, &margin);
    let mut areas = Vec::new();
    while let Some(&first) = floor.first() {
        let cells = flood([first], |cell| floor.remove(&cell));
        let gaps: Vec<_> = cells.iter().copied().filter(is_gap).collect();
        if gaps.is_empty() || is_meant_as_a_room(grid, &cells, has_start) {
            areas.extend(without_bays(grid, cells, gaps));
        }
    }
    areas
}

fn touches(cell: Cell, cells: &BTreeSet<Cell>) -> bool {
    cell.neighbours().iter().any(|next| cells.contains(next))
}

/// Open floor between walls is either a room with a leak, or a bay in the map's outline.
fn is_meant_as_a_room(grid: &Grid, cells: &[Cell], has_start: bool) -> bool {
    let is_sheltered = |&cell: &Cell| walls_around(grid, cell).iter().all(Option::is_some);
    let mut around = cells.iter().flat_map(|cell| cell.neighbours());
    let has_door = around.any(|cell| matches!(grid.tile(cell), Tile::Door(_)));
    cells.iter().any(|&cell| grid.tile(cell) != Tile::Floor)
        || ((has_door || !has_start) && cells.iter().any(is_sheltered))
}

/// A room that leaks into a bay seems to end at the bay's mouth. This gives each such bay back
/// to the margin, which may part the rooms that leak into it.
fn without_bays(grid: &Grid, cells: Vec<Cell>, gaps: Vec<Cell>) -> Vec<Area> {
    let mut floor: BTreeSet<_> = cells.into_iter().collect();
    let mut unseen: BTreeSet<_> = gaps.iter().copied().collect();
    let mut gaps = unseen.clone();
    while let Some(&first) = unseen.first() {
        let mouth = flood([first], |cell| unseen.remove(&cell));
        if let Some((bay, pinch)) = bay_behind(grid, &floor, &mouth) {
            floor.retain(|cell| !bay.contains(cell));
            gaps.extend(pinch);
        }
    }
    let mut areas = Vec::new();
    while let Some(&first) = floor.first() {
        let cells = flood([first], |cell| floor.remove(&cell));
        areas.push(Area {
            gaps: cells.iter().copied().filter(|cell| gaps.contains(cell)).collect(),
            cells,
            reached: None,
        });
    }
    areas
}

/// The bare floor between a mouth and a narrower way in, and the cells of that way.
fn bay_behind(
    grid: &Grid,
    floor: &BTreeSet<Cell>,
    mouth: &[Cell],
) -> Option<(BTreeSet<Cell>, Vec<Cell>)> {
    let around = mouth.iter().flat_map(|cell| cell.around());
    let behind: BTreeSet<_> =
        around.filter(|cell| floor.contains(cell) && !mouth.contains(cell)).collect();
    // Floor that widens at once lies behind a hole in a wall.
    if behind.len() > mouth.len() {
        return None;
    }
    (1..mouth.len().min(WIDEST_PINCH + 1)).find_map(|width| {
        let mut bay = BTreeSet::new();
        let is_wide = |cell| passage(grid, cell).is_none_or(|own| own > width);
        flood(mouth.iter().copied(), |cell| {
            floor.contains(&cell) && is_wide(cell) && bay.insert(cell)
        });
        bay.extend(dead_ends(grid, floor, &bay));
        let pinch =
            floor.iter().copied().filter(|cell| !bay.contains(cell) && touches(*cell, &bay));
        let pinch: Vec<_> = pinch.collect();
        let is_bare = bay.iter().all(|&cell| grid.tile(cell) == Tile::Floor);
        (is_bare && (1..mouth.len()).contains(&pinch.len())).then_some((bay, pinch))
    })
}

/// The floor off a bay that leads to nothing.
fn dead_ends(grid: &Grid, floor: &BTreeSet<Cell>, bay: &BTreeSet<Cell>) -> Vec<Cell> {
    let (mut rest, mut ends) = (floor - bay, Vec::new());
    while let Some(&first) = rest.first() {
        let cells = flood([first], |cell| rest.remove(&cell));
        if cells.iter().any(|&cell| touches(cell, bay)) && !is_meant_as_a_room(grid, &cells, true) {
            ends.extend(cells);
        }
    }
    ends
}

/// Floor that can be walked without passing a door.
#[derive(Clone, Debug)]
pub struct Area {
    /// The first is where the player comes in.
    pub cells: Vec<Cell>,
    /// Its cells that touch the outside.
    pub gaps: Vec<Cell>,
    /// How many doors have opened when it is first reached.
    pub reached: Option<usize>,
}
