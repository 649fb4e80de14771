//! Solving a game whole, which gives exact odds and every fact about its scenes.
//!
//! `explore` finds the states, `values` finds each one's chance of winning by value iteration,
//! working back from the endings, and `reach` and `visits` go forward again.

mod explore;
mod needed;
mod plan;
mod reach;
mod space;
mod statistics;
mod table;
mod values;
mod visits;
mod walkthrough;

use std::time::Duration;

use self::explore::{Start, explore};
use self::needed::needed_items;
use self::reach::reach;
use self::space::Space;
use self::statistics::Splitter;
use self::values::values;
use self::visits::traffic;
use self::walkthrough::walkthrough;
use super::Solution;
use super::budget::{Budget, Spent};
use super::openings::Opening;
use super::solution::Characters;
use crate::gamebook::engine::program::Program;

/// Gives up unless all the states are found within `patience`, and calls `fits` once they are.
pub(crate) fn solve_whole(
    program: &Program,
    openings: &[Opening],
    (patience, fits): (Duration, impl FnOnce()),
    budget: &Budget,
) -> Result<Solution, Spent> {
    let exploring = budget.part(patience, budget.memory);
    let splitter = Splitter::new(program, &exploring)?;
    let starts: Vec<_> = openings.iter().map(|opening| Start::new(&splitter, opening)).collect();
    let survey = explore(&splitter, &starts, &exploring)?;
    budget.claim(exploring.usage().0)?;
    let space = Space::new(&splitter, &starts, survey, budget)?;
    fits();
    let found = values(&space, budget)?;
    let (mut solution, mut characters) = (Solution::unknown(program), Characters::default());
    for (opening, chance) in openings.iter().zip(&found.openings) {
        solution.lower = (solution.lower + opening.chance * chance).min(1.0);
        characters.add(&opening.fall.character, opening.chance * chance, opening.chance);
    }
    (solution.by_statistic, solution.extremes) =
        (characters.by_statistic(program), characters.extremes());
    solution.walkthrough = walkthrough(&space, &found.policies, budget);
    if found.is_settled && !space.has_unknowns() {
        solution.upper = solution.lower;
    }
    let (reach, traffic) = rayon::join(
        || reach(&space, &found.policies, solution.scenes, budget),
        || traffic(&space, &found.policies, budget),
    );
    // In a loop that did not settle, a way to win may have been missed.
    solution.complete = reach.is_finished && !reach.met_unknown && found.is_settled;
    if reach.is_finished && solution.lower > 0.0 {
        solution.needed_items = needed_items(&space, &reach.passes);
    }
    (solution.scenes, solution.states) = (reach.scenes, reach.states);
    for (scene, traffic) in solution.scenes.iter_mut().zip(traffic) {
        scene.set_traffic(traffic);
        if solution.complete {
            (scene.may_enter, scene.may_win) = (scene.entered, scene.can_win);
            scene.may_offer.clone_from(&scene.offered);
        }
    }
    Ok(solution)
}
