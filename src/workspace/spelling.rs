//! Spell checking with the system's Hunspell dictionaries and the module's own word list.

use std::borrow::Cow;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use spellbook::Dictionary;

use super::{Workspace, dictionaries};
use crate::files::splice;
use crate::gamebook::model::{Common, Matter, Part};
use crate::text::{Document, Edit, Markup, Span, lines};

pub const WORDS: &str = "turnto/words.txt";
const HEADER: &str = "# format 1";
const MOST_SUGGESTIONS: usize = 6;

#[derive(Clone, Debug)]
pub struct Misspelling {
    pub word: String,
    pub places: Vec<(String, Span)>,
}

/// The dictionaries of one language. A word is right if any of them knows it.
pub struct Speller(Vec<Dictionary>);

impl Speller {
    pub fn load(folders: &[PathBuf], language: &str) -> Option<Self> {
        Some(Self(dictionaries::of_language(folders, language)))
            .filter(|speller| !speller.0.is_empty())
    }

    fn knows(&self, word: &str) -> bool {
        self.0
            .iter()
            .any(|dictionary| dictionary.check(word) || dictionary.check(&word.replace('’', "'")))
    }

    /// Where the words stand that neither a dictionary nor `own` knows.
    pub fn misspelt(&self, text: &str, own: &FxHashSet<String>) -> Vec<Range<usize>> {
        let is_own = |word: &str| {
            let word = word.to_lowercase().replace('’', "'");
            own.contains(&word) || word.split('\'').any(|part| part.len() > 1 && own.contains(part))
        };
        // Books print their statistics and foes in capitals.
        let is_checked = |word: &str| {
            word.chars().any(char::is_lowercase) && !word.chars().any(char::is_numeric)
        };
        words(text)
            .filter(|range| {
                let word = &text[range.clone()];
                is_checked(word) && !self.knows(word) && !is_own(word)
            })
            .collect()
    }

    pub fn suggestions(&self, word: &str) -> Vec<String> {
        let mut suggestions = Vec::new();
        self.0.iter().take(1).for_each(|dictionary| dictionary.suggest(word, &mut suggestions));
        suggestions.truncate(MOST_SUGGESTIONS);
        suggestions
    }
}

fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_apostrophe = |c: char| c == '\'' || c == '’';
    let mut next = 0;
    text.split_inclusive(move |c: char| !c.is_alphanumeric() && !is_apostrophe(c)).filter_map(
        move |piece| {
            let start = next + piece.len() - piece.trim_start_matches(is_apostrophe).len();
            next += piece.len();
            let word = text[start..next].trim_end_matches(|c: char| !c.is_alphanumeric());
            (!word.is_empty()).then_some(start..start + word.len())
        },
    )
}

/// [`Workspace::own_words`], gathered again only when their files change.
#[derive(Default)]
pub(crate) struct OwnWords {
    sources: Option<(Arc<Common>, Option<Document>)>,
    words: FxHashSet<String>,
}

impl OwnWords {
    pub(crate) fn of(&mut self, workspace: &Workspace) -> &FxHashSet<String> {
        let now =
            workspace.book().map(|book| (book.common.clone(), workspace.files.get(WORDS).cloned()));
        let both = self.sources.as_ref().zip(now.as_ref());
        if !both.is_some_and(|(then, now)| Arc::ptr_eq(&then.0, &now.0) && then.1 == now.1) {
            *self = Self { sources: now, words: workspace.own_words() };
        }
        &self.words
    }
}

impl Workspace {
    /// The module's word list and the names of its things, in lower case.
    pub fn own_words(&self) -> FxHashSet<String> {
        let listed = lines(self.files.text(WORDS))
            .map(|line| line.text)
            .filter(|line| !line.starts_with('#'));
        let names = self.book().into_iter().flat_map(|book| {
            let statistics =
                book.player().statistics.iter().map(|statistic| statistic.name.as_str());
            book.declared_items().chain(book.counters()).chain(statistics)
        });
        listed
            .chain(names)
            .flat_map(|text| words(text).map(|range| text[range].to_lowercase().replace('’', "'")))
            .collect()
    }

    /// Each unknown word of the book, with its places in the files, in the order of the book.
    pub fn misspellings(&self, speller: &Speller) -> Vec<Misspelling> {
        let (own, mut all, mut places) =
            (self.own_words(), Vec::<Misspelling>::new(), FxHashMap::default());
        let pages = Matter::ALL.map(|matter| {
            (matter.file().to_owned(), Markup::Markdown.blanked(self.files.text(matter.file())))
        });
        let scenes = || self.book().into_iter().flat_map(|book| book.scenes());
        let prose = scenes().map(|scene| (scene.file(Part::Text), 0, Cow::from(scene.words())));
        let labels = scenes().flat_map(|scene| {
            scene.labels().map(|(_, span)| {
                (
                    scene.file(Part::Links),
                    span.start,
                    Cow::from(&self.files.text(&scene.file(Part::Links))[span.range()]),
                )
            })
        });
        for (file, start, text) in
            pages.into_iter().map(|(file, text)| (file, 0, text)).chain(prose).chain(labels)
        {
            for range in speller.misspelt(&text, &own) {
                let word = text[range.clone()].to_owned();
                let index = *places.entry(word.clone()).or_insert(all.len());
                all.extend((index == all.len()).then(|| Misspelling { word, places: Vec::new() }));
                all[index].places.push((
                    file.clone(),
                    Span { line: 0, start: start + range.start, end: start + range.end },
                ));
            }
        }
        all
    }

    /// The edits that put another word in each of its places.
    pub fn respell(&self, wrong: &Misspelling, right: &str) -> Vec<Edit> {
        let edit = |places: &[(String, Span)]| {
            Edit::write(
                &places[0].0,
                splice(
                    self.files.text(&places[0].0),
                    places.iter().map(|(_, span)| (*span, right)).collect(),
                ),
            )
        };
        wrong.places.chunk_by(|a, b| a.0 == b.0).map(edit).collect()
    }

    /// The edit that adds a word to the module's list, in order so that git can merge it.
    pub fn learn_word(&self, word: &str) -> Edit {
        let text = self.files.get(WORDS).map_or(HEADER, |list| list.text());
        let mut all: Vec<&str> = text.lines().collect();
        let later = all
            .iter()
            .position(|line| !line.starts_with('#') && line.to_lowercase() > word.to_lowercase());
        all.insert(later.unwrap_or(all.len()), word);
        Edit::write(WORDS, all.join("\n") + "\n")
    }
}
