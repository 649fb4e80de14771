//! What the solver is asked, and what it answers.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use smallvec::SmallVec;

use crate::gamebook::engine::program::Program;
use crate::play::Script;

/// Bounds that are this close count as the exact answer.
const TOLERANCE: f64 = 1e-10;
/// The standard deviations either side that hold 99 in 100.
const SURENESS: f64 = 2.5758;

#[derive(Clone, Debug)]
pub struct Options {
    pub time: Duration,
    /// In bytes.
    pub memory: usize,
    /// Each statistic's starting value. Of one that the dice cannot give, nothing is found.
    pub character: Option<Vec<i32>>,
    /// Games are played until the estimate's interval reaches no further than this either way.
    pub margin: f64,
    /// Without this, even a small book is treated as one that is too large to solve whole.
    pub tries_whole: bool,
    pub cancel: Arc<AtomicBool>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(10),
            memory: 1 << 30,
            character: None,
            margin: 0.0045,
            tries_whole: true,
            cancel: Arc::default(),
        }
    }
}

/// A condition that no player meets, and behind which a win lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Barrier {
    pub scene: usize,
    /// An item, a codeword or a comparison, with "no" before it if the player must be without.
    pub needs: String,
    /// How many scenes that no game enters lie behind it.
    pub shuts_off: usize,
}

/// A share of games won, with its 99% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub chance: f64,
    pub low: f64,
    pub high: f64,
    /// None were needed for an exact figure.
    pub games: u64,
}

impl Estimate {
    /// Wilson's interval, which holds near 0 and 1 too.
    pub(super) fn of(wins: u64, games: u64) -> Option<Self> {
        let (n, chance) = (games as f64, wins as f64 / games as f64);
        let spread = SURENESS * SURENESS / n;
        let middle = (chance + spread / 2.0) / (1.0 + spread);
        let reach = (spread * (chance * (1.0 - chance) + spread / 4.0)).sqrt() / (1.0 + spread);
        (games > 0).then(|| Self {
            chance,
            low: (middle - reach).clamp(0.0, chance),
            high: (middle + reach).clamp(chance, 1.0),
            games,
        })
    }

    /// How many games bring the interval about this chance within `margin`.
    pub(super) fn games_for(chance: f64, margin: f64) -> u64 {
        ((SURENESS / margin).powi(2) * (chance * (1.0 - chance)).max(2.0 * margin).min(0.25)) as u64
    }

    /// The same, for any chance that this one may be.
    pub(super) fn games_for_like(self, margin: f64) -> u64 {
        Self::games_for(0.5_f64.clamp(self.low, self.high), margin)
    }

    pub fn margin(self) -> f64 {
        (self.high - self.chance).max(self.chance - self.low)
    }
}

/// What a play comes to in one scene, per game.
#[derive(Clone, Copy, Default)]
pub(crate) struct Traffic {
    pub visits: f64,
    /// The visits, each times its chance of going on to win.
    pub wins: f64,
    pub deaths: f64,
}

#[derive(Clone, Debug, Default)]
pub struct SceneOdds {
    /// This and the next three are true if they were found in some play.
    pub entered: bool,
    /// Some play wins after entering the scene.
    pub can_win: bool,
    /// A living player can be left here with nothing on offer.
    pub can_stick: bool,
    /// For each entry of the link file, whether some play is offered it.
    pub offered: Vec<bool>,
    /// This and the next two are false if it is proved that no play does so.
    pub may_enter: bool,
    pub may_win: bool,
    pub may_offer: Vec<bool>,
    /// The chance to win on arriving, to about four decimal places. It is the mean under the best
    /// play if that comes here, and otherwise over the states that arrive.
    pub chance: Option<f64>,
    /// How often the best play enters the scene, on average.
    pub visits: f64,
    /// The chance that the best play dies here.
    pub deaths: f64,
}

impl SceneOdds {
    pub(super) fn set_traffic(&mut self, traffic: Traffic) {
        (self.visits, self.deaths) = (traffic.visits, traffic.deaths);
        if traffic.visits > 0.0 {
            self.chance = Some((traffic.wins / traffic.visits).min(1.0));
        }
    }
}

/// By character, the weight of its wins and of all its games.
#[derive(Clone, Default)]
pub(crate) struct Characters(BTreeMap<SmallVec<[i32; 4]>, (f64, f64)>);

impl Characters {
    pub(crate) fn add(&mut self, character: &[i32], wins: f64, all: f64) {
        let sums = self.0.entry(character.into()).or_default();
        *sums = (sums.0 + wins, sums.1 + all);
    }

    pub(crate) fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(character, (wins, all))| self.add(&character, wins, all));
    }

    pub(crate) fn by_statistic(&self, program: &Program) -> Vec<(String, Vec<(i32, f64)>)> {
        let plot = |statistic: usize| {
            let mut own = Self::default();
            self.0.iter().for_each(|(character, &(wins, all))| {
                own.add(&character[statistic..=statistic], wins, all)
            });
            let points = own.0.into_iter().map(|(value, (wins, all))| (value[0], wins / all));
            (program.values[statistic].name.clone(), points.collect())
        };
        (0..self.0.keys().next().map_or(0, SmallVec::len)).map(plot).collect()
    }

    /// The chances of the lowest character and of the highest, if they differ.
    pub(crate) fn extremes(&self) -> Option<[f64; 2]> {
        let mut chances = self.0.values().map(|(wins, all)| wins / all);
        Some([chances.next()?, chances.next_back()?])
    }
}

/// Unless it is exact, its chances are estimates for the best player that was found.
#[derive(Clone, Debug)]
pub struct Solution {
    /// `None` if neither a win nor a proof was found.
    pub winnable: Option<bool>,
    /// If it cannot be won, the conditions that are why.
    pub blocked_by: Vec<Barrier>,
    pub lower: f64,
    pub upper: f64,
    pub exact: bool,
    pub estimate: Option<Estimate>,
    /// The chances of the weakest character and of the strongest.
    pub extremes: Option<[f64; 2]>,
    /// The chance of a reader who has not seen the book.
    pub first_time: Option<Estimate>,
    /// Every state that can be reached was seen.
    pub complete: bool,
    /// By node of the program's outline.
    pub scenes: Vec<SceneOdds>,
    /// For each statistic, the chance against its starting value.
    pub by_statistic: Vec<(String, Vec<(i32, f64)>)>,
    /// Held at some point in every win, and not at the start.
    pub needed_items: Vec<String>,
    /// A game that wins: a likely one under the best play, if that is known.
    pub walkthrough: Option<Script>,
    /// How many were solved. Those that differ only in what no longer matters count as one.
    pub states: usize,
}

impl Solution {
    /// Claims nothing.
    pub(super) fn unknown(program: &Program) -> Self {
        let scene = |node: usize| {
            let links = program.scenes.get(node).map_or(0, |scene| scene.links.len());
            SceneOdds {
                offered: vec![false; links],
                may_enter: true,
                may_win: true,
                may_offer: vec![true; links],
                ..SceneOdds::default()
            }
        };
        Self {
            winnable: None,
            blocked_by: Vec::new(),
            lower: 0.0,
            upper: 1.0,
            exact: false,
            estimate: None,
            extremes: None,
            first_time: None,
            complete: false,
            scenes: (0..program.outline.names().len()).map(scene).collect(),
            by_statistic: Vec::new(),
            needed_items: Vec::new(),
            walkthrough: None,
            states: 0,
        }
    }

    /// Takes in what solving the game whole found, whose chances are those of the best play.
    pub(super) fn merge(&mut self, mut whole: Self) {
        if whole.upper <= whole.lower || self.estimate.is_none() {
            std::mem::swap(self, &mut whole);
        }
        let mut other = whole;
        (self.lower, self.upper) = (self.lower.max(other.lower), self.upper.min(other.upper));
        self.complete |= other.complete;
        self.first_time = self.first_time.or(other.first_time);
        self.walkthrough = self.walkthrough.take().or(other.walkthrough);
        other.needed_items.retain(|item| !self.needed_items.contains(item));
        self.needed_items.append(&mut other.needed_items);
        for (own, other) in self.scenes.iter_mut().zip(other.scenes) {
            own.entered |= other.entered;
            own.can_win |= other.can_win;
            own.can_stick |= other.can_stick;
            own.may_enter &= other.may_enter;
            own.may_win &= other.may_win;
            own.offered.iter_mut().zip(other.offered).for_each(|(own, other)| *own |= other);
            own.may_offer.iter_mut().zip(other.may_offer).for_each(|(own, other)| *own &= other);
        }
    }

    /// Keeps the shorter.
    pub(super) fn offer_walkthrough(&mut self, other: Option<Script>) {
        self.walkthrough =
            other.into_iter().chain(self.walkthrough.take()).min_by_key(|own| own.choices.len());
    }

    /// Draws what follows from the bounds and the walkthrough.
    pub(super) fn conclude(&mut self) {
        self.upper = self.upper.max(self.lower);
        self.exact = self.upper - self.lower <= TOLERANCE;
        self.winnable = if self.walkthrough.is_some() {
            Some(true)
        } else {
            (self.upper == 0.0).then_some(false)
        };
        if self.winnable == Some(false) {
            self.scenes.iter_mut().for_each(|scene| scene.may_win = false);
            self.needed_items.clear();
        }
        let (lower, upper) = (self.lower, self.upper);
        self.estimate = match self.estimate {
            _ if self.exact => Some(Estimate { chance: lower, low: lower, high: lower, games: 0 }),
            // The proved bounds overrule the games, which miss by chance once in a hundred.
            Some(own) => {
                let is_miss = own.low > upper || own.high < lower;
                let [low, high] = if is_miss {
                    [lower, upper]
                } else {
                    [own.low.max(lower), own.high.min(upper)]
                };
                Some(Estimate { chance: own.chance.clamp(lower, upper), low, high, ..own })
            }
            None => None,
        };
    }

    /// The existing scenes of which it is proved that no play enters them.
    pub fn unreachable(&self, program: &Program) -> Vec<usize> {
        self.existing(program, |scene| !scene.may_enter)
    }

    /// The existing scenes that some play enters, and of which it is proved that none wins afterwards.
    pub fn doomed(&self, program: &Program) -> Vec<usize> {
        self.existing(program, |scene| scene.entered && !scene.may_win)
    }

    fn existing(&self, program: &Program, holds: impl Fn(&SceneOdds) -> bool) -> Vec<usize> {
        (0..program.outline.existing()).filter(|&node| holds(&self.scenes[node])).collect()
    }

    /// The scenes in which the best play dies, each with the chance of that, the greatest first.
    pub fn deadliest(&self) -> Vec<(usize, f64)> {
        let mut deaths: Vec<_> = self
            .scenes
            .iter()
            .map(|scene| scene.deaths)
            .enumerate()
            .filter(|(_, chance)| *chance > 0.0)
            .collect();
        deaths.sort_by(|a, b| b.1.total_cmp(&a.1));
        deaths
    }
}
