//! The book's things as a whole: the words for them, and what must be declared of them.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::character::Character;
use super::draft::{Draft, DraftScene};
use super::reading::{Lexicon, Reading, Sort, Thing, ThingKind, capital_words, proper_words};
use super::shape::{gift, gifts};
use super::standing::{is_weapon, item_rules, sort_name, sort_of};
use super::stock::Stock;
use super::write;
use crate::gamebook::Possession;
use crate::gamebook::format::{Action, Rule};
use crate::gamebook::model::Book;
use crate::gamebook::wording::{Key, Language, Passage, is_food};
use crate::text::{fold, same_name};

/// The lexicon of a book, which teaches its own words: what its conditions ask for shows how it
/// writes things, and with that its other things can be told. `known` are declared already.
pub(crate) fn learn_words<'a, P: ParallelIterator<Item = Passage<'a>>>(
    mut known: Vec<Thing>,
    mut given: Vec<Thing>,
    passages: impl Fn() -> P,
) -> Lexicon {
    let deals = |own: &Passage| {
        [Key::Keeps, Key::Takes, Key::Instructions, Key::Buys, Key::Drops, Key::Uses]
            .iter()
            .any(|key| own.has(*key, own.all()))
    };
    let proper = proper_words(
        passages().map(|own| (capital_words(&own), deals(&own))).collect::<Vec<_>>().into_iter(),
    );
    let lexicon = |wanted: Vec<Thing>, given: Vec<Thing>| {
        let mut lexicon = Lexicon::new(wanted, given);
        lexicon.proper.clone_from(&proper);
        lexicon
    };
    let gather = |lexicon: Lexicon| -> (Vec<Vec<Thing>>, Vec<Vec<Thing>>) {
        let readings = passages().map(|own| Reading::new(own, &lexicon));
        readings
            .map(|own| {
                (
                    own.asked().cloned().collect(),
                    own.finds().map(|find| find.thing.clone()).collect(),
                )
            })
            .unzip()
    };
    let (asked, _) = gather(lexicon(known.clone(), Vec::new()));
    let (asked, found) = gather(lexicon([known.clone(), asked.concat()].concat(), given.clone()));
    known.extend(asked.concat());
    given.extend(found.concat());
    lexicon(known, given)
}

/// A module's items and skills.
pub(crate) fn known_things(book: &Book, language: &Language) -> Vec<Thing> {
    let items = book.declared_items().map(|name| Thing::named(name, ThingKind::Item, language));
    let options =
        book.good_rules().filter(|own| matches!(own, Rule::Option { .. })).filter_map(Rule::event);
    let skills = options.flat_map(|event| &event.actions).filter_map(|action| match action {
        Action::Mark(word) => Some(Thing::named(word, ThingKind::Skill, language)),
        _ => None,
    });
    items.chain(skills).collect()
}

/// What a player can have without the sections that are being imported.
pub(crate) fn given_outside(character: &Character, book: Option<&Book>) -> FxHashSet<Possession> {
    let events = character.rules.iter().filter_map(Rule::event).flat_map(|own| &own.actions);
    let in_book =
        book.into_iter().flat_map(Book::mentions).filter_map(|(_, own)| Possession::given_by(own));
    let items = character.player.items.iter().map(|name| Possession::item(name));
    events.filter_map(gift).chain(in_book).chain(items).collect()
}

pub(crate) struct Things {
    /// Every item that some rule names.
    pub items: Vec<String>,
    pub weapons: Vec<String>,
    pub never_given: Vec<String>,
    /// The rules for the whole book that the character does not have yet.
    pub rules: Vec<Rule>,
}

impl Things {
    pub(crate) fn of(
        drafts: &[Vec<DraftScene>],
        character: &Character,
        stock: &Stock,
        book: Option<&Book>,
        language: &Language,
    ) -> Self {
        let drafts = || drafts.iter().flatten().map(|scene| &scene.draft);
        let actions = drafts()
            .flat_map(Draft::actions)
            .chain(character.rules.iter().filter_map(Rule::event).flat_map(|own| &own.actions));
        let named: FxHashSet<_> = actions
            .filter_map(|own| match own {
                Action::Find(name) | Action::Change { quantity: name, .. } => Some(&**name),
                _ => None,
            })
            .collect();
        let is_counter = |name: &str| character.rules.iter().any(|own| own.counter() == Some(name));
        let stocked = stock.items.iter().map(|own| &*own.name).filter(|name| named.contains(name));
        let own = character
            .player
            .items
            .iter()
            .map(String::as_str)
            .chain(character.food())
            .chain(stocked);
        let mut seen = FxHashSet::default();
        let items = own
            .chain(drafts().flat_map(write::items))
            .filter(|name| !is_counter(name) && seen.insert(fold(name)));
        let items: Vec<_> = items.collect();
        let new: Vec<_> = items
            .iter()
            .copied()
            .filter(|name| {
                book.is_none_or(|book| !book.declared_items().any(|own| same_name(own, name)))
            })
            .collect();
        let mut given = given_outside(character, book);
        given.extend(drafts().flat_map(gifts));
        let sorts = [Sort::Weapons, Sort::Pack, Sort::Special].into_iter().filter_map(|sort| {
            let name = sort_name(sort, language);
            let most = character.limits.iter().find(|(own, _)| *own == sort).map(|(_, most)| *most);
            let members = items
                .iter()
                .filter(|own| sort_of(stock, own, language) == sort)
                .map(|own| (*own).into());
            let is_declared = book.is_some_and(|book| book.declares_quantity(name));
            ((most.is_some() || named.contains(name)) && !is_declared).then(|| Rule::Sort {
                name: name.into(),
                most,
                members: members.collect(),
            })
        });
        let mut rules: Vec<Rule> = Vec::new();
        for rule in sorts
            .chain(item_rules(stock, &new, language))
            .chain(drafts().flat_map(|own| own.rules.clone()))
        {
            if !rules.contains(&rule) && !character.rules.contains(&rule) {
                rules.push(rule);
            }
        }
        let those = |is_meant: &dyn Fn(&str) -> bool| {
            items.iter().filter(|own| is_meant(own)).map(|own| (*own).into()).collect()
        };
        Self {
            items: those(&|_| true),
            weapons: those(&|name| stock.is_armed && is_weapon(stock, name, language)),
            never_given: those(&|name| !given.contains(&Possession::item(name)) && !is_food(name)),
            rules,
        }
    }
}
