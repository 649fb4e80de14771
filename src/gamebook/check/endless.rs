//! Fights and events that would go on for ever.

use super::Checker;
use super::codes::{ENDLESS_EVENT, ENDLESS_FIGHT};
use crate::gamebook::format::{
    Action, Adjustment, Change, Clause, Comparison, Entry, Event, Fight, FightRule, Operand, RULES,
    Rule, Target,
};
use crate::gamebook::model::{Part, Scene};
use crate::graph::Digraph;
use crate::problem::Problem;
use crate::text::{Edit, Span, same_name};

impl Checker<'_> {
    pub(super) fn endless_fight(&mut self, scene: &Scene) {
        if scene.good_fight().is_some_and(is_endless) {
            let message = "Nobody can be hurt in this fight, and nobody can flee";
            let hint = "Give some results damage, or name a scene to flee to.";
            self.report(Problem::new(ENDLESS_FIGHT, scene.file(Part::Fight), None, message, hint));
        }
    }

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
        let mut earlier: Vec<&Action> = Vec::new();
        for (event, span) in standing {
            let is_jump = |action: &Action| {
                matches!(action, Action::Goto(Target::Scene(_) | Target::Reference(_)))
            };
            let before_jump = event.actions.iter().take_while(|action| !is_jump(action));
            let ends_itself = || {
                let undoes = |action| event.condition.clauses.iter().any(|c| can_undo(action, c));
                before_jump.clone().any(|action| matches!(action, Action::Die | Action::Win))
                    || before_jump.clone().chain(earlier.iter().copied()).any(undoes)
            };
            if event.actions.iter().any(is_jump) && !event.condition.once && !ends_itself() {
                let mut once = event.clone();
                once.condition.once = true;
                let text = Rule::EveryScene(once).to_string();
                let message = "This event would trigger itself for ever";
                let hint = "It also happens in the scene that it jumps to. Make it happen only \
                    once, or have it change what its condition asks about before it jumps.";
                let edit = Edit::Splice { file: RULES.into(), range: span.range(), text };
                self.report(
                    Problem::new(ENDLESS_EVENT, RULES, Some(span), message, hint)
                        .fix("Only once", vec![edit]),
                );
            }
            earlier.extend(before_jump);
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

fn is_endless(fight: &Fight) -> bool {
    let harmless_table =
        fight.table.is_some_and(|table| table.iter().all(|b| b.to_player == 0 && b.to_enemy == 0));
    let zeroed = |what: Adjustment| {
        fight.good_rules().any(|rule| *rule == FightRule::Adjust { what, by: 0, when: Vec::new() })
    };
    let is_harmless = (harmless_table && fight.skill().is_none())
        || (zeroed(Adjustment::Deal) && zeroed(Adjustment::Take));
    let may_intervene = |entry: &Entry<FightRule>| {
        matches!(entry, Entry::Broken(_) | Entry::Good(FightRule::On(..)))
    };
    is_harmless && fight.flee.is_none() && !fight.rules.iter().any(may_intervene)
}

/// Whether the action can make the clause stop holding.
fn can_undo(action: &Action, clause: &Clause) -> bool {
    match (action, clause) {
        (Action::Lose(a), Clause::Item { name: b, carried: true })
        | (Action::Find(a), Clause::Item { name: b, carried: false })
        | (Action::Unmark(a), Clause::Mark { word: b, set: true })
        | (Action::Mark(a), Clause::Mark { word: b, set: false })
        | (Action::Restore(a), Clause::Compare { quantity: b, .. }) => same_name(a, b),
        (Action::LoseAll, Clause::Item { carried, .. }) => *carried,
        (Action::Find(_) | Action::Lose(_) | Action::LoseAll, Clause::Wielding { .. }) => true,
        (Action::Find(_) | Action::Lose(_) | Action::LoseAll, Clause::Compare { quantity, .. }) => {
            same_name(quantity, "items")
        }
        (
            Action::Change { quantity: changed, change, .. },
            Clause::Compare { quantity, comparison, with },
        ) => {
            let only_confirms = matches!(
                (change, comparison),
                (Change::Add, Comparison::AtLeast | Comparison::Above)
                    | (Change::Subtract, Comparison::AtMost | Comparison::Below)
            );
            (same_name(changed, quantity) && !only_confirms)
                || matches!(with, Operand::Quantity(other) if same_name(changed, other))
        }
        _ => false,
    }
}

/// The scene that this one's events always jump to, with nothing able to step in.
pub(super) fn certain_jump(scene: &Scene) -> Option<(&str, Span)> {
    let may_leave = |event: &Event| {
        event.actions.iter().any(|a| matches!(a, Action::Goto(_) | Action::Die | Action::Win))
    };
    let (event, span) = scene.good_events().find(|(event, _)| may_leave(event))?;
    let target = event
        .actions
        .iter()
        .find_map(|a| if let Action::Goto(target) = a { target.scene() } else { None });
    target.filter(|_| event.condition.is_always()).map(|name| (name, span))
}
