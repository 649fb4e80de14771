//! Reads one table from its file. A value that is wrong is reported, and a sound one stands in.

use std::ops::Range;

use toml_edit::{Item, TableLike};

use super::TableSchema;
use super::codes::{BAD_VALUE, UNKNOWN_KEY};
use super::source::{Source, elements, lookup};
use crate::kind::records::field::{Field, Sort};
use crate::kind::records::value::Value;
use crate::kind::records::{Record, Table};
use crate::kind::tabletop::Roll;
use crate::problem::{Code, Problem, SYNTAX};
use crate::text::{Edit, Span, nearest, same_name};

/// How alike two words must be for one to be offered in place of the other.
const LIKE_ENOUGH: f64 = 0.5;

/// A place where one record names another.
#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub record: usize,
    /// The name of the table that should hold it.
    pub target: &'static str,
    pub name: String,
    pub span: Span,
    /// What the map writes on its link.
    pub label: String,
}

pub(super) struct Reader<'a> {
    source: &'a Source,
    record: usize,
    pub problems: Vec<Problem>,
    pub mentions: Vec<Mention>,
}

/// The values of a record in which nothing is written.
pub(super) fn defaults(schema: &TableSchema) -> Vec<Value> {
    let source = Source::parse(schema.file, schema.defaults);
    let mut reader = Reader::new(&source);
    let value = |field: &Field| match source.root.get(field.key) {
        Some(item) => reader.value(field, &field.sort, item),
        None => field.sort.blank(),
    };
    let values = schema.fields.iter().map(value).collect();
    debug_assert!(source.damage.is_none() && reader.problems.is_empty());
    values
}

/// What a value of this sort must be, in words.
pub(super) fn wanted(sort: &Sort) -> String {
    match sort {
        Sort::Line | Sort::Prose => "text in double quotes".into(),
        Sort::Name(_) | Sort::OptionalName(_) => "a name in double quotes".into(),
        Sort::Number(least, most) => format!("a whole number from {least} to {most}"),
        Sort::Position(_) => "a whole number".into(),
        Sort::Dice => {
            "a number such as 7, a range such as \"3-8\" or dice such as \"2d6+1\"".into()
        }
        Sort::Flag => "true or false".into(),
        Sort::OneOf(texts) => format!("one of \"{}\"", texts.join("\", \"")),
        Sort::List { most, .. } => format!("a list in square brackets, of at most {most}"),
        Sort::Group(fields) => {
            let pairs: Vec<_> = fields.iter().map(|f| format!("{} = …", f.key)).collect();
            format!("written as {{ {} }}", pairs.join(", "))
        }
    }
}

/// Adds a fix that puts the nearest candidate, written by `spell`, in place of the word at fault.
pub(super) fn suggest<'a>(
    problem: Problem,
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    spell: fn(&str) -> String,
) -> Problem {
    let near = nearest(word, candidates).filter(|(_, likeness)| *likeness >= LIKE_ENOUGH);
    let Some(((near, _), span)) = near.zip(problem.span) else {
        return problem;
    };
    let edit = Edit::Splice { file: problem.file.clone(), range: span.range(), text: spell(near) };
    let hint = format!("Did you mean “{near}”? {}", problem.hint);
    Problem { hint, ..problem }.fix(format!("Use {near}"), vec![edit])
}

/// Text as TOML writes it.
pub(crate) fn quoted(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}

impl<'a> Reader<'a> {
    pub(crate) fn new(source: &'a Source) -> Self {
        Self { source, record: 0, problems: Vec::new(), mentions: Vec::new() }
    }

    fn problem(&self, code: Code, at: Option<Range<usize>>, text: String, hint: &str) -> Problem {
        let span = at.map(|range| self.source.span(range));
        Problem::new(code, &self.source.file, span, text, hint)
    }

    pub(crate) fn table(&mut self, schema: &TableSchema) -> Table {
        let (items, defaults) = (self.items(schema), defaults(schema));
        let is_misshapen = items.is_none();
        let mut records: Vec<_> = (items.iter().flatten().enumerate())
            .map(|(index, item)| {
                self.record = index;
                self.read_record(schema, item, &defaults)
            })
            .collect();
        if schema.is_single() && records.is_empty() {
            records.push(self.read_record(schema, &toml_edit::table(), &defaults));
        }
        Table {
            name: schema.name,
            noun: schema.noun,
            help: schema.help,
            file: self.source.file.clone(),
            shape: schema.shape,
            fields: schema.fields,
            records,
            is_damaged: is_misshapen || self.source.damage.is_some(),
            ..Table::default()
        }
    }

    /// The TOML of each record. `None` when the table has the wrong shape.
    fn items(&mut self, schema: &TableSchema) -> Option<Vec<Item>> {
        let (root, key) = (&self.source.root, schema.key);
        if key.is_empty() {
            return Some(vec![root.clone()]);
        }
        let Some(item) = lookup(root.as_table_like()?, key) else {
            return Some(Vec::new());
        };
        let (items, header) = match schema.is_single() {
            true => (Some(vec![item.clone()]), format!("[{key}]")),
            false => (elements(item), format!("[[{key}]]")),
        };
        let items = items.filter(|items| items.iter().all(Item::is_table_like));
        if items.is_none() {
            let message = format!("“{key}” must be written as the header {header}");
            let hint = "Put that header on a line of its own, with the keys under it.";
            let problem = self.problem(SYNTAX, item.span(), message, hint);
            self.problems.push(problem);
        }
        items
    }

    fn read_record(&mut self, schema: &TableSchema, item: &Item, defaults: &[Value]) -> Record {
        let values = self.values(schema.fields, item, defaults);
        let find = |field: &Field| self.source.extent(lookup(item.as_table_like()?, field.key)?);
        let spans: Vec<_> = schema.fields.iter().map(find).collect();
        let span = if schema.key.is_empty() {
            let end = spans.iter().flatten().map(|span| span.end).max();
            self.source.span(0..end.unwrap_or(0))
        } else {
            if let Some(table) = item.as_table_like() {
                self.unknown_keys(table, schema.fields.iter().map(|field| field.key).collect());
            }
            self.source.extent(item).unwrap_or_default()
        };
        let title = match values.first() {
            _ if schema.is_single() => schema.name.into(),
            Some(Value::Number(number)) => schema.numbered_title(*number),
            first => first.map_or("", Value::text).trim().into(),
        };
        Record { title, span, values, spans, ..Record::default() }
    }

    fn values(&mut self, fields: &[Field], item: &Item, defaults: &[Value]) -> Vec<Value> {
        let (mut values, mut marks) = (Vec::new(), Vec::new());
        for (field, default) in fields.iter().zip(defaults) {
            let first = self.mentions.len();
            let written = (item.as_table_like()).and_then(|table| lookup(table, field.key));
            values.push(match written {
                Some(item) => self.value(field, &field.sort, item),
                None => default.clone(),
            });
            marks.push((first..self.mentions.len(), written.is_some()));
        }
        for (field, (mentions, is_written)) in fields.iter().zip(marks).rev() {
            if !field.applies(fields, &values) {
                self.mentions.drain(mentions);
            } else if !is_written && matches!(field.sort, Sort::Name(_)) {
                let message = format!("“{}” is missing", field.name());
                let hint = format!("Add {} = \"…\" with a name.", field.key);
                let problem = self.problem(BAD_VALUE, item.span(), message, &hint);
                self.problems.push(problem.about(field.key));
            }
        }
        values
    }

    pub(crate) fn unknown_keys(&mut self, table: &dyn TableLike, known: Vec<&str>) {
        for (key, _) in table.iter() {
            if !known.iter().any(|own| own.eq_ignore_ascii_case(key)) {
                let at = table.key(key).and_then(toml_edit::Key::span);
                let hint = format!("The keys here are {}.", known.join(", "));
                let message = format!("The key “{key}” means nothing here");
                let problem = self.problem(UNKNOWN_KEY, at, message, &hint).about(key);
                let unused = known.iter().filter(|own| lookup(table, own).is_none());
                (self.problems).push(suggest(problem, key, unused.copied(), str::to_owned));
            }
        }
    }

    fn value(&mut self, field: &Field, sort: &Sort, item: &Item) -> Value {
        let (value, is_sound) = self.convert(field, sort, item).unwrap_or((sort.blank(), false));
        if !is_sound {
            let message = format!("“{}” must be {}", field.name(), wanted(sort));
            let dice = (*sort == Sort::Dice).then(|| value.text().parse::<Roll>().err());
            let hint = match dice.flatten() {
                Some(why) => why.to_string(),
                None => format!("Correct the value. {}", field.help),
            };
            let mut problem = self.problem(BAD_VALUE, item.span(), message, hint.trim());
            if let (Sort::OneOf(texts), Some(word)) = (sort, item.as_str()) {
                problem = suggest(problem, word, texts.iter().copied(), quoted);
            }
            self.problems.push(problem.about(field.key));
        }
        value
    }

    /// The nearest sound value, and whether that is the one written.
    fn convert(&mut self, field: &Field, sort: &Sort, item: &Item) -> Option<(Value, bool)> {
        let value = match *sort {
            Sort::Line if item.is_integer() => item.as_integer()?.to_string().into(),
            Sort::Line => {
                let text = item.as_str()?;
                return Some((text.replace('\n', " ").into(), !text.contains('\n')));
            }
            Sort::Dice => {
                let (text, _) = self.convert(field, &Sort::Line, item)?;
                let is_sound = text.text().parse::<Roll>().is_ok();
                return Some((text, is_sound));
            }
            Sort::Prose => item.as_str()?.into(),
            Sort::Flag => item.as_bool()?.into(),
            Sort::Position(_) => item.as_integer()?.into(),
            Sort::Number(least, most) => {
                let number = item.as_integer()?;
                let held = number.clamp(least, most);
                return Some((held.into(), held == number));
            }
            Sort::OneOf(texts) => {
                let text = item.as_str()?;
                (*texts.iter().find(|own| same_name(own, text))?).into()
            }
            Sort::OptionalName(_) if item.as_str()?.trim().is_empty() => "".into(),
            Sort::Name(target) | Sort::OptionalName(target) => {
                self.mentions.push(Mention {
                    record: self.record,
                    target,
                    name: item.as_str()?.into(),
                    span: self.source.extent(item)?,
                    label: field.label.to_lowercase(),
                });
                item.as_str()?.into()
            }
            Sort::List { item: of, most, .. } => {
                let items = elements(item)?;
                let values = items.iter().map(|item| self.value(field, of, item));
                return Some((values.collect(), items.len() <= most));
            }
            Sort::Group(fields) => self.group(fields, item)?,
        };
        Some((value, true))
    }

    fn group(&mut self, fields: &[Field], item: &Item) -> Option<Value> {
        self.unknown_keys(item.as_table_like()?, fields.iter().map(|f| f.key).collect());
        let blanks: Vec<_> = fields.iter().map(|field| field.sort.blank()).collect();
        let first = self.mentions.len();
        let values = self.values(fields, item, &blanks);
        if let Some((field, value)) = fields.iter().zip(&values).find(|(f, _)| f.is_column) {
            for mention in self.mentions.iter_mut().skip(first) {
                mention.label = match field.label.ends_with("(%)") {
                    true => format!("{}%", value.number()),
                    false => format!("{} {}", field.label.to_lowercase(), value.number()),
                };
            }
        }
        Some(Value::List(values))
    }
}
