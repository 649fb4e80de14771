//! The importer's doubts, and the scenes that may answer a hidden reference.

use std::ops::Range;

use super::Checker;
use crate::files::SETTINGS;
use crate::gamebook::model::{Book, Part};
use crate::kind::review::Note;
use crate::problem::{Code, Problem};
use crate::text::{Span, find_words, same_name};

pub(crate) const REVIEW_NOTE: Code = Code::warning("review-note", "Doubts from the import")
    .when("A doubt that the import left. It stays until someone accepts it in the Review pane.");

const MOST_HIDDEN: usize = 40;

fn file_of(note: &Note) -> String {
    if note.scene.is_empty() { SETTINGS.into() } else { Part::Text.file(&note.scene) }
}

impl Checker<'_> {
    pub(super) fn notes(&mut self) {
        for note in &self.book.review.notes {
            let file = file_of(note);
            let text =
                self.book.scene(&note.scene).map_or(self.files.text(&file), |scene| scene.words());
            let span = find_words(text, &note.quote).map(|Range { start, end }| Span {
                line: 1 + text[..start].matches('\n').count(),
                start,
                end,
            });
            let hint = if note.asks_for_scene {
                "Its answer is probably a scene that nothing leads to. Pick it in the editor's Review pane."
            } else {
                "Compare it with the source in the editor's Review pane, mend it if need be, and accept it."
            };
            self.report(
                Problem::new(REVIEW_NOTE, file, span, &note.message, hint).about(&note.quote),
            );
        }
    }
}

/// The note that a problem stands for.
pub(crate) fn note_of<'a>(book: &'a Book, problem: &Problem) -> Option<&'a Note> {
    let notes = book.review.notes.iter().filter(|_| problem.code == REVIEW_NOTE);
    notes.into_iter().find(|note| {
        note.message == problem.message
            && note.quote == problem.subject
            && same_name(&file_of(note), &problem.file)
    })
}

/// The scenes that nothing outside their own loop leads to, each with how many scenes it would
/// bring within reach, most first.
pub(crate) fn hidden_scenes(book: &Book) -> Vec<(&str, usize)> {
    let (outline, graph) = (book.outline(), &book.outline().graph);
    let reached = graph.reachable_from(outline.start);
    let is_unentered = |nodes: &Vec<usize>| {
        nodes.iter().all(|&node| {
            !reached[node]
                && graph.predecessors(node).iter().all(|from| nodes.binary_search(from).is_ok())
        })
    };
    let loops = graph.components().into_iter().map(|mut nodes| {
        nodes.sort_unstable();
        nodes
    });
    let mut loops: Vec<_> = loops.filter(is_unentered).collect();
    loops.sort_by_key(Vec::len);
    let entrances =
        loops.into_iter().flatten().filter(|&node| !outline.is_missing(node)).take(MOST_HIDDEN);
    let opened = |node| {
        graph
            .reachable_from([node])
            .into_iter()
            .zip(&reached)
            .filter(|(now, before)| *now && !**before)
            .count()
    };
    let mut hidden: Vec<_> = entrances.map(|node| (outline.name(node), opened(node))).collect();
    hidden.sort_by_key(|(_, opened)| std::cmp::Reverse(*opened));
    hidden
}
