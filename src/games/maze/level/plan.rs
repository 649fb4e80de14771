//! The rooms of a level and the ways between them.

use std::collections::VecDeque;

use crate::play::{Direction, Luck};

/// Rooms count along each row, from the north-west.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub columns: usize,
    /// For each room, whether it is open in each direction.
    doors: Vec<[bool; 4]>,
}

pub(crate) fn opposite(direction: Direction) -> Direction {
    Direction::ALL[direction as usize ^ 1]
}

impl Plan {
    /// Digs a winding tree, which joins every room, and then knocks through more walls.
    pub(crate) fn dig(columns: i64, rows: i64, loops: i64, luck: &mut Luck) -> Self {
        let (columns, rows) = (columns.max(1) as usize, rows.max(1) as usize);
        let doors = vec![[false; 4]; columns * rows];
        let mut plan = Self { columns, doors };
        let mut trail = vec![plan.any_room(luck)];
        while let Some(&room) = trail.last() {
            let beyond = |way| Some((way, plan.beside(room, way)?));
            let all = Direction::ALL.into_iter().filter_map(beyond);
            let undug: Vec<_> = all.filter(|&(_, to)| plan.doors[to] == [false; 4]).collect();
            match luck.pick(&undug) {
                Some(&(way, to)) => {
                    plan.open(room, way);
                    trail.push(to);
                }
                None => _ = trail.pop(),
            }
        }
        for room in 0..plan.rooms() {
            for way in [Direction::South, Direction::East] {
                if luck.percent(loops) {
                    plan.open(room, way);
                }
            }
        }
        plan
    }

    pub(crate) fn rooms(&self) -> usize {
        self.doors.len()
    }

    pub(crate) fn rows(&self) -> usize {
        self.rooms() / self.columns
    }

    pub(crate) fn any_room(&self, luck: &mut Luck) -> usize {
        luck.die(self.rooms() as i64) as usize - 1
    }

    fn beside(&self, room: usize, way: Direction) -> Option<usize> {
        let (across, down) = way.step();
        let x = (room % self.columns).checked_add_signed(across as isize)?;
        let y = (room / self.columns).checked_add_signed(down as isize)?;
        (x < self.columns && y < self.rows()).then_some(y * self.columns + x)
    }

    fn open(&mut self, room: usize, way: Direction) {
        if let Some(to) = self.beside(room, way) {
            self.doors[room][way as usize] = true;
            self.doors[to][opposite(way) as usize] = true;
        }
    }

    /// The room that a step leads to, unless there is a wall.
    pub(crate) fn through(&self, room: usize, way: Direction) -> Option<usize> {
        self.doors[room][way as usize].then(|| self.beside(room, way))?
    }

    pub(crate) fn exits(&self, room: usize) -> impl Iterator<Item = (Direction, usize)> + '_ {
        (Direction::ALL.into_iter()).filter_map(move |way| Some((way, self.through(room, way)?)))
    }

    /// The room itself, and those in a straight line from it.
    pub(crate) fn in_sight(&self, room: usize) -> impl Iterator<Item = usize> + '_ {
        let line = move |way| {
            std::iter::successors(self.through(room, way), move |&at| self.through(at, way))
        };
        std::iter::once(room).chain(Direction::ALL.into_iter().flat_map(line))
    }

    /// How many steps each room is from this one.
    pub(crate) fn distances(&self, from: usize) -> Vec<usize> {
        let mut distances = vec![usize::MAX; self.rooms()];
        distances[from] = 0;
        let mut queue = VecDeque::from([from]);
        while let Some(room) = queue.pop_front() {
            for (_, to) in self.exits(room) {
                if distances[to] == usize::MAX {
                    distances[to] = distances[room] + 1;
                    queue.push_back(to);
                }
            }
        }
        distances
    }
}
