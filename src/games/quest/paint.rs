//! Painting the grid and moving things on it. Each gives the world as it would then be.

use std::collections::BTreeSet;

use super::change::{CUT_SHORT, define_monster, free_head};
use super::format::Roster;
use super::grid::flood;
use super::new_record::new_record;
use super::patch::Patch;
use super::{Cell, Grid, Tile, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Pencil,
    Line,
    /// Its outline.
    Rectangle,
    Fill,
}

/// Something that can be selected and moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    /// The start, a door, a switch or a monster.
    Symbol(Cell),
    /// An object or a room, by its record's place.
    Record(Roster, usize),
}

pub(crate) fn is_on_screen(cell: Cell) -> bool {
    (1..=Grid::COLUMNS).contains(&cell.x) && (1..=Grid::ROWS).contains(&cell.y)
}

/// Each cell shares a side with the next, so a line of floor can be walked.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (across, down) = (to.x - from.x, to.y - from.y);
    let drift = move |cell: &Cell| ((cell.x - from.x) * down - (cell.y - from.y) * across).abs();
    std::iter::successors(Some(from), move |&cell| {
        let nearer = cell.neighbours().into_iter();
        nearer.filter(|next| next.distance(to) < cell.distance(to)).min_by_key(drift)
    })
}

impl Shape {
    /// The cells that a stroke covers. `path` is where the pointer has been.
    pub fn cells(self, grid: &Grid, path: &[Cell]) -> Vec<Cell> {
        let Some((&first, &last)) = path.first().zip(path.last()) else {
            return Vec::new();
        };
        let through = |path: &[Cell]| {
            let legs = path.windows(2).flat_map(|pair| line(pair[0], pair[1]).skip(1));
            [first].into_iter().chain(legs).collect()
        };
        let corners = [Cell::new(last.x, first.y), Cell::new(first.x, last.y)];
        match self {
            Self::Pencil => through(path),
            Self::Line => through(&[first, last]),
            Self::Rectangle => through(&[first, corners[0], last, corners[1], first]),
            Self::Fill => {
                let (old, mut seen) = (grid.tile(last), BTreeSet::new());
                flood([last], |cell| {
                    grid.index(cell).is_some() && grid.tile(cell) == old && seen.insert(cell)
                })
            }
        }
    }
}

impl World {
    fn patched(&self, patch: Patch) -> Self {
        Self::read(&self.file, patch.apply(&self.text))
    }

    /// Erasing the last rows takes their lines away, since they count towards the limit.
    fn with_cells(&self, cells: Vec<(Cell, Tile)>, more: Patch) -> Self {
        let painted = self.grid().paint(cells);
        if painted.is_empty() && more.is_empty() {
            return self.clone();
        }
        let world = self.patched(painted.and(more));
        match world.grid().trim() {
            trim if trim.is_empty() => world,
            trim => world.patched(trim),
        }
    }

    /// The start moves to the stroke's end, and a monster's new letter gets a record.
    #[must_use]
    pub fn painted(&self, cells: &[Cell], tile: Tile) -> Self {
        let mut cells: Vec<_> = cells.iter().map(|&cell| (cell, tile)).collect();
        cells.retain(|&(cell, _)| is_on_screen(cell) || tile == Tile::Floor);
        let Some(&last) = cells.last() else {
            return self.clone();
        };
        let world = self.completed();
        let mut record = Patch::default();
        match tile {
            Tile::Start => {
                let old = world.grid().find(Tile::Start).map(|cell| (cell, Tile::Floor));
                cells = old.chain([last]).collect();
            }
            Tile::Monster(letter) => record = define_monster(&world, letter),
            _ => {}
        }
        world.with_cells(cells, record)
    }

    /// With a new object or room, whose record is the last.
    pub(crate) fn with_new(&self, roster: Roster, cell: Cell) -> Result<Self, String> {
        if self.grid().tile(cell).is_wall() {
            return Err(format!("A new {} needs a cell with no wall.", roster.noun()));
        }
        let world = self.completed();
        let record = new_record(roster, free_head(&world, roster, cell)?, cell);
        Ok(world.patched(Patch::insert(world.source.tail(roster), record)))
    }

    /// What stands at a cell, from the top down.
    pub(crate) fn things_at(&self, cell: Cell) -> Vec<Thing> {
        let has_symbol = !matches!(self.grid().tile(cell), Tile::Floor | Tile::Wall);
        let records = [Roster::Objects, Roster::Rooms].into_iter().flat_map(|roster| {
            let here = self.entries(roster).iter().enumerate();
            let here = here.filter(move |(_, entry)| entry.cell() == Some(cell));
            here.map(move |(index, _)| Thing::Record(roster, index))
        });
        (has_symbol.then_some(Thing::Symbol(cell)).into_iter().chain(records)).collect()
    }

    pub(crate) fn record_of(&self, thing: Thing) -> Option<(Roster, usize)> {
        match thing {
            Thing::Record(roster, index) => Some((roster, index)),
            Thing::Symbol(cell) => match self.grid().tile(cell) {
                Tile::Monster(letter) => Some((Roster::Monsters, self.monster(letter)?)),
                _ => None,
            },
        }
    }

    /// A door moves along walls and leaves wall behind. All else moves over floor.
    pub fn moved(&self, thing: Thing, to: Cell) -> Result<Self, String> {
        let (grid, there) = (self.grid(), self.grid().tile(to));
        let taken = || format!("It cannot go onto the {there} at {to}.");
        match thing {
            Thing::Symbol(from) if from == to => Ok(self.clone()),
            Thing::Symbol(from) => {
                let tile = grid.tile(from);
                let is_door = matches!(tile, Tile::Door(_));
                if there == Tile::Floor || (is_door && there == Tile::Wall) {
                    let cells = vec![(from, there), (to, tile)];
                    Ok(self.completed().with_cells(cells, Patch::default()))
                } else {
                    Err(taken())
                }
            }
            Thing::Record(..) if there.is_wall() => Err(taken()),
            Thing::Record(roster, index) => {
                let patch = self.entries(roster).get(index).and_then(|entry| entry.move_to(to));
                Ok(self.patched(patch.ok_or(CUT_SHORT)?))
            }
        }
    }

    /// The doors of a switch, or the switches of a door.
    pub fn partners(&self, cell: Cell) -> Vec<Cell> {
        match self.grid().tile(cell) {
            Tile::Switch(number) => self.grid().find(Tile::Door(number)).collect(),
            Tile::Door(number) => self.grid().find(Tile::Switch(number)).collect(),
            _ => Vec::new(),
        }
    }
}
