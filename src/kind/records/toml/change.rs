//! Carries out a [`Change`] on the files' text, and reads the result back before offering it.

use std::collections::BTreeMap;

use super::blocks::Blocks;
use super::read::{Reader, defaults, wanted};
use super::source::Source;
use super::{Database, TableSchema, quoted, write};
use crate::files::{Files, splice};
use crate::kind::records::field::{Field, Sort};
use crate::kind::records::value::Value;
use crate::kind::records::{Change, Changed, Request, Table};
use crate::text::{Edit, same_name};

const PRUNE: &str = "Deleting also takes it out of lists";
const GONE: &str = "That record is no longer there.";

/// The files as a change has left them so far.
struct Draft<'a> {
    database: &'a Database,
    files: &'a Files,
    texts: BTreeMap<&'static str, String>,
}

fn names(sort: &Sort, table: &str) -> bool {
    match sort {
        Sort::Name(target) | Sort::OptionalName(target) => *target == table,
        Sort::List { item, .. } => names(item, table),
        Sort::Group(fields) => fields.iter().any(|field| names(&field.sort, table)),
        _ => false,
    }
}

/// The value without what names this record. `None` when it cannot stand without it.
fn pruned(sort: &Sort, value: &Value, gone: (&str, &str)) -> Option<Value> {
    let is_it = |target| target == gone.0 && same_name(value.text(), gone.1);
    match *sort {
        Sort::Name(target) if is_it(target) => None,
        Sort::OptionalName(target) if is_it(target) => Some("".into()),
        Sort::List { item, .. } => {
            Some((value.list().iter().filter_map(|one| pruned(item, one, gone))).collect())
        }
        Sort::Group(fields) => (fields.iter().zip(value.list()))
            .map(|(field, value)| pruned(&field.sort, value, gone))
            .collect(),
        _ => Some(value.clone()),
    }
}

fn damaged(table: &Table) -> String {
    format!("{} has a line that cannot be read. Mend that first.", table.file)
}

impl Database {
    /// Gives the switch to each table whose records others name.
    pub(super) fn offer_pruning(&mut self) {
        for table in &mut self.tables {
            let mut fields = self.schema.tables.iter().flat_map(|other| other.fields);
            let is_named = fields.any(|field| names(&field.sort, table.name));
            table.switch = is_named.then_some(PRUNE);
        }
    }

    fn pairs(&self) -> impl Iterator<Item = (&'static TableSchema, &Table)> {
        self.schema.tables.iter().zip(&self.tables)
    }

    pub(crate) fn change(
        &self,
        files: &Files,
        name: &str,
        request: &Request,
    ) -> Result<Changed, String> {
        let (schema, table) = self.pairs().find(|(s, _)| s.name == name).ok_or(GONE)?;
        if table.is_damaged {
            return Err(damaged(table));
        }
        let mut draft = Draft { database: self, files, texts: BTreeMap::new() };
        let record = match request.change {
            Change::Set { record, field, ref value } => {
                if field == 0 && schema.is_named() {
                    draft.follow_rename(table, record, value.text())?;
                }
                draft.set(schema, record, field, value).map(|()| record)
            }
            _ if schema.is_single() => Err(format!("{name} has only this one record.")),
            Change::Act { action, .. } => Err(format!("{name} cannot do “{action}”.")),
            Change::Add { after } => draft.add(schema, table, after),
            Change::Duplicate(record) => draft.duplicate(schema, table, record),
            Change::Delete(record) => draft.delete(schema, table, record, request.is_switched),
            Change::Move { record, before, .. } => draft.shift(schema, table, record, before),
        }?;
        Ok(Changed { edits: draft.edits(), record })
    }

    /// The edits that give a table these values, by record and field.
    pub(super) fn set_all(
        &self,
        files: &Files,
        name: &str,
        values: BTreeMap<(usize, usize), Value>,
    ) -> Result<Vec<Edit>, String> {
        let (schema, _) = self.pairs().find(|(own, _)| own.name == name).ok_or(GONE)?;
        let mut draft = Draft { database: self, files, texts: BTreeMap::new() };
        for ((record, field), value) in values {
            draft.set(schema, record, field, &value)?;
        }
        Ok(draft.edits())
    }

    /// A first value that no record of the table has yet.
    fn fresh_title(
        &self,
        schema: &TableSchema,
        table: &Table,
        stem: &str,
    ) -> Result<Value, String> {
        let is_free = |title: &str| self.find(table.name, title).is_none();
        let fresh = match schema.fields.first().map(|field| field.sort) {
            Some(Sort::Number(least, most)) => {
                let highest = table.records.iter().filter_map(|r| r.values.first());
                let next = highest.map(Value::number).max().map_or(least, |n| n + 1);
                let mut numbers = (next..=most).chain(least..=most);
                (numbers.find(|&n| is_free(&schema.numbered_title(n)))).map(Value::from)
            }
            _ => ([stem.to_owned()].into_iter())
                .chain((2..).map(|number| format!("{stem} {number}")))
                .find(|title| is_free(title))
                .map(Value::from),
        };
        fresh.ok_or_else(|| format!("{} is full.", table.name))
    }
}

impl Draft<'_> {
    fn edits(self) -> Vec<Edit> {
        let changed = self.texts.into_iter().filter(|(file, text)| text != self.files.text(file));
        changed.map(|(file, text)| Edit::write(file, text)).collect()
    }

    fn text(&self, schema: &TableSchema) -> &str {
        (self.texts.get(schema.file)).map_or_else(|| self.files.text(schema.file), String::as_str)
    }

    fn read(&self, schema: &TableSchema) -> (Source, Table) {
        let source = Source::parse(schema.file, self.text(schema));
        let table = Reader::new(&source).table(schema);
        (source, table)
    }

    fn set(
        &mut self,
        schema: &TableSchema,
        record: usize,
        field: usize,
        new: &Value,
    ) -> Result<(), String> {
        let value = |table: Table| table.records.get(record)?.values.get(field).cloned();
        let (source, table) = self.read(schema);
        let (old, field) = value(table).zip(schema.fields.get(field)).ok_or(GONE)?;
        let refusal = || format!("{} must be {}.", field.label, wanted(&field.sort));
        let text = write::set(&source.text, schema, record, field, (&old, new));
        self.texts.insert(schema.file, text.ok_or_else(refusal)?);
        let read = value(self.read(schema).1).filter(|read| agrees(&field.sort, read, new));
        read.map(drop).ok_or_else(refusal)
    }

    fn follow_rename(&mut self, table: &Table, record: usize, new: &str) -> Result<(), String> {
        let (database, noun) = (self.database, table.noun);
        let old = &table.records.get(record).ok_or(GONE)?.title;
        if new.trim().is_empty() {
            return Err(format!("Every {noun} needs a name."));
        } else if database.find(table.name, new).is_some_and(|found| found != record) {
            return Err(format!("Another {noun} is called “{}”.", new.trim()));
        } else if database.find(table.name, old) != Some(record) {
            return Ok(());
        }
        let (word, mut words) = (quoted(new.trim()), BTreeMap::<_, Vec<_>>::new());
        for ((schema, other), mentions) in database.pairs().zip(&database.mentions) {
            if other.is_damaged && other.fields.iter().any(|f| names(&f.sort, table.name)) {
                return Err(damaged(other));
            }
            let own =
                (mentions.iter()).filter(|m| m.target == table.name && same_name(&m.name, old));
            (words.entry(schema.file).or_default()).extend(own.map(|m| (m.span, word.as_str())));
        }
        for (file, words) in words {
            self.texts.insert(file, splice(self.files.text(file), words));
        }
        Ok(())
    }

    /// Changes whole records, of which there must then be `more` more.
    fn rearrange(
        &mut self,
        schema: &TableSchema,
        more: isize,
        change: impl FnOnce(&Blocks) -> Option<String>,
    ) -> Result<(), String> {
        let (key, file) = (schema.key, schema.file);
        let refusal = || format!("For this, each record in {file} must stand under [[{key}]].");
        let (source, before) = self.read(schema);
        let blocks = Blocks::of(self.text(schema), &source, &before).ok_or_else(refusal)?;
        self.texts.insert(file, change(&blocks).ok_or(GONE)?);
        let (_, after) = self.read(schema);
        let count = before.records.len().checked_add_signed(more);
        let is_sound = !after.is_damaged && count == Some(after.records.len());
        is_sound.then_some(()).ok_or_else(refusal)
    }

    fn add(
        &mut self,
        schema: &TableSchema,
        table: &Table,
        after: Option<usize>,
    ) -> Result<usize, String> {
        let mut values = defaults(schema);
        for (Field { sort, .. }, value) in schema.fields.iter().zip(&mut values) {
            if let Sort::Name(target) = sort {
                *value = self.database.entry(target, 0).map_or("", |e| e.title()).into();
            }
        }
        if let Some(first) = values.first_mut() {
            *first = (self.database).fresh_title(schema, table, &format!("New {}", schema.noun))?;
        }
        let count = table.records.len();
        let at = after.map_or(count, |after| count.min(after + 1));
        let block = write::block(schema, &values);
        self.rearrange(schema, 1, |blocks| Some(blocks.insert(at, &block)))?;
        Ok(at)
    }

    fn duplicate(
        &mut self,
        schema: &TableSchema,
        table: &Table,
        record: usize,
    ) -> Result<usize, String> {
        let stem = format!("{} copy", table.records.get(record).ok_or(GONE)?.title);
        let (title, at) = (self.database.fresh_title(schema, table, &stem)?, record + 1);
        self.rearrange(schema, 1, |blocks| Some(blocks.insert(at, blocks.get(record)?)))?;
        self.set(schema, at, 0, &title).map(|()| at)
    }

    fn delete(
        &mut self,
        schema: &TableSchema,
        table: &Table,
        record: usize,
        prunes: bool,
    ) -> Result<usize, String> {
        let title = &table.records.get(record).ok_or(GONE)?.title;
        if prunes && self.database.find(table.name, title) == Some(record) {
            self.prune((table.name, title))?;
        }
        self.rearrange(schema, -1, |blocks| blocks.remove(record))?;
        Ok(record.min(table.records.len().saturating_sub(2)))
    }

    fn prune(&mut self, gone: (&str, &str)) -> Result<(), String> {
        for (schema, table) in self.database.pairs().filter(|(_, table)| !table.is_damaged) {
            for (index, record) in table.records.iter().enumerate() {
                for (place, (field, old)) in table.fields.iter().zip(&record.values).enumerate() {
                    if let Some(new) = pruned(&field.sort, old, gone).filter(|new| new != old) {
                        self.set(schema, index, place, &new)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn shift(
        &mut self,
        schema: &TableSchema,
        table: &Table,
        record: usize,
        before: usize,
    ) -> Result<usize, String> {
        let before = before.min(table.records.len());
        let (to, mut block) = (before - usize::from(before > record), String::new());
        if to != record {
            self.rearrange(schema, -1, |blocks| {
                block = blocks.get(record)?.into();
                blocks.remove(record)
            })?;
            self.rearrange(schema, 1, |blocks| Some(blocks.insert(to, &block)))?;
        }
        Ok(to)
    }
}

/// Whether two values are the same, but for fields that do not apply.
fn agrees(sort: &Sort, a: &Value, b: &Value) -> bool {
    let (left, right) = (a.list(), b.list());
    match (sort, b) {
        (Sort::List { item, .. }, Value::List(_)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(a, b)| agrees(item, a, b))
        }
        (Sort::Group(fields), Value::List(_)) => (fields.iter().zip(left).zip(right))
            .all(|((field, a), b)| !field.applies(fields, right) || agrees(&field.sort, a, b)),
        _ => a == b,
    }
}
