//! All that one version of the file says, and what follows from it.

use std::collections::BTreeMap;

use super::format::{NONE, Part, RecordText, Roster, Source};
use super::pipes::plain;
use super::plan::Plan;
use super::{Cell, Grid, Tile};
use crate::text::same_name;

#[derive(Clone, Debug)]
pub struct World {
    pub file: String,
    pub text: String,
    pub source: Source,
    pub plan: Plan,
}

impl World {
    pub fn read(file: &str, text: String) -> Self {
        let source = Source::read(file, &text);
        Self {
            file: file.into(),
            plan: Plan::new(Grid::read(&text[..source.grid_end])),
            source,
            text,
        }
    }

    pub fn grid(&self) -> &Grid {
        &self.plan.grid
    }

    pub fn entries(&self, roster: Roster) -> &[RecordText] {
        self.source.entries(roster)
    }

    /// A setting without its colours, unless it is `none`.
    pub(crate) fn setting(&self, part: Part) -> Option<String> {
        Some(plain(&self.source.value(part).text))
            .filter(|value| !value.is_empty() && !value.eq_ignore_ascii_case(NONE))
    }

    pub(crate) fn is_target(&self, entry: &RecordText) -> bool {
        entry.roster != Roster::Rooms
            && (self.setting(Part::Target)).is_some_and(|target| same_name(&target, &entry.name()))
    }

    /// The record of the monster with this letter, by its place.
    pub(crate) fn monster(&self, letter: char) -> Option<usize> {
        (self.entries(Roster::Monsters).iter()).position(|entry| entry.letter() == Some(letter))
    }

    /// Each monster on the grid.
    pub(crate) fn monsters(&self) -> impl Iterator<Item = (Cell, char)> {
        self.grid().cells().filter_map(|(cell, tile)| match tile {
            Tile::Monster(letter) => Some((cell, letter)),
            _ => None,
        })
    }

    /// The cells at which a record's things are.
    pub(crate) fn cells_of(&self, entry: &RecordText) -> Vec<Cell> {
        match entry.letter() {
            Some(letter) => self.grid().find(Tile::Monster(letter)).collect(),
            None => Vec::from_iter(entry.cell()),
        }
    }

    /// The first object or room at each cell that has one, by its record's place.
    pub(crate) fn placed(&self, roster: Roster) -> BTreeMap<Cell, usize> {
        let entries = self.entries(roster).iter().enumerate().rev();
        entries.filter_map(|(index, entry)| Some((entry.cell()?, index))).collect()
    }

    /// The same, with every heading that an edit may need.
    pub(super) fn completed(&self) -> Self {
        if self.source.completion.is_empty() {
            return self.clone();
        }
        Self::read(&self.file, self.source.completion.clone().apply(&self.text))
    }
}
