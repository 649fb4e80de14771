//! The files as tables of records.

use super::{Ladder, Picture};
use crate::games::ladder::format::markup::{Dialect, plain};
use crate::games::ladder::format::{
    Gear, LISTS, MESSAGES, Monster, POWER_NAMES, Question, RecordLines, TRIVIA, ansi,
};
use crate::games::ladder::graph::level_name;
use crate::games::ladder::rules::{RULES, SAYINGS};
use crate::kind::records::{Field, Record, Shape, Sort, Table, Value};

pub(crate) const MESSAGE_TABLE: &str = "Messages";
pub const ADD_LEVEL: &str = "Add a level";
pub const REMOVE_LEVEL: &str = "Remove the level";
pub(crate) const FIRST_HAND: usize = 1;
pub(crate) const QUESTION_FIELD: usize = 0;
pub(crate) const FIRST_WRONG: usize = 2;

/// What a table is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Monsters,
    /// By its place in [`LISTS`].
    List(usize),
    Trivia,
    Messages,
    Screens,
    Settings(&'static str),
}

/// In the order in which to list them, which puts the monsters first and the gear next.
pub(super) const SUBJECTS: [Subject; 11] = [
    Subject::Monsters,
    Subject::List(0),
    Subject::List(1),
    Subject::List(2),
    Subject::Trivia,
    Subject::Messages,
    Subject::List(3),
    Subject::List(4),
    Subject::Screens,
    Subject::Settings(RULES),
    Subject::Settings(SAYINGS),
];

const NAME: Field = Field::new("name", "Name", Sort::Line);
const SHORT_NAME: Field = NAME.help("Up to 24 characters.");

const fn hand(key: &'static str, label: &'static str, gear: Gear) -> Field {
    Field::new(key, label, Sort::Position(gear.list().title))
}

const MONSTER_FIELDS: &[Field] = &[
    SHORT_NAME,
    hand("weapon_1", "Weapon 1", Gear::Weapon).section("Carries").column(),
    hand("weapon_2", "Weapon 2", Gear::Weapon),
    hand("weapon_3", "Weapon 3", Gear::Weapon),
    hand("shield", "Shield", Gear::Shield).column(),
    hand("armour", "Armour", Gear::Armour).column(),
];

const TRIVIA_FIELDS: &[Field] = &[
    Field::new("question", "Question", Sort::Line).help("\\r or \\n starts a new line on screen."),
    Field::new("right", "Right answer", Sort::Line)
        .help("^ makes the next letter its hotkey.")
        .column(),
    Field::new("wrong_1", "Wrong answer 1", Sort::Line).section("Wrong answers"),
    Field::new("wrong_2", "Wrong answer 2", Sort::Line),
    Field::new("wrong_3", "Wrong answer 3", Sort::Line),
];

const MESSAGE_FIELDS: &[Field] = &[Field::new("text", "Message", Sort::Line)
    .help("~1 to ~f set the colour, \\r and \\n break the line, ^ marks a hotkey and | parts choices. Codes with %, @%c or ` must stay.")];

const SCREEN_FIELDS: &[Field] = &[Field::new("text", "Text", Sort::Prose)
    .help("\\e is the escape: \\e[1;31m turns to light red, and \\e[0m back to grey.")];

impl Subject {
    /// Whether its table must be made again when this file changes.
    pub(super) fn follows(self, file: &str) -> bool {
        let is = |own: &str| own.eq_ignore_ascii_case(file);
        match self {
            Self::List(index) => is(LISTS[index].file),
            Self::Trivia => is(TRIVIA),
            Self::Messages => is(MESSAGES),
            Self::Monsters | Self::Screens | Self::Settings(_) => true,
        }
    }

    pub(super) fn table(self, ladder: &Ladder) -> Table {
        match self {
            Self::Monsters => monsters(ladder),
            Self::List(index) => list(index, &ladder.lists[index]),
            Self::Trivia => Table {
                name: "Trivia",
                noun: "question",
                help: "The game tells the right answer by the question's number. Turnto places it for you, so add, move and delete freely.",
                file: TRIVIA.into(),
                fields: TRIVIA_FIELDS,
                records: ladder.trivia.questions.iter().map(question).collect(),
                ..Table::default()
            },
            Self::Messages => Table {
                name: MESSAGE_TABLE,
                noun: "message",
                help: "The game finds each message by its line, so they can be reworded but not added, moved or deleted. The Translation tab shows each beside its original.",
                file: MESSAGES.into(),
                shape: Shape::Fixed,
                fields: MESSAGE_FIELDS,
                records: ladder.messages.iter().map(message).collect(),
                ..Table::default()
            },
            Self::Screens => screens(ladder),
            Self::Settings(name) => ladder.settings.table(name).cloned().unwrap_or_default(),
        }
    }
}

fn record(entry: &RecordLines) -> Record {
    Record {
        title: entry.text.clone(),
        span: entry.span,
        values: vec![entry.text.as_str().into()],
        spans: vec![Some(entry.span)],
        ..Record::default()
    }
}

fn number(number: usize) -> Value {
    i64::try_from(number).unwrap_or(i64::MAX).into()
}

fn list(index: usize, names: &[RecordLines]) -> Table {
    let list = LISTS[index];
    let mut table = Table {
        name: list.title,
        noun: list.noun,
        file: list.file.into(),
        records: names.iter().map(record).collect(),
        ..Table::default()
    };
    if list.gear.is_some() {
        table.help = "Later items are stronger, and the first means carrying nothing. Monsters keep their items as you rearrange the list, unless you tick “Keep the numbers”.";
        (table.fields, table.switch) = (&[SHORT_NAME], Some("Keep the numbers"));
    } else if index == POWER_NAMES {
        table.help = "Up to 9 names of up to 10 characters. Nobody may start with one, and a player who takes one later is blessed on every level.";
        table.fields = &[NAME];
    } else {
        table.help = "Players with these names are refused at the gate.";
        table.fields = &[NAME];
    }
    table
}

fn monsters(ladder: &Ladder) -> Table {
    let monster = |(index, own): (usize, &Monster)| {
        let mut record = Record {
            group: own.level,
            span: own.span,
            node: Some(ladder.graph.monster_name(index).into()),
            ..record(&own.name)
        };
        record.values.extend(own.numbers.map(number));
        record.spans.extend(own.spans.map(Some));
        record
    };
    Table {
        name: "Monsters",
        noun: "monster",
        help: "Drag a monster to another level. The Death Master stays last.",
        file: ladder.monster_file.into(),
        fields: MONSTER_FIELDS,
        records: ladder.dungeon.monsters.iter().enumerate().map(monster).collect(),
        groups: (0..ladder.dungeon.levels).map(level_name).collect(),
        actions: &[ADD_LEVEL, REMOVE_LEVEL],
        ..Table::default()
    }
}

fn question(own: &Question) -> Record {
    let mut record = Record {
        title: plain(&own.text.text, Dialect::Trivia, None),
        span: own.text.span.through(own.last_span()),
        ..record(&own.text)
    };
    let answers = [own.answers.get(own.slot)].into_iter().chain(own.others().map(Some));
    for answer in answers.chain(std::iter::repeat(None)).take(TRIVIA_FIELDS.len() - 1) {
        record.values.push(answer.map_or("", |answer| &answer.text).into());
        record.spans.push(answer.map(|answer| answer.span));
    }
    record
}

fn message(own: &RecordLines) -> Record {
    let words = plain(&own.text, Dialect::Message, None);
    Record { title: format!("{}. {words}", own.span.line), ..record(own) }
}

fn screens(ladder: &Ladder) -> Table {
    let screen = |own: &Picture| Record {
        title: own.file.clone(),
        values: vec![ansi::to_typed(own.document.text()).into()],
        ..Record::default()
    };
    Table {
        name: "Screens",
        noun: "screen",
        help: "ANSI art, best drawn in an ANSI editor. In play Turnto shows WELCOME, LEVEL1 and so on, ARMORY, VICTORY and DEATH.",
        fields: SCREEN_FIELDS,
        records: ladder.screens.iter().map(screen).collect(),
        ..Table::default()
    }
}
