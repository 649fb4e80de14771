//! An author's words as paragraphs, with each "turn to 84" made a link to the right number.

use std::ops::Range;

use super::{Medium, Teller};
use crate::kinds::Model;
use crate::kinds::gamebook::Scene;
use crate::kinds::gamebook::wording::closes_phrase;
use crate::publish::{Block, Style, Text, Voice};
use crate::text::{fold, same_name};

/// In characters. Lines that are all this long were wrapped by hand to fit a screen.
const WRAPPED: std::ops::RangeInclusive<usize> = 50..=100;

/// Joins lines that were broken only to fit a screen, and keeps those of verse and lists.
fn unwrapped(lines: &[&str]) -> String {
    let full = &lines[..lines.len().saturating_sub(1)];
    let breaks_sentence = |pair: &[&str]| {
        pair[0].ends_with(char::is_alphabetic) && pair[1].starts_with(char::is_lowercase)
    };
    let is_wrapped = lines.windows(2).any(breaks_sentence)
        && (full.iter()).all(|line| WRAPPED.contains(&line.chars().count()));
    lines.join(if is_wrapped { " " } else { "\n" })
}

impl Teller<'_> {
    pub(super) fn prose(&self, scene: &Scene) -> Vec<Block> {
        let linked: Vec<_> = self.successors(&scene.name).collect();
        let lines: Vec<_> = scene.text().lines().map(str::trim).collect();
        let paragraphs = lines.split(|line| line.is_empty());
        (paragraphs.filter(|lines| !lines.is_empty()))
            .map(|lines| Block::Paragraph(Voice::Prose, self.linked(&unwrapped(lines), &linked)))
            .collect()
    }

    /// `linked` holds the scenes that the words may call by name.
    pub(super) fn linked(&self, words: &str, linked: &[&str]) -> Text {
        let (mut text, mut copied) = (Text::default(), 0);
        for (range, scene) in self.citations(words, linked) {
            text.push(&words[copied..range.start], Style::Plain);
            // In Twine, a link in the prose would be a way on that the rules do not give.
            let is_way = linked.iter().any(|to| same_name(to, &scene));
            text.append(&if is_way || self.medium != Medium::Twine {
                self.number(&scene)
            } else {
                self.bare_number(&scene)
            });
            copied = range.end;
        }
        text.push(&words[copied..], Style::Plain);
        text
    }

    /// Each place at which the words send the reader to a scene, in order, with that scene.
    pub(super) fn citations(&self, words: &str, linked: &[&str]) -> Vec<(Range<usize>, String)> {
        let numbered = self.book.wording().references(words).into_iter();
        let cited = numbered.filter_map(|found| {
            // A mere sign before a number, as in "5 > 4", counts only if a link bears it out.
            let is_worded = words[found.lead..found.span.start].contains(char::is_alphabetic);
            let scene = self.scene_numbered(found.scene, linked);
            (is_worded || linked.contains(&&*scene)).then(|| (found.span.range(), scene))
        });
        let mut all: Vec<_> = cited.collect();
        let named = linked.iter().filter(|name| name.parse::<u64>().is_err());
        for name in named {
            let places = (words.char_indices().map(|(at, _)| at..at + name.len()))
                .filter(|range| {
                    words
                        .get(range.clone())
                        .is_some_and(|own| own.eq_ignore_ascii_case(name))
                })
                .filter(|range| self.is_cited(words, range));
            all.extend(places.map(|range| (range, (*name).to_owned())));
        }
        all.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
        all.dedup_by(|later, earlier| later.0.start < earlier.0.end);
        all
    }

    /// Prose may say 7 for the scene 007, and 007 for 7.
    fn scene_numbered(&self, number: String, linked: &[&str]) -> String {
        let plain = number.trim_start_matches('0');
        if self.book.outline().find(&number).is_some() {
            return number;
        }
        let padded = linked.iter().find(|to| to.trim_start_matches('0') == plain);
        let plain = self.book.scene(plain).map(|scene| &*scene.name);
        padded.copied().or(plain).unwrap_or(&number).to_owned()
    }

    /// "Return to camp" may be plain prose, so a name that is a plain word needs the very
    /// phrase that the book's own sentences use.
    fn is_cited(&self, words: &str, name: &Range<usize>) -> bool {
        let after = &words[name.end..];
        if after.starts_with(|c: char| c.is_alphanumeric() || c == '-' || c == '_')
            || !self
                .book
                .wording()
                .is_reference(words, name.start, name.end)
        {
            return false;
        }
        let turn = self.sentences.template("turn").split('{').next();
        let before = fold(&words[..name.start]);
        let follows_turn = turn.is_some_and(|turn| {
            (before.strip_suffix(&*fold(turn)))
                .is_some_and(|rest| !rest.ends_with(char::is_alphabetic))
        });
        !words[name.clone()].chars().all(char::is_alphabetic)
            || follows_turn && closes_phrase(after)
    }
}
