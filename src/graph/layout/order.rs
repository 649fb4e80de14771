//! Orders each row so that few links cross.

use super::rows::{Rows, number};
use crate::graph::digraph::Digraph;

/// How many visits to slots a whole graph may spend, within the limits on sweeps below.
const EFFORT: f32 = 500_000.0;
const SWEEPS: std::ops::RangeInclusive<usize> = 8..=64;
/// Sweeps soon get stuck, so after this many the search starts afresh from a shuffle.
const SWEEPS_PER_START: usize = 8;
const SWAP_PASSES: usize = 4;
/// Comparing two neighbours costs the product of their links, so two hubs are left as they are.
const MOST_COMPARISONS: usize = 400;

/// `share` is this graph's part of the effort.
pub(super) fn reduce_crossings(rows: &mut Rows, share: f32) {
    let sweeps =
        ((EFFORT * share) as usize / rows.row_of.len()).clamp(*SWEEPS.start(), *SWEEPS.end());
    let mut sorter = Sorter {
        columns: rows.columns(),
        steps: &rows.steps,
        keys: vec![0.0; rows.row_of.len()],
        noise: 1,
    };
    // Nothing crosses at a row of one slot, so the stretches between such rows are independent,
    // and each can keep its own best order.
    for stretch in rows.rows.split_mut(|row| row.len() <= 1) {
        sorter.improve(stretch, sweeps);
    }
}

struct Sorter<'a> {
    steps: &'a Digraph,
    columns: Vec<usize>,
    keys: Vec<f32>,
    noise: u64,
}

impl Sorter<'_> {
    fn improve(&mut self, rows: &mut [Vec<usize>], sweeps: usize) {
        let mut best = rows.to_vec();
        let mut fewest = self.crossings(rows);
        for sweep in 0..sweeps {
            if fewest == 0 {
                break;
            }
            if sweep > 0 && sweep % SWEEPS_PER_START == 0 && sweep + SWEEPS_PER_START <= sweeps {
                rows.iter_mut().for_each(|row| self.shuffle(row));
            }
            if (sweep + sweep / SWEEPS_PER_START).is_multiple_of(2) {
                rows.iter_mut()
                    .skip(1)
                    .for_each(|row| self.sort_by_neighbours(row, Digraph::predecessors));
            } else {
                rows.iter_mut()
                    .rev()
                    .skip(1)
                    .for_each(|row| self.sort_by_neighbours(row, Digraph::successors));
            }
            for pass in 0..SWAP_PASSES {
                // Swaps that change nothing let a link slide, row by row, to where it uncrosses.
                let swap_ties = pass == 0 && sweep % 4 >= 2;
                let swaps: usize =
                    rows.iter_mut().map(|row| self.swap_neighbours(row, swap_ties)).sum();
                if swaps == 0 {
                    break;
                }
            }
            let crossings = self.crossings(rows);
            if crossings < fewest {
                fewest = crossings;
                best.clone_from_slice(rows);
            }
        }
        rows.swap_with_slice(&mut best);
    }

    /// A fixed sequence, so that the layout is the same every time.
    fn shuffle(&mut self, row: &mut [usize]) {
        for last in 1..row.len() {
            self.noise = self.noise.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            row.swap(last, (self.noise >> 33) as usize % (last + 1));
        }
        number(row, &mut self.columns);
    }

    /// Sorts by the mean column of each slot's neighbours. A slot with none follows the one before.
    fn sort_by_neighbours(
        &mut self,
        row: &mut [usize],
        neighbours: fn(&Digraph, usize) -> &[usize],
    ) {
        let mut key = -1.0;
        for &slot in row.iter() {
            let neighbours = neighbours(self.steps, slot);
            if !neighbours.is_empty() {
                key = neighbours.iter().map(|&other| self.columns[other]).sum::<usize>() as f32
                    / neighbours.len() as f32;
            }
            self.keys[slot] = key;
        }
        row.sort_by(|&a, &b| self.keys[a].total_cmp(&self.keys[b]));
        number(row, &mut self.columns);
    }

    /// Swaps adjacent slots wherever that removes crossings, and counts the swaps.
    fn swap_neighbours(&mut self, row: &mut [usize], swap_ties: bool) -> usize {
        let mut swaps = 0;
        for column in 1..row.len() {
            let (left, right) = (row[column - 1], row[column]);
            let (now, swapped) = self.crossings_between(left, right);
            if swapped < now || (swap_ties && swapped == now && now > 0) {
                row.swap(column - 1, column);
                self.columns.swap(left, right);
                swaps += 1;
            }
        }
        swaps
    }

    /// The crossings among two adjacent slots' links: as they stand, and if they swapped.
    fn crossings_between(&self, left: usize, right: usize) -> (usize, usize) {
        let (mut now, mut swapped) = (0, 0);
        for (lefts, rights) in [
            (self.steps.predecessors(left), self.steps.predecessors(right)),
            (self.steps.successors(left), self.steps.successors(right)),
        ] {
            if lefts.len() * rights.len() > MOST_COMPARISONS {
                return (0, 0);
            }
            for &a in lefts {
                for &b in rights {
                    now += usize::from(self.columns[a] > self.columns[b]);
                    swapped += usize::from(self.columns[a] < self.columns[b]);
                }
            }
        }
        (now, swapped)
    }

    fn crossings(&self, rows: &[Vec<usize>]) -> usize {
        let mut crossings = 0;
        // A Fenwick tree that counts the links so far by where they end, from the right.
        let mut ends = Vec::new();
        for pair in rows.windows(2) {
            let width = pair[1].len();
            ends.clear();
            ends.resize(width + 1, 0);
            for &slot in &pair[0] {
                for &below in self.steps.successors(slot) {
                    let mut index = width - 1 - self.columns[below];
                    while index > 0 {
                        crossings += ends[index];
                        index &= index - 1;
                    }
                }
                for &below in self.steps.successors(slot) {
                    let mut index = width - self.columns[below];
                    while index <= width {
                        ends[index] += 1;
                        index += index & index.wrapping_neg();
                    }
                }
            }
        }
        crossings
    }
}
