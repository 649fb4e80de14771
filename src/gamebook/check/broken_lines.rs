//! What the lines that do not parse may have meant.

use rustc_hash::FxHashSet;

use crate::gamebook::format::{Mention, Role};
use crate::text::fold;

/// The words of such lines.
pub(super) struct BrokenLines(FxHashSet<String>);

fn words(text: &str) -> impl Iterator<Item = String> {
    let text = fold(text);
    let words = text.split(|c: char| !c.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).map(String::from).collect();
    words.into_iter()
}

impl BrokenLines {
    pub(crate) fn new<'a>(mentions: impl IntoIterator<Item = &'a Mention>) -> Self {
        let unparsed = mentions.into_iter().filter(|m| m.role == Role::Unparsed);
        Self(unparsed.flat_map(|mention| words(&mention.name)).collect())
    }

    pub(crate) fn covers(&self, name: &str) -> bool {
        !self.0.is_empty() && words(name).all(|word| self.0.contains(&word))
    }
}
