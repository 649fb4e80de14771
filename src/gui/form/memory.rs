//! What a form remembers between frames.

use egui::{Id, Rect};

use crate::gui::editor::Landing;

#[derive(Default)]
pub(crate) struct Memory {
    pub landing: Option<Landing>,
    /// The field that the last landing found.
    pub landed: Option<Id>,
    pub draft: Option<Draft>,
    pub completion: Option<Completion>,
    /// A field that is about to appear, and is to take the cursor.
    pub awaited: Option<(String, String)>,
    /// The fields that stood before the place where it was asked for, and so cannot be it.
    pub passed: Vec<Id>,
    /// The field that was last typed in, and when.
    pub typing: Option<(Id, f64)>,
    pub bursts: u64,
}

impl Memory {
    pub(crate) fn refused_draft(&self) -> Option<&str> {
        self.draft
            .as_ref()
            .filter(|draft| draft.refused && !draft.text.trim().is_empty())
            .map(|d| &*d.text)
    }
}

pub(crate) struct Draft {
    pub id: Id,
    pub text: String,
    /// The file cannot take this text, and keeps the value that it had.
    pub refused: bool,
    /// The value, as shown, before and after this text was typed.
    pub values: [String; 2],
}

/// The list that is open under a field.
pub(crate) struct Completion {
    pub id: Id,
    /// The names on offer, each with a remark.
    pub offers: Vec<(String, String)>,
    pub marked: Option<usize>,
    pub rect: Rect,
}
