//! Finding a game that really arrives somewhere.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::budget::Budget;
use super::openings::{Party, is_among, party};
use super::players::Hints;
use super::prospect::{Keys, Prospect};
use crate::gamebook::engine::program::{Flag, Program};
use crate::gamebook::engine::{Fall, Offer, Roll, Scribe, State, each_outcome};
use crate::play::playtest::Chance;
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

/// The most steps in a dive, and how far its choices stray from the most promising.
const DEEPEST_DIVE: usize = 600;
const WHIM: usize = 8;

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
    /// With none, it is to win.
    goal: Option<Goal>,
    party: &'a Party,
    budget: Option<&'a Budget<'a>>,
    keys: Option<&'a Keys>,
    /// Links from each scene to the goal; `None` where no link is known to lead there.
    distances: Vec<Option<u32>>,
    visits: Vec<Visit>,
    seen: FxHashSet<State>,
    /// Each flag and value that has been seen in each scene.
    facts: FxHashSet<(u32, usize, i32)>,
    queue: BinaryHeap<Reverse<(u8, u32, usize)>>,
    steps_left: usize,
    chance: Chance,
    asked: Vec<Flag>,
}

/// Tries at most `effort` outcomes of steps.
pub fn route(program: &Program, goal: Goal, effort: usize) -> Route {
    let (Goal::Enter(scene) | Goal::Stuck(scene)) = goal;
    let (everyone, distances) = (party(program, None), program.outline.graph.distances_to([scene]));
    Search::new(program, Some(goal), &everyone, distances, effort).run(&mut Hints::default())
}

/// Leaves in `hints` what the game chose.
pub(super) fn winning_route(
    program: &Program,
    prospect: &Prospect,
    party: &Party,
    effort: usize,
    budget: &Budget,
    hints: &mut Hints,
) -> Route {
    let distances = prospect.graph.distances_to(prospect.wins());
    let keys = Keys::deepened(program, prospect, party, &budget.share(0.25));

    Search {
        budget: Some(budget),
        keys: Some(&keys),
        ..Search::new(program, None, party, distances, effort)
    }
    .run(hints)
}

impl<'a> Search<'a> {
    fn new(
        program: &'a Program,
        goal: Option<Goal>,
        party: &'a Party,
        distances: Vec<Option<u32>>,
        effort: usize,
    ) -> Self {
        let (visits, seen, facts, queue) = Default::default();
        Self {
            program,
            goal,
            party,
            budget: None,
            keys: None,
            distances,
            visits,
            seen,
            facts,
            queue,
            steps_left: effort,
            chance: Chance::of_run(0, 0),
            asked: program.asked_flags().into_iter().collect(),
        }
    }

    fn run(mut self, hints: &mut Hints) -> Route {
        let Some(start) = self.program.outline.start else { return Route::Impossible };
        let (program, mut flow) = (self.program, self.open(start as u32));
        while flow.is_continue()
            && let Some(Reverse((class, _, index))) = self.queue.pop()
        {
            if class == ARRIVED {
                return Route::Found(self.script(index, hints));
            }
            let state = self.visits[index].state.clone();
            // A game that shows a problem should be short, but any win will do.
            if self.goal.is_none()
                && state.battle.is_none()
                && let ControlFlow::Break(route) = self.dive(index)
            {
                return route;
            }
            flow = program.offers(&state).into_iter().try_for_each(|offer| {
                let step = |fall: &mut Fall| {
                    let mut next = state.clone();
                    program.take(&mut next, offer, fall);
                    next
                };
                each_outcome(step, |next, fall| self.arrive(next, Some((index, offer)), fall))
            });
        }
        flow.break_value().unwrap_or(Route::Impossible)
    }

    /// Whoever comes first is followed furthest, so that is the most ordinary character.
    fn open(&mut self, start: u32) -> ControlFlow<Route> {
        let (program, mut openings, mut compared) = (self.program, Vec::new(), 0);
        let begin = |fall: &mut Fall| program.begin(start, fall);
        _ = each_outcome(begin, |state, fall| {
            compared += 1;
            openings.extend(is_among(self.party, &fall.character).then(|| (state, fall.clone())));
            if compared < MOST_COMPARED {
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
        self.spend()?;
        let (is_wanted, is_there) =
            (from.is_some() || is_among(self.party, &fall.character), self.is_there(&state, fall));
        if !(is_wanted && (is_there || self.is_open(&state) && self.seen.insert(state.clone()))) {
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

    /// Goes on from a visit by the most promising step each time. Many a way holds nothing new for
    /// whoever comes second, yet they may be the one with the key.
    fn dive(&mut self, mut index: usize) -> ControlFlow<Route> {
        let program = self.program;
        for _ in 0..DEEPEST_DIVE {
            let (state, mut best) =
                (self.visits[index].state.clone(), None::<(f32, State, Offer, Fall)>);
            for offer in program.offers(&state) {
                let whim = self.chance.pick(WHIM) as f32;
                let step = |fall: &mut Fall| {
                    let mut next = state.clone();
                    program.take(&mut next, offer, fall);
                    next
                };
                each_outcome(step, |next, fall| {
                    self.spend()?;
                    let promise = if self.is_there(&next, fall) {
                        f32::MAX
                    } else {
                        whim + self.promise(&next) + fall.chance() as f32
                    };
                    if best.as_ref().is_none_or(|own| promise > own.0)
                        && (promise == f32::MAX
                            || self.is_open(&next) && !self.seen.contains(&next))
                    {
                        best = Some((promise, next, offer, fall.clone()));
                    }
                    ControlFlow::Continue(())
                })?;
            }
            let Some((_, next, offer, fall)) = best else { break };
            self.arrive(next, Some((index, offer)), &fall)?;
            index = self.visits.len() - 1;
            if self.queue.peek().is_some_and(|Reverse(first)| first.0 == ARRIVED) {
                break;
            }
        }
        ControlFlow::Continue(())
    }

    /// Being near the goal, in health, with much in hand and little left to fight.
    fn promise(&self, state: &State) -> f32 {
        let distance =
            self.distances.get(state.scene as usize).copied().flatten().unwrap_or(u32::MAX);
        let held = self.useful(state);
        let health: f32 =
            self.program.statistics().map(|slot| (1.0 + state.value(slot) as f32).ln()).sum();
        let foes: f32 =
            state.battle.iter().flat_map(|own| &own.foes).map(|&life| life as f32).sum();
        let fight = if state.battle.as_ref().is_some_and(|own| own.dying.is_some()) {
            100.0
        } else {
            foes.sqrt()
        };
        4.0 * held as f32 + 30.0 * health - distance as f32 - fight
    }

    /// How many things it holds that some rule asks about.
    fn useful(&self, state: &State) -> i32 {
        self.asked.iter().filter(|&&flag| state.flag(flag)).count() as i32
    }

    fn is_there(&self, state: &State, fall: &Fall) -> bool {
        match self.goal {
            None => state.outcome == Outcome::Won,
            Some(Goal::Enter(scene)) => fall.entered.contains(&(scene as u32)),
            Some(Goal::Stuck(scene)) => {
                state.scene as usize == scene
                    && matches!(state.outcome, Outcome::Playing | Outcome::Stuck)
                    && self.program.offers(state).is_empty()
            }
        }
    }

    fn is_open(&self, state: &State) -> bool {
        state.outcome == Outcome::Playing
            && self.keys.is_none_or(|keys| keys.lacked(state).next().is_none())
    }

    fn spend(&mut self) -> ControlFlow<Route> {
        let is_spent = |budget: &Budget| {
            budget.check().is_err() || self.visits.len() * 4 * size_of::<Visit>() > budget.memory
        };
        if self.steps_left == 0
            || self.steps_left.is_multiple_of(64) && self.budget.is_some_and(is_spent)
        {
            return ControlFlow::Break(Route::GaveUp);
        }
        self.steps_left -= 1;
        ControlFlow::Continue(())
    }

    /// States that bring something new to their scene go first, which keeps a search from
    /// trying every mixture of items before it goes back for the key.
    fn rank(&mut self, state: &State, cost: f32) -> (u8, u32) {
        let (count, useful) = (state.values.len(), self.useful(state));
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
        let gathered = self.goal.is_none().then_some((usize::MAX, useful));
        let new_thing = is_new(&mut held.chain([(count, fight)]).chain(gathered));
        let new_number = is_new(&mut state.values.iter().copied().enumerate());
        let distance = self.distances.get(state.scene as usize).copied().flatten();
        let class = if new_thing { 1 } else { 3 - u8::from(new_number) }
            + if distance.is_some() { 0 } else { 3 };
        let wounds = 20.0 / (1 + state.value(self.program.life)) as f32;
        // Any win will do, so whoever holds more goes first, however long that took.
        let effort = if self.goal.is_none() {
            cost / 10.0 + 100.0 * (self.asked.len() as i32 - useful) as f32
        } else {
            cost
        };
        (class, (10.0 * (effort + wounds + 4.0 * distance.unwrap_or(0) as f32)) as u32)
    }

    /// The game that leads to a visit.
    fn script(&self, visit: usize, hints: &mut Hints) -> Script {
        let mut way: Vec<_> = std::iter::successors(self.visits.get(visit), |visit| {
            Some(&self.visits[visit.from?.0])
        })
        .collect();
        way.reverse();
        let mut scribe = Scribe::default();
        for visit in way {
            if let Some((index, offer)) = visit.from {
                let state = &self.visits[index].state;
                scribe.choice(self.program, state, offer);
                if matches!(offer, Offer::Link(_) | Offer::Pick(_)) {
                    hints.entry(state.scene).or_default().push(offer);
                }
            }
            scribe.rolls(&visit.rolls);
        }
        scribe.0
    }
}
