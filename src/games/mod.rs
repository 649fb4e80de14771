//! The four other kinds of module. Each follows its own game's manual, and none imports another.

pub mod crawl;
pub mod ladder;
pub mod maze;
pub mod quest;
