//! The plainest search of a game, against which the solver is tested: whole states, every total
//! of every roll, and nothing forgotten.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;
use turnto::gamebook::engine::program::Program;
use turnto::gamebook::engine::{Fall, Happening, Host, Offer, State, each_outcome};
use turnto::play::{Outcome, Throw};

/// Tries every total even of a roll against a mark.
struct Plain<'a>(&'a mut Fall);

impl Host for Plain<'_> {
    fn roll(&mut self, dice: Throw) -> i32 {
        self.0.roll(dice)
    }

    fn tell(&mut self, happening: Happening) {
        self.0.tell(happening);
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub to: usize,
    pub entered: Vec<u32>,
    pub gained: Vec<u32>,
}

/// Where a step can lead, with the chances.
type Step = Vec<(Edge, f64)>;

#[derive(Default)]
pub struct Naive {
    pub states: Vec<State>,
    ids: FxHashMap<State, usize>,
    opening: Step,
    /// By state.
    pub moves: Vec<Vec<(Offer, Step)>>,
    outcomes_left: usize,
}

impl Naive {
    /// `None` if the steps have more than `effort` outcomes in all.
    pub fn search(program: &Program, effort: usize) -> Option<Self> {
        let start = program.outline.start? as u32;
        let mut all = Self { outcomes_left: effort, ..Self::default() };
        all.opening = all.step(|host| program.begin(start, host))?;
        while let Some(state) = all.states.get(all.moves.len()).cloned() {
            let make = |offer| {
                let step = all.step(|host| {
                    let mut next = state.clone();
                    program.take(&mut next, offer, host);
                    next
                });
                Some((offer, step?))
            };
            let moves: Option<_> = program.offers(&state).into_iter().map(make).collect();
            all.moves.push(moves?);
        }
        Some(all)
    }

    fn step(&mut self, take: impl Fn(&mut Plain) -> State) -> Option<Step> {
        let mut edges = BTreeMap::new();
        let visit = |state: State, fall: &Fall| {
            let to = *self.ids.entry(state).or_insert_with_key(|state| {
                self.states.push(state.clone());
                self.states.len() - 1
            });
            let edge = Edge { to, entered: fall.entered.to_vec(), gained: fall.gained.to_vec() };
            *edges.entry(edge).or_default() += fall.chance();
            self.outcomes_left -= 1;
            match self.outcomes_left {
                0 => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        };
        each_outcome(|fall| take(&mut Plain(fall)), visit).continue_value()?;
        Some(edges.into_iter().collect())
    }

    /// Each state's best chance of winning by edges that `allowed` accepts, and the opening's.
    pub fn chances(&self, allowed: impl Fn(&Edge) -> bool) -> (Vec<f64>, f64) {
        let won = |state: &State| f64::from(state.outcome == Outcome::Won);
        let mut chances: Vec<_> = self.states.iter().map(won).collect();
        let worth = |step: &Step, chances: &[f64]| {
            let edges = step.iter().filter(|(edge, _)| allowed(edge));
            edges.fold(0.0, |sum, (edge, chance)| sum + chance * chances[edge.to])
        };
        let mut is_rising = true;
        while std::mem::take(&mut is_rising) {
            for (state, moves) in self.moves.iter().enumerate().rev() {
                for (_, step) in moves {
                    let worth = worth(step, &chances);
                    is_rising |= worth > chances[state] * (1.0 + 1e-14);
                    chances[state] = chances[state].max(worth);
                }
            }
        }
        let opening = worth(&self.opening, &chances);
        (chances, opening)
    }

    pub fn edges(&self) -> impl Iterator<Item = &Edge> {
        let steps = self.moves.iter().flatten().map(|(_, step)| step);
        steps.chain([&self.opening]).flatten().map(|(edge, _)| edge)
    }
}
