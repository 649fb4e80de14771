//! An author's words as paragraphs, with each "turn to 84" made a link to the right number.

use std::ops::Range;

use super::{Medium, Teller};
use crate::gamebook::model::{Book, Scene};
use crate::gamebook::wording::{Citation, Standing, closes_phrase};
use crate::publish::document::{Block, Style, Text, Voice};
use crate::text::{Lettering, Line, Markup, Typography, fold, line_joint, lines, same_name};

/// Goes through one text from its start, and makes runs of its lines.
struct Setter<'a> {
    teller: &'a Teller<'a>,
    source: &'a str,
    runs: Vec<(Range<usize>, Lettering)>,
    citations: Vec<Citation>,
    ways: &'a [&'a str],
    typography: Typography,
    /// Where the last line ended.
    reached: usize,
}

impl<'a> Setter<'a> {
    fn new(
        teller: &'a Teller,
        source: &'a str,
        markup: Markup,
        named: &[&str],
        ways: &'a [&'a str],
    ) -> Self {
        let typographic =
            if markup == Markup::Plain { teller.book.settings().markup } else { markup };
        let (citations, typography) =
            (teller.citations(&markup.blanked(source), named), typographic.typography(&teller.tag));
        Self { teller, source, runs: markup.runs(source), citations, ways, typography, reached: 0 }
    }

    fn runs_from(&self, at: usize) -> &[(Range<usize>, Lettering)] {
        &self.runs[self.runs.partition_point(|run| run.0.end <= at)..]
    }

    fn lettering_at(&self, at: usize) -> Lettering {
        self.runs_from(at).first().map(|run| run.1).unwrap_or_default()
    }

    /// With each of its citations as the right number.
    fn line(&mut self, line: Range<usize>) -> Text {
        self.words(&mut Text::default(), line.start);
        let (mut text, first) =
            (Text::default(), self.citations.partition_point(|own| own.range.start < line.start));
        let own: Vec<_> = self.citations[first..]
            .iter()
            .take_while(|own| own.range.end <= line.end)
            .cloned()
            .collect();
        for Citation { range, scene, .. } in own {
            self.words(&mut text, range.start);
            // In Twine, a link in the prose would be a way on that the rules do not give.
            let is_way = self.teller.medium != Medium::Twine
                || self.ways.iter().any(|to| same_name(to, &scene));
            let number =
                if is_way { self.teller.number(&scene) } else { self.teller.bare_number(&scene) };
            text.append_lettered(&number, self.lettering_at(range.start) & Lettering::ITALIC);
            self.words(&mut Text::default(), range.end);
        }
        self.words(&mut text, line.end);
        text
    }

    /// Sets the words from where it has reached to `end`.
    fn words(&mut self, text: &mut Text, end: usize) {
        let start = std::mem::replace(&mut self.reached, end);
        let own: Vec<_> =
            self.runs_from(start).iter().take_while(|run| run.0.start < end).cloned().collect();
        for (run, lettering) in own.into_iter().filter(|run| !run.1.contains(Lettering::SIGN)) {
            let words =
                self.typography.set(self.source, run.start.max(start)..run.end.min(end), lettering);
            text.push_lettered(&words, Style::Plain, lettering);
        }
    }
}

impl Teller<'_> {
    pub(super) fn prose(&self, scene: &Scene) -> Vec<Block> {
        let ways: Vec<_> = self.successors(&scene.name).collect();
        self.paragraphs(scene.text(), self.book.settings().markup, &self.book.linked(scene), &ways)
    }

    /// `named` holds the scenes that the words may call by name, and `ways` those that the rules lead to.
    pub(super) fn paragraphs(
        &self,
        source: &str,
        markup: Markup,
        named: &[&str],
        ways: &[&str],
    ) -> Vec<Block> {
        let (mut setter, lines) =
            (Setter::new(self, source, markup, named, ways), lines(source).collect::<Vec<_>>());
        let kinds: Vec<_> = lines
            .iter()
            .map(|line| (*line, setter.lettering_at(line.span.start) & Lettering::OF_LINES))
            .collect();
        let runs_on = |above: &(Line, Lettering), line: &(Line, Lettering)| {
            above.0.span.line + 1 == line.0.span.line
                && above.1 == line.1
                && line.1 != Lettering::HEADING
                && [above, line].iter().all(|own| own.0.text != ">" || own.1.is_empty())
        };
        let paragraph = |lines: &[(Line, Lettering)]| {
            let kind = lines[0].1;
            let joint = if kind.is_empty() {
                line_joint(&lines.iter().map(|own| own.0.text).collect::<Vec<_>>())
            } else {
                "\n"
            };
            let texts: Vec<_> =
                lines.iter().map(|(line, _)| setter.line(line.span.range())).collect();
            let text = Some(Text::joined(&texts, joint)).filter(|own| !own.is_empty())?;
            Some(match kind {
                Lettering::BREAK => Block::Break,
                Lettering::HEADING => Block::Heading(text),
                Lettering::VERSE => Block::Paragraph(Voice::Verse, text),
                _ => Block::Paragraph(Voice::Prose, text),
            })
        };
        kinds.chunk_by(runs_on).filter_map(paragraph).collect()
    }

    /// A label. `linked` holds the scenes that its words may call by name.
    pub(super) fn linked(&self, words: &str, linked: &[&str]) -> Text {
        Setter::new(self, words, Markup::Plain, linked, linked).line(0..words.len())
    }

    /// A title or a caption.
    pub(super) fn line(&self, source: &str, markup: Markup) -> Text {
        Setter::new(self, source, markup, &[], &[]).line(0..source.len())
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
