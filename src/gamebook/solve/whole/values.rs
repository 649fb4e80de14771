//! Working back from the endings to each cell's chance of winning under the best play.

use rayon::prelude::*;

use super::explore::Move;
use super::space::{Space, Way};
use super::table::End;
use crate::gamebook::solve::budget::{Budget, Spent};
use crate::gamebook::solve::policy::{LOSS, Policy, win_chance};
use crate::gamebook::solve::tools::improve;
use crate::play::Outcome;

/// A move must beat the best so far by this factor. Rounding errors then never make idling in a
/// loop look better than leaving it.
const BETTER: f64 = 1.0 + 2e-14;
/// A loop that needs more sweeps than this is too slow for its values to be trusted.
const MOST_SWEEPS: usize = 100_000;
/// Loops are given up after this many hundredths of the time, so that the rest can finish.
const PATIENCE: u32 = 70;

pub(crate) struct Values {
    /// The chance to win from each opening.
    pub openings: Vec<f64>,
    /// By place.
    pub policies: Vec<Policy>,
    /// Whether the values in every loop stopped changing.
    pub is_settled: bool,
}

pub(crate) fn values(space: &Space, budget: &Budget) -> Result<Values, Spent> {
    let count = space.graph.len();
    let mut solved = vec![Vec::new(); count];
    let mut policies: Vec<_> = (0..count).map(|_| Policy::default()).collect();
    let mut readers: Vec<_> =
        (0..count).map(|place| space.graph.predecessors(place).len()).collect();
    space.survey.starts.iter().filter_map(End::place).for_each(|place| readers[place] += 1);
    let mut is_settled = true;
    for level in space.levels.iter().rev() {
        let groups = level
            .par_iter()
            .with_max_len(1)
            .map(|places| Group::solve(space, places, &solved, budget));
        let groups = groups.collect::<Result<Vec<_>, _>>()?;
        for (places, (arrays, settled)) in level.iter().zip(groups) {
            is_settled &= settled;
            for (&place, (values, policy)) in places.iter().zip(arrays) {
                (solved[place], policies[place]) = (values, policy);
            }
            for &next in places.iter().flat_map(|&place| space.graph.successors(place)) {
                readers[next] -= 1;
                if readers[next] == 0 {
                    budget.free(&mut solved[next]);
                }
            }
        }
    }
    let value = |(_, end, cell): (_, &End<usize>, usize)| {
        win_chance(end.place().map_or_else(|| worth(end), |place| solved[place][cell]))
    };
    let openings = space.starts().map(value).collect();
    solved.iter_mut().for_each(|values| budget.free(values));
    Ok(Values { openings, policies, is_settled })
}

/// The value of an end that is not a place. What is unknown counts as lost.
fn worth(end: &End<usize>) -> f64 {
    match end {
        End::Over(Outcome::Won, _) => 1.0,

        End::Over(..) | End::Unknown => LOSS,
        End::Place(_) | End::Withheld => 0.0,
    }
}

/// Places that lead to each other. Their values rise from nothing, and so are never too high.
struct Group<'a> {
    space: &'a Space<'a>,
    /// In order.
    places: &'a [usize],
    solved: &'a [Vec<f64>],
    values: Vec<Vec<f64>>,
    choices: Vec<Vec<u16>>,
    /// Counts the sweeps of single places.
    clock: usize,
    /// When each place was last swept, and when it last gained. 0 is never.
    swept: Vec<usize>,
    gained: Vec<usize>,
}

type Solved = (Vec<(Vec<f64>, Policy)>, bool);

impl<'a> Group<'a> {
    fn solve(
        space: &'a Space,
        places: &'a [usize],
        solved: &'a [Vec<f64>],
        budget: &Budget,
    ) -> Result<Solved, Spent> {
        let cells = || places.iter().map(|&place| space.layout(place).cells);
        let values = cells().map(|cells| budget.array(cells)).collect::<Result<_, _>>()?;
        let choices = cells().map(|cells| vec![0; cells]).collect();
        let mut group = Self {
            space,
            places,
            solved,
            values,
            choices,
            clock: 0,
            swept: vec![0; places.len()],
            gained: vec![0; places.len()],
        };
        let is_settled = group.settle(budget)?;
        let finish = |((values, choices), &place): ((Vec<f64>, _), _)| {
            let policy = Policy::new(choices, space.moves(place).len(), &values, 1.0)?;
            Ok((values, policy))
        };
        let arrays = group.values.into_iter().zip(group.choices).zip(places).map(finish);
        Ok((arrays.collect::<Result<_, _>>()?, is_settled))
    }

    fn member(&self, place: usize) -> Option<usize> {
        self.places.binary_search(&place).ok()
    }

    /// Returns whether the values stopped changing.
    fn settle(&mut self, budget: &Budget) -> Result<bool, Spent> {
        let space = self.space;
        let mut stale = vec![true; self.places.len()];
        for sweeps in 1..MOST_SWEEPS {
            for (member, &place) in self.places.iter().enumerate().rev() {
                if std::mem::take(&mut stale[member]) && self.sweep(member, budget)? {
                    let readers = space.graph.predecessors(place).iter();
                    readers
                        .filter_map(|&from| self.member(from))
                        .for_each(|from| stale[from] = true);
                    // One sweep, from the least life up, settles the ways that only lose life.
                    let mut ways = space.moves(place).iter().flat_map(|it| space.ways(it));
                    stale[member] =
                        ways.any(|way| way.passage.climbs && *way.end == End::Place(place));
                }
            }
            if !stale.contains(&true) {
                return Ok(true);
            }
            if sweeps > 8 && budget.check_within(PATIENCE).is_err() {
                break;
            }
        }
        Ok(false)
    }

    /// The moves, numbered from 1, that may be worth more than when the place was last swept.
    fn due_moves(&self, member: usize) -> Vec<(u16, &'a Move)> {
        let (space, swept) = (self.space, self.swept[member]);
        let has_gained = |next: usize| next == member || self.gained[next] > swept;
        let is_due = |of: &Move| {
            let mut members = of.ends.iter().filter_map(|(_, end)| self.member(end.place()?));
            swept == 0 || members.any(has_gained)
        };
        let all = (1..=u16::MAX).zip(space.moves(self.places[member]));
        all.filter(|(_, of)| is_due(of)).collect()
    }

    /// Tries the moves in every cell of a place. Returns whether any cell gained.
    fn sweep(&mut self, member: usize, budget: &Budget) -> Result<bool, Spent> {
        budget.check()?;
        let (space, place, due) = (self.space, self.places[member], self.due_moves(member));
        let course = |way: Way<'a>| (way.end.place().and_then(|next| self.member(next)), way);
        let ways: Vec<Vec<_>> =
            due.iter().map(|(_, of)| space.ways(of).map(course).collect()).collect();
        let layout = space.layout(place);
        let len = layout.slab_cells();
        let (mut sums, mut leaving) = (vec![0.0; len], vec![0.0; len]);
        let mut gained = false;
        for slab in 0..layout.slabs() {
            for (&(number, of), ways) in due.iter().zip(&ways) {
                sums.fill(0.0);
                let mut may_idle = false;
                for (next, way) in ways {
                    let idles = *next == Some(member) && way.passage.idles;
                    self.add_way(way, *next, idles, slab, &mut sums);
                    may_idle |= idles;
                }
                // A move that changes nothing is made again until it does.
                if may_idle && space.leaving(place, of, slab, &mut leaving) {
                    sums.iter_mut()
                        .zip(&leaving)
                        .for_each(|(sum, chance)| *sum /= chance.max(f64::MIN_POSITIVE));
                }
                let values = &mut self.values[member][slab * len..][..len];
                let choices = &mut self.choices[member][slab * len..][..len];
                gained |= improve(values, choices, &sums, number, BETTER);
            }
        }
        self.clock += 1;
        self.swept[member] = self.clock;
        if gained {
            self.gained[member] = self.clock;
        }
        Ok(gained)
    }

    /// Adds what a way is worth to each cell of a slab, but for where it `idles`. It leads to the
    /// group's `member`, if that is given.
    fn add_way(
        &self,
        way: &Way,
        member: Option<usize>,
        idles: bool,
        slab: usize,
        sums: &mut [f64],
    ) {
        let after = match (member, way.end) {
            (Some(member), _) => &self.values[member],
            (None, End::Place(next)) => &self.solved[*next],
            (None, End::Withheld) => return,
            (None, end) => {
                let worth = worth(end);
                return way.passage.each_run(slab, |run, chance| {
                    sums[run.from..][..run.len].iter_mut().for_each(|sum| *sum += chance * worth);
                });
            }
        };
        let start = slab * sums.len();
        way.passage.each_run(slab, |run, chance| {
            if !(idles && run.to == start + run.from) {
                let pairs = sums[run.from..][..run.len].iter_mut().zip(&after[run.to..][..run.len]);
                pairs.for_each(|(sum, value)| *sum += chance * value);
            }
        });
    }
}
