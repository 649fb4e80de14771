//! Orders of the nodes in which most edges run forwards. Node 0 comes first in each.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::graph::digraph::Digraph;

/// Turns only edges that close a loop. Best for a story that flows one way, but it unrolls a maze
/// of two-way passages into one long thread.
pub(super) fn depth_first(graph: &Digraph) -> Vec<usize> {
    let mut order = graph.postorder(0..graph.len());
    order.retain(|&node| node != 0);
    order.push(0);
    order.reverse();
    order
}

/// Takes each node once all that lead to it are taken, and enters a loop where it was first
/// reached. This keeps a maze shallow, at the price of turning more edges.
pub(super) fn breadth_first(graph: &Digraph) -> Vec<usize> {
    let mut waiting_for: Vec<_> = (0..graph.len())
        .map(|node| graph.predecessors(node).iter().filter(|&&from| from != node).count())
        .collect();
    let mut component_of = vec![0; graph.len()];
    for (index, component) in graph.components().iter().rev().enumerate() {
        for &node in component {
            component_of[node] = index;
        }
    }

    let mut order = Vec::with_capacity(graph.len());
    let mut taken = vec![false; graph.len()];
    let mut entries: BinaryHeap<_> =
        (0..graph.len()).map(|node| Reverse((component_of[node], usize::MAX, node))).collect();
    let mut ready = std::collections::VecDeque::from([0]);
    while let Some(node) =
        ready.pop_front().or_else(|| entries.pop().map(|Reverse((_, _, node))| node))
    {
        if std::mem::replace(&mut taken[node], true) {
            continue;
        }
        order.push(node);
        for &next in graph.successors(node).iter().filter(|&&next| !taken[next]) {
            waiting_for[next] -= 1;
            if waiting_for[next] == 0 {
                ready.push_back(next);
            } else {
                entries.push(Reverse((component_of[next], order.len(), next)));
            }
        }
    }
    order
}
