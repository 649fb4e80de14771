//! Deleting scenes, and the links that this breaks.

use std::collections::BTreeSet;

use super::unlink::{check_removable, remove_links};
use crate::files::Files;
use crate::gamebook::model::{Book, Jottings, Part};
use crate::kind::Outline;
use crate::kind::placements::Placements;
use crate::text::Edit;

/// A link from a scene that stays to one that goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BrokenLink {
    pub from: String,
    pub to: String,
    /// An outcome of dice or the winning of a fight is not, since it must lead somewhere.
    pub removable: bool,
}

struct Deletion<'a> {
    outline: &'a Outline,
    nodes: BTreeSet<usize>,
}

impl<'a> Deletion<'a> {
    fn new(book: &'a Book, scenes: &[String]) -> Self {
        let outline = book.outline();
        let nodes = scenes.iter().filter_map(|name| outline.find(name));
        Self { outline, nodes: nodes.collect() }
    }

    fn takes(&self, scene: &str) -> bool {
        (self.outline.find(scene)).is_some_and(|node| self.nodes.contains(&node))
    }

    /// The edges that come in from the scenes that stay.
    fn incoming(&self) -> BTreeSet<(usize, usize)> {
        let into = |&to: &usize| {
            let sources = self.outline.graph.predecessors(to).iter();
            sources.map(move |&from| (from, to))
        };
        (self.nodes.iter().flat_map(into)).filter(|(from, _)| !self.nodes.contains(from)).collect()
    }

    fn can_remove(&self, book: &Book, (from, to): (usize, usize)) -> bool {
        book.scenes().get(from).is_some_and(|scene| {
            check_removable(scene, self.outline.name(to), &|name| self.takes(name)).is_ok()
        })
    }
}

/// The links that deleting these scenes would break, by the scene that they leave.
pub fn broken_links(book: &Book, scenes: &[String]) -> Vec<BrokenLink> {
    let deletion = Deletion::new(book, scenes);
    let describe = |(from, to)| BrokenLink {
        from: deletion.outline.name(from).into(),
        to: deletion.outline.name(to).into(),
        removable: deletion.can_remove(book, (from, to)),
    };
    deletion.incoming().into_iter().map(describe).collect()
}

/// Deletes scenes, and with `unlink` the removable links to them. A scene that is still linked
/// to keeps its place and tags, since it stays on the map as a missing one.
pub fn delete_scenes(book: &Book, files: &Files, scenes: &[String], unlink: bool) -> Vec<Edit> {
    let deletion = Deletion::new(book, scenes);
    let parts = (scenes.iter()).flat_map(|scene| Part::ALL.map(|part| part.file(scene)));
    let mut edits: Vec<_> =
        parts.filter(|file| files.get(file).is_some()).map(|file| Edit::Delete { file }).collect();

    let mut gone = deletion.nodes.clone();
    let mut pruned = None;
    for (from, to) in deletion.incoming() {
        if !(unlink && deletion.can_remove(book, (from, to))) {
            gone.remove(&to);
        } else if pruned.replace(from) != Some(from) {
            let prune = |scene| remove_links(book, files, scene, &|name| deletion.takes(name));
            let scene = book.scenes().get(from).map(|scene| &**scene);
            edits.extend(scene.and_then(prune).into_iter().flatten());
        }
    }

    let mut placements = Placements::read(files);
    let forget = |node: &usize| placements.remove(deletion.outline.name(*node));
    if gone.iter().filter_map(forget).count() > 0 {
        edits.push(placements.store(files));
    }
    let forget = |jottings: &mut Jottings| scenes.iter().for_each(|scene| _ = jottings.take(scene));
    edits.extend(book.jottings.edit(files, forget).into_iter().flatten());
    let mut unwritten = book.review.unwritten.clone();
    unwritten.retain(|scene| deletion.takes(scene));
    if !unwritten.is_empty() {
        edits.extend(book.review.set_unwritten(&unwritten, false));
    }
    edits
}
