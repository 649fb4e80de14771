//! Working back from the endings to each cell's chance of winning in a sketch.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use rayon::prelude::*;
use smallvec::SmallVec;

use super::Side;
use super::arena::{Ground, Solved};
use super::chart::{Body, Chart};
use super::table::{BETTER, MOST_SWEEPS};
use crate::gamebook::solve::budget::{Budget, Spent};
use crate::gamebook::solve::policy::Policy;
use crate::gamebook::solve::tools::{improve, levels};
use crate::graph::Digraph;

thread_local! { static ROOM: RefCell<Solved> = RefCell::default(); }

/// What is kept of an array. Its chances are shares of the best, so that small ones keep their digits.
#[derive(Default)]
pub(super) struct Advice {
    policy: Policy,
    pub best: f64,
}

impl Advice {
    pub(super) fn new(values: &[f64], choices: Vec<u16>, moves: usize) -> Result<Self, Spent> {
        let best = values.iter().fold(0.0, |best, &own| if own > best { own } else { best });
        if best < f64::MIN_POSITIVE * 1e6 {
            return Ok(Self::default());
        }
        Ok(Self { policy: Policy::new(choices, moves, values, best)?, best })
    }

    pub(super) fn chance(&self, cell: usize) -> f64 {
        if self.best > 0.0 { self.best * self.policy.chance(cell) } else { 0.0 }
    }

    pub(super) fn choice(&self, cell: usize) -> Option<usize> {
        (self.best > 0.0).then(|| self.policy.choice(cell))?
    }
}

/// A loop gets so many sweeps, however late it is.
const FEWEST_SWEEPS: usize = 24;

/// After this time, loops are left before they settle. Their values are then too low.
pub(super) struct Patience {
    pub time: Duration,
    pub has_run_out: AtomicBool,
    /// The work of all the sweeps.
    pub swept: AtomicUsize,
}

struct Solver<'a> {
    chart: &'a Chart,
    graph: &'a Digraph,
    side: Side,
    ones: &'a [f64],
    patience: &'a Patience,
    budget: &'a Budget<'a>,
    /// By place. An array that is all 0 is empty.
    solved: &'a [Vec<f64>],
}

/// Advice for each place, and the chance from each of these places' cells.
pub(super) fn values(
    chart: &Chart,
    side: Side,
    starts: &[(usize, usize)],
    ones: &[f64],
    (patience, budget): (&Patience, &Budget),
) -> Result<(Vec<Advice>, Vec<f64>), Spent> {
    let count = chart.places.len();
    let graph = Digraph::new(
        count,
        chart
            .places
            .iter()
            .enumerate()
            .flat_map(|(from, own)| own.ends().map(move |to| (from, to))),
    );
    let mut solved = vec![Vec::new(); count];
    let mut advice: Vec<_> = (0..count).map(|_| Advice::default()).collect();
    let mut readers: Vec<_> = (0..count).map(|place| graph.predecessors(place).len()).collect();
    starts.iter().for_each(|&(place, _)| readers[place] += 1);
    for level in levels(&graph).iter().rev() {
        let solver = Solver { chart, graph: &graph, side, ones, patience, budget, solved: &solved };
        let groups: Vec<_> = level
            .par_iter()
            .with_max_len(1)
            .map(|places| solver.group(places))
            .collect::<Result<_, _>>()?;
        for (places, arrays) in level.iter().zip(groups) {
            for (&place, own) in places.iter().zip(arrays) {
                (solved[place], advice[place]) = own;
            }
            for &next in places.iter().flat_map(|&place| graph.successors(place)) {
                readers[next] -= 1;
                if readers[next] == 0 {
                    budget.free(&mut solved[next]);
                }
            }
        }
    }
    let chances = starts
        .iter()
        .map(|&(place, cell)| solved[place].get(cell).copied().unwrap_or(0.0))
        .collect();
    solved.iter_mut().for_each(|values| budget.free(values));
    Ok((advice, chances))
}

impl Solver<'_> {
    /// Solves places that lead to each other. Their values rise from nothing until none gains.
    fn group(&self, places: &[usize]) -> Result<Vec<(Vec<f64>, Advice)>, Spent> {
        let (mut values, mut choices) =
            (vec![Vec::new(); places.len()], vec![Vec::new(); places.len()]);
        let mut stale = vec![true; places.len()];
        // When each place was last swept, and when it last gained, counting sweeps from 1.
        let (mut clock, mut swept, mut gained) = (0, vec![0; places.len()], vec![0; places.len()]);
        for sweeps in 0.. {
            if !stale.contains(&true) {
                break;
            }
            if sweeps == MOST_SWEEPS
                || sweeps >= FEWEST_SWEEPS && self.budget.elapsed() > self.patience.time
            {
                self.patience.has_run_out.store(true, Ordering::Relaxed);
                break;
            }
            for member in (0..places.len()).rev() {
                if !std::mem::take(&mut stale[member]) {
                    continue;
                }
                clock += 1;
                let since = std::mem::replace(&mut swept[member], clock);
                let is_new = |next: usize| gained[next] >= since;
                let arrays = (&mut values[..], &mut choices[member]);
                if ROOM.with_borrow_mut(|room| {
                    self.sweep(places, member, arrays, (since > 0).then_some(&is_new), room)
                })? {
                    gained[member] = clock;
                    let readers = self.graph.predecessors(places[member]).iter();
                    readers
                        .filter_map(|from| places.binary_search(from).ok())
                        .for_each(|from| stale[from] = true);
                }
            }
        }
        let finish = |((values, choices), &place): ((Vec<f64>, _), &usize)| {
            let moves = if let Body::Moves(moves) = &self.chart.places[place].body {
                moves.len()
            } else {
                1
            };
            let advice = Advice::new(&values, choices, moves)?;
            Ok((values, advice))
        };
        values.into_iter().zip(choices).zip(places).map(finish).collect()
    }

    /// Returns whether any cell gained. After the first sweep, `is_new` tells which members have.
    fn sweep(
        &self,
        places: &[usize],
        member: usize,
        (values, choices): (&mut [Vec<f64>], &mut Vec<u16>),
        is_new: Option<&impl Fn(usize) -> bool>,
        room: &mut Solved,
    ) -> Result<bool, Spent> {
        self.budget.check()?;
        let (chart, place) = (self.chart, &self.chart.places[places[member]]);
        let (lives, width) = (chart.lives, chart.sites[&place.stage].layout.width);
        let locate = |end: u32| places.binary_search(&(end as usize)).map_err(|_| end as usize);
        fn array<'v>(
            at: Result<usize, usize>,
            own: &'v [Vec<f64>],
            solved: &'v [Vec<f64>],
        ) -> &'v [f64] {
            at.map_or_else(|place| &solved[place], |member| &own[member])
        }
        let wins = |table: u32| chart.tables[table as usize].wins;
        let is_open = |ends: &[u32], values: &[Vec<f64>]| {
            ends.iter().any(|&end| !array(locate(end), values, self.solved).is_empty())
        };
        let has_hope = match &place.body {
            Body::Moves(moves) => {
                moves.iter().any(|own| wins(own.table) || is_open(&own.ends, values))
            }
            Body::Fight(arena, ways) => {
                is_open(ways, values)
                    || chart.arenas[*arena as usize]
                        .nodes
                        .iter()
                        .flat_map(|node| &node.moves)
                        .any(|own| wins(own.table))
            }
        };
        if !has_hope {
            return Ok(false);
        }
        self.patience.swept.fetch_add(chart.work(place), Ordering::Relaxed);
        if values[member].is_empty() {
            Policy::claim(lives * width, self.budget)?;
            (values[member], *choices) =
                (self.budget.array(lives * width)?, vec![0; lives * width]);
        }
        let moves = match &place.body {
            Body::Moves(moves) => moves,
            Body::Fight(arena, ways) => {
                let ways: Vec<_> =
                    ways.iter().map(|&end| array(locate(end), values, self.solved)).collect();
                let ground = Ground {
                    tables: &chart.tables,
                    side: self.side,
                    lives,
                    width,
                    ones: self.ones,
                };
                chart.arenas[*arena as usize].solve(&ground, &ways, room, self.budget)?;
                let gained =
                    improve(&mut values[member], choices, &room.values[..lives * width], 1, BETTER);
                return Ok(self.level(&mut values[member], choices, width, gained));
            }
        };
        let mut gained = false;
        for (number, own) in (1..).zip(moves) {
            if !(wins(own.table) || is_open(&own.ends, values)) {
                continue;
            }
            let (table, ends): (_, SmallVec<[_; 4]>) = (
                &chart.tables[own.table as usize],
                own.ends.iter().map(|&end| locate(end)).collect(),
            );
            // What has not gained since the last sweep cannot make this move any better.
            if is_new.is_some_and(|is_new| !ends.iter().flatten().any(|&next| is_new(next))) {
                continue;
            }
            for lives in table.stretches() {
                let after = |exit: usize| {
                    exit.checked_sub(1)
                        .map_or(self.ones, |exit| array(ends[exit], values, self.solved))
                };
                let cells = lives.start * width..lives.end * width;
                if let Some(sums) = table.weigh((lives, width), self.side, after, &mut room.scratch)
                {
                    gained |= improve(
                        &mut values[member][cells.clone()],
                        &mut choices[cells],
                        sums,
                        number,
                        BETTER,
                    );
                }
            }
        }
        Ok(self.level(&mut values[member], choices, width, gained))
    }

    /// A hopeful player may give life up. Passes on whether the array has `gained`.
    fn level(&self, values: &mut [f64], choices: &mut [u16], width: usize, gained: bool) -> bool {
        for cell in (width..values.len()).take_while(|_| gained && self.side == Side::Hopeful) {
            if values[cell - width] > values[cell] * BETTER {
                (values[cell], choices[cell]) = (values[cell - width], choices[cell - width]);
            }
        }
        gained
    }
}
