//! Changes to a list of names. In equipment, the monsters' numbers follow their items.

use super::{GONE, changed, landing, name};
use crate::files::Files;
use crate::games::ladder::format::{Gear, HANDS, LISTS, List, RecordLines, Rows, splice};
use crate::games::ladder::model::Ladder;
use crate::kind::records::{Change, Changed, Request};
use crate::text::{Edit, count};

const FIRST_STAYS: &str = "The first item stands for carrying nothing, so it stays first.";

enum Step {
    Insert { at: usize, name: String },
    Remove(usize),
    Move { from: usize, to: usize },
}

pub(super) fn change(
    ladder: &Ladder,
    files: &Files,
    list: usize,
    request: &Request,
) -> Result<Changed, String> {
    let (names, list) = (&ladder.lists[list], LISTS[list]);
    let get = |record: usize| names.get(record).ok_or(GONE);
    let last = names.len().saturating_sub(1);
    let step = match request.change {
        Change::Set { record, ref value, .. } => {
            return Ok(changed(splice(list.file, get(record)?.span, name(value)?), record));
        }

        Change::Add { after } => Step::Insert {
            at: after.map_or(names.len(), |after| names.len().min(after + 1)),
            name: new_name(list, names),
        },
        Change::Duplicate(record) => {
            Step::Insert { at: record + 1, name: get(record)?.text.clone() }
        }
        Change::Delete(record) => Step::Remove(record),
        Change::Move { record, before, .. } => {
            Step::Move { from: record, to: landing(record, before).min(last) }
        }
        Change::Act { .. } => return Err(GONE.into()),
    };
    let (text, record) = step.apply(list, names, files.text(list.file))?;
    let mut changed = changed(Edit::write(list.file, text), record);
    if let Some(gear) = list.gear.filter(|_| !request.is_switched) {
        changed.edits.extend(follow(ladder, files, gear, &step)?);
    }
    Ok(changed)
}

fn new_name(list: List, names: &[RecordLines]) -> String {
    match list.gear {
        Some(_) if names.is_empty() => "Nothing".into(),
        Some(_) => format!("New {}", list.noun),
        None => "New name".into(),
    }
}

impl Step {
    /// The list's new text, and the record to show.
    fn apply(
        &self,
        list: List,
        names: &[RecordLines],
        text: &str,
    ) -> Result<(String, usize), String> {
        let span = |record: usize| names.get(record).map(|name| name.span).ok_or(GONE);
        let mut rows = Rows::new(text);
        let record = match *self {
            Self::Insert { .. } if names.len() >= list.most => {
                return Err(format!("The game holds only {}.", count(list.most, list.noun)));
            }
            Self::Insert { at, ref name } => {
                let above = names[..at].last().map_or(0, |name| name.span.line);
                rows.insert(above, [name.clone()]);
                at
            }
            Self::Move { from, to } if from == to => to,
            Self::Remove(0) | Self::Move { from: 0, .. } | Self::Move { to: 0, .. }
                if list.gear.is_some() =>
            {
                return Err(FIRST_STAYS.into());
            }
            Self::Remove(record) => {
                rows.remove(span(record)?, span(record)?);
                record.min(names.len().saturating_sub(2))
            }
            Self::Move { from, to } => {
                let place = span(to)?.line - usize::from(to < from);
                rows.shift(span(from)?, span(from)?, place);
                to
            }
        };
        Ok((rows.text(), record))
    }

    /// What an item's number becomes. One that names no item still names none.
    fn renumber(&self, number: usize) -> usize {
        match *self {
            _ if number == 0 || number == usize::MAX => number,
            Self::Insert { at, .. } => number + usize::from(number >= at),
            Self::Remove(at) => number - usize::from(number > at),
            Self::Move { from, to } if number == from => to,
            Self::Move { from, to } => {
                let closed = number - usize::from(number > from);
                closed + usize::from(closed >= to)
            }
        }
    }
}

/// The edit that leaves every monster with what it had.
fn follow(ladder: &Ladder, files: &Files, gear: Gear, step: &Step) -> Result<Option<Edit>, String> {
    refuse_loss(ladder, gear, step)?;
    let (file, mut new, mut done) = (ladder.monster_file, String::new(), 0);
    let old = files.text(file);
    for monster in &ladder.dungeon.monsters {
        for hand in (0..HANDS.len()).filter(|&hand| HANDS[hand] == gear) {
            let (number, span) = (step.renumber(monster.numbers[hand]), monster.spans[hand]);
            if number != monster.numbers[hand] {
                new.extend([&old[done..span.start], &number.to_string()]);
                done = span.end;
            }
        }
    }
    Ok((done > 0).then(|| Edit::write(file, new + &old[done..])))
}

fn refuse_loss(ladder: &Ladder, gear: Gear, step: &Step) -> Result<(), String> {
    const WAY_ROUND: &str = "or tick “Keep the numbers”";
    if let Step::Remove(number) = *step
        && let Some(carrier) = ladder.dungeon.carriers(gear, number).next()
    {
        let (name, all) = (&carrier.name.text, ladder.dungeon.carriers(gear, number).count());
        return Err(match all - 1 {
            0 => format!("{name} carries this. Give it something else first, {WAY_ROUND}."),
            more => format!(
                "{name} and {more} more carry this. Give them something else first, {WAY_ROUND}."
            ),
        });
    }
    let would_change = |stray: &&RecordLines| {
        let numbers = stray.text.split_once(';').map_or("", |(_, numbers)| numbers);
        let hands = HANDS.into_iter().zip(numbers.split_whitespace());
        let mut own = hands.filter_map(|(own, word)| word.parse().ok().filter(|_| own == gear));
        own.any(|number| {
            step.renumber(number) != number || matches!(*step, Step::Remove(at) if at == number)
        })
    };
    match ladder.dungeon.strays.iter().find(would_change) {
        Some(stray) => Err(format!(
            "Line {} of {} cannot be read, so it cannot be renumbered. Mend it first, {WAY_ROUND}.",
            stray.span.line, ladder.monster_file
        )),
        None => Ok(()),
    }
}
