//! The ways in which a game can begin.

use std::ops::ControlFlow;

use super::budget::{Budget, Spent};
use super::interval::Interval;
use crate::gamebook::engine::program::{Program, SceneId};
use crate::gamebook::engine::{Fall, State, each_outcome};

/// Some characters: the starting values that each statistic may have.
pub(crate) type Party = Vec<Interval>;

/// All characters, or the one that is asked for.
pub(crate) fn party(program: &Program, character: Option<&[i32]>) -> Party {
    let own = |slot| match character.and_then(|values| values.get(slot as usize)) {
        Some(&value) => Interval::only(value),
        None => Interval::of(program.values[slot as usize].start).at_least(0),
    };
    program.statistics().map(own).collect()
}

pub(crate) fn is_among(party: &Party, character: &[i32]) -> bool {
    party.iter().zip(character).all(|(range, &value)| range.contains(value))
}

pub(crate) struct Opening {
    pub state: State,
    pub fall: Fall,
    pub chance: f64,
}

/// Every opening of the party's characters.
pub(crate) fn openings(
    program: &Program,
    start: SceneId,
    party: &Party,
    budget: &Budget,
) -> Result<Vec<Opening>, Spent> {
    let mut all = Vec::new();
    let flow = each_outcome(
        |fall| program.begin(start, fall),
        |state, fall: &Fall| {
            let is_wanted = is_among(party, &fall.character);
            let bytes = if is_wanted { 3 * size_of::<Opening>() } else { 0 };
            if let Err(spent) = budget.check().and(budget.claim(bytes)) {
                return ControlFlow::Break(spent);
            }
            all.extend(is_wanted.then(|| Opening {
                state,
                fall: fall.clone(),
                chance: fall.chance(),
            }));
            ControlFlow::Continue(())
        },
    );
    let total: f64 = all.iter().map(|opening| opening.chance).sum();
    all.iter_mut().for_each(|opening| opening.chance /= total);
    flow.break_value().map_or(Ok(all), Err)
}
