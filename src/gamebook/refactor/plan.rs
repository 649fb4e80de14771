//! What a refactoring would do, in a form that can be both shown and applied.

use rustc_hash::FxHashMap;

use super::uses::Manner;
use crate::files::{Files, Replacement, replaced};
use crate::gamebook::model::Part;
use crate::text::{Document, Edit};

#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// What the Undo menu calls it.
    pub label: String,
    /// How play would change, and whatever else to know first.
    pub cautions: Vec<String>,
    /// The old and new name of each scene whose name changes.
    pub scenes: Vec<(String, String)>,
    /// In the files as they are now, before any moves. Those of one file are together, in order.
    pub changes: Vec<Replacement>,
    pub doubts: Vec<Doubt>,
    pub moves: Vec<Move>,
    pub additions: Vec<Addition>,
    /// The edits that keep the map's layout and the dismissed warnings up with the rest.
    pub records: Vec<Edit>,
}

/// A change that is made only if the user says so.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub change: Replacement,
    pub manner: Manner,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: String,
    /// `None` deletes the file.
    pub to: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Addition {
    pub file: String,
    pub text: String,
    /// The file whose encoding and line ends the new one takes.
    pub model: Document,
}

impl Plan {
    pub(super) fn new(label: String) -> Self {
        Self { label, ..Self::default() }
    }

    /// The changes, a line at a time.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &[Replacement]> {
        (self.changes).chunk_by(|a, b| a.file == b.file && a.span.line == b.span.line)
    }

    /// All of it as edits, with the doubts whose indices are `ticked`.
    pub fn edits(&self, files: &Files, ticked: impl Fn(usize) -> bool) -> Vec<Edit> {
        let doubts = self.doubts.iter().enumerate();
        let doubts = doubts.filter_map(|(index, doubt)| ticked(index).then_some(&doubt.change));
        let texts = replaced(files, self.changes.iter().chain(doubts));
        // Every old name goes before a new one comes, since scenes may trade names.
        let mut edits: Vec<_> = (self.moves.iter())
            .map(|Move { from, .. }| Edit::Delete { file: from.clone() })
            .collect();
        let put = |file: &str, document: &Document| Edit::Put {
            file: file.into(),
            document: document.clone(),
        };
        let mut homes = FxHashMap::default();
        for Move { from, to } in &self.moves {
            homes.insert(from.as_str(), to.as_deref());
            edits.extend(to.as_ref().zip(files.get(from)).map(|(to, d)| put(to, d)));
        }
        for (file, text) in texts {
            let home = homes.get(file).copied().unwrap_or(Some(file));
            edits.extend(home.map(|home| Edit::write(home, text)));
        }
        for Addition { file, text, model } in &self.additions {
            edits.extend([put(file, model), Edit::write(file, text)]);
        }
        edits.extend(self.records.iter().cloned());
        edits
    }

    /// Hands a scene's file, if there is one, to another scene; with `None`, deletes it.
    pub(super) fn move_file(&mut self, files: &Files, file: &str, scene: Option<&str>) {
        if files.get(file).is_some() {
            let from = files.spelling(file).to_owned();
            let to = scene.map(|scene| with_stem(&from, scene));
            self.moves.push(Move { from, to });
        }
    }

    /// Adds a file to a scene, in the manner of the file `like`.
    pub(super) fn add_file(
        &mut self,
        files: &Files,
        like: &str,
        scene: &str,
        part: Part,
        text: String,
    ) {
        let ending = files.spelling(like).rsplit('.').next().unwrap_or_default();
        let ending = if ending.contains(char::is_lowercase) {
            part.ending().to_owned()
        } else {
            part.ending().to_uppercase()
        };
        self.additions.push(Addition {
            file: format!("{scene}.{ending}"),
            text,
            model: (files.get(like).cloned()).unwrap_or_else(|| Document::new("")),
        });
    }
}

/// The same part of another scene, with the ending spelt as it was.
pub(super) fn with_stem(file: &str, scene: &str) -> String {
    format!("{scene}.{}", file.rsplit('.').next().unwrap_or_default())
}

/// "4, 9 and 12", cut short when there are many.
pub(super) fn list(names: &[&str]) -> String {
    const MOST_LISTED: usize = 8;
    match names {
        [first @ .., last] if (1..MOST_LISTED).contains(&first.len()) => {
            format!("{} and {last}", first.join(", "))
        }
        _ if names.len() > MOST_LISTED => {
            let (listed, rest) = names.split_at(MOST_LISTED - 1);
            format!("{} and {} more", listed.join(", "), rest.len())
        }
        _ => names.concat(),
    }
}
