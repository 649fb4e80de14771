//! The book's own words: the things and skills that it names, and how it writes them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::things::{Naming, capitals_end};
use super::{Thing, ThingKind, meaningful};
use crate::gamebook::wording::{Key, Passage, Stretch, TokenKind};

/// In things. Fewer say nothing of how a book writes them.
const FEWEST_IN_CAPITALS: usize = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Lexicon {
    /// Those that are declared, asked for or surely given.
    pub things: Vec<Thing>,
    /// How many of them come first for being declared or asked for.
    wanted: usize,
    pub skills: Vec<Thing>,
    /// The book writes its things with capitals.
    pub capitalises: bool,
    /// The words with capitals that name people, peoples and places.
    pub proper: FxHashSet<String>,
}

impl Lexicon {
    /// `wanted` are declared or asked for, and `given` are taken in so many words.
    pub(crate) fn new(wanted: Vec<Thing>, given: Vec<Thing>) -> Self {
        let is_item = |own: &&Thing| own.kind == ThingKind::Item && !own.name.is_empty();
        let written = wanted.iter().chain(&given).filter(is_item);
        let (capitals, plain): (Vec<&Thing>, Vec<_>) =
            written.filter(|own| !own.stretch.is_empty()).partition(|own| own.stands_out);
        let capitalises = Self::shows_capitals(capitals.len(), plain.len());
        let mut lexicon = Self { capitalises, ..Self::default() };
        wanted.iter().for_each(|thing| lexicon.add(thing));
        lexicon.wanted = lexicon.things.len();
        given.iter().filter(|own| own.stands_out || !capitalises).for_each(|own| lexicon.add(own));
        lexicon
    }

    /// Whether so many things with capitals, and so many without, make that the book's way.
    pub(crate) fn shows_capitals(capitals: usize, plain: usize) -> bool {
        capitals >= FEWEST_IN_CAPITALS && capitals * 2 >= plain * 3
    }

    fn add(&mut self, thing: &Thing) {
        let list = match thing.kind {
            ThingKind::Item => &mut self.things,
            ThingKind::Skill => &mut self.skills,
            ThingKind::Codeword => return,
        };
        match list.iter_mut().find(|known| known.is_same(thing)) {
            _ if thing.name.is_empty() => {}
            // Of "Swords" and "Sword", the shorter is the name. A declared one stays as it is.
            Some(known) if thing.name.len() < known.name.len() && !known.stretch.is_empty() => {
                known.name.clone_from(&thing.name)
            }
            Some(_) => {}
            None => list.push(thing.clone()),
        }
    }

    /// The book's name for this very thing.
    pub(crate) fn name_of(&self, thing: &Thing) -> Option<&str> {
        self.things.iter().find(|own| own.is_same(thing)).map(|own| &*own.name)
    }

    /// What the book asks for, and this would serve as.
    pub(crate) fn served_by<'a>(&'a self, thing: &'a Thing) -> impl Iterator<Item = &'a Thing> {
        // Capitals make a name exact: a Short Sword is no Sword.
        let is_exact = self.capitalises && thing.stands_out;
        let serves =
            move |own: &&Thing| if is_exact { own.is_same(thing) } else { thing.is_a(own) };
        self.things[..self.wanted].iter().filter(serves)
    }

    /// The thing as the book knows it: itself, or the only one of which it is a part of the name.
    pub(crate) fn fullest<'a>(&'a self, thing: &'a Thing) -> Option<&'a Thing> {
        let mut fuller = self.things.iter().filter(|own| own.is_a(thing) && own.noun == thing.noun);
        if self.knows(thing) {
            Some(thing)
        } else {
            fuller.next().filter(|_| fuller.next().is_none())
        }
    }

    pub(crate) fn knows(&self, thing: &Thing) -> bool {
        self.name_of(thing).is_some() || self.served_by(thing).next().is_some()
    }

    /// Whether its capitals say that it is a thing to be carried.
    pub(crate) fn is_marked(&self, thing: &Thing) -> bool {
        self.capitalises
            && thing.stands_out
            && (thing.is_weapon
                || !self.proper.contains(&thing.noun)
                || self.served_by(thing).next().is_some())
    }

    pub(super) fn naming(&self) -> Naming {
        Naming { by_capitals: self.capitalises, ..Naming::default() }
    }

    /// The skill that is named here, with or without words such as "the Discipline of".
    pub(super) fn skill_at(&self, passage: &Passage, at: usize, limit: usize) -> Option<Thing> {
        if let Some(spell) = self.spell_at(passage, at, limit) {
            return Some(spell);
        }
        let titled = passage.words_at(Key::Skills, at, limit);
        let start = titled.unwrap_or(at);
        if start >= limit || !(titled.is_some() || passage.is_capitalised(start)) {
            return None;
        }
        let end_of = |skill: &Thing| {
            let own = (start..limit).filter(|at| !passage.is_small_word(*at) || *at == start);
            let mut own = own.zip(&skill.words);
            let is_same = |(at, word): &(usize, &String)| {
                meaningful(passage, *at..at + 1).first() == Some(word)
            };
            let matched: Vec<_> = own.by_ref().take_while(is_same).collect();
            matched.last().filter(|_| matched.len() == skill.words.len()).map(|(at, _)| at + 1)
        };
        let known = self.skills.iter().filter_map(|skill| Some((end_of(skill)?, skill)));
        if let Some((end, skill)) = known.max_by_key(|(end, _)| *end) {
            // "A Healing Potion" is no skill.
            let is_longer = end < limit && passage.is_capitalised(end) && !passage.is_link(end);
            let is_thing = is_longer || passage.is(Key::Indefinites, at.wrapping_sub(1));
            return (titled.is_some() || !is_thing)
                .then(|| Thing { stretch: at..end, ..skill.clone() });
        }
        let name = start..capitals_end(passage, start..limit);
        (titled.is_some() && passage.is_capitalised(start)).then(|| Thing {
            stretch: at..name.end,
            ..Thing::named(&passage.one_line(name), ThingKind::Skill, passage.language)
        })
    }

    /// The skill of "the fire bolt spell".
    fn spell_at(&self, passage: &Passage, at: usize, limit: usize) -> Option<Thing> {
        let is_name = |at: &usize| {
            passage.kind(*at) == Some(TokenKind::Word)
                && !passage.is_small_word(*at)
                && !passage.is(Key::Common, *at)
        };
        let is_led =
            passage.is(Key::Articles, at.wrapping_sub(1)) && !passage.is(Key::Indefinites, at - 1);
        let last = (at..limit)
            .take(3)
            .take_while(is_name)
            .skip(1)
            .find(|at| is_led && passage.is(Key::Spells, *at))?;
        let own = Thing::named(&passage.title(at..last), ThingKind::Skill, passage.language);
        let known = self.skills.iter().find(|known| known.is_same(&own)).cloned();
        Some(Thing { stretch: at..last + 1, ..known.unwrap_or(own) })
    }

    /// Every skill that the stretch names.
    pub(crate) fn skills_in(&self, passage: &Passage, mut within: Stretch) -> Vec<Thing> {
        let mut skills = Vec::new();
        while let Some(at) = within.next() {
            if let Some(skill) = self.skill_at(passage, at, within.end) {
                within.start = skill.stretch.end;
                skills.push(skill);
            }
        }
        skills
    }
}

/// The words that have a capital in the middle of a sentence.
pub(crate) fn capital_words(passage: &Passage) -> FxHashSet<String> {
    let inner = passage.sentences().into_iter().flat_map(|sentence| sentence.skip(1));
    inner
        .filter(|at| passage.is_capitalised(*at) && !passage.is(Key::Remedies, *at))
        .flat_map(|at| meaningful(passage, at..at + 1))
        .collect()
}

/// The names of people and places. They come up anywhere, while a thing comes up where things are
/// dealt with. Each section gives its words with capitals, and whether it deals with things.
pub(crate) fn proper_words(
    sections: impl Iterator<Item = (FxHashSet<String>, bool)>,
) -> FxHashSet<String> {
    let mut uses = FxHashMap::<String, [usize; 2]>::default();
    for (words, deals) in sections {
        words.into_iter().for_each(|word| uses.entry(word).or_default()[usize::from(deals)] += 1);
    }
    uses.into_iter()
        .filter(|(_, [idle, dealing])| *idle > (*dealing).max(1))
        .map(|(word, _)| word)
        .collect()
}
