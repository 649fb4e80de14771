//! Reading a `.MAP` file, however damaged, into its parts and the place of each in the text.

mod fields;
mod record;
mod rows;
mod rules;

pub use fields::Roster;
pub(crate) use record::{DIRECTIONS, Head, RecordText};
pub(crate) use rules::{RULES, Rule, Rules};

use super::patch::Patch;
use crate::problem::Problem;
use crate::text::Span;
use rows::{Faults, Row, Text, rows};

const END_OF_GRID: &str = "!!!";
/// In place of a target or a name.
pub(crate) const NONE: &str = "none";

/// What follows the help block, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    Mode,
    Target,
    Name,
    Intro,
    Outcome,
    Monsters,
    Objects,
    Rooms,
    End,
}

impl Part {
    const ALL: [Self; 9] = [
        Self::Mode,
        Self::Target,
        Self::Name,
        Self::Intro,
        Self::Outcome,
        Self::Monsters,
        Self::Objects,
        Self::Rooms,
        Self::End,
    ];

    fn heading(self) -> &'static str {
        [
            "Mode:",
            "@Target:",
            "@Quest_Name:",
            "Intro:",
            "Outcome:",
            "Monsters:",
            "Objects:",
            "Descriptions and Names:",
            "End",
        ][self as usize]
    }

    /// The line that an empty part has under its heading: a setting, or the end of its prose.
    pub(crate) fn least(self) -> Option<&'static str> {
        let lines = ["NORMAL", NONE, NONE, ":end of Intro", ":end of Outcome"];
        lines.get(self as usize).copied()
    }

    pub(crate) fn is_prose(self) -> bool {
        matches!(self, Self::Intro | Self::Outcome)
    }

    fn of(row: Row) -> Option<Self> {
        Self::ALL.into_iter().find(|part| row.is(part.heading()))
    }

    fn roster(self) -> Option<Roster> {
        let index = (self as usize).checked_sub(Self::Monsters as usize)?;
        Roster::ALL.get(index).copied()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Source {
    /// Where the grid's text ends.
    pub grid_end: usize,
    pub rules: Rules,
    headings: [Option<Span>; Part::ALL.len()],
    values: [Text; Part::ALL.len()],
    entries: [Vec<RecordText>; Roster::ALL.len()],
    /// The end of the line after which each roster's next record goes.
    tails: [usize; Roster::ALL.len()],
    pub faults: Vec<Problem>,
    /// Adds every heading and closing line that the file lacks.
    pub(super) completion: Patch,
}

impl Source {
    pub(crate) fn read(file: &str, text: &str) -> Self {
        let (rows, found) = (rows(text), Vec::new());
        let (mut source, mut faults) = (Self::default(), Faults { file, found });
        let rest = source.read_end_of_grid(text, &rows, &mut faults);
        let headings = find_headings(rest);
        let help = &rest[..headings.first().map_or(rest.len(), |(at, _)| *at)];
        for &row in help {
            if let Err(message) = source.rules.read(row) {
                faults.add(row.span(), message, "Delete the line, and use the Rules table.");
                faults.fix("Delete the line", Patch::remove(row.span()));
            }
        }
        for (index, &(at, part)) in headings.iter().enumerate() {
            let end = headings.get(index + 1).map_or(rest.len(), |next| next.0);
            source.read_part(text, part, rest[at], &rest[at + 1..end], &mut faults);
        }
        source.add_missing_parts(text, &rows, &mut faults);
        source.faults = faults.found;
        source
    }

    pub(crate) fn heading(&self, part: Part) -> Option<Span> {
        self.headings[part as usize]
    }

    /// A setting or a piece of prose.
    pub(crate) fn value(&self, part: Part) -> &Text {
        &self.values[part as usize]
    }

    pub(crate) fn entries(&self, roster: Roster) -> &[RecordText] {
        &self.entries[roster as usize]
    }

    pub(super) fn tail(&self, roster: Roster) -> usize {
        self.tails[roster as usize]
    }

    fn complete(&mut self, label: String, patch: Patch, faults: &mut Faults) {
        faults.fix(label, patch.clone());
        self.completion = std::mem::take(&mut self.completion).and(patch);
    }

    /// Returns the lines after the grid.
    fn read_end_of_grid<'a>(
        &mut self,
        text: &str,
        rows: &'a [Row],
        faults: &mut Faults,
    ) -> &'a [Row<'a>] {
        let is_beyond = |&row: &Row| row.is_divider() || row.is("Help:") || Part::of(row).is_some();
        let beyond = rows.iter().position(is_beyond).unwrap_or(rows.len());
        let settings = rows.iter().position(|row| row.is(Part::Mode.heading()));
        let before = &rows[..settings.unwrap_or(rows.len())];
        if let Some(at) = before.iter().position(|row| row.is(END_OF_GRID)) {
            faults.check_indent(rows[at]);
            self.grid_end = rows[at].span().start;
            return &rows[at + 1..];
        }
        let drawn = rows[..beyond].iter().rposition(|row| !row.is_blank());
        let at = drawn.map_or(0, |last| last + 1);
        self.grid_end = rows.get(at).map_or(text.len(), |row| row.span().start);
        let message = format!("No {END_OF_GRID} line ends the map");
        let span = rows.get(at).or(rows.last()).map_or(FIRST_LINE, |row| row.span());
        faults.add(span, message, "Put it on the line under the map's last row.");
        let line = format!("{}{END_OF_GRID}\n", line_break(&text[..self.grid_end]));
        let patch = Patch::insert(self.grid_end, line);
        self.complete(format!("Add {END_OF_GRID}"), patch, faults);
        &rows[at..]
    }

    fn read_part(
        &mut self,
        text: &str,
        part: Part,
        heading: Row,
        body: &[Row],
        faults: &mut Faults,
    ) {
        let (span, name) = (heading.span(), part.heading());
        if self.heading(part).is_some() {
            let hint = "Only the first is read. Move what follows up to it.";
            return faults.add(span, format!("This is a second “{name}”"), hint);
        }
        let mut later = Part::ALL.into_iter().filter(|&other| other > part);
        if let Some(other) = later.find(|&other| self.heading(other).is_some()) {
            let message = format!("“{name}” must come before “{}”", other.heading());
            faults.add(span, message, "Move it up, with the lines that belong to it.");
        }
        faults.check_indent(heading);
        self.headings[part as usize] = Some(span);
        if let Some(roster) = part.roster() {
            let last = body.iter().rfind(|row| !row.is_blank() && !row.is_divider());
            self.tails[roster as usize] = last.map_or(span, |row| row.span()).end;
            self.entries[roster as usize] = record::read(roster, body, faults);
            return;
        }
        let used = match part.least() {
            Some(end) if part.is_prose() => self.read_prose(text, part, end, span, body, faults),
            Some(usual) => self.read_setting(part, usual, span, body, faults),
            None => 0,
        };
        let hint = format!("“{name}” takes nothing more. Check the next heading's spelling.");
        faults.strays(&body[used..], &hint);
    }

    /// Returns how many lines it takes.
    fn read_setting(
        &mut self,
        part: Part,
        usual: &str,
        heading: Span,
        body: &[Row],
        faults: &mut Faults,
    ) -> usize {
        let filled = body.iter().position(|row| !row.is_blank() && !row.is_divider());
        let Some(at) = filled.or((!body.is_empty()).then_some(0).filter(|_| body[0].is_blank()))
        else {
            let message = format!("“{}” has no line under it", part.heading());
            faults.add(heading, message, "Its value goes on the next line.");
            let patch = Patch::insert(heading.end, format!("\n{usual}"));
            self.complete(format!("Write {usual}"), patch, faults);
            return 0;
        };
        let blanks = body[..at].iter().filter(|row| row.is_blank());
        blanks.for_each(|&row| faults.shifting_blank(row, "this setting"));
        self.values[part as usize] = body[at].into();
        at + 1
    }

    /// Returns how many lines it takes.
    fn read_prose(
        &mut self,
        text: &str,
        part: Part,
        end: &str,
        heading: Span,
        body: &[Row],
        faults: &mut Faults,
    ) -> usize {
        let closing = body.iter().position(|row| row.is(end));
        let filled = body.iter().rposition(|row| !row.is_blank());
        let own = &body[..closing.unwrap_or(filled.map_or(0, |last| last + 1))];
        let empty = Span { start: heading.end, ..heading };
        let ends = own.first().zip(own.last());
        let span = ends.map_or(empty, |(first, last)| first.span().through(last.span()));
        let text = text[span.range()].to_owned();
        self.values[part as usize] = Text { text, span };
        if let Some(at) = closing {
            faults.check_indent(body[at]);
        } else {
            let message = format!("“{}” is never closed", part.heading());
            faults.add(heading, message, &format!("End it with the line “{end}”."));
            let patch = Patch::insert(span.end, format!("\n{end}"));
            self.complete(format!("Add “{end}”"), patch, faults);
        }
        own.len() + usize::from(closing.is_some())
    }

    fn add_missing_parts(&mut self, text: &str, rows: &[Row], faults: &mut Faults) {
        let missing = Part::ALL.into_iter().filter(|&part| self.heading(part).is_none());
        let missing: Vec<_> = missing.collect();
        let next = |part: Part| self.headings[part as usize..].iter().find_map(|span| *span);
        let Some(&first) = missing.first() else {
            return;
        };
        let last = rows.last().map_or(FIRST_LINE, |row| row.span());
        let add = |&part: &Part| {
            let least = part.least().map(|line| format!("{line}\n"));
            let lines = format!("{}\n{}", part.heading(), least.unwrap_or_default());
            match next(part) {
                Some(next) => Patch::insert(next.start, lines + "\n"),
                None => Patch::insert(text.len(), format!("\n{lines}")),
            }
        };
        let patch = missing.iter().map(add).collect();
        let names: Vec<_> = missing.iter().map(|part| format!("“{}”", part.heading())).collect();
        let message = format!("The file lacks {}", names.join(", "));
        let hint = "The game looks for every heading, even over an empty part.";
        faults.add(next(first).unwrap_or(last), message, hint);
        self.complete("Add what is missing".into(), patch, faults);
    }
}

const FIRST_LINE: Span = Span { line: 1, start: 0, end: 0 };

/// What must follow a text for a new line to start.
fn line_break(text: &str) -> &'static str {
    if text.is_empty() || text.ends_with('\n') { "" } else { "\n" }
}

/// Prose may say anything, and a room may be called “End”.
fn find_headings(rows: &[Row]) -> Vec<(usize, Part)> {
    let last = |line: &str| rows.iter().rposition(|row| row.is(line));
    let end = last(Part::End.heading());
    let (mut headings, mut at) = (Vec::new(), 0);
    while let Some(&row) = rows.get(at) {
        if let Some(part) = Part::of(row).filter(|&part| part != Part::End || end == Some(at)) {
            let is_first = || !headings.iter().any(|&(_, known)| known == part);
            let closing = part.least().filter(|_| part.is_prose() && is_first());
            headings.push((at, part));
            let length = closing.and_then(|line| rows[at..].iter().position(|row| row.is(line)));
            at += length.unwrap_or(0);
        }
        at += 1;
    }
    headings
}
