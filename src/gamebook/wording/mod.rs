//! The one recogniser of wording such as "turn to 84" and "lose 2 STAMINA". The words
//! themselves are data, which a module can extend. Knows phrases, and never scenes.

mod changes;
mod citations;
mod figures;
mod foes;
mod keys;
mod language;
mod letters;
mod links;
mod passage;
mod pattern;
mod recogniser;
mod search;
mod sentences;
mod sheet;
mod source;
mod totals;

pub(crate) use changes::Stated;
pub(crate) use citations::{Citation, Standing, same_scene};
pub(crate) use figures::Subject;
pub(crate) use foes::{PrintedFoe, foes};
pub use keys::Key;
pub(crate) use language::Language;
pub(crate) use letters::{capitalised, plain_word};
pub(crate) use links::{HIGHEST_ROLL, Reference, closes_phrase, is_bracketed, numbers};
pub(crate) use passage::{Passage, Stretch, TokenKind};
pub(crate) use recogniser::{Claim, Owned, Recogniser};
pub(crate) use search::Hit;
pub(crate) use sheet::{GOLD, PROVISIONS, Quantity, is_food, role_of, sheet};
pub(crate) use totals::{HIGHEST_TOTAL_NAMED, Totals, runs};

use std::sync::{Arc, LazyLock};

use links::Links;
use source::{WordingError, WordingFile};

/// A module's own phrases.
pub const FILE: &str = "turnto/wording.toml";

/// Play needs nothing from a book's wording, so a playable page is smaller and quicker without it.
pub(crate) const STUDIES_PROSE: bool = !cfg!(target_family = "wasm");

const LANGUAGES: [&str; 6] = [
    include_str!("en.toml"),
    include_str!("fr.toml"),
    include_str!("es.toml"),
    include_str!("it.toml"),
    include_str!("pt.toml"),
    include_str!("de.toml"),
];
/// A language is judged on this many words.
const SAMPLE: usize = 20_000;

static SOURCES: LazyLock<Vec<WordingFile>> = LazyLock::new(|| {
    let read = |text: &&str| WordingFile::read(text).expect("the built-in wording is sound");
    LANGUAGES.iter().map(read).collect()
});

static BUILT_IN: LazyLock<Arc<Wording>> =
    LazyLock::new(|| Arc::new(Wording::new(None).expect("the built-in wording is sound")));

#[derive(Debug, Default)]
pub struct Wording {
    links: Links,
    languages: Vec<Language>,
    /// The user's phrases alone, for a language that has no others.
    pub unknown: Language,
}

impl Wording {
    pub(crate) fn built_in() -> Arc<Self> {
        BUILT_IN.clone()
    }

    /// The built-in wording, with the phrases of this file added to every language.
    pub fn with(text: &str) -> Result<Arc<Self>, WordingError> {
        if text.trim().is_empty() {
            return Ok(Self::built_in());
        }
        Self::new(Some(&WordingFile::read(text)?)).map(Arc::new)
    }

    fn new(own: Option<&WordingFile>) -> Result<Self, WordingError> {
        let is_list = |name: &str| {
            let mut phrases = SOURCES.iter().chain(own).flat_map(|source| &source.phrases);
            phrases.any(|phrase| phrase.list.eq_ignore_ascii_case(name))
        };
        let language = |code: &str| {
            let built_in = SOURCES.iter().filter(|s| s.language.as_deref() == Some(code));
            Language::new(code, &built_in.chain(own).collect::<Vec<_>>(), is_list)
        };
        let mut languages: Vec<Language> = Vec::new();
        for code in SOURCES.iter().chain(own).filter_map(|source| source.language.as_ref()) {
            if languages.iter().all(|known| known.code != *code) {
                languages.push(language(code)?);
            }
        }
        Ok(Self { links: Links::new(&languages), unknown: language("")?, languages })
    }

    /// The language for a code such as "fr" or "fr-CA".
    pub(crate) fn language(&self, code: &str) -> Option<&Language> {
        let code = code.trim().split(['-', '_']).next()?;
        let mut languages = self.languages.iter();
        languages.find(|language| language.code.eq_ignore_ascii_case(code))
    }

    /// Whether one language's phrases use all of these words.
    pub(crate) fn has_words(&self, words: &[&str]) -> bool {
        let knows = |language: &Language| words.iter().all(|word| language.id(word).is_some());
        self.languages.iter().any(knows)
    }

    /// The language that the user's file adds to the built-in ones.
    pub(crate) fn own_language(&self) -> Option<&Language> {
        self.languages.get(LANGUAGES.len())
    }

    /// The language that knows most of the text's words, and the share of them that it knows.
    pub(crate) fn likeliest(&self, text: &str) -> (&Language, f64) {
        let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let words: Vec<_> = words.take(SAMPLE).map(plain_word).collect();
        let known = self.languages.iter().map(|language| (language, language.knows(&words)));
        // Of equals the last is taken, which is then English.
        let best = known.rev().max_by_key(|(_, known)| *known);
        let (language, known) = best.unwrap_or((&self.unknown, 0));
        (language, known as f64 / words.len().max(1) as f64)
    }

    /// The numbered scenes that the prose sends the reader to, in any of the languages.
    pub(crate) fn references(&self, prose: &str) -> Vec<Reference> {
        self.links.references(prose)
    }

    /// Whether the prose sends the reader to the name that stands from `start` to `end`.
    pub(crate) fn is_reference(&self, prose: &str, start: usize, end: usize) -> bool {
        self.links.lead(prose, &(start..end)).is_some()
    }

    /// Where the words begin that send the reader to the name that stands there, if any do.
    pub(crate) fn lead(&self, prose: &str, name: &std::ops::Range<usize>) -> Option<usize> {
        self.links.lead(prose, name)
    }

    /// Whether a number counts something, going by the text that follows it.
    pub(crate) fn counts(&self, after: &str) -> bool {
        self.links.is_quantity(after)
    }

    fn is_joiner(&self, word: &str) -> bool {
        self.links.joiners.contains(&plain_word(word))
    }

    fn leads_on(&self, word: &str) -> bool {
        self.links.leads_on(word)
    }
}

/// [`Wording::references`], in the built-in wording.
pub fn references(prose: &str) -> Vec<Reference> {
    BUILT_IN.references(prose)
}

/// [`Wording::is_reference`], in the built-in wording.
pub(crate) fn is_reference(prose: &str, start: usize, end: usize) -> bool {
    BUILT_IN.is_reference(prose, start, end)
}
