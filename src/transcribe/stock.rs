//! The book's things and codewords under their names in the module, and what is known of where
//! a player comes by them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::reading::{Deed, Find, Lexicon, Power, Reading, Thing, ThingKind, are_alike};
use crate::gamebook::Possession;
use crate::gamebook::format::{
    Action, Change, Clause, Comparison, Entry, NOTHING, Rule, is_quantity_name,
};
use crate::gamebook::model::Book;
use crate::gamebook::wording::{Language, is_food};
use crate::text::same_name;

#[derive(Default)]
pub(crate) struct Stock {
    pub lexicon: Lexicon,
    /// Every item that can be found, as the module names it.
    pub items: Vec<Item>,
    /// What the reader is told to note, such as having met someone.
    records: Vec<Thing>,
    /// Items that some condition counts.
    counted: Vec<String>,
    /// What a condition on a past deed comes to, by its section and statement.
    pub recalled: FxHashMap<(String, usize), Clause>,
    /// The sections that are taken to give a thing which they only show, with its name.
    pub guessed: FxHashSet<(String, String)>,
    /// Conditions on these are left out, since they would shut off the book.
    pub waived: FxHashSet<Possession>,
    /// The player can start with a weapon.
    pub is_armed: bool,
}

pub(crate) struct Item {
    /// Two potions of one name and different strengths are two items.
    pub name: String,
    pub find: Find,
}

impl Stock {
    pub(crate) fn new(lexicon: Lexicon) -> Self {
        Self { lexicon, ..Self::default() }
    }

    /// Takes in the items of a module that is there already.
    pub(crate) fn take_over(&mut self, book: &Book, language: &Language) {
        for name in book.declared_items() {
            let find =
                Find { thing: Thing::named(name, ThingKind::Item, language), ..Find::default() };
            self.items.push(Item { name: name.into(), find });
        }
        let many = book
            .good_rules()
            .filter_map(|own| if let Rule::Many(name) = own { Some(name.clone()) } else { None });
        self.counted.extend(many);
        self.is_armed = book
            .common
            .weapons
            .value
            .0
            .iter()
            .filter_map(Entry::good)
            .any(|own| own.name != NOTHING);
    }

    /// Takes in what a section gives and asks for.
    pub(crate) fn learn(&mut self, reading: &Reading) {
        reading.finds().for_each(|find| self.register(find));
        let records = reading
            .deeds()
            .filter_map(|deed| if let Deed::Record(own) = deed { Some(own) } else { None });
        self.records.extend(records.cloned());
        let counted = reading.asked().filter(|thing| thing.count.is_some());
        let counted: Vec<_> =
            counted.filter_map(|own| self.lexicon.name_of(own)).map(String::from).collect();
        self.counted.extend(counted);
    }

    pub(crate) fn register(&mut self, find: &Find) {
        for name in self.names(&find.thing) {
            let same = self.items.iter().filter(|own| same_name(&own.find.thing.name, &name));
            let rivals = same.count();
            let is_it = |own: &&mut Item| {
                same_name(&own.find.thing.name, &name)
                    && (own.find.powers == find.powers
                        || own.find.powers.is_empty()
                        || find.powers.is_empty())
            };
            if let Some(Item { find: known, .. }) = self.items.iter_mut().find(is_it) {
                known.is_special |= find.is_special;
                known.thing.count = known.thing.count.max(find.thing.count);
                if known.powers.is_empty() {
                    known.powers.clone_from(&find.powers);
                }
                continue;
            }
            let find =
                Find { thing: Thing { name: name.clone(), ..find.thing.clone() }, ..find.clone() };
            let name = if rivals == 0 { name } else { format!("{name} {}", rivals + 1) };
            self.items.push(Item { name, find });
        }
    }

    /// What the book calls a thing that is found: all that it asks for and this would serve as.
    fn names(&self, thing: &Thing) -> Vec<String> {
        let mut names: Vec<_> = self.lexicon.served_by(thing).map(|own| own.name.clone()).collect();
        let own = self.lexicon.name_of(thing).unwrap_or(&thing.name);
        names.extend((names.is_empty() && !own.is_empty()).then(|| own.into()));
        names
    }

    /// The items that one has on finding this.
    pub(crate) fn items_in(&self, find: &Find) -> Vec<String> {
        let variant = |name: String| {
            let is_it = |own: &&Item| {
                same_name(&own.find.thing.name, &name) && own.find.powers == find.powers
            };
            self.items.iter().find(is_it).map_or(name.clone(), |own| own.name.clone())
        };
        self.names(&find.thing).into_iter().map(variant).collect()
    }

    /// Whether a player can have several.
    pub(crate) fn is_many(&self, name: &str) -> bool {
        let is_many = |Item { name: own, find }: &Item| {
            own == name
                && !find.thing.is_weapon
                && (find.thing.count.is_some() || find.powers.iter().any(Power::is_used_up))
        };
        self.counted.iter().any(|own| own == name) || self.items.iter().any(is_many)
    }

    pub(crate) fn gain(&self, find: &Find) -> Vec<Action> {
        let gain = |name: String| match find.thing.count {
            _ if is_food(&name) => {
                Action::change(&name, Change::Add, find.thing.count.unwrap_or(1))
            }
            Some(count) if self.is_many(&name) && is_quantity_name(&name) => {
                Action::change(&name, Change::Add, count)
            }
            _ => Action::Find(name),
        };
        self.items_in(find).into_iter().map(gain).collect()
    }

    /// The items of which any one is this thing.
    pub(crate) fn serving(&self, thing: &Thing) -> Vec<String> {
        let name = self.lexicon.name_of(thing).unwrap_or(&thing.name);
        let named = |is_it: &dyn Fn(&Thing) -> bool| {
            let items = self.items.iter().filter(|own| is_it(&own.find.thing));
            Some(items.map(|own| own.name.clone()).collect::<Vec<_>>())
                .filter(|all| !all.is_empty())
        };
        // "The ticket" will do for "a ticket for the coach", though no spear for a magic spear.
        let is_its_head = |own: &Thing| {
            let rest = name.strip_prefix(&own.name).and_then(|rest| rest.strip_prefix(' '));
            !thing.stands_out && rest.is_some_and(|rest| rest.starts_with(char::is_lowercase))
        };
        let exact = named(&|own| {
            same_name(&own.name, name)
                || self.lexicon.capitalises && !thing.stands_out && own.is_a(thing)
        });
        let loose = || {
            named(&|own| own.is_a(thing))
                .or_else(|| named(&is_its_head).filter(|all| all.len() == 1))
        };
        exact.or_else(loose).unwrap_or_else(|| vec![name.into()])
    }

    /// The need as a condition, or else the name of what was waived.
    pub(crate) fn clause(&self, thing: &Thing) -> Result<Clause, String> {
        let record = self.records.iter().find(|own| {
            own.is_a(thing) && self.items.iter().all(|item| !item.find.thing.is_a(thing))
        });
        if thing.kind != ThingKind::Item || record.is_some() {
            let word = &record.filter(|_| thing.kind == ThingKind::Item).unwrap_or(thing).name;
            let is_waived = self.waived.contains(&Possession::codeword(word));
            return if is_waived { Err(word.clone()) } else { Ok(Clause::marked(word)) };
        }
        let names = self.serving(thing);
        match (&names[..], thing.count) {
            ([name, ..], _) if self.waived.contains(&Possession::item(name)) => Err(name.clone()),
            ([name], Some(count))
                if is_quantity_name(name) && self.items.iter().any(|own| own.name == *name) =>
            {
                Ok(Clause::compare(name, Comparison::AtLeast, count))
            }
            _ => Ok(Clause::any(names.iter().map(|name| Clause::item(name)).collect())),
        }
    }

    /// The codeword for a past deed with these words, if the reader was told to note it.
    pub(crate) fn record_of(&self, deed: &Thing) -> Option<Clause> {
        let record = self.records.iter().find(|own| {
            deed.is_a(own)
                || own
                    .words
                    .iter()
                    .filter(|word| deed.words.iter().any(|own| are_alike(own, word)))
                    .count()
                    > 1
        })?;
        Some(Clause::marked(&record.name))
    }
}
