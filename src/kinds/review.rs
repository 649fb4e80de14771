//! `turnto/review.toml`: the warnings that the author accepts, and the scenes still to write.

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

use crate::files::Files;
use crate::problem::{Code, Problem};
use crate::text::{Edit, fold, lines, same_name};

pub const FILE: &str = "turnto/review.toml";
const FORMAT: i64 = 1;
const DISMISSED: &str = "dismissed";
const UNWRITTEN: &str = "unwritten";

/// A warning that the author accepts, wherever in its file it moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dismissal {
    pub code: String,
    pub file: String,
    pub about: String,
    pub reason: String,
}

#[derive(Clone, Debug, Default)]
pub struct Review {
    /// `None` when the file cannot be read, and so must not be written.
    document: Option<DocumentMut>,
    fault: Option<(usize, String)>,
    pub dismissed: Vec<Dismissal>,
    pub unwritten: Vec<String>,
}

/// A scene's number counts as its name, with or without quotes.
fn field(table: &Table, key: &str) -> String {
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
    pub fn read(files: &Files) -> Self {
        let document = match files.text(FILE).parse::<DocumentMut>() {
            Ok(document) => document,
            Err(error) => {
                let at = error.span().map_or(0, |span| span.start);
                return Self {
                    fault: Some((at, error.message().trim().into())),
                    ..Self::default()
                };
            }
        };
        if document
            .get("format")
            .is_some_and(|format| format.as_integer() != Some(FORMAT))
        {
            let message = "it is in a format that this version of Turnto does not know";
            return Self {
                fault: Some((0, message.into())),
                ..Self::default()
            };
        }
        let tables = |key| {
            document
                .get(key)
                .and_then(Item::as_array_of_tables)
                .into_iter()
                .flatten()
        };
        let dismissal = |table: &Table| {
            let [code, file, about, reason] =
                ["code", "file", "about", "reason"].map(|key| field(table, key));
            Dismissal {
                code,
                file,
                about,
                reason,
            }
        };
        Self {
            dismissed: tables(DISMISSED).map(dismissal).collect(),
            unwritten: tables(UNWRITTEN)
                .map(|table| field(table, "scene"))
                .collect(),
            fault: None,
            document: Some(document),
        }
    }

    /// The problem of the file itself, if it cannot be read.
    pub fn problem(&self, files: &Files, code: Code) -> Option<Problem> {
        let (at, message) = self.fault.as_ref()?;
        let line = lines(files.text(FILE))
            .take_while(|line| line.span.start <= *at)
            .last();
        let hint = "Mend the line. Until then, no warning counts as dismissed.";
        let message = format!("The list of dismissed warnings cannot be read: {message}");
        Some(Problem::new(
            code,
            FILE,
            line.map(|line| line.span),
            message,
            hint,
        ))
    }

    /// Gives each accepted warning its reason.
    pub fn apply(&self, problems: &mut [Problem]) {
        let key = |code: &str, file, about| format!("{code}/{}/{}", fold(file), fold(about));
        let reasons: rustc_hash::FxHashMap<_, _> = self
            .dismissed
            .iter()
            .map(|d| (key(&d.code, &d.file, &d.about), &d.reason))
            .collect();
        for problem in problems
            .iter_mut()
            .filter(|p| !p.is_error() && !reasons.is_empty())
        {
            let wanted = format!(
                "{}/{}/{}",
                problem.code.name,
                fold(&problem.file),
                fold(&problem.subject)
            );
            problem.dismissed = reasons.get(&wanted).map(|reason| (*reason).clone());
        }
    }

    fn edit(&self, key: &str, change: impl FnOnce(&mut ArrayOfTables)) -> Option<Edit> {
        let mut document = self.document.clone()?;
        document.entry("format").or_insert(value(FORMAT));
        change(
            document
                .entry(key)
                .or_insert(ArrayOfTables::new().into())
                .as_array_of_tables_mut()?,
        );
        Some(Edit::write(FILE, document.to_string()))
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
                tables.push(
                    fields
                        .into_iter()
                        .filter(|(_, text)| !text.is_empty())
                        .collect(),
                );
            }
        })
    }

    pub fn is_unwritten(&self, scene: &str) -> bool {
        self.unwritten.iter().any(|name| same_name(name, scene))
    }

    pub fn set_unwritten(&self, scenes: &[String], unwritten: bool) -> Option<Edit> {
        self.edit(UNWRITTEN, |tables| {
            for scene in scenes {
                tables.retain(|table| !same_name(&field(table, "scene"), scene));
                if unwritten {
                    tables.push([("scene", scene.as_str())].into_iter().collect());
                }
            }
        })
    }
}
