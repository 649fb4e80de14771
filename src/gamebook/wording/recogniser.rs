//! The wording as one module uses it: with its own phrases, language and statistics.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::letters::plain_letter;
use super::source::WordingError;
use super::{Key, Language, Passage, Quantity, Reference, TokenKind, Wording, plain_word};
use crate::gamebook::format::Action;
use crate::text::Span;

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

#[derive(Clone, Debug)]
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
    lengths: [u32; 128],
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
        let mut lengths = [0; 128];
        for (first, length) in names.iter().map(|name| shape(name)) {
            lengths[first] |= length;
        }
        Self {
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

    pub(crate) fn claims(&self, prose: &str, references: &[Reference]) -> Vec<Claim> {
        if !self.names_quantity(prose) {
            return Vec::new();
        }
        let passage = Passage::new(prose, self.language(prose), references).naming(&self.sheet);
        let (mut claims, mut has_forked) = (Vec::new(), false);
        let (mut line, mut counted) = (1, 0);
        for sentence in passage.sentences() {
            let link = |at| match passage.kind(at) {
                Some(TokenKind::Link(scene)) => Some(scene),
                _ => None,
            };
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
                claims.extend(stated.is_actual.then(|| Claim {
                    action: stated.action,
                    span: Span { line, start, end },
                    is_conditional: has_forked,
                    on_way_to: (stated.stretch.end..sentence.end).find_map(link),
                }));
            }
        }
        claims
    }
}
