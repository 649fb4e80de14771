//! What the tables ask for, as edits to the files' text.

pub(crate) mod dungeon;
mod list;
mod screens;
mod trivia;

use super::model::Subject;
use super::{Ladder, rules};
use crate::files::Files;
use crate::kind::records::{Change, Changed, Request, Value};
use crate::text::{Edit, lines};

const GONE: &str = "That is no longer there.";

pub(super) fn change(
    ladder: &Ladder,
    files: &Files,
    subject: Subject,
    request: &Request,
) -> Result<Changed, String> {
    match (subject, &request.change) {
        (Subject::List(index), _) => list::change(ladder, files, index, request),
        (Subject::Monsters, change) => dungeon::change(ladder, files, change),
        (Subject::Trivia, change) => trivia::change(&ladder.trivia, files, change),
        (Subject::Screens, change) => screens::change(ladder, files, change),
        (Subject::Messages, Change::Set { record, value, .. }) => {
            let message = ladder.message(*record).ok_or(GONE)?;
            Ok(changed(message.reword(value.text())?, *record))
        }
        (Subject::Messages, _) => {
            Err("The game finds each message by its line, so none can be added, moved or deleted."
                .into())
        }
        (Subject::Settings(name), _) => {
            let mut changed = ladder.settings.change(files, name, request)?;
            if let (None, [Edit::Write { text, .. }]) =
                (files.get(rules::FILE), &mut changed.edits[..])
            {
                text.insert_str(0, rules::FORMAT);
            }
            Ok(changed)
        }
    }
}

fn changed(edit: Edit, record: usize) -> Changed {
    let edits = vec![edit];
    Changed { edits, record }
}

/// The text without the blanks around it, which may leave nothing.
fn one_line(value: &Value) -> Result<&str, String> {
    match value.text() {
        text if text.contains(|c: char| c.is_control() && c != '\t') => {
            Err("This must be one line of plain text.".into())
        }
        text => Ok(lines(text).next().map_or("", |line| line.text)),
    }
}

fn name(value: &Value) -> Result<&str, String> {
    match one_line(value)? {
        "" => Err("This cannot be empty: the game would lose count of the lines.".into()),
        name => Ok(name),
    }
}

/// Where a record that is moved before another ends up.
fn landing(record: usize, before: usize) -> usize {
    before - usize::from(before > record)
}
