//! Putting the questions in order, the cheapest first, and sharing the budget among them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::budget::{Budget, Spent};
use super::focus::Focus;
use super::openings::{Opening, Party, openings, party};
use super::players::{Manner, Series};
use super::prospect::{Prospect, barriers};
use super::refine::Refiner;
use super::route::{EFFORT, Route, winning_route};
use super::solution::Estimate;
use super::variables::Variables;
use super::whole::solve_whole;
use super::{Options, Solution};

use crate::gamebook::engine::program::{Flag, Program, SceneId};

/// Of the whole time: for finding a winning route, for a first-time reader's games, and for
/// proving which items are needed.
const ROUTE_SHARE: f64 = 0.5;
const NEWCOMER_SHARE: f64 = 0.02;
const NEEDS_SHARE: f64 = 0.03;
/// The search for a route stops after this long too, or after a tenth of a long budget.
const ROUTE_TIME: Duration = Duration::from_secs(1);
/// A game is taken to be too large to solve whole if finding its states takes longer than this,
/// and also longer than this share of the time.
const PATIENCE: (Duration, f64) = (Duration::from_secs(2), 0.2);
/// Of the whole time, the most that solving it whole may take before anything else is tried.
const WHOLE_SHARE: f64 = 0.85;
/// A first-time reader's interval is this many times as wide as the best player's.
const NEWCOMER_ROUGHNESS: f64 = 3.0;

/// The odds of a game under the best play, or what can be said of them within the budget.
pub fn solve(program: &Program, options: &Options) -> Solution {
    solve_aloud(program, options, &|_| {})
}

/// Also tells `listener` what is known, each time that this grows.
pub fn solve_aloud(
    program: &Program,
    options: &Options,
    listener: &(dyn Fn(&Solution) + Sync),
) -> Solution {
    let mut solution = Solution::unknown(program);
    let (budget, party) = (Budget::new(options), party(program, options.character.as_deref()));
    let can_be_rolled = party
        .iter()
        .zip(super::openings::party(program, None))
        .all(|(own, all)| all.contains(own.low));
    if program.outline.start.is_none() {
        (solution.upper, solution.complete) = (0.0, true);
        solution.scenes.iter_mut().for_each(|scene| scene.may_enter = false);
    } else if can_be_rolled
        && let Ok(prospect) = budget.check().and_then(|()| Prospect::new(program, &party, &budget))
    {
        let inquiry = Inquiry {
            program,
            options,
            party: &party,
            prospect: &prospect,
            budget: &budget,
            listener,
        };
        inquiry.run(&mut solution);
        inquiry.conclude(&mut solution);
    }
    solution.conclude();
    solution
}

struct Inquiry<'a> {
    program: &'a Program,
    options: &'a Options,
    party: &'a Party,
    prospect: &'a Prospect,
    budget: &'a Budget<'a>,
    listener: &'a (dyn Fn(&Solution) + Sync),
}

impl Inquiry<'_> {
    fn conclude(&self, solution: &mut Solution) {
        solution.conclude();
        if solution.winnable == Some(false) {
            solution.blocked_by = barriers(self.program, self.prospect, &solution.scenes);
        }
    }

    fn tell(&self, solution: &mut Solution) {
        self.conclude(solution);
        (self.listener)(solution);
    }

    fn run(&self, solution: &mut Solution) {
        let Self { program, options, party, budget, .. } = *self;
        self.rule_out(solution);
        let start = program.outline.start.unwrap_or(0) as SceneId;
        let openings = openings(
            program,
            start,
            party,
            &budget.part(budget.time.mul_f64(PATIENCE.1), budget.memory / 4),
        )
        .ok();
        let mut refiner = Refiner::new(program, options, party);

        let (fits, first_try) = (AtomicBool::new(false), budget.share(WHOLE_SHARE));
        let patience = PATIENCE.0.max(budget.time.mul_f64(PATIENCE.1)).min(budget.time / 2);
        let whole = |patience, budget: &Budget| {
            let openings = openings.as_deref().filter(|_| options.tries_whole).ok_or(Spent)?;
            solve_whole(
                program,
                openings,
                (patience, || fits.store(true, Ordering::Relaxed)),
                budget,
            )
        };
        // Finding the states takes one core, so the rest begins on the other.
        let ((found, was_hurried), ()) = rayon::join(
            || (whole(patience, &first_try), first_try.elapsed() >= patience),
            || {
                let unless_whole = budget.share(1.0).unless(&fits);
                self.look_for_a_win(&mut refiner, solution, &unless_whole);
                self.play_newcomers(solution);
                self.tell(solution);
                self.sketch(&mut refiner, openings.as_deref(), solution, &unless_whole);
            },
        );
        found.into_iter().for_each(|whole| solution.merge(whole));
        self.conclude(solution);
        if fits.load(Ordering::Relaxed) && !solution.exact {
            self.look_for_a_win(&mut refiner, solution, budget);
            self.sketch(&mut refiner, openings.as_deref(), solution, budget);
        }
        if !solution.exact {
            refiner.measure(solution, |own| self.tell(own), budget);
        }
        // What is left over may yet be enough for one character. The allocator still holds much of the memory.
        if was_hurried
            && solution.upper - solution.lower > options.margin
            && party.iter().all(|own| own.count() == 1)
            && budget.left() > 2 * patience
        {
            whole(budget.left().mul_f64(0.6), &budget.part(budget.left(), budget.memory / 2))
                .into_iter()
                .for_each(|whole| solution.merge(whole));
        }
    }

    fn sketch(
        &self,
        refiner: &mut Refiner,
        openings: Option<&[Opening]>,
        solution: &mut Solution,
        budget: &Budget,
    ) {
        let Some(openings) = openings.filter(|_| solution.upper > 0.0) else { return };
        self.prove_needs(solution, budget);
        let (all, started) = (
            Variables::all(self.program),
            refiner.start((self.prospect, openings), solution, budget),
        );
        self.tell(solution);
        if let Ok(focus) =
            started.and_then(|()| Focus::new(self.program, self.prospect, self.party, &all, budget))
        {
            refiner.refine((&focus, openings), solution, |own| self.tell(own), budget);
        }
    }

    fn rule_out(&self, solution: &mut Solution) {
        let prospect = self.prospect;
        let hopeful =
            prospect.graph.distances_to(prospect.wins()).into_iter().map(|own| own.is_some());
        for ((scene, outlook), may_win) in
            solution.scenes.iter_mut().zip(&prospect.outlooks).zip(hopeful)
        {
            (scene.may_enter, scene.may_win) = (outlook.is_entered, may_win);
            for (link, may_offer) in scene.may_offer.iter_mut().enumerate() {
                *may_offer = outlook.offers.get(link) == Some(&true);
            }
        }
        solution.upper = prospect.may_win().into();
    }

    fn look_for_a_win(&self, refiner: &mut Refiner, solution: &mut Solution, budget: &Budget) {
        if solution.upper == 0.0 || solution.walkthrough.is_some() && solution.estimate.is_some() {
            return;
        }
        match winning_route(
            self.program,
            self.prospect,
            self.party,
            EFFORT,
            &budget.part(
                budget.time.mul_f64(ROUTE_SHARE).min(ROUTE_TIME.max(budget.time / 10)),
                budget.memory,
            ),
            &mut refiner.hints,
        ) {
            Route::Found(script) => solution.walkthrough = Some(script),
            Route::Impossible => return solution.upper = 0.0,
            Route::GaveUp => {}
        }
        refiner.guess(solution, budget);
    }

    fn play_newcomers(&self, solution: &mut Solution) {
        let series = Series {
            program: self.program,
            manner: Manner::Newcomer,
            character: self.options.character.as_deref(),
            seed: 0,
        };
        let games = Estimate::games_for(0.5, self.options.margin * NEWCOMER_ROUGHNESS);
        let tally = series.tally(games, &self.budget.share(NEWCOMER_SHARE));
        tally.witness(solution);
        solution.first_time = tally.estimate();
        solution.offer_walkthrough(series.replay(&tally));
    }

    fn prove_needs(&self, solution: &mut Solution, budget: &Budget) {
        let (program, budget) = (self.program, budget.share(NEEDS_SHARE));
        // What some rule asks for is the likeliest to be needed, and the time may not reach to all.
        let (asked, mut items): (_, Vec<_>) = (
            program.asked_flags(),
            (0..program.flags.len() as Flag)
                .filter_map(|flag| Some((flag, program.item_name(flag)?)))
                .collect(),
        );
        items.sort_by_key(|(item, _)| !asked.contains(item));
        for (item, name) in items {
            let is_new = !solution.needed_items.iter().any(|own| own == name);
            if is_new && self.prospect.needs(program, self.party, item, &budget).unwrap_or(false) {
                solution.needed_items.push(name.into());
            }
        }
    }
}
