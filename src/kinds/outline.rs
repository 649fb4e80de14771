//! A module's places and the links between them, for the map, the lists and the checks.

use rustc_hash::FxHashMap;

use crate::graph::Digraph;
use crate::text::fold;

/// The nodes that exist come first, in natural order, and then those that are missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    names: Vec<String>,
    index: FxHashMap<String, usize>,
    existing: usize,
    pub graph: Digraph,
    pub start: Option<usize>,
}

impl Outline {
    /// An outline of these existing places, with no links yet.
    pub fn new(names: Vec<String>) -> Self {
        let index = names
            .iter()
            .enumerate()
            .map(|(i, name)| (fold(name).into_owned(), i))
            .collect();
        Self {
            existing: names.len(),
            names,
            index,
            ..Self::default()
        }
    }

    /// The node of this name, added as a missing one if need be.
    pub fn find_or_add(&mut self, name: &str) -> usize {
        self.find(name).unwrap_or_else(|| {
            self.index.insert(fold(name).into_owned(), self.names.len());
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.index.get(&*fold(name)).copied()
    }

    pub fn find_existing(&self, name: &str) -> Option<usize> {
        self.find(name).filter(|&node| !self.is_missing(node))
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn name(&self, node: usize) -> &str {
        &self.names[node]
    }

    pub fn existing(&self) -> usize {
        self.existing
    }

    pub fn is_missing(&self, node: usize) -> bool {
        node >= self.existing
    }

    /// Whole numbers that no place has or is linked to, lowest first.
    pub fn free_numbers(&self) -> impl Iterator<Item = String> {
        (1u64..)
            .map(|number| number.to_string())
            .filter(|name| self.find(name).is_none())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    /// The first words.
    pub summary: String,
    pub badges: Vec<Badge>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Badge {
    Start,
    Fight,
    Test,
    Puzzle,
    Item,
    Death,
    Win,
}
