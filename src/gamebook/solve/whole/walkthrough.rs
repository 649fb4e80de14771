//! A winning game under the best play, in which the dice fall as they are likely to.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::space::Space;
use crate::gamebook::engine::{Fall, Offer, Roll, Scribe, State, each_outcome};
use crate::gamebook::solve::budget::Budget;
use crate::gamebook::solve::policy::Policy;
use crate::play::{Outcome, Script};

struct Turn {
    state: State,
    /// The turn before, and the choice made in it.
    from: Option<(usize, Offer)>,
    rolls: SmallVec<[Roll; 4]>,
    /// The chance of these dice and of then winning.
    promise: f64,
}

pub(crate) fn walkthrough(space: &Space, policies: &[Policy], budget: &Budget) -> Option<Script> {
    let program = space.splitter.program;
    let turn = |state: State, from, rolls: &[Roll], chance: f64| {
        let onward = match state.outcome {
            Outcome::Won => 1.0,
            Outcome::Playing => {
                space.locate(&state).map(|(place, cell)| policies[place].chance(cell))?
            }
            _ => 0.0,
        };
        (onward > 0.0).then(|| Turn { state, from, rolls: rolls.into(), promise: chance * onward })
    };
    let mut new: Vec<_> = space
        .openings
        .iter()
        .map(|it| it.opening)
        .filter_map(|it| turn(it.state.clone(), None, &it.fall.rolls, it.chance))
        .collect();
    let (mut tried, mut untried, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
    loop {
        new.sort_by(|a, b| a.promise.total_cmp(&b.promise));
        untried.append(&mut new);
        let now = untried.pop()?;
        if now.state.outcome == Outcome::Won {
            tried.push(now);
            return Some(script(space, &tried));
        }
        budget.check().and(budget.claim(8 * size_of::<Turn>())).ok()?;
        let (place, cell) = space.locate(&now.state)?;
        if !seen.insert((place, cell)) {
            continue;
        }
        let offer = space.offer(&space.moves(place)[policies[place].choice(cell)?]);
        let step = |fall: &mut Fall| {
            let mut next = now.state.clone();
            program.take(&mut next, offer, fall);
            next
        };
        let flow = each_outcome(step, |next, fall| {
            match new.iter_mut().find(|known: &&mut Turn| known.state == next) {
                Some(known) => {
                    known.promise +=
                        turn(next, None, &[], fall.chance()).map_or(0.0, |it| it.promise)
                }
                None => {
                    new.extend(turn(next, Some((tried.len(), offer)), &fall.rolls, fall.chance()))
                }
            }
            budget.check().map_or(ControlFlow::Break(()), ControlFlow::Continue)
        });
        flow.continue_value()?;
        tried.push(now);
    }
}

/// The game that leads to the last turn.
fn script(space: &Space, turns: &[Turn]) -> Script {
    let way: Vec<_> =
        std::iter::successors(turns.last(), |turn| Some(&turns[turn.from?.0])).collect();
    let mut scribe = Scribe::default();
    for turn in way.into_iter().rev() {
        if let Some((before, offer)) = turn.from {
            scribe.choice(space.splitter.program, &turns[before].state, offer);
        }
        scribe.rolls(&turn.rolls);
    }
    scribe.0
}
