//! An author's words as paragraphs, with each "turn to 84" made a link to the right number.

use std::ops::Range;

use super::{Medium, Teller};
use crate::gamebook::model::{Book, Scene};
use crate::gamebook::wording::{Citation, Standing, closes_phrase};
use crate::publish::document::{Block, Style, Text, Voice};
use crate::text::{Line, fold, lines, same_name};

/// In characters. Lines that are all this long were wrapped by hand to fit a screen.
const WRAPPED: std::ops::RangeInclusive<usize> = 50..=100;

/// A space for lines that were broken only to fit a screen. Verse and lists keep their breaks.
fn joint(lines: &[&str]) -> &'static str {
    let full = &lines[..lines.len().saturating_sub(1)];
    let breaks_sentence = |pair: &[&str]| {
        pair[0].ends_with(char::is_alphabetic) && pair[1].starts_with(char::is_lowercase)
    };
    let is_wrapped = lines.windows(2).any(breaks_sentence)
        && (full.iter()).all(|line| WRAPPED.contains(&line.chars().count()));
    if is_wrapped { " " } else { "\n" }
}

impl Teller<'_> {
    pub(super) fn prose(&self, scene: &Scene) -> Vec<Block> {
        let (words, linked) = (scene.text(), self.successors(&scene.name).collect::<Vec<_>>());
        let citations = self.citations(words, &self.book.linked(scene));
        let lines: Vec<_> = lines(words).collect();
        let paragraph = |lines: &[Line]| {
            let joint = joint(&lines.iter().map(|line| line.text).collect::<Vec<_>>());
            let mut text = Text::default();
            for (index, line) in lines.iter().enumerate() {
                text.push(if index == 0 { "" } else { joint }, Style::Plain);
                text.append(&self.cited(words, line.span.range(), &citations, &linked));
            }
            Block::Paragraph(Voice::Prose, text)
        };
        lines.chunk_by(|above, line| above.span.line + 1 == line.span.line).map(paragraph).collect()
    }

    /// `linked` holds the scenes that the words may call by name.
    pub(super) fn linked(&self, words: &str, linked: &[&str]) -> Text {
        self.cited(words, 0..words.len(), &self.citations(words, linked), linked)
    }

    /// A part of the words, with each of its citations as the right number.
    fn cited(
        &self,
        words: &str,
        part: Range<usize>,
        citations: &[Citation],
        linked: &[&str],
    ) -> Text {
        let (mut text, mut copied) = (Text::default(), part.start);
        let first = citations.partition_point(|own| own.range.start < part.start);
        for Citation { range, scene, .. } in
            citations[first..].iter().take_while(|own| own.range.end <= part.end)
        {
            text.push(&words[copied..range.start], Style::Plain);
            // In Twine, a link in the prose would be a way on that the rules do not give.
            let is_way = linked.iter().any(|to| same_name(to, scene));
            text.append(&if is_way || self.medium != Medium::Twine {
                self.number(scene)
            } else {
                self.bare_number(scene)
            });
            copied = range.end;
        }
        text.push(&words[copied..part.end], Style::Plain);
        text
    }

    /// Each place at which the words send the reader to a scene, in order.
    pub(super) fn citations(&self, words: &str, linked: &[&str]) -> Vec<Citation> {
        let mut all = followed(self.book, words, linked);
        all.retain(|own| !self.is_plain_word(words, &own.range));
        all
    }

    /// "Return to camp" may be plain prose, so a name that is a plain word needs the very
    /// phrase that the book's own sentences use.
    fn is_plain_word(&self, words: &str, name: &Range<usize>) -> bool {
        let follows_turn = || {
            let turn = self.sentences.template("turn").split('{').next().unwrap_or_default();
            (fold(&words[..name.start]).strip_suffix(&*fold(turn)))
                .is_some_and(|rest| !rest.ends_with(char::is_alphabetic))
        };
        words[name.clone()].chars().all(char::is_alphabetic)
            && !(follows_turn() && closes_phrase(&words[name.end..]))
    }
}

/// The citations that are printed with their sections' numbers.
pub(super) fn followed(book: &Book, words: &str, linked: &[&str]) -> Vec<Citation> {
    let mut all = book.common.recogniser.citations(words, linked);
    all.retain_mut(|own| {
        if own.standing == Standing::Unlinked && book.outline().find(&own.scene).is_none() {
            own.scene = book
                .scene(own.scene.trim_start_matches('0'))
                .map_or(&own.scene, |scene| &scene.name)
                .clone();
        }
        // A mere sign before a number, as in "5 > 4", counts only if a link bears it out.
        let is_signed =
            words[..own.range.start].trim_end().ends_with(['>', '→', '➔', '►', '(', '[']);
        own.standing == Standing::Linked || own.standing == Standing::Unlinked && !is_signed
    });
    all
}
