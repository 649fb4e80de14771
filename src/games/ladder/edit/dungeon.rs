//! Changes to the monsters and their levels. The Death Master stays last, and the markers keep
//! their style.

use super::{GONE, changed, landing, name};
use crate::files::Files;
use crate::games::ladder::format::{
    BOSS, Dungeon, MOST_LEVELS, Monster, Rows, marker_text, monster_line, splice,
};
use crate::games::ladder::model::{ADD_LEVEL, FIRST_HAND, Ladder};
use crate::kind::records::{Change, Changed, Value};
use crate::text::{Edit, Span, same_name};

const NEW_MONSTER: &str = "New monster";

struct Draft<'a> {
    dungeon: &'a Dungeon,
    rows: Rows<'a>,
}

pub(super) fn change(ladder: &Ladder, files: &Files, change: &Change) -> Result<Changed, String> {
    let (dungeon, file) = (&*ladder.dungeon, ladder.monster_file);
    let rows = Rows::new(files.text(file));
    let mut draft = Draft { dungeon, rows };
    let level_of = |record: Option<usize>| {
        let monster = record.and_then(|record| dungeon.monsters.get(record));
        monster.map_or(dungeon.levels - 1, |monster| monster.level)
    };
    let record = match *change {
        Change::Set { record, field, ref value } => {
            let (span, text) = set(dungeon, record, field, value)?;
            return Ok(changed(splice(file, span, text), record));
        }
        Change::Add { after } => {
            draft.add(after.map_or(usize::MAX, |n| n + 1), level_of(after), None)
        }
        Change::Duplicate(record) => {
            let monster = draft.ordinary(record)?;
            let line = files.text(file)[monster.span.range()].to_owned();
            draft.add(record + 1, monster.level, Some(line))
        }
        Change::Delete(record) => {
            let span = draft.ordinary(record)?.span;
            draft.rows.remove(span, span);
            record.min(dungeon.monsters.len().saturating_sub(2))
        }
        Change::Move { record, before, group } => {
            draft.shift(record, before, group.min(dungeon.levels - 1))?
        }
        Change::Act { action: ADD_LEVEL, record } => draft.add_level(level_of(record))?,
        Change::Act { record, .. } => {
            draft.remove_level(level_of(record))?;
            record.unwrap_or(0)
        }
    };
    let text = draft.finish(matches!(change, Change::Act { .. }))?;
    Ok(changed(Edit::write(file, text), record))
}

fn set(
    dungeon: &Dungeon,
    record: usize,
    field: usize,
    value: &Value,
) -> Result<(Span, String), String> {
    let monster = dungeon.monsters.get(record).ok_or(GONE)?;
    if let Some(hand) = field.checked_sub(FIRST_HAND) {
        return Ok((*monster.spans.get(hand).ok_or(GONE)?, value.number().max(0).to_string()));
    }
    match name(value)? {
        name if name.contains(';') => Err("A semicolon would end the name.".into()),
        name if name.starts_with('@') => Err("Only a level's marker starts with @.".into()),
        name if dungeon.boss() == Some(record) && !same_name(name, BOSS) => {
            Err(format!("The game needs its last monster to be called {BOSS}."))
        }
        name => Ok((monster.name.span, name.into())),
    }
}

/// The markers whose numbers are not their places, each with its right text.
pub(crate) fn renumbered(dungeon: &Dungeon) -> impl DoubleEndedIterator<Item = (Span, String)> {
    let markers = dungeon.markers.iter().enumerate();
    let wrong = markers.filter(|(level, marker)| marker.number != Some(level + 1));
    wrong.map(|(level, marker)| (marker.span, marker_text(level)))
}

/// The file with the Death Master at its end: this one, or else a new one.
pub(crate) fn place_last(dungeon: &Dungeon, text: &str, boss: Option<&Monster>) -> String {
    let (mut rows, place) = (Rows::new(text), end_of(dungeon, dungeon.levels - 1));
    let numbers = dungeon.monsters.last().map_or([0; 5], |last| last.numbers);
    match boss {
        Some(boss) => rows.shift(boss.span, boss.span, place),
        None => rows.insert(place, [monster_line(BOSS, numbers)]),
    }
    rows.text()
}

/// The place in the file after a level's last monster.
fn end_of(dungeon: &Dungeon, level: usize) -> usize {
    let last = dungeon.monsters[dungeon.level(level)].last();
    match (dungeon.markers.get(level), last) {
        (Some(marker), _) if !dungeon.opens => marker.span.line - 1,
        (_, Some(last)) => last.span.line,
        (marker, None) => marker.map_or(0, |marker| marker.span.line),
    }
}

impl<'a> Draft<'a> {
    fn ordinary(&self, record: usize) -> Result<&'a Monster, String> {
        if self.dungeon.boss() == Some(record) {
            return Err("There is one Death Master, and he stays last.".into());
        }
        Ok(self.dungeon.monsters.get(record).ok_or(GONE)?)
    }

    /// The nearest that a monster can come to `before` in a level: a record, and a place in the file.
    fn opening(&self, before: usize, level: usize) -> (usize, usize) {
        let dungeon = self.dungeon;
        let boss = dungeon.boss();
        let level = boss.map_or(level, |boss| level.min(dungeon.monsters[boss].level));
        let (own, end) = (dungeon.level(level), end_of(dungeon, level));
        let before = before.clamp(own.start, own.end).min(boss.unwrap_or(usize::MAX));
        let next = dungeon.monsters.get(before);
        (before, next.map_or(end, |next| end.min(next.span.line - 1)))
    }

    /// One that carries what the monster before it does.
    fn newcomer(&self, before: usize) -> String {
        let model = self.dungeon.monsters[..before].last();
        monster_line(NEW_MONSTER, model.map_or([0; 5], |model| model.numbers))
    }

    fn add(&mut self, before: usize, level: usize, line: Option<String>) -> usize {
        let (record, place) = self.opening(before, level);
        let line = line.unwrap_or_else(|| self.newcomer(record));
        self.rows.insert(place, [line]);
        record
    }

    fn shift(&mut self, record: usize, before: usize, level: usize) -> Result<usize, String> {
        let (span, (before, place)) = (self.ordinary(record)?.span, self.opening(before, level));
        self.rows.shift(span, span, place);
        Ok(landing(record, before))
    }

    /// A marker at the end of a level parts it in two, whichever the style.
    fn add_level(&mut self, after: usize) -> Result<usize, String> {
        if self.dungeon.levels >= MOST_LEVELS {
            return Err(format!("The game holds only {MOST_LEVELS} levels."));
        }
        let (record, place) = self.opening(usize::MAX, after);
        let lines = [marker_text(after), self.newcomer(record)];
        self.rows.insert(place, lines);
        Ok(record)
    }

    /// Its monsters join the level before it, or those of the first level the second.
    fn remove_level(&mut self, level: usize) -> Result<(), String> {
        let dungeon = self.dungeon;
        let boundary = dungeon.markers.get(level.max(1) - usize::from(!dungeon.opens));
        let marker = boundary.filter(|_| dungeon.levels > 1).ok_or("A ladder needs one level.")?;
        self.rows.remove(marker.span, marker.span);
        Ok(())
    }

    fn finish(self, has_new_levels: bool) -> Result<String, String> {
        let text = self.rows.text();
        let (new, mut rows) = (Dungeon::read(&text), Rows::new(&text));
        if new.opens && !self.dungeon.opens {
            return Err("Level 1 needs a monster: this file's markers close their levels, and one at the top would be read as opening them.".into());
        }
        if has_new_levels {
            renumbered(&new).for_each(|(span, marker)| rows.set(span, marker));
        }
        Ok(rows.text())
    }
}
