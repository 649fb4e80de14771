//! The panes that only one of the other games has.

pub(crate) mod ladder;
mod maze;
pub(crate) mod quest;

pub(crate) use maze::MAZE_FRONT;
