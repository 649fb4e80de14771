//! Lines by their numbers, since in these files a line's place is its meaning.

use std::borrow::Cow;

use crate::text::{Edit, Line, Span};

/// A piece of a file that outlives the reading.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct RecordLines {
    pub text: String,
    pub span: Span,
}

impl From<Line<'_>> for RecordLines {
    fn from(Line { text, span }: Line) -> Self {
        let text = text.into();
        Self { text, span }
    }
}

/// The text as far as the end of the last line that says anything, without that line's end.
pub(crate) fn body(text: &str) -> &str {
    let end = text.len();
    let span = Span { line: 1, start: 0, end };
    let said = Line { text, span }.part(0..end);
    match text[said.span.end..].find('\n') {
        _ if said.text.is_empty() => "",
        Some(blanks) => &text[..said.span.end + blanks],
        None => text,
    }
}

/// Every line of the body, with its blanks.
pub(crate) fn rows(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut next = 0;
    let numbered = (1..).zip(body(text).split_terminator('\n'));
    numbered.map(move |(line, text)| {
        let (start, end) = (next, next + text.len());
        next = end + 1;
        let span = Span { line, start, end };
        Line { text, span }
    })
}

/// How many [`rows`] there are.
pub(crate) fn row_count(text: &str) -> usize {
    let body = body(text);
    body.bytes().filter(|&byte| byte == b'\n').count() + usize::from(!body.is_empty())
}

pub(crate) fn splice(file: &str, span: Span, text: impl Into<String>) -> Edit {
    Edit::Splice { file: file.into(), range: span.range(), text: text.into() }
}

/// A text being rearranged. Places count from 0, so the place after a line is that line's number.
pub(crate) struct Rows<'a>(Vec<Cow<'a, str>>);

impl<'a> Rows<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self(text.split('\n').map(Cow::from).collect())
    }

    pub(crate) fn insert(&mut self, place: usize, rows: impl IntoIterator<Item = String>) {
        let place = place.min(self.0.len());
        self.0.splice(place..place, rows.into_iter().map(Cow::from));
    }

    /// Removes the lines from the first span's to the second's.
    pub(crate) fn remove(&mut self, first: Span, last: Span) -> Vec<String> {
        let removed = self.0.drain(first.line - 1..last.line);
        removed.map(Cow::into_owned).collect()
    }

    /// Moves such lines to what is now `place`.
    pub(crate) fn shift(&mut self, first: Span, last: Span, place: usize) {
        let moved = self.remove(first, last);
        let passed = place.saturating_sub(first.line - 1).min(moved.len());
        self.insert(place - passed, moved);
    }

    pub(crate) fn set(&mut self, span: Span, text: String) {
        self.0[span.line - 1] = text.into();
    }

    pub(crate) fn text(&self) -> String {
        self.0.join("\n")
    }
}
