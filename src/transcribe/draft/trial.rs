//! Tests and rolls: one link whose dice choose among the branches that follow.

use std::ops::Range;

use super::block::effects;
use super::ending::Ending;
use super::scope::sentence_end;
use super::{Concern, Drafter, Statements, Way};
use crate::gamebook::format::{Comparison, Link, Outcome, Trial};
use crate::gamebook::wording::{Key, capitalised, runs};
use crate::play::Throw;
use crate::transcribe::reading::{Guard, Statement, versus};

/// How many statements may stand between the dice and their first outcome.
const PREAMBLE: usize = 3;
/// Branches within branches go no deeper than this.
pub(super) const DEEPEST: usize = 8;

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
    /// The link for the dice at `at`, and the index of the first statement that it leaves.
    pub(super) fn trial(
        &mut self,
        statements: &Statements<'r, 'a>,
        at: usize,
        onward: Option<&Way>,
    ) -> Option<(Link, usize)> {
        let statement = statements[at];
        let words = statement.test.or(statement.roll)?.stretch();
        let Some((trial, arms)) = self.arms(statements, at, onward.is_some()) else {
            // In "Roll two dice. Test your Luck", the later words may still succeed.
            if !statements.get(at + 1).is_some_and(|next| next.throws_dice()) {
                self.doubt(Concern::Dice, statement);
            }
            return None;
        };
        let passage = &self.reading.passage;
        let preamble = words.end..statements[arms[0].statements.start].stretch.start;
        let adjusts = [Key::Additions, Key::Subtractions]
            .into_iter()
            .flat_map(|key| passage.find_all(key, preamble.clone()));
        if adjusts.into_iter().any(|hit| statement.deeds.iter().all(|(at, _)| *at != hit.start)) {
            self.doubt(Concern::DiceModifier, statement);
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
        let mut ways = vec![rest.clone(); trial.outcomes()];
        for arm in arms {
            let own = &statements[arm.statements];
            self.spent[own[0].index] = true;
            let role = match trial.outcome(arm.outcomes[0]) {
                Outcome::Totals(total, _) => format!("roll{total}"),
                Outcome::Success => "success".into(),
                _ => "failure".into(),
            };
            let way = self.way(own, rest.as_ref().filter(|_| !self.leaves(own)), &role);
            arm.outcomes.iter().for_each(|index| ways[*index] = Some(way.clone()));
        }
        let label = capitalised(&self.reading.passage.one_line(words));
        let link = joined(trial, &ways.into_iter().collect::<Option<Vec<_>>>()?, label);
        Some((link, if goes_on { statements.len() } else { end }))
    }

    /// Whether the statements end the section, by a link or by an ending that they tell.
    pub(super) fn leaves(&self, statements: &Statements) -> bool {
        statements.iter().any(|s| s.has_exit())
            || matches!(
                Ending::of(&self.reading.passage, statements),
                Ending::Death | Ending::Victory
            )
    }

    fn kind(&self, preamble: &Statements, first: &Statement) -> Option<Trial> {
        let passage = &self.reading.passage;
        let dice = preamble.iter().rev().find_map(|s| s.roll?.amount).map(|amount| amount.dice);
        let words = preamble.first()?.stretch.start..first.stretch.start;
        let (comparison, named) = match first.guard {
            Guard::Totals(_) => {
                return dice.filter(|dice| *dice <= 2).map(|dice| Trial::roll(Throw::six(dice)));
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
            dice: Throw::six(dice.unwrap_or(2)),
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
        let trial = self.kind(preamble, statements[first])?;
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
            if inner > 0 && matches!(guard, Guard::Outcome(_) | Guard::Versus(..)) {
                inner -= 1;
            } else if !meant.is_empty() {
                open.retain(|outcome| !meant.contains(outcome));
                arms.iter_mut().for_each(|arm| arm.statements.end = arm.statements.end.min(index));
                arms.push(Arm { outcomes: meant, statements: index..statements.len() });
                is_interrupted = false;
            } else {
                is_interrupted |= *guard != Guard::None;
            }
            if statement.test.is_some() {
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
fn joined(trial: Trial, ways: &[Way], label: String) -> Link {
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
            .filter_map(|on| if let Outcome::Totals(total, _) = on { Some(*total) } else { None });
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
