//! Keeping the map's layout and the dismissed warnings up with new names.

use toml_edit::{DocumentMut, Item, Table, Value};

use super::Plan;
use crate::files::Files;
use crate::gamebook::model::Book;
use crate::kind::placements::{Placement, Placements};
use crate::kind::{SOURCE_FILE, review};
use crate::text::{Edit, fold, plain_toml};

/// One entry of the review file.
pub(super) struct Record<'a> {
    table: &'a mut Table,
    is_kept: bool,
}

impl Record<'_> {
    pub(crate) fn get(&self, key: &str) -> String {
        review::field(self.table, key)
    }

    /// Gives a key the value that `new` makes of its present one, if it makes any.
    pub(crate) fn follow(&mut self, key: &str, new: impl FnOnce(&str) -> Option<String>) {
        if let Some(text) = new(&self.get(key))
            && let Some(value) = self.table.get_mut(key).and_then(Item::as_value_mut)
        {
            let decor = value.decor().clone();
            *value = Value::from(text);
            *value.decor_mut() = decor;
        }
    }

    pub(crate) fn discard(&mut self) {
        self.is_kept = false;
    }
}

/// Lets `change` see each entry of the review and source files, whose comments and unknown keys are kept.
pub(super) fn follow_review(plan: &mut Plan, files: &Files, change: impl Fn(&mut Record)) {
    [review::FILE, SOURCE_FILE]
        .into_iter()
        .for_each(|file| follow_records(plan, files, file, &change));
}

fn follow_records(plan: &mut Plan, files: &Files, file: &str, change: &impl Fn(&mut Record)) {
    let Ok(mut document) = plain_toml(files.text(file)).parse::<DocumentMut>() else {
        let caution = format!("{file} cannot be read, so it keeps the old names.");
        return plan.cautions.push(caution);
    };
    let before = document.to_string();
    for (_, item) in document.iter_mut() {
        let Some(tables) = item.as_array_of_tables_mut() else {
            continue;
        };
        let is_kept = |table| {
            let mut record = Record { table, is_kept: true };
            change(&mut record);
            record.is_kept
        };
        let mut kept = tables.iter_mut().map(is_kept).collect::<Vec<_>>().into_iter();
        tables.retain(|_| kept.next().unwrap_or(true));
    }
    let after = document.to_string();
    if after != before {
        plan.records.push(Edit::write(file, after));
    }
}

/// Moves each renamed scene's place, tags and jottings. A scene that takes in another keeps its own.
pub(super) fn follow_layout(plan: &mut Plan, book: &Book, files: &Files) {
    let before = Placements::read(files);
    let mut placements = before.clone();
    let leaving: rustc_hash::FxHashSet<_> = plan.scenes.iter().map(|(old, _)| fold(old)).collect();
    for (old, _) in &plan.scenes {
        placements.remove(old);
    }
    for (old, new) in &plan.scenes {
        if book.scene(new).is_none() || leaving.contains(&fold(new)) {
            placements.remove(new);
            if let Some(placement) = before.get(old) {
                *placements.entry(new) = Placement { scene: new.clone(), ..placement.clone() };
            }
        }
    }
    if placements != before {
        plan.records.push(placements.store(files));
    }
    match book.jottings.edit(files, |jottings| jottings.rename(&plan.scenes)) {
        Ok(edit) => plan.records.extend(edit),
        Err(unreadable) => plan.cautions.push(unreadable.to_string()),
    }
}
