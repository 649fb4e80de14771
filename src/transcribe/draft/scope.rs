//! How far a condition reaches, and what it comes to as a rule.

use super::{Concern, Drafter, Statements};
use crate::gamebook::describe::describe_condition;
use crate::gamebook::format::{Clause, Comparison, NOTHING};
use crate::gamebook::wording::{GOLD, Key, capitalised};
use crate::transcribe::reading::{Guard, Need, Needs, Statement};

/// One of the alternatives that an "otherwise" would close.
#[derive(Clone, Debug, Default)]
pub(super) struct Scope {
    /// What must hold. Empty for a plain choice.
    pub clauses: Vec<Clause>,
    /// The clauses say all, so that "otherwise" is their opposite.
    pub is_exact: bool,
    /// They say all but that the player is willing.
    pub is_whole: bool,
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

impl Scope {
    fn exactly(clauses: Vec<Clause>) -> Self {
        Self { clauses, is_exact: true, is_whole: true, ..Self::default() }
    }
}

/// The alternatives so far, and the question that they answer.
#[derive(Default)]
pub(super) struct Alternatives<'r, 'a> {
    pub scopes: Vec<Scope>,
    pub question: Option<&'r Statement<'a>>,
    /// The last condition became a jump, so that all who read on have failed it.
    pub has_jumped: bool,
}

pub(super) fn armed() -> Clause {
    Clause::Wielding { name: NOTHING.into(), held: false }
}

/// What holds just when these clauses do not all hold, if a condition can say it.
fn denial(clauses: &[Clause]) -> Option<Vec<Clause>> {
    if let [only] = clauses {
        return Some(only.denied());
    }
    let one = |clause: &Clause| match &clause.denied()[..] {
        [denied] => Some(denied.alternatives().to_vec()),
        _ => None,
    };
    let any = clauses.iter().map(one).collect::<Option<Vec<_>>>()?.concat();
    (!any.is_empty()).then(|| vec![Clause::any(any)])
}

/// Whether every player meets one of the two conditions.
pub(super) fn cover_all(first: &[Clause], second: &[Clause]) -> bool {
    match (first, second) {
        (
            [Clause::Compare { quantity, comparison, .. }],
            [Clause::Compare { quantity: other, comparison: with, .. }],
        ) => quantity == other && comparison != with,
        ([one], others) | (others, [one]) => one.denied() == others,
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
                self.needs(&Needs { is_denied: true, ..needs.clone() }, asks)
            }
            (Guard::Otherwise, None)
                if others.scopes.is_empty()
                    && let Some(clause) = self
                        .setting
                        .stock
                        .record_of(&statement.past_deed(&self.reading.passage)) =>
            {
                Scope::exactly(clause.denied())
            }
            (Guard::Otherwise | Guard::Yes, _) => others.close(),
            (guard, _) => {
                others.question = None;
                let is_denial = matches!(guard, Guard::Needs(needs) if needs.is_denied);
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

    pub(super) fn condition(&mut self, guard: &Guard, statement: &Statement) -> Scope {
        match guard {
            Guard::Needs(needs) => return self.needs(needs, statement),
            Guard::Fact => match self.recall(statement) {
                Some(clause) => {
                    let is_denied = self.reading.passage.is(Key::Denials, statement.cue.start);
                    return Scope::exactly(if is_denied { clause.denied() } else { vec![clause] });
                }
                None => self.doubt(Concern::Untracked, statement),
            },
            _ => {}
        }
        Scope { is_wish: *guard == Guard::Wish, ..Scope::default() }
    }

    /// The condition that a past deed was done.
    fn recall(&mut self, statement: &Statement) -> Option<Clause> {
        let stock = self.setting.stock;
        stock.record_of(&statement.past_deed(&self.reading.passage)).or_else(|| {
            let clause = stock.recalled.get(&(self.name.into(), statement.index))?;
            self.doubt(
                Concern::GuessedVisit(describe_condition(&clause.clone().into())),
                statement,
            );
            Some(clause.clone())
        })
    }

    fn clause(&mut self, need: &Need, statement: &Statement) -> Option<Clause> {
        let clause = match need {
            Need::Thing(thing) => self.setting.stock.clause(thing).map_err(Concern::NeverGained),
            Need::Without(thing) => self
                .setting
                .stock
                .clause(thing)
                .ok()
                .and_then(|own| own.denied().pop())
                .ok_or(Concern::Untracked),
            Need::Compare(clause) => Ok(clause.clone()),
            Need::Tick => Ok(Clause::marked(&self.tick_box())),
            Need::Weapon if self.setting.stock.is_armed => Ok(armed()),
            Need::Weapon => Err(Concern::Untracked),
            Need::Price => statement
                .price
                .map(|price| Clause::compare(GOLD, Comparison::AtLeast, price))
                .ok_or(Concern::Untracked),
        };
        clause.map_err(|concern| self.doubt(concern, statement)).ok()
    }

    fn needs(&mut self, needs: &Needs, statement: &Statement) -> Scope {
        let mut groups = Vec::new();
        for group in &needs.all {
            let any: Vec<_> = group.iter().map(|need| self.clause(need, statement)).collect();
            let any = any.into_iter().collect::<Option<Vec<_>>>();
            groups.extend(any.map(|any| {
                Clause::any(any.iter().flat_map(Clause::alternatives).cloned().collect())
            }));
        }
        let is_whole = groups.len() == needs.all.len();
        let clauses =
            if needs.is_denied { denial(&groups).filter(|_| is_whole) } else { Some(groups) };
        let is_whole = is_whole && clauses.is_some();
        Scope {
            clauses: clauses.unwrap_or_default(),
            is_whole,
            is_exact: is_whole && !needs.is_optional,
            is_wish: needs.is_optional,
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
            Some(Guard::Otherwise | Guard::Yes | Guard::Needs(Needs { is_denied: true, .. }))
        );
        let is_opposite = matches!((self.guard(statements[at]), next), (Guard::Needs(own), Some(Guard::Needs(next)))
if own.is_denied && own.things().zip(next.things()).any(|(own, next)| own.is_same(next)));
        let is_bare_link = |s: &Statement| {
            s.exits.first().is_some_and(|exit| exit.stretch.start <= s.stretch.start + 1)
        };
        let ends_in_link = is_bare_link(statements[next_cue - 1])
            && statements[next_cue..].iter().any(|s| s.has_exit());
        if scope.is_last_resort || is_alternative || is_opposite || ends_in_link {
            next_cue
        } else {
            own
        }
    }
}

impl Alternatives<'_, '_> {
    fn have_left(&self) -> bool {
        !self.scopes.is_empty() && self.scopes.iter().all(|scope| scope.exits > 0)
    }

    /// The scope of "otherwise".
    fn close(&mut self) -> Scope {
        // A condition in the story, on which nothing hangs, is no alternative to a choice.
        if self.scopes.last().is_some_and(|last| last.exits > 0) {
            self.scopes.retain(|own| own.exits > 0 || own.is_exact);
        }
        let is_last_resort = self.have_left();
        let scopes = std::mem::take(&mut self.scopes);
        self.question = None;
        let denied = |scope: &Scope| denial(&scope.clauses).filter(|_| scope.is_exact);
        let clauses =
            scopes.iter().map(denied).collect::<Option<Vec<_>>>().unwrap_or_default().concat();
        Scope {
            is_exact: !clauses.is_empty(),
            is_whole: !clauses.is_empty(),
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
