//! A record's values by key, for a kind's checks and its engine.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::Database;
use super::codes::{BAD_CHANCES, BAD_VALUE, NEVER_APPEARS};
use crate::files::Files;
use crate::kind::records::field::{Field, Sort};
use crate::kind::records::value::Value;
use crate::kind::records::{Record, Table};
use crate::kind::tabletop::Roll;
use crate::problem::{Code, Problem};
use crate::text::Span;

/// A record, or a group within one. Its values are always of their field's sort and in its range.
#[derive(Clone, Copy)]
pub struct RecordReader<'a> {
    database: &'a Database,
    table: &'a Table,
    record: &'a Record,
    fields: &'static [Field],
    values: &'a [Value],
    /// For a group, the key of the record's field that holds it.
    within: Option<&'static str>,
    /// For a group in a list, its place there.
    place: Option<usize>,
}

impl<'a> RecordReader<'a> {
    pub(super) fn new(database: &'a Database, table: &'a Table, record: &'a Record) -> Self {
        Self {
            database,
            table,
            record,
            fields: table.fields,
            values: &record.values,
            within: None,
            place: None,
        }
    }

    fn get(self, key: &str) -> Option<(&'static Field, &'a Value)> {
        let found = (self.fields.iter().zip(self.values)).find(|(field, _)| field.key == key);
        debug_assert!(found.is_some(), "{} has no {key}", self.table.name);
        found
    }

    /// The record as a type whose fields have the names of its keys, or `node` for its name on the
    /// map. A name of another record becomes that record's place in its table.
    pub(crate) fn read<T: DeserializeOwned>(self) -> T {
        Self::read_together(&[self])
    }

    /// The same for a type whose fields are spread over several records.
    pub(crate) fn read_together<T: DeserializeOwned>(records: &[Self]) -> T {
        let all = records.iter().flat_map(|own| own.members(own.fields, own.values));
        let node = records.first().map(|own| ("node", own.node().into()));
        serde_json::from_value(all.chain(node).collect())
            .expect("a kind's types agree with its schema")
    }

    fn members(
        self,
        fields: &'static [Field],
        values: &'a [Value],
    ) -> impl Iterator<Item = (&'static str, Json)> {
        fields
            .iter()
            .zip(values)
            .map(move |(field, value)| (field.key, self.json(&field.sort, value)))
    }

    fn json(self, sort: &Sort, value: &'a Value) -> Json {
        match sort {
            Sort::Line => value.text().trim().into(),
            Sort::Prose | Sort::Dice | Sort::OneOf(_) => value.text().into(),
            Sort::Number(..) | Sort::Position(_) => value.number().into(),
            Sort::Flag => value.flag().into(),
            Sort::Name(_) | Sort::OptionalName(_) => self.resolve(sort, value).into(),
            Sort::List { item, .. } => value
                .list()
                .iter()
                .map(|own| self.json(item, own))
                .filter(|own| !own.is_null())
                .collect(),
            Sort::Group(fields) => self.members(fields, value.list()).collect(),
        }
    }

    /// Whether the field matters, given the record's other values.
    pub(crate) fn applies(self, key: &str) -> bool {
        self.get(key).is_some_and(|(field, _)| field.applies(self.fields, self.values))
    }

    /// What the form calls a field.
    pub(crate) fn label(self, key: &str) -> &'static str {
        self.get(key).map_or("", |(field, _)| field.name())
    }

    pub(crate) fn title(self) -> &'a str {
        &self.record.title
    }

    /// Its name on the map.
    pub(crate) fn node(self) -> &'a str {
        self.record.node.as_deref().unwrap_or_default()
    }

    pub(crate) fn text(self, key: &str) -> &'a str {
        self.get(key).map_or("", |(_, value)| value.text())
    }

    pub(crate) fn number(self, key: &str) -> i64 {
        self.get(key).map_or(0, |(_, value)| value.number())
    }

    /// A [`Sort::Dice`] value. One that cannot be read is 0.
    pub(crate) fn roll(self, key: &str) -> Roll {
        self.parsed(key).unwrap_or_default()
    }

    pub(crate) fn flag(self, key: &str) -> bool {
        self.get(key).is_some_and(|(_, value)| value.flag())
    }

    pub(crate) fn list(self, key: &str) -> &'a [Value] {
        self.get(key).map_or(&[], |(_, value)| value.list())
    }

    /// Text with a syntax of its own, such as dice. [`Self::check_parsed`] says why it is `None`.
    pub(crate) fn parsed<T: FromStr>(self, key: &str) -> Option<T> {
        self.text(key).parse().ok()
    }

    /// A problem when a field that applies does not parse. The parser's error is the hint.
    pub(crate) fn check_parsed<T: FromStr<Err: Display>>(self, key: &str) -> Option<Problem> {
        let (_, value) = self.get(key).filter(|_| self.applies(key))?;
        let error = value.text().parse::<T>().err()?;
        let message = format!("“{}” cannot be “{}”", self.label(key), value.text());
        Some(self.problem(BAD_VALUE, key, message, error.to_string()))
    }

    /// The place of a [`Sort::OneOf`] value among its texts.
    pub(crate) fn choice(self, key: &str) -> usize {
        let place = |(field, value): (&Field, &Value)| match field.sort {
            Sort::OneOf(texts) => texts.iter().position(|text| *text == value.text()),
            _ => None,
        };
        self.get(key).and_then(place).unwrap_or(0)
    }

    /// The place in its table of the record that a field names.
    pub(crate) fn reference(self, key: &str) -> Option<usize> {
        let (field, value) = self.get(key)?;
        self.resolve(&field.sort, value)
    }

    /// The same for a list of names, without those that are unknown.
    pub(crate) fn references(self, key: &str) -> Vec<usize> {
        let Some((Sort::List { item, .. }, value)) = self.get(key).map(|(f, v)| (f.sort, v)) else {
            return Vec::new();
        };
        let names = value.list().iter();
        names.filter_map(|name| self.resolve(item, name)).collect()
    }

    fn resolve(self, sort: &Sort, value: &Value) -> Option<usize> {
        match sort {
            Sort::Name(table) | Sort::OptionalName(table) => {
                self.database.find(table, value.text())
            }
            _ => None,
        }
    }

    /// The groups in a list of groups, or the one that a field is.
    pub(crate) fn groups(self, key: &str) -> Vec<Self> {
        let Some((field, value)) = self.get(key) else {
            return Vec::new();
        };
        let group = |fields, place, value: &'a Value| Self {
            fields,
            place,
            values: value.list(),
            within: self.within.or(Some(field.key)),
            ..self
        };
        match field.sort {
            Sort::Group(fields) => vec![group(fields, None, value)],
            Sort::List { item: &Sort::Group(fields), .. } => value
                .list()
                .iter()
                .enumerate()
                .map(|(place, one)| group(fields, Some(place), one))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Where a value stands, or else the record.
    fn span(self, key: &str) -> Option<Span> {
        let field = self.table.field(self.within.unwrap_or(key));
        let own = field.and_then(|field| *self.record.spans.get(field)?);
        own.or(Some(self.record.span).filter(|span| span.end > 0))
    }

    /// A problem at this key's value.
    pub(crate) fn problem(
        self,
        code: Code,
        key: &str,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Problem {
        Problem::new(code, &self.table.file, self.span(key), message, hint).about(self.title())
    }

    /// `reason` follows "can never appear: ".
    pub(crate) fn never_appears(self, reason: &str, hint: &str) -> Problem {
        let key = self.fields.first().map_or("", |field| field.key);
        let message = format!("“{}” can never appear: {reason}", self.title());
        self.problem(NEVER_APPEARS, key, message, hint)
    }

    /// A problem at `key` unless the percentages of `what`, each a record's or a group's number at
    /// a key, come to 100. All are in this record's table.
    pub(crate) fn check_chances(
        self,
        files: &Files,
        key: &str,
        what: &str,
        shares: &[(Self, &str)],
    ) -> Option<Problem> {
        let chances: Vec<_> = shares.iter().map(|(own, key)| own.number(key)).collect();
        let total = Some(chances.iter().sum::<i64>()).filter(|&total| total != 100)?;
        let verb = if total < 100 { "Add" } else { "Take away" };
        let message = format!("The chances of {what} come to {total}%, not 100%");
        let hint = format!("{verb} {} among them.", (100 - total).abs());
        let problem = self.problem(BAD_CHANCES, key, message, hint);
        let edits = rescaled(&chances).and_then(|new| {
            let mut values = BTreeMap::new();
            let changed =
                shares.iter().zip(new).filter(|((own, key), new)| own.number(key) != *new);
            for ((own, key), new) in changed {
                *own.slot(key, &mut values)? = new.into();
            }
            self.database.set_all(files, self.table.name, values).ok()
        });
        Some(match edits {
            Some(edits) => problem.fix("Rescale them to 100", edits),
            None => problem,
        })
    }

    /// The value at a key, within a copy of its whole field that is kept by record and field.
    fn slot<'v>(
        self,
        key: &str,
        copies: &'v mut BTreeMap<(usize, usize), Value>,
    ) -> Option<&'v mut Value> {
        let record = self.table.records.element_offset(self.record)?;
        let field = self.table.field(self.within.unwrap_or(key))?;
        let whole =
            copies.entry((record, field)).or_insert_with(|| self.record.values[field].clone());
        let member = self.within.and_then(|_| self.fields.iter().position(|own| own.key == key));
        self.place.into_iter().chain(member).try_fold(whole, |value, index| match value {
            Value::List(values) => values.get_mut(index),
            _ => None,
        })
    }

    /// A problem when dice that apply can come to less than `floor`.
    pub(crate) fn check_least(self, key: &str, floor: i64) -> Option<Problem> {
        let least = self.parsed::<Roll>(key)?.least();
        (least < floor && self.applies(key)).then(|| {
            let hint = format!("Raise its lowest result to {floor} or more.");
            self.problem(
                BAD_VALUE,
                key,
                format!("“{}” can come to less than {floor}", self.label(key)),
                hint,
            )
        })
    }

    /// A problem when the number at `least` is above that at `most`.
    pub(crate) fn check_order(self, least: &str, most: &str) -> Option<Problem> {
        let (low, high) = (self.number(least), self.number(most));
        (low > high).then(|| {
            let message = format!(
                "“{}” is {low}, which is more than “{}”, {high}",
                self.label(least),
                self.label(most)
            );
            self.problem(BAD_VALUE, least, message, "Swap them, or correct one.")
        })
    }
}

/// Whole percentages in the same proportions, by largest remainders. What had a chance keeps one.
fn rescaled(chances: &[i64]) -> Option<Vec<i64>> {
    let is_blank = chances.iter().all(|&own| own == 0);
    let weights: Vec<_> = chances.iter().map(|&own| if is_blank { 1 } else { own }).collect();
    let total: i64 = weights.iter().sum();
    if !(1..=100).contains(&weights.iter().filter(|&&own| own > 0).count()) {
        return None;
    }
    let mut shares: Vec<_> =
        weights.iter().map(|&own| (own * 100 / total).max(own.min(1))).collect();
    loop {
        let step = (100 - shares.iter().sum::<i64>()).signum();
        if step == 0 {
            return Some(shares);
        }
        let movable =
            (0..shares.len()).rev().filter(|&own| weights[own] > 0 && shares[own] + step > 0);
        let furthest =
            movable.max_by_key(|&own| step * (weights[own] * 100 - shares[own] * total))?;
        shares[furthest] += step;
    }
}
