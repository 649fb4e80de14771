//! Quest: one `.MAP` file, with a grid to walk and the monsters, objects and rooms on it.

mod areas;
mod change;
pub(crate) mod check;
pub mod engine;
pub mod format;
mod grid;
mod model;
mod new_record;
mod outside;
pub mod paint;
mod patch;
mod pipes;
mod plan;
mod preset;
mod tables;
mod world;

pub(crate) use grid::Grid;
pub use grid::{Cell, Tile};
pub use model::Quest;
pub(crate) use plan::Ground;
pub use world::World;

use crate::files::{Conventions, SETTINGS, is_editors_file};
use crate::kind::{Kind, Model};

pub const KIND: Kind = Kind {
    name: "quest",
    title: "Quest",
    description: "A map to walk, with doors, switches, monsters and objects.",
    how_to_play: "Walk with the arrow keys, or with the arrows under the map. A switch opens its door. Beside a monster, choose the part to strike at.\nWhatever else you can do is listed under the map, each with its key. At the start and in named rooms, a pedlar heals and mends for gold.",
    place: "cell",
    conventions: Conventions { settings: SETTINGS, is_dos: true },
    is_one_file: true,
    claims: |name| is_map(name) || is_editors_file(name) || name.ends_with(SETTINGS),
    reveals: is_map,
    presets: &[preset::PRESET],
    read: |files| Box::new(Quest::read(files)),
    play: |files, _| Quest::read(files).rules(),
};

fn is_map(name: &str) -> bool {
    let ending = name.rsplit_once('.').map(|(_, ending)| ending);
    !name.contains('/') && ending.is_some_and(|ending| ending.eq_ignore_ascii_case("map"))
}
