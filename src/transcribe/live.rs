//! A scene of an open module, read as the import would read it.

use rustc_hash::FxHashSet;

use super::Mark;
use super::character::Character;
use super::coverage::cover;
use super::draft::{Draft, DraftScene, Setting, draft};
use super::inventory::known_things;
use super::reading::{Lexicon, Reading, capital_words, proper_words};
use super::stock::Stock;
use crate::gamebook::format::Role;
use crate::gamebook::model::{Book, Scene};
use crate::gamebook::wording::{Passage, capitalised};

/// In scenes: how many show the way in which a book writes.
const SAMPLE: usize = 400;

pub(crate) struct LiveScene<'a> {
    pub book: &'a Book,
    pub scene: &'a Scene,
    pub reading: Reading<'a>,
    pub character: Character,
    pub stock: Stock,
}

impl<'a> LiveScene<'a> {
    /// `None` for a scene that only explains rules.
    pub(crate) fn new(book: &'a Book, scene: &str) -> Option<Self> {
        let scene = book.scene(scene).filter(|scene| !scene.explains_rules())?;
        let (recogniser, text) = (&book.common.recogniser, scene.words());
        let language = recogniser.language(text);
        let passage = Passage::new(text, language, &scene.prose.as_ref()?.references)
            .naming(&recogniser.sheet);
        let mut known = known_things(book, language);
        let first = Reading::new(passage.clone(), &Lexicon::new(known.clone(), Vec::new()));
        known.extend(first.asked().cloned());
        let mut stock = Stock::new(Lexicon::new(known, Vec::new()));
        stock.lexicon.capitalises = capitalises(book);
        let words =
            if stock.lexicon.capitalises { capital_words(&passage) } else { FxHashSet::default() };
        stock.lexicon.proper = proper_words(
            book.scenes().iter().take(SAMPLE).filter(|_| !words.is_empty()).map(|scene| {
                let used =
                    words.iter().filter(|word| scene.words().contains(&capitalised(word))).cloned();
                (used.collect(), scene.mentions().any(|(_, own)| own.role.is_item()))
            }),
        );
        let reading = Reading::new(passage, &stock.lexicon);
        stock.take_over(book, language);
        stock.learn(&reading);
        Some(Self { book, scene, reading, character: Character::of(book), stock })
    }

    /// The scenes that the import would make of it.
    pub(crate) fn drafted(&self) -> Vec<DraftScene> {
        let setting =
            Setting { character: &self.character, stock: &self.stock, is_taken: &|_| false };
        draft(&self.scene.name, &self.reading, &setting, false)
    }

    /// The scene's section: itself, and the scenes that were split from the same one.
    pub(crate) fn family(&self) -> Vec<&'a Scene> {
        let (outline, stem) = (self.book.outline(), section_of(&self.scene.name));
        let mut family: Vec<_> = [stem, &self.scene.name]
            .into_iter()
            .filter_map(|name| outline.find_existing(name))
            .collect();
        family.dedup();
        let mut at = 0;
        while let Some(&node) = family.get(at) {
            let next = outline
                .graph
                .successors(node)
                .iter()
                .filter(|to| section_of(outline.name(**to)) == stem && !family.contains(to));
            family.extend(next.copied().collect::<Vec<_>>());
            at += 1;
        }
        family.into_iter().filter_map(|node| Some(&**self.book.scenes().get(node)?)).collect()
    }

    pub(crate) fn marks(&self) -> Vec<Mark> {
        let rules = |scene: &Scene| Draft {
            events: scene.good_events().map(|(event, _)| event.clone()).collect(),
            links: scene.good_links().cloned().collect(),
            fight: scene.good_fight().cloned(),
            ..Draft::default()
        };
        let drafts: Vec<_> =
            self.family().into_iter().map(|own| (&*own.name, rules(own))).collect();
        let scenes: Vec<_> = drafts.iter().map(|(name, draft)| (*name, draft)).collect();
        cover(
            &self.reading,
            &self.stock.lexicon,
            &scenes,
            &self.character.rules,
            self.character.unarmed,
        )
    }
}

/// "84" for "84-won".
pub(crate) fn section_of(scene: &str) -> &str {
    let numbered = scene.split_once('-').filter(|(stem, _)| stem.parse::<u32>().is_ok());
    numbered.map_or(scene, |(stem, _)| stem)
}

/// Whether the scenes that give things mostly write them as they are declared, with capitals.
fn capitalises(book: &Book) -> bool {
    let gifts = book.scenes().iter().take(SAMPLE).flat_map(|scene| {
        let given = scene.mentions().filter(|(_, own)| own.role == Role::ItemGained);
        given.map(|(_, own)| scene.words().contains(&own.name))
    });
    let (capitals, plain): (Vec<bool>, Vec<_>) = gifts.partition(|own| *own);
    Lexicon::shows_capitals(capitals.len(), plain.len())
}

/// The words of a scene's prose that state its rules, and those that seem to state others.
pub fn marks_of(book: &Book, scene: &str) -> Vec<Mark> {
    LiveScene::new(book, scene).map(|own| own.marks()).unwrap_or_default()
}
