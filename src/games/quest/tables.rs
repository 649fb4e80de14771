//! The quest's settings and records as tables, and how each looks to the player.

use super::World;
use super::engine::{room_screen, speech};
use super::format::{Part, RULES, RecordText, Roster};
use super::pipes::{self, NO_LINE};
use crate::kind::Outline;
use crate::kind::records::{Field, Record, Shape, Sort, Table, Value};
use crate::play::Screen;
use crate::text::{Span, same_name};

const SETTINGS: &[Field] = &[
    Field::new("name", "Name", Sort::Line),
    Field::new("target", "Target", Sort::Line)
        .help("The monster to kill or the object to take. With “none”, every monster must die."),
    Field::new("mode", "Mode", Sort::Line).help("Free text, which changes nothing in play."),
];
const STORY: &[Field] = &[
    Field::new("intro", "Intro", Sort::Prose)
        .help("Read at the start. |00 to |15 colour the text, and |16 to |23 its background."),
    Field::new("outcome", "Outcome", Sort::Prose).help("Read when the quest is won."),
];

/// What a table shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// One for each field.
    Parts(&'static [Part]),
    Roster(Roster),
    Rules,
}

const SUBJECTS: [(&str, Subject, &[Field], &str); 3] = [
    (
        "Settings",
        Subject::Parts(&[Part::Name, Part::Target, Part::Mode]),
        SETTINGS,
        "What the quest is called, and what wins it.",
    ),
    (
        "Intro and outcome",
        Subject::Parts(&[Part::Intro, Part::Outcome]),
        STORY,
        "What the player reads first and last.",
    ),
    (
        "Rules",
        Subject::Rules,
        RULES,
        "Turnto's own numbers, which the original game does not read. Each that you change becomes a line above “Mode:”.",
    ),
];

impl Subject {
    pub(crate) fn of(table: &Table) -> Option<Self> {
        let single = SUBJECTS.iter().find(|subject| subject.0 == table.name);
        let roster = Roster::ALL.into_iter().find(|roster| roster.name() == table.name);
        single.map(|subject| subject.1).or(roster.map(Self::Roster))
    }

    /// Each field's value, and where it stands.
    pub(crate) fn values(self, world: &World, record: usize) -> Vec<(Value, Option<Span>)> {
        let source = &world.source;
        match self {
            Self::Parts(parts) => {
                let value = |&part: &Part| {
                    let line = source.value(part);
                    (line.text.as_str().into(), source.heading(part).map(|_| line.span))
                };
                parts.iter().map(value).collect()
            }
            Self::Rules => (source.rules.values.iter().zip(&source.rules.lines))
                .map(|(&value, line)| (value.into(), line.as_ref().map(|line| line.span)))
                .collect(),
            Self::Roster(roster) => (world.entries(roster).get(record).into_iter())
                .flat_map(|entry| roster.fields().iter().map(|field| value(entry, field)))
                .collect(),
        }
    }
}

fn value(entry: &RecordText, field: &Field) -> (Value, Option<Span>) {
    let (head, key) = (Some(entry.head_span), field.key);
    let (cell, span) = (entry.cell().unwrap_or_default(), entry.line(key).map(|line| line.span));
    match (entry.roster, key, field.sort) {
        (_, "letter", _) => (String::from_iter(entry.letter()).into(), head),
        (Roster::Rooms, "x", _) => (i64::from(cell.x).into(), head),
        (Roster::Rooms, "y", _) => (i64::from(cell.y).into(), head),
        (_, _, Sort::Flag) => (entry.directions.is_some().into(), None),
        (_, _, Sort::Number(..)) => (entry.number(key).into(), span),
        _ if same_name(entry.text(key), NO_LINE) && entry.roster.is_optional(key) => {
            ("".into(), span)
        }
        _ => (entry.text(key).into(), span),
    }
}

pub(crate) fn tables(world: &World, outline: &Outline) -> Vec<Table> {
    // A record with no lines yet stands where no problem starts.
    let heading = world.source.heading(Part::Mode).unwrap_or_default();
    let end = heading.start.checked_sub(1).unwrap_or(world.text.len());
    let nowhere = Span { start: end, end, ..heading };
    let [settings, story, rules] = SUBJECTS.map(|(name, subject, fields, help)| {
        let (values, spans): (_, Vec<_>) = subject.values(world, 0).into_iter().unzip();
        let placed = || spans.iter().flatten().copied();
        let ends = placed().min_by_key(|span| span.start).zip(placed().max_by_key(|span| span.end));
        let record = Record {
            title: name.into(),
            span: ends.map_or(nowhere, |(first, last)| first.through(last)),
            values,
            spans,
            ..Record::default()
        };
        Table {
            name,
            noun: "quest",
            help,
            file: world.file.clone(),
            shape: Shape::Single,
            fields,
            records: vec![record],
            ..Table::default()
        }
    });
    let [monsters, objects, rooms] = Roster::ALL.map(|roster| list(world, outline, roster));
    vec![settings, story, monsters, objects, rooms, rules]
}

fn list(world: &World, outline: &Outline, roster: Roster) -> Table {
    let record = |(index, entry): (usize, &RecordText)| {
        let (values, spans) = Subject::Roster(roster).values(world, index).into_iter().unzip();
        let areas = world.cells_of(entry).into_iter();
        let area = areas.filter_map(|cell| world.plan.area(cell)).min();
        Record {
            title: entry.name(),
            span: entry.span,
            values,
            spans,
            node: area.map(|area| outline.name(area).to_owned()),
            ..Record::default()
        }
    };
    let help = [
        "Each letter on the grid is one of these. Changing or deleting a letter does so on the grid too.",
        "Things to pick up. What one does follows from its strength, defence and health.",
        "What the player reads on stepping into a cell.",
    ];
    Table {
        name: roster.name(),
        noun: roster.noun(),
        help: help[roster as usize],
        file: world.file.clone(),
        fields: roster.fields(),
        records: world.entries(roster).iter().enumerate().map(record).collect(),
        ..Table::default()
    }
}

pub(crate) fn preview(world: &World, subject: Subject, record: usize) -> Option<Screen> {
    let screens: Vec<_> = match subject {
        Subject::Rules => return None,
        Subject::Parts(parts) => {
            let shown = parts.iter().filter(|part| part.is_prose() || **part == Part::Name);
            let lines = |&part: &Part| world.source.value(part).text.lines();
            let screens = shown.map(|part| pipes::screen(lines(part)));
            let spaced = screens.flat_map(|screen| [pipes::screen([""]), screen]);
            spaced.skip(1).collect()
        }
        Subject::Roster(roster) => {
            let entry = world.entries(roster).get(record)?;
            let quotes = ["entrance", "quote 1", "quote 2", "quote 3", "exit"];
            let said = |key: &&str| speech(entry.text("name"), entry.text(key));
            match roster {
                Roster::Monsters => quotes.iter().filter_map(said).collect(),
                Roster::Objects => vec![pipes::screen([entry.text("name")])],
                Roster::Rooms => vec![room_screen(entry, |cell| world.plan.is_inside(cell))],
            }
        }
    };
    let rows: Vec<_> = screens.into_iter().flat_map(|screen| screen.rows).collect();
    rows.iter().any(|row| !row.is_empty()).then(|| Screen { rows, ..Screen::default() })
}
