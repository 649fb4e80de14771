//! What a table's records hold.

use super::{Table, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// Its name in code, and in a file that names its values.
    pub key: &'static str,
    pub label: &'static str,
    pub sort: Sort,
    pub help: &'static str,
    /// A heading that the form shows above it.
    pub section: &'static str,
    /// It is a column of the table, beside the record's title.
    pub is_column: bool,
    /// It applies only while the field of this key has one of these texts.
    pub only_when: Option<(&'static str, &'static [&'static str])>,
}

/// What a field holds, and so which [`Value`] and which control it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// One line of text.
    Line,
    /// Text of several lines.
    Prose,
    /// A number from the first to the second.
    Number(i64, i64),
    /// A number, a range or dice, as text.
    Dice,
    Flag,
    /// One of these texts.
    OneOf(&'static [&'static str]),
    /// The title of a record in the table of this name.
    Name(&'static str),
    /// The same, or empty text for none.
    OptionalName(&'static str),
    /// A number that is a record's place, from 0, in the table of this name.
    Position(&'static str),
    /// A list of at most `most` items.
    List {
        noun: &'static str,
        item: &'static Sort,
        most: usize,
    },
    /// A list with one value for each of these fields.
    Group(&'static [Field]),
}

impl Field {
    pub(crate) const fn new(key: &'static str, label: &'static str, sort: Sort) -> Self {
        Self { key, label, sort, help: "", section: "", is_column: false, only_when: None }
    }

    #[must_use]
    pub(crate) const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    #[must_use]
    pub(crate) const fn section(self, section: &'static str) -> Self {
        Self { section, ..self }
    }

    #[must_use]
    pub(crate) const fn column(self) -> Self {
        Self { is_column: true, ..self }
    }

    #[must_use]
    pub(crate) const fn only_when(self, key: &'static str, texts: &'static [&'static str]) -> Self {
        Self { only_when: Some((key, texts)), ..self }
    }

    /// Its label without the unit, for use in a sentence.
    pub(crate) fn name(&self) -> &'static str {
        self.label.trim_end_matches(" (%)").trim_end_matches(", %")
    }

    /// Whether it applies to the record whose `fields`, itself among them, have these `values`.
    pub(crate) fn applies(&self, fields: &[Self], values: &[Value]) -> bool {
        self.only_when.is_none_or(|(key, texts)| {
            let mut pairs = fields.iter().zip(values);
            pairs.any(|(field, value)| field.key == key && texts.contains(&value.text()))
        })
    }
}

impl Sort {
    /// A value in a few words.
    pub(crate) fn summary(&self, value: &Value, tables: &[Table]) -> String {
        let joined = |parts: Vec<String>, between| {
            parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(between)
        };
        match (*self, value) {
            (Self::Position(name), Value::Number(place)) => {
                let table = tables.iter().find(|table| table.name == name);
                let record =
                    table.and_then(|table| table.records.get(usize::try_from(*place).ok()?));
                record.map_or_else(|| format!("number {place}"), |record| record.title.clone())
            }
            (Self::List { item, .. }, Value::List(items)) => {
                joined(items.iter().map(|own| item.summary(own, tables)).collect(), ", ")
            }
            (Self::Group(fields), Value::List(values)) => {
                let parts =
                    fields.iter().zip(values).filter(|(field, _)| field.applies(fields, values));
                joined(parts.map(|(field, own)| field.sort.summary(own, tables)).collect(), " ")
            }
            (_, Value::Number(number)) => number.to_string(),
            (_, Value::Flag(true)) => "yes".into(),
            _ => value.text().into(),
        }
    }

    /// The value of a field that has not been filled in.
    pub fn blank(&self) -> Value {
        match *self {
            Self::Line | Self::Prose | Self::Name(_) | Self::OptionalName(_) => "".into(),
            Self::Number(least, most) => 0.max(least).min(most).into(),
            Self::Dice => "0".into(),
            Self::Position(_) => 0.into(),
            Self::Flag => false.into(),
            Self::OneOf(texts) => texts.first().copied().unwrap_or_default().into(),
            Self::List { .. } => Value::List(Vec::new()),
            Self::Group(fields) => fields.iter().map(|field| field.sort.blank()).collect(),
        }
    }
}
