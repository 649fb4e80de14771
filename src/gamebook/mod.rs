//! The Dragon Engine gamebook.

pub mod check;
pub(crate) mod describe;
pub mod edit;
pub mod engine;
pub mod format;
pub mod model;
mod presets;
pub mod refactor;
pub mod solve;
pub mod wording;

use crate::files::{Conventions, SETTINGS, is_editors_file, is_picture};
use crate::kind::Kind;
use format::{ARMOR, ARMOUR, ITEMS, PLAYER, RULES, WEAPONS};
use model::{Book, Part};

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
