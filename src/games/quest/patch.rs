//! Replacements in one text, all placed as it stands before any of them.

use std::ops::Range;

use crate::text::{Edit, Span};

/// The ranges never overlap. Insertions at one place keep their order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Patch(Vec<(Range<usize>, String)>);

impl Patch {
    pub(crate) fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        Self(vec![(range, text.into())])
    }

    pub(crate) fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    /// Takes out whole lines, which are not the file's first.
    pub(crate) fn remove(lines: Span) -> Self {
        Self::replace(lines.start.saturating_sub(1)..lines.end, "")
    }

    #[must_use]
    pub(crate) fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn last_first(mut self) -> impl Iterator<Item = (Range<usize>, String)> {
        self.0.sort_by_key(|(range, _)| (range.start, range.end));
        self.0.into_iter().rev()
    }

    pub(crate) fn edits(self, file: &str) -> Vec<Edit> {
        let splice = |(range, text)| Edit::Splice { file: file.into(), range, text };
        self.last_first().map(splice).collect()
    }

    pub(crate) fn apply(self, text: &str) -> String {
        let mut text = text.to_owned();
        for (range, new) in self.last_first() {
            text.replace_range(range, &new);
        }
        text
    }
}

impl FromIterator<Self> for Patch {
    fn from_iter<I: IntoIterator<Item = Self>>(patches: I) -> Self {
        patches.into_iter().fold(Self::default(), Self::and)
    }
}
