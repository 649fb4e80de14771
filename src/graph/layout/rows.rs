//! The graph cut into rows, with a lane for a long link in each row that it passes.

use std::collections::HashMap;

use crate::graph::digraph::Digraph;

/// Lanes are limited, because long links would otherwise cost nodes times edges. The longest links
/// go without, and the router finds them a way when they are drawn.
const LANES_PER_CARD: usize = 4;
const SPARE_LANES: f32 = 10_000.0;
/// Passing a lane that already exists is far cheaper than making one, but not free.
const PASSES_PER_SLOT: usize = 32;
/// When this many long links lead to one card from one side, as they do to a common death, they
/// merge into one *trunk*. A lane for each would push the story apart.
const TRUNK_LINKS: usize = 5;
/// The rows that a link must span to count as long.
const TRUNK_SPAN: usize = 8;

/// A *slot* is a place in a row: the first slots are the cards, by node, and the rest are lanes.
pub(super) struct Rows {
    pub cards: usize,
    /// The slots of each row, from left to right.
    pub rows: Vec<Vec<usize>>,
    pub row_of: Vec<usize>,
    /// Joins slots to slots in the next row down.
    pub steps: Digraph,
    /// Each edge that has its lanes, with the slots that it passes from top to bottom.
    pub threads: Vec<((usize, usize), Vec<usize>)>,
}

#[derive(Default)]
struct Trunk {
    links: usize,
    /// From the links' target outwards.
    lanes: Vec<usize>,
}

impl Rows {
    /// `share` is this graph's part of the spare lanes.
    pub(crate) fn new(graph: &Digraph, ranks: &[usize], share: f32) -> Self {
        let span = |(from, to): (usize, usize)| ranks[from].abs_diff(ranks[to]);
        let approach = |(from, to): (usize, usize)| (to, ranks[from] < ranks[to]);
        let mut edges: Vec<_> = graph.edges().filter(|(from, to)| from != to).collect();
        edges.sort_by_key(|&edge| span(edge));
        let mut trunks: HashMap<_, Trunk> = HashMap::new();
        for &edge in edges.iter().filter(|&&edge| span(edge) >= TRUNK_SPAN) {
            trunks.entry(approach(edge)).or_default().links += 1;
        }
        trunks.retain(|_, trunk| trunk.links >= TRUNK_LINKS);

        let most_slots = graph.len() * (1 + LANES_PER_CARD) + (SPARE_LANES * share) as usize;
        let mut passes_left = most_slots * PASSES_PER_SLOT;
        let mut row_of = ranks.to_vec();
        let mut threads = Vec::with_capacity(edges.len());
        let mut steps = Vec::new();
        for edge in edges {
            let ((from, to), (_, downward), passed) = (edge, approach(edge), span(edge) - 1);
            let mut own_lanes = Vec::new();
            let lanes = match trunks.get_mut(&approach(edge)) {
                Some(trunk) if span(edge) >= TRUNK_SPAN => &mut trunk.lanes,
                _ => &mut own_lanes,
            };
            // Shorter links came first, so a trunk never reaches past this link's source.
            let shared = lanes.len();
            if row_of.len() + passed - shared > most_slots || passed > passes_left {
                continue;
            }
            passes_left -= passed;
            for distance in shared + 1..=passed {
                lanes.push(row_of.len());
                row_of.push(if downward { ranks[to] - distance } else { ranks[to] + distance });
            }
            let mut slots = [&[to], &lanes[..], &[from]].concat();
            steps.extend(
                slots[shared..]
                    .windows(2)
                    .map(|pair| if downward { (pair[1], pair[0]) } else { (pair[0], pair[1]) }),
            );
            if downward {
                slots.reverse();
            }
            threads.push((edge, slots));
        }

        let steps = Digraph::new(row_of.len(), steps);
        // Depth-first order starts a tree with no crossings at all.
        let mut rows = vec![Vec::new(); ranks.iter().max().map_or(0, |last| last + 1)];
        for slot in steps.postorder(0..steps.len()) {
            rows[row_of[slot]].push(slot);
        }
        Self { cards: graph.len(), rows, row_of, steps, threads }
    }

    pub(crate) fn is_lane(&self, slot: usize) -> bool {
        slot >= self.cards
    }

    /// Each slot's index in its row.
    pub(crate) fn columns(&self) -> Vec<usize> {
        let mut columns = vec![0; self.row_of.len()];
        for row in &self.rows {
            number(row, &mut columns);
        }
        columns
    }
}

/// Records each slot's index in `row`.
pub(super) fn number(row: &[usize], columns: &mut [usize]) {
    for (column, &slot) in row.iter().enumerate() {
        columns[slot] = column;
    }
}
