//! Seeded graphs and checks that this module's tests share.

use super::geometry::{Rect, point};
use super::{Digraph, Point};

pub(crate) struct Dice(pub u64);

impl Dice {
    pub(crate) fn below(&mut self, limit: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }

    pub(crate) fn point(&mut self, limit: usize) -> Point {
        point(self.below(limit) as f32, self.below(limit) as f32)
    }
}

/// Edges at random, with loops, self-links, repeats and islands.
pub(crate) fn tangle(seed: u64, nodes: usize, edges: usize) -> Digraph {
    let mut dice = Dice(seed);
    Digraph::new(nodes, (0..edges).map(|_| (dice.below(nodes), dice.below(nodes))))
}

/// A story that flows on from node 0 in short hops, now and then goes back, and has a common death.
pub(crate) fn book(seed: u64, nodes: usize) -> Digraph {
    let mut dice = Dice(seed);
    let mut edges = Vec::new();
    for node in 1..nodes {
        edges.push((node.saturating_sub(1 + dice.below(6)), node));
        edges.push((node, node + 1 + dice.below(6)));
        if dice.below(20) == 0 {
            edges.push((node, node.saturating_sub(dice.below(9))));
        }
    }
    let deaths = (0..nodes).step_by(5).map(|node| (node, nodes - 1));
    Digraph::new(nodes, edges.into_iter().chain(deaths))
}

/// Books and tangles, from sparse to dense.
pub(crate) fn assorted() -> impl Iterator<Item = Digraph> {
    (0..8).flat_map(|seed| [book(seed, 50), tangle(seed, 30, 10 + 10 * seed as usize)])
}

pub(crate) fn assert_apart(centres: &[Point]) {
    for (index, &a) in centres.iter().enumerate() {
        for &b in &centres[..index] {
            assert!(
                !Rect::card(a).grown(20.0).touches(Rect::card(b)),
                "cards at {a:?} and {b:?} are too close"
            );
        }
    }
}
