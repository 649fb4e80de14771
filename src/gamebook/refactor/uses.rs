//! Every place in which a name stands.

use std::cell::LazyCell;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::free_text::{FreeText, Genre, passages};
use super::{Sort, Thing};
use crate::files::{Files, Query, Search};
use crate::gamebook::format::Role;
use crate::gamebook::model::{Book, Matter, Origin};
use crate::gamebook::wording::{Citation, Standing};
use crate::text::{Span, fold, natural_order, same_name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Use {
    /// As the folder spells it.
    pub file: String,
    pub span: Span,
    pub manner: Manner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// In a link, an event or a list.
    Written(Role),
    /// Prose such as "turn to 84", in a scene that links there.
    Spoken,
    /// Other prose, which may mean something else.
    Mentioned,
    Answer,
    Unparsed,
}

impl Manner {
    /// Whether the name surely means the thing.
    pub(crate) fn is_sure(self) -> bool {
        matches!(self, Self::Written(_) | Self::Spoken)
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Written(Role::Scene) => "leads there",
            Self::Written(Role::LearnedScene | Role::ReferenceLearned) => "learned",
            Self::Written(Role::ReferenceFollowed) => "followed",
            Self::Written(Role::ItemDeclared | Role::QuantityDeclared) => "declared",
            Self::Written(Role::ItemGained) => "gained",
            Self::Written(Role::ItemLost) => "lost",
            Self::Written(Role::MarkSet) => "marked",
            Self::Written(Role::MarkCleared) => "unmarked",
            Self::Written(Role::QuantityChanged | Role::QuantityWithBase) => "changed",
            Self::Written(_) => "tested",
            Self::Spoken => "sends the reader there",
            Self::Mentioned => "in the text",
            Self::Answer => "in a puzzle's answer",
            Self::Unparsed => "in a line that cannot be read",
        }
    }

    fn of(genre: Genre) -> Self {
        match genre {
            Genre::Prose => Self::Mentioned,
            Genre::Answer => Self::Answer,
            Genre::Unparsed => Self::Unparsed,
        }
    }
}

impl Use {
    fn new(files: &Files, source: Origin, span: Span, manner: Manner) -> Self {
        let file = files.spelling(&source.file()).to_owned();
        Self { file, span, manner }
    }

    fn order(&self, other: &Self) -> std::cmp::Ordering {
        natural_order(&self.file, &other.file).then(self.span.start.cmp(&other.span.start))
    }
}

/// The uses of a thing, by file and place.
pub fn uses(book: &Book, files: &Files, thing: &Thing) -> Vec<Use> {
    if thing.sort == Sort::Scene {
        let found = scene_uses(book, files, |name| same_name(name, &thing.name));
        return found.into_iter().map(|(_, found)| found).collect();
    }
    let written = book.mentions().filter(|(_, mention)| thing.is_in(mention));
    let mut found: Vec<_> = written
        .map(|(source, m)| Use::new(files, source, m.span, Manner::Written(m.role)))
        .collect();
    let query = Query { text: thing.name.clone(), whole_word: true, ..Query::default() };
    if let Ok(search) = Search::new(&query) {
        // A puzzle's line may test for the thing as well.
        let known: FxHashSet<_> = (found.iter().map(|u| (u.file.clone(), u.span.start))).collect();
        for passage in passages(book, files) {
            let manner = Manner::of(passage.genre);
            let loose = (search.spans(passage.text))
                .map(|span| Use::new(files, passage.source, passage.locate(span), manner));
            found.extend(loose.filter(|u| !known.contains(&(u.file.clone(), u.span.start))));
        }
    }
    found.sort_by(Use::order);
    found
}

/// The uses of the wanted scenes, each with the scene's name. A number that prose seems to send
/// the reader to counts as a scene, even if nothing else knows of it.
pub(super) fn scene_uses(
    book: &Book,
    files: &Files,
    wanted: impl Fn(&str) -> bool + Sync,
) -> Vec<(String, Use)> {
    let written = book.mentions().filter(|(_, m)| m.role.is_scene());
    let names = SceneNames::new(book);
    let mut found: Vec<_> = (written.filter(|(_, m)| wanted(&m.name)))
        .map(|(source, m)| {
            let found = Use::new(files, source, m.span, Manner::Written(m.role));
            (m.name.clone(), found)
        })
        .collect();
    let in_passage = |passage: &FreeText| {
        let find = |word: &str| {
            let name = names.find(word).or(is_number(word).then_some(word))?;
            Some(wanted(name).then(|| name.to_owned()))
        };
        let words = passage.known_words(find).into_iter();
        let sure = LazyCell::new(|| sure_citations(book, passage));
        let uses = words.filter_map(|(word, name)| {
            let is_reference =
                || book.wording().is_reference(passage.text, word.span.start, word.span.end);
            let name = name.filter(|name| names.find(name).is_some() || is_reference())?;
            let manner = if sure.iter().any(|citation| citation.range == word.span.range()) {
                Manner::Spoken
            } else {
                Manner::of(passage.genre)
            };
            let span = passage.locate(word.span);
            Some((name, Use::new(files, passage.source, span, manner)))
        });
        uses.collect::<Vec<_>>()
    };
    found.par_extend(passages(book, files).par_iter().flat_map_iter(in_passage));
    found.par_sort_by(|a, b| a.1.order(&b.1));
    found
}

/// Where the passage surely sends the reader to a scene.
fn sure_citations(book: &Book, passage: &FreeText) -> Vec<Citation> {
    let linked = match passage.source {
        _ if passage.genre != Genre::Prose => return Vec::new(),
        Origin::Scene(scene, _) => book.linked(scene),
        // A page has no links to bear its words out.
        Origin::Common(file) if Matter::of(file).is_some() => {
            let cited = book.wording().references(passage.text);
            cited.iter().filter_map(|own| Some(&*book.scene(&own.scene)?.name)).collect()
        }
        Origin::Common(_) => {
            let named = book.common.rules.mentions.iter().filter(|m| m.role.is_scene());
            named.map(|m| m.name.as_str()).collect()
        }
    };
    let mut all = book.common.recogniser.citations(passage.text, &linked);
    all.retain(|citation| citation.standing == Standing::Linked);
    all
}

pub(super) fn is_number(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|b| b.is_ascii_digit())
}

/// The scenes that exist or are linked to.
struct SceneNames<'a> {
    by_name: FxHashMap<std::borrow::Cow<'a, str>, &'a str>,
    /// Prose may say 7 for the scene 007.
    by_number: FxHashMap<&'a str, &'a str>,
}

impl<'a> SceneNames<'a> {
    fn new(book: &'a Book) -> Self {
        let written = book.mentions().filter(|(_, m)| m.role.is_scene());
        let names: Vec<&str> = (written.map(|(_, mention)| &mention.name))
            .chain(book.outline().names().iter().rev())
            .map(String::as_str)
            .collect();
        let numbers = names.iter().filter(|name| is_number(name));
        Self {
            by_name: names.iter().map(|&name| (fold(name), name)).collect(),
            by_number: numbers.map(|&n| (n.trim_start_matches('0'), n)).collect(),
        }
    }

    fn find(&self, word: &str) -> Option<&'a str> {
        let padded = || self.by_number.get(word.trim_start_matches('0'));
        let found = self.by_name.get(&*fold(word));
        found.or_else(|| padded().filter(|_| is_number(word))).copied()
    }
}
