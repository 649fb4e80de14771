//! The declared item names that would otherwise read as syntax.

use regex::Regex;

use super::phrases::after;
use crate::text::{Line, fold, lines, lookalikes};

#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    awkward: Vec<String>,
    pattern: Option<Regex>,
    /// The items of which the player can have several.
    counted: Vec<String>,
}

impl PartialEq for Vocabulary {
    fn eq(&self, other: &Self) -> bool {
        self.awkward == other.awkward && self.counted == other.counted
    }
}

impl Vocabulary {
    pub fn new<'a>(items: impl IntoIterator<Item = &'a str>) -> Self {
        let mut awkward: Vec<String> = items
            .into_iter()
            .filter(|name| name.contains(['&', '|', ':', ';']) || name.eq_ignore_ascii_case("all"))
            .map(|name| fold(name).into_owned())
            .collect();
        awkward.sort_by_key(|name| std::cmp::Reverse(name.len()));
        let names: Vec<_> =
            awkward.iter().map(|name| lookalikes(name).replace(' ', r"\s+")).collect();
        let pattern = format!(
            r"(?i)(?:\b(?:item|find|lose|wielding)\s+|^)({})\s*(?:$|[&|:;])",
            names.join("|")
        );
        let pattern = if awkward.is_empty() { None } else { Regex::new(&pattern).ok() };
        Self { awkward, pattern, counted: Vec::new() }
    }

    /// Takes in the `many` lines of the book's rules.
    pub(crate) fn counting(self, rules: &str) -> Self {
        let many = lines(rules).filter_map(|line| after(line, "many"));
        Self { counted: many.map(|name| fold(name.text).into_owned()).collect(), ..self }
    }

    pub(crate) fn counts(&self, name: &str) -> bool {
        self.counted.iter().any(|own| *own == fold(name))
    }

    pub(super) fn declares_all(&self) -> bool {
        self.awkward.iter().any(|name| name == "all")
    }

    /// Cuts the line at the first `separator` that is no part of an item's name.
    pub(super) fn split_once<'a>(
        &self,
        line: Line<'a>,
        separator: char,
    ) -> Option<(Line<'a>, Line<'a>)> {
        let in_name = |at: usize| {
            let names = self.pattern.iter().flat_map(|pattern| pattern.captures_iter(line.text));
            names.filter_map(|found| found.get(1)).any(|name| name.range().contains(&at))
        };
        let (at, _) = line.text.match_indices(separator).find(|(at, _)| !in_name(*at))?;
        Some(line.cut(at, 1))
    }

    pub(super) fn split<'a>(&self, mut line: Line<'a>, separator: char) -> Vec<Line<'a>> {
        let mut parts = Vec::new();
        while let Some((part, rest)) = self.split_once(line, separator) {
            parts.push(part);
            line = rest;
        }
        parts.push(line);
        parts
    }
}
