//! The graph cut into rows, with a lane for a long link in each row that it passes.

use super::super::digraph::Digraph;

/// Lanes are limited, because long links would otherwise cost nodes times edges. The longest links
/// go without, and the router finds them a way when they are drawn.
const LANES_PER_CARD: usize = 4;
const SPARE_LANES: f32 = 10_000.0;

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

impl Rows {
    /// `share` is this graph's part of the spare lanes.
    pub fn new(graph: &Digraph, ranks: &[usize], share: f32) -> Self {
        let mut edges: Vec<_> = graph.edges().filter(|(from, to)| from != to).collect();
        edges.sort_by_key(|&(from, to)| ranks[from].abs_diff(ranks[to]));
        let most_slots = graph.len() * (1 + LANES_PER_CARD) + (SPARE_LANES * share) as usize;

        let mut row_of = ranks.to_vec();
        let mut threads = Vec::with_capacity(edges.len());
        for (from, to) in edges {
            let (top, bottom) = if ranks[from] < ranks[to] {
                (from, to)
            } else {
                (to, from)
            };
            let passed = ranks[top] + 1..ranks[bottom];
            let lanes = row_of.len()..row_of.len() + passed.len();
            if lanes.end > most_slots {
                break;
            }
            row_of.extend(passed);
            threads.push((
                (from, to),
                [top]
                    .into_iter()
                    .chain(lanes)
                    .chain([bottom])
                    .collect::<Vec<_>>(),
            ));
        }

        let steps = threads
            .iter()
            .flat_map(|(_, slots)| slots.windows(2).map(|pair| (pair[0], pair[1])));
        let steps = Digraph::new(row_of.len(), steps);
        // Depth-first order starts a tree with no crossings at all.
        let mut rows = vec![Vec::new(); ranks.iter().max().map_or(0, |last| last + 1)];
        for slot in steps.postorder(0..steps.len()) {
            rows[row_of[slot]].push(slot);
        }
        Self {
            cards: graph.len(),
            rows,
            row_of,
            steps,
            threads,
        }
    }

    pub fn is_lane(&self, slot: usize) -> bool {
        slot >= self.cards
    }

    /// Each slot's index in its row.
    pub fn columns(&self) -> Vec<usize> {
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
