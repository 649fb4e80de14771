//! The book's things, and which of them a player can come by.

use rustc_hash::FxHashSet;

use super::reading::{Deed, Need, Thing};
use crate::gamebook::format::{Action, Change, Clause};
use crate::gamebook::wording::{Language, Passage};
use crate::text::{fold, same_name};

#[derive(Default)]
pub(crate) struct Stock {
    /// Those that are declared or asked for.
    items: Vec<Thing>,
    /// The folded names of items, codewords and quantities. `None` trusts that all can be had.
    gained: Option<FxHashSet<String>>,
}

fn tick_box(scene: &str) -> String {
    format!("Box {scene}")
}

impl Stock {
    /// A stock in which anything can be had.
    pub(crate) fn new<'a>(
        declared: impl Iterator<Item = &'a str>,
        asked: impl Iterator<Item = &'a Thing>,
        language: &Language,
    ) -> Self {
        let declared = declared.map(|name| Thing::named(name, &Passage::new(name, language, &[])));
        let mut stock = Self { items: declared.collect(), gained: None };
        for thing in asked.filter(|thing| !thing.is_codeword && !thing.name.is_empty()) {
            if stock.name_of(thing).is_none() {
                stock.items.push(thing.clone());
            }
        }
        stock
    }

    /// From now on, only conditions on these names are kept.
    pub(crate) fn limit_to<'a>(&mut self, gained: impl IntoIterator<Item = &'a str>) {
        self.gained = Some(gained.into_iter().map(|name| fold(name).into_owned()).collect());
    }

    fn can_be_had(&self, name: &str) -> bool {
        self.gained.as_ref().is_none_or(|gained| gained.contains(&*fold(name)))
    }

    fn name_of(&self, thing: &Thing) -> Option<&str> {
        let is_same = |item: &&Thing| {
            same_name(&item.name, &thing.name) || (item.is_a(thing) && thing.is_a(item))
        };
        self.items.iter().find(is_same).map(|item| item.name.as_str())
    }

    /// The need as a condition, or else the name of what the book never gives.
    pub(crate) fn clause(&self, need: &Need, scene: &str) -> Result<Clause, String> {
        let mark = |word: String| (word.clone(), Clause::Mark { word, set: true });
        let (name, clause) = match need {
            Need::Tick => mark(tick_box(scene)),
            Need::Thing(thing) if thing.is_codeword => mark(thing.name.clone()),
            Need::Thing(thing) => {
                let name = self.name_of(thing).ok_or_else(|| thing.words.join(" "))?;
                (name.into(), Clause::Item { name: name.into(), carried: true })
            }
            Need::Compare(clause @ Clause::Compare { quantity, .. }) => {
                (quantity.clone(), clause.clone())
            }
            Need::Compare(clause) => return Ok(clause.clone()),
        };
        if self.can_be_had(&name) { Ok(clause) } else { Err(name) }
    }

    /// The items that one has on finding this.
    pub(crate) fn items_in(&self, thing: &Thing, is_sure: bool) -> Vec<String> {
        let known = self.items.iter().filter(|item| thing.is_a(item));
        let mut names: Vec<_> = known.map(|item| item.name.clone()).collect();
        if names.is_empty() && is_sure && !thing.name.is_empty() {
            names.push(thing.name.clone());
        }
        names
    }

    pub(crate) fn actions(&self, deed: &Deed, scene: &str) -> Vec<Action> {
        match deed {
            Deed::Act(action) => vec![action.clone()],
            Deed::Tick => vec![Action::Mark(tick_box(scene))],
            Deed::Find { thing, is_sure } => {
                self.items_in(thing, *is_sure).into_iter().map(Action::Find).collect()
            }
            Deed::Lose(thing) => {
                let names = self.items_in(thing, true).into_iter();
                names.filter(|name| self.can_be_had(name)).map(Action::Lose).collect()
            }
        }
    }
}

/// The item, codeword or quantity that the action gives.
pub(crate) fn gain(action: &Action) -> Option<&str> {
    match action {
        Action::Find(name) | Action::Mark(name) => Some(name),
        Action::Change { quantity, change: Change::Add | Change::Set, .. } => Some(quantity),
        _ => None,
    }
}
