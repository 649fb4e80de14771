//! `turnto/review.toml`: the warnings that the author accepts, the doubts still to settle, and
//! which scenes are unwritten or reviewed.

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

use crate::files::Files;
use crate::problem::{Problem, SYNTAX};
use crate::text::{Edit, fold, lines, plain_toml, same_name};

pub(crate) const FILE: &str = "turnto/review.toml";
const FORMAT: i64 = 1;
const DISMISSED: &str = "dismissed";
const UNWRITTEN: &str = "unwritten";
const REVIEWED: &str = "reviewed";
const NOTE: &str = "note";
const ASKS: &str = "asks_for_scene";

/// A warning that the author accepts, wherever in its file it moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dismissal {
    pub code: String,
    pub file: String,
    pub about: String,
    pub reason: String,
}

/// A doubt of the importer's. It stays until someone accepts it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Note {
    /// Empty for the book as a whole.
    pub scene: String,
    pub message: String,
    /// The words in doubt.
    pub quote: String,
    /// The passage as it stood in the imported text.
    pub source: String,
    /// The passage hides a reference: its answer is a scene's number.
    pub asks_for_scene: bool,
}

impl Note {
    fn read(table: &Table) -> Self {
        let [scene, message, quote, source] =
            ["scene", "message", "quote", "source"].map(|key| field(table, key));
        let asks_for_scene = table.get(ASKS).and_then(Item::as_bool).unwrap_or(false);
        let message = if message.is_empty() { "Look this over".into() } else { message };
        Self { scene, message, quote, source, asks_for_scene }
    }

    fn table(&self) -> Table {
        let fields = [
            ("scene", &self.scene),
            ("message", &self.message),
            ("quote", &self.quote),
            ("source", &self.source),
        ];
        let mut table: Table = fields.into_iter().filter(|(_, text)| !text.is_empty()).collect();
        table.extend(self.asks_for_scene.then_some((ASKS, true)));
        table
    }
}

#[derive(Clone, Debug, Default)]
pub struct Review {
    /// `None` when the file cannot be read, and so must not be written.
    document: Option<DocumentMut>,
    fault: Option<(usize, String)>,
    pub dismissed: Vec<Dismissal>,
    pub unwritten: Vec<String>,
    pub reviewed: Vec<String>,
    pub notes: Vec<Note>,
}

/// A scene's number counts as its name, with or without quotes.
pub(crate) fn field(table: &Table, key: &str) -> String {
    let item = table.get(key);
    let number = item.and_then(Item::as_integer).map(|n| n.to_string());
    number.unwrap_or_else(|| item.and_then(Item::as_str).unwrap_or_default().to_owned())
}

fn is_of(table: &Table, problem: &Problem) -> bool {
    field(table, "code") == problem.code.name
        && same_name(&field(table, "file"), &problem.file)
        && same_name(&field(table, "about"), &problem.subject)
}

impl Review {
    pub(crate) fn read(files: &Files) -> Self {
        let document = match plain_toml(files.text(FILE)).parse::<DocumentMut>() {
            Ok(document) => document,
            Err(error) => {
                let at = error.span().map_or(0, |span| span.start);
                return Self {
                    fault: Some((at, error.message().trim().into())),
                    ..Self::default()
                };
            }
        };
        if document.get("format").is_some_and(|format| format.as_integer() != Some(FORMAT)) {
            let message = "it is in a format that this version of Turnto does not know";
            return Self { fault: Some((0, message.into())), ..Self::default() };
        }
        let tables =
            |key| document.get(key).and_then(Item::as_array_of_tables).into_iter().flatten();
        let dismissal = |table: &Table| {
            let [code, file, about, reason] =
                ["code", "file", "about", "reason"].map(|key| field(table, key));
            Dismissal { code, file, about, reason }
        };
        Self {
            dismissed: tables(DISMISSED).map(dismissal).collect(),
            unwritten: tables(UNWRITTEN).map(|table| field(table, "scene")).collect(),
            reviewed: tables(REVIEWED).map(|table| field(table, "scene")).collect(),
            notes: tables(NOTE).map(Note::read).collect(),
            fault: None,
            document: Some(document),
        }
    }

    /// The problem of the file itself, if it cannot be read.
    pub(crate) fn problem(&self, files: &Files) -> Option<Problem> {
        let (at, message) = self.fault.as_ref()?;
        let line = lines(files.text(FILE)).take_while(|line| line.span.start <= *at).last();
        let hint = "Mend the line. Until then, no warning counts as dismissed.";
        let message = format!("The list of dismissed warnings cannot be read: {message}");
        Some(Problem::new(SYNTAX, FILE, line.map(|line| line.span), message, hint))
    }

    /// Gives each accepted warning its reason.
    pub(crate) fn apply(&self, problems: &mut [Problem]) {
        let key = |code: &str, file, about| format!("{code}/{}/{}", fold(file), fold(about));
        let reasons: rustc_hash::FxHashMap<_, _> =
            self.dismissed.iter().map(|d| (key(&d.code, &d.file, &d.about), &d.reason)).collect();
        for problem in problems.iter_mut().filter(|p| !p.is_error() && !reasons.is_empty()) {
            let wanted =
                format!("{}/{}/{}", problem.code.name, fold(&problem.file), fold(&problem.subject));
            problem.dismissed = reasons.get(&wanted).map(|reason| (*reason).clone());
        }
    }

    fn changed(&self, key: &str, change: impl FnOnce(&mut ArrayOfTables)) -> Option<DocumentMut> {
        let mut document = self.document.clone()?;
        document.entry("format").or_insert(value(FORMAT));
        change(tables_of(&mut document, key)?);
        Some(document)
    }

    fn edit(&self, key: &str, change: impl FnOnce(&mut ArrayOfTables)) -> Option<Edit> {
        Some(Edit::write(FILE, self.changed(key, change)?.to_string()))
    }

    /// Accepts a warning for a reason, or with `None` takes that back.
    pub fn dismiss(&self, problems: &[&Problem], reason: Option<&str>) -> Option<Edit> {
        self.edit(DISMISSED, |tables| {
            for problem in problems {
                tables.retain(|table| !is_of(table, problem));
                let Some(reason) = reason else { continue };
                let fields = [
                    ("code", problem.code.name),
                    ("file", &problem.file),
                    ("about", &problem.subject),
                    ("reason", reason),
                ];
                tables.push(fields.into_iter().filter(|(_, text)| !text.is_empty()).collect());
            }
        })
    }

    pub(crate) fn set_unwritten(&self, scenes: &[String], unwritten: bool) -> Option<Edit> {
        self.edit(UNWRITTEN, |tables| mark(tables, scenes, unwritten))
    }

    pub(crate) fn set_reviewed(&self, scenes: &[String], reviewed: bool) -> Option<Edit> {
        self.edit(REVIEWED, |tables| mark(tables, scenes, reviewed))
    }

    pub(crate) fn add_notes(
        &self,
        notes: &[Note],
        is_outdated: impl Fn(&Note) -> bool,
    ) -> Option<Edit> {
        self.edit(NOTE, |tables| {
            tables.retain(|table| !is_outdated(&Note::read(table)));
            tables.extend(notes.iter().map(Note::table));
        })
    }

    /// Takes notes away. A scene that is left with none counts as reviewed.
    pub(crate) fn accept(&self, notes: &[Note]) -> Option<Edit> {
        let mut document = self
            .changed(NOTE, |tables| tables.retain(|table| !notes.contains(&Note::read(table))))?;
        let is_open = |scene: &str| {
            self.notes.iter().any(|note| note.scene == scene && !notes.contains(note))
        };
        let done: Vec<_> = notes
            .iter()
            .map(|note| note.scene.clone())
            .filter(|scene| !scene.is_empty() && !is_open(scene))
            .collect();
        mark(tables_of(&mut document, REVIEWED)?, &done, true);
        Some(Edit::write(FILE, document.to_string()))
    }
}

fn tables_of<'a>(document: &'a mut DocumentMut, key: &str) -> Option<&'a mut ArrayOfTables> {
    document.entry(key).or_insert(ArrayOfTables::new().into()).as_array_of_tables_mut()
}

fn mark(tables: &mut ArrayOfTables, scenes: &[String], marked: bool) {
    for scene in scenes {
        tables.retain(|table| !same_name(&field(table, "scene"), scene));
        if marked {
            tables.push([("scene", scene.as_str())].into_iter().collect());
        }
    }
}
