//! A game written down: a small TOML file with one line for each step.

use serde::{Deserialize, Serialize};
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{Array, DocumentMut, Item, KeyMut, Value, value};

use super::{Die, Fact, Session, Step};
use crate::text::{Span, lines, plain_toml, squeeze};

const FORMAT: i64 = 1;

/// One step of a playthrough.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    /// Counts from 1. The first step and an edit of the sheet have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choice: Option<usize>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub label: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub set: Vec<Fact>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dice: Vec<u8>,
    /// The scenes that an event sent the player straight on from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub via: Vec<String>,
    /// Where the player stood afterwards.
    pub scene: String,
}

impl Move {
    pub(super) fn of(step: &Step) -> Self {
        let (input, label) = step.choice.clone().unzip();
        let mut via: Vec<_> = step.places().map(str::to_owned).collect();
        via.pop();
        Self {
            choice: input.as_ref().map(|input| input.choice + 1),
            label: label.unwrap_or_default(),
            answer: input.and_then(|input| input.answer),
            set: step.facts.clone(),
            dice: step.dice.clone(),
            via,
            scene: step.frame.place.clone(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Playthrough {
    /// What a playtester says about the last scene. Empty for a plain playthrough.
    pub note: String,
    pub by: String,
    /// The author has dealt with the note.
    pub closed: bool,
    /// A reader's own clues.
    pub notepad: String,
    /// The scene that the game was warped to; empty for the start.
    pub start: String,
    pub outcome: String,
    pub steps: Vec<Move>,
    /// The numbers and what was held after the last step. Empty where that was not recorded.
    pub sheet: Vec<Fact>,
}

/// Why a text is no playthrough.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{reason}", .span.map(|span| format!("line {}: ", span.line)).unwrap_or_default())]
pub struct Misread {
    pub span: Option<Span>,
    pub reason: String,
}

impl Playthrough {
    /// The game up to its present step.
    pub fn of(session: &Session) -> Self {
        Self {
            start: session.start().unwrap_or_default().into(),
            outcome: session.frame().outcome.name().into(),
            steps: session.steps().map(Move::of).collect(),
            sheet: session.facts().into_iter().filter(Fact::is_on_sheet).collect(),
            ..Self::default()
        }
    }

    /// A playtester's note on the scene that the game stands in.
    pub(crate) fn noted(session: &Session, note: &str, by: &str) -> Self {
        Self { note: note.trim().into(), by: squeeze(by), ..Self::of(session) }
    }

    pub fn read(text: &str) -> Result<Self, Misread> {
        let text = &plain_toml(text);
        let misread = |at: Option<std::ops::Range<usize>>, reason: &str| Misread {
            span: at.and_then(|at| {
                lines(text).map(|line| line.span).take_while(|span| span.start <= at.start).last()
            }),
            reason: reason.trim().into(),
        };
        let document =
            text.parse::<DocumentMut>().map_err(|error| misread(error.span(), error.message()))?;
        match document.get("format").and_then(Item::as_integer) {
            Some(FORMAT) => {}
            Some(_) => {
                return Err(misread(
                    None,
                    "it is in a format that this version of Turnto does not know",
                ));
            }
            None => return Err(misread(None, "it lacks the line `format = 1`")),
        }
        let this: Self = toml_edit::de::from_str(text)
            .map_err(|error| misread(error.span(), error.message()))?;
        let has_bad_die = |step: &Move| step.dice.iter().any(|face| *face > Die::MOST_SIDES);
        match this.steps.iter().position(has_bad_die) {
            Some(index) => Err(misread(
                None,
                &format!("step {} has a die that shows more than {}", index + 1, Die::MOST_SIDES),
            )),
            None if this.steps.is_empty() => Err(misread(None, "it has no steps")),
            None => Ok(this),
        }
    }

    /// The file's text. The comments and unknown keys of `old` are kept, as are its steps up to
    /// the first that differs.
    pub fn write(&self, old: &str) -> String {
        let mut document = plain_toml(old).parse::<DocumentMut>().unwrap_or_default();
        let before = Self::read(old).unwrap_or_default();
        if document.get("format").and_then(Item::as_integer) != Some(FORMAT) {
            document["format"] = value(FORMAT);
        }
        let texts = [
            ("note", &self.note, &before.note),
            ("by", &self.by, &before.by),
            ("notepad", &self.notepad, &before.notepad),
            ("start", &self.start, &before.start),
            ("outcome", &self.outcome, &before.outcome),
        ];
        for (key, text, _) in texts.into_iter().filter(|(_, new, old)| new != old) {
            document[key] = if text.is_empty() { Item::None } else { value(text) };
        }
        if self.closed != before.closed {
            document["closed"] = value(self.closed);
        }
        write_list(&mut document, "steps", &self.steps, &before.steps);
        write_list(&mut document, "sheet", &self.sheet, &before.sheet);
        document.to_string()
    }

    /// Where the game stands.
    pub(crate) fn scene(&self) -> &str {
        self.steps.last().map_or("", |step| &step.scene)
    }

    /// Every scene on the way, with repeats.
    pub(crate) fn scenes(&self) -> impl Iterator<Item = &str> {
        let scenes = self.steps.iter().flat_map(|step| step.via.iter().chain([&step.scene]));
        scenes.map(String::as_str)
    }
}

/// One entry a line. Those up to the first that differs stay as they are written.
fn write_list<T: PartialEq + Serialize>(
    document: &mut DocumentMut,
    key: &str,
    new: &[T],
    old: &[T],
) {
    if new == old {
        return;
    }
    let shared = new.iter().zip(old).take_while(|(a, b)| a == b).count();
    let written = document.get(key).and_then(Item::as_array);
    let mut list: Array = written.into_iter().flatten().take(shared).cloned().collect();
    for entry in &new[list.len()..] {
        if let Ok(line) = entry.serialize(toml_edit::ser::ValueSerializer::new()) {
            list.push_formatted(line.decorated("\n  ", ""));
        }
    }
    list.set_trailing_comma(true);
    list.set_trailing("\n");
    document[key] = value(list);
}

/// The sorts of name that a playthrough holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Named {
    Scene,
    Item,
    Codeword,
    Number,
    Reference,
}

impl Named {
    fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Scene => &["scene", "start", "via", "noted", "visited"],
            Self::Item => &["item"],
            Self::Codeword => &["codeword"],
            Self::Number => &["number", "base"],
            Self::Reference => &["reference"],
        }
    }
}

struct Renamer<F> {
    named: Named,
    renamed: F,
}

impl<F: Fn(&str) -> Option<String>> Renamer<F> {
    fn rename(&self, value: &mut Value) {
        if let Some(names) = value.as_array_mut() {
            names.iter_mut().for_each(|name| self.rename(name));
        } else if let Some(new) = value.as_str().and_then(&self.renamed) {
            let decor = value.decor().clone();
            *value = new.into();
            *value.decor_mut() = decor;
        }
    }
}

impl<F: Fn(&str) -> Option<String>> VisitMut for Renamer<F> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, node: &mut Item) {
        match node.as_value_mut() {
            Some(value) if self.named.keys().contains(&key.get()) => self.rename(value),
            _ => visit_mut::visit_table_like_kv_mut(self, key, node),
        }
    }
}

/// A playthrough's text with new names, and nothing else changed.
pub(crate) fn rename_in(
    text: &str,
    named: Named,
    renamed: impl Fn(&str) -> Option<String>,
) -> Option<String> {
    Playthrough::read(text).ok()?;
    let mut document = plain_toml(text).parse::<DocumentMut>().ok()?;
    Renamer { named, renamed }.visit_document_mut(&mut document);
    Some(document.to_string())
}
