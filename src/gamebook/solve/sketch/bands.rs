//! Joining what a step does from each cell into bands, which are worked many cells at a time.

use std::ops::Range;

use smallvec::SmallVec;

use super::site::{Layout, Recipe};
use super::table::{Band, Chances, Course, WON};
use crate::gamebook::solve::variables::WHOLE;

/// A band is not broken for so few cells that it skips.
const MOST_SKIPPED: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Effect {
    pub exit: u16,
    pub shift: i32,
    /// The part of the cell that comes from the statistics which the step changes.
    pub to: u32,
    pub chance: f64,
}

/// For one mixture of statistics, the effects under each guess that makes a difference.
pub(super) type Row = SmallVec<[SmallVec<[Effect; 4]>; 1]>;

pub(super) struct Weaver<'a> {
    recipe: &'a Recipe,
    /// By exit, where its array has each statistic.
    pub layouts: Vec<&'a Layout>,
    /// By exit and by cell, the part of the next cell that comes from statistics which the step leaves alone.
    carried: Vec<Vec<Option<u32>>>,
    /// For so many exits, the runs of cells that they all treat alike.
    runs: (usize, Vec<Range<usize>>),
}

impl<'a> Weaver<'a> {
    pub(super) fn new(recipe: &'a Recipe) -> Self {
        Self {
            recipe,
            layouts: vec![&recipe.layout],
            carried: Vec::new(),
            runs: Default::default(),
        }
    }

    fn carry(&self, layout: &Layout, cell: usize) -> Option<u32> {
        let untouched = layout.axes.iter().filter(|own| self.recipe.touched.depth(own.0) < WHOLE);
        untouched
            .map(|&(slot, range, stride)| {
                let (_, value) = self.recipe.layout.values(cell).find(|(own, _)| *own == slot)?;
                range.contains(value).then(|| (value - range.low) as u32 * stride as u32)
            })
            .sum()
    }

    /// `row_of` gives each cell's row.
    pub(super) fn course(&mut self, rows: &[Row], row_of: &[usize], least_life: i32) -> Course {
        for (exit, layout) in self.layouts.iter().enumerate().skip(self.carried.len()) {
            let same = self.layouts[..exit]
                .iter()
                .position(|own| own == layout)
                .map(|own| self.carried[own].clone());
            self.carried.push(same.unwrap_or_else(|| {
                (0..row_of.len()).map(|cell| self.carry(layout, cell)).collect()
            }));
        }
        // Cells that share a row and stay neighbours are joined in one go.
        let follows = |cell: usize| {
            row_of[cell] == row_of[cell - 1]
                && self.carried.iter().all(|own| own[cell] == own[cell - 1].map(|to| to + 1))
        };
        if self.runs.0 < self.carried.len() {
            let starts: Vec<_> = (0..row_of.len())
                .filter(|&cell| cell == 0 || !follows(cell))
                .chain([row_of.len()])
                .collect();
            self.runs = (self.carried.len(), starts.windows(2).map(|own| own[0]..own[1]).collect());
        }
        let count = rows.iter().map(Row::len).max().unwrap_or(0);
        let effects = |cell: usize, guess| {
            let row: &Row = &rows[row_of[cell]];
            row.get(guess).or(row.last()).map_or(&[][..], |own: &SmallVec<_>| own)
        };
        let guesses = (0..count).map(|guess| self.bands(|cell| effects(cell, guess))).collect();
        Course { guesses, least_life }
    }

    /// Joins the effects of each cell in turn into bands.
    fn bands<'e>(&self, effects: impl Fn(usize) -> &'e [Effect]) -> Vec<Band> {
        let (mut all, mut open) = (Vec::<(Effect, usize, Vec<f64>)>::new(), Vec::<usize>::new());
        for run in &self.runs.1 {
            let cell = run.start;
            open.retain(|&band| cell <= all[band].1 + all[band].2.len() + MOST_SKIPPED);
            for effect in effects(cell) {
                let to = if usize::from(effect.exit) == WON {
                    Some(cell)
                } else {
                    self.carried[usize::from(effect.exit)][cell]
                        .map(|own| (own + effect.to) as usize)
                };
                let Some(to) = to else { continue };
                let goes_on = |band: &&usize| {
                    let (first, from, _) = &all[**band];
                    (first.exit, first.shift) == (effect.exit, effect.shift)
                        && first.to as usize + cell == to + from
                };
                let band = open.iter().find(goes_on).copied().unwrap_or_else(|| {
                    open.push(all.len());
                    all.push((Effect { to: to as u32, ..*effect }, cell, Vec::new()));
                    all.len() - 1
                });
                let (_, from, chances) = &mut all[band];
                chances.resize(cell - *from, 0.0);
                chances.resize(run.end - *from, effect.chance);
            }
        }
        let band = |(first, from, chances): (Effect, usize, Vec<f64>)| Band {
            exit: first.exit,
            shift: first.shift,
            from: from as u32,
            to: first.to,
            width: self.layouts[usize::from(first.exit)].width as u32,
            chances: if chances.iter().all(|own| *own == first.chance) {
                Chances::Same(first.chance, chances.len() as u32)
            } else {
                Chances::Each(chances.into())
            },
        };
        all.into_iter().map(band).collect()
    }
}
