//! Passages' names as scenes' names, which hold no spaces and are the same in any letter case.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::gamebook::format::{Entry, Format, Link, Links, Target, Vocabulary};
use crate::gamebook::model::check_scene_name;
use crate::text::{fold, is_blank};

/// In bytes.
const LONGEST: usize = 100;
const NAMELESS: &str = "passage";

#[derive(Default)]
pub(crate) struct Names {
    scenes: FxHashMap<String, String>,
    /// Folded.
    taken: FxHashSet<String>,
}

/// A target such as "always" would be read as the next link.
fn can_be_linked_to(scene: &str) -> bool {
    let link = Link { description: Some("On".into()), ..Link::always(Target::Scene(scene.into())) };
    let links: Links = vec![Entry::Good(link)];
    links.write("", &Vocabulary::default()).is_some()
}

fn stem(passage: &str) -> String {
    let is_forbidden = |c: char| is_blank(c) || c.is_control() || "<>:\"/\\|?*;=".contains(c);
    let words = passage.split(is_forbidden).filter(|word| !word.is_empty());
    let stem = words.collect::<Vec<_>>().join("-");
    let stem = stem[..stem.floor_char_boundary(LONGEST)].trim_matches('.');
    match stem {
        "" => NAMELESS.into(),
        _ if check_scene_name(stem).is_err() || !can_be_linked_to(stem) => {
            format!("{NAMELESS}-{stem}")
        }
        _ => stem.into(),
    }
}

impl Names {
    /// A scene's name that is not taken yet. Links lead to the first passage of each name.
    pub(crate) fn add(&mut self, passage: &str) -> String {
        let stem = stem(passage);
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
