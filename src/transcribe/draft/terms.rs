//! The rules that a fight has of its own.

use super::block::when;
use super::foes::USUAL_DAMAGE;
use super::scope::{Scope, armed};
use super::{Drafter, Statements, Way};
use crate::gamebook::format::{
    Action, Adjustment, Amount, Change, Clause, Comparison, Event, FOE, FightRule, ROLL, Trigger,
};
use crate::gamebook::wording::{Key, Totals, runs};
use crate::play::Throw;
use crate::transcribe::reading::{Guard, Statement, Term, recurrence, rounds_meant};

/// Dice that are rolled again and again in a fight.
struct Recurring {
    trigger: Trigger,
    when: Vec<Clause>,
    dice: Throw,
}

impl Drafter<'_, '_> {
    /// The rules that the statements state, be they before the foes' figures or after.
    pub(super) fn terms(&mut self, statements: &Statements, foes: usize) -> Vec<FightRule> {
        let passage = &self.reading.passage;
        let is_together =
            statements.iter().any(|own| passage.has(Key::Together, own.stretch.clone()));
        let mut rules = Vec::from_iter((foes > 1 && is_together).then_some(FightRule::Together));
        let mut recurring = None::<Recurring>;
        for &statement in statements {
            let (words, guard) = (statement.stretch.clone(), self.guard(statement));
            let trigger = recurrence(passage, words.clone());
            if statement.roll.is_some() && trigger.is_none() {
                recurring = None;
            }
            if let (Guard::Totals(totals), Some(recurring)) = (guard, &recurring) {
                rules.extend(self.row_rules(statement, *totals, recurring));
                continue;
            }
            let mut when = match guard {
                _ if statement.terms.is_empty() && trigger.is_none() => continue,
                // Blows that come after such dice hang on them.
                Guard::None
                    if recurring.is_some()
                        && trigger.is_none()
                        && statement.terms.iter().any(|own| {
                            matches!(own, Term::Adjust(Adjustment::Take | Adjustment::TakeExtra, _))
                        }) =>
                {
                    continue;
                }
                Guard::None => Vec::new(),
                Guard::Wish if passage.has(Key::Wishes, statement.cue.clone()) => Vec::new(),
                _ => match self.condition(guard, statement) {
                    Scope { clauses, is_whole: true, .. } => clauses,
                    _ => continue,
                },
            };
            when.extend(rounds_meant(passage, words.clone()));
            let dice = passage.find(Key::Rolls, words).and_then(|hit| hit.amount);
            if let Some((trigger, dice)) = trigger.zip(dice) {
                rules.push(FightRule::On(trigger, conditional(&when, vec![Action::roll(dice)])));
                recurring = Some(Recurring { trigger, when, dice: dice.throw() });
                continue;
            }
            rules.extend(
                statement.terms.iter().filter_map(|term| self.term(term, statement, when.clone())),
            );
            let actions: Vec<_> = statement.changes.iter().map(|own| own.action.clone()).collect();
            match (trigger, self.wound(&actions)) {
                _ if !statement.terms.is_empty() || actions.is_empty() => {}
                (Some(Trigger::Wound), Some(by)) => {
                    rules.push(FightRule::Adjust { what: Adjustment::Take, by, when })
                }
                (Some(trigger), _) => {
                    rules.push(FightRule::On(trigger, conditional(&when, actions)))
                }
                (None, _) => {}
            }
        }
        let is_read = |rule: &FightRule| {
            rule.event().is_some_and(|own| {
                own.condition
                    .clauses
                    .iter()
                    .any(|own| matches!(own, Clause::Compare { quantity, .. } if quantity == ROLL))
            })
        };
        let has_rows = rules.iter().any(is_read);
        let is_idle = |rule: &FightRule| {
            !has_rows && rule.event().is_some_and(|own| matches!(&own.actions[..], [Action::Change { quantity, .. }] if quantity == ROLL))
        };
        let all = rules
            .iter()
            .enumerate()
            .filter(|(at, rule)| !rules[..*at].contains(rule) && !is_idle(rule));
        all.map(|(_, rule)| rule.clone()).collect()
    }

    fn term(&self, term: &Term, statement: &Statement, mut when: Vec<Clause>) -> Option<FightRule> {
        let passage = &self.reading.passage;
        let (what, by) = match *term {
            Term::Immune(ref skill) => return Some(FightRule::Immune(Clause::marked(&skill.name))),
            Term::Adjust(Adjustment::Take | Adjustment::Deal, USUAL_DAMAGE) => return None,
            Term::Adjust(what, by) => (what, by),
        };
        // The book's own rule takes as much from a player with no weapon.
        if (what, by) == (Adjustment::Modifier, self.setting.character.unarmed) {
            if when == armed().denied() {
                return None;
            }
            let near = statement.stretch.start.saturating_sub(40)..statement.stretch.end;
            when.extend(passage.has(Key::Unarmed, near).then(armed));
        }
        Some(FightRule::Adjust { what, by, when })
    }

    /// What one line such as "on a 6, lose 2 more" does.
    fn row_rules(
        &self,
        statement: &Statement,
        totals: Totals,
        recurring: &Recurring,
    ) -> Vec<FightRule> {
        let life = self.setting.character.life();
        let blow = |term: &Term| match *term {
            Term::Adjust(Adjustment::TakeExtra, by) => {
                Some(Action::change(life, Change::Subtract, by))
            }
            Term::Adjust(Adjustment::Take, by) if recurring.trigger == Trigger::Wound => (by
                > USUAL_DAMAGE)
                .then(|| Action::change(life, Change::Subtract, by - USUAL_DAMAGE)),
            Term::Adjust(Adjustment::Take, by) if recurring.trigger == Trigger::Hit => {
                Some(Action::change(FOE, Change::Subtract, by))
            }
            Term::Adjust(Adjustment::Take, by) => Some(Action::change(life, Change::Subtract, by)),
            _ => None,
        };
        let changes = statement
            .changes
            .iter()
            .filter(|_| statement.terms.is_empty())
            .map(|own| own.action.clone());
        let jump = statement.exits.iter().find_map(|exit| exit.target.clone()).map(Action::Goto);
        let actions: Vec<_> =
            statement.terms.iter().filter_map(blow).chain(changes).chain(jump).collect();
        let own = (recurring.dice.least()..=recurring.dice.most())
            .filter(|total| totals.contains(*total));
        let rule = |run| {
            let when = [recurring.when.clone(), rolled_within(run)].concat();
            FightRule::On(recurring.trigger, conditional(&when, actions.clone()))
        };
        runs(own).into_iter().filter(|_| !actions.is_empty()).map(rule).collect()
    }

    /// The life that these actions take, if that is all they do.
    pub(super) fn wound(&self, actions: &[Action]) -> Option<i32> {
        match actions {
            [
                Action::Change {
                    quantity,
                    change: Change::Subtract,
                    amount: Amount { dice: 0, plus, .. },
                    base: false,
                },
            ] if quantity == self.setting.character.life() => Some(*plus),
            _ => None,
        }
    }
}

pub(super) fn conditional(clauses: &[Clause], actions: Vec<Action>) -> Event {
    Event { condition: when(clauses), actions }
}

/// The clauses that say that the last roll was from `low` to `high`.
pub(super) fn rolled_within((low, high): (i32, i32)) -> Vec<Clause> {
    let bounds = [(Comparison::AtLeast, low), (Comparison::AtMost, high)];
    let bounds = if low == high { &[(Comparison::Exactly, low)][..] } else { &bounds };
    bounds.iter().map(|(how, total)| Clause::compare(ROLL, *how, *total)).collect()
}

/// The event that takes this way, if the clauses hold.
pub(super) fn jump(clauses: &[Clause], way: Way) -> Event {
    let actions = way.events.into_iter().flat_map(|event| event.actions);
    conditional(clauses, actions.chain([Action::Goto(way.target)]).collect())
}
