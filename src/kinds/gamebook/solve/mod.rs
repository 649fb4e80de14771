//! What can happen in a book, and how likely it is.

mod attempt;
mod budget;
mod deep;
mod explore;
mod facts;
mod needed;
mod plan;
mod policy;
mod reach;
mod route;
mod sheet;
mod solution;
mod space;
mod table;
mod traffic;
mod values;
mod walkthrough;

pub use attempt::solve;
pub use deep::{deep_problems, goal_of};
pub use route::{EFFORT, Goal, Route, route};
pub use solution::{Options, SceneOdds, Solution};
