//! What can happen in a book, and how likely it is.
//!
//! A book is a Markov decision process: the player picks a choice, and dice pick the next state.
//! `prospect` proves cheaply what can never happen, and `route` finds a game that wins. `whole`
//! solves a book that fits the budget exactly. Of any other, `refine` makes ever finer sketches,
//! which give bounds and guide the `players` whose games give an estimate.

mod budget;
mod deep;
mod focus;
mod inquiry;
mod interval;
mod liveness;
mod openings;
mod players;
mod policy;
mod prospect;
mod refine;
mod route;
mod sketch;
mod solution;
mod tools;
mod variables;
mod verdict;
mod whole;

pub(crate) use deep::deep_problems;
pub use deep::{DEEP, goal_of};
pub use inquiry::{solve, solve_aloud};

pub use route::{EFFORT, Goal, Route, route};
pub use solution::{Barrier, Estimate, Options, Solution};
pub(crate) use verdict::{reason, verdict};
