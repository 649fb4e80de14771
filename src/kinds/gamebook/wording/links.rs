//! Finding "turn to 84". It reads backwards from each number, letter by letter, so that it
//! is quick and so that spaces in the wrong places do not matter.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::letters::{APOSTROPHES, plain_letter, plain_word};
use super::{Key, Language};
use crate::text::Span;

/// In bytes. It keeps a long run of text from being read again and again.
const FARTHEST: usize = 300;
const SENTENCE_ENDS: [char; 4] = ['.', '!', '?', '\n'];

/// A scene's name in prose that sends the reader there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    pub scene: String,
    pub span: Span,
    /// Where the words that lead up to the name begin.
    pub lead: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    /// Counts only where a choice is expected, as in "Turn 47."
    Weak,
    Firm,
}

#[derive(Debug, Default)]
struct Letter {
    earlier: Vec<(char, usize)>,
    begins: Option<Strength>,
}

/// The phrases, as a tree of their letters from last to first.
#[derive(Debug)]
pub(super) struct Links {
    letters: Vec<Letter>,
    units: FxHashSet<String>,
}

fn is_filler(c: char) -> bool {
    c.is_whitespace() || "-‑\u{AD}*_#§".contains(c)
}

/// Where each run of digits stands.
pub fn numbers(prose: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut end) = (prose.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(u8::is_ascii_digit)?;
        end = start
            + bytes[start..]
                .iter()
                .take_while(|b| b.is_ascii_digit())
                .count();
        Some(start..end)
    })
}

/// Whether nothing but punctuation or the line's end follows.
pub fn closes_phrase(after: &str) -> bool {
    let mut after = after.trim_start_matches([' ', '\u{A0}', '*', '_']).chars();
    after.next().is_none_or(|next| ".,;)]!?\n".contains(next))
        && !after.next().is_some_and(|next| next.is_ascii_digit())
}

/// Whether the number stands alone in brackets.
pub fn is_bracketed(prose: &str, number: &Range<usize>) -> bool {
    let before = prose[..number.start].trim_end_matches([' ', '*']);
    let after = prose[number.end..].trim_start_matches([' ', '*']);
    before.ends_with(['(', '[']) && after.starts_with([')', ']'])
}

impl Links {
    pub fn new<'a>(languages: impl IntoIterator<Item = &'a Language>) -> Self {
        let mut links = Self {
            letters: vec![Letter::default()],
            units: FxHashSet::default(),
        };
        for language in languages {
            let units = language.phrases(Key::Units);
            links
                .units
                .extend(units.iter().map(|unit| plain_word(unit)));
            let (firm, weak) = (
                language.phrases(Key::Links),
                language.phrases(Key::WeakLinks),
            );
            for section in language
                .phrases(Key::Sections)
                .iter()
                .map(|s| &**s)
                .chain([""])
            {
                let from = links.add(0, section);
                for (phrases, strength) in [(&firm, Strength::Firm), (&weak, Strength::Weak)] {
                    for phrase in phrases {
                        let first = links.add(from, phrase);
                        let begins = &mut links.letters[first].begins;
                        *begins = Some(strength).max(*begins);
                    }
                }
            }
        }
        links
    }

    fn add(&mut self, from: usize, phrase: &str) -> usize {
        let letters = phrase.chars().rev().filter(|c| !is_filler(*c));
        letters.map(plain_letter).fold(from, |at, letter| {
            self.earlier(at, letter).unwrap_or_else(|| {
                let new = self.letters.len();
                self.letters.push(Letter::default());
                self.letters[at].earlier.push((letter, new));
                new
            })
        })
    }

    fn earlier(&self, at: usize, letter: char) -> Option<usize> {
        let mut known = self.letters[at].earlier.iter();
        known.find(|(c, _)| *c == letter).map(|(_, next)| *next)
    }

    pub fn references(&self, prose: &str) -> Vec<Reference> {
        let (mut line, mut counted) = (1, 0);
        let reference = |name: Range<usize>| {
            let lead = self.lead(prose, &name)?;
            let Range { start, end } = name;
            line += prose[counted..start].matches('\n').count();
            counted = start;
            Some(Reference {
                scene: prose[start..end].into(),
                span: Span { line, start, end },
                lead,
            })
        };
        numbers(prose).filter_map(reference).collect()
    }

    /// Where the words begin that send the reader to `name`, if any do.
    pub fn lead(&self, prose: &str, name: &Range<usize>) -> Option<usize> {
        let is_number = prose[name.clone()].bytes().all(|b| b.is_ascii_digit());
        match self.phrase(prose, name) {
            Some((start, Strength::Firm)) => Some(start),
            Some((start, Strength::Weak)) if is_number && closes_phrase(&prose[name.end..]) => {
                let before = prose[..start].trim_end_matches(' ');
                let opens_clause = !before.ends_with(char::is_alphanumeric);
                (opens_clause || self.is_among_choices(prose, name)).then_some(start)
            }
            _ => (is_number && is_bracketed(prose, name) && self.is_among_choices(prose, name))
                .then_some(name.start),
        }
    }

    fn phrase(&self, prose: &str, name: &Range<usize>) -> Option<(usize, Strength)> {
        let from = prose.floor_char_boundary(name.start.saturating_sub(FARTHEST));
        let is_mark = |c: char| is_filler(c) || "([\"“‘«:".contains(c);
        let before = prose[from..name.start].trim_end_matches(is_mark);
        let before = before.strip_suffix(" '").unwrap_or(before);
        let (mut at, mut found) = (0, None);
        for (offset, letter) in before.char_indices().rev().filter(|(_, c)| !is_filler(*c)) {
            let Some(next) = self.earlier(at, plain_letter(letter)) else {
                break;
            };
            at = next;
            if let Some(strength) = self.letters[at].begins
                && found.is_none_or(|(_, known)| known <= strength)
                && (!letter.is_alphabetic() || starts_word(&prose[..from + offset]))
            {
                found = Some((from + offset, strength));
            }
        }
        found.filter(|_| !self.is_quantity(&prose[name.end..]))
    }

    fn is_quantity(&self, after: &str) -> bool {
        let mut following = after.chars();
        let continues = match (following.next(), following.next()) {
            (Some('.' | ',' | ':'), Some(next)) => next.is_ascii_digit(),
            (Some(next), _) => next.is_alphanumeric() || next == '%',
            (None, _) => false,
        };
        let after = after.trim_start_matches([' ', '-']);
        let word = after
            .split(|c: char| !c.is_alphabetic() && c != '\'')
            .next();
        continues || word.is_some_and(|w| !w.is_empty() && self.units.contains(&plain_word(w)))
    }

    /// Whether the number's sentence is a question, or has a sure link.
    fn is_among_choices(&self, prose: &str, name: &Range<usize>) -> bool {
        let from = prose.floor_char_boundary(name.start.saturating_sub(FARTHEST));
        let to = prose.floor_char_boundary(name.end + FARTHEST);
        let start = prose[from..name.start].rfind(SENTENCE_ENDS);
        let end = prose[name.end..to]
            .find(SENTENCE_ENDS)
            .map_or(to, |at| name.end + at);
        let sentence = &prose[start.map_or(from, |at| from + at + 1)..end];
        let is_firm = |number| matches!(self.phrase(sentence, &number), Some((_, Strength::Firm)));
        prose[end..].starts_with('?') || numbers(sentence).any(is_firm)
    }
}

/// Whether a word can start after this text. None does in "cargo" or "I've".
fn starts_word(before: &str) -> bool {
    let before = before.strip_suffix(APOSTROPHES).unwrap_or(before);
    !before.ends_with(char::is_alphanumeric)
}
