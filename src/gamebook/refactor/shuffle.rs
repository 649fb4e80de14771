//! Dealing out numbers so that a reader's eye does not fall on what comes next.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::graph::Digraph;

/// Linked scenes this far apart are seldom on facing pages. A short book makes do with less.
const WIDEST_GAP: u64 = 10;
const PASSES: usize = 12;
const TRIES: usize = 24;

/// Shuffles the numbers of the `movable` nodes, then trades those that are near a linked one.
pub(super) fn apart(numbers: &mut [Option<u64>], movable: &[usize], graph: &Digraph, seed: u64) {
    let mut generator = Pcg64Mcg::seed_from_u64(seed);
    let mut dealt: Vec<_> = movable.iter().map(|&node| numbers[node]).collect();
    dealt.shuffle(&mut generator);
    for (&node, number) in movable.iter().zip(dealt) {
        numbers[node] = number;
    }
    let gap = (numbers.len() as u64 / 10).clamp(2, WIDEST_GAP);
    let crowding = |numbers: &[Option<u64>], node: usize| -> u64 {
        let linked = graph.successors(node).iter().chain(graph.predecessors(node));
        let distance = |&other: &usize| Some(numbers[node]?.abs_diff((*numbers.get(other)?)?));
        let distances = linked.filter(|&&other| other != node).filter_map(distance);
        distances.map(|apart| gap.saturating_sub(apart).pow(2)).sum()
    };
    for &node in movable.iter().cycle().take(PASSES * movable.len()) {
        for _ in 0..TRIES {
            let own = crowding(numbers, node);
            if own == 0 {
                break;
            }
            let other = movable[generator.random_range(0..movable.len())];
            let before = own + crowding(numbers, other);
            numbers.swap(node, other);
            if crowding(numbers, node) + crowding(numbers, other) > before {
                numbers.swap(node, other);
            }
        }
    }
}
