//! Solving a game whole if the budget allows, and otherwise ever wider parts of it.

use std::collections::BTreeMap;

use super::budget::{Budget, Spent};
use super::explore::{Opening, Width, explore, openings};
use super::needed::needed_items;
use super::reach::reach;
use super::space::Space;
use super::statistics::Splitter;
use super::values::{Bound, values};
use super::visits::traffic;
use super::walkthrough::walkthrough;
use super::{Options, Solution};
use crate::gamebook::engine::program::{Program, SceneId};

/// A scene with more places than this most likely has a counter that can grow for ever.
const MOST_PLACES: usize = 50_000;

/// The odds of a game under the best play, or bounds on them if the budget is too small.
pub fn solve(program: &Program, options: &Options) -> Solution {
    let mut best = Solution::unknown(program);
    match improve(&mut best, program, options) {
        Ok(()) | Err(Spent) => best,
    }
}

fn improve(best: &mut Solution, program: &Program, options: &Options) -> Result<(), Spent> {
    let Some(start) = program.outline.start else {
        (best.upper, best.exact, best.complete) = (0.0, true, true);
        return Ok(());
    };
    let budget = Budget::new(options);
    let splitter = Splitter::new(program, &budget)?;
    let openings = openings(&splitter, start as SceneId, options.character.as_deref(), &budget)?;
    if openings.is_empty() {
        return Ok(());
    }
    let try_with = |width, percent| attempt(&splitter, &openings, width, &budget.share(percent));
    let is_open = |best: &Solution| !(best.exact || best.complete);
    if let Ok(whole) = try_with(Width::GiveUpAt(MOST_PLACES), 85) {
        best.merge(whole);
    }
    if is_open(best) {
        best.merge(try_with(Width::Fightless(1), 100)?);
    }
    // Once a width is too much with the fights, it may still do without them.
    let mut width = 1;
    for cut in [Width::CutAt, Width::Fightless] {
        while is_open(best)
            && width < MOST_PLACES
            && let Ok(part) = try_with(cut(width), 100)
        {
            best.merge(part);
            width *= 4;
        }
    }
    Ok(())
}

fn attempt(
    splitter: &Splitter,
    openings: &[Opening],
    width: Width,
    budget: &Budget,
) -> Result<Solution, Spent> {
    let program = splitter.program;
    let survey = explore(splitter, openings, width, budget)?;
    let space = Space::new(splitter, openings, survey, budget)?;
    let mean = |chances: &[f64]| {
        let parts = openings.iter().zip(chances).map(|(opening, chance)| opening.chance * chance);
        parts.sum::<f64>().min(1.0)
    };
    let found = values(&space, Bound::Lower, budget)?;
    let mut solution = Solution::unknown(program);
    solution.lower = mean(&found.openings);
    solution.by_statistic = by_statistic(program, openings, &found.openings);
    solution.walkthrough = walkthrough(&space, &found.policies, budget);
    if found.is_settled && !space.has_unknowns() {
        solution.upper = solution.lower;
    } else if let Ok(hoped) = values(&space, Bound::Upper, budget) {
        solution.upper = mean(&hoped.openings);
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
        (scene.visits, scene.deaths) = (traffic.visits, traffic.deaths);
        if traffic.visits > 0.0 {
            scene.chance = Some((traffic.wins / traffic.visits).min(1.0));
        }
    }
    Ok(solution)
}

fn by_statistic(
    program: &Program,
    openings: &[Opening],
    chances: &[f64],
) -> Vec<(String, Vec<(i32, f64)>)> {
    let count = openings.first().map_or(0, |opening| opening.character.len());
    let plot = |statistic: usize| {
        let mut sums = BTreeMap::<i32, (f64, f64)>::new();
        for (opening, chance) in openings.iter().zip(chances) {
            let (wins, all) = sums.entry(opening.character[statistic]).or_default();
            *wins += opening.chance * chance;
            *all += opening.chance;
        }
        let points = sums.into_iter().map(|(value, (wins, all))| (value, wins / all));
        (program.values[statistic].name.clone(), points.collect())
    };
    (0..count).map(plot).collect()
}
