//! What each scene is called in the exported book.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{ExportError, Medium};
use crate::files::Files;
use crate::gamebook::model::Book;
use crate::gamebook::refactor::{Numbering, renumber};
use crate::publish::formats::twee::passage_name;
use crate::text::fold;

/// By folded name. Missing scenes have headings too, so that no other takes their place.
pub(crate) struct Headings(FxHashMap<String, String>);

fn plain_number(name: &str) -> Option<u32> {
    (name.parse().ok()).filter(|number: &u32| number.to_string() == name)
}

impl Headings {
    pub(crate) fn new(book: &Book, files: &Files, medium: Medium) -> Result<Self, ExportError> {
        let mentioned = book.mentions().filter(|(_, m)| m.role.is_scene());
        let mut seen = FxHashSet::default();
        let outline = book.outline();
        // The start comes first, so that it gets the lowest number that is free.
        let names: Vec<&str> = (book.story_start().map(|node| outline.name(node)).into_iter())
            .chain(outline.names().iter().map(String::as_str))
            .chain(mentioned.map(|(_, mention)| &*mention.name))
            .filter(|name| seen.insert(fold(name)))
            .collect();
        let Medium::Book { shuffle } = medium else {
            return Ok(Self::passages(&names));
        };
        let mut headings = Self(FxHashMap::default());
        if shuffle.is_some() {
            let moved = renumber(book, files, &Numbering::of_story(book, shuffle))?.scenes;
            (headings.0).extend(moved.into_iter().map(|(old, new)| (fold(&old).into(), new)));
        }
        let is_numbered = |name: &&str| book.scene(name).is_none_or(|scene| !book.is_matter(scene));
        headings.number(book, &names.into_iter().filter(is_numbered).collect::<Vec<_>>());
        Ok(headings)
    }

    fn passages(names: &[&str]) -> Self {
        // A name that is fit already keeps its passage.
        let fit = names.iter().filter(|name| passage_name(name) == **name);
        let mut taken: FxHashSet<_> = fit.map(|name| name.to_string()).collect();
        let passage = |name: &&str| {
            let stem = passage_name(name);
            let (mut passage, mut number) = (stem.clone(), 1);
            while stem != *name && !taken.insert(passage.clone()) {
                number += 1;
                passage = format!("{stem}-{number}");
            }
            (fold(name).into_owned(), passage)
        };
        Self(names.iter().map(passage).collect())
    }

    /// Scenes that have numbers keep them, and the rest take the lowest that nothing names.
    fn number(&mut self, book: &Book, names: &[&str]) {
        let numbers = names.iter().filter_map(|name| plain_number(self.of(name)));
        let mut taken: FxHashSet<_> = numbers.collect();
        let prose = book.scenes().iter().flat_map(|scene| &scene.prose);
        let cited: FxHashSet<_> = (prose.flat_map(|prose| &prose.references))
            .filter_map(|reference| plain_number(self.of(&reference.scene)))
            .collect();
        let padded = |name: &str| plain_number(name.trim_start_matches('0'));
        let (mut names, mut next) = (names.to_vec(), 1);
        names.sort_by_key(|name| padded(name).is_none());
        for name in names {
            let own = plain_number(self.of(name));
            let own = own.or_else(|| padded(name).filter(|number| taken.insert(*number)));
            let number = own.unwrap_or_else(|| {
                while cited.contains(&next) || !taken.insert(next) {
                    next += 1;
                }
                next
            });
            self.0.insert(fold(name).into_owned(), number.to_string());
        }
    }

    pub(crate) fn of<'a>(&'a self, scene: &'a str) -> &'a str {
        self.0.get(&*fold(scene)).map_or(scene, |heading| heading)
    }
}
