//! The text of a record that has just been added.

use super::Cell;
use super::format::{DIRECTIONS, Head, Roster};

/// A record that works as it is, to go at the end of a line.
pub(super) fn new_record(roster: Roster, head: Head, cell: Cell) -> String {
    let line = |&(key, usual): &(&str, &str)| match (key, head) {
        ("x", _) => format!("\n{}", cell.x),
        ("y", _) => format!("\n{}", cell.y),
        ("name", Head::Letter(letter)) => format!("\n{usual} {letter}"),
        ("name", Head::Item(number)) => format!("\n{usual} {number}"),
        _ => format!("\n{usual}"),
    };
    let lines: String = roster.lines().iter().map(line).collect();
    let ways = if roster == Roster::Rooms { format!("\n|07{DIRECTIONS}") } else { String::new() };
    format!("\n\n{}{lines}{ways}", head.line())
}
