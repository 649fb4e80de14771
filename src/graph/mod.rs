//! A plain directed graph, its layered layout, and the paths of its links between cards.
//!
//! This layer knows nothing of scenes, files or the window: nodes are numbers and cards are
//! rectangles of one size, with `y` growing downwards.

mod cards;
mod digraph;
mod geometry;
mod layout;
mod parts;
mod ports;
mod route;
mod spacing;
#[cfg(test)]
mod testing;

pub(crate) use cards::Cards;
pub(crate) use digraph::Digraph;
pub(crate) use geometry::{CARD, PITCH, Point, row_above};
pub use layout::layered;
pub(crate) use layout::{Layout, in_columns};
pub(crate) use route::{route, routes};
