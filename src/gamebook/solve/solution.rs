//! What the solver is asked, and what it answers.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::gamebook::engine::program::Program;
use crate::play::Script;

/// Bounds that are this close count as the exact answer.
const TOLERANCE: f64 = 1e-10;

#[derive(Clone, Debug)]
pub struct Options {
    pub time: Duration,
    /// In bytes.
    pub memory: usize,
    /// Each statistic's starting value. Of one that the dice cannot give, nothing is found.
    pub character: Option<Vec<i32>>,
    pub cancel: Arc<AtomicBool>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(10),
            memory: 1 << 30,
            character: None,
            cancel: Arc::default(),
        }
    }
}

/// What is true here was found in some play. What is false is proved only in a complete solution.
#[derive(Clone, Debug, Default)]
pub struct SceneOdds {
    pub entered: bool,
    /// Some play wins after entering the scene.
    pub can_win: bool,
    /// A living player can be left here with nothing on offer.
    pub can_stick: bool,
    /// For each entry of the link file, whether some play is offered it.
    pub offered: Vec<bool>,
    /// The chance to win on arriving, to about four decimal places. It is the mean under the best
    /// play if that comes here, and otherwise over the states that arrive.
    pub chance: Option<f64>,
    /// How often the best play enters the scene, on average.
    pub visits: f64,
    /// The chance that the best play dies here.
    pub deaths: f64,
}

/// Unless it is exact, its chances are those of the best play that was found.
#[derive(Clone, Debug)]
pub struct Solution {
    pub lower: f64,
    pub upper: f64,
    pub exact: bool,
    /// Every state that can be reached was seen.
    pub complete: bool,
    /// By node of the program's outline.
    pub scenes: Vec<SceneOdds>,
    /// For each statistic, the chance against its starting value.
    pub by_statistic: Vec<(String, Vec<(i32, f64)>)>,
    /// Held at some point in every win, and not at the start.
    pub needed_items: Vec<String>,
    /// A likely game under the best play that wins.
    pub walkthrough: Option<Script>,
    /// How many were seen. Those that differ only in what no longer matters count as one.
    pub states: usize,
}

impl Solution {
    /// Claims nothing.
    pub(super) fn unknown(program: &Program) -> Self {
        let scene = |node: usize| SceneOdds {
            offered: vec![false; program.scenes.get(node).map_or(0, |scene| scene.links.len())],
            ..SceneOdds::default()
        };
        Self {
            lower: 0.0,
            upper: 1.0,
            exact: false,
            complete: false,
            scenes: (0..program.outline.names().len()).map(scene).collect(),
            by_statistic: Vec::new(),
            needed_items: Vec::new(),
            walkthrough: None,
            states: 0,
        }
    }

    /// Takes in all that another attempt found. The odds are those of the better play.
    pub(super) fn merge(&mut self, mut other: Self) {
        if other.lower >= self.lower {
            std::mem::swap(self, &mut other);
        }
        self.upper = self.upper.min(other.upper).max(self.lower);
        self.exact = self.upper - self.lower <= TOLERANCE;
        self.complete |= other.complete;
        self.states = self.states.max(other.states);
        self.walkthrough = self.walkthrough.take().or(other.walkthrough);
        other.needed_items.retain(|item| !self.needed_items.contains(item));
        self.needed_items.append(&mut other.needed_items);
        for (own, other) in self.scenes.iter_mut().zip(other.scenes) {
            own.entered |= other.entered;
            own.can_win |= other.can_win;
            own.can_stick |= other.can_stick;
            own.offered.iter_mut().zip(other.offered).for_each(|(own, other)| *own |= other);
            own.chance = own.chance.or(other.chance);
        }
    }

    /// The existing scenes that no play enters. It is empty unless the solution is complete.
    pub fn unreachable(&self, program: &Program) -> Vec<usize> {
        self.proved(program, |scene| !scene.entered)
    }

    /// The existing scenes that some play enters and from which none wins, if that is proved.
    pub fn doomed(&self, program: &Program) -> Vec<usize> {
        self.proved(program, |scene| scene.entered && !scene.can_win)
    }

    fn proved(&self, program: &Program, holds: impl Fn(&SceneOdds) -> bool) -> Vec<usize> {
        let existing = 0..program.outline.existing();
        existing.filter(|&node| self.complete && holds(&self.scenes[node])).collect()
    }
}
