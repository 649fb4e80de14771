//! Turning what a form asks for into changes to as few lines as will do.

use rustc_hash::FxHashSet;

use super::format::{DIRECTIONS, Head, NONE, Part, RULES, RecordText, Roster, Rules};
use super::new_record::new_record;
use super::patch::Patch;
use super::pipes::{NO_LINE, plain};
use super::tables::Subject;
use super::{Cell, Tile, World};
use crate::kind::records::{Change, Changed, Value};
use crate::text::{Edit, Span, same_name};

const GONE: &str = "That record is no longer there.";
pub(super) const CUT_SHORT: &str =
    "This record is cut short. Use its problem's quick fix, or mend it as text.";

pub(crate) fn change(world: &World, subject: Subject, change: &Change) -> Result<Changed, String> {
    let world = &world.completed();
    let (patch, record) = match (subject, change) {
        (_, Change::Set { record, field, value }) => {
            (set(world, subject, *record, *field, value)?, *record)
        }
        (Subject::Roster(roster), _) => rearrange(world, roster, change)?,
        _ => return Err("A quest has exactly one of these.".into()),
    };
    let text = patch.apply(&world.text);
    if let Change::Set { field, value: Value::Text(typed), .. } = change {
        read_back(world, &text, (subject, record, *field), typed)?;
    }
    let edits = vec![Edit::write(&world.file, text)];
    Ok(Changed { edits, record })
}

/// Refuses text that would be taken for a heading, or for the start of another record.
fn read_back(
    old: &World,
    text: &str,
    at: (Subject, usize, usize),
    typed: &str,
) -> Result<(), String> {
    let (new, (subject, record, field)) = (World::read(&old.file, text.into()), at);
    let shape = |world: &World| Roster::ALL.map(|roster| world.entries(roster).len());
    let values = subject.values(&new, record);
    let read = values.get(field).map(|(value, _)| value.text());
    let is_kept = |read: &str| same_name(read, typed) || ["", NO_LINE].contains(&typed.trim());
    if read.is_some_and(is_kept)
        && shape(&new) == shape(old)
        && new.source.faults.len() <= old.source.faults.len()
    {
        Ok(())
    } else {
        Err("The game would take that for a heading, a number or another record. Reword it.".into())
    }
}

fn set(
    world: &World,
    subject: Subject,
    record: usize,
    field: usize,
    value: &Value,
) -> Result<Patch, String> {
    match subject {
        Subject::Parts(parts) => Ok(set_part(world, *parts.get(field).ok_or(GONE)?, value.text())),
        Subject::Rules => {
            let line = Rules::line(RULES.get(field).ok_or(GONE)?.key, value.number());
            let settings = world.source.heading(Part::Mode).ok_or(GONE)?;
            Ok(match &world.source.rules.lines[field] {
                Some(old) => Patch::replace(old.span.range(), line),
                None => Patch::insert(settings.start, line + "\n"),
            })
        }
        Subject::Roster(roster) => {
            let entry = world.entries(roster).get(record).ok_or(GONE)?;
            set_field(world, entry, roster.fields().get(field).ok_or(GONE)?.key, value)
        }
    }
}

fn set_part(world: &World, part: Part, text: &str) -> Patch {
    let old = world.source.value(part).span;
    if part.is_prose() {
        let heading = world.source.heading(part).unwrap_or(old);
        let lines = if text.is_empty() { String::new() } else { format!("\n{text}") };
        return Patch::replace(heading.end..old.end, lines);
    }
    let usual = part.least().filter(|_| text.trim().is_empty());
    Patch::replace(old.range(), usual.map_or_else(|| one_line(text), str::to_owned))
}

fn one_line(text: &str) -> String {
    text.replace(['\n', '\r'], " ")
}

fn set_field(world: &World, entry: &RecordText, key: &str, value: &Value) -> Result<Patch, String> {
    let number = i32::try_from(value.number())
        .map_err(|_| format!("A number in a map can be at most {}.", i32::MAX))?;
    let text = match (entry.head, key, value) {
        (Head::Letter(old), "letter", _) => return set_letter(world, entry, old, value.text()),
        (Head::Place(cell), "x" | "y", _) => {
            let cell =
                if key == "x" { Cell { x: number, ..cell } } else { Cell { y: number, ..cell } };
            return Ok(entry.move_to(cell).unwrap_or_default());
        }
        (_, _, Value::Flag(wanted)) => {
            return Ok(match (&entry.directions, wanted) {
                (Some(line), false) => Patch::remove(line.span),
                (None, true) => Patch::insert(entry.span.end, format!("\n|07{DIRECTIONS}")),
                _ => Patch::default(),
            });
        }
        (_, _, Value::Number(_)) => number.to_string(),
        _ if !value.text().trim().is_empty() => one_line(value.text()),
        _ if entry.roster.is_optional(key) => NO_LINE.into(),
        _ => return Err(format!("The {key} cannot be empty.")),
    };
    let line = entry.line(key).ok_or(CUT_SHORT)?;
    let follows = match key {
        "name" if is_only_target(world, entry) => retarget(world, entry, &plain(&text))?,
        _ => Patch::default(),
    };
    Ok(Patch::replace(line.span.range(), text).and(follows))
}

/// A name that is half typed may be another's, and the target must not stay with that one.
fn retarget(world: &World, entry: &RecordText, name: &str) -> Result<Patch, String> {
    let others = [Roster::Monsters, Roster::Objects].map(|roster| world.entries(roster));
    let others = others.into_iter().flatten().filter(|other| other.span != entry.span);
    let mut taken = others.map(RecordText::name).chain([NONE.into(), String::new()]);
    if taken.any(|other| same_name(&other, name)) {
        return Err("This is the quest's target, so it needs a name of its own.".into());
    }
    Ok(set_part(world, Part::Target, name))
}

fn is_only_target(world: &World, entry: &RecordText) -> bool {
    let all = Roster::ALL.into_iter().flat_map(|roster| world.entries(roster));
    world.is_target(entry) && all.filter(|entry| world.is_target(entry)).count() == 1
}

/// Gives the cells of a monster another tile, unless another record has its letter too.
fn repaint(world: &World, entry: &RecordText, tile: Tile) -> Patch {
    let mut others =
        world.entries(Roster::Monsters).iter().filter(|other| other.span != entry.span);
    if entry.letter().is_none() || others.any(|other| other.head == entry.head) {
        return Patch::default();
    }
    (world.grid()).paint(world.cells_of(entry).into_iter().map(|cell| (cell, tile)))
}

fn set_letter(world: &World, entry: &RecordText, old: char, typed: &str) -> Result<Patch, String> {
    let letter = typed.trim().to_ascii_uppercase().parse().ok();
    let letter = (letter.filter(char::is_ascii_uppercase)).ok_or("Type one letter from A to Z.")?;
    if let Some(other) = world.monster(letter).filter(|_| letter != old) {
        let name = world.entries(Roster::Monsters)[other].name();
        return Err(format!("{letter} is the letter of {name}."));
    }
    let head = Patch::replace(entry.head_span.range(), Head::Letter(letter).line());
    Ok(head.and(repaint(world, entry, Tile::Monster(letter))))
}

fn rearrange(world: &World, roster: Roster, change: &Change) -> Result<(Patch, usize), String> {
    let entries = world.entries(roster);
    let entry = |index: usize| entries.get(index).ok_or(GONE);
    match *change {
        Change::Add { after } => {
            let cell = free_cell(world, roster);
            let text = new_record(roster, free_head(world, roster, cell)?, cell);
            let after = after.and_then(|index| Some((index, entries.get(index)?.span.end)));
            let (index, at) = after
                .map_or((entries.len(), world.source.tail(roster)), |(index, at)| (index + 1, at));
            Ok((Patch::insert(at, text), index))
        }
        Change::Duplicate(index) => {
            let (entry, cell) = (entry(index)?, free_cell(world, roster));
            let head = free_head(world, roster, cell)?.line();
            let body = &world.text[entry.head_span.end..entry.span.end];
            Ok((Patch::insert(entry.span.end, format!("\n\n{head}{body}")), index + 1))
        }
        Change::Delete(index) => {
            let entry = entry(index)?;
            let has_blank_above = world.text[..entry.span.start].ends_with("\n\n");
            let start = entry.span.start - usize::from(has_blank_above);
            let lines = Patch::remove(Span { start, ..entry.span });
            let next = index.min(entries.len().saturating_sub(2));
            Ok((lines.and(repaint(world, entry, Tile::Floor)), next))
        }
        Change::Move { record, before, .. } => {
            let moved = entry(record)?;
            let to = before.min(entries.len()) - usize::from(before > record);
            let mut order: Vec<_> = entries.iter().collect();
            order.remove(record);
            order.insert(to, moved);
            let put = |(place, new): (&RecordText, &RecordText)| {
                Patch::replace(place.span.range(), &world.text[new.span.range()])
            };
            Ok((entries.iter().zip(order).map(put).collect(), to))
        }
        Change::Set { .. } | Change::Act { .. } => Err("A quest has no such action.".into()),
    }
}

/// Floor with no such thing on it yet, as near the start as there is.
fn free_cell(world: &World, roster: Roster) -> Cell {
    let (taken, plan) = (world.placed(roster), &world.plan);
    let cells = plan.areas.iter().flat_map(|area| area.cells.iter().copied());
    let free =
        cells.filter(|cell| !taken.contains_key(cell) && plan.grid.tile(*cell) == Tile::Floor);
    let origin = plan.start.unwrap_or(Cell::new(1, 1));
    (free.min_by_key(|&cell| (plan.area(cell), cell.distance(origin)))).unwrap_or(origin)
}

/// The first line for a new record.
pub(super) fn free_head(world: &World, roster: Roster, cell: Cell) -> Result<Head, String> {
    let taken: FxHashSet<_> = world.entries(roster).iter().map(|entry| entry.head).collect();
    let is_free = |head: &Head| !taken.contains(head);
    let head = match roster {
        Roster::Monsters => ('A'..='Z').map(Head::Letter).find(is_free),
        Roster::Objects => (1..).map(Head::Item).find(is_free),
        Roster::Rooms => Some(Head::Place(cell)),
    };
    head.ok_or_else(|| "Every letter from A to Z has its monster already.".into())
}

/// Adds a record for a letter that has none.
pub(super) fn define_monster(world: &World, letter: char) -> Patch {
    if world.monster(letter).is_some() || world.source.heading(Part::Monsters).is_none() {
        return Patch::default();
    }
    let text = new_record(Roster::Monsters, Head::Letter(letter), Cell::default());
    Patch::insert(world.source.tail(Roster::Monsters), text)
}
