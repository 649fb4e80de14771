//! Modules made of TOML tables. A kind gives a [`Schema`] and a [`Ruleset`]; reading, the common
//! problems, every change and the map come from here.

mod blocks;
mod change;
pub(crate) mod codes;
mod graph;
mod model;
mod read;
mod record;
mod schema;
mod source;
mod write;

pub use model::Module;
pub(crate) use model::Ruleset;
pub(crate) use read::quoted;
pub(crate) use record::RecordReader;
pub(crate) use schema::{Schema, TableSchema};

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Table;
use crate::files::{ENCODING, FORMAT, Files};
use crate::problem::Problem;
use crate::text::fold;
use codes::{BAD_VALUE, DUPLICATE_NAME, EMPTY_TABLE, UNKNOWN_NAME};
use read::{Mention, Reader, suggest};
use source::Source;

/// Looking for the nearest name is slow, so only this many unknown names get a suggestion.
const MOST_SUGGESTIONS: usize = 100;

/// Every table of a module. The lists here all follow the schema's order.
pub struct Database {
    schema: &'static Schema,
    tables: Vec<Table>,
    /// Each table's records by folded title.
    titles: Vec<FxHashMap<String, usize>>,
    mentions: Vec<Vec<Mention>>,
    problems: Vec<Problem>,
    graph: graph::Graph,
}

impl Database {
    pub(crate) fn read(schema: &'static Schema, files: &Files) -> Self {
        let mut database = Self {
            schema,
            tables: Vec::new(),
            titles: Vec::new(),
            mentions: Vec::new(),
            problems: Vec::new(),
            graph: graph::Graph::default(),
        };
        let mut sources = BTreeMap::new();
        for table in schema.tables {
            let source = sources.entry(table.file).or_insert_with(|| {
                let source = Source::parse(files.spelling(table.file), files.text(table.file));
                database.check_file(table.file, &source);
                source
            });
            database.add(table, source);
        }
        database.check_mentions();
        database.offer_pruning();
        database.draw_graph();
        database
    }

    /// The records of the table of this name.
    pub(crate) fn entries<'a>(
        &'a self,
        table: &str,
    ) -> impl Iterator<Item = RecordReader<'a>> + use<'a> {
        let table = self.table(table).into_iter();
        table.flat_map(move |table| {
            (table.records.iter()).map(move |r| RecordReader::new(self, table, r))
        })
    }

    pub(crate) fn entry(&self, table: &str, record: usize) -> Option<RecordReader<'_>> {
        let table = self.table(table)?;
        Some(RecordReader::new(self, table, table.records.get(record)?))
    }

    /// The one record of a single table, which is there even when its file is not.
    pub(crate) fn single(&self, table: &str) -> RecordReader<'_> {
        (self.entry(table, 0)).expect("the schema has a single table of this name")
    }

    /// The place in its table of the record with this title.
    pub(crate) fn find(&self, table: &str, title: &str) -> Option<usize> {
        self.locate(table, title).map(|(_, record)| record)
    }

    /// Whether reading found an error, which may be the cause of others.
    pub(crate) fn has_errors(&self) -> bool {
        self.problems.iter().any(Problem::is_error)
    }

    pub(crate) fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub(crate) fn table(&self, name: &str) -> Option<&Table> {
        self.tables.get(self.schema.position(name)?)
    }

    fn locate(&self, table: &str, title: &str) -> Option<(usize, usize)> {
        let table = self.schema.position(table)?;
        Some((table, *self.titles.get(table)?.get(&*fold(title))?))
    }

    fn check_file(&mut self, file: &str, source: &Source) {
        let (None, Some(root)) = (&source.damage, source.root.as_table_like()) else {
            return self.problems.extend(source.damage.clone());
        };
        let tables = self.schema.tables.iter().filter(|table| table.file == file);
        let keys = tables.flat_map(|table| match table.key {
            "" => table.fields.iter().map(|field| field.key).collect(),
            key => vec![key],
        });
        let mut reader = Reader::new(source);
        reader.unknown_keys(root, keys.chain(["format", ENCODING]).collect());
        self.problems.append(&mut reader.problems);
        if let Some(format) = source::lookup(root, "format")
            && !format.as_integer().is_some_and(|n| (1..=FORMAT).contains(&n))
        {
            let message = format!("This version of Turnto knows no format above {FORMAT}");
            let hint = "Open the module in a newer Turnto, or correct the number.";
            let span = source.extent(format);
            (self.problems).push(Problem::new(BAD_VALUE, &source.file, span, message, hint));
        }
    }

    fn add(&mut self, schema: &TableSchema, source: &Source) {
        let mut reader = Reader::new(source);
        let table = reader.table(schema);
        let (mut titles, mut problems) = (FxHashMap::default(), reader.problems);
        let (noun, key) = (schema.noun, schema.fields.first().map_or("", |f| f.key));
        for (index, record) in table.records.iter().enumerate() {
            let (entry, title) = (RecordReader::new(self, &table, record), &record.title);
            if title.is_empty() {
                let (message, hint) = (format!("This {noun} has no name"), "Give it one.");
                let problem = entry.problem(BAD_VALUE, key, message, hint);
                if problems.iter().all(|known| known.span != problem.span) {
                    problems.push(problem);
                }
            } else if *titles.entry(fold(title).into_owned()).or_insert(index) != index {
                let message = format!("“{title}” is in {} twice", schema.name);
                let hint = format!("Change the {key} of one, or delete it.");
                problems.push(entry.problem(DUPLICATE_NAME, key, message, hint));
            }
        }
        if schema.is_required && table.records.is_empty() && !table.is_damaged {
            let message =
                format!("{} is empty, and the game needs at least one {noun}", table.name);
            let hint = format!("Add one in the table, or under [[{}]] in this file.", schema.key);
            problems.push(Problem::new(EMPTY_TABLE, &table.file, None, message, hint).about(noun));
        }
        if source.damage.is_none() {
            self.problems.append(&mut problems);
        }
        self.mentions.push(reader.mentions);
        self.titles.push(titles);
        self.tables.push(table);
    }

    fn check_mentions(&mut self) {
        let mut problems = Vec::new();
        for (table, mentions) in self.tables.iter().zip(&self.mentions) {
            for Mention { target, name, span, .. } in mentions {
                let Some(target) = self.table(target).filter(|target| {
                    let is_reported = target.records.is_empty()
                        && (self.problems.iter())
                            .any(|p| p.code == EMPTY_TABLE && p.subject == target.noun);
                    !target.is_damaged && !table.is_damaged && !is_reported
                }) else {
                    continue;
                };
                if self.find(target.name, name).is_none() {
                    let message = format!("There is no {} “{name}”", target.noun);
                    let hint = format!("Choose a name from {}, or add it there.", target.name);
                    let problem =
                        Problem::new(UNKNOWN_NAME, &table.file, Some(*span), message, hint);
                    let titles = (target.records.iter().map(|record| record.title.as_str()))
                        .take_while(|_| problems.len() < MOST_SUGGESTIONS);
                    let problem = suggest(problem.about(name), name, titles, quoted);
                    problems.push(problem);
                }
            }
        }
        self.problems.append(&mut problems);
    }
}
