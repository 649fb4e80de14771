//! The one writer: changes only those pieces of a text whose meaning changed.

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::Span;

/// A value or a line of a file, spelt the standard way.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Piece {
    text: String,
    starts_line: bool,
}

impl Piece {
    pub fn line(text: impl ToString) -> Self {
        Self {
            text: text.to_string(),
            starts_line: true,
        }
    }

    /// A piece that normally follows the previous one on its line.
    pub fn word(text: impl ToString) -> Self {
        Self {
            text: text.to_string(),
            starts_line: false,
        }
    }

    fn separator(&self) -> char {
        if self.starts_line { '\n' } else { ' ' }
    }
}

/// Turns `text`, in which the pieces `old` stand at `spans`, into one that holds `new`.
pub fn rewrite(text: &str, spans: &[Span], old: &[Piece], new: &[Piece]) -> String {
    let old = &old[..old.len().min(spans.len())];
    let mut writer = Writer {
        text,
        copied: 0,
        out: String::new(),
    };
    let (mut next_old, mut next_new) = (0, 0);
    for op in capture_diff_slices(Algorithm::Myers, old, new) {
        let spans = &spans[next_old..next_old + op.old_range().len()];
        let pieces = &new[next_new..next_new + op.new_range().len()];
        next_old += spans.len();
        next_new += pieces.len();
        if let (DiffOp::Equal { .. }, Some(last)) = (op, spans.last()) {
            writer.copy_to(last.end);
            continue;
        }
        for (span, piece) in spans.iter().zip(pieces) {
            writer.replace(*span, &piece.text);
        }
        spans
            .iter()
            .skip(pieces.len())
            .for_each(|span| writer.remove(*span));
        pieces
            .iter()
            .skip(spans.len())
            .for_each(|piece| writer.insert(piece));
    }
    writer.copy_to(text.len());
    if text.is_empty() && !writer.out.is_empty() && !writer.out.ends_with('\n') {
        writer.out.push('\n');
    }
    writer.out
}

struct Writer<'a> {
    text: &'a str,
    copied: usize,
    out: String,
}

impl Writer<'_> {
    fn copy_to(&mut self, end: usize) {
        if end > self.copied {
            self.out.push_str(&self.text[self.copied..end]);
            self.copied = end;
        }
    }

    /// Where the current line ends, if only blanks are left on it.
    fn blank_until(&self) -> Option<usize> {
        let rest = self.text[self.copied..].split('\n').next()?;
        rest.trim().is_empty().then_some(self.copied + rest.len())
    }

    fn replace(&mut self, span: Span, with: &str) {
        self.copy_to(span.start);
        self.out.push_str(with);
        self.copied = self.copied.max(span.end);
    }

    fn remove(&mut self, span: Span) {
        self.replace(span, "");
        let line_start = self.out.rfind('\n').map_or(0, |at| at + 1);
        if let Some(end) = self.blank_until()
            && self.out[line_start..].trim().is_empty()
        {
            // Taking the break before the line leaves the file's ending as it was.
            self.out.truncate(line_start.saturating_sub(1));
            self.copied = if line_start == 0 {
                (end + 1).min(self.text.len())
            } else {
                end
            };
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
        } else if let Some(end) = self.blank_until().filter(|_| piece.starts_line) {
            self.copy_to(end);
        }
        self.out.push(piece.separator());
        self.out.push_str(&piece.text);
        if at_line_start {
            self.out.push('\n');
        }
    }
}
