//! Changes to a module, as values.

use std::ops::Range;

use super::Document;

/// Counts the changes to a module in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Revision(u64);

impl Revision {
    #[must_use]
    pub(crate) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// One change to one file. Files are named without regard to letter case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Gives the file this text, making the file if need be.
    Write {
        file: String,
        text: String,
    },
    Splice {
        file: String,
        range: Range<usize>,
        text: String,
    },
    /// Adds a last line, making the file if need be.
    Append {
        file: String,
        line: String,
    },
    /// Gives the file these exact bytes.
    Put {
        file: String,
        document: Document,
    },
    Delete {
        file: String,
    },
}

impl Edit {
    pub fn write(file: impl Into<String>, text: impl Into<String>) -> Self {
        Self::Write { file: file.into(), text: text.into() }
    }

    pub fn file(&self) -> &str {
        match self {
            Self::Write { file, .. }
            | Self::Splice { file, .. }
            | Self::Append { file, .. }
            | Self::Put { file, .. }
            | Self::Delete { file } => file,
        }
    }
}

/// Edits that are applied in order, all or none, and undone as one step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transaction {
    /// What the Undo menu calls it.
    pub label: String,
    /// The revision that the edits were made for.
    pub revision: Revision,
    pub edits: Vec<Edit>,
    /// Consecutive transactions of one burst make one undo step.
    pub burst: Option<u64>,
}

impl Transaction {
    pub fn new(label: impl Into<String>, revision: Revision, edits: Vec<Edit>) -> Self {
        Self { label: label.into(), revision, edits, burst: None }
    }
}
