//! Tests and rolls: one link whose dice choose among the branches that follow.

use std::ops::Range;

use super::block::{DEEPEST, effects};
use super::ending::Ending;
use super::scope::sentence_end;
use super::terms::{conditional, jump};
use super::{Drafter, Statements, Way};
use crate::gamebook::format::{
    Action, Amount, Change, Clause, Comparison, Event, Link, Modifier, Operand, Operation, Outcome,
    ROLL, Target, Trial,
};
use crate::gamebook::wording::{HIGHEST_TOTAL_NAMED, Key, Passage, capitalised, runs};
use crate::play::{Die, Throw};
use crate::transcribe::reading::{Guard, Statement, versus};

/// How many statements may stand between the dice and their first outcome.
const PREAMBLE: usize = 6;

/// The statements that some outcomes lead to.
struct Arm {
    /// Indexes among the trial's targets.
    outcomes: Vec<usize>,
    statements: Range<usize>,
}

fn is_success(comparison: Comparison) -> bool {
    matches!(comparison, Comparison::AtMost | Comparison::Below)
}

/// The trial's outcomes that the guard speaks of.
fn outcomes(trial: &Trial, guard: &Guard) -> Vec<usize> {
    let is_meant = |index: &usize| match (guard, trial.outcome(*index)) {
        (Guard::Totals(totals), Outcome::Totals(total, _)) => totals.contains(total),
        (_, Outcome::Totals(..)) => false,
        (Guard::Outcome(success), outcome) => *success == (outcome == Outcome::Success),
        (Guard::Versus(comparison, _), outcome) => {
            is_success(*comparison) == (outcome == Outcome::Success)
        }
        _ => false,
    };
    (0..trial.outcomes()).filter(is_meant).collect()
}

impl<'r, 'a> Drafter<'r, 'a> {
    /// The link for the dice at `at`, a free link for those who need not throw them, and the
    /// index of the first statement that it leaves.
    pub(super) fn trial(
        &mut self,
        statements: &Statements<'r, 'a>,
        at: usize,
        onward: Option<&Way>,
    ) -> Option<(Link, Option<Link>, usize)> {
        let (passage, statement) = (&self.reading.passage, statements[at]);
        let words = statement.test.or(statement.roll)?.stretch();
        let (trial, arms) = self.arms(statements, at, onward.is_some())?;
        let preamble = &statements[at..arms[0].statements.start];
        let mut modifiers = Vec::new();
        for (own, (by, guard)) in
            preamble.iter().filter_map(|own| Some((own, own.modifier.as_ref()?)))
        {
            let scope = self.condition(guard, own);
            modifiers.extend(
                (*guard == Guard::None || scope.is_whole)
                    .then_some(Modifier { by: *by, when: scope.clauses }),
            );
        }
        let end = arms.last()?.statements.end;
        let covered: usize = arms.iter().map(|arm| arm.outcomes.len()).sum();
        let falls_through = covered < trial.outcomes()
            || arms.iter().any(|arm| !self.leaves(&statements[arm.statements.clone()]));
        let goes_on = falls_through && end < statements.len();
        let rest = if goes_on {
            Some(self.way(&statements[end..], onward, "then"))
        } else {
            onward.cloned()
        };
        let (mut ways, mut free) = (vec![rest.clone(); trial.outcomes()], None);
        for arm in arms {
            let own = &statements[arm.statements];
            self.spent[own[0].index] = true;
            let role = match trial.outcome(arm.outcomes[0]) {
                Outcome::Totals(total, _) => format!("roll{total}"),
                Outcome::Success => "success".into(),
                _ => "failure".into(),
            };
            let way = self.way(own, rest.as_ref().filter(|_| !self.leaves(own)), &role);
            // As in "If you are Unlucky, or would rather not try".
            let opening = own[0].stretch.start
                ..own[0].exits.first().map_or(own[0].cue.end, |exit| exit.stretch.start);
            if let Some(or) = passage
                .find(Key::Or, opening.clone())
                .filter(|or| passage.has(Key::Wishes, or.end..opening.end))
            {
                free = Some(self.link(way.target.clone(), self.tidy(or.end..opening.end)));
            }
            arm.outcomes.iter().for_each(|index| ways[*index] = Some(way.clone()));
        }
        let label = capitalised(&self.reading.passage.one_line(words));
        let ways = ways.into_iter().collect::<Option<Vec<_>>>()?;
        let link = match added_statistics(passage, preamble) {
            added if added.is_empty() || !matches!(trial, Trial::Roll { .. }) => {
                Link { modifiers, ..joined(trial, ways, label) }
            }
            added => summed(trial, ways, label, &added, modifiers),
        };
        Some((link, free, if goes_on { statements.len() } else { end }))
    }

    /// Whether the statements end the section, by a link or by an ending that they tell.
    pub(super) fn leaves(&self, statements: &Statements) -> bool {
        statements.iter().any(|s| s.has_exit())
            || matches!(
                Ending::of(&self.reading.passage, statements),
                Ending::Death | Ending::Victory
            )
    }

    /// `outcomes` start with the first statement that tells of one.
    fn kind(&self, preamble: &Statements, outcomes: &Statements) -> Option<Trial> {
        let (passage, first) = (&self.reading.passage, outcomes.first()?);
        let dice = preamble.iter().rev().find_map(|s| s.roll?.amount).map(Amount::throw);
        let words = preamble.first()?.stretch.start..first.stretch.start;
        let (comparison, named) = match first.guard {
            Guard::Totals(_) => {
                let dice = dice?;
                let modifiers = preamble.iter().filter_map(|own| Some(own.modifier.as_ref()?.0));
                let (lowered, raised) =
                    modifiers.fold((0, 0), |(low, high), by| (low + by.min(0), high + by.max(0)));
                let is_summed = !added_statistics(passage, preamble).is_empty();
                if dice.die == Die::SIX
                    && dice.count <= 2
                    && (lowered, raised, is_summed) == (0, 0, false)
                {
                    return Some(Trial::roll(dice));
                }
                let highest = if is_summed { HIGHEST_TOTAL_NAMED } else { dice.most() + raised };
                let totals = (dice.least() + lowered).max(0)..=highest.min(HIGHEST_TOTAL_NAMED);
                // A total past those that the book names counts as the nearest of them.
                let is_named = |total: &i32| {
                    (dice.least()..=dice.most()).contains(total)
                        && (lowered, raised, is_summed) == (0, 0, false)
                        || outcomes.iter().any(|own| match own.guard {
                            Guard::Totals(totals) => totals.contains(*total),
                            _ => own.guard == Guard::Otherwise,
                        })
                };
                let named = totals.clone().find(is_named)?..=totals.rev().find(is_named)?;
                return Some(Trial::Roll {
                    dice,
                    bands: named.map(|total| (total, total)).collect(),
                });
            }
            Guard::Versus(comparison, quantity) => (Some(comparison), quantity),
            _ => (versus(passage, words.clone()).filter(|_| dice.is_some()), None),
        };
        let tested = preamble.iter().find_map(|s| s.test?.quantity);
        let quantity =
            tested.or(named).or_else(|| passage.quantities(words).map(|(_, q)| q).last());
        let quantity = quantity.filter(|quantity| quantity.is_statistic)?;
        Some(Trial::Test {
            printed: !matches!(comparison, Some(Comparison::Below | Comparison::AtLeast)),
            quantity: quantity.name.clone(),
            dice: dice.unwrap_or(Throw::six(2)),
            cost: i32::from(tested.is_some() && quantity.role == Some(Key::Luck)),
        })
    }

    /// `None` unless every outcome has somewhere to go.
    fn arms(
        &self,
        statements: &Statements,
        at: usize,
        has_onward: bool,
    ) -> Option<(Trial, Vec<Arm>)> {
        let is_outcome = |at: &usize| {
            matches!(
                self.guard(statements[*at]),
                Guard::Outcome(_) | Guard::Versus(..) | Guard::Totals(_)
            )
        };
        let first = (at + 1..statements.len()).take(PREAMBLE + 1).find(is_outcome)?;
        let preamble = &statements[at..first];
        if self.depth >= DEEPEST || preamble.iter().any(|s| s.has_exit() || !s.foes.is_empty()) {
            return None;
        }
        let trial = self.kind(preamble, &statements[first..])?;
        let (mut arms, mut open) = (Vec::<Arm>::new(), (0..trial.outcomes()).collect::<Vec<_>>());
        // Outcomes that belong to dice within an arm, and whether another "if" stands nearer.
        let (mut inner, mut is_interrupted) = (0, false);
        for (index, statement) in statements.iter().enumerate().skip(first) {
            let guard = self.guard(statement);
            let mut meant = if *guard == Guard::Otherwise && !is_interrupted {
                open.clone()
            } else {
                outcomes(&trial, guard)
            };
            meant.retain(|outcome| open.contains(outcome));
            if inner > 0
                && matches!(guard, Guard::Outcome(_) | Guard::Versus(..) | Guard::Totals(_))
            {
                inner -= 1;
            } else if !meant.is_empty() {
                open.retain(|outcome| !meant.contains(outcome));
                arms.iter_mut().for_each(|arm| arm.statements.end = arm.statements.end.min(index));
                arms.push(Arm { outcomes: meant, statements: index..statements.len() });
                is_interrupted = false;
            } else {
                is_interrupted |= *guard != Guard::None;
            }
            if statement.throws_dice() {
                inner = 2;
            }
        }
        let (last, earlier) = arms.split_last_mut()?;
        let have_left = open.is_empty()
            && earlier.iter().all(|arm| self.leaves(&statements[arm.statements.clone()]));
        let start = last.statements.start;
        let own = sentence_end(statements, start);
        let rejoin =
            (start + 1..statements.len()).find(|at| *self.guard(statements[*at]) == Guard::Rejoin);
        let is_plain = |s: &&Statement| *self.guard(s) == Guard::None;
        let own_link = statements[start..own].iter().any(|s| s.has_exit())
            && statements[start + 1..own].iter().all(is_plain);
        let ends_in_link =
            statements[own..].iter().take_while(|s| is_plain(s)).position(|s| s.has_exit());
        let passage = &self.reading.passage;
        let next_line = own
            + statements[own..]
                .iter()
                .take_while(|s| {
                    is_plain(s) && !s.has_exit() && !passage.tokens[s.stretch.start].opens_line
                })
                .count();
        let next_line = if statements
            .get(next_line)
            .is_some_and(|s| passage.tokens[s.stretch.start].opens_line)
        {
            next_line
        } else {
            usize::MAX
        };
        last.statements.end = match (rejoin, ends_in_link) {
            _ if own_link => own,
            (Some(rejoin), _) if !have_left => rejoin,
            _ if have_left => statements.len(),
            (_, Some(link))
                if !open.is_empty()
                    && statements[own + link + 1..].iter().any(|s| s.has_exit()) =>
            {
                own + link + 1
            }
            // Where each outcome has a paragraph, the last has all of its own.
            _ if passage.tokens[statements[start].stretch.start].opens_line
                && next_line < statements.len() =>
            {
                next_line
            }
            _ => own,
        };
        let has_rest = has_onward || self.leaves(&statements[last.statements.end..]);
        let foes = arms
            .iter()
            .filter(|arm| statements[arm.statements.clone()].iter().any(|s| !s.foes.is_empty()));
        let is_foe_table = foes.count() > 1 && !have_left;
        ((open.is_empty() || has_rest) && !is_foe_table).then_some((trial, arms))
    }
}

/// One link from the way of each outcome.
fn joined(mut trial: Trial, mut ways: Vec<Way>, label: String) -> Link {
    if let Trial::Roll { bands, .. } = &mut trial
        && !bands.is_empty()
    {
        (*bands, ways) = banded(bands, ways).into_iter().unzip();
    }
    let mut all = Vec::new();
    for (index, way) in ways.iter().enumerate() {
        let is_same = |other: &usize| ways[*other].events == way.events;
        if (0..index).any(|other| is_same(&other)) {
            continue;
        }
        let same: Vec<_> =
            (0..ways.len()).filter(is_same).map(|index| trial.outcome(index)).collect();
        let totals = same
            .iter()
            .flat_map(|on| if let Outcome::Totals(low, high) = *on { low..high + 1 } else { 0..0 });
        let outcomes = match trial {
            _ if same.len() == ways.len() => vec![Outcome::Any],
            Trial::Roll { .. } => {
                runs(totals).into_iter().map(|(low, high)| Outcome::Totals(low, high)).collect()
            }
            _ => same,
        };
        all.extend(outcomes.into_iter().flat_map(|on| effects(on, way.events.clone())));
    }
    Link {
        trial,
        targets: ways.iter().map(|way| way.target.clone()).collect(),
        description: Some(label),
        effects: all,
        ..Link::fight()
    }
}

/// Joins neighbouring totals that go the same way.
fn banded(bands: &[(i32, i32)], ways: Vec<Way>) -> Vec<((i32, i32), Way)> {
    let mut all: Vec<_> = bands.iter().copied().zip(ways).collect();
    all.dedup_by(|(later, way), (band, own)| {
        let is_same = way == own;
        band.1 = if is_same { later.1 } else { band.1 };
        is_same
    });
    all
}

/// The statistics of "roll one die and add your SKILL".
fn added_statistics(passage: &Passage, preamble: &Statements) -> Vec<String> {
    let hits = preamble
        .iter()
        .filter_map(|own| Some((passage.find(Key::RollAdds, own.stretch.clone())?, own)));
    let named = hits.flat_map(|(hit, own)| passage.quantities(hit.start..own.stretch.end));
    named.filter(|(_, own)| own.is_statistic).map(|(_, own)| own.name.clone()).collect()
}

/// A link whose effects roll the dice, add the statistics, and go by the sum.
fn summed(
    trial: Trial,
    ways: Vec<Way>,
    label: String,
    added: &[String],
    modifiers: Vec<Modifier>,
) -> Link {
    let Trial::Roll { dice, bands } = trial else { return joined(trial, ways, label) };
    let add = |with| Action::Calculate {
        quantity: ROLL.into(),
        base: false,
        operation: Operation::Change(Change::Add),
        with,
    };
    let mut events = vec![Event::from(Action::roll(Amount::rolled(dice, 0)))];
    events.extend(added.iter().map(|name| add(Operand::Quantity(name.clone())).into()));
    events.extend(modifiers.iter().map(|Modifier { by, when }| {
        conditional(
            when,
            vec![Action::change(
                ROLL,
                if *by < 0 { Change::Subtract } else { Change::Add },
                by.abs(),
            )],
        )
    }));
    let mut bands = banded(&bands, ways);
    let last = bands.pop().map(|(_, way)| way);
    events.extend(
        bands
            .into_iter()
            .map(|((_, high), way)| jump(&[Clause::compare(ROLL, Comparison::AtMost, high)], way)),
    );
    let Way { target, events: more } =
        last.unwrap_or(Way { target: Target::Stay, events: Vec::new() });
    let effects = effects(Outcome::Any, events.into_iter().chain(more)).collect();
    Link { description: Some(label), effects, ..Link::always(target) }
}
