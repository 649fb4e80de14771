//! Scenes that no route reaches, and loops that no route leaves.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::codes::{ENDLESS_EVENT, NO_ENDING, UNREACHABLE};
use super::{Checker, listed};
use crate::files::SETTINGS;
use crate::gamebook::format::{Role, Target};
use crate::gamebook::model::{Origin, Part, Scene};
use crate::graph::Digraph;
use crate::problem::Problem;

impl Checker<'_> {
    pub(super) fn routes(&mut self) {
        let graph = self.generous_graph();
        self.unreachable(&graph);
        self.closed_loops(&graph);
        let has_win =
            self.mentions().any(|(_, m)| matches!(m.role, Role::Victory | Role::Unparsed));
        if !has_win && !self.book.scenes().is_empty() {
            let hint = "Add the event “win” to the scene in which the adventure succeeds.";
            self.report(Problem::new(NO_ENDING, SETTINGS, None, "No scene wins the game", hint));
        }
    }

    /// The outline's links, those that stay put, and whatever unused or unreadable lines may have meant.
    fn generous_graph(&self) -> Digraph {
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

    fn unreachable(&mut self, graph: &Digraph) {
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
        for (node, scene) in
            book.scenes().iter().enumerate().filter(|(n, _)| !from_start[*n] && !vouched[*n])
        {
            let (message, hint) = if graph.predecessors(node).iter().all(|&from| from == node) {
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

    fn closed_loops(&mut self, graph: &Digraph) {
        let scenes = self.book.scenes();
        let standing_end = self
            .book
            .common
            .rules
            .mentions
            .iter()
            .any(|m| matches!(m.role, Role::Scene | Role::Victory));
        let endless = self.problems.iter().filter(|p| p.code == ENDLESS_EVENT);
        let endless: FxHashSet<&str> = endless.map(|problem| &*problem.file).collect();
        // Whatever has a problem of its own, or leads who knows where, may be a way out.
        let may_leave = |scene: &Scene| {
            self.can_end(scene)
                || endless.contains(&*scene.file(Part::Events))
                || scene.mentions_any(Role::Return)
                || scene.mentions_any(Role::ReferenceFollowed)
                || (scene.is_fight() && scene.fight.is_none())
        };
        let mut component_of = vec![0; graph.len()];
        let mut found = Vec::new();
        for (index, mut nodes) in graph.components().into_iter().enumerate() {
            nodes.iter().for_each(|&node| component_of[node] = index + 1);
            let is_closed = nodes.iter().all(|&node| {
                let next = graph.successors(node);
                !next.is_empty()
                    && next.iter().all(|&to| component_of[to] == index + 1)
                    && !self.unwritten[node]
                    && scenes.get(node).is_some_and(|scene| !may_leave(scene))
            });
            if is_closed && !standing_end {
                nodes.sort_unstable();
                found.push(nodes);
            }
        }
        for nodes in found {
            let names = listed(nodes.iter().map(|&node| self.outline.name(node)));
            let message = format!("No ending can be reached from the loop of {names}");
            let hint =
                "A player who enters it goes round for ever. Add a link out of it, or an ending.";
            self.report(Problem::new(
                NO_ENDING,
                scenes[nodes[0]].file(Part::Links),
                None,
                message,
                hint,
            ));
        }
    }
}

pub(super) fn can_stay(scene: &Scene) -> bool {
    !scene.is_fight() && (scene.good_links()).any(|link| link.targets.contains(&Target::Stay))
}
