//! A layered layout by Sugiyama's method: each node gets a row, barycentre sweeps order the rows,
//! and weighted medians give the coordinates.

mod acyclic;
mod columns;
mod lanes;
mod order;
mod pack;
mod place;
mod rank;
mod rows;
mod springs;
#[cfg(test)]
mod tests;

pub(crate) use columns::in_columns;

use rustc_hash::FxHashMap;

use super::{Digraph, Point};
use rows::Rows;

/// Where the cards go, and the way that links take between them.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub centres: Vec<Point>,
    /// From source to target, for the edges that need them. The first and last lie on the two
    /// cards' borders, which is how a route knows that a card has moved since.
    pub bends: FxHashMap<(usize, usize), Vec<Point>>,
}

/// Lays the graph out from top to bottom, with `start` on top, at the origin. The same graph
/// always gives the same layout.
pub fn layered(graph: &Digraph, start: Option<usize>) -> Layout {
    let start = start.filter(|&start| start < graph.len());
    let sources = (0..graph.len()).filter(|&n| graph.predecessors(n).is_empty());
    let mut islands = graph.islands(start.into_iter().chain(sources).chain(0..graph.len()));
    if start.is_none() {
        islands.sort_by_key(|island| std::cmp::Reverse(island.len()));
    }

    let mut local = vec![0; graph.len()];
    let pieces = islands.into_iter().map(|nodes| {
        for (index, &node) in nodes.iter().enumerate() {
            local[node] = index;
        }
        let local = &local;
        let edges = (nodes.iter()).flat_map(|&from| {
            graph.successors(from).iter().map(move |&to| (local[from], local[to]))
        });
        let layout = lay_out_island(&Digraph::new(nodes.len(), edges), graph.len());
        pack::Piece { nodes, layout }
    });
    pack::pack(pieces.collect(), graph.len())
}

/// Lays out a connected graph with node 0 on top. Islands share the effort that a whole graph of
/// `all_nodes` is allowed.
fn lay_out_island(island: &Digraph, all_nodes: usize) -> Layout {
    if island.len() == 1 {
        return Layout { centres: vec![Point::default()], ..Layout::default() };
    }
    let share = island.len() as f32 / all_nodes as f32;
    let mut rows = Rows::new(island, &rank::ranks(island), share);
    order::reduce_crossings(&mut rows, share);
    lanes::trace(&rows, &place::xs(&rows, island))
}
