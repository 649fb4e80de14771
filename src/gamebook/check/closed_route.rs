//! Conditions that no player can meet, and that shut scenes off.

use std::collections::BTreeSet;

use super::names::NamesByRole;
use super::{Checker, at, listed};
use crate::gamebook::format::{Mention, Role};
use crate::gamebook::model::{Origin, Part};
use crate::gamebook::routes::{Possession, Routes, Want, ways};
use crate::graph::Digraph;
use crate::problem::Code;
use crate::text::{count, same_name};

pub(crate) const CLOSED_ROUTE: Code = Code::warning("closed-route", "Routes closed for good").when(
    "A way needs an item or codeword that no player can have by then, and no other way leads to \
     the scenes behind it.",
);

/// Each is weighed by a walk through the book.
const MOST_WANTS: usize = 20;

impl Checker<'_> {
    /// `graph` has every way that the book's lines may mean.
    pub(super) fn closed_routes(&mut self, graph: &Digraph, names: &NamesByRole) {
        let (outline, Some(start)) = (self.outline, self.outline.start) else { return };
        let (locks, gifts, kit) = Default::default();
        let mut routes = Routes { graph, start, locks, gifts, kit };
        let mut asking = Vec::new();
        for (origin, mention) in self.mentions() {
            let node =
                if let Origin::Scene(scene, _) = origin { outline.find(&scene.name) } else { None };
            match (Possession::given_by(mention), node) {
                (Some(gift), Some(node)) => routes.gifts.entry(node).or_default().push(gift),
                (Some(gift), None) => _ = routes.kit.insert(gift),
                (None, _) if matches!(mention.role, Role::ItemTested | Role::MarkTested) => {
                    asking.extend(node.filter(|node| asking.last() != Some(node)))
                }
                (None, _) => {}
            }
        }
        for (node, scene) in
            asking.iter().filter_map(|node| Some((*node, self.book.scenes().get(*node)?)))
        {
            let ways = ways(
                scene.good_events().map(|(event, _)| event),
                scene.good_links(),
                scene.good_fight(),
            );
            if scene.faults().next().is_none() {
                routes.lock(
                    node,
                    ways.into_iter().filter_map(|(to, lock)| Some((outline.find(to)?, lock))),
                );
            }
        }
        if routes.locks.is_empty() {
            return;
        }
        let reached = routes.reached();
        for Want { possession, asked_in, opened } in routes.wants(&reached, MOST_WANTS) {
            let is_ask = |(_, own): &(Part, &Mention)| {
                matches!(own.role, Role::ItemTested | Role::MarkTested)
                    && same_name(&own.name, possession.name())
            };
            let scene = &self.book.scenes()[asked_in];
            let Some((part, mention)) =
                scene.mentions().find(is_ask).filter(|(_, own)| !names.is_in_doubt(&own.name))
            else {
                continue;
            };
            let givers = routes
                .gifts
                .iter()
                .filter(|(_, gifts)| gifts.contains(&possession))
                .map(|(node, _)| *node);
            let givers: BTreeSet<_> = givers.collect();
            let hint = match listed(givers.iter().map(|node| outline.name(*node))) {
                none if none.is_empty() => {
                    "Nothing gives it. The editor's Ledger proposes a scene that should.".into()
                }
                scenes => format!(
                    "It is given only in {scenes}, where no player gets without it. Give it somewhere earlier."
                ),
            };
            let shut = count(opened.count() - reached.count(), "scene");
            let message =
                format!("No player can have {} here, which shuts off {shut}", mention.name);
            self.report(at(CLOSED_ROUTE, Origin::Scene(scene, part), mention, message, hint));
        }
    }
}
