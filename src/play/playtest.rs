//! Random players, each of whom picks evenly among the choices on offer.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Die, Outcome, Script};
use crate::parallel;

/// A game is unfinished after this many choices.
pub(crate) const MOST_CHOICES: usize = 10_000;
const BATCH: u64 = 512;
/// Odd, so that different runs never share a seed.
const RUN_STRIDE: u64 = 0x9E37_79B9_7F4A_7C15;

/// One run's dice and picks. They depend only on the seed and the run's number.
pub struct Chance(Pcg64Mcg);

impl Chance {
    pub(crate) fn of_run(seed: u64, run: u64) -> Self {
        let base: u64 = Pcg64Mcg::seed_from_u64(seed).random();
        Self(Pcg64Mcg::seed_from_u64(base.wrapping_add(run.wrapping_mul(RUN_STRIDE))))
    }

    pub(crate) fn die(&mut self, die: Die) -> u8 {
        self.0.random_range(die.faces())
    }

    /// One of `0..count`.
    pub(crate) fn pick(&mut self, count: usize) -> usize {
        if count > 1 { self.0.random_range(0..count as u32) as usize } else { 0 }
    }
}

/// Rules that can play themselves at random, with no narration.
pub trait RandomPlay: Send + Sync {
    fn places(&self) -> &[String];

    /// Plays one game, telling `enter` of each place entered, and writing it into any `script`.
    /// Returns how it ended, with `Playing` for unfinished, and where.
    fn play(
        &self,
        chance: &mut Chance,
        enter: &mut dyn FnMut(usize),
        script: Option<&mut Script>,
    ) -> (Outcome, usize);
}

/// Lets another thread watch and stop a playtest.
#[derive(Debug, Default)]
pub struct Control {
    pub done: AtomicU64,
    pub cancel: AtomicBool,
}

/// The games that ended in one way at one place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub outcome: Outcome,
    pub place: usize,
    pub runs: u64,
    first_run: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Playtest {
    pub seed: u64,
    pub runs: u64,
    /// How many runs entered each place.
    pub visits: Vec<u64>,
    /// Commonest first.
    pub endings: Vec<Ending>,
}

struct Tally {
    visits: Vec<u64>,
    /// The run that last entered each place.
    visitor: Vec<u64>,
    /// The runs and the first run, by outcome and place.
    endings: BTreeMap<(Outcome, usize), (u64, u64)>,
}

impl Tally {
    fn new(places: usize) -> Self {
        Self { visits: vec![0; places], visitor: vec![u64::MAX; places], endings: BTreeMap::new() }
    }

    fn end(&mut self, ending: (Outcome, usize), (runs, first): (u64, u64)) {
        let own = self.endings.entry(ending).or_insert((0, first));
        *own = (own.0 + runs, own.1.min(first));
    }

    fn merge(mut self, other: Self) -> Self {
        self.visits.iter_mut().zip(other.visits).for_each(|(own, more)| *own += more);
        other.endings.into_iter().for_each(|(ending, count)| self.end(ending, count));
        self
    }
}

impl Playtest {
    /// Plays on all cores. The result is the same for any number of threads.
    pub fn run(rules: &dyn RandomPlay, runs: u64, seed: u64, control: &Control) -> Self {
        let blank = || Tally::new(rules.places().len());
        let batch = |mut tally: Tally, batch: u64| {
            let own = batch * BATCH..runs.min((batch + 1).saturating_mul(BATCH));
            for run in own.clone().take_while(|_| !control.cancel.load(Ordering::Relaxed)) {
                let mut enter = |place: usize| {
                    tally.visits[place] +=
                        u64::from(std::mem::replace(&mut tally.visitor[place], run) != run);
                };
                let ending = rules.play(&mut Chance::of_run(seed, run), &mut enter, None);
                tally.end(ending, (1, run));
            }
            control.done.fetch_add(own.end - own.start, Ordering::Relaxed);
            tally
        };
        let tally = parallel::fold(runs.div_ceil(BATCH), blank, batch, Tally::merge);
        let ending =
            |((outcome, place), (runs, first_run))| Ending { outcome, place, runs, first_run };
        let mut endings: Vec<Ending> = tally.endings.into_iter().map(ending).collect();
        endings.sort_by_key(|ending| std::cmp::Reverse(ending.runs));
        Self {
            seed,
            runs: endings.iter().map(|ending| ending.runs).sum(),
            visits: tally.visits,
            endings,
        }
    }

    pub fn count(&self, outcome: Outcome) -> u64 {
        self.endings
            .iter()
            .filter(|ending| ending.outcome == outcome)
            .map(|ending| ending.runs)
            .sum()
    }

    /// Every way of not winning: faults of the module first, then deaths.
    pub fn failures(&self) -> impl Iterator<Item = &Ending> {
        let faults = self
            .endings
            .iter()
            .filter(|ending| !matches!(ending.outcome, Outcome::Won | Outcome::Dead));
        faults.chain(self.endings.iter().filter(|ending| ending.outcome == Outcome::Dead))
    }

    /// The first game that ended so.
    pub fn example(&self, rules: &dyn RandomPlay, ending: &Ending) -> Script {
        let mut script = Script::default();
        rules.play(
            &mut Chance::of_run(self.seed, ending.first_run),
            &mut |_| {},
            Some(&mut script),
        );
        script
    }
}

/// Each outcome, under the name that a playtest gives it.
pub(crate) const ENDINGS: [(Outcome, &str); 5] = [
    (Outcome::Won, "won"),
    (Outcome::Dead, "dead"),
    (Outcome::Stuck, "stuck"),
    (Outcome::Missing, "missing"),
    (Outcome::Playing, "unfinished"),
];

impl Ending {
    pub(crate) fn name(&self) -> &'static str {
        ENDINGS.iter().find(|(outcome, _)| *outcome == self.outcome).map_or("", |(_, name)| name)
    }
}
