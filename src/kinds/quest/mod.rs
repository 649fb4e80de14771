//! Quest: one `.MAP` file, with a grid to walk and the monsters, objects and rooms on it.

mod areas;
mod change;
pub mod check;
pub mod engine;
pub mod format;
mod grid;
mod model;
mod outside;
pub mod paint;
mod patch;
mod pipes;
mod plan;
mod preset;
mod tables;
mod world;

pub use grid::{Cell, Grid, Tile};
pub use model::Quest;
pub use plan::{Ground, Plan};
pub use world::World;

use super::Kind;
use crate::files::is_editors_file;
use crate::files::{Conventions, SETTINGS};

pub const KIND: Kind = Kind {
    name: "quest",
    title: "Quest",
    description: "A map to walk, with doors, switches, monsters and objects.",
    place: "cell",
    conventions: Conventions { settings: SETTINGS, is_dos: true },
    is_one_file: true,
    claims: |name| is_map(name) || is_editors_file(name) || name.ends_with(SETTINGS),
    reveals: is_map,
    presets: &[preset::PRESET],
    read: |files| Box::new(Quest::read(files)),
};

fn is_map(name: &str) -> bool {
    let ending = name.rsplit_once('.').map(|(_, ending)| ending);
    !name.contains('/') && ending.is_some_and(|ending| ending.eq_ignore_ascii_case("map"))
}
