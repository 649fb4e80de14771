//! Gives each node a row, so that links are short and few run upwards.

use super::acyclic;
use super::springs::Springs;
use crate::graph::digraph::Digraph;

/// An upward link is as hard to follow as one that is this many rows longer.
const UPWARD_COST: usize = 4;

/// Each node's row. Node 0 is in row 0, and no edge joins two nodes of one row.
pub(super) fn ranks(graph: &Digraph) -> Vec<usize> {
    let cost = |ranks: &[usize]| -> usize {
        (graph.edges())
            .map(|(from, to)| {
                ranks[from].abs_diff(ranks[to]) + UPWARD_COST * usize::from(ranks[to] < ranks[from])
            })
            .sum()
    };
    let deep = ranks_following(graph, &acyclic::depth_first(graph));
    let shallow = ranks_following(graph, &acyclic::breadth_first(graph));
    if cost(&deep) <= cost(&shallow) { deep } else { shallow }
}

/// Rows in which every edge runs down from whichever of its ends comes first in `order`.
fn ranks_following(graph: &Digraph, order: &[usize]) -> Vec<usize> {
    let mut turn = vec![0; graph.len()];
    for (index, &node) in order.iter().enumerate() {
        turn[node] = index;
    }
    let downward = Digraph::new(
        graph.len(),
        (graph.edges().filter(|(from, to)| from != to))
            .map(|(a, b)| if turn[a] < turn[b] { (a, b) } else { (b, a) }),
    );

    let mut ranks = vec![0_i64; graph.len()];
    for &node in order {
        ranks[node] =
            downward.predecessors(node).iter().map(|&above| ranks[above] + 1).max().unwrap_or(0);
    }
    // What the start does not reach belongs just above what it links to, not at the top.
    let reached = downward.reachable_from([0]);
    for &node in order.iter().rev().filter(|&&node| !reached[node]) {
        if let Some(below) = downward.successors(node).iter().map(|&below| ranks[below]).min() {
            ranks[node] = below - 1;
        }
    }

    let mut springs = Springs::new(graph.len());
    for (above, below) in downward.edges() {
        springs.keep_apart(above, below, 1);
        springs.pull_together(above, below, 1);
    }
    springs.settle(&mut ranks, order);

    let top = ranks.iter().copied().min().unwrap_or(0);
    ranks[0] = top;
    ranks.into_iter().map(|rank| (rank - top) as usize).collect()
}
