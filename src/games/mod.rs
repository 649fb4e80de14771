//! TODO

pub mod crawl;
pub mod ladder;
pub mod maze;
pub mod quest;
