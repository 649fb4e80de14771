//! Finding a game that really arrives somewhere.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::ControlFlow;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::gamebook::engine::program::Program;
use crate::gamebook::engine::{Fall, Offer, Roll, Scribe, State, each_outcome};
use crate::play::{Outcome, Script};

/// A few seconds' worth.
pub const EFFORT: usize = 4_000_000;
/// The most ordinary character is looked for among this many.
const MOST_COMPARED: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Entering this node of the outline.
    Enter(usize),
    /// Standing in it alive, with nothing on offer.
    Stuck(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    Found(Script),
    /// Every state was tried.
    Impossible,
    GaveUp,
}

/// The first class in the queue.
const ARRIVED: u8 = 0;

struct Visit {
    state: State,
    from: Option<(usize, Offer)>,
    rolls: SmallVec<[Roll; 4]>,
    /// Steps taken, and how unlikely their dice were.
    cost: f32,
}

struct Search<'a> {
    program: &'a Program,
    goal: Goal,
    /// Links from each scene to the goal; `None` where no link is known to lead there.
    distances: Vec<Option<u32>>,
    visits: Vec<Visit>,
    seen: FxHashSet<State>,
    /// Each flag and value that has been seen in each scene.
    facts: FxHashSet<(u32, usize, i32)>,
    queue: BinaryHeap<Reverse<(u8, u32, usize)>>,
    steps_left: usize,
}

/// Tries at most `effort` outcomes of steps.
pub fn route(program: &Program, goal: Goal, effort: usize) -> Route {
    let Some(start) = program.outline.start else {
        return Route::Impossible;
    };
    let (Goal::Enter(scene) | Goal::Stuck(scene)) = goal;
    let (visits, seen, facts, queue) = Default::default();
    let mut search = Search {
        program,
        goal,
        distances: distances(program, scene),
        visits,
        seen,
        facts,
        queue,
        steps_left: effort,
    };
    let mut flow = search.open(start as u32);
    while flow.is_continue()
        && let Some(Reverse((class, _, index))) = search.queue.pop()
    {
        if class == ARRIVED {
            return Route::Found(search.script(index));
        }
        let state = search.visits[index].state.clone();
        flow = program.offers(&state).into_iter().try_for_each(|offer| {
            let step = |fall: &mut Fall| {
                let mut next = state.clone();
                program.take(&mut next, offer, fall);
                next
            };
            each_outcome(step, |next, fall| search.arrive(next, Some((index, offer)), fall))
        });
    }
    flow.break_value().unwrap_or(Route::Impossible)
}

fn distances(program: &Program, goal: usize) -> Vec<Option<u32>> {
    let graph = &program.outline.graph;
    let mut distances = vec![None; graph.len()];
    let mut queue = VecDeque::from_iter((goal < graph.len()).then_some((goal, 0)));
    while let Some((node, distance)) = queue.pop_front() {
        if distances[node].is_none() {
            distances[node] = Some(distance);
            queue.extend(graph.predecessors(node).iter().map(|&from| (from, distance + 1)));
        }
    }
    distances
}

impl Search<'_> {
    /// Whoever comes first is followed furthest, so that is the most ordinary character.
    fn open(&mut self, start: u32) -> ControlFlow<Route> {
        let (program, mut openings) = (self.program, Vec::new());
        let begin = |fall: &mut Fall| program.begin(start, fall);
        _ = each_outcome(begin, |state, fall| {
            openings.push((state, fall.clone()));
            if openings.len() < MOST_COMPARED {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        if let Some((state, fall)) = openings.into_iter().min_by_key(|(_, fall)| fall.oddness()) {
            self.arrive(state, None, &fall)?;
        }
        each_outcome(begin, |state, fall| self.arrive(state, None, fall))
    }

    fn arrive(
        &mut self,
        state: State,
        from: Option<(usize, Offer)>,
        fall: &Fall,
    ) -> ControlFlow<Route> {
        let Some(left) = self.steps_left.checked_sub(1) else {
            return ControlFlow::Break(Route::GaveUp);
        };
        self.steps_left = left;
        let is_there = match self.goal {
            Goal::Enter(scene) => fall.entered.contains(&(scene as u32)),
            Goal::Stuck(scene) => {
                state.scene as usize == scene
                    && matches!(state.outcome, Outcome::Playing | Outcome::Stuck)
                    && self.program.offers(&state).is_empty()
            }
        };
        if !is_there && (state.outcome != Outcome::Playing || !self.seen.insert(state.clone())) {
            return ControlFlow::Continue(());
        }
        let cost = from.map_or(0.0, |(index, _)| self.visits[index].cost) + 1.0
            - 0.3 * fall.chance().ln() as f32;
        // Of the arrivals that one step makes, the likeliest is taken.
        let rank =
            if is_there { (ARRIVED, (1000.0 * cost) as u32) } else { self.rank(&state, cost) };
        self.queue.push(Reverse((rank.0, rank.1, self.visits.len())));
        self.visits.push(Visit { state, from, rolls: fall.rolls.clone(), cost });
        ControlFlow::Continue(())
    }

    /// States that bring something new to their scene go first, which keeps a search from
    /// trying every mixture of items before it goes back for the key.
    fn rank(&mut self, state: &State, cost: f32) -> (u8, u32) {
        let count = state.values.len();
        let held = (0..self.program.flags.len())
            .filter(|&flag| state.flag(flag as u32))
            .map(|flag| (count + 1 + flag, 1));
        let fight = state.battle.as_ref().map_or(0, |battle| {
            battle
                .foes
                .iter()
                .fold(battle.rounds, |sum, life| sum.wrapping_mul(64).wrapping_add(*life))
        });
        let mut is_new = |facts: &mut dyn Iterator<Item = (usize, i32)>| {
            facts.filter(|&(what, value)| self.facts.insert((state.scene, what, value))).count() > 0
        };
        let new_thing = is_new(&mut held.chain([(count, fight)]));
        let new_number = is_new(&mut state.values.iter().copied().enumerate());
        let distance = self.distances.get(state.scene as usize).copied().flatten();
        let class = if new_thing { 1 } else { 3 - u8::from(new_number) }
            + if distance.is_some() { 0 } else { 3 };
        let wounds = 20.0 / (1 + state.value(self.program.life)) as f32;
        (class, (10.0 * (cost + wounds + 4.0 * distance.unwrap_or(0) as f32)) as u32)
    }

    /// The game that leads to a visit.
    fn script(&self, visit: usize) -> Script {
        let mut way: Vec<_> = std::iter::successors(self.visits.get(visit), |visit| {
            Some(&self.visits[visit.from?.0])
        })
        .collect();
        way.reverse();
        let mut scribe = Scribe::default();
        for visit in way {
            if let Some((index, offer)) = visit.from {
                scribe.choice(self.program, &self.visits[index].state, offer);
            }
            scribe.rolls(&visit.rolls);
        }
        scribe.0
    }
}
