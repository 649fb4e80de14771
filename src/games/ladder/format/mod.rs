//! The files of a ladder, and readers that make what they can of any text.

pub(crate) mod ansi;
mod dungeon;
mod list;
pub(crate) mod markup;
mod messages;
mod rows;
mod trivia;

pub(crate) use dungeon::{BOSS, Dungeon, HANDS, MOST_LEVELS, Monster, marker_text, monster_line};
pub(crate) use list::{Gear, LISTS, LOCKED, List, POWER_NAMES, names};
pub(crate) use messages::{LEAST_MESSAGES, SPARE_LINES, missing_messages};
pub(crate) use rows::{RecordLines, Rows, body, row_count, rows, splice};
pub(crate) use trivia::{MOST_ANSWERS, MOST_QUESTIONS, Question, Trivia, answer_line};

pub(crate) const MONSTERS: &str = "MONSTERS.RES";
/// The manual spells the file both ways.
pub(crate) const MONSTER: &str = "MONSTER.RES";
pub(crate) const TRIVIA: &str = "TRIVIA.RES";
pub(crate) const MESSAGES: &str = "MESSAGES.RES";
/// Ours: a copy of the messages that a translation is made from.
pub(crate) const ORIGINAL: &str = "MESSAGES.ORG";
pub(crate) const ANS: &str = ".ANS";
pub(crate) const RIP: &str = ".RIP";

/// The name without this ending, for a file directly in the module's folder.
pub(crate) fn stem<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (stem, own) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    (own.eq_ignore_ascii_case(ending) && !stem.is_empty() && !stem.contains('/')).then_some(stem)
}
