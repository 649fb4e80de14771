//! Which chapters are folded, and so which card stands for each scene.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::graph::Digraph;
use crate::kind::{Chapter, Chapters, Outline};

#[derive(Clone, Default)]
pub(crate) struct Folds {
    pub chapters: Arc<Chapters>,
    /// The names of the scenes at which the folded ones open.
    pub folded: BTreeSet<String>,
}

impl Folds {
    pub(crate) fn is_folded(&self, outline: &Outline, chapter: &Chapter) -> bool {
        self.folded.contains(outline.name(chapter.opening))
    }

    /// The opening of the scene's chapter if that is folded, and else the scene itself.
    pub(crate) fn card_of(&self, outline: &Outline, node: usize) -> usize {
        let chapter = self.chapters.of(node).map(|index| &self.chapters.all[index]);
        chapter.filter(|own| self.is_folded(outline, own)).map_or(node, |own| own.opening)
    }

    /// The links between the cards that are shown.
    pub(super) fn graph(&self, outline: &Outline) -> Digraph {
        if self.folded.is_empty() {
            return outline.graph.clone();
        }
        let is_open = |node: usize| {
            self.chapters
                .of(node)
                .is_none_or(|index| !self.is_folded(outline, &self.chapters.all[index]))
        };
        let edges = outline
            .graph
            .edges()
            .map(|(from, to)| (self.card_of(outline, from), self.card_of(outline, to)));
        Digraph::new(
            outline.graph.len(),
            edges.filter(|&(from, to)| from != to || is_open(from)).collect::<BTreeSet<_>>(),
        )
    }

    /// What a layout depends on: each chapter's opening, and how many of its scenes are folded away.
    pub(super) fn shape(&self, outline: &Outline) -> Vec<(String, usize)> {
        let hidden =
            |own: &Chapter| if self.is_folded(outline, own) { own.members.len() } else { 0 };
        self.chapters
            .all
            .iter()
            .map(|own| (outline.name(own.opening).into(), hidden(own)))
            .collect()
    }
}
