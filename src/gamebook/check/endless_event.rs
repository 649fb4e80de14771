//! Events that would jump from scene to scene for ever.

use super::Checker;
use crate::gamebook::engine::Access;
use crate::gamebook::engine::program::{Program, Target};
use crate::gamebook::format::{Entry, Event, RULES, Rule};
use crate::gamebook::model::{Part, Scene};
use crate::graph::Digraph;
use crate::problem::{Code, Problem};
use crate::text::{Edit, Span};

pub(crate) const ENDLESS_EVENT: Code = Code::error("endless-event", "Events that never stop")
    .when(
        "An `every scene` rule would set itself off for ever, or unconditional `goto` events form \
        a circle.",
    )
    .fixed_by("Make the rule happen once");

impl Checker<'_> {
    pub(super) fn endless_events(&mut self) {
        self.standing_jumps();
        self.jump_loops();
    }

    /// A standing event runs first in every scene, including the one that it jumps to.
    fn standing_jumps(&mut self) {
        let rules = &self.book.common.rules;
        let standing =
            rules.value.iter().zip(&rules.spans).filter_map(|(entry, span)| match entry {
                Entry::Good(Rule::EveryScene(event)) => Some((event, *span)),
                _ => None,
            });
        if standing.clone().next().is_none() {
            return;
        }
        let program = Program::without_scenes(self.book);
        let mut earlier = Vec::new();
        for ((event, span), compiled) in standing.zip(&program.standing) {
            let effects: Vec<_> =
                compiled.actions.iter().map(|action| action.access(&program)).collect();
            let is_onward = |own: &Access| {
                matches!(
                    own.jump,
                    Some(Target::Scene(_) | Target::Reference(_) | Target::Counted(_))
                )
            };
            let jump = effects.iter().position(is_onward);
            let before_jump = &effects[..jump.unwrap_or(effects.len())];
            earlier.extend(before_jump.iter().flat_map(|own| own.writes.clone()));
            let ends_itself =
                before_jump.iter().any(|own| matches!(own.jump, Some(Target::Die | Target::Win)))
                    || compiled
                        .condition
                        .clauses
                        .iter()
                        .any(|clause| clause.can_fail_after(&earlier, &program));
            if jump.is_some() && !event.condition.once && !ends_itself {
                let mut once = event.clone();
                once.condition.once = true;
                let text = Rule::EveryScene(once).to_string();
                let message = "This event would trigger itself for ever";
                let hint = "It also happens in the scene that it jumps to. Make it happen only \
                    once, or have it change what its condition asks about before it jumps.";
                let edit = Edit::Splice { file: RULES.into(), range: span.range(), text };
                let problem = Problem::new(ENDLESS_EVENT, RULES, Some(span), message, hint);
                self.report(problem.fix("Only once", vec![edit]));
            }
        }
    }

    fn jump_loops(&mut self) {
        let scenes = self.book.scenes();
        let jump = |node: usize| {
            let (name, span) = certain_jump(&scenes[node])?;
            Some((self.outline.find_existing(name)?, span))
        };
        let edges: Vec<_> =
            (self.jumping.iter()).filter_map(|&node| Some((node, jump(node)?.0))).collect();
        if edges.is_empty() {
            return;
        }
        let graph = Digraph::new(scenes.len(), edges);
        let loops = graph.components().into_iter().filter_map(|nodes| {
            let first = *nodes.iter().min()?;
            let (to, span) = jump(first)?;
            (nodes.len() > 1 || to == first).then_some((first, span))
        });
        for (node, span) in loops.collect::<Vec<_>>() {
            let message = format!("These jumps lead back to scene {} for ever", scenes[node].name);
            let hint = "Give one of them a condition, or make it a link that the player chooses.";
            self.report(Problem::new(
                ENDLESS_EVENT,
                scenes[node].file(Part::Events),
                Some(span),
                message,
                hint,
            ));
        }
    }
}

/// The scene that this one's events always jump to, with nothing able to step in.
pub(super) fn certain_jump(scene: &Scene) -> Option<(&str, Span)> {
    let may_leave = |event: &Event| event.actions.iter().any(|action| action.target().is_some());
    let (event, span) = scene.good_events().find(|(event, _)| may_leave(event))?;
    let target = event.actions.iter().find_map(|action| action.target()?.scene());
    target.filter(|_| event.condition.is_always()).map(|name| (name, span))
}
