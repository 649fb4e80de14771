//! The graph and the questions asked of its shape.

use std::collections::HashSet;

/// A directed graph whose nodes are `0..len()`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Digraph {
    successors: Adjacency,
    predecessors: Adjacency,
}

impl Digraph {
    /// Keeps the edges in the order given, without repeats or ends outside `0..nodes`.
    pub(crate) fn new(nodes: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let edges: Vec<_> =
            edges.into_iter().filter(|&(from, to)| from < nodes && to < nodes).collect();
        Self {
            successors: Adjacency::new(nodes, edges.iter().copied()),
            predecessors: Adjacency::new(nodes, edges.iter().map(|&(from, to)| (to, from))),
        }
    }

    /// The number of nodes.
    pub(crate) fn len(&self) -> usize {
        self.successors.ends.len()
    }

    pub fn successors(&self, n: usize) -> &[usize] {
        self.successors.of(n)
    }

    pub(crate) fn predecessors(&self, n: usize) -> &[usize] {
        self.predecessors.of(n)
    }

    /// Every edge, by source and then in the order given.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        (0..self.len()).flat_map(|from| self.successors(from).iter().map(move |&to| (from, to)))
    }

    /// The fewest edges from each node to one of `goals`, if any lead there.
    pub(crate) fn distances_to(&self, goals: impl IntoIterator<Item = usize>) -> Vec<Option<u32>> {
        let mut distances = vec![None; self.len()];
        let mut queue: std::collections::VecDeque<_> =
            goals.into_iter().filter(|&goal| goal < self.len()).map(|goal| (goal, 0)).collect();
        while let Some((node, distance)) = queue.pop_front() {
            if distances[node].is_none() {
                distances[node] = Some(distance);
                queue.extend(self.predecessors(node).iter().map(|&from| (from, distance + 1)));
            }
        }
        distances
    }

    /// For each node, whether it is a root or some root leads to it.
    pub fn reachable_from(&self, roots: impl IntoIterator<Item = usize>) -> Vec<bool> {
        self.successors.flood(roots)
    }

    /// The strongly connected components, each before any that leads to it.
    pub(crate) fn components(&self) -> Vec<Vec<usize>> {
        // Kosaraju: the node that finishes last lies in a component that nothing else leads to.
        let mut taken = vec![false; self.len()];
        let mut components: Vec<_> = (self.postorder(0..self.len()).into_iter().rev())
            .map(|root| gather(root, &mut taken, |n| self.predecessors(n).iter().copied()))
            .filter(|component| !component.is_empty())
            .collect();
        components.reverse();
        components
    }

    /// The nodes at most `steps` edges from `n` in either direction, nearest first.
    pub(crate) fn neighbourhood(&self, n: usize, steps: usize) -> Vec<usize> {
        if n >= self.len() {
            return Vec::new();
        }
        let mut seen = HashSet::from([n]);
        let mut found = vec![n];
        let mut ring = 0..1;
        for _ in 0..steps {
            for index in ring.clone() {
                found.extend(self.neighbours(found[index]).filter(|&next| seen.insert(next)));
            }
            ring = ring.end..found.len();
            if ring.is_empty() {
                break;
            }
        }
        found
    }

    /// Successors, then predecessors.
    pub(super) fn neighbours(&self, n: usize) -> impl Iterator<Item = usize> + '_ {
        self.successors(n).iter().chain(self.predecessors(n)).copied()
    }

    /// The groups of nodes that edges join in either direction, each led by its earliest root.
    pub(super) fn islands(&self, roots: impl IntoIterator<Item = usize>) -> Vec<Vec<usize>> {
        let mut taken = vec![false; self.len()];
        (roots.into_iter())
            .map(|root| gather(root, &mut taken, |n| self.neighbours(n)))
            .filter(|island| !island.is_empty())
            .collect()
    }

    /// Takes the nodes that `root` reaches and that are not taken yet, nearest first.
    pub(crate) fn claim(&self, root: usize, taken: &mut [bool]) -> Vec<usize> {
        gather(root, taken, |n| self.successors(n).iter().copied())
    }

    /// The nodes in the order that a depth-first search from each root in turn finishes them.
    pub(super) fn postorder(&self, roots: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut seen = vec![false; self.len()];
        let mut finished = Vec::with_capacity(self.len());
        let mut path = Vec::new();
        for root in roots {
            if !std::mem::replace(&mut seen[root], true) {
                path.push((root, self.successors(root).iter()));
            }
            while let Some((node, rest)) = path.last_mut() {
                if let Some(&next) = rest.find(|&&next| !seen[next]) {
                    seen[next] = true;
                    path.push((next, self.successors(next).iter()));
                } else {
                    finished.push(*node);
                    path.pop();
                }
            }
        }
        finished
    }
}

/// Takes, breadth first, every node not yet taken that `step` leads to from `root`.
fn gather<I: Iterator<Item = usize>>(
    root: usize,
    taken: &mut [bool],
    step: impl Fn(usize) -> I,
) -> Vec<usize> {
    let mut take = |n: &usize| !std::mem::replace(&mut taken[*n], true);
    let mut found: Vec<_> = Some(root).filter(&mut take).into_iter().collect();
    let mut visited = 0;
    while let Some(&node) = found.get(visited) {
        found.extend(step(node).filter(&mut take));
        visited += 1;
    }
    found
}

/// Every node's list of neighbours, end to end in one allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Adjacency {
    ends: Vec<usize>,
    neighbours: Vec<usize>,
}

impl Adjacency {
    fn new(nodes: usize, pairs: impl Iterator<Item = (usize, usize)> + Clone) -> Self {
        // A counting sort, which keeps each node's neighbours in order.
        let mut ends = vec![0; nodes];
        pairs.clone().for_each(|(node, _)| ends[node] += 1);
        let mut total = 0;
        for count in &mut ends {
            total += std::mem::replace(count, total);
        }
        let mut neighbours = vec![0; total];
        for (node, neighbour) in pairs {
            neighbours[ends[node]] = neighbour;
            ends[node] += 1;
        }
        let mut lists = Self { ends, neighbours };
        lists.drop_repeats();
        lists
    }

    fn drop_repeats(&mut self) {
        let mut last_listed_by = vec![usize::MAX; self.ends.len()];
        let (mut start, mut kept) = (0, 0);
        for (node, end) in self.ends.iter_mut().enumerate() {
            for index in std::mem::replace(&mut start, *end)..*end {
                let neighbour = self.neighbours[index];
                self.neighbours[kept] = neighbour;
                kept +=
                    usize::from(std::mem::replace(&mut last_listed_by[neighbour], node) != node);
            }
            *end = kept;
        }
        self.neighbours.truncate(kept);
    }

    fn of(&self, node: usize) -> &[usize] {
        let Some(&end) = self.ends.get(node) else {
            return &[];
        };
        let start = node.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.neighbours[start..end]
    }

    fn flood(&self, roots: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut seen = vec![false; self.ends.len()];
        for root in roots.into_iter().filter(|&root| root < self.ends.len()) {
            gather(root, &mut seen, |n| self.of(n).iter().copied());
        }
        seen
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::testing::tangle;

    #[test]
    fn keeps_order_and_drops_repeats_and_strays() {
        let graph = Digraph::new(3, [(1, 2), (0, 2), (0, 1), (0, 2), (1, 1), (0, 9)]);
        assert_eq!(graph.edges().collect::<Vec<_>>(), [(0, 2), (0, 1), (1, 2), (1, 1)]);
        assert_eq!(graph.predecessors(2), [1, 0]);
        assert!(graph.successors(9).is_empty());
        assert_eq!(Digraph::new(0, []), Digraph::default());
    }

    #[test]
    fn follows_edges_both_ways() {
        let graph = Digraph::new(5, [(0, 1), (1, 2), (3, 2)]);
        assert_eq!(graph.reachable_from([1, 9]), [false, true, true, false, false]);
        assert_eq!(graph.neighbourhood(1, 0), [1]);
        assert_eq!(graph.neighbourhood(1, 1), [1, 2, 0]);
        assert_eq!(graph.neighbourhood(1, usize::MAX), [1, 2, 0, 3]);
    }

    #[test]
    fn components_are_mutually_reachable_and_come_before_what_leads_to_them() {
        for seed in 0..20 {
            let graph = tangle(seed, 25, 35);
            let components = graph.components();
            let index_of = |n| components.iter().position(|c| c.contains(&n)).unwrap();
            for a in 0..graph.len() {
                let from = graph.reachable_from([a]);
                for (b, &is_reached) in from.iter().enumerate() {
                    assert_eq!(
                        index_of(a) == index_of(b),
                        is_reached && graph.reachable_from([b])[a]
                    );
                    assert!(!is_reached || index_of(b) <= index_of(a));
                }
            }
        }
    }

    #[test]
    fn a_long_ring_needs_no_stack() {
        let ring = Digraph::new(100_000, (0..100_000).map(|n| (n, (n + 1) % 100_000)));
        assert_eq!(ring.components().len(), 1);
    }
}
