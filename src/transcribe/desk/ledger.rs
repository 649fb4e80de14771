//! Where each thing, codeword and skill is given, lost and asked for.

use rustc_hash::FxHashMap;

use super::likely::likeliest_scenes;
use super::mends::{guard_every_use, open_asks};
use crate::files::Files;
use crate::gamebook::Possession;
use crate::gamebook::edit::add_event;
use crate::gamebook::format::{Action, Clause, Role};
use crate::gamebook::model::{Book, Origin};
use crate::text::{Edit, fold, natural_order, same_name};
use crate::transcribe::coverage::Sign;
use crate::transcribe::reading::{Thing, ThingKind, are_alike};
use crate::transcribe::write::declarations;

#[derive(Clone, Debug, Default)]
pub struct LedgerEntry {
    pub name: String,
    pub is_codeword: bool,
    /// It is a codeword that the player chooses at the start.
    pub is_skill: bool,
    /// It can be had from the start, or by a rule of the whole book.
    pub is_standing: bool,
    pub given: Vec<String>,
    pub lost: Vec<String>,
    pub asked: Vec<String>,
    /// The scenes whose prose asks for it, while the choice is open to all.
    pub unguarded: Vec<String>,
    /// For one that is never given: the scenes that most likely give it, and another thing that it
    /// may be a second name for.
    pub proposed: Vec<String>,
    pub twin: Option<String>,
}

const MOST_PROPOSED: usize = 2;
/// Proposals read the whole book, so only this many things get them.
const MOST_SOUGHT: usize = 30;

impl LedgerEntry {
    pub fn is_never_given(&self) -> bool {
        self.given.is_empty() && !self.is_standing
    }

    fn clause(&self) -> Clause {
        if self.is_codeword { Clause::marked(&self.name) } else { Clause::item(&self.name) }
    }
}

/// Those that are never given come first, and the rest by name.
pub fn ledger(book: &Book, files: &Files) -> Vec<LedgerEntry> {
    let mut all = FxHashMap::<_, LedgerEntry>::default();
    let is_counted = |name: &str| book.common.vocabulary.counts(name);
    for (origin, mention) in book.mentions() {
        let (name, is_codeword) = (&mention.name, mention.role.is_mark());
        let is_count = matches!(mention.role, Role::QuantityChanged | Role::QuantityCompared)
            && is_counted(name);
        if !(mention.role.is_item() || is_codeword || is_count) {
            continue;
        }
        let entry =
            all.entry((fold(name).into_owned(), is_codeword)).or_insert_with(|| LedgerEntry {
                name: name.clone(),
                is_codeword,
                is_skill: is_codeword && book.chosen_as(name).is_some(),
                ..LedgerEntry::default()
            });
        let list = match mention.role {
            Role::ItemGained | Role::MarkSet | Role::QuantityChanged => &mut entry.given,
            Role::ItemLost | Role::MarkCleared => &mut entry.lost,
            Role::ItemTested | Role::MarkTested | Role::QuantityCompared => &mut entry.asked,
            _ => continue,
        };
        match origin {
            Origin::Scene(scene, _) if list.last() != Some(&scene.name) => {
                list.push(scene.name.clone())
            }
            Origin::Scene(..) => {}
            Origin::Common(_) => entry.is_standing |= Possession::given_by(mention).is_some(),
        }
    }
    for (note, _, mark) in open_asks(book, files) {
        let Sign::Condition(_, Some(thing)) = mark.sign else { continue };
        let is_codeword = thing.kind != ThingKind::Item;
        let new =
            || LedgerEntry { name: thing.name.clone(), is_codeword, ..LedgerEntry::default() };
        all.entry((fold(&thing.name).into(), is_codeword))
            .or_insert_with(new)
            .unguarded
            .push(note.scene.clone());
    }
    let mut all: Vec<_> = all.into_values().collect();
    let is_sought = |own: &LedgerEntry| {
        own.is_never_given() && own.asked.len() + own.unguarded.len() + own.lost.len() > 0
    };
    all.sort_by(|a, b| is_sought(b).cmp(&is_sought(a)).then(natural_order(&a.name, &b.name)));
    let language =
        book.common.recogniser.language(book.scenes().first().map_or("", |own| own.words()));
    let thing = |entry: &LedgerEntry| Thing::named(&entry.name, ThingKind::Item, language);
    let given: Vec<_> = all
        .iter()
        .filter(|own| !own.is_never_given())
        .map(|own| (own.is_codeword, thing(own)))
        .collect();
    for entry in all.iter_mut().take_while(|own| is_sought(own)).take(MOST_SOUGHT) {
        let (own, askers) =
            (thing(entry), [&entry.asked[..], &entry.unguarded, &entry.lost].concat());
        let scenes = likeliest_scenes(
            book,
            &askers.iter().map(String::as_str).collect::<Vec<_>>(),
            &own.words,
        );
        entry.proposed = scenes.into_iter().take(MOST_PROPOSED).map(String::from).collect();
        let shared = |other: &Thing| {
            other
                .words
                .iter()
                .filter(|word| own.words.iter().any(|own| are_alike(own, word)))
                .count()
        };
        let twins = given
            .iter()
            .filter(|(is_codeword, other)| *is_codeword == entry.is_codeword && shared(other) > 0);
        let is_proposed = |name: &str| {
            let scenes = entry.proposed.iter().filter_map(|scene| book.scene(scene));
            scenes.flat_map(|scene| scene.mentions()).any(|(_, own)| same_name(&own.name, name))
        };
        entry.twin = twins
            .max_by_key(|(_, other)| (shared(other), is_proposed(&other.name), other.words.len()))
            .map(|(_, other)| other.name.clone());
    }
    all
}

/// The edits that make every choice which asks for the entry need it, and settle its notes. With
/// `giver`, that scene gives it. With `twin`, the choices need that thing instead.
pub fn give_and_guard(
    book: &Book,
    files: &Files,
    entry: &LedgerEntry,
    giver: Option<&str>,
    twin: Option<&str>,
) -> Vec<Edit> {
    let needed = LedgerEntry { name: twin.unwrap_or(&entry.name).into(), ..entry.clone() };
    let (guards, mut settled) = guard_every_use(book, files, &entry.name, &needed.clause());
    let gift = if entry.is_codeword {
        Action::Mark(entry.name.clone())
    } else {
        Action::Find(entry.name.clone())
    };
    let gift = giver.and_then(|scene| add_event(book, files, book.scene(scene)?, gift.into()));
    let quoted = format!("“{}”", fold(&entry.name));
    settled.extend(
        book.review.notes.iter().filter(|note| fold(&note.message).contains(&quoted)).cloned(),
    );
    let declared = declarations(
        (!entry.is_codeword).then_some(&*needed.name).into_iter(),
        Some((book, files)),
    );
    let accepted = book.review.accept(&settled).filter(|_| !settled.is_empty());
    declared.into_iter().chain(gift).chain(guards).chain(accepted).collect()
}
