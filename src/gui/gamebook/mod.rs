//! The window's side of a gamebook: its forms, panes and commands.

mod bench;
mod chapters;
mod commands;
pub(crate) mod forms;
mod guide;
pub(crate) mod map;
mod new_scene;
pub(crate) mod odds;
mod pages;
mod pickers;
mod picture;
pub(crate) mod refactor;
mod remedies;
mod route;
mod scenes;
mod search;
pub(crate) mod transcribe;

use super::shell::Front;
use bench::book_bench;
use commands::BOOK_COMMANDS;
use guide::BookGuide;

pub(crate) const BOOK_FRONT: Front =
    Front { commands: &[BOOK_COMMANDS], guide: &BookGuide, bench: book_bench };
