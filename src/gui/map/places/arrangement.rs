//! Each card's home: the place that the layout gave it, which it keeps as the book is edited.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::board::{Bends, Legacy};
use super::folds::Folds;
use super::matching::former_nodes;
use super::{Board, Edge, point};
use crate::graph::{Cards, Digraph, Layout, Point, layered, row_above};
use crate::kind::Outline;
use crate::kind::placements::Placements;
use crate::text::fold;

const NOWHERE: Point = Point { x: f32::NAN, y: f32::NAN };
/// So few new cards never make a book a new one, however small it is.
const FEW: usize = 8;

#[derive(Clone)]
pub(crate) struct Arrangement {
    outline: Arc<Outline>,
    homes: Vec<Point>,
    /// The cards as they were last shown, which is quicker to update than to make.
    cards: Cards,
    bends: Arc<Bends>,
    /// The homes of the scenes that have gone, by folded name, for when undo brings them back.
    departed: FxHashMap<String, Point>,
}

impl Arrangement {
    pub(crate) fn new(outline: Arc<Outline>, layout: Layout) -> Self {
        Self {
            outline,
            cards: Cards::new(&layout.centres),
            homes: layout.centres,
            bends: Arc::new(layout.bends),
            departed: FxHashMap::default(),
        }
    }

    /// The same places for a changed book. `None` when it has changed past recognition.
    pub(crate) fn follow(
        mut self,
        outline: &Arc<Outline>,
        placements: &Placements,
        near: Point,
    ) -> Option<Self> {
        if Arc::ptr_eq(&self.outline, outline) {
            return Some(self);
        }
        let former = former_nodes(&self.outline, outline)?;
        let mut present = vec![None; self.homes.len()];
        for (node, old) in former.iter().enumerate() {
            old.inspect(|&old| present[old] = Some(node));
        }
        for old in (0..present.len()).filter(|&old| present[old].is_none()) {
            let name = fold(self.outline.name(old)).into_owned();
            self.departed.insert(name, self.homes[old]);
        }
        let placed = placements.points(outline);
        let home = |(node, old): (usize, &Option<usize>)| match old {
            Some(old) => Some(self.homes[*old]),
            None => (self.departed.remove(&*fold(outline.name(node)))).or(placed[node]),
        };
        let homes: Vec<_> = former.iter().enumerate().map(home).collect();
        if homes.iter().filter(|home| home.is_none()).count() > FEW.max(homes.len() / 2) {
            return None;
        }
        self.renumber_bends(&present);
        self.homes = house_newcomers(&outline.graph, homes, &placed, near, &mut self.cards);
        self.outline = outline.clone();
        Some(self)
    }

    /// `present` gives what each node has become.
    fn renumber_bends(&mut self, present: &[Option<usize>]) {
        let has_changed = |node: usize| present[node] != Some(node);
        if (0..present.len()).any(has_changed) {
            let bends = Arc::make_mut(&mut self.bends);
            let changed = bends.extract_if(|&(from, to), _| has_changed(from) || has_changed(to));
            let renumber =
                |((from, to), own): (Edge, _)| Some(((present[from]?, present[to]?), own));
            let renumbered: Vec<_> = changed.filter_map(renumber).collect();
            bends.extend(renumbered);
        }
    }

    /// The cards where the user placed them, and the rest at home unless that is taken.
    pub(crate) fn board(
        &mut self,
        placements: &Placements,
        folds: &Folds,
        legacy: &Legacy,
    ) -> Board {
        let (outline, mut homes, mut placed) =
            (self.outline.clone(), Cow::from(&self.homes), placements.points(&self.outline));
        for node in (0..placed.len())
            .filter(|&node| !folds.folded.is_empty() && folds.card_of(&outline, node) != node)
        {
            (homes.to_mut()[node], placed[node]) = (NOWHERE, None);
        }
        let (centres, graph) = (self.cards.settle(&homes, &placed), folds.graph(&outline));
        let mut board =
            Board::new(outline, graph, (centres, self.cards.clone()), self.bends.clone(), legacy);
        board.add_regions(folds);
        board
    }
}

/// Gives each card that has no home one near a card that it is linked with, or else `near`.
fn house_newcomers(
    graph: &Digraph,
    mut homes: Vec<Option<Point>>,
    placed: &[Option<Point>],
    near: Point,
    cards: &mut Cards,
) -> Vec<Point> {
    let homeless: Vec<_> = (0..homes.len()).filter(|&n| homes[n].is_none()).collect();
    if !homeless.is_empty() {
        let shown = |homes: &[Option<Point>], node: usize| placed[node].or(homes[node]);
        let taken: Vec<_> = (0..homes.len()).map(|n| shown(&homes, n).unwrap_or(NOWHERE)).collect();
        cards.update(&taken);
        // Those whose parent is on the map go first, and each brings its children after it.
        let has_parent =
            |node: &usize| graph.predecessors(*node).iter().any(|&n| homes[n].is_some());
        let (linked, loose): (Vec<_>, Vec<_>) = homeless.into_iter().partition(has_parent);
        for first in linked.into_iter().chain(loose) {
            let mut waiting = VecDeque::from([first]);
            while let Some(node) = waiting.pop_front() {
                if homes[node].is_some() {
                    continue;
                }
                let first_of = |nodes: &[usize]| nodes.iter().find_map(|&n| shown(&homes, n));
                let parent = first_of(graph.predecessors(node));
                let beside = || row_above(first_of(graph.successors(node)).unwrap_or(near));
                let home = cards.free_spot_near(parent.unwrap_or_else(beside));
                cards.insert(home);
                homes[node] = Some(home);
                waiting.extend(graph.successors(node));
            }
        }
    }
    homes.into_iter().map(|home| home.unwrap_or(near)).collect()
}

/// Lays some of the board's cards out by themselves, with the highest still on top. Gives the
/// links among them too. Both keep the board's numbering.
pub(crate) fn lay_out_part(board: &Board, cards: &[usize]) -> (Digraph, Layout) {
    let local: FxHashMap<_, _> = (cards.iter().copied()).zip(0..).collect();
    let onward = |&from: &usize| board.graph.successors(from).iter().map(move |&to| (from, to));
    let edges: Vec<_> =
        (cards.iter().flat_map(onward)).filter(|(_, to)| local.contains_key(to)).collect();
    let height = |index: &usize| board.centre(cards[*index]).map_or(0.0, |at| at.y);
    let top = (0..cards.len()).min_by(|a, b| height(a).total_cmp(&height(b)));
    let part = edges.iter().map(|(from, to)| (local[from], local[to]));
    let layout = layered(&Digraph::new(cards.len(), part), top);

    let shift = top.and_then(|top| board.centre(cards[top]));
    let shift = point(shift.unwrap_or_default());
    let mut centres = vec![NOWHERE; board.graph.len()];
    for (&card, centre) in cards.iter().zip(layout.centres) {
        centres[card] = centre + shift;
    }
    let bends = layout.bends.into_iter().map(|((from, to), bends)| {
        let shifted = bends.into_iter().map(|bend| bend + shift);
        ((cards[from], cards[to]), shifted.collect())
    });
    let bends = bends.collect();
    (Digraph::new(centres.len(), edges), Layout { centres, bends })
}
