//! Finding "turn to 84". It reads backwards from each number, letter by letter, so that it
//! is quick and so that spaces in the wrong places do not matter.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::language::GAP;
use super::letters::{APOSTROPHES, plain_letter};
use super::{Key, Language, plain_word};
use crate::text::Span;

/// In bytes. It keeps a long run of text from being read again and again.
const FARTHEST: usize = 300;
/// In words.
const WIDEST_GAP: usize = 4;
/// Up to this, a number in the prose is as likely a score or a roll.
pub(crate) const HIGHEST_ROLL: u32 = 12;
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
    /// Counts only where it opens a clause, as in "if not, to 47."
    Bare,
    /// Counts only where a choice is expected, as in "Turn 47."
    Weak,
    /// Counts wherever the number ends its phrase, as in "ti trovi al 47."
    Closing,
    Firm,
}

#[derive(Debug, Default)]
struct Letter {
    earlier: Vec<(char, usize)>,
    begins: Option<Strength>,
    /// It begins a word such as "paragraph", which any phrase may lead up to.
    begins_section: bool,
}

/// The roots of the two trees in `Links::letters`.
const PHRASES: usize = 0;
const SECTIONS: usize = 1;

/// The phrases, as trees of their letters from last to first.
#[derive(Debug, Default)]
pub(super) struct Links {
    letters: Vec<Letter>,
    units: FxHashSet<String>,
    /// Words such as "or" and "otherwise", after which a clause opens.
    alternatives: FxHashSet<String>,
    /// Words such as "and" and "then".
    pub joiners: FxHashSet<String>,
    /// Words such as "to".
    prepositions: FxHashSet<String>,
}

fn is_filler(c: char) -> bool {
    c.is_whitespace() || "-‑\u{AD}*_#§".contains(c)
}

/// Where each run of digits stands.
pub(crate) fn numbers(prose: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut end) = (prose.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(u8::is_ascii_digit)?;
        end = start + bytes[start..].iter().take_while(|b| b.is_ascii_digit()).count();
        Some(start..end)
    })
}

/// Whether nothing but punctuation or the line's end follows.
pub(crate) fn closes_phrase(after: &str) -> bool {
    let mut after = after.trim_start_matches([' ', '\u{A0}', '*', '_']).chars();
    after.next().is_none_or(|next| ".,;)]!?\n".contains(next))
        && !after.next().is_some_and(|next| next.is_ascii_digit())
}

/// Whether the number stands alone in brackets.
pub(crate) fn is_bracketed(prose: &str, number: &Range<usize>) -> bool {
    let before = prose[..number.start].trim_end_matches([' ', '*']);
    let after = prose[number.end..].trim_start_matches([' ', '*']);
    before.ends_with(['(', '[']) && after.starts_with([')', ']'])
}

fn is_beyond_rolls(digits: &str) -> bool {
    digits.parse().is_ok_and(|number: u32| number > HIGHEST_ROLL)
}

impl Links {
    pub(crate) fn new<'a>(languages: impl IntoIterator<Item = &'a Language>) -> Self {
        let mut links = Self {
            letters: vec![Letter::default(), Letter::default()],
            units: FxHashSet::default(),
            alternatives: FxHashSet::default(),
            joiners: FxHashSet::default(),
            prepositions: FxHashSet::default(),
        };
        for language in languages {
            let last_words = |key| {
                let phrases = language.phrases(key).into_iter();
                phrases.filter_map(|phrase| phrase.rsplit(' ').next().map(plain_word))
            };
            links.units.extend(last_words(Key::Units));
            links.joiners.extend(last_words(Key::Joiners));
            links.prepositions.extend(last_words(Key::BareLinks));
            links.alternatives.extend(last_words(Key::Or).chain(last_words(Key::Otherwise)));
            let lists = [
                (language.phrases(Key::Links), Strength::Firm),
                (language.phrases(Key::ClosingLinks), Strength::Closing),
                (language.phrases(Key::WeakLinks), Strength::Weak),
                (language.phrases(Key::BareLinks), Strength::Bare),
            ];
            for (phrases, strength) in lists {
                for phrase in phrases {
                    let first = links.add(PHRASES, &phrase);
                    let begins = &mut links.letters[first].begins;
                    *begins = Some(strength).max(*begins);
                }
            }
            for section in language.phrases(Key::Sections) {
                let first = links.add(SECTIONS, &section);
                links.letters[first].begins_section = true;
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

    pub(crate) fn references(&self, prose: &str) -> Vec<Reference> {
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
    pub(crate) fn lead(&self, prose: &str, name: &Range<usize>) -> Option<usize> {
        let is_number = prose[name.clone()].bytes().all(|b| b.is_ascii_digit());
        match self.phrase(prose, name) {
            Some((start, Strength::Firm)) => Some(start),
            // In a list on one line, the next choice follows the number.
            Some((start, Strength::Weak))
                if is_number
                    && prose[..start].trim_end().ends_with('?')
                    && prose[name.end..]
                        .split_inclusive(SENTENCE_ENDS)
                        .next()
                        .is_some_and(|next| next.ends_with('?')) =>
            {
                Some(start)
            }
            Some((start, strength))
                if is_number
                    && (closes_phrase(&prose[name.end..])
                        || strength == Strength::Closing && self.goes_on(prose, name)) =>
            {
                let before = prose[..start].trim_end_matches(' ');
                let word = before.rsplit(|c: char| !c.is_alphanumeric()).next()?;
                let is_link = match strength {
                    _ if self.alternatives.contains(&plain_word(word)) => true,
                    // A number before it makes a range, as in "dal 2 al 5".
                    Strength::Closing => !word.ends_with(|c: char| c.is_ascii_digit()),
                    Strength::Bare => word.is_empty() && is_beyond_rolls(&prose[name.clone()]),
                    _ => word.is_empty() || self.is_among_choices(prose, name),
                };
                is_link.then_some(start)
            }
            _ => (is_number
                && is_bracketed(prose, name)
                && (self.is_among_choices(prose, name) || self.is_in_list(prose, name)))
            .then_some(name.start),
        }
    }

    /// Whether another choice follows a number that is too high for a roll, as in "al 23 o al 10".
    fn goes_on(&self, prose: &str, name: &Range<usize>) -> bool {
        let next = prose[name.end..].split_whitespace().next().unwrap_or_default();
        is_beyond_rolls(&prose[name.clone()]) && self.alternatives.contains(&plain_word(next))
    }

    fn phrase(&self, prose: &str, name: &Range<usize>) -> Option<(usize, Strength)> {
        let from = prose.floor_char_boundary(name.start.saturating_sub(FARTHEST));
        let is_mark = |c: char| is_filler(c) || "([\"“‘«:".contains(c);
        let before = prose[from..name.start].trim_end_matches(is_mark);
        let before = before.strip_suffix(" '").unwrap_or(before);
        // Loose wording needs a number that looks the part.
        let may_skip = closes_phrase(&prose[name.end..]) || is_beyond_rolls(&prose[name.clone()]);
        let read = |root| self.read_back(root, prose, from..from + before.len(), may_skip);
        let found = best([read(PHRASES), read(SECTIONS)]);
        // Dashes are skipped in phrases, so an arrow's head alone would pass for the arrow.
        let is_comparison = |start: usize| {
            prose[start..].starts_with('>') && !prose[..start].ends_with(['-', '–', '—', '='])
        };
        found.filter(|(start, _)| !is_comparison(*start) && !self.is_quantity(&prose[name.end..]))
    }

    /// The strongest and then longest phrase that ends `within`, going on from the letter `at`.
    fn read_back(
        &self,
        mut at: usize,
        prose: &str,
        within: Range<usize>,
        may_skip: bool,
    ) -> Option<(usize, Strength)> {
        let (mut found, mut gapped) = (None, None);
        let letters = prose[within.clone()].char_indices().rev();
        for (offset, letter) in letters.filter(|(_, c)| !is_filler(*c)) {
            let Some(next) = self.earlier(at, plain_letter(letter)).filter(|_| letter != GAP)
            else {
                break;
            };
            at = next;
            let start = within.start + offset;
            if self.letters[at].begins_section {
                found =
                    best([found, self.read_back(PHRASES, prose, within.start..start, may_skip)]);
            }
            if letter.is_alphabetic() && !starts_word(&prose[..start]) {
                continue;
            }
            found = best([found, self.letters[at].begins.map(|strength| (start, strength))]);
            if let Some(gap) = self.earlier(at, GAP).filter(|_| may_skip) {
                let mut ends = word_ends(&prose[within.start..start]).take(WIDEST_GAP + 1);
                gapped = gapped.or_else(|| {
                    ends.find_map(|end| {
                        self.read_back(gap, prose, within.start..within.start + end, false)
                    })
                });
            }
        }
        [gapped, found].into_iter().flatten().max_by_key(|(_, strength)| *strength)
    }

    /// Whether the word may stand for a whole "turn to" that came before.
    pub(crate) fn leads_on(&self, word: &str) -> bool {
        let word = plain_word(word);
        !word.is_empty() && (self.alternatives.contains(&word) || self.prepositions.contains(&word))
    }

    pub(crate) fn is_quantity(&self, after: &str) -> bool {
        let mut following = after.chars();
        let continues = match (following.next(), following.next()) {
            (Some('.' | ',' | ':'), Some(next)) => next.is_ascii_digit(),
            (Some(next), _) => next.is_alphanumeric() || next == '%',
            (None, _) => false,
        };
        let after = after.trim_start_matches([' ', '-']);
        let word = after.split(|c: char| !c.is_alphabetic() && c != '\'').next();
        continues || word.is_some_and(|w| !w.is_empty() && self.units.contains(&plain_word(w)))
    }

    /// Whether the number's sentence is a question, has a sure link, or lists numbers in brackets.
    fn is_among_choices(&self, prose: &str, name: &Range<usize>) -> bool {
        let from = prose.floor_char_boundary(name.start.saturating_sub(FARTHEST));
        let to = prose.floor_char_boundary(name.end + FARTHEST);
        let start = prose[from..name.start].rfind(SENTENCE_ENDS);
        let end = prose[name.end..to].find(SENTENCE_ENDS).map_or(to, |at| name.end + at);
        let sentence = &prose[start.map_or(from, |at| from + at + 1)..end];
        let is_firm = |number| matches!(self.phrase(sentence, &number), Some((_, Strength::Firm)));
        let is_listed = |number: &Range<usize>| {
            is_bracketed(sentence, number)
                && is_beyond_rolls(&sentence[number.clone()])
                && number.len() < 4
        };
        prose[end..].starts_with('?')
            || numbers(sentence).filter(is_listed).nth(1).is_some()
            || numbers(sentence).any(is_firm)
    }

    /// Whether the number closes a line, below one that a sure link closes.
    fn is_in_list(&self, prose: &str, name: &Range<usize>) -> bool {
        let is_closing =
            |rest: &str| rest.trim_matches([' ', '*', ')', ']', '.', ',', ';']).is_empty();
        let to = prose.floor_char_boundary(name.end + FARTHEST);
        let from = prose.floor_char_boundary(name.start.saturating_sub(FARTHEST));
        let above = prose[from..name.start].rsplit_once('\n').map_or("", |(above, _)| above);
        prose[name.end..to].lines().next().is_some_and(is_closing)
            && numbers(above).last().is_some_and(|link| {
                is_closing(&above[link.end..])
                    && matches!(self.phrase(above, &link), Some((_, Strength::Firm)))
            })
    }
}

/// The stronger of two phrases, or else the longer.
fn best(found: [Option<(usize, Strength)>; 2]) -> Option<(usize, Strength)> {
    found.into_iter().flatten().max_by_key(|(start, strength)| (*strength, Reverse(*start)))
}

/// Where each of the last words ends, from the last back to the start of their clause.
fn word_ends(text: &str) -> impl Iterator<Item = usize> {
    let is_in_word = |c: char| c.is_alphabetic() || c == '-' || APOSTROPHES.contains(&c);
    let earlier =
        move |end: &usize| Some(text[..*end].trim_end_matches(is_in_word).trim_end().len());
    let ends = std::iter::successors(Some(text.trim_end().len()), earlier);
    ends.take_while(move |end| text[..*end].ends_with(is_in_word))
}

/// Whether a word can start after this text. None does in "cargo" or "I've".
fn starts_word(before: &str) -> bool {
    let before = before.strip_suffix(APOSTROPHES).unwrap_or(before);
    !before.ends_with(char::is_alphanumeric)
}
