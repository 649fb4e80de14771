//! `else` links that do not do what they seem to.

use super::Checker;
use crate::gamebook::format::{Clause, Link, Target};
use crate::gamebook::model::{Part, Scene};
use crate::problem::{Code, Problem};

pub(crate) const MISPLACED_ELSE: Code =
    Code::warning("misplaced-else", "Misplaced “otherwise” links").when(
        "An `else` is never offered, or follows several `item` links and sees only the last.",
    );

impl Checker<'_> {
    pub(super) fn misplaced_else(&mut self, scene: &Scene) {
        if scene.is_fight() {
            return;
        }
        // Whether the previous link is offered, where that is certain.
        let mut offered = Some(true);
        let mut item_links = 0;
        for (entry, span) in scene.link_entries() {
            let link = entry.good();
            if !link.is_some_and(|link| link.otherwise) {
                offered = link.filter(|link| is_always_offered(link)).map(|_| true);
                let asks_for_item = |link: &Link| {
                    link.condition
                        .clauses
                        .iter()
                        .any(|c| matches!(c, Clause::Item { carried: true, .. }))
                };
                item_links = if link.is_some_and(asks_for_item) { item_links + 1 } else { 0 };
                continue;
            }
            offered = offered.map(|previous| !previous);
            let fault = if offered == Some(false) {
                Some((
                    "This “else” link is never offered",
                    "It is offered only when the link just before it is not. Put it after a link with a condition.",
                ))
            } else {
                (item_links > 1).then_some(("This “else” link sees only the last of the item links before it", "It is offered whenever that last item is lacking, even if the player has the others."))
            };
            if let Some((message, hint)) = fault {
                let problem = Problem::new(
                    MISPLACED_ELSE,
                    scene.file(Part::Links),
                    Some(span),
                    message,
                    hint,
                );
                self.report(problem.about(link.map_or("", Link::label)));
            }
            item_links = 0;
        }
    }
}

fn is_always_offered(link: &Link) -> bool {
    link.condition.is_always()
        && !link.targets.iter().any(|t| matches!(t, Target::Back | Target::Reference(_)))
}
