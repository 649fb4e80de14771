//! What the grid's shape means: its areas and leaks, and the order in which doors open.

use std::collections::{BTreeSet, VecDeque};

use super::grid::flood;
use super::outside::{Area, find_areas};
use super::{Cell, Grid, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Outside,
    Wall,
    Door(u8),
    /// Its place among the plan's areas.
    Area(usize),
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub grid: Grid,
    pub start: Option<Cell>,
    /// In the order in which they are reached, and then those that never are.
    pub areas: Vec<Area>,
    /// The doors whose switches can be reached, in that order.
    pub openings: Vec<u8>,
    grounds: Vec<Ground>,
    reached: Vec<Option<usize>>,
}

impl Plan {
    pub(crate) fn new(grid: Grid) -> Self {
        let ground = |(_, tile): (Cell, Tile)| match tile {
            Tile::Door(number) => Ground::Door(number),
            tile if tile.is_wall() => Ground::Wall,
            _ => Ground::Outside,
        };
        let (start, grounds) = (grid.find(Tile::Start).next(), grid.cells().map(ground).collect());
        let mut plan = Self {
            start,
            grounds,
            reached: vec![None; grid.cells().count()],
            areas: find_areas(&grid, start.is_some()),
            openings: Vec::new(),
            grid,
        };
        plan.number_areas();
        let entries = plan.explore();
        plan.order_areas(&entries);
        plan
    }

    pub(crate) fn ground(&self, cell: Cell) -> Ground {
        (self.grid.index(cell)).map_or(Ground::Outside, |at| self.grounds[at])
    }

    pub(crate) fn area(&self, cell: Cell) -> Option<usize> {
        match self.ground(cell) {
            Ground::Area(area) => Some(area),
            _ => None,
        }
    }

    /// Whether a player could stand here, were every door open.
    pub(crate) fn is_inside(&self, cell: Cell) -> bool {
        matches!(self.ground(cell), Ground::Area(_) | Ground::Door(_))
    }

    pub(crate) fn is_reached(&self, cell: Cell) -> bool {
        (self.grid.index(cell)).is_some_and(|at| self.reached[at].is_some())
    }

    /// Whether there is a start within the walls, so that reach means something.
    pub(crate) fn is_entered(&self) -> bool {
        self.start.is_some_and(|start| self.is_reached(start))
    }

    pub(crate) fn is_outer_door(&self, cell: Cell) -> bool {
        matches!(self.ground(cell), Ground::Door(_))
            && (cell.neighbours().iter()).any(|&next| self.ground(next) == Ground::Outside)
    }

    /// Each run of cells through which an area meets the outside, and each thing that is outside.
    pub(crate) fn leaks(&self) -> Vec<Vec<Cell>> {
        let mut gaps: BTreeSet<_> = self.areas.iter().flat_map(|area| &area.gaps).collect();
        let mut leaks = Vec::new();
        while let Some(&&first) = gaps.first() {
            leaks.push(flood([first], |cell| gaps.remove(&cell)));
        }
        let strays = (self.grid.cells())
            .filter(|&(cell, tile)| tile != Tile::Floor && self.ground(cell) == Ground::Outside);
        leaks.extend(strays.map(|(cell, _)| vec![cell]));
        leaks
    }

    fn number_areas(&mut self) {
        for (number, area) in self.areas.iter().enumerate() {
            for at in area.cells.iter().filter_map(|&cell| self.grid.index(cell)) {
                self.grounds[at] = Ground::Area(number);
            }
        }
    }

    /// Walks from the start, and throws the nearest switch whenever nothing more can be reached.
    /// Returns the cells in the order in which they are found.
    fn explore(&mut self) -> Vec<Cell> {
        let (mut found, mut switches) = (Vec::new(), VecDeque::new());
        let mut seeds = Vec::from_iter(self.start);
        loop {
            let more = flood(seeds, |cell| self.enter(cell));
            switches.extend(more.iter().filter_map(|&cell| match self.grid.tile(cell) {
                Tile::Switch(door) => Some(door),
                _ => None,
            }));
            found.extend(more);
            switches.retain(|door| !self.openings.contains(door));
            let Some(door) = switches.pop_front() else {
                return found;
            };
            self.openings.push(door);
            let is_at_hand = |cell: &Cell| cell.neighbours().iter().any(|&c| self.is_reached(c));
            seeds = self.grid.find(Tile::Door(door)).filter(is_at_hand).collect();
        }
    }

    fn enter(&mut self, cell: Cell) -> bool {
        let is_open = match self.ground(cell) {
            Ground::Area(_) => true,
            Ground::Door(door) => self.openings.contains(&door),
            Ground::Wall | Ground::Outside => false,
        };
        let new = self.grid.index(cell).filter(|&at| is_open && self.reached[at].is_none());
        new.inspect(|&at| self.reached[at] = Some(self.openings.len())).is_some()
    }

    fn order_areas(&mut self, found: &[Cell]) {
        let mut ranks = vec![usize::MAX; self.areas.len()];
        for (rank, &cell) in found.iter().enumerate() {
            if let Some(number) = self.area(cell).filter(|&number| ranks[number] == usize::MAX) {
                let area = &mut self.areas[number];
                let entry = area.cells.iter().position(|&own| own == cell);
                area.cells.swap(0, entry.unwrap_or(0));
                area.reached = self.grid.index(cell).and_then(|at| self.reached[at]);
                ranks[number] = rank;
            }
        }
        let mut ranked: Vec<_> = ranks.into_iter().zip(self.areas.drain(..)).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        self.areas = ranked.into_iter().map(|(_, area)| area).collect();
        self.number_areas();
    }
}
