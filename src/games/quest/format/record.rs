//! Reading monsters, objects and rooms, whose lines mean what they do by their position.

use super::Roster;
use super::rows::{Faults, Row, Text};
use crate::games::quest::grid::Cell;
use crate::games::quest::patch::Patch;
use crate::games::quest::pipes::plain;
use crate::text::{Span, count};

pub(crate) const DIRECTIONS: &str = "DIRECTIONS";
const ITEM: &str = "ITEM";

/// What a record's first line says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Head {
    Letter(char),
    Item(u32),
    Place(Cell),
}

impl Head {
    fn read(roster: Roster, row: Row) -> Option<Self> {
        let text = row.text().to_ascii_uppercase();
        match roster {
            Roster::Monsters => (text.strip_suffix('!')?.parse().ok())
                .filter(char::is_ascii_uppercase)
                .map(Self::Letter),
            Roster::Objects => text.strip_suffix(ITEM)?.parse().ok().map(Self::Item),
            Roster::Rooms => {
                let (y, x) = text.split_once(char::is_whitespace)?;
                Some(Self::Place(Cell::new(x.trim().parse().ok()?, y.parse().ok()?)))
            }
        }
    }

    pub(crate) fn line(self) -> String {
        match self {
            Self::Letter(letter) => format!("{letter}!"),
            Self::Item(number) => format!("{number}{ITEM}"),
            Self::Place(Cell { x, y }) => format!("{y}  {x}"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct RecordText {
    pub roster: Roster,
    pub head: Head,
    pub head_span: Span,
    /// One for each of the roster's lines. A record that is cut short lacks some.
    lines: Vec<Option<Text>>,
    pub directions: Option<Text>,
    /// All of its lines.
    pub span: Span,
}

impl RecordText {
    pub(crate) fn line(&self, key: &str) -> Option<&Text> {
        let index = self.roster.lines().iter().position(|line| line.0 == key)?;
        self.lines.get(index)?.as_ref()
    }

    pub(crate) fn text(&self, key: &str) -> &str {
        self.line(key).map_or("", |line| &line.text)
    }

    fn whole_number(&self, key: &str) -> Option<i32> {
        self.text(key).trim().parse().ok()
    }

    pub(crate) fn number(&self, key: &str) -> i64 {
        self.whole_number(key).unwrap_or(0).into()
    }

    /// Without its colours.
    pub fn name(&self) -> String {
        plain(self.text("name"))
    }

    pub(crate) fn letter(&self) -> Option<char> {
        match self.head {
            Head::Letter(letter) => Some(letter),
            _ => None,
        }
    }

    /// Where an object or a room is, if that can be read.
    pub(crate) fn cell(&self) -> Option<Cell> {
        match self.head {
            Head::Place(cell) => Some(cell),
            _ => Some(Cell::new(self.whole_number("x")?, self.whole_number("y")?)),
        }
    }

    /// Rewrites where an object or a room is.
    pub(crate) fn move_to(&self, cell: Cell) -> Option<Patch> {
        if let Head::Place(_) = self.head {
            let line = Head::Place(cell).line();
            return Some(Patch::replace(self.head_span.range(), line));
        }
        let write = |(key, new): (&str, i32)| {
            let line = self.line(key)?;
            let is_new = self.whole_number(key) != Some(new);
            let patch = is_new.then(|| Patch::replace(line.span.range(), new.to_string()));
            Some(patch.unwrap_or_default())
        };
        [("x", cell.x), ("y", cell.y)].into_iter().map(write).collect()
    }
}

fn is_directions(row: &Row) -> bool {
    plain(row.text()).eq_ignore_ascii_case(DIRECTIONS)
}

/// The template's room, `?  ?`.
fn is_blank_room(row: Row) -> bool {
    row.text().split_whitespace().eq(["?", "?"])
}

fn stray_hint(roster: Roster) -> &'static str {
    [
        "A monster opens with its letter and “!”, such as A!, and has 16 more lines.",
        "An object opens with a number and ITEM, such as 1ITEM, and has 12 more lines.",
        "A room opens with its row, two spaces and its column. A name and four lines follow.",
    ][roster as usize]
}

/// The records among the lines of one part of the file.
pub(super) fn read(roster: Roster, mut rows: &[Row], faults: &mut Faults) -> Vec<RecordText> {
    let mut entries = Vec::new();
    loop {
        let opens = |&row: &Row| Head::read(roster, row).is_some() || is_blank_room(row);
        let (before, rest) = rows.split_at(rows.iter().position(opens).unwrap_or(rows.len()));
        faults.strays(before, stray_hint(roster));
        let Some((&first, rest)) = rest.split_first() else {
            return entries;
        };
        let body = &rest[..extent(roster, rest)];
        let used = match Head::read(roster, first) {
            Some(head) => {
                let entry = read_one(roster, head, first, body, faults);
                let used = body.partition_point(|row| row.span().end <= entry.span.end);
                entries.push(entry);
                used
            }
            None => body.len().min(roster.lines().len() + 1),
        };
        rows = &rest[used..];
    }
}

/// How many of the lines after a record's first may be its own.
fn extent(roster: Roster, rows: &[Row]) -> usize {
    let lines = roster.lines();
    let is_in_place =
        |(row, (key, _)): (&Row, &(&str, &str))| row.is_number() == roster.is_number(key);
    // The numbers prove a record whole, even if a quote such as “I!” looks like the next one.
    if roster == Roster::Monsters
        && rows.len() >= lines.len()
        && rows.iter().zip(lines).all(is_in_place)
    {
        return lines.len();
    }
    let ends = |(at, &row): (usize, &Row)| {
        let follows_blank = at > 0 && rows[at - 1].is_blank();
        Head::read(roster, row).is_some()
            || is_blank_room(row)
            || row.is_divider()
            || (follows_blank && row.is_placeholder())
    };
    let end = rows.iter().enumerate().position(ends).unwrap_or(rows.len());
    let unbroken = rows[..end].iter().take_while(|row| !row.is_blank()).count();
    let has_directions = rows[..unbroken].iter().any(is_directions);
    if unbroken >= lines.len() || has_directions { unbroken } else { end }
}

fn read_one(
    roster: Roster,
    head: Head,
    first: Row,
    body: &[Row],
    faults: &mut Faults,
) -> RecordText {
    faults.check_indent(first);
    if first.text() != head.line() && roster == Roster::Rooms && !first.text().contains("  ") {
        let message = "A room's row and column need two spaces between them";
        faults.add(first.span(), message, stray_hint(roster));
        faults.fix("Write two spaces", Patch::replace(first.span().range(), head.line()));
    }
    let directions = (body.iter().position(is_directions)).filter(|_| roster == Roster::Rooms);
    let own = &body[..directions.unwrap_or_else(|| filled_length(roster, body))];
    let (lines, used) = align(roster, own, faults);
    let directions = directions.map(|at| body[at]);
    if directions.is_some() {
        let (blanks, hint) = (own[used..].iter().filter(|row| row.is_blank()), stray_hint(roster));
        blanks.for_each(|&row| faults.shifting_blank(row, "this room"));
        faults.strays(&own[used..], hint);
    }
    let last = directions.or(own[..used].last().copied()).unwrap_or(first);
    let entry = RecordText {
        roster,
        head,
        head_span: first.span(),
        lines: lines.into_iter().map(|row| row.map(Text::from)).collect(),
        directions: directions.map(Text::from),
        span: first.span().through(last.span()),
    };
    check_lines(&entry, faults);
    entry
}

/// Leaves out the blank lines at the end, but for one that stands for an object's empty type.
fn filled_length(roster: Roster, body: &[Row]) -> usize {
    let filled = body.iter().rposition(|row| !row.is_blank()).map_or(0, |at| at + 1);
    let lacks_type = roster == Roster::Objects && filled + 1 == roster.lines().len();
    let has_empty_type = lacks_type && body.len() >= filled + 2 && body[filled - 1].is_number();
    filled + usize::from(has_empty_type)
}

/// Gives each of the roster's lines its row. Where rows are lacking or to spare, the numbers
/// show which. Also returns how many rows that took.
fn align<'a>(
    roster: Roster,
    rows: &[Row<'a>],
    faults: &mut Faults,
) -> (Vec<Option<Row<'a>>>, usize) {
    let (mut used, mut left) = (0, rows.iter().filter(|row| !row.is_blank()).count());
    let mut lines = Vec::new();
    for (index, (key, _)) in roster.lines().iter().enumerate() {
        let (wanted, is_number) = (roster.lines().len() - index, roster.is_number(key));
        lines.push(loop {
            let Some(&row) = rows.get(used) else {
                break None;
            };
            let (is_short, is_long) = (left < wanted, left > wanted);
            let is_misfit = row.is_number() != is_number;
            if !row.is_blank() && is_misfit && is_short {
                break None;
            }
            used += 1;
            left -= usize::from(!row.is_blank());
            if row.is_blank() && !is_short {
                faults.shifting_blank(row, &format!("this {}", roster.noun()));
            } else if is_misfit && is_long && is_number {
                faults.strays(&[row], stray_hint(roster));
            } else {
                break Some(row);
            }
        });
    }
    (lines, used)
}

fn check_lines(entry: &RecordText, faults: &mut Faults) {
    let (roster, noun) = (entry.roster, entry.roster.noun());
    let (mut missing, mut filling, mut end) = (0, Patch::default(), entry.head_span.end);
    for (&(key, usual), line) in roster.lines().iter().zip(&entry.lines) {
        let Some(Text { text, span }) = line else {
            missing += 1;
            filling = filling.and(Patch::insert(end, format!("\n{usual}")));
            continue;
        };
        end = span.end;
        let label = roster.field(key).map_or(key, |field| field.label);
        let (text, usual_line) = (text.trim(), Patch::replace(span.range(), usual));
        if roster.is_number(key) && entry.whole_number(key).is_none() {
            let message = format!("{label} must be a whole number, and “{text}” is none");
            faults.add(*span, message, "Write digits only, and at most nine of them.");
            faults.fix(format!("Write {usual}"), usual_line);
        } else if text.is_empty() && (key == "name" || roster == Roster::Rooms) {
            let hint =
                "A name cannot be empty, and a line that shows nothing is written <no line>.";
            faults.add(*span, format!("{label} of this {noun} is blank"), hint);
            faults.fix(format!("Write {usual}"), usual_line);
        }
    }
    if missing > 0 {
        let message = format!("This {noun} is cut short: it lacks {}", count(missing, "line"));
        faults.add(entry.head_span, message, stray_hint(roster));
        faults.fix("Fill in the missing lines", filling);
    }
}
