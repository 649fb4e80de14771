//! Passages' names as scenes' names, which hold no spaces and are the same in any letter case.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::gamebook::model::scene_name_for;
use crate::text::fold;

#[derive(Default)]
pub(crate) struct Names {
    scenes: FxHashMap<String, String>,
    /// Folded.
    taken: FxHashSet<String>,
}

impl Names {
    /// A scene's name that is not taken yet. Links lead to the first passage of each name.
    pub(crate) fn add(&mut self, passage: &str) -> String {
        let stem = scene_name_for(passage);
        let (mut name, mut number) = (stem.clone(), 1);
        while !self.taken.insert(fold(&name).into_owned()) {
            number += 1;
            name = format!("{stem}-{number}");
        }
        (self.scenes.entry(passage.into())).or_insert_with(|| name.clone());
        name
    }

    pub(crate) fn has(&self, passage: &str) -> bool {
        self.scenes.contains_key(passage)
    }

    /// The scene for a link's passage, even if the story lacks that passage.
    pub(crate) fn of(&mut self, passage: &str) -> String {
        let known = self.scenes.get(passage).cloned();
        known.unwrap_or_else(|| self.add(passage))
    }
}
