//! The one writer: changes only those pieces of a text whose meaning changed.

use std::ops::Range;

use super::diff::diff;
use super::{Span, lines};

/// A value or a line of a file, spelt the standard way.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Piece {
    text: String,
    place: Place,
}

/// In order of what a piece starts: nothing, a line, or an entry as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Place {
    Word,
    FurtherLine,
    Line,
    Heading,
}

impl Piece {
    fn new(text: impl ToString, place: Place) -> Self {
        let text = text.to_string();
        Self { text, place }
    }

    /// The first line of an entry.
    pub(crate) fn line(text: impl ToString) -> Self {
        Self::new(text, Place::Line)
    }

    /// A first line that is read differently for what follows it, so never equals a `line`.
    pub(crate) fn heading(text: impl ToString) -> Self {
        Self::new(text, Place::Heading)
    }

    /// A later line of the same entry.
    pub(crate) fn further_line(text: impl ToString) -> Self {
        Self::new(text, Place::FurtherLine)
    }

    /// A piece that normally follows the previous one on its line.
    pub(crate) fn word(text: impl ToString) -> Self {
        Self::new(text, Place::Word)
    }

    fn starts_line(&self) -> bool {
        self.place != Place::Word
    }
}

/// Turns `text`, in which the pieces `old` stand at `spans`, into one that holds `new`.
pub(crate) fn rewrite(text: &str, spans: &[Span], old: &[Piece], new: &[Piece]) -> String {
    let mut writer =
        Writer { text, spans: spans.iter(), copied: 0, out: String::new(), owes_break: false };
    // Whole entries are matched first, so that no entry takes over a like line of another.
    let (old, new) = (entries(&old[..old.len().min(spans.len())]), entries(new));
    for (old, new) in runs(&old, &new) {
        for index in 0..old.len().max(new.len()) {
            let [old, new] = [old, new].map(|run| run.get(index).copied().unwrap_or_default());
            writer.entry(old, new);
        }
    }
    writer.copy_to(text.len());
    writer.out
}

fn entries(pieces: &[Piece]) -> Vec<&[Piece]> {
    pieces.chunk_by(|_, next| next.place < Place::Line).collect()
}

/// Both lists cut into matching runs, each pair either equal or with nothing in common.
fn runs<'a, T: Ord + std::hash::Hash>(old: &'a [T], new: &'a [T]) -> Vec<(&'a [T], &'a [T])> {
    let take =
        |rest: &mut &'a [T], range: Range<usize>| rest.split_off(..range.len()).unwrap_or_default();
    let (mut old_rest, mut new_rest) = (old, new);
    diff(old, new)
        .iter()
        .map(|op| (take(&mut old_rest, op.old_range()), take(&mut new_rest, op.new_range())))
        .collect()
}

struct Writer<'a> {
    text: &'a str,
    /// Those of the old pieces still to come.
    spans: std::slice::Iter<'a, Span>,
    copied: usize,
    out: String,
    /// Lines were added or taken, so what shared the last one needs a line of its own.
    owes_break: bool,
}

impl Writer<'_> {
    fn entry(&mut self, old: &[Piece], new: &[Piece]) {
        if old.iter().map(Piece::starts_line).eq(new.iter().map(Piece::starts_line)) {
            return self.run(old, new);
        }
        for (old, new) in runs(old, new) {
            self.run(old, new);
        }
        self.owes_break = true;
    }

    /// Gives new pieces the places of old ones, as far as they are laid out alike.
    fn run(&mut self, old: &[Piece], new: &[Piece]) {
        let mut new = new.iter().peekable();
        for old in old {
            while old.starts_line()
                && let Some(word) = new.next_if(|piece| !piece.starts_line())
            {
                self.insert(word);
            }
            let Some(&span) = self.spans.next() else {
                break;
            };
            match new.next_if(|piece| piece.starts_line() == old.starts_line()) {
                Some(piece) if piece == old => self.replace(span, &self.text[span.range()]),
                Some(piece) => self.replace(span, &piece.text),
                None => self.remove(span),
            }
        }
        new.for_each(|piece| self.insert(piece));
    }

    fn copy_to(&mut self, end: usize) {
        if end > self.copied {
            self.out.push_str(&self.text[self.copied..end]);
            self.copied = end;
        }
    }

    /// Where the current line ends, if only blanks are left on it.
    fn blank_until(&self) -> Option<usize> {
        let rest = self.text[self.copied..].split('\n').next()?;
        lines(rest).next().is_none().then_some(self.copied + rest.len())
    }

    fn replace(&mut self, span: Span, with: &str) {
        let is_mid_line = |this: &Self| {
            !this.out.is_empty() && !this.out.ends_with('\n') && this.blank_until().is_none()
        };
        if std::mem::take(&mut self.owes_break) && is_mid_line(self) {
            self.out.push('\n');
            self.copied = span.start;
        }
        self.copy_to(span.start);
        self.out.push_str(with);
        self.copied = self.copied.max(span.end);
    }

    fn remove(&mut self, span: Span) {
        self.replace(span, "");
        let line_start = self.out.rfind('\n').map_or(0, |at| at + 1);
        let kept = lines(&self.out[line_start..]).next().map(|line| line.span);
        if let Some(kept) = kept {
            self.out.truncate(line_start + kept.end);
        } else if let Some(end) = self.blank_until() {
            // Taking the break before the line leaves the file's ending as it was.
            self.out.truncate(line_start.saturating_sub(1));
            self.copied = if line_start == 0 { (end + 1).min(self.text.len()) } else { end };
        } else {
            let rest = &self.text[self.copied..];
            self.copied += rest.len() - rest.trim_start().len();
        }
    }

    fn insert(&mut self, piece: &Piece) {
        if self.out.is_empty() {
            self.out.push_str(&piece.text);
            self.out.push('\n');
            return;
        }
        // Pieces put before the first old line each end with a break of their own.
        let at_line_start = self.out.ends_with('\n');
        if at_line_start {
            self.out.pop();
        } else if piece.starts_line() {
            match self.blank_until() {
                Some(end) => self.copy_to(end),
                None => self.owes_break = true,
            }
        }
        self.out.push(if piece.starts_line() { '\n' } else { ' ' });
        self.out.push_str(&piece.text);
        if at_line_start {
            self.out.push('\n');
        }
    }
}
