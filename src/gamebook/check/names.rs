//! What the book does with each name, for the checks that weigh one use against another.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::broken_lines::BrokenLines;
use crate::gamebook::format::{Mention, Role};
use crate::gamebook::model::Origin;
use crate::text::fold;

pub(super) type Names<'a> = FxHashSet<Cow<'a, str>>;

pub(super) struct NamesByRole<'a> {
    names: FxHashMap<Role, Names<'a>>,
    broken: BrokenLines,
    /// The declared items that some unknown one may stand for.
    pub misspelt: Names<'a>,
}

impl<'a> NamesByRole<'a> {
    pub(crate) fn new(mentions: &[(Origin<'a>, &'a Mention)]) -> Self {
        let (mentions, mut names) =
            (mentions.iter().map(|(_, own)| *own), FxHashMap::<_, Names>::default());
        for Mention { role, name, .. } in mentions.clone() {
            if role.is_item()
                || role.is_mark()
                || matches!(role, Role::ReferenceLearned | Role::Noted)
            {
                names.entry(*role).or_default().insert(fold(name));
            }
        }
        Self { names, broken: BrokenLines::new(mentions), misspelt: Names::default() }
    }

    pub(crate) fn has(&self, role: Role, name: &str) -> bool {
        self.names.get(&role).is_some_and(|names| names.contains(&*fold(name)))
    }

    pub(crate) fn has_any(&self, role: Role) -> bool {
        self.names.contains_key(&role)
    }

    /// Whether a misspelling or a broken line may have meant it.
    pub(crate) fn is_in_doubt(&self, name: &str) -> bool {
        self.misspelt.contains(&*fold(name)) || self.broken.covers(name)
    }
}
