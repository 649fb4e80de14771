//! A fight on its own. One arena serves every place that differs only in what the fight does not
//! touch, and is solved in scratch memory against the values of the ways out.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Side;
use super::table::{BETTER, MOST_SWEEPS, Move, Scratch, Spot, Table, WON};
use crate::gamebook::engine::State;
use crate::gamebook::solve::budget::{Budget, Spent};
use crate::gamebook::solve::tools::improve;
use crate::gamebook::solve::variables::Variables;
use crate::graph::Digraph;

/// Marks an end that is a way out, and not a node.
const OUT: u32 = 1 << 31;

/// A point in the fight.
pub(super) struct Node {
    pub moves: Vec<Move>,
    pub is_dying: bool,
    /// Luck may give a point of life back, so each slab is solved after the next of the others.
    pub is_late: bool,
}

/// Nodes that all lead to each other. They are solved together, from the least life up.
struct Tangle {
    /// In order, the nodes that need each other's values at one life, and whether they do.
    knots: Vec<(Vec<usize>, bool)>,
    /// Some move gains life, so one pass is not enough.
    heals: bool,
}

pub(super) struct Arena {
    /// The fight starts at the first.
    pub nodes: Vec<Node>,
    pub ids: FxHashMap<State, u32>,
    pub ways: Vec<Spot>,
    /// What its states hold.
    pub kept: Variables,
    tangles: Vec<Tangle>,
}

/// What a fight is solved against.
pub(super) struct Ground<'a> {
    pub tables: &'a [Arc<Table>],
    pub side: Side,
    pub lives: usize,
    pub width: usize,
    pub ones: &'a [f64],
}

/// The arrays of all the nodes, one after another.
#[derive(Default)]
pub(super) struct Solved {
    pub values: Vec<f64>,
    pub choices: Vec<u16>,
    pub scratch: Scratch,
}

impl Arena {
    pub(super) fn way(index: usize) -> u32 {
        OUT | index as u32
    }

    pub(super) fn new(
        nodes: Vec<Node>,
        ids: FxHashMap<State, u32>,
        ways: Vec<Spot>,
        kept: Variables,
        tables: &[Arc<Table>],
    ) -> Self {
        // Each edge, with how much later its end is solved than its start.
        let mut edges = Vec::new();
        for (from, node) in nodes.iter().enumerate() {
            for own in &node.moves {
                for band in
                    tables[own.table as usize].bands().filter(|band| usize::from(band.exit) != WON)
                {
                    let to = own.ends[usize::from(band.exit) - 1] as usize;
                    edges.extend(nodes.get(to).map(|next| {
                        (
                            from,
                            to,
                            (band.shift + i32::from(next.is_late) - i32::from(node.is_late))
                                .signum(),
                        )
                    }));
                }
            }
        }
        edges.sort_unstable();
        edges.dedup();
        let groups =
            Digraph::new(nodes.len(), edges.iter().map(|&(from, to, _)| (from, to))).components();
        let mut tangle_of = vec![0; nodes.len()];
        for (index, group) in groups.iter().enumerate() {
            group.iter().for_each(|&node| tangle_of[node] = index);
        }
        let mut tangles: Vec<_> =
            groups.iter().map(|_| Tangle { knots: Vec::new(), heals: false }).collect();
        edges.retain(|&(from, to, _)| tangle_of[from] == tangle_of[to]);
        edges
            .iter()
            .filter(|edge| edge.2 > 0)
            .for_each(|edge| tangles[tangle_of[edge.0]].heals = true);
        let level = Digraph::new(
            nodes.len(),
            edges.iter().filter(|edge| edge.2 == 0).map(|&(from, to, _)| (from, to)),
        );
        for knot in level.components() {
            let goes_round = knot.len() > 1 || level.successors(knot[0]).contains(&knot[0]);
            tangles[tangle_of[knot[0]]].knots.push((knot, goes_round));
        }
        Self { nodes, ids, ways, kept, tangles }
    }

    /// `ways` has the array that each way out leads to.
    pub(super) fn solve(
        &self,
        ground: &Ground,
        ways: &[&[f64]],
        solved: &mut Solved,
        budget: &Budget,
    ) -> Result<(), Spent> {
        let len = self.nodes.len().saturating_mul(ground.lives * ground.width);
        if len > budget.memory / 64 {
            return Err(Spent);
        }
        solved.values.clear();
        solved.values.resize(len, 0.0);
        solved.choices.clear();
        solved.choices.resize(len, 0);

        for tangle in &self.tangles {
            until_settled(tangle.heals, budget, || {
                let mut gained = false;
                for tick in 1..=ground.lives {
                    for (knot, goes_round) in &tangle.knots {
                        gained |= until_settled(*goes_round, budget, || {
                            Ok(knot.iter().fold(false, |gained, &node| {
                                gained | self.improve(node, tick, ground, ways, solved)
                            }))
                        })?;
                    }
                }
                Ok(gained)
            })?;
        }
        Ok(())
    }

    /// Tries a node's moves in the slab whose turn it is. Returns whether any cell gained.
    fn improve(
        &self,
        index: usize,
        tick: usize,
        ground: &Ground,
        ways: &[&[f64]],
        solved: &mut Solved,
    ) -> bool {
        let (node, cells) = (&self.nodes[index], ground.lives * ground.width);
        let life = tick - usize::from(node.is_late);
        if life == ground.lives || node.is_dying != (life == 0) {
            return false;
        }
        let (slab, mut gained) =
            (index * cells + life * ground.width..index * cells + (life + 1) * ground.width, false);
        let lives = life..life + 1;
        for (number, own) in (1..).zip(&node.moves) {
            let after = |exit: usize| match exit.checked_sub(1).map(|exit| own.ends[exit]) {
                None => ground.ones,
                Some(end) if end & OUT != 0 => ways[(end ^ OUT) as usize],
                Some(end) => &solved.values[end as usize * cells..][..cells],
            };
            let table = &ground.tables[own.table as usize];
            if let Some(sums) =
                table.weigh((lives.clone(), ground.width), ground.side, after, &mut solved.scratch)
            {
                gained |= improve(
                    &mut solved.values[slab.clone()],
                    &mut solved.choices[slab.clone()],
                    sums,
                    number,
                    BETTER,
                );
            }
        }
        gained
    }
}

/// Sweeps once or, if `repeats`, until nothing gains. Returns whether anything did.
fn until_settled(
    repeats: bool,
    budget: &Budget,
    mut sweep: impl FnMut() -> Result<bool, Spent>,
) -> Result<bool, Spent> {
    for sweeps in 0..MOST_SWEEPS {
        let gained = sweep()?;
        if !(gained && repeats) {
            return Ok(gained || sweeps > 0);
        }
        if sweeps % 16 == 15 {
            budget.check()?;
        }
    }
    Err(Spent)
}
