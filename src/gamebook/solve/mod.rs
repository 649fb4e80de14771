//! What can happen in a book, and how likely it is.
//!
//! A book is a Markov decision process: the player picks a choice, and dice pick the next state.
//! `liveness` drops what can no longer matter from a state, `explore` finds the states, and
//! `values` finds each one's chance of winning by value iteration, working back from the endings.
//! A book that does not fit the budget gets a lower and an upper bound.

mod attempt;
mod budget;
mod deep;
mod explore;
mod liveness;
mod needed;
mod plan;
mod policy;
mod reach;
mod route;
mod solution;
mod space;
mod statistics;
mod table;
mod values;
mod visits;
mod walkthrough;

pub use attempt::solve;
pub(crate) use deep::deep_problems;
pub use deep::{DEEP, goal_of};
pub use route::{EFFORT, Goal, Route, route};
pub use solution::{Options, Solution};
