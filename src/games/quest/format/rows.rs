//! The file's lines, blank ones included, since a record counts them; and faults in them.

use crate::games::quest::patch::Patch;
use crate::problem::{Problem, SYNTAX};
use crate::text::{Line, Span};

/// A whole line, with its blanks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row<'a>(pub Line<'a>);

/// Whole lines, kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub text: String,
    pub span: Span,
}

impl From<Row<'_>> for Text {
    fn from(Row(Line { text, span }): Row) -> Self {
        let text = text.into();
        Self { text, span }
    }
}

pub(super) fn rows(text: &str) -> Vec<Row<'_>> {
    let mut start = 0;
    let rows = (1..).zip(text.split_terminator('\n')).map(|(line, text)| {
        let end = start + text.len();
        let span = Span { line, start, end };
        start = end + 1;
        Row(Line { text, span })
    });
    rows.collect()
}

impl<'a> Row<'a> {
    fn trimmed(self) -> Line<'a> {
        self.0.part(0..self.0.text.len())
    }

    /// Without the blanks around it.
    pub(crate) fn text(self) -> &'a str {
        self.trimmed().text
    }

    pub(crate) fn span(self) -> Span {
        self.0.span
    }

    pub(crate) fn is(self, text: &str) -> bool {
        let spaced =
            self.text().chars().map(|c| if c == '\u{A0}' { ' ' } else { c.to_ascii_lowercase() });
        spaced.eq(text.chars().map(|c| c.to_ascii_lowercase()))
    }

    pub(crate) fn is_blank(self) -> bool {
        self.text().is_empty()
    }

    pub(crate) fn is_number(self) -> bool {
        self.text().parse::<i32>().is_ok()
    }

    /// A line of dashes between two parts of the file.
    pub(crate) fn is_divider(self) -> bool {
        const SHORTEST: usize = 10;
        self.text().len() >= SHORTEST && self.text().bytes().all(|byte| byte == b'-')
    }

    pub(crate) fn is_placeholder(self) -> bool {
        self.text().starts_with('(') && self.text().contains(')')
    }

    /// Neither blank, a divider nor a placeholder.
    pub(crate) fn is_data(self) -> bool {
        !(self.is_blank() || self.is_divider() || self.is_placeholder())
    }
}

pub(super) struct Faults<'a> {
    pub file: &'a str,
    pub found: Vec<Problem>,
}

impl Faults<'_> {
    pub(crate) fn add(&mut self, span: Span, message: impl Into<String>, hint: &str) {
        (self.found).push(Problem::new(SYNTAX, self.file, Some(span), message, hint));
    }

    /// Gives the last fault a quick fix.
    pub(crate) fn fix(&mut self, label: impl Into<String>, patch: Patch) {
        let fixed = (self.found.pop()).map(|fault| fault.fix(label, patch.edits(self.file)));
        self.found.extend(fixed);
    }

    /// For a line that the game looks for by its first characters.
    pub(crate) fn check_indent(&mut self, row: Row) {
        let indent = row.span().start..row.trimmed().span.start;
        if !indent.is_empty() {
            let message = format!("“{}” has blanks before it", row.text());
            self.add(row.span(), message, "Start the line in the first column.");
            self.fix("Take the blanks away", Patch::replace(indent, ""));
        }
    }

    pub(crate) fn shifting_blank(&mut self, row: Row, within: &str) {
        let message = format!("A blank line shifts the rest of {within}");
        self.add(row.span(), message, "The game counts lines, so take it out.");
        self.fix("Delete the blank line", Patch::remove(row.span()));
    }

    /// One fault for each run of lines that are data.
    pub(crate) fn strays(&mut self, rows: &[Row], hint: &str) {
        for run in rows.split(|row| !row.is_data()) {
            let Some((first, last)) = run.first().zip(run.last()) else {
                continue;
            };
            let (message, label) = match run.len() {
                1 => ("This line belongs to nothing".into(), "Delete the line"),
                lines => (
                    format!("The {lines} lines from here on belong to nothing"),
                    "Delete the lines",
                ),
            };
            self.add(first.span(), message, hint);
            self.fix(label, Patch::remove(first.span().through(last.span())));
        }
    }
}
