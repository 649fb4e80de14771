//! A run of statements as the rules of one scene.

use super::super::reading::{Guard, Statement};
use super::ending::Ending;
use super::scope::{Alternatives, Scope, cover_all};
use super::{Concern, Draft, Drafter, Statements, Way};
use crate::kinds::gamebook::format::{
    Action, Clause, Condition, Effect, Event, Link, Outcome, Target,
};
use crate::kinds::gamebook::wording::Key;

/// A scene in the making.
#[derive(Default)]
pub(super) struct Block {
    pub draft: Draft,
    /// What happens to those who pass the links so far, and so goes with each later one.
    pub passing: Vec<Event>,
    is_passing_used: bool,
    has_hidden_exit: bool,
    /// An "otherwise" offers a link to all who lack the others.
    is_complete: bool,
}

pub(super) fn leaves(link: &Link) -> bool {
    link.targets != [Target::Stay]
}

pub(super) fn effects(
    on: Outcome,
    events: impl IntoIterator<Item = Event>,
) -> impl Iterator<Item = Effect> {
    events.into_iter().map(move |event| Effect { on, event })
}

fn when(clauses: &[Clause]) -> Condition {
    Condition {
        once: false,
        clauses: clauses.to_vec(),
    }
}

impl Block {
    fn happen(&mut self, events: impl IntoIterator<Item = Event>) {
        let has_links = self.draft.links.iter().any(leaves);
        let list = if has_links {
            &mut self.passing
        } else {
            &mut self.draft.events
        };
        for event in events {
            let is_find = |action| matches!(action, &Action::Find(_));
            if !event.actions.iter().all(is_find) || !list.contains(&event) {
                list.push(event);
            }
        }
    }

    pub fn push(&mut self, mut link: Link, actions: Vec<Action>) {
        self.is_passing_used |= !self.passing.is_empty();
        let events = self
            .passing
            .iter()
            .cloned()
            .chain(actions.into_iter().map(Event::from));
        link.effects.splice(..0, effects(Outcome::Any, events));
        self.draft.links.push(link);
    }

    /// Adds one of the scope's links. `is_only` says that it has no other.
    fn offer(&mut self, mut link: Link, scope: &Scope, is_only: bool, actions: Vec<Action>) {
        let is_conditional = |link: &Link| !link.condition.is_always();
        let run = self
            .draft
            .links
            .iter()
            .rev()
            .take_while(|link| is_conditional(link));
        link.otherwise = scope.is_else && is_only && run.count() == 1;
        if !link.otherwise {
            link.condition = when(&scope.clauses);
        }
        self.is_complete |= scope.is_last_resort && (link.otherwise || scope.is_exact);
        self.push(link, actions);
    }

    fn may_be_stuck(&self) -> bool {
        let ways: Vec<_> = self
            .draft
            .links
            .iter()
            .filter(|link| leaves(link))
            .map(|link| &link.condition)
            .collect();
        let is_answered = |a: &&Condition| {
            a.is_always() || ways.iter().any(|b| cover_all(&a.clauses, &b.clauses))
        };
        !self.is_complete && !self.has_hidden_exit && !ways.iter().any(is_answered)
    }
}

impl<'r, 'a> Drafter<'r, 'a> {
    pub(super) fn block(&mut self, statements: &Statements<'r, 'a>, onward: Option<&Way>) -> Draft {
        let (mut block, mut others, mut at) = (Block::default(), Alternatives::default(), 0);
        let fight = self.fight_start(statements);
        while let Some(&statement) = statements.get(at) {
            if fight.is_some_and(|start| start <= at) {
                return self.fight(block, statements, at, onward);
            }
            let mut scope = self.scope(statement, &mut others);
            if statement.question.is_some() {
                others = Alternatives {
                    question: Some(statement),
                    ..Alternatives::default()
                };
            }
            let end = self
                .reach(statements, at, &scope)
                .min(fight.unwrap_or(usize::MAX));
            let reads_on = statements
                .get(end)
                .is_some_and(|next| self.reading.passage.has(Key::ReadOn, next.stretch.clone()));
            at = self.branch(&mut block, statements, at..end, &mut scope, onward);
            if (fight.is_some() || reads_on) && scope.is_exact && self.jump(&mut block) {
                others = Alternatives {
                    has_jumped: true,
                    ..Alternatives::default()
                };
            } else if !scope.is_open
                && (*self.guard(statement) != Guard::Otherwise || others.question.is_some())
            {
                others.scopes.push(scope);
            }
        }
        self.close(block, statements, onward)
    }

    /// Makes a lone conditional link happen on arrival, since those who meet its condition
    /// read no further.
    fn jump(&self, block: &mut Block) -> bool {
        let [
            Link {
                condition,
                targets,
                effects,
                ..
            },
        ] = &block.draft.links[..]
        else {
            return false;
        };
        let [target @ (Target::Scene(_) | Target::Die)] = &targets[..] else {
            return false;
        };
        if condition.is_always() {
            return false;
        }
        let actions = effects
            .iter()
            .flat_map(|effect| effect.event.actions.clone());
        let actions = actions.chain([Action::Goto(target.clone())]).collect();
        block.draft.events.push(Event {
            condition: condition.clone(),
            actions,
        });
        block.draft.links.clear();
        true
    }

    pub(super) fn actions(
        &self,
        statement: &Statement,
        within: std::ops::Range<usize>,
    ) -> Vec<Action> {
        let deeds = statement.deeds.iter().filter(|(at, _)| within.contains(at));
        let mut actions = Vec::new();
        for action in deeds.flat_map(|(_, deed)| self.setting.stock.actions(deed, self.name)) {
            if matches!(action, Action::Change { .. }) || !actions.contains(&action) {
                actions.push(action);
            }
        }
        actions
    }

    /// Adds what the scope's statements say, and gives the index of the first one left.
    fn branch(
        &mut self,
        block: &mut Block,
        statements: &Statements<'r, 'a>,
        range: std::ops::Range<usize>,
        scope: &mut Scope,
        onward: Option<&Way>,
    ) -> usize {
        let own = &statements[range.clone()];
        let exits: usize = own.iter().map(|s| s.exits.len()).sum();
        let is_sole =
            scope.is_open && exits == 1 && statements.iter().filter(|s| s.has_exit()).count() == 1;
        let mut pending = Vec::new();
        for (&statement, at) in own.iter().zip(range.clone()) {
            if statement.promise.is_some() && self.modifier(statement).is_none() {
                self.doubt(Concern::Promise, statement);
            }
            if !statement.has_exit() || is_sole {
                pending.extend(self.actions(statement, statement.stretch.clone()));
            }
            if scope.is_open {
                let (notes, rest): (Vec<_>, _) =
                    pending.into_iter().partition(|a| *a == Action::NoteHere);
                block.happen(rest.into_iter().map(Event::from));
                block.passing.extend(notes.into_iter().map(Event::from));
                pending = Vec::new();
            }
            if let Some((link, next)) = self.trial(statements, at, onward) {
                block.offer(link, scope, exits == 0, pending);
                scope.exits += 1;
                return next;
            }
            let mut from = statement.stretch.start;
            for (index, exit) in statement.exits.iter().enumerate() {
                let is_last = index + 1 == statement.exits.len();
                let until = if is_last {
                    statement.stretch.end
                } else {
                    exit.stretch.end
                };
                let near = std::mem::replace(&mut from, until)..until;
                let near = if is_sole {
                    Vec::new()
                } else {
                    self.actions(statement, near)
                };
                scope.exits += 1;
                let Some(target) = exit.target.clone() else {
                    // The answer is itself the proof that the player meets the condition.
                    self.concerns
                        .retain(|(concern, ..)| !concern.is_told_once());
                    self.doubt(Concern::HiddenReference, statement);
                    (block.has_hidden_exit, scope.is_exact) = (true, false);
                    continue;
                };
                let link = self.link(target, self.description(own, statement, index, scope));
                block.offer(link, scope, exits == 1, [pending.clone(), near].concat());
            }
        }
        if scope.exits == 0 && !scope.is_open {
            let is_final = range.end == statements.len() && onward.is_none();
            self.without_exit(block, own, scope, pending, is_final);
        }
        range.end
    }

    fn description(
        &self,
        own: &Statements,
        statement: &Statement,
        index: usize,
        scope: &Scope,
    ) -> Option<String> {
        let first = own.first()?;
        let answers = matches!(self.guard(first), Guard::Yes | Guard::Otherwise)
            && first.cue.start == first.stretch.start;
        let until = first
            .exits
            .first()
            .map_or(first.stretch.end, |exit| exit.stretch.start);
        // After a free choice, "If not, you leave" needs no more than "You leave".
        let comma = (first.stretch.start..until).find(|at| self.reading.passage.is_sign(*at, ","));
        let rest = comma
            .filter(|_| answers && scope.is_wish)
            .and_then(|at| self.tidy(at..until));
        let opening = scope
            .label
            .clone()
            .or(rest)
            .or_else(|| self.tidy(first.stretch.start..until));
        if first.index == statement.index && index == 0 && answers {
            return opening;
        }
        let own = self
            .label(statement, index)
            .or_else(|| self.label_before(statement));
        own.or(opening.filter(|_| !scope.is_open))
    }

    pub(super) fn link(&self, target: Target, description: Option<String>) -> Link {
        let plain = || self.reading.passage.language.say(Key::SayContinue).into();
        Link {
            description: Some(description.unwrap_or_else(plain)),
            ..Link::always(target)
        }
    }

    /// A condition that leads to no section: it ends the game, or only changes the sheet.
    fn without_exit(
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
            let target = if self.ends_in_victory(own) {
                Target::Win
            } else {
                Target::Die
            };
            let link = self.link(target, self.tidy(first.cue.clone()));
            block.offer(link, scope, true, Vec::new());
            scope.exits += 1;
        } else if scope.is_last_resort {
            block.happen(actions.into_iter().map(Event::from));
        } else if !actions.is_empty() && scope.is_exact {
            block.happen([Event {
                condition: when(&scope.clauses),
                actions,
            }]);
        } else if !actions.is_empty() {
            let label = scope
                .label
                .clone()
                .or_else(|| self.tidy(first.stretch.clone()));
            let mut link = self.link(Target::Stay, label);
            link.condition = Condition {
                once: true,
                ..when(&scope.clauses)
            };
            link.effects
                .extend(effects(Outcome::Any, actions.into_iter().map(Event::from)));
            block.draft.links.push(link);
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
    fn close(&mut self, mut block: Block, statements: &Statements, onward: Option<&Way>) -> Draft {
        let last_way = block.draft.links.iter().rposition(leaves);
        match (block.may_be_stuck(), onward, last_way, statements.last()) {
            (false, ..) => {}
            (true, Some(way), ..) => {
                let mut link = self.link(way.target.clone(), None);
                link.effects
                    .extend(effects(Outcome::Any, way.events.clone()));
                block.push(link, Vec::new());
            }
            (true, None, Some(way), Some(last)) => {
                block.draft.links[way].condition = Condition::default();
                self.doubt(Concern::NoWayOn, last);
            }
            (true, None, ..) => {
                let action = if self.ends_in_victory(statements) {
                    Action::Win
                } else {
                    Action::Die
                };
                block.draft.links.clear();
                block.draft.events.push(action.into());
            }
        }
        if !block.is_passing_used && !block.draft.links.is_empty() {
            block.draft.events.append(&mut block.passing);
        }
        block.draft
    }
}
