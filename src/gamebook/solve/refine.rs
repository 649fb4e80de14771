//! Closing in on the odds of a game that is too large to solve whole: sketch it, play it by the
//! sketch, and keep in the next sketch whatever let the player down.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Options;
use super::budget::{Budget, Spent};
use super::focus::Focus;
use super::openings::{Opening, Party};
use super::players::{Counsel, Hints, Lessons, Manner, Series, Tally, Track};
use super::prospect::Prospect;
use super::sketch::{Lens, Order, Side, Sketch};
use super::solution::{Estimate, Solution};
use crate::gamebook::engine::program::Program;

/// A sketch may take so many times as long as the one before, or else this share of the time.
const MOST_GROWTH: (u32, f64) = (4, 0.05);
/// Of one side, in a row.
const MOST_SKETCHES: usize = 7;
/// A sketch is dropped as soon as it has so many times the work that there is time for.
const OVERRUN: f64 = 1.3;
/// For each second of the budget, the most work for which the first sketch uses Luck in fights.
const FIRST_WORK: f64 = 4.5e6;
/// Of the whole time: for the loops of the first sketch, for the games that study a sketch, for
/// those that try it, and for those of the weakest and the strongest character.
const FIRST_SHARE: f64 = 0.05;
const STUDY_SHARE: f64 = 0.014;
const TRIAL_SHARE: f64 = 0.012;
const EXTREMES_SHARE: f64 = 0.02;
/// Of the whole time, the most that is kept back for the last games.
const MEASURING_SHARE: f64 = 0.35;
/// Of the time for sketches, what the hopeful ones may take.
const HOPEFUL_SHARE: f64 = 0.62;
/// A player is poor who wins less than this share of what their sketch does.
const POOR_SHARE: f64 = 0.6;
/// Of the time that is left for sketches, what the first wary one may take.
const VENTURE_SHARE: f64 = 0.6;
/// Of the whole time, for the wary sketches that keep everything, and their work in each second.
const NARROW_SHARE: f64 = 0.12;
const NARROW_WORK: f64 = 2e8;
/// More sweeps than this are put down to something that never runs out, which a finer sketch mends.
const USUAL_SWEEPS: f64 = 3.0;
/// A trial's interval is this many times as wide as the last games'.
const ROUGHNESS: f64 = 4.0;

/// A sketch, with what it took and how a player did by it.
struct Trial {
    sketch: Sketch,
    took: Duration,
    /// In bytes: what it holds, and the most that making it took.
    memory: (usize, usize),
    lessons: Lessons,
    estimate: Option<Estimate>,
    /// The seconds that a game takes.
    pace: f64,
}

pub(super) struct Refiner<'a> {
    program: &'a Program,
    options: &'a Options,
    party: &'a Party,
    /// The latest sketch, and the one by which a player did best.
    last: Option<Arc<Trial>>,
    best: Option<Arc<Trial>>,
    /// From all the games that were studied.
    known: Lessons,
    track: Track,
    pub hints: Hints,
    /// How a player did with the hints alone.
    told: Option<Estimate>,
    seed: u64,
}

impl<'a> Refiner<'a> {
    pub(super) fn new(program: &'a Program, options: &'a Options, party: &'a Party) -> Self {
        let (known, track, hints) = Default::default();
        Self {
            program,
            options,
            party,
            last: None,
            best: None,
            known,
            track,
            hints,
            told: None,
            seed: 0,
        }
    }

    fn series<'s>(&'s self, manner: Manner<'s>) -> Series<'s> {
        Series {
            program: self.program,
            manner,
            character: self.options.character.as_deref(),
            seed: self.seed,
        }
    }

    fn rough_games(&self) -> u64 {
        Estimate::games_for(0.5, self.options.margin * ROUGHNESS)
    }

    /// A first figure, from a player who has only the hints.
    pub(super) fn guess(&mut self, solution: &mut Solution, budget: &Budget) {
        let series = self.series(Manner::Told(&self.hints));
        let tally = series.tally(self.rough_games(), &budget.share(TRIAL_SHARE));
        solution.offer_walkthrough(series.replay(&tally));
        if self.best.is_none() {
            tally.report(self.program, solution);
        }
        self.track = tally.track().unwrap_or_default();
        self.told = tally.estimate();
    }

    /// Makes the first sketch, unless it is made.
    pub(super) fn start(
        &mut self,
        (prospect, openings): (&Prospect, &[Opening]),
        solution: &mut Solution,
        budget: &Budget,
    ) -> Result<(), Spent> {
        if self.last.is_some() {
            return Ok(());
        }
        let lens = Lens::coarsest(self.program, prospect, &solution.needed_items);
        let times = [self.options.time.mul_f64(FIRST_SHARE), budget.left().mul_f64(0.8)];
        let plain = Lens { uses_luck: false, ..lens.clone() };

        self.try_out(openings, (lens, Side::Hopeful, None), times, solution, budget).or_else(
            |Spent| self.try_out(openings, (plain, Side::Hopeful, None), times, solution, budget),
        )
    }

    /// Makes finer hopeful sketches while they help and there is time, and then wary ones.
    pub(super) fn refine(
        &mut self,
        (focus, openings): (&Focus, &[Opening]),
        solution: &mut Solution,
        tell: impl Fn(&mut Solution),
        budget: &Budget,
    ) {
        for (side, share) in
            [(Side::Hopeful, HOPEFUL_SHARE), (Side::Wary, 1.0), (Side::Hopeful, 1.0)]
        {
            let (mut restraint, mut tried) = (1.0, None);
            for _ in 0..MOST_SKETCHES {
                let Some(last) =
                    self.last.clone().filter(|own| side == Side::Wary || own.sketch.side == side)
                else {
                    break;
                };
                let reached = if side == Side::Wary {
                    solution.lower
                } else {
                    solution.estimate.map_or(0.0, |own| own.low)
                };
                if solution.upper - reached
                    < solution.upper * self.options.margin + f64::MIN_POSITIVE
                    || budget.check().is_err()
                {
                    break;
                }
                let until = |share| {
                    self.sketching_time(budget).mul_f64(share).saturating_sub(budget.elapsed())
                };
                // A wary sketch keeps to the player's track, which is no use while the player is poor.
                let is_poor = solution
                    .estimate
                    .is_none_or(|own| own.chance < last.sketch.chance() * POOR_SHARE);
                let share = if is_poor { 1.0 } else { share };
                let is_venture = side != last.sketch.side;
                let (time, spare) = (
                    until(share).mul_f64(if is_venture { VENTURE_SHARE * 0.7 } else { 1.0 }),
                    until(1.0),
                );
                let step =
                    time.min((last.took * MOST_GROWTH.0).max(budget.time.mul_f64(MOST_GROWTH.1)));
                let lessons = if side == Side::Wary { &self.known } else { &last.lessons };
                let lens = focus.sharpen(
                    &last.sketch,
                    side,
                    lessons,
                    &self.track,
                    [step, time].map(|own| self.room(&last, own, budget) / restraint),
                );
                let is_same = side == last.sketch.side && lens == last.sketch.lens;
                drop(last);
                if is_same || tried.replace(lens.clone()).as_ref() == Some(&lens) {
                    break;
                }
                // A first wary sketch may come to nothing, and then the hopeful ones go on.
                let spare = if is_venture { spare.mul_f64(VENTURE_SHARE) } else { spare };
                let made = self.try_out(
                    openings,
                    (lens, side, None),
                    [spare.mul_f64(0.7), spare],
                    solution,
                    budget,
                );
                restraint *= if made.is_ok() { 1.0 } else { 2.0 };
                if is_venture
                    && self.last.as_ref().is_some_and(|own| own.sketch.side != side)
                    && (made.is_ok() || restraint > 2.0)
                {
                    break;
                }
                tell(solution);
            }
            if side == Side::Wary {
                self.try_narrow((focus, openings), solution, budget);
                tell(solution);
            }
        }
    }

    /// Proves what it can of the best player's own ways, if the sketches that leave things out could not.
    /// This may take time from the last games.
    fn try_narrow(
        &mut self,
        (focus, openings): (&Focus, &[Opening]),
        solution: &mut Solution,
        budget: &Budget,
    ) {
        let Some(lens) = self.last.as_ref().map(|own| focus.keeping_all(&own.sketch, &self.known))
        else {
            return;
        };
        let (narrowing, Track { usual, links, .. }) =
            (budget.share(NARROW_SHARE), self.track.clone());
        for (track, uses_luck) in [(&usual, false), (&links, false), (&links, true)] {
            if track.is_empty() || solution.estimate.is_none_or(|own| solution.lower >= own.low) {
                return;
            }
            let lens = Lens { track: track.clone(), uses_luck, ..lens.clone() };
            let allowance = (NARROW_WORK * narrowing.left().as_secs_f64()) as usize;
            if self
                .try_out(
                    openings,
                    (lens, Side::Wary, Some(allowance)),
                    [narrowing.left(); 2],
                    solution,
                    budget,
                )
                .is_err()
            {
                return;
            }
        }
    }

    /// From the start of the budget, the time after which the last games must begin.
    fn sketching_time(&self, budget: &Budget) -> Duration {
        let seconds = self.best.as_ref().and_then(|own| {
            Some(own.pace * own.estimate?.games_for_like(self.options.margin) as f64)
        });
        let measuring = (seconds.unwrap_or(0.0) / budget.time.as_secs_f64()).min(MEASURING_SHARE);
        budget.time.mul_f64(0.97 - measuring - EXTREMES_SHARE - STUDY_SHARE - TRIAL_SHARE)
    }

    fn free_memory(&self, budget: &Budget) -> usize {
        let best = self
            .best
            .iter()
            .filter(|own| self.last.as_ref().is_none_or(|last| !Arc::ptr_eq(own, last)));
        budget.memory.saturating_sub(self.last.iter().chain(best).map(|own| own.memory.0).sum())
    }

    /// How many times the work of a trial would fit.
    fn room(&self, last: &Trial, time: Duration, budget: &Budget) -> f64 {
        let tabulating = last.sketch.tabulating().min(last.took.mul_f64(0.9));
        let by_time = time.saturating_sub(tabulating / 2).as_secs_f64()
            / (last.took - tabulating).as_secs_f64();
        let circling =
            (last.sketch.swept as f64 / last.sketch.work().max(1) as f64 / USUAL_SWEEPS).max(1.0);
        (by_time * circling).min(self.free_memory(budget) as f64 / last.memory.1.max(1) as f64)
    }

    fn try_out(
        &mut self,
        openings: &[Opening],
        (lens, side, allowance): (Lens, Side, Option<usize>),
        [patience, time]: [Duration; 2],
        solution: &mut Solution,
        budget: &Budget,
    ) -> Result<(), Spent> {
        let (making, last) = (budget.part(time, self.free_memory(budget)), self.last.as_deref());
        let has_luck = lens.uses_luck && self.program.has_lucky_fights();
        let first = if has_luck {
            (FIRST_WORK * self.options.time.as_secs_f64()) as usize
        } else {
            usize::MAX
        };
        let like_last = |own: &Trial| {
            (own.sketch.work() as f64 * self.room(own, time, budget) * OVERRUN) as usize
        };
        let allowance = allowance.or(last.map(like_last)).unwrap_or(first);
        let order = Order { lens, side, earlier: last.map(|own| &own.sketch), allowance, patience };
        let made = Sketch::new(self.program, (self.party, openings), order, &making);
        let mut sketch = made?;
        let (took, memory) = (making.elapsed(), making.usage());
        match (side, sketch.bound()) {
            (Side::Hopeful, Some(bound)) => solution.upper = solution.upper.min(bound),
            (Side::Wary, Some(bound)) => solution.lower = solution.lower.max(bound),
            (_, None) => {}
        }
        sketch.rule_out(&mut solution.scenes);
        solution.states = solution.states.max(sketch.states());

        self.seed += 1;
        let fights = budget.part(budget.left(), making.memory.saturating_sub(memory.0) / 2);
        // The first games find the loops and the things worth having, which the later ones then use.
        let mut lessons = Lessons::default();
        for share in [0.35, 0.65].into_iter().filter(|_| sketch.chance() > 0.0) {
            let counsel = Counsel { sketch: &sketch, known: &self.known, budget: &fights };
            let studied = self
                .series(Manner::Studying(counsel))
                .tally(self.rough_games() / 2, &budget.share(STUDY_SHARE * share));
            lessons = Lessons::default();
            lessons.add(&studied.lessons, 1.0 / studied.games.max(1) as f64);
            self.known.update(&lessons, side == Side::Hopeful);
        }

        let series = self.series(Manner::Guided(Counsel {
            sketch: &sketch,
            known: &self.known,
            budget: &fights,
        }));
        // The first games are slow, as they work out the fights.
        let mut tally = series.tally(self.rough_games() / 2, &budget.share(TRIAL_SHARE * 0.6));
        let (started, before) = (Instant::now(), tally.games);
        series.play(&mut tally, self.rough_games(), &budget.share(TRIAL_SHARE * 0.4));
        let (estimate, pace) = (
            tally.estimate(),
            started.elapsed().as_secs_f64() / (tally.games - before).max(1) as f64,
        );
        // A finer sketch is trusted over a coarser one, unless its games were clearly worse.
        let rival =
            self.best.as_ref().map_or(self.told, |own| own.estimate).map_or(0.0, |own| own.chance);
        let is_best = estimate.is_some_and(|own| own.chance + own.margin() / 3.0 >= rival)
            || side == Side::Wary
                && estimate.is_some_and(|own| (rival..=own.high).contains(&sketch.chance()));
        tally.witness(solution);
        if is_best {
            solution.offer_walkthrough(series.replay(&tally));
            tally.report(self.program, solution);
        }
        if let Some(track) = tally.track().filter(|_| is_best) {
            self.track = track;
        }
        sketch.guides.iter_mut().for_each(|guide| guide.forget_fights());
        // A quick wary sketch that wins little is still a step towards one that keeps more.
        let is_useful =
            side == Side::Hopeful || is_best || sketch.chance() > rival / 2.0 || took < time / 5;
        let trial = Arc::new(Trial { sketch, took, memory, lessons, estimate, pace });
        self.best = is_best.then(|| trial.clone()).or(self.best.take());
        self.last = is_useful.then_some(trial).or(self.last.take());
        Ok(())
    }

    /// Plays fresh games with the best player found, until the estimate is sharp or the time is up.
    pub(super) fn measure(
        mut self,
        solution: &mut Solution,
        tell: impl Fn(&mut Solution),
        budget: &Budget,
    ) {
        (self.seed, self.last) = (self.seed + 1, None);
        let fights = budget.part(budget.left(), self.free_memory(budget) / 2);
        let manner = match &self.best {
            Some(trial) => Manner::Guided(Counsel {
                sketch: &trial.sketch,
                known: &self.known,
                budget: &fights,
            }),
            None => Manner::Told(&self.hints),
        };
        let (series, mut tally) = (self.series(manner), Tally::default());
        if self.party.iter().any(|range| range.count() > 1) {
            let ends: [Vec<_>; 2] = [
                self.party.iter().map(|own| own.low).collect(),
                self.party.iter().map(|own| own.high).collect(),
            ];
            let [weakest, strongest] = ends.map(|own| {
                Series { character: Some(&own), ..series }
                    .tally(self.rough_games(), &budget.share(EXTREMES_SHARE / 2.0))
                    .estimate()
            });
            solution.extremes = weakest
                .zip(strongest)
                .map(|(weakest, strongest)| [weakest.chance, strongest.chance]);
        }
        let (last, mut games) =
            (budget.part(budget.left().saturating_sub(budget.time / 50), 0), self.rough_games());
        while tally.games < games && last.check().is_ok() {
            series.play(&mut tally, games, &last.share(0.25));
            games = tally.estimate().map_or(games, |own| own.games_for_like(self.options.margin));
            if tally.games > 0
                && solution.estimate.is_none_or(|shown| tally.games >= shown.games.min(games))
            {
                tally.report(self.program, solution);
                tell(solution);
            }
        }
        solution.offer_walkthrough(series.replay(&tally));
    }
}
