//! The whole window, driven as a user drives it.

mod access;
mod crawl;
mod export;
mod extensions;
mod forms;
mod large;
mod layout;
mod maze;
mod odds;
mod pictures;
mod refactor;
mod runner;
mod safety;
mod shell;
mod story;
pub mod support;
mod systems;
mod tables;
mod transcribe;
mod tutorial;
mod writing;
