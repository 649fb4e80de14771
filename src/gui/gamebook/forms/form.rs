//! A form of one of a gamebook's files, and how its changes reach that file.

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::{Id, Ui};

use super::forecast::FightForecast;
use super::proofing::ProseMemory;
use crate::gamebook::edit;
use crate::gamebook::format::{Amount, Format, LARGEST_NUMBER, MOST_DICE, Parsed};
use crate::gamebook::model::{Book, Part, Scene};
use crate::gui::form::{Form, Look, NARROW, text};
use crate::gui::theme::space;
use crate::gui::widgets;
use crate::kind::sidecar::{Sidecar, Stored};
use crate::play::{Die, Throw};
use crate::text::{Edit, Revision, squeeze};

pub(crate) const COUNT: RangeInclusive<i32> = 0..=LARGEST_NUMBER;
pub(crate) const ANY: RangeInclusive<i32> = -LARGEST_NUMBER..=LARGEST_NUMBER;

pub(super) type BookForm<'a> = Form<'a, Book, BookMemory>;

/// What a gamebook's forms keep between frames.
#[derive(Default)]
pub(super) struct BookMemory {
    /// Where the user has cut a table of rolls, even between equal results.
    pub cuts: HashMap<Id, BTreeSet<usize>>,
    pub reading: ProseMemory,
    pub forecast: FightForecast,
    run: Option<Run>,
}

/// Typing in one field, with no other change to the module in between.
struct Run {
    field: Id,
    /// The revision that its last key made.
    revision: Revision,
    /// The scene before its first key.
    origin: Arc<Scene>,
}

impl BookForm<'_> {
    /// Whether to offer what the original interpreter cannot run.
    pub(crate) fn extended(&self) -> bool {
        !self.module.settings().classic
    }

    /// The edit, and those that keep its scene's words in step with it.
    fn with_words(&mut self, edit: Edit) -> Vec<Edit> {
        let Some(scene) = Part::of(edit.file()).and_then(|(name, _)| self.module.scene(name))
        else {
            return vec![edit];
        };
        let workspace = &self.editor.workspace;
        let run = self.kept.run.take();
        let run =
            run.filter(|run| Some(run.field) == self.typed && run.revision == workspace.revision());
        let origin = run.map_or_else(|| scene.clone(), |run| run.origin);
        let edits = edit::with_words(self.module, workspace.files(), &origin, edit);
        let revision = workspace.revision().next();
        self.kept.run = self.typed.map(|field| Run { field, revision, origin });
        edits
    }

    /// Shows a file's value through `fields`, and stores what they change, provided that
    /// the file would read back the same.
    pub(crate) fn file<T: Format>(
        &mut self,
        ui: &mut Ui,
        (file, label): (&str, &str),
        parsed: &Parsed<T>,
        fields: impl FnOnce(&mut Self, &mut Ui, &mut T),
    ) {
        if parsed.damaged && self.editor.workspace.files().get(file).is_some() {
            widgets::hint(ui, "The form cannot show this file until the line below is mended.");
            return text::file(self, ui, file);
        }
        self.open(file, &parsed.spans);
        let mut value = parsed.value.clone();
        fields(self, ui, &mut value);
        if value != parsed.value {
            match edit::store(self.module, self.editor.workspace.files(), file, &value) {
                Some(edit) => {
                    let edits = self.with_words(edit);
                    self.apply(ui, label, edits);
                }
                None => match &mut self.memory.draft {
                    Some(draft) if self.typed == Some(draft.id) => draft.refused = true,
                    _ => self.editor.warn(format!(
                        "That change was not made, because {file} would then be read as \
                         something else. Look at its text."
                    )),
                },
            }
        }
        self.other_problems(ui);
    }

    /// Shows a part of one of the editor's own files through `fields`, and stores what they change.
    pub(crate) fn sidecar<T: Stored, V: Clone + PartialEq>(
        &mut self,
        ui: &mut Ui,
        (sidecar, label): (&Sidecar<T>, &str),
        (old, set): (V, impl FnOnce(&mut T, V)),
        fields: impl FnOnce(&mut Self, &mut Ui, &mut V),
    ) {
        self.open(T::FILE, &[]);
        let mut value = old.clone();
        fields(self, ui, &mut value);
        match (value != old)
            .then(|| sidecar.edit(self.editor.workspace.files(), |all| set(all, value)))
        {
            Some(Ok(Some(edit))) => self.apply(ui, label, vec![edit]),
            Some(Err(unreadable)) => self.editor.warn(unreadable.to_string()),
            _ => {}
        }
    }

    /// One line that may be left empty.
    pub(crate) fn line(&mut self, ui: &mut Ui, look: Look, value: &mut String) {
        self.field(ui, look, value, String::clone, |text| Some(squeeze(text)));
    }

    /// How many dice, and where extensions are on offer, which.
    pub(crate) fn dice(&mut self, ui: &mut Ui, dice: &mut Throw) {
        self.count(ui, "dice", &mut dice.count, MOST_DICE);
        let is_one = dice.count == 1;
        if !self.extended() {
            ui.label(if is_one { "die" } else { "dice" });
            return;
        }
        let words = |die: Die| match die {
            Die::SIX => if is_one { "die" } else { "dice" }.to_owned(),
            Die::DIGIT => "from 0 to 9".into(),
            die => die.to_string(),
        };
        let others = [2, 3, 4, 8, 10, 12, 20, 100].into_iter().filter_map(Die::with_sides);
        let options = |_: &Self| {
            [Die::SIX, Die::DIGIT]
                .into_iter()
                .chain(others)
                .map(|die| (die, if die == Die::SIX { "six-sided".into() } else { words(die) }))
                .collect()
        };
        dice.die = self.pick(ui, "die", (&dice.die, &words(dice.die)), options).unwrap_or(dice.die);
    }

    /// A number, or dice where extensions are on offer.
    pub(crate) fn amount(&mut self, ui: &mut Ui, name: &str, value: &mut Amount) {
        let dice_allowed = self.extended() || value.dice > 0;
        let read =
            |text: &str| Amount::from_text(text).filter(|amount| dice_allowed || amount.dice == 0);
        let response =
            self.field(ui, Look::new(name, NARROW + space::MEDIUM), value, Amount::to_string, read);
        if dice_allowed {
            response.on_hover_text(
                "A number, or dice such as 1d6, 2d6+1 or 1d20. 1d0-9 is a number from 0 to 9.",
            );
        }
    }
}
