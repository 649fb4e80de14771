//! Cutting a graph into parts that follow one another, and finding where to cut.

use std::collections::VecDeque;

use super::Digraph;

impl Digraph {
    /// The nodes that `start` reaches, each before those that it leads on to, and then the rest.
    pub(crate) fn reading_order(&self, start: Option<usize>) -> Vec<usize> {
        let mut order = self.postorder(start.into_iter().chain(0..self.len()));
        let reached = order.iter().position(|&node| Some(node) == start).map_or(0, |at| at + 1);
        order[..reached].reverse();
        order[reached..].reverse();
        order
    }

    /// Sorts the openings into reading order, and gives each node's part by its opening's index. A
    /// node is in the last part that leads on to it, and a link that leads back counts for nothing.
    pub(crate) fn parts(&self, start: Option<usize>, openings: &mut [usize]) -> Vec<Option<usize>> {
        let (order, mut turn) = (self.reading_order(start), vec![0; self.len()]);
        order.iter().enumerate().for_each(|(index, &node)| turn[node] = index);
        openings.sort_by_key(|&node| turn[node]);
        let mut parts = vec![None; self.len()];
        openings.iter().enumerate().for_each(|(index, &node)| parts[node] = Some(index));
        for &node in &order {
            let earlier = self.predecessors(node).iter().filter(|&&from| turn[from] < turn[node]);
            parts[node] = parts[node].or(earlier.filter_map(|&from| parts[from]).max());
        }
        // What the start does not reach goes with the nearest part that it is linked with.
        let reached = self.reachable_from(start);
        let mut waiting: VecDeque<_> =
            order.into_iter().filter(|&node| parts[node].is_some()).collect();
        while let Some(node) = waiting.pop_front() {
            for other in self.neighbours(node).filter(|&other| !reached[other]) {
                if parts[other].is_none() {
                    parts[other] = parts[node];
                    waiting.push_back(other);
                }
            }
        }
        parts
    }

    /// The nodes that every path from `start` to one of the goals passes, in order: the goals'
    /// dominators. A node on one such path is one unless a detour from before it rejoins after it.
    pub(crate) fn gates(&self, start: usize, goals: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let distances = self.distances_to(goals);
        let nearer = |&node: &usize| {
            let wanted = distances[node]?.checked_sub(1)?;
            self.successors(node).iter().copied().find(|&to| distances[to] == Some(wanted))
        };
        let path: Vec<_> = std::iter::successors(distances[start].map(|_| start), nearer).collect();
        let (mut steps, mut seen) = (vec![None; self.len()], vec![false; self.len()]);
        path.iter().enumerate().for_each(|(step, &node)| steps[node] = Some(step));
        let (mut gates, mut furthest) = (Vec::new(), 0);
        for (step, &node) in path.iter().enumerate() {
            gates.extend((furthest <= step).then_some(node));
            let mut waiting = self.successors(node).to_vec();
            while let Some(next) = waiting.pop() {
                match steps[next] {
                    Some(step) => furthest = furthest.max(step),
                    None if distances[next] == Some(0) => furthest = path.len(),
                    None if !std::mem::replace(&mut seen[next], true) => {
                        waiting.extend(self.successors(next))
                    }
                    None => {}
                }
            }
        }
        gates
    }
}
