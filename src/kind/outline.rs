//! A module's places and the links between them, for the map, the lists and the checks.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::graph::Digraph;
use crate::text::fold;

/// The nodes that exist come first, in natural order, and then those that are missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    /// First, since it is what most often tells two outlines apart.
    pub graph: Digraph,
    names: Vec<String>,
    /// What people are shown in place of the names, if those are not fit for that.
    pub(crate) captions: Vec<String>,
    /// The existing nodes by folded name, and then the missing ones.
    index: Arc<FxHashMap<String, usize>>,
    missing: FxHashMap<String, usize>,
    existing: usize,
    pub start: Option<usize>,
}

impl Outline {
    /// An outline of these existing places, with no links yet.
    pub(crate) fn new(names: Vec<String>) -> Self {
        let index =
            names.iter().enumerate().map(|(i, name)| (fold(name).into_owned(), i)).collect();
        Self { existing: names.len(), names, index: Arc::new(index), ..Self::default() }
    }

    /// The same existing places, with no links yet.
    #[must_use]
    pub(crate) fn without_links(&self) -> Self {
        Self {
            names: self.names[..self.existing].to_vec(),
            index: self.index.clone(),
            existing: self.existing,
            ..Self::default()
        }
    }

    /// The node that has the name of one of `other`'s.
    pub(crate) fn namesake(&self, other: &Self, node: usize) -> Option<usize> {
        if node < other.existing && Arc::ptr_eq(&self.index, &other.index) {
            Some(node)
        } else {
            self.find(other.name(node))
        }
    }

    /// The node of this name, added as a missing one if need be.
    pub(crate) fn find_or_add(&mut self, name: &str) -> usize {
        self.find(name).unwrap_or_else(|| {
            self.missing.insert(fold(name).into_owned(), self.names.len());
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        let name = fold(name);
        self.index.get(&*name).or_else(|| self.missing.get(&*name)).copied()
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

    /// What to show for a name.
    pub(crate) fn caption<'a>(&'a self, name: &'a str) -> &'a str {
        let node = (!self.captions.is_empty()).then(|| self.find(name)).flatten();
        node.and_then(|node| self.captions.get(node)).map_or(name, |own| own)
    }

    pub fn existing(&self) -> usize {
        self.existing
    }

    pub fn is_missing(&self, node: usize) -> bool {
        node >= self.existing
    }

    /// Whole numbers that no place has or is linked to, lowest first.
    pub(crate) fn free_numbers(&self) -> impl Iterator<Item = String> {
        (1u64..).map(|number| number.to_string()).filter(|name| self.find(name).is_none())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    /// Its author's name for it, which may be empty.
    pub title: String,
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

impl Badge {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Fight => "fight",
            Self::Test => "dice",
            Self::Puzzle => "puzzle",
            Self::Item => "item",
            Self::Death => "death",
            Self::Win => "win",
        }
    }
}
