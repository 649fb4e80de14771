//! Chapters: titled parts of an outline, each of which runs from its opening to the next.

use super::Outline;
use crate::graph::{Layout, in_columns};

/// A proposed chapter has at least so many places, and so many times the root of the book's number.
const LEAST_PLACES: (usize, f32) = (6, 1.2);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chapter {
    pub title: String,
    pub opening: usize,
    /// In the outline's order.
    pub members: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Chapters {
    /// In the order of the story.
    pub all: Vec<Chapter>,
    /// By node; empty if there are no chapters.
    parts: Vec<Option<usize>>,
}

impl Chapters {
    pub(crate) fn new(outline: &Outline, titled: Vec<(usize, String)>) -> Self {
        if titled.is_empty() {
            return Self::default();
        }
        let mut openings: Vec<_> = titled.iter().map(|(node, _)| *node).collect();
        let parts = outline.graph.parts(outline.start, &mut openings);
        let mut all: Vec<_> = openings
            .iter()
            .map(|&opening| Chapter { title: String::new(), opening, members: Vec::new() })
            .collect();
        for (node, title) in titled {
            parts[node].into_iter().for_each(|index| all[index].title.clone_from(&title));
        }
        for (node, part) in parts.iter().enumerate() {
            part.iter().for_each(|&index| all[index].members.push(node));
        }
        Self { all, parts }
    }

    /// The index of a node's chapter.
    pub fn of(&self, node: usize) -> Option<usize> {
        self.parts.get(node).copied().flatten()
    }

    /// Chapters of a fair size, each opening where every route to one of the endings must pass. A
    /// large part that nothing leads to, as behind a puzzle without its answer, is cut up likewise.
    pub(crate) fn propose(outline: &Outline, endings: &[usize]) -> Self {
        let graph = &outline.graph;
        let least = LEAST_PLACES.0.max((LEAST_PLACES.1 * (graph.len() as f32).sqrt()) as usize);
        let (mut taken, mut runs) = (vec![false; graph.len()], Vec::new());
        for root in graph.reading_order(outline.start) {
            let own = graph.claim(root, &mut taken);
            if let Some(furthest) =
                own.last().filter(|_| own.len() >= least || Some(root) == outline.start)
            {
                let goals =
                    own.iter().copied().filter(|node| endings.contains(node)).collect::<Vec<_>>();
                runs.push(
                    graph.gates(root, if goals.is_empty() { vec![*furthest] } else { goals }),
                );
            }
        }
        let (mut gates, mut sizes, mut titled) = (runs.concat(), vec![0; graph.len()], Vec::new());
        graph
            .parts(outline.start, &mut gates)
            .into_iter()
            .flatten()
            .for_each(|index| sizes[gates[index]] += 1);
        for run in runs {
            let (mut gathered, mut left) =
                (least, run.iter().map(|&gate| sizes[gate]).sum::<usize>());
            for (index, gate) in run.into_iter().enumerate() {
                if index == 0 || gathered >= least && left * 2 >= least {
                    titled.push((gate, String::new()));
                    gathered = 0;
                }
                (gathered, left) = (gathered + sizes[gate], left - sizes[gate]);
            }
        }
        let is_fair =
            |own: &Chapter| own.members.len() * 3 >= least || Some(own.opening) == outline.start;
        let fair = Self::new(outline, titled).all.into_iter().filter(is_fair);
        let mut chapters = Self::new(outline, fair.map(|own| (own.opening, own.title)).collect());
        (1..)
            .zip(&mut chapters.all)
            .for_each(|(number, own)| own.title = format!("Chapter {number}"));
        chapters
    }

    /// The same chapters, of which those that are folded hold only their openings.
    #[must_use]
    pub(crate) fn folded(&self, is_folded: impl Fn(&Chapter) -> bool) -> Self {
        let mut folded = self.clone();
        folded
            .all
            .iter_mut()
            .filter(|own| is_folded(own))
            .for_each(|own| own.members = vec![own.opening]);
        folded
    }

    /// The map as it is until a card is placed.
    pub(crate) fn lay_out(&self, outline: &Outline) -> Layout {
        let outside = (0..outline.graph.len())
            .filter(|&node| !self.all.is_empty() && self.of(node).is_none());
        let mut parts: Vec<_> =
            self.all.iter().map(|own| (own.members.clone(), Some(own.opening))).collect();
        match (outside.collect::<Vec<_>>(), outline.start) {
            (outside, _) if outside.is_empty() => {}
            (outside, Some(start)) if outside.contains(&start) => {
                parts.insert(0, (outside, Some(start)))
            }
            (outside, _) => parts.push((outside, None)),
        }
        in_columns(&outline.graph, outline.start, &parts)
    }
}
