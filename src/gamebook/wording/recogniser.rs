//! The wording as one module uses it: with its own phrases, language and statistics.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::letters::plain_letter;
use super::source::WordingError;
use super::{Key, Language, Passage, Quantity, Reference, Wording, plain_word};
use crate::gamebook::format::{Action, Change};
use crate::text::{Span, fold};

/// A gain or loss that a scene's prose tells of.
#[derive(Clone, Debug)]
pub struct Claim {
    pub action: Action,
    pub span: Span,
    /// It may happen on only some of the ways through the scene.
    pub is_conditional: bool,
    /// The scene that its sentence goes on to name.
    pub on_way_to: Option<u32>,
}

/// The words after a "your" that stands in no condition.
#[derive(Clone, Debug)]
pub struct Owned {
    /// From the "your" on.
    span: Span,
    /// Folded, with one space between them.
    words: String,
}

impl Owned {
    /// Each name that the words may be, longest first.
    pub(crate) fn names(&self) -> impl Iterator<Item = (&str, Span)> {
        let ends = self.words.rmatch_indices(' ').map(|(at, _)| at);
        let less = |end: usize| Span {
            end: self.span.end.saturating_sub(self.words.len() - end).max(self.span.start),
            ..self.span
        };
        [self.words.len()].into_iter().chain(ends).map(move |end| (&self.words[..end], less(end)))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Recogniser {
    pub wording: Arc<Wording>,
    pub sheet: Vec<Quantity>,
    /// Why the module's own wording is not in use.
    pub fault: Option<WordingError>,
    own_text: String,
    /// The module's, if there is wording for it.
    language: Option<String>,
    /// The first word of each quantity's names, without which a line needs no closer look.
    names: FxHashSet<String>,
    /// For a first letter, a bit for each length that such a word has.
    lengths: Vec<u32>,
    /// Words such as "your", and such as "if".
    possessives: Vec<String>,
    ifs: Vec<String>,
}

/// Equal when they recognise the same.
impl PartialEq for Recogniser {
    fn eq(&self, other: &Self) -> bool {
        (&self.own_text, &self.language, &self.sheet)
            == (&other.own_text, &other.language, &other.sheet)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// A word's place in `Recogniser::lengths`.
fn shape(word: &str) -> (usize, u32) {
    let first = word.chars().next().map_or(0, |c| plain_letter(c) as usize);
    (first % 128, 1 << (word.chars().count() % 32))
}

impl Recogniser {
    pub(crate) fn new(own_text: &str, language: &str, sheet: Vec<Quantity>) -> Self {
        let own = Wording::with(own_text);
        let fault = own.as_ref().err().cloned();
        let wording = own.unwrap_or_else(|_| Wording::built_in());
        let language = wording.language(language);
        let languages = language.map_or(&wording.languages[..], std::slice::from_ref);
        let roles = sheet.iter().filter_map(|quantity| quantity.role);
        let aliases = roles.flat_map(|role| languages.iter().flat_map(move |l| l.phrases(role)));
        let names: FxHashSet<_> = aliases
            .chain(sheet.iter().map(|quantity| quantity.name.clone()))
            .filter_map(|name| words(&name).next().map(plain_word))
            .collect();
        let mut lengths = vec![0; 128];
        for (first, length) in names.iter().map(|name| shape(name)) {
            lengths[first] |= length;
        }
        let last_words = |key| {
            let phrases = languages.iter().flat_map(|own| own.phrases(key));
            let words: FxHashSet<_> = phrases
                .filter_map(|own| {
                    own.split(' ')
                        .next_back()
                        .filter(|_| key == Key::Your)
                        .or(own.split(' ').next())
                        .map(String::from)
                })
                .collect();
            words.into_iter().collect()
        };
        Self {
            possessives: last_words(Key::Your),
            ifs: last_words(Key::Ifs),
            language: language.map(|language| language.code.clone()),
            own_text: own_text.into(),
            wording,
            sheet,
            fault,
            names,
            lengths,
        }
    }

    /// The module's language, or else that of this prose.
    pub(crate) fn language(&self, prose: &str) -> &Language {
        let own = self.language.as_ref().and_then(|code| self.wording.language(code));
        own.or(self.wording.own_language()).unwrap_or_else(|| self.wording.likeliest(prose).0)
    }

    pub(super) fn names_quantity(&self, text: &str) -> bool {
        words(text).any(|word| {
            let (first, length) = shape(word);
            self.lengths[first] & length != 0 && self.names.contains(&plain_word(word))
        })
    }

    /// Each place where the prose speaks of something as the player's own.
    pub(crate) fn owned(&self, prose: &str) -> Vec<Owned> {
        const MOST_WORDS: usize = 4;
        let is_among =
            |list: &[String], word: &str| list.iter().any(|own| own.eq_ignore_ascii_case(word));
        let (mut all, mut line, mut start) = (Vec::new(), 1, 0);
        for sentence in prose.split_inclusive(['.', '!', '?', '\n']) {
            let mut at = start;
            for word in sentence.split(' ').take_while(|word| !is_among(&self.ifs, word)) {
                let first = at + word.len() + 1;
                if let Some(rest) = prose
                    .get(first..start + sentence.len())
                    .filter(|_| is_among(&self.possessives, word) && !sentence.ends_with('?'))
                {
                    let rest = rest
                        .split(|c: char| !c.is_alphabetic() && !" -'’".contains(c))
                        .next()
                        .unwrap_or_default();
                    let length: usize =
                        rest.split_inclusive(' ').take(MOST_WORDS).map(str::len).sum();
                    let name = rest[..length].trim_end();
                    let words = fold(name).into_owned();
                    all.extend((words.len() == name.len()).then(|| Owned {
                        span: Span { line, start: at, end: first + name.len() },
                        words,
                    }));
                }
                at = first;
            }
            (line, start) = (line + usize::from(sentence.ends_with('\n')), start + sentence.len());
        }
        all
    }

    pub(crate) fn claims(&self, prose: &str, references: &[Reference]) -> Vec<Claim> {
        if !self.names_quantity(prose) {
            return Vec::new();
        }
        let passage = Passage::new(prose, self.language(prose), references).naming(&self.sheet);
        let (mut claims, mut has_forked) = (Vec::new(), false);
        let (mut line, mut counted) = (1, 0);
        for sentence in passage.sentences() {
            let link = |at| passage.linked(at)?.parse::<u32>().ok();
            has_forked = has_forked
                || [Key::Ifs, Key::Rows].iter().any(|key| passage.has(*key, sentence.clone()))
                || sentence.clone().filter_map(link).count() > 1;
            if passage.quantities(sentence.clone()).next().is_none() {
                continue;
            }
            for stated in passage.changes(sentence.clone(), None) {
                let std::ops::Range { start, end } = passage.bytes(stated.stretch.clone());
                line += prose[counted..start].matches('\n').count();
                counted = start;
                claims.extend(
                    (stated.is_actual
                        && !stated.is_loose
                        && !matches!(stated.action, Action::Change { change: Change::Set, .. }))
                    .then(|| Claim {
                        action: stated.action,
                        span: Span { line, start, end },
                        is_conditional: has_forked,
                        on_way_to: (stated.stretch.end..sentence.end).find_map(link),
                    }),
                );
            }
        }
        claims
    }
}
