//! The drawing at the top of the file: its cells, and where each stands in the text.

use std::collections::BTreeMap;
use std::fmt;

use super::patch::Patch;
use crate::play::Direction;
use crate::text::Span;

/// A map that is larger still is read only this far, in each direction.
const FARTHEST: usize = 200;

/// Both count from 1, as in the file. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub y: i32,
    pub x: i32,
}

impl Cell {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { y, x }
    }

    #[must_use]
    pub(crate) fn towards(self, direction: Direction) -> Self {
        let (x, y) = direction.step();
        Self::new(self.x.saturating_add(x), self.y.saturating_add(y))
    }

    pub(crate) fn neighbours(self) -> [Self; 4] {
        Direction::ALL.map(|direction| self.towards(direction))
    }

    /// Itself and the eight cells around it.
    pub(crate) fn around(self) -> impl Iterator<Item = Self> {
        (-1..=1).flat_map(move |y| (-1..=1).map(move |x| Self::new(self.x + x, self.y + y)))
    }

    /// In steps, were there no walls.
    pub fn distance(self, other: Self) -> u32 {
        (self.x.abs_diff(other.x)).saturating_add(self.y.abs_diff(other.y))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "column {}, row {}", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Floor,
    Wall,
    Start,
    /// From 0 to 9.
    Door(u8),
    /// The number of its door.
    Switch(u8),
    Monster(char),
    /// A symbol with no meaning, which counts as a wall.
    Unknown(char),
}

impl Tile {
    pub(crate) const DOORS: u8 = 10;

    pub fn of(symbol: char) -> Self {
        match symbol {
            ' ' | '\u{A0}' => Self::Floor,
            '#' => Self::Wall,
            '*' => Self::Start,
            '0'..='9' => Self::Door(symbol as u8 - b'0'),
            'a'..='j' => Self::Switch(symbol as u8 - b'a'),
            'A'..='Z' => Self::Monster(symbol),
            _ => Self::Unknown(symbol),
        }
    }

    pub(crate) fn symbol(self) -> char {
        match self {
            Self::Floor => ' ',
            Self::Wall => '#',
            Self::Start => '*',
            Self::Door(number) => char::from(b'0' + number),
            Self::Switch(number) => char::from(b'a' + number),
            Self::Monster(symbol) | Self::Unknown(symbol) => symbol,
        }
    }

    pub(crate) fn is_wall(self) -> bool {
        matches!(self, Self::Wall | Self::Unknown(_))
    }

    /// A wall or a door.
    pub(crate) fn encloses(self) -> bool {
        self.is_wall() || matches!(self, Self::Door(_))
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let symbol = self.symbol();
        match self {
            Self::Floor => write!(f, "floor"),
            Self::Wall => write!(f, "wall"),
            Self::Start => write!(f, "start"),
            Self::Door(_) => write!(f, "door {symbol}"),
            Self::Switch(_) => write!(f, "switch {symbol}"),
            Self::Monster(_) => write!(f, "monster {symbol}"),
            Self::Unknown(_) => write!(f, "symbol “{}”", symbol.escape_debug()),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// Each line, and where it starts in the file.
    lines: Vec<(usize, String)>,
    /// Where the line after the last starts.
    end: usize,
    tiles: Vec<Tile>,
    width: usize,
    height: usize,
}

impl Grid {
    /// The most that a map may have. The `!!!` line takes the screen's last row.
    pub(crate) const COLUMNS: i32 = 80;
    pub(crate) const ROWS: i32 = 24;

    /// `text` is all that stands before the `!!!` line.
    pub(crate) fn read(text: &str) -> Self {
        let mut end = 0;
        let line = |line: &str| {
            end += line.len();
            (end - line.len(), line.trim_end_matches('\n').to_owned())
        };
        let lines: Vec<_> = text.split_inclusive('\n').map(line).collect();
        let drawn = || lines.iter().take(FARTHEST).map(|(_, line)| line.trim_end());
        let widths = drawn().map(|line| line.chars().take(FARTHEST).count());
        let (width, height) = (widths.max().unwrap_or(0), drawn().count());
        let tiles = drawn().flat_map(|line| {
            let padded = line.chars().chain(std::iter::repeat(' '));
            padded.take(width).map(Tile::of)
        });
        Self { tiles: tiles.collect(), lines, end, width, height }
    }

    /// The last column and row.
    pub(crate) fn corner(&self) -> Cell {
        Cell::new(self.width as i32, self.height as i32)
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|(_, line)| line.as_str())
    }

    /// A cell's place among [`Self::cells`], unless it is off the grid.
    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        let corner = self.corner();
        ((1..=corner.x).contains(&cell.x) && (1..=corner.y).contains(&cell.y))
            .then(|| (cell.y as usize - 1) * self.width + cell.x as usize - 1)
    }

    /// Floor, off the grid.
    pub fn tile(&self, cell: Cell) -> Tile {
        self.index(cell).map_or(Tile::Floor, |at| self.tiles[at])
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = (Cell, Tile)> {
        let cell =
            |at: usize| Cell::new((at % self.width) as i32 + 1, (at / self.width) as i32 + 1);
        let tiles = self.tiles.iter().enumerate();
        tiles.map(move |(at, &tile)| (cell(at), tile))
    }

    pub(crate) fn find(&self, wanted: Tile) -> impl Iterator<Item = Cell> {
        let found = self.cells().filter(move |(_, tile)| *tile == wanted);
        found.map(|(cell, _)| cell)
    }

    fn line(&self, y: i32) -> Option<&(usize, String)> {
        self.lines.get(usize::try_from(y).ok()?.checked_sub(1)?)
    }

    /// A cell's symbol, or the end of its line if that stops short of it.
    pub(crate) fn span(&self, cell: Cell) -> Option<Span> {
        let (start, line) = self.line(cell.y)?;
        let symbol = line.char_indices().nth((cell.x.max(1) - 1) as usize);
        let (at, length) = symbol.map_or((line.len(), 0), |(at, c)| (at, c.len_utf8()));
        Some(Span { line: cell.y as usize, start: start + at, end: start + at + length })
    }

    pub(crate) fn cell_at(&self, span: Span) -> Option<Cell> {
        let y = i32::try_from(span.line).ok()?;
        let (start, line) = self.line(y)?;
        let before = line.get(..span.start.checked_sub(*start)?)?;
        Some(Cell::new(i32::try_from(before.chars().count() + 1).ok()?, y))
    }

    /// Rewrites the rows in which a cell changes, and adds rows as needed.
    pub(super) fn paint(&self, cells: impl IntoIterator<Item = (Cell, Tile)>) -> Patch {
        let mut rows: BTreeMap<i32, Vec<char>> = BTreeMap::new();
        let wanted: BTreeMap<Cell, Tile> = cells.into_iter().collect();
        for (cell, tile) in wanted {
            if cell.x >= 1 && cell.y >= 1 && self.tile(cell) != tile {
                let old = self.line(cell.y).map_or("", |(_, line)| line);
                let row = rows.entry(cell.y).or_insert_with(|| old.chars().collect());
                row.resize(row.len().max(cell.x as usize), ' ');
                row[cell.x as usize - 1] = tile.symbol();
            }
        }
        let text = |y: i32| {
            let row: Option<String> = rows.get(&y).map(|row| row.iter().collect());
            row.map(|row| row.trim_end().to_owned())
        };
        let (count, last) = (self.lines.len() as i32, rows.keys().last().copied());
        let rewritten = rows.keys().filter_map(|&y| {
            let (start, old) = self.line(y)?;
            Some(Patch::replace(*start..start + old.len(), text(y)?))
        });
        let added = (count + 1..=last.unwrap_or(0))
            .map(|y| Patch::insert(self.end, text(y).unwrap_or_default() + "\n"));
        rewritten.chain(added).collect()
    }

    /// Takes away the empty rows at the bottom.
    pub(super) fn trim(&self) -> Patch {
        let empty = self.lines.iter().rev();
        let first = empty.take_while(|(_, line)| line.trim().is_empty()).last();
        first.map_or_else(Patch::default, |(start, _)| Patch::replace(*start..self.end, ""))
    }
}

/// The cells that `seeds` lead to through cells that `enters` lets in, nearest first.
/// It must let each cell in only once.
pub(super) fn flood(
    seeds: impl IntoIterator<Item = Cell>,
    mut enters: impl FnMut(Cell) -> bool,
) -> Vec<Cell> {
    let mut found: Vec<_> = seeds.into_iter().filter(|&cell| enters(cell)).collect();
    let mut next = 0;
    while let Some(cell) = found.get(next) {
        found.extend(cell.neighbours().into_iter().filter(|&cell| enters(cell)));
        next += 1;
    }
    found
}
