//! Playing games through the engine, to measure a player.

mod errands;
mod guided;
mod instinct;
mod lessons;

pub(crate) use guided::Counsel;
pub(crate) use instinct::Hints;
pub(crate) use lessons::{Lesson, Lessons};

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::guided::Guided;
use self::instinct::Instinct;
use super::budget::Budget;
use super::solution::{Characters, Estimate, Solution, Traffic};
use super::variables::suppose;
use crate::gamebook::engine::program::{Program, SceneId};
use crate::gamebook::engine::{Gambler, Offer, Scribe, State};
use crate::play::playtest::Chance;
use crate::play::{Outcome, Script};

/// A game that is not over after so many choices is not won.
const MOST_CHOICES: usize = 2_500;

/// One game in so many.
const RARELY: u64 = 300;
const OFTEN: u64 = 10;

#[derive(Clone, Copy)]
pub(crate) enum Manner<'a> {
    /// Has not read the book, and knows no puzzle's answer.
    Newcomer,
    /// Has seen one game won.
    Told(&'a Hints),
    Guided(Counsel<'a>),
    /// Is guided, and notes where the sketch is wrong. These are not real games.
    Studying(Counsel<'a>),
}

/// A run of games. Each has dice of its own, which the seed and its number decide.
#[derive(Clone, Copy)]
pub(crate) struct Series<'a> {
    pub program: &'a Program,
    pub manner: Manner<'a>,
    pub character: Option<&'a [i32]>,
    pub seed: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub games: u64,
    wins: u64,
    /// By node, with whether a player was left there with nothing on offer.
    scenes: Vec<(Traffic, bool)>,
    characters: Characters,
    /// The choices and the number of the shortest game that was won.
    shortest: Option<(usize, u64)>,
    pub lessons: Lessons,
    /// How often the games that were won took each link.
    links: FxHashMap<(SceneId, u32), u64>,
}

/// Where winning games go.
#[derive(Clone, Default)]
pub(crate) struct Track {
    pub scenes: BTreeSet<SceneId>,
    pub links: BTreeSet<(SceneId, u32)>,
    /// Those of the links that many take.
    pub usual: BTreeSet<(SceneId, u32)>,
}

struct Player<'a> {
    series: Series<'a>,
    instinct: Instinct<'a>,
    guided: Option<Guided<'a>>,
    path: RefCell<Vec<usize>>,
    links: Vec<(SceneId, u32)>,
}

struct Game {
    character: SmallVec<[i32; 4]>,
    last: State,
    choices: usize,
    script: Option<Script>,
}

impl<'a> Series<'a> {
    /// Plays on until the tally has so many games, or the budget is spent.
    pub(crate) fn play(self, tally: &mut Tally, games: u64, budget: &Budget) {
        let next = AtomicU64::new(tally.games);
        let work = |_| {
            let (mut player, mut own) = (self.player(), Tally::default());
            own.scenes.resize(self.program.outline.names().len(), Default::default());
            while budget.check().is_ok()
                && let run = next.fetch_add(1, Ordering::Relaxed)
                && run < games
            {
                let game = player.play(run, false);
                own.count(&game, run, player.path.get_mut());
                player
                    .links
                    .iter()
                    .filter(|_| game.last.outcome == Outcome::Won)
                    .for_each(|&link| *own.links.entry(link).or_default() += 1);
            }
            own.lessons = player.guided.and_then(|own| own.lessons).unwrap_or_default();
            own
        };
        let parts: Vec<_> =
            (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).map(work).collect();
        parts.into_iter().for_each(|part| tally.add(part));
    }

    pub(crate) fn tally(self, games: u64, budget: &Budget) -> Tally {
        let mut tally = Tally::default();
        self.play(&mut tally, games, budget);
        tally
    }

    /// The shortest game of the tally that was won.
    pub(crate) fn replay(self, tally: &Tally) -> Option<Script> {
        let game = self.player().play(tally.shortest?.1, true);
        game.script.filter(|_| game.last.outcome == Outcome::Won)
    }

    fn player(self) -> Player<'a> {
        static NO_HINTS: LazyLock<Hints> = LazyLock::new(Hints::default);
        let (hints, guided) = match self.manner {
            Manner::Newcomer => (None, None),
            Manner::Told(hints) => (Some(hints), None),
            Manner::Guided(counsel) => {
                (Some(&*NO_HINTS), Some(Guided::new(self.program, counsel, false)))
            }
            Manner::Studying(counsel) => {
                (Some(&*NO_HINTS), Some(Guided::new(self.program, counsel, true)))
            }
        };
        Player {
            series: self,
            instinct: Instinct::new(self.program, hints),
            guided,
            path: RefCell::default(),
            links: Vec::new(),
        }
    }

    /// A character, and the faces that roll it.
    fn character(self, chance: &mut Chance) -> (SmallVec<[i32; 4]>, SmallVec<[u8; 16]>) {
        let mut faces = SmallVec::new();
        let roll = |slot| {
            let start = self.program.values[slot as usize].start;
            let wanted = self
                .character
                .and_then(|own| own.get(slot as usize))
                .map(|own| (own - start.plus).clamp(start.throw().least(), start.throw().most()));
            let own = (0..start.dice as i32).map(|die| {
                wanted.map_or_else(
                    || chance.die(start.die),
                    |total| ((total + die) / start.dice as i32) as u8,
                )
            });
            own.inspect(|&face| faces.push(face))
                .fold(start.plus, |sum, face| sum.saturating_add(face.into()))
                .max(0)
        };
        (self.program.statistics().map(roll).collect(), faces)
    }
}

impl Player<'_> {
    fn play(&mut self, run: u64, is_written: bool) -> Game {
        let (program, mut chance) = (self.series.program, Chance::of_run(self.series.seed, run));
        let (character, faces) = self.series.character(&mut chance);
        self.instinct.forget();
        self.guided.iter_mut().for_each(|own| own.begin(&character));
        self.path.get_mut().clear();
        self.links.clear();
        let (path, scribe) = (&self.path, is_written.then(Scribe::default));
        let mut gambler = Gambler {
            chance: &mut chance,
            enter: &mut |scene| path.borrow_mut().push(scene),
            scribe,
            loaded: faces.iter(),
        };
        let mut state = program.begin(program.outline.start.unwrap_or(0) as SceneId, &mut gambler);
        let (mut choices, mut entered) = (0, 0);
        while state.outcome == Outcome::Playing && choices < MOST_CHOICES {
            let (offers, is_new) = (
                program.offers(&state),
                std::mem::replace(&mut entered, path.borrow().len()) != entered,
            );
            if offers.is_empty() {
                state.outcome = Outcome::Stuck;
                break;
            }
            let advised = self
                .guided
                .as_mut()
                .and_then(|own| own.choose(&state, is_new, &offers, gambler.chance));
            if let Some((variable, value)) = self.guided.as_mut().and_then(|own| own.loan.take()) {
                suppose(program, &mut state, variable, value);
                choices += 1;
                continue;
            }
            let Some(offer) =
                advised.or_else(|| self.instinct.choose(&state, &offers, gambler.chance))
            else {
                break;
            };
            gambler.scribe.iter_mut().for_each(|scribe| scribe.choice(program, &state, offer));
            if let Offer::Link(link) = offer {
                self.links.push((state.scene, link));
            }
            program.take(&mut state, offer, &mut gambler);
            choices += 1;
        }
        Game { character, last: state, choices, script: gambler.scribe.map(|scribe| scribe.0) }
    }
}

impl Tally {
    fn count(&mut self, game: &Game, run: u64, path: &[usize]) {
        let is_won = game.last.outcome == Outcome::Won;
        self.games += 1;
        self.wins += u64::from(is_won);
        self.characters.add(&game.character, is_won.into(), 1.0);
        self.shortest =
            self.shortest.into_iter().chain(is_won.then_some((game.choices, run))).min();
        for &scene in path {
            self.scenes[scene].0.visits += 1.0;
            self.scenes[scene].0.wins += f64::from(is_won);
        }
        let (traffic, is_stuck) = &mut self.scenes[game.last.scene as usize];
        traffic.deaths += f64::from(game.last.outcome == Outcome::Dead);
        *is_stuck |= game.last.outcome == Outcome::Stuck;
    }

    fn add(&mut self, other: Self) {
        (self.games, self.wins) = (self.games + other.games, self.wins + other.wins);
        self.characters.merge(other.characters);
        self.shortest = self.shortest.into_iter().chain(other.shortest).min();
        self.lessons.add(&other.lessons, 1.0);
        other
            .links
            .into_iter()
            .for_each(|(link, count)| *self.links.entry(link).or_default() += count);
        self.scenes.resize(other.scenes.len(), Default::default());
        for ((own, is_stuck), (more, sticks)) in self.scenes.iter_mut().zip(other.scenes) {
            *own = Traffic {
                visits: own.visits + more.visits,
                wins: own.wins + more.wins,
                deaths: own.deaths + more.deaths,
            };
            *is_stuck |= sticks;
        }
    }

    pub(crate) fn estimate(&self) -> Option<Estimate> {
        Estimate::of(self.wins, self.games)
    }

    /// Where more than a few of the games that were won went.
    pub(crate) fn track(&self) -> Option<Track> {
        let links = |rarity: u64| {
            self.links
                .iter()
                .filter(|(_, count)| **count * rarity >= self.wins)
                .map(|(link, _)| *link)
                .collect()
        };
        let scenes = (0..)
            .zip(&self.scenes)
            .filter(|(_, (own, _))| own.wins * RARELY as f64 >= self.wins as f64);
        (self.wins > 0).then(|| Track {
            links: links(RARELY),
            usual: links(OFTEN),
            scenes: scenes.map(|(scene, _)| scene).collect(),
        })
    }

    /// Notes what these games show to be possible.
    pub(crate) fn witness(&self, solution: &mut Solution) {
        for (odds, (traffic, is_stuck)) in solution.scenes.iter_mut().zip(&self.scenes) {
            odds.entered |= traffic.visits > 0.0;
            odds.can_win |= traffic.wins > 0.0;
            odds.can_stick |= is_stuck;
        }
    }

    /// Makes these the games of the best player found.
    pub(crate) fn report(&self, program: &Program, solution: &mut Solution) {
        self.witness(solution);
        (solution.estimate, solution.by_statistic) =
            (self.estimate(), self.characters.by_statistic(program));
        let share = |sum: f64| sum / self.games.max(1) as f64;
        for (odds, (sums, _)) in solution.scenes.iter_mut().zip(&self.scenes) {
            odds.chance = None;
            odds.set_traffic(Traffic {
                visits: share(sums.visits),
                wins: share(sums.wins),
                deaths: share(sums.deaths),
            });
        }
    }
}
