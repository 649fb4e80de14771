//! Taking a line apart at its keywords and signs.

use crate::text::{Line, words};

/// The rest of the line after the words of `phrase`, if it starts with them.
pub(super) fn after<'a>(line: Line<'a>, phrase: &str) -> Option<Line<'a>> {
    let mut rest = line;
    for expected in phrase.split(' ') {
        let word = words(rest).next().filter(|word| word.text.eq_ignore_ascii_case(expected))?;
        rest = rest.part(word.text.len()..rest.text.len());
    }
    Some(rest)
}

pub(super) fn is(line: Line, phrase: &str) -> bool {
    after(line, phrase).is_some_and(|rest| rest.text.is_empty())
}

pub(super) fn split_once(line: Line<'_>, separator: char) -> Option<(Line<'_>, Line<'_>)> {
    line.text.find(separator).map(|at| line.cut(at, separator.len_utf8()))
}

/// All but the last word, and the last word.
pub(super) fn split_last(line: Line<'_>) -> Option<(Line<'_>, Line<'_>)> {
    let last = words(line).last()?;
    Some((line.part(0..last.span.start - line.span.start), last))
}

/// The label and the rest of `keyword LABEL: REST`.
pub(super) fn labelled<'a>(line: Line<'a>, keyword: &str) -> Option<(Line<'a>, Line<'a>)> {
    let (head, rest) = split_once(line, ':')?;
    Some((after(head, keyword).filter(|label| !label.text.is_empty())?, rest))
}
