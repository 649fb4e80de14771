//! `turnto.table`: the book's one table of results, looked up by the difference in skill and a roll.

use std::collections::BTreeSet;
use std::fmt;

use super::phrases::{labelled, split_once};
use super::reader::Reader;
use super::value::{ANY, number, throw};
use super::{Blows, Fault, Format, LARGEST_NUMBER, Parsed, Vocabulary};
use crate::play::{Die, Throw};
use crate::text::{Line, Piece, count, lines, words};

pub(crate) const RESULTS: &str = "turnto.table";
/// The damage that stands for `k`: no life is as large.
pub(crate) const KILL: i32 = LARGEST_NUMBER;

/// With no columns, the book has no table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub dice: Throw,
    /// The highest difference in each column, rising. The last takes all higher ones too.
    pub columns: Vec<i32>,
    /// Each total that the dice can show, in any order, with a result for each column.
    pub rows: Vec<(i32, Vec<Blows>)>,
}

impl Results {
    /// A table of our own, for a number from 0 to 9: a better column or roll moves the harm
    /// evenly from the player to the foe.
    pub(crate) fn even() -> Self {
        let blows = |roll: i32, column: i32| {
            let edge = roll + column;
            Blows { to_enemy: (edge * 4 / 5 - 1).max(0), to_player: ((15 - edge) / 2 - 1).max(0) }
        };
        let row = |roll| (roll, (0..9).map(|column| blows(roll, column)).collect());
        Self {
            dice: Die::DIGIT.times(1),
            columns: vec![-7, -5, -3, -1, 0, 2, 4, 6, 7],
            rows: (0..=9).map(row).collect(),
        }
    }

    pub(crate) fn is_present(&self) -> bool {
        !self.columns.is_empty()
    }

    pub(crate) fn look_up(&self, difference: i32, total: i32) -> Blows {
        let column = self
            .columns
            .partition_point(|&top| top < difference)
            .min(self.columns.len().saturating_sub(1));
        let row = self.rows.iter().find(|(own, _)| *own == total);
        row.and_then(|(_, cells)| cells.get(column).copied()).unwrap_or_default()
    }

    /// The lowest and the highest difference in a column. The outer ones have no end.
    pub(crate) fn span(&self, column: usize) -> (Option<i32>, Option<i32>) {
        let low = column.checked_sub(1).map(|before| self.columns[before] + 1);
        (low, Some(self.columns[column]).filter(|_| column + 1 < self.columns.len()))
    }

    fn parse(all: &[Line]) -> Result<Self, Fault> {
        const LAYOUT: &str = "The first line is like “roll 1d0-9: -3 0 3”, with each column's highest \
            difference. Each other is like “7: 2/4 4/2 k/0”: a total, then the foe's and the player's loss.";
        let Some((head, rows)) = all.split_first() else { return Ok(Self::default()) };
        let (dice, tops) = labelled(*head, "roll")
            .ok_or_else(|| Fault::new(*head, "The table does not start with its dice", LAYOUT))?;
        let columns: Vec<_> = words(tops)
            .map(|top| number(top, "A column's difference", ANY))
            .collect::<Result<_, _>>()?;
        if columns.is_empty() || !columns.is_sorted_by(|a, b| a < b) {
            return Err(Fault::new(
                *head,
                "The columns' differences must rise from left to right",
                LAYOUT,
            ));
        }
        let mut table = Self { dice: throw(dice)?, columns, rows: Vec::new() };
        let mut absent: BTreeSet<_> = (table.dice.least()..=table.dice.most()).collect();
        for &line in rows {
            let (total, cells) = split_once(line, ':')
                .ok_or_else(|| Fault::new(line, "This row has no total", LAYOUT))?;
            let total = number(total, "The total", table.dice.least()..=table.dice.most())?;
            let cell = |word: Line| {
                Blows::from_text(word.text).ok_or_else(|| {
                    Fault::new(word, format!("“{}” is not a result", word.text), LAYOUT)
                })
            };
            let cells: Vec<_> = words(cells).map(cell).collect::<Result<_, _>>()?;
            if cells.len() != table.columns.len() {
                let message = format!(
                    "This row has {}, but needs {}",
                    count(cells.len(), "result"),
                    table.columns.len()
                );
                return Err(Fault::new(line, message, LAYOUT));
            } else if !absent.remove(&total) {
                return Err(Fault::new(
                    line,
                    format!("There is already a row for {total}"),
                    "Delete one of them.",
                ));
            }
            table.rows.push((total, cells));
        }
        match absent.first() {
            Some(total) => {
                Err(Fault::new(*head, format!("The table has no row for {total}"), LAYOUT))
            }
            None => Ok(table),
        }
    }
}

impl Format for Results {
    fn read(text: &str, vocabulary: &Vocabulary) -> Parsed<Self> {
        let (mut reader, all) = (Reader::new(vocabulary), lines(text).collect::<Vec<_>>());
        all.iter()
            .take(1)
            .for_each(|head| reader.extension("A table of results for the whole book", *head));
        reader.spans.extend(all.iter().map(|line| line.span));
        let table = Self::parse(&all).map_err(|fault| reader.damage(fault)).unwrap_or_default();
        reader.finish(table)
    }

    fn pieces(&self) -> Vec<Piece> {
        let line =
            |head: String, cells: Vec<String>| Piece::line(format!("{head} {}", cells.join(" ")));
        let head =
            line(format!("roll {}:", self.dice), self.columns.iter().map(i32::to_string).collect());
        let rows = self.rows.iter().map(|(total, cells)| {
            line(format!("{total}:"), cells.iter().map(Blows::to_string).collect())
        });
        self.is_present().then_some(head).into_iter().chain(rows).collect()
    }
}

impl Blows {
    /// `6/3`: the foe's loss, then the player's. `k` kills.
    pub(crate) fn from_text(text: &str) -> Option<Self> {
        let loss = |part: &str| match part.trim() {
            "k" | "K" => Some(KILL),
            part => part.parse().ok().filter(|loss| (0..KILL).contains(loss)),
        };
        let (to_enemy, to_player) = text.split_once('/')?;
        Some(Self { to_enemy: loss(to_enemy)?, to_player: loss(to_player)? })
    }
}

impl fmt::Display for Blows {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let loss = |loss: i32| if loss == KILL { "k".into() } else { loss.to_string() };
        write!(f, "{}/{}", loss(self.to_enemy), loss(self.to_player))
    }
}
