//! The numbers in a shuffled book that may still mean a section by its old number.

use std::ops::Range;

use super::Medium;
use super::headings::Headings;
use super::prose::followed;
use crate::files::Files;
use crate::gamebook::format::{RULES, Rule, Target};
use crate::gamebook::model::{Book, Part};
use crate::gamebook::wording::{HIGHEST_ROLL, Key, Passage, closes_phrase, numbers, same_scene};
use crate::text::squeeze;

/// In bytes: how much is quoted on each side of a number.
const CONTEXT: usize = 24;

/// A sentence on each, with its file and line.
pub(crate) fn old_numbers(book: &Book, files: &Files, seed: u64) -> Vec<String> {
    let Ok(headings) = Headings::new(book, files, Medium::Book { shuffle: Some(seed) }) else {
        return Vec::new();
    };
    let mut all = Vec::new();
    let mut list =
        |file: &str, line: usize, words: &str, shown: Option<&[&str]>, linked: &[&str]| {
            for (range, doubt) in doubts(book, &headings, words, shown, linked) {
                let line = line + words[..range.start].matches('\n').count();
                all.push(format!("{file}:{line}: in “{}”, {doubt}.", around(words, range)));
            }
        };
    for scene in book.scenes() {
        let linked = book.linked(scene);
        list(&scene.file(Part::Text), 1, scene.words(), Some(&linked), &linked);
        for (link, span) in scene.labels() {
            let only =
                if let [Target::Scene(to)] = &link.targets[..] { vec![&**to] } else { Vec::new() };
            list(&scene.file(Part::Links), span.line, link.label(), Some(&only), &linked);
        }
    }
    let rules = &book.common.rules;
    for (rule, span) in rules.value.iter().zip(&rules.spans) {
        if let Some(Rule::AtWill { label, .. }) = rule.good() {
            list(RULES, span.line, label, None, &[]);
        }
    }
    all
}

/// `shown` holds the links by which the export reads the words, if it looks in them at all.
fn doubts(
    book: &Book,
    headings: &Headings,
    words: &str,
    shown: Option<&[&str]>,
    linked: &[&str],
) -> Vec<(Range<usize>, String)> {
    let recogniser = &book.common.recogniser;
    let followed = shown.map_or_else(Vec::new, |shown| followed(book, words, shown));
    let passage = Passage::new(words, recogniser.language(words), &[]).naming(&recogniser.sheet);
    let doubt = |range: Range<usize>| {
        let number = &words[range.clone()];
        let link = linked.iter().find(|to| same_scene(to, number));
        let scene = book.scene(link.copied().unwrap_or(number.trim_start_matches('0')))?;
        let new = Some(headings.of(&scene.name)).filter(|new| *new != number)?;
        if followed.iter().any(|own| own.range == range) {
            let doubt = || format!("{number} is printed as {new}, though no link goes there");
            return link.is_none().then(|| (range, doubt()));
        }
        let is_told = followed.iter().any(|own| same_scene(&own.scene, number));
        let after = &words[range.end..];
        let is_beyond_rolls = number.parse().is_ok_and(|own: u32| own > HIGHEST_ROLL);
        let may_be_section = recogniser.wording.is_reference(words, range.start, range.end)
            || (closes_phrase(after) && is_beyond_rolls || link.is_some() && !is_told)
                && !recogniser.wording.counts(after)
                && !is_score(&passage, range.start);
        may_be_section.then(|| {
            (range, format!("{number} is printed as it is, but that section is now {new}"))
        })
    };
    let mut found: Vec<_> = numbers(words).filter_map(doubt).collect();
    found.extend(passage.find_all(Key::Hidden, passage.all()).map(|hit| {
        (
            passage.bytes(hit.stretch()),
            "the reader works out a number, which the shuffle may have changed".into(),
        )
    }));
    found
}

/// Whether the number at this byte belongs to a statistic or to the dice.
fn is_score(passage: &Passage, byte: usize) -> bool {
    const REACH: usize = 3;
    let at = passage.tokens.partition_point(|token| token.bytes.end <= byte);
    let near = (at.saturating_sub(REACH)..at).rev().take_while(|at| !passage.is_sign(*at, ".!?"));
    let is_figure = |at: usize| passage.quantity(at).is_some() || passage.is(Key::Dice, at);
    near.into_iter().any(is_figure) || passage.digits(at.wrapping_sub(1)).is_some()
}

fn around(words: &str, range: Range<usize>) -> String {
    let from = words.floor_char_boundary(range.start.saturating_sub(CONTEXT));
    let to = words.floor_char_boundary(range.end + CONTEXT);
    let start =
        words[from..range.start].find(' ').filter(|_| from > 0).map_or(from, |at| from + at);
    let end = words[range.end..to]
        .rfind(' ')
        .filter(|_| to < words.len())
        .map_or(to, |at| range.end + at);
    squeeze(&words[start..end])
}
