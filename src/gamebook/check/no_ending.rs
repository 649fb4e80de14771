//! Books that nobody wins, and loops that no route leaves: strongly connected components with no
//! way out.

use rustc_hash::FxHashSet;

use super::endless_event::ENDLESS_EVENT;
use super::{Checker, listed};
use crate::files::SETTINGS;
use crate::gamebook::format::Role;
use crate::gamebook::model::{Part, Scene};
use crate::graph::Digraph;
use crate::problem::{Code, Problem};

pub(crate) const NO_ENDING: Code = Code::warning("no-ending", "No way to an ending")
    .when("A loop of scenes has no way out, or no scene wins.");

impl Checker<'_> {
    pub(super) fn no_ending(&mut self, graph: &Digraph) {
        self.closed_loops(graph);
        let has_win =
            self.mentions().any(|(_, m)| matches!(m.role, Role::Victory | Role::Unparsed));
        if !has_win && !self.book.scenes().is_empty() {
            let hint = "Add the event “win” to the scene in which the adventure succeeds.";
            self.report(Problem::new(NO_ENDING, SETTINGS, None, "No scene wins the game", hint));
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
