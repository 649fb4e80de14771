//! The notes in the order in which to take them: worst first, and one entry for one cause.

use rustc_hash::FxHashMap;

use crate::gamebook::model::Book;
use crate::graph::Digraph;
use crate::kind::review::Note;
use crate::text::fold;

/// Weighing a note walks the whole book. Past this many scenes times notes, the book's order stands.
const MOST_STEPS: usize = 4_000_000;

pub struct Cause {
    /// In the order of the book.
    pub notes: Vec<Note>,
    /// How many scenes hang on them.
    pub weight: usize,
}

/// Notes that name the same thing, or doubt the same words in the same way, have one cause.
fn cause_of(note: &Note) -> (String, String) {
    let named = note.message.split(['“', '”']).nth(1).filter(|_| !note.scene.is_empty());
    match named {
        Some(name) => (fold(name).into(), String::new()),
        None if note.asks_for_scene || note.quote.is_empty() => {
            (note.message.clone(), note.scene.clone())
        }
        None => (note.message.clone(), note.quote.clone()),
    }
}

pub fn causes(book: &Book) -> Vec<Cause> {
    let (outline, notes) = (book.outline(), &book.review.notes);
    let graph = &outline.graph;
    let reach = |without: &[usize]| {
        let edges = graph.edges().filter(|(from, _)| !without.contains(from));
        Digraph::new(graph.len(), edges)
            .reachable_from(outline.start)
            .into_iter()
            .filter(|own| *own)
            .count()
    };
    let (mut causes, mut places) = (Vec::<Cause>::new(), FxHashMap::default());
    for note in notes {
        let place = *places.entry(cause_of(note)).or_insert(causes.len());
        causes.resize_with(causes.len().max(place + 1), || Cause { notes: Vec::new(), weight: 0 });
        causes[place].notes.push(note.clone());
    }
    if causes.len() * graph.len() > MOST_STEPS {
        return causes;
    }
    let (reached, from_start) = (reach(&[]), graph.reachable_from(outline.start));
    for Cause { notes, weight } in &mut causes {
        let nodes: Vec<_> = notes.iter().filter_map(|note| outline.find(&note.scene)).collect();
        let is_met = nodes.iter().any(|node| from_start[*node]);
        *weight = match &notes[0] {
            Note { scene, .. } if scene.is_empty() => outline.existing(),
            // All that is out of reach may lie behind a puzzle that is within it.
            Note { asks_for_scene: true, .. } if is_met => graph.len() - reached + 1,
            _ => reached - reach(&nodes) + nodes.len(),
        };
    }
    // A puzzle surely shuts its scenes off, where another note only may.
    let is_sure = |note: &Note| note.asks_for_scene || note.scene.is_empty();
    causes.sort_by_key(|cause| std::cmp::Reverse((is_sure(&cause.notes[0]), cause.weight)));
    causes
}
