//! How far a condition reaches, and what it comes to as a rule.

use super::{Concern, Drafter, Statements};
use crate::gamebook::format::{Clause, Comparison};
use crate::gamebook::wording::{Key, capitalised};
use crate::transcribe::reading::{Guard, Needs, Statement};

/// One of the alternatives that an "otherwise" would close.
#[derive(Clone, Debug, Default)]
pub(super) struct Scope {
    /// What must hold. Empty for a plain choice.
    pub clauses: Vec<Clause>,
    /// The clauses say all, so that "otherwise" is their opposite.
    pub is_exact: bool,
    /// No condition governs it.
    pub is_open: bool,
    pub is_wish: bool,
    /// It is the last alternative, and each of the others has left the scene.
    pub is_last_resort: bool,
    /// It is the opposite of the one link before it.
    pub is_else: bool,
    /// The description of a link whose sentence says no more than "if so".
    pub label: Option<String>,
    /// How many ways out it gave.
    pub exits: usize,
}

/// The alternatives so far, and the question that they answer.
#[derive(Default)]
pub(super) struct Alternatives<'r, 'a> {
    pub scopes: Vec<Scope>,
    pub question: Option<&'r Statement<'a>>,
    /// The last condition became a jump, so that all who read on have failed it.
    pub has_jumped: bool,
}

fn opposite(clause: &Clause) -> Option<Clause> {
    let mut clause = clause.clone();
    match &mut clause {
        Clause::Visited { has, .. } => *has ^= true,
        Clause::Any(_) => return None,
        Clause::Item { carried: holds, .. }
        | Clause::Mark { set: holds, .. }
        | Clause::Wielding { held: holds, .. } => *holds = !*holds,
        Clause::Compare { comparison, .. } => {
            *comparison = match comparison {
                Comparison::AtMost => Comparison::Above,
                Comparison::AtLeast => Comparison::Below,
                Comparison::Below => Comparison::AtLeast,
                Comparison::Above => Comparison::AtMost,
                Comparison::Exactly => return None,
            }
        }
    }
    Some(clause)
}

/// Whether every player meets one of the two conditions.
pub(super) fn cover_all(first: &[Clause], second: &[Clause]) -> bool {
    match (first, second) {
        (
            [Clause::Compare { quantity, comparison, .. }],
            [Clause::Compare { quantity: other, comparison: with, .. }],
        ) => quantity == other && comparison != with,
        ([first], [second]) => opposite(first).as_ref() == Some(second),
        _ => false,
    }
}

impl<'r, 'a> Drafter<'r, 'a> {
    pub(super) fn scope(
        &mut self,
        statement: &'r Statement<'a>,
        others: &mut Alternatives<'r, 'a>,
    ) -> Scope {
        let has_jumped = std::mem::take(&mut others.has_jumped);
        let question = others.question.and_then(|asks| Some((asks, asks.question.as_ref()?)));
        let open = Scope { is_open: true, ..Scope::default() };
        match (self.guard(statement), question) {
            (Guard::None, _) => open,
            (Guard::Otherwise, _) if has_jumped => open,
            (Guard::Rejoin, _) => {
                others.scopes.clear();
                open
            }
            (Guard::Yes, Some((asks, guard))) => Scope {
                label: self.answer(asks, guard),
                is_last_resort: others.have_left(),
                ..self.condition(guard, asks)
            },
            (Guard::Otherwise, Some((asks, Guard::Needs(needs)))) if others.scopes.is_empty() => {
                self.needs(&Needs { held: false, ..needs.clone() }, asks)
            }
            (Guard::Otherwise | Guard::Yes, _) => others.close(),
            (guard, _) => {
                others.question = None;
                let is_denial = matches!(guard, Guard::Needs(needs) if !needs.held);
                Scope {
                    is_last_resort: is_denial && others.have_left(),
                    ..self.condition(guard, statement)
                }
            }
        }
    }

    fn answer(&self, asks: &Statement, guard: &Guard) -> Option<String> {
        let passage = &self.reading.passage;
        if *guard == Guard::Wish {
            return self.tidy(asks.stretch.clone());
        }
        let question = shortened(&passage.one_line(asks.stretch.clone()));
        Some(format!("{question} {}", passage.language.say(Key::SayYes)))
    }

    fn condition(&mut self, guard: &Guard, statement: &Statement) -> Scope {
        match guard {
            Guard::Needs(needs) => return self.needs(needs, statement),
            Guard::Fact => self.doubt(Concern::Untracked, statement),
            _ => {}
        }
        Scope { is_wish: *guard == Guard::Wish, ..Scope::default() }
    }

    pub(super) fn needs(&mut self, needs: &Needs, statement: &Statement) -> Scope {
        let mut clauses = Vec::new();
        for need in &needs.all {
            match self.setting.stock.clause(need, self.name) {
                Ok(clause) => clauses.push(clause),
                Err(name) => self.doubt(Concern::NeverGained(name), statement),
            }
        }
        if !needs.held {
            let single = clauses.first().filter(|_| needs.all.len() == 1);
            clauses = single.and_then(opposite).into_iter().collect();
        }
        Scope {
            is_exact: clauses.len() == needs.all.len() && !needs.is_optional,
            clauses,
            ..Scope::default()
        }
    }

    /// Where the statements end that the one at `at` governs.
    pub(super) fn reach(&self, statements: &Statements, at: usize, scope: &Scope) -> usize {
        if scope.is_open {
            return at + 1;
        }
        let is_cue = |s: &Statement| {
            *self.guard(s) != Guard::None || s.question.is_some() || !s.foes.is_empty()
        };
        let next_cue = (at + 1..statements.len())
            .find(|at| is_cue(statements[*at]))
            .unwrap_or(statements.len());
        let own = sentence_end(statements, at).min(next_cue);
        if statements[at..own].iter().any(|s| s.has_exit()) {
            return own;
        }
        let next = statements.get(next_cue).map(|s| self.guard(s));
        let is_alternative = matches!(
            next,
            Some(Guard::Otherwise | Guard::Yes | Guard::Needs(Needs { held: false, .. }))
        );
        let is_bare_link = |s: &Statement| {
            s.exits.first().is_some_and(|exit| exit.stretch.start <= s.stretch.start + 1)
        };
        let ends_in_link = is_bare_link(statements[next_cue - 1])
            && statements[next_cue..].iter().any(|s| s.has_exit());
        if scope.is_last_resort || is_alternative || ends_in_link { next_cue } else { own }
    }
}

impl Alternatives<'_, '_> {
    fn have_left(&self) -> bool {
        !self.scopes.is_empty() && self.scopes.iter().all(|scope| scope.exits > 0)
    }

    /// The scope of "otherwise".
    fn close(&mut self) -> Scope {
        let is_last_resort = self.have_left();
        let scopes = std::mem::take(&mut self.scopes);
        self.question = None;
        let denied = |scope: &Scope| match &scope.clauses[..] {
            [clause] if scope.is_exact => opposite(clause),
            _ => None,
        };
        let clauses: Vec<_> = scopes.iter().map(denied).collect::<Option<_>>().unwrap_or_default();
        Scope {
            is_exact: !clauses.is_empty(),
            clauses,
            is_last_resort,
            is_wish: scopes.iter().all(|scope| scope.is_wish),
            is_else: matches!(&scopes[..], [only] if only.is_exact && only.exits == 1),
            ..Scope::default()
        }
    }
}

/// The index after the last statement of the same sentence.
pub(super) fn sentence_end(statements: &Statements, at: usize) -> usize {
    let same = statements[at..].iter().take_while(|s| s.sentence == statements[at].sentence);
    at + same.count()
}

/// In characters.
const LONGEST: usize = 110;

pub(super) fn shortened(text: &str) -> String {
    let Some((limit, _)) = text.char_indices().nth(LONGEST) else {
        return capitalised(text);
    };
    let end = text[..limit].rfind(' ').unwrap_or(limit);
    capitalised(text[..end].trim_end_matches([',', ';', ':'])) + "…"
}
