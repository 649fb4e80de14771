//! Events, links and fights that play never comes to.

use super::codes::NEVER_USED;
use super::{Checker, append};
use crate::gamebook::format::Trial;
use crate::gamebook::model::{Part, Scene};
use crate::problem::Problem;
use crate::text::Span;

impl Checker<'_> {
    pub(super) fn never_used(&mut self, scene: &Scene) {
        let unused = |part, span: Option<Span>, message: &str, hint: &str| {
            Problem::new(NEVER_USED, scene.file(part), span, message, hint)
        };
        let mut from_ending = scene.good_events().skip_while(|(event, _)| !event.always_leaves());
        let has_ended = from_ending.next().is_some();
        if let Some((_, span)) = from_ending.next() {
            let message = "This event never happens, because the scene has ended by then";
            self.report(unused(
                Part::Events,
                Some(span),
                message,
                "Move it above the ending, or delete it.",
            ));
        }
        let mut links =
            scene.link_entries().filter_map(|(entry, span)| Some((entry.good()?, span)));
        if has_ended && let Some((_, span)) = links.next() {
            let message = "These links are never offered, because the scene's events end it";
            self.report(unused(
                Part::Links,
                Some(span),
                message,
                "Delete the links, or the ending.",
            ));
        } else if scene.is_fight()
            && let Some((_, span)) = links.find(|(link, _)| link.trial != Trial::Fight)
        {
            let message = "These links are never offered, because the fight replaces them";
            self.report(unused(
                Part::Links,
                Some(span),
                message,
                "Move them to a scene before or after the fight.",
            ));
        }
        let may_call_fight =
            scene.is_fight() || scene.faults().any(|(part, _)| part == Part::Links);
        if scene.fight.is_some() && !may_call_fight && !self.is_dead_end(scene) {
            let message = "This fight never happens, because the scene's links do not call for it";
            let mut problem =
                unused(Part::Fight, None, message, "Make the scene a fight, or delete the file.");
            if scene.link_entries().next().is_none() && !has_ended {
                problem = problem.fix("Fight it", append(scene, Part::Links, "fight"));
            }
            self.report(problem);
        }
    }
}
