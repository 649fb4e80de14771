//! What can happen in a book, and how likely it is.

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
