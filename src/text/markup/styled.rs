//! Words as a reader sees them, with their styles.

use std::fmt;
use std::ops::{Deref, Range};

use similar::DiffOp;

use super::Lettering;
use crate::text::diff::diff;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Styled {
    text: String,
    /// Where each style begins. The text before the first is plain.
    changes: Vec<(usize, Lettering)>,
}

impl Styled {
    pub fn push(&mut self, words: &str, lettering: Lettering) {
        if !words.is_empty() && lettering != self.lettering_at(self.text.len()) {
            self.changes.push((self.text.len(), lettering));
        }
        self.text += words;
    }

    pub fn is_plain(&self) -> bool {
        self.changes.is_empty()
    }

    pub fn lettering_at(&self, at: usize) -> Lettering {
        let before = &self.changes[..self.changes.partition_point(|(start, _)| *start <= at)];
        before.last().map_or(Lettering::empty(), |(_, lettering)| *lettering)
    }

    pub fn runs(&self) -> impl Iterator<Item = (&str, Lettering)> {
        let starts = [(0, Lettering::empty())].into_iter().chain(self.changes.iter().copied());
        let ends = self.changes.iter().map(|(start, _)| *start).chain([self.text.len()]);
        let runs =
            starts.zip(ends).map(|((start, lettering), end)| (&self.text[start..end], lettering));
        runs.filter(|(words, _)| !words.is_empty())
    }

    /// Each line, without its line break.
    pub fn split_lines(&self) -> Vec<Self> {
        let mut lines = vec![Self::default()];
        for (words, lettering) in self.runs() {
            for (index, part) in words.split('\n').enumerate() {
                lines.extend((index > 0).then(Self::default));
                lines.last_mut().into_iter().for_each(|line| line.push(part, lettering));
            }
        }
        lines
    }

    /// Each paragraph, stanza, heading or break. Lines that were wrapped by hand run on.
    pub(crate) fn paragraphs(&self) -> Vec<Self> {
        let kind = |line: &Self| line.lettering_at(0) & Lettering::OF_LINES;
        let is_blank = |line: &Self| line.trim().is_empty();
        let runs_on = |above: &Self, line: &Self| {
            !is_blank(above)
                && !is_blank(line)
                && kind(above) == kind(line)
                && kind(line) != Lettering::HEADING
        };
        let joined = |lines: &[Self]| {
            let texts: Vec<_> = lines.iter().map(|line| line.trim()).collect();
            let joint = if kind(&lines[0]).is_empty() { super::line_joint(&texts) } else { "\n" };
            let mut all = Self::default();
            for line in lines {
                all.push(if all.is_empty() { "" } else { joint }, kind(line));
                line.runs().for_each(|(words, lettering)| all.push(words, lettering));
            }
            all
        };
        self.split_lines()
            .chunk_by(runs_on)
            .filter(|lines| !is_blank(&lines[0]))
            .map(joined)
            .collect()
    }

    /// Other words, each styled as it is here, wherever the two texts agree.
    #[must_use]
    pub fn lend_to(&self, text: &str) -> Self {
        if self.is_plain() {
            return text.into();
        }
        let (own, other) = (tokens(&self.text), tokens(text));
        let spell = |all: &[Range<usize>], text: &str| {
            all.iter().map(|range| text[range.clone()].to_owned()).collect::<Vec<_>>()
        };
        let mut letterings = vec![Lettering::empty(); text.len()];
        for step in diff(&spell(&own, &self.text), &spell(&other, text)) {
            let is_equal = matches!(step, DiffOp::Equal { .. });
            let (old, new) = (&own[step.old_range()], &other[step.new_range()]);
            // A word that was mended takes the style of the one that it replaces.
            let model =
                old.first().or(own.get(step.old_range().start)).map_or(0, |range| range.start);
            for (index, range) in new.iter().enumerate() {
                for (offset, letter) in text[range.clone()].char_indices() {
                    let from = if is_equal { old[index].start + offset } else { model };
                    letterings[range.start + offset..][..letter.len_utf8()]
                        .fill(self.lettering_at(from));
                }
            }
        }
        for pair in other.windows(2) {
            let shared = letterings[pair[0].end - 1] & letterings[pair[1].start];
            letterings[pair[0].end..pair[1].start].fill(shared);
        }
        let mut styled = Self::default();
        super::runs_of(&letterings)
            .for_each(|(range, lettering)| styled.push(&text[range], lettering));
        styled
    }
}

/// Each word, and each sign that is not blank.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let mut all: Vec<Range<usize>> = Vec::new();
    for (at, c) in text.char_indices().filter(|(_, c)| !c.is_whitespace()) {
        match all.last_mut() {
            Some(last) if c.is_alphanumeric() && text[..at].ends_with(char::is_alphanumeric) => {
                last.end = at + c.len_utf8()
            }
            _ => all.push(at..at + c.len_utf8()),
        }
    }
    all
}

impl Deref for Styled {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl From<&str> for Styled {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<String> for Styled {
    fn from(text: String) -> Self {
        Self { text, changes: Vec::new() }
    }
}

impl fmt::Display for Styled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.text.fmt(f)
    }
}
