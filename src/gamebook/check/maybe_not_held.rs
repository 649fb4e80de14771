//! Prose that takes for granted a thing which the player may not have.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Checker;
use crate::gamebook::format::{Clause, Role};
use crate::gamebook::model::{Origin, Part};
use crate::gamebook::routes::{Lock, Possession, ways};
use crate::graph::Digraph;
use crate::problem::{Code, Problem};
use crate::text::{fold, same_name, squeeze};

pub(crate) const MAYBE_NOT_HELD: Code = Code::warning("maybe-not-held", "Things taken for granted").when(
    "The prose speaks of \"your lamp\", and some way there passes no scene that gives the lamp, or \
     loses it again. Only each item's first such scene is reported.",
);

/// Each is followed by a walk through the book.
const MOST_ITEMS: usize = 50;

impl Checker<'_> {
    pub(super) fn things_taken_for_granted(&mut self) {
        let mut givers = FxHashMap::<_, (&str, Vec<usize>)>::default();
        for (origin, mention) in self.mentions().filter(|(_, own)| {
            matches!(own.role, Role::ItemGained | Role::ItemLost | Role::ItemTested)
        }) {
            let own = givers.entry(fold(&mention.name)).or_insert((&mention.name, Vec::new()));
            own.1.extend(if let Origin::Scene(scene, _) = origin {
                self.outline.find(&scene.name)
            } else {
                None
            });
        }
        let mut uses = BTreeMap::<_, Vec<_>>::new();
        for (node, scene) in self
            .book
            .scenes()
            .iter()
            .enumerate()
            .filter(|(_, own)| !givers.is_empty() && !own.explains_rules())
        {
            for owned in scene.prose.iter().flat_map(|prose| &prose.owned) {
                if let Some(((key, _), span)) =
                    owned.names().find_map(|(name, span)| Some((givers.get_key_value(name)?, span)))
                {
                    uses.entry(key.clone()).or_default().push((node, span));
                }
            }
        }
        for (key, uses) in uses.into_iter().take(MOST_ITEMS) {
            let (name, dealers) = &givers[&key];
            // Every hero has some weapon, and a rule of the whole book may give or take anything.
            let is_weapon =
                self.book.common.weapons.mentions.iter().any(|own| same_name(&own.name, name));
            let is_ruled = self
                .book
                .common
                .rules
                .mentions
                .iter()
                .any(|own| own.role == Role::ItemGained && same_name(&own.name, name));
            if is_weapon || is_ruled {
                continue;
            }

            // Until someone can have the thing, the words only show it.
            let is_carried = self.book.player().items.iter().any(|own| same_name(own, name));
            let roots = dealers.iter().copied().chain(self.outline.start.filter(|_| is_carried));
            let lacking = self.entered_without(name, dealers, is_carried);
            let after = self.outline.graph.reachable_from(roots);
            let Some(&(node, span)) = uses
                .iter()
                .find(|(node, _)| lacking[*node] && after[*node] && !dealers.contains(node))
            else {
                continue;
            };
            let scene = &self.book.scenes()[node];
            let message = format!(
                "The text says “{}”, but a player can come here without it",
                squeeze(&scene.words()[span.range()])
            );
            let hint =
                format!("Let the way here need {name}, or reword the text for those who lack it.");
            self.report(
                Problem::new(MAYBE_NOT_HELD, scene.file(Part::Text), Some(span), message, hint)
                    .about(*name),
            );
        }
    }

    /// For each node, whether a player can enter it without the item. `dealers` name it in a rule.
    fn entered_without(&self, item: &str, dealers: &[usize], is_carried: bool) -> Vec<bool> {
        let (outline, graph) = (self.outline, &self.outline.graph);
        let does = |node: usize, role| {
            self.book.scenes()[node]
                .mentions()
                .any(|(_, own)| own.role == role && same_name(&own.name, item))
        };
        // Whoever was offered it is taken to have it.
        let is_open = |&(from, to): &(usize, usize)| {
            let Some(scene) = self.book.scenes().get(from).filter(|_| dealers.contains(&from))
            else {
                return true;
            };
            let ways = ways(
                scene.good_events().map(|(event, _)| event),
                scene.good_links(),
                scene.good_fight(),
            );
            let needs_it =
                |lock: &Lock| lock.iter().any(|any| any.contains(&Possession::item(item)));
            let is_else = scene.good_links().any(|link| {
                link.otherwise
                    && link
                        .targets
                        .iter()
                        .any(|own| own.scene().and_then(|own| outline.find(own)) == Some(to))
            });
            let lacks_elsewhere = scene.good_links().any(|link| {
                link.condition.clauses.contains(&Clause::Item { name: item.into(), carried: false })
            });
            let brings_it = does(from, Role::ItemGained) || is_else && lacks_elsewhere;
            !brings_it
                && ways.iter().any(|(own, lock)| outline.find(own) == Some(to) && !needs_it(lock))
        };

        let reached = graph.reachable_from(outline.start);
        let losers =
            dealers.iter().copied().filter(|node| reached[*node] && does(*node, Role::ItemLost));
        let roots = losers.chain(outline.start.filter(|_| !is_carried));
        Digraph::new(graph.len(), graph.edges().filter(is_open)).reachable_from(roots)
    }
}
