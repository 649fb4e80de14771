//! Finds a way round the cards between two points.
//!
//! This is A* over the cards' corners, but a card's corners are only offered once it has blocked
//! a step. So the cost follows the cards in the way and not the size of the map.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::obstacles::Obstacles;
use crate::graph::geometry::{CARD, Point, Rect, point};

/// Overrating the distance left gives a slightly longer path for a far shorter search.
const HASTE: f32 = 1.5;
/// Beyond this distance it pays to try running along a whole row or column in one step.
const FAR: f32 = 8.0 * CARD.x;
/// The search gives up on a walled-in end after this many steps, plus some for the distance.
const PATIENCE: usize = 4_000;
const MOST_STEPS: usize = 400_000;

/// The corners of a clear path, from `from` to `to` inclusive.
pub(super) fn find(from: Point, to: Point, obstacles: Obstacles) -> Option<Vec<Point>> {
    if !(obstacles.allow(&[from, from]) && obstacles.allow(&[to, to])) {
        return None;
    }
    // Links turn at slightly different distances, so that those round one corner do not merge.
    let stagger = (obstacles.ends.0 * 2 + obstacles.ends.1 * 3) % 5;
    let standoff = obstacles.clearance * (1.4 + 0.4 * stagger as f32);
    let mut search = Search {
        goal: to,
        stops: Vec::new(),
        steps: Vec::new(),
        queue: BinaryHeap::new(),
        settled: HashSet::new(),
    };
    let mut tried = HashSet::new();
    search.arrive(from, None);

    let patience = PATIENCE.saturating_add(from.distance(to) as usize).min(MOST_STEPS);
    for _ in 0..patience {
        let Reverse((_, step)) = search.queue.pop()?;
        let Step { from: stop, to: next, card } = search.steps[step];
        if next != to && search.settled.contains(&key(next)) {
            continue;
        }
        let (stop, card) = match obstacles.first_hit(search.stops[stop].at, next) {
            Some(hit) => (stop, Some(hit)),
            None if next == to => return Some(straightened(search.path_through(stop), obstacles)),
            // From a corner the card's other corners stay on offer, to follow a wall of cards.
            None => (search.arrive(next, Some(stop)), card),
        };
        if let Some((index, bounds)) = card
            && tried.insert((stop, index))
        {
            for corner in bounds.grown(standoff).corners() {
                search.offer(Step { from: stop, to: corner, card });
            }
        }
    }
    None
}

/// A point that the search has reached.
struct Stop {
    at: Point,
    previous: Option<usize>,
    travelled: f32,
}

/// A straight move from a stop, not yet known to be clear.
#[derive(Clone, Copy)]
struct Step {
    from: usize,
    to: Point,
    /// The card that `to` is a corner of.
    card: Option<(usize, Rect)>,
}

struct Search {
    goal: Point,
    stops: Vec<Stop>,
    steps: Vec<Step>,
    /// Steps by estimated length. The bits of a float that is not negative sort as it does.
    queue: BinaryHeap<Reverse<(u32, usize)>>,
    settled: HashSet<(u32, u32)>,
}

impl Search {
    fn travelled(&self, stop: usize, then: Point) -> f32 {
        self.stops[stop].travelled + self.stops[stop].at.distance(then)
    }

    fn arrive(&mut self, at: Point, previous: Option<usize>) -> usize {
        let travelled = previous.map_or(0.0, |previous| self.travelled(previous, at));
        let from = self.stops.len();
        self.stops.push(Stop { at, previous, travelled });
        self.settled.insert(key(at));
        self.offer(Step { from, to: self.goal, card: None });
        if at.distance(self.goal) > FAR {
            for to in [point(at.x, self.goal.y), point(self.goal.x, at.y)] {
                self.offer(Step { from, to, card: None });
            }
        }
        from
    }

    fn offer(&mut self, step: Step) {
        let estimate = self.travelled(step.from, step.to) + HASTE * step.to.distance(self.goal);
        self.queue.push(Reverse((estimate.to_bits(), self.steps.len())));
        self.steps.push(step);
    }

    fn path_through(&self, last: usize) -> Vec<Point> {
        let stops = std::iter::successors(Some(last), |&stop| self.stops[stop].previous);
        let mut path: Vec<_> = stops.map(|stop| self.stops[stop].at).collect();
        path.reverse();
        path.push(self.goal);
        path
    }
}

fn key(p: Point) -> (u32, u32) {
    (p.x.to_bits(), p.y.to_bits())
}

/// Drops the corners that the path can do without.
fn straightened(path: Vec<Point>, obstacles: Obstacles) -> Vec<Point> {
    let mut kept: Vec<Point> = Vec::new();
    for next in path {
        while let [.., before, _] = kept[..]
            && obstacles.allow(&[before, next])
        {
            kept.pop();
        }
        kept.push(next);
    }
    kept
}
