//! The ladder: Death Masters' resource files.

mod balance;
mod check;
mod edit;
mod engine;
pub(crate) mod format;
mod graph;
mod model;
mod preset;
mod preview;
mod rules;
pub mod tables;
pub(crate) mod translation;

pub(crate) use model::Ladder;

use crate::files::{Conventions, is_editors_file};
use crate::kind::Kind;
use format::{ANS, LISTS, MESSAGES, MONSTER, MONSTERS, ORIGINAL, RIP, TRIVIA, stem};

pub const KIND: Kind = Kind {
    name: "ladder",
    title: "Ladder",
    description: "Death Masters: levels of armed monsters, an armoury and trivia.",
    place: "level",
    conventions: Conventions { settings: rules::FILE, is_dos: true },
    is_one_file: false,
    claims,
    reveals,
    presets: preset::PRESETS,
    read: |files| Box::new(Ladder::read(files)),
};

fn claims(name: &str) -> bool {
    reveals(name)
        || name.eq_ignore_ascii_case(ORIGINAL)
        || [ANS, RIP].iter().any(|end| stem(name, end).is_some())
        || is_editors_file(name)
}

fn reveals(name: &str) -> bool {
    let lists = LISTS.iter().map(|list| list.file);
    let mut known = lists.chain([MONSTERS, MONSTER, TRIVIA, MESSAGES, rules::FILE]);
    known.any(|file| name.eq_ignore_ascii_case(file))
}
