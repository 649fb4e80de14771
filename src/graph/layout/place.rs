//! Gives each slot its `x`, keeping the order of the rows.

use std::collections::BTreeMap;

use super::rows::Rows;
use super::springs::Springs;
use crate::graph::digraph::Digraph;
use crate::graph::geometry::{CARD, GAP};
use crate::graph::spacing::space_out;

const LANE_WIDTH: f32 = 28.0;
/// Extra width for a card that links to itself.
const SELF_LINK_ROOM: f32 = 32.0;
const BALANCING_SWEEPS: usize = 9;

pub(super) fn xs(rows: &Rows, graph: &Digraph) -> Vec<f32> {
    let widths: Vec<_> = (0..rows.row_of.len())
        .map(|slot| match slot {
            lane if rows.is_lane(lane) => LANE_WIDTH,
            card if graph.successors(card).contains(&card) => CARD.x + GAP.x + SELF_LINK_ROOM,
            _ => CARD.x + GAP.x,
        })
        .collect();
    let gap = |left: usize, right: usize| (widths[left] + widths[right]) / 2.0;
    let (stack_of, stacks) = stack_up(rows);

    let mut springs = Springs::new(stacks);
    let side_by_side =
        || rows.rows.iter().flat_map(|row| row.windows(2)).map(|pair| (pair[0], pair[1]));
    for (left, right) in side_by_side() {
        springs.keep_apart(stack_of[left], stack_of[right], gap(left, right) as i64);
    }
    for (above, below) in rows.steps.edges().filter(|&(a, b)| stack_of[a] != stack_of[b]) {
        springs.pull_together(stack_of[above], stack_of[below], weight(rows, above, below));
    }
    let mut left_to_right =
        Digraph::new(stacks, side_by_side().map(|(left, right)| (stack_of[left], stack_of[right])))
            .postorder(0..stacks);
    left_to_right.reverse();

    let mut sums = vec![(0, 0); stacks];
    for (&stack, x) in stack_of.iter().zip(balanced(rows, gap)) {
        sums[stack] = (sums[stack].0 + x as i64, sums[stack].1 + 1);
    }
    let mut positions: Vec<i64> = sums.into_iter().map(|(sum, slots)| sum / slots).collect();
    springs.separate(&mut positions, &left_to_right);
    springs.settle(&mut positions, &left_to_right);
    stack_of.iter().map(|&stack| (positions[stack] - positions[stack_of[0]]) as f32).collect()
}

/// How much it matters that a step runs straight down.
fn weight(rows: &Rows, above: usize, below: usize) -> i64 {
    let only_way_in = rows.steps.predecessors(below).len() == 1;
    let only_way_out = rows.steps.successors(above).len() == 1;
    match (rows.is_lane(above), rows.is_lane(below)) {
        (true, true) => 16,
        (false, false) => 4 + 2 * i64::from(only_way_in) + i64::from(only_way_out),
        _ => 3,
    }
}

/// A first placing, with each slot near the mean of its neighbours.
fn balanced(rows: &Rows, gap: impl Fn(usize, usize) -> f32) -> Vec<f32> {
    let mut xs = vec![0.0; rows.row_of.len()];
    let mut order: Vec<_> = rows.rows.iter().collect();
    for sweep in 0..BALANCING_SWEEPS {
        for row in &order {
            let wish = |&slot: &usize| {
                let (sum, count) = (rows.steps.neighbours(slot))
                    .fold((0.0, 0.0), |(sum, count), other| (sum + xs[other], count + 1.0));
                // The first sweep only centres the rows, so that the others start from no bias.
                if sweep == 0 || count == 0.0 { xs[slot] } else { sum / count }
            };
            let wishes: Vec<_> = row.iter().map(wish).collect();
            for (&slot, x) in row.iter().zip(space_out(&wishes, |i| gap(row[i - 1], row[i]))) {
                xs[slot] = x;
            }
        }
        order.reverse();
    }
    xs
}

/// Joins into *stacks* the slots that must lie straight under one another: a link's lanes, and
/// cards that follow one another with no branch. Returns each slot's stack, and how many there are.
fn stack_up(rows: &Rows) -> (Vec<usize>, usize) {
    let columns = rows.columns();
    let mut stack_of = vec![0; columns.len()];
    let mut stacks = 0;
    for row in &rows.rows {
        // Stacks that crossed could not both be straight. Lanes choose first.
        let mut joined: BTreeMap<usize, usize> = BTreeMap::new();
        for lanes in [true, false] {
            for &slot in row.iter().filter(|&&slot| rows.is_lane(slot) == lanes) {
                if let Some(above) = continued_from(rows, slot)
                    && joined
                        .range(..columns[slot])
                        .next_back()
                        .is_none_or(|(_, &left)| left < columns[above])
                    && joined
                        .range(columns[slot]..)
                        .next()
                        .is_none_or(|(_, &right)| right > columns[above])
                {
                    joined.insert(columns[slot], columns[above]);
                    stack_of[slot] = stack_of[above];
                } else {
                    stack_of[slot] = stacks;
                    stacks += 1;
                }
            }
        }
    }
    (stack_of, stacks)
}

/// The slot above that `slot` simply continues.
fn continued_from(rows: &Rows, slot: usize) -> Option<usize> {
    match rows.steps.predecessors(slot) {
        above if rows.is_lane(slot) => above.iter().copied().find(|&above| rows.is_lane(above)),
        &[above] if !rows.is_lane(above) && rows.steps.successors(above).len() == 1 => Some(above),
        _ => None,
    }
}
