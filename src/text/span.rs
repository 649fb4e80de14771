//! Places in a text.

use std::ops::Range;

/// A stretch of a text that starts on `line`, which counts from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub line: usize,
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// From the start of this span to the end of a later one.
    pub(crate) fn through(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }
}

/// A line or a word, without the blanks around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Line<'a> {
    pub text: &'a str,
    pub span: Span,
}

impl Line<'_> {
    /// The parts before and after the `length` bytes at `at`.
    pub(crate) fn cut(self, at: usize, length: usize) -> (Self, Self) {
        (self.part(0..at), self.part(at + length..self.text.len()))
    }

    /// The part at `range` of this line's text, trimmed.
    pub(crate) fn part(self, range: Range<usize>) -> Self {
        let whole = &self.text[range.clone()];
        let text = whole.trim_matches(is_blank);
        let indent = whole.len() - whole.trim_start_matches(is_blank).len();
        let start = self.span.start + range.start + indent;
        Self { text, span: Span { line: self.span.line, start, end: start + text.len() } }
    }
}

/// White space, and the invisible marks that joining or pasting files leaves behind.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}')
}

/// The lines that are not blank.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut start = 0;
    text.split('\n').enumerate().filter_map(move |(index, text)| {
        let span = Span { line: index + 1, start, end: start + text.len() };
        start = span.end + 1;
        Some(Line { text, span }.part(0..text.len())).filter(|line| !line.text.is_empty())
    })
}

pub(crate) fn words(line: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    let mut start = 0;
    line.text.split_inclusive(is_blank).filter_map(move |word| {
        start += word.len();
        Some(line.part(start - word.len()..start)).filter(|word| !word.text.is_empty())
    })
}
