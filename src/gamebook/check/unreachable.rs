//! Scenes that no route from the start reaches.

use std::sync::Arc;

use super::{Checker, hidden_scenes};
use crate::gamebook::format::{Role, Target};
use crate::gamebook::model::{Origin, Part, Scene};
use crate::graph::Digraph;
use crate::problem::{Code, Problem};
use crate::text::count;

pub(crate) const UNREACHABLE: Code = Code::warning("unreachable", "Scenes out of reach")
    .when("No route from the start leads to the scene. While a puzzle of the import is unanswered, the scenes behind one that is reported are not.");

impl Checker<'_> {
    pub(super) fn unreachable(&mut self, graph: &Digraph) {
        let (book, outline) = (self.book, self.outline);
        let start = outline.start.filter(|&node| !outline.is_missing(node));
        if start.is_none() || !book.common.settings.faults.is_empty() {
            return;
        }
        let by_rule = book
            .common
            .rules
            .mentions
            .iter()
            .filter(|m| m.role.is_scene() || m.role == Role::Unparsed);
        let roots: Vec<usize> =
            start.into_iter().chain(by_rule.flat_map(|m| self.scenes_named_in(&m.name))).collect();
        let from_start = graph.reachable_from(roots);
        let may_lead_anywhere = |(scene, reached): (&Arc<Scene>, &bool)| {
            *reached && scene.faults().any(|(_, fault)| fault.lacks_target)
        };
        if !from_start.contains(&false)
            || book.scenes().iter().zip(&from_start).any(may_lead_anywhere)
        {
            return;
        }
        // A scene that is meant to have no route vouches for those that follow it.
        let meant =
            book.review.dismissed.iter().filter(|dismissal| dismissal.code == UNREACHABLE.name);
        let meant: Vec<usize> = meant.filter_map(|d| outline.find(Part::of(&d.file)?.0)).collect();
        let mut vouched = graph.reachable_from(meant.iter().copied());
        meant.into_iter().for_each(|node| vouched[node] = false);
        // While a puzzle waits for its answer, what lies behind one way in is one problem.
        let has_puzzle = book.review.notes.iter().any(|note| note.asks_for_scene);
        let heads = if has_puzzle { hidden_scenes(book) } else { Vec::new() };
        let mut behind = vec![0; graph.len()];
        for (node, opened) in
            heads.iter().filter_map(|(name, opened)| Some((outline.find(name)?, opened)))
        {
            if !vouched[node] {
                graph
                    .reachable_from([node])
                    .into_iter()
                    .zip(&mut vouched)
                    .for_each(|(is_behind, own)| *own |= is_behind);
                (vouched[node], behind[node]) = (false, opened - 1);
            }
        }
        for (node, scene) in
            book.scenes().iter().enumerate().filter(|(n, _)| !from_start[*n] && !vouched[*n])
        {
            let (message, hint) = if behind[node] > 0 {
                (
                    format!(
                        "Nothing leads to scene {}, or to the {} behind it",
                        scene.name,
                        count(behind[node], "scene")
                    ),
                    "It may be the answer to a puzzle in the Review pane.",
                )
            } else if graph.predecessors(node).iter().all(|&from| from == node) {
                (
                    format!("Nothing leads to scene {}", scene.name),
                    "Link to it, or dismiss this if it is meant, as a puzzle's answer is.",
                )
            } else {
                (
                    format!("No route from the start reaches scene {}", scene.name),
                    "The scenes that lead here are out of reach too. Link to one of them.",
                )
            };
            self.report(Problem::new(UNREACHABLE, scene.file(Part::Text), None, message, hint));
        }
    }

    /// The outline's links, those that stay put, and whatever unused or unreadable lines may have meant.
    pub(super) fn generous_graph(&self) -> Digraph {
        let mut edges: Vec<_> = self.outline.graph.edges().collect();
        for (source, mention) in self.mentions() {
            if let Origin::Scene(scene, part) = source
                && (mention.role == Role::Unparsed
                    || (mention.role == Role::Scene && part == scene.unplayed_part()))
                && let Some(node) = self.outline.find(&scene.name)
            {
                edges.extend(self.scenes_named_in(&mention.name).map(|to| (node, to)));
            }
        }
        edges.extend(self.staying.iter().map(|&node| (node, node)));
        Digraph::new(self.outline.names().len(), edges)
    }

    fn scenes_named_in(&self, text: &str) -> impl Iterator<Item = usize> {
        let pieces =
            text.split(' ').flat_map(|word| word.split([',', ';', ':', '.', '/']).chain([word]));
        pieces.filter_map(|word| self.outline.find(word))
    }
}

pub(super) fn can_stay(scene: &Scene) -> bool {
    !scene.is_fight() && (scene.good_links()).any(|link| link.targets.contains(&Target::Stay))
}
