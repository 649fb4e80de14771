//! What can happen in a book, and how likely it is.

mod route;

pub use route::{Goal, Route, route};
