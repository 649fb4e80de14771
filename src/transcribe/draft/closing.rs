//! Branches that name no section, and the end of a scene.

use super::block::{Block, effects, price_of, when};
use super::ending::Ending;
use super::scope::Scope;
use super::{Concern, Draft, Drafter, Statements, Way};
use crate::gamebook::format::{Action, Condition, Event, Outcome, Target};

impl Drafter<'_, '_> {
    /// A condition that leads to no section: it ends the game, or only changes the sheet.
    pub(super) fn without_exit(
        &mut self,
        block: &mut Block,
        own: &Statements,
        scope: &mut Scope,
        actions: Vec<Action>,
        is_final: bool,
    ) {
        let Some(&first) = own.first() else { return };
        let ending = Ending::of(&self.reading.passage, own);
        let is_told = matches!(ending, Ending::Death | Ending::Victory)
            && (scope.is_exact || scope.is_last_resort);
        let is_implied =
            is_final && scope.is_last_resort && !(scope.is_wish && ending == Ending::Unclear);
        if is_told || is_implied {
            let target = if self.ends_in_victory(own) { Target::Win } else { Target::Die };
            let link = self.link(target, self.tidy(first.cue.clone()));
            block.offer(link, scope, true, Vec::new());
            scope.exits += 1;
        } else if scope.is_last_resort {
            block.happen(actions.into_iter().map(Event::from));
        } else if !actions.is_empty() && scope.is_exact {
            block.happen([Event { condition: when(&scope.clauses), actions }]);
        } else if !actions.is_empty() {
            let label = scope.label.clone().or_else(|| self.tidy(first.stretch.clone()));
            let mut link = self.link(Target::Stay, label);
            link.condition = Condition { once: true, ..when(&scope.clauses) };
            link.condition
                .clauses
                .extend(price_of(&actions).filter(|own| !scope.clauses.contains(own)));
            link.effects.extend(effects(Outcome::Any, actions.into_iter().map(Event::from)));
            block.asides.push(link);
        }
    }

    fn ends_in_victory(&mut self, statements: &Statements) -> bool {
        let ending = Ending::of(&self.reading.passage, statements);
        let guess = match ending {
            _ if self.is_victory => Some(Concern::GuessedVictory),
            Ending::Unclear => Some(Concern::GuessedDeath),
            _ => None,
        };
        match (guess, statements.last()) {
            (Some(guess), Some(last)) => self.doubt(guess, last),
            (Some(guess), None) => self.concerns.push((guess, 0, 0..0)),
            (None, _) => {}
        }
        self.is_victory || ending == Ending::Victory
    }

    /// Sees to it that every player has a way on, or an ending.
    pub(super) fn close(
        &mut self,
        mut block: Block,
        statements: &Statements,
        onward: Option<&Way>,
    ) -> Draft {
        let last_way = block.draft.links.len().checked_sub(1);
        match (block.may_be_stuck(), onward, last_way, statements.last()) {
            (false, ..) => {}
            (true, Some(way), ..) => {
                let mut link = self.link(way.target.clone(), None);
                link.effects.extend(effects(Outcome::Any, way.events.clone()));
                block.push(link, Vec::new());
            }
            (true, None, Some(way), Some(last)) => {
                block.draft.links[way].condition = Condition::default();
                self.doubt(Concern::NoWayOn, last);
            }
            (true, None, ..) => {
                let action =
                    if self.ends_in_victory(statements) { Action::Win } else { Action::Die };
                block.draft.links.clear();
                block.asides.clear();
                block.draft.events.push(action.into());
            }
        }
        if !block.is_passing_used && !block.draft.links.is_empty() {
            block.draft.events.append(&mut block.passing);
        }
        block.draft.links.splice(..0, block.asides);
        block.draft
    }
}
