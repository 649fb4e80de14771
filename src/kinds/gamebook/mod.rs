//! The Dragon Engine gamebook.

mod book;
pub mod check;
mod describe;
pub mod edits;
pub mod engine;
pub mod export;
pub mod format;
pub mod import;
mod outlining;
mod presets;
pub mod refactor;
mod scene;
pub mod solve;
pub mod wording;

pub use book::{Book, Source};
pub use describe::{describe_condition, describe_target, describe_trial, success_chance};
pub use scene::{Part, Prose, Scene, SceneNameError, check_scene_name};

use super::Kind;
use crate::files::Conventions;
use crate::files::is_editors_file;
use crate::files::is_picture;
use format::{ARMOR, ARMOUR, ITEMS, PLAYER, RULES, SETTINGS, WEAPONS};

pub const KIND: Kind = Kind {
    name: "gamebook",
    title: "Gamebook",
    description: "Numbered scenes with choices, dice and fights.",
    place: "scene",
    conventions: Conventions { settings: SETTINGS, is_dos: false },
    is_one_file: false,
    claims,
    reveals,
    presets: presets::PRESETS,
    read: |files| Box::new(Book::read(files)),
};

fn claims(name: &str) -> bool {
    let is = |known: &&str| name.eq_ignore_ascii_case(known);

    Part::of(name).is_some()
        || [PLAYER, ITEMS, WEAPONS, ARMOUR, ARMOR, RULES, SETTINGS].iter().any(is)
        || is_picture(name)
        || is_editors_file(name)
}

/// Windows shortcuts end in `.lnk` too, so those reveal nothing.
fn reveals(name: &str) -> bool {
    Part::of(name).is_some_and(|(_, part)| part != Part::Links)
        || [PLAYER, SETTINGS].iter().any(|known| name.eq_ignore_ascii_case(known))
}
