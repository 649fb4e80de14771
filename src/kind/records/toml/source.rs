//! One TOML file, parsed with the place of everything in it.

use std::ops::Range;

use toml_edit::{Document, Item, TableLike};

use crate::problem::{Problem, SYNTAX};
use crate::text::{Span, plain_toml};

/// How many broken lines are passed over before the whole file is given up.
const MOST_SKIPPED: usize = 8;

pub(crate) struct Source {
    pub file: String,
    /// The file's text, byte for byte as long, without what TOML would trip over.
    pub text: String,
    pub root: Item,
    /// The first line that cannot be read. Later ones may only be its echoes.
    pub damage: Option<Problem>,
    line_starts: Vec<usize>,
}

impl Source {
    pub(crate) fn parse(file: &str, text: &str) -> Self {
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let mut source = Self {
            file: file.into(),
            text: plain_toml(text),
            root: toml_edit::table(),
            damage: None,
            line_starts: [0].into_iter().chain(breaks).collect(),
        };
        for _ in 0..MOST_SKIPPED {
            match Document::parse(source.text.as_str()) {
                Ok(document) => {
                    source.root = document.as_item().clone();
                    break;
                }
                Err(error) => source.skip(&error),
            }
        }
        source
    }

    fn skip(&mut self, error: &toml_edit::TomlError) {
        let last = self.text.trim_end().len().saturating_sub(1);
        let line = self.line_at(error.span().map_or(0, |span| span.start).min(last));
        let words = self.text.get(line.clone()).unwrap_or_default();
        let hint = if words.contains(['“', '”', '‘', '’']) {
            "Put text in straight double quotes, as in name = \"Cave Rat\"."
        } else {
            "A line looks like name = \"Cave Rat\" or level = 3, and each key stands once in a \
             record. Check the quotes, commas and brackets."
        };
        let message = format!("This line cannot be read: {}", error.message().trim());
        let span = Some(self.span(line.clone()));
        let problem = Problem::new(SYNTAX, &self.file, span, message, hint);
        self.damage.get_or_insert(problem);
        self.text.replace_range(line.clone(), &" ".repeat(line.len()));
    }

    pub(crate) fn span(&self, range: Range<usize>) -> Span {
        Span {
            line: (self.line_starts).partition_point(|&start| start <= range.start),
            start: range.start,
            end: range.end,
        }
    }

    /// The line that holds this byte, without its line break.
    pub(crate) fn line_at(&self, at: usize) -> Range<usize> {
        let next = self.line_starts.partition_point(|&start| start <= at);
        let end = (self.line_starts.get(next)).map_or(self.text.len(), |start| start - 1);
        self.line_starts[next - 1]..end
    }

    /// All of an item, with the keys under it if it is a table.
    pub(crate) fn extent(&self, item: &Item) -> Option<Span> {
        extent(item).map(|range| self.span(range))
    }
}

fn extent(item: &Item) -> Option<Range<usize>> {
    let inner: Vec<_> = match item {
        Item::Table(table) => table.iter().map(|(_, item)| extent(item)).collect(),
        Item::ArrayOfTables(_) => elements(item)?.iter().map(extent).collect(),
        _ => Vec::new(),
    };
    let ranges = inner.into_iter().chain([item.span()]).flatten();
    ranges.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
}

/// The items of a list, whether it is written in brackets or under headers.
pub(super) fn elements(item: &Item) -> Option<Vec<Item>> {
    match item {
        Item::ArrayOfTables(tables) => Some(tables.iter().cloned().map(Item::Table).collect()),
        _ => Some(item.as_array()?.iter().cloned().map(Item::Value).collect()),
    }
}

/// The item under a key, in any letter case.
pub(super) fn lookup<'a>(table: &'a dyn TableLike, key: &str) -> Option<&'a Item> {
    let mut pairs = table.iter();
    (table.get(key)).or_else(|| Some(pairs.find(|(own, _)| own.eq_ignore_ascii_case(key))?.1))
}
