//! A run of statements as the rules of one scene.

use super::scope::{Alternatives, Scope, cover_all};
use super::{Concern, Draft, Drafter, Statements, Way};
use crate::gamebook::format::{
    Action, Amount, Change, Clause, Comparison, Condition, Effect, Event, Link, Outcome, Target,
};
use crate::gamebook::wording::{GOLD, Key};
use crate::transcribe::reading::{Deed, Guard, Statement};

/// Branches within branches go no deeper than this.
pub(super) const DEEPEST: usize = 8;

/// A scene in the making.
#[derive(Default)]
pub(super) struct Block {
    pub draft: Draft,
    /// What happens to those who pass the links so far, and so goes with each later one.
    pub passing: Vec<Event>,
    pub is_passing_used: bool,
    /// The choices after which the player stays. They are listed first.
    pub asides: Vec<Link>,
    /// Only so many of those can be taken.
    pub is_limited: bool,
    has_hidden_exit: bool,
    /// An "otherwise" offers a link to all who lack the others.
    is_complete: bool,
}

pub(super) fn effects(
    on: Outcome,
    events: impl IntoIterator<Item = Event>,
) -> impl Iterator<Item = Effect> {
    events.into_iter().map(move |event| Effect { on, event })
}

pub(super) fn when(clauses: &[Clause]) -> Condition {
    Condition { once: false, clauses: clauses.to_vec() }
}

impl Block {
    pub(crate) fn happen(&mut self, events: impl IntoIterator<Item = Event>) {
        let has_links = !self.draft.links.is_empty();
        let list = if has_links { &mut self.passing } else { &mut self.draft.events };
        for event in events {
            let is_find = |action| matches!(action, &Action::Find(_));
            if !event.actions.iter().all(is_find) || !list.contains(&event) {
                list.push(event);
            }
        }
    }

    pub(crate) fn push(&mut self, mut link: Link, actions: Vec<Action>) {
        self.is_passing_used |= !self.passing.is_empty();
        let events = self.passing.iter().cloned().chain(actions.into_iter().map(Event::from));
        link.effects.splice(..0, effects(Outcome::Any, events));
        self.draft.links.push(link);
    }

    /// Adds one of the scope's links. `is_only` says that it has no other.
    pub(crate) fn offer(
        &mut self,
        mut link: Link,
        scope: &Scope,
        is_only: bool,
        actions: Vec<Action>,
    ) {
        let is_conditional = |link: &Link| !link.condition.is_always();
        let run = self.draft.links.iter().rev().take_while(|link| is_conditional(link));
        link.otherwise = scope.is_else && is_only && run.count() == 1;
        if !link.otherwise {
            link.condition = when(&scope.clauses);
            let is_of_gold =
                |own: &Clause| matches!(own, Clause::Compare { quantity, .. } if quantity == GOLD);
            let is_bought =
                (scope.is_wish || scope.is_open) && !scope.clauses.iter().any(is_of_gold);
            link.condition.clauses.extend(price_of(&actions).filter(|_| is_bought));
        }
        self.is_complete |= scope.is_last_resort && (link.otherwise || scope.is_exact);
        self.push(link, actions);
    }

    fn rules(&self) -> usize {
        self.draft.links.len() + self.asides.len() + self.draft.events.len() + self.passing.len()
    }

    pub(crate) fn may_be_stuck(&self) -> bool {
        let ways: Vec<_> = self.draft.links.iter().map(|link| &link.condition).collect();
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
            let (doubts, rules) = (self.concerns.len(), block.rules());
            let mut scope = self.scope(statement, &mut others);
            let of_condition = doubts..self.concerns.len();
            if statement.question.is_some() {
                others = Alternatives { question: Some(statement), ..Alternatives::default() };
            }
            let end = self.reach(statements, at, &scope).min(fight.unwrap_or(usize::MAX));
            let reads_on = statements
                .get(end)
                .is_some_and(|next| self.reading.passage.has(Key::ReadOn, next.stretch.clone()));
            at = self.branch(&mut block, statements, at..end, &mut scope, onward);
            // A condition needs no review if nothing hangs on it, or if an answer proves it.
            if block.rules() == rules {
                self.concerns.drain(of_condition);
            }
            if (fight.is_some() || reads_on) && scope.is_exact && self.jump(&mut block) {
                others = Alternatives { has_jumped: true, ..Alternatives::default() };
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
        let [Link { condition, targets, effects, .. }] = &block.draft.links[..] else {
            return false;
        };
        let [target @ (Target::Scene(_) | Target::Die)] = &targets[..] else {
            return false;
        };
        if condition.is_always() {
            return false;
        }
        let actions = effects.iter().flat_map(|effect| effect.event.actions.clone());
        let actions = actions.chain([Action::Goto(target.clone())]).collect();
        block.draft.events.push(Event { condition: condition.clone(), actions });
        block.draft.links.clear();
        true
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
            if let Some(links) = self.fork(statements, at, onward) {
                links.into_iter().for_each(|link| block.push(link, pending.clone()));
                (scope.exits, block.is_complete) = (scope.exits + 2, true);
                return statements.len();
            }
            self.add_asides(block, statement, &scope.clauses);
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
            if let Some((link, free, next)) = self.trial(statements, at, onward) {
                block.offer(link, scope, exits == 0, pending);
                free.into_iter().for_each(|link| block.push(link, Vec::new()));
                scope.exits += 1;
                return next;
            }
            let mut from = statement.stretch.start;
            for (index, exit) in statement.exits.iter().enumerate() {
                let is_last = index + 1 == statement.exits.len();
                let until = if is_last { statement.stretch.end } else { exit.stretch.end };
                let near = std::mem::replace(&mut from, until)..until;
                let near = if is_sole { Vec::new() } else { self.actions(statement, near) };
                scope.exits += 1;
                let Some(target) = exit.target.clone() else {
                    self.doubt(Concern::HiddenReference, statement);
                    (block.has_hidden_exit, scope.is_exact) = (true, false);
                    continue;
                };
                // Words that only change the sheet describe no choice.
                let is_worded = !is_sole
                    || statement.deeds.iter().all(|(_, deed)| matches!(deed, Deed::See(_)));
                let description = self.description(own, statement, index, scope);
                let link = self.link(target, description.filter(|_| is_worded));
                block.offer(link, scope, exits == 1, [pending.clone(), near].concat());
                let tool = exit
                    .tool
                    .as_ref()
                    .filter(|_| !is_sole)
                    .and_then(|own| self.setting.stock.clause(own).ok());
                if let Some((link, clause)) = block.draft.links.last_mut().zip(tool) {
                    link.condition.clauses.push(clause);
                }
            }
        }
        if scope.exits == 0 && !scope.is_open {
            let is_final = range.end == statements.len() && onward.is_none();
            self.without_exit(block, own, scope, pending, is_final);
        }
        range.end
    }

    /// The two links of an offer and its refusal, where neither names a section and each changes
    /// the sheet. Both lead to what follows.
    fn fork(
        &mut self,
        statements: &Statements<'r, 'a>,
        at: usize,
        onward: Option<&Way>,
    ) -> Option<[Link; 2]> {
        let (passage, offer) = (&self.reading.passage, statements[at]);
        let is_plain =
            |own: &Statement| !own.has_exit() && !own.throws_dice() && own.foes.is_empty();
        let until_cue = |from: usize| {
            let goes_on = |own: &&&Statement| {
                is_plain(own)
                    && own.guard == Guard::None
                    && !passage.tokens[own.stretch.start].opens_line
            };
            from + 1 + statements[from + 1..].iter().take_while(goes_on).count()
        };
        if *self.guard(offer) != Guard::Wish || !is_plain(offer) || self.depth >= DEEPEST {
            return None;
        }
        let turn = until_cue(at);
        let refusal = *statements.get(turn).filter(|own| is_plain(own))?;
        let end = until_cue(turn);
        let is_refusal =
            refusal.guard == Guard::Otherwise || passage.has(Key::Refusals, refusal.cue.clone());
        if !is_refusal || !(onward.is_some() || self.leaves(&statements[end..])) {
            return None;
        }
        let arms = [at..turn, turn..end].map(|arm| {
            statements[arm]
                .iter()
                .flat_map(|own| self.actions(own, own.stretch.clone()))
                .collect::<Vec<_>>()
        });
        if arms.iter().any(Vec::is_empty) {
            return None;
        }
        let rest = self.way(&statements[end..], onward, "then");
        let mut words = [offer.stretch.clone(), refusal.cue.clone()].into_iter();
        Some(arms.map(|actions| {
            let mut link =
                self.link(rest.target.clone(), words.next().and_then(|own| self.tidy(own)));
            link.condition.clauses.extend(price_of(&actions));
            link.effects.extend(effects(
                Outcome::Any,
                actions.into_iter().map(Event::from).chain(rest.events.clone()),
            ));
            link
        }))
    }

    pub(super) fn link(&self, target: Target, description: Option<String>) -> Link {
        let plain = || self.reading.passage.language.say(Key::SayContinue).into();
        Link { description: Some(description.unwrap_or_else(plain)), ..Link::always(target) }
    }
}

/// The condition that a player can pay for these actions, if they cost anything.
pub(super) fn price_of(actions: &[Action]) -> Option<Clause> {
    let cost = |action: &Action| match action {
        Action::Change {
            quantity,
            change: Change::Subtract,
            amount: Amount { dice: 0, plus, .. },
            ..
        } if quantity == GOLD => *plus,
        _ => 0,
    };
    let price: i32 = actions.iter().map(cost).sum();
    (price > 0).then(|| Clause::compare(GOLD, Comparison::AtLeast, price))
}
