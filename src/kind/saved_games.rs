//! Where a module keeps its playthroughs and its playtesters' notes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::files::Files;
use crate::play::{Named, rename_in};
use crate::text::Edit;

const ENDING: &str = ".toml";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameFolder {
    Playthroughs,
    Notes,
}

impl GameFolder {
    pub(crate) fn folder(self) -> &'static str {
        match self {
            Self::Playthroughs => "turnto/playthroughs/",
            Self::Notes => "turnto/notes/",
        }
    }

    pub fn file(self, name: &str) -> String {
        format!("{}{name}{ENDING}", self.folder())
    }

    /// The shelf that a file is on, and its name there.
    pub(crate) fn of(file: &str) -> Option<(Self, &str)> {
        [Self::Playthroughs, Self::Notes].into_iter().find_map(|shelf| {
            let name = file.get(shelf.folder().len()..file.len().checked_sub(ENDING.len())?)?;
            shelf.file(name).eq_ignore_ascii_case(file).then_some((shelf, name))
        })
    }
}

/// A tester's notes in one TOML file, as a playable page saves them.
#[derive(Serialize, Deserialize)]
pub(crate) struct NoteBundle {
    format: u32,
    /// Each note's own file, by its name.
    notes: BTreeMap<String, String>,
}

impl NoteBundle {
    const FORMAT: u32 = 1;

    pub(crate) fn write(notes: BTreeMap<String, String>) -> Option<String> {
        toml_edit::ser::to_string_pretty(&Self { format: Self::FORMAT, notes }).ok()
    }

    pub(crate) fn read(text: &str) -> Option<Self> {
        toml_edit::de::from_str(text).ok().filter(|own: &Self| own.format == Self::FORMAT)
    }

    pub(crate) fn files(self) -> impl Iterator<Item = (String, Vec<u8>)> {
        self.notes
            .into_iter()
            .map(|(name, text)| (GameFolder::Notes.file(&name), text.into_bytes()))
    }
}

/// The edits that give every playthrough and note new names.
pub(crate) fn follow(
    files: &Files,
    named: Named,
    renamed: impl Fn(&str) -> Option<String>,
) -> Vec<Edit> {
    let shelved = files.iter().filter(|(file, _)| GameFolder::of(file).is_some());
    let follow = |(file, document): (&str, &crate::text::Document)| {
        let text = rename_in(document.text(), named, &renamed)?;
        (text != document.text()).then(|| Edit::write(file, text))
    };
    shelved.filter_map(follow).collect()
}
