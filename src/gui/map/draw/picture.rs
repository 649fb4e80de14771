//! The part of the map that is in view, as values in the screen's coordinates.

use std::rc::Rc;
use std::time::Instant;

use egui::{Pos2, Ui};
use rustc_hash::FxHashSet;

use super::strand::{Emphasis, Strand};
use super::{Face, Visit};
use crate::gui::map::camera::Detail;
use crate::gui::map::places::{Edge, Link};
use crate::gui::map::stage::Stage;

/// More links than this are a grey wash, so only those that stand out are drawn.
const MOST_LINKS: usize = 2000;
/// How near the pointer must be to a link, in points.
const REACH: f32 = 6.0;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Picture {
    /// In the order of painting. There are none when cards are mere marks.
    pub faces: Vec<Rc<Face>>,
    pub strands: Vec<Rc<Strand>>,
    /// Some links still lack their true paths.
    pub is_rough: bool,
}

impl Picture {
    pub(super) fn of(ui: &Ui, stage: &Stage) -> Self {
        let (editor, board, camera) = (stage.editor, stage.board, stage.camera);
        let view = camera.view().expand(20.0);
        let selected: FxHashSet<_> = stage.selected.iter().copied().collect();
        let trail: Vec<_> =
            (editor.trail.iter()).filter_map(|scene| board.outline.find(scene)).collect();
        let walked: FxHashSet<Edge> = trail.windows(2).map(|leg| (leg[0], leg[1])).collect();

        let emphasis = |edge: Edge| match stage.link {
            Some(link) if link == edge => Emphasis::Chosen,
            _ if walked.contains(&edge) => Emphasis::Walked,
            None if selected.contains(&edge.0) => Emphasis::Outgoing,
            None if selected.contains(&edge.1) => Emphasis::Incoming,
            _ if selected.is_empty() => Emphasis::Plain,
            _ => Emphasis::Faded,
        };
        let mut links: Vec<(Emphasis, &Link)> =
            (board.links_near(view)).map(|link| (emphasis(link.edge), link)).collect();
        if links.len() > MOST_LINKS {
            links.retain(|(emphasis, _)| emphasis.stands_out());
        }
        links.sort_by_key(|(emphasis, _)| std::cmp::Reverse(*emphasis));
        links.truncate(MOST_LINKS);
        let began = Instant::now();
        let strand = |&(emphasis, link): &(Emphasis, &Link)| {
            let mut points = board.path(link, began);
            (points.iter_mut()).for_each(|at| *at = camera.on_screen(*at));
            Rc::new(Strand::new(ui, stage, link.edge, points, emphasis))
        };
        let mut strands: Vec<_> = links.iter().map(strand).collect();
        strands.reverse();

        let mut cards = match camera.detail() {
            Detail::Marks => Vec::new(),
            Detail::Names | Detail::Words => board.cards_within(view),
        };
        cards.sort_by_key(|card| selected.contains(card));
        let visited: FxHashSet<_> = trail.iter().collect();
        let face = |card: usize| {
            let visit = match trail.last() {
                Some(&last) if last == card => Visit::Present,
                _ if visited.contains(&card) => Visit::Past,
                _ => Visit::Never,
            };
            Face::new(stage, card, selected.contains(&card), visit).map(Rc::new)
        };
        Self {
            faces: cards.into_iter().filter_map(face).collect(),
            strands,
            is_rough: links.iter().any(|(_, link)| link.is_rough()),
        }
    }

    pub(crate) fn strand(&self, edge: Edge) -> Option<&Strand> {
        (self.strands.iter().map(|strand| &**strand)).find(|strand| strand.edge == edge)
    }

    /// The nearest link in reach. Of those that run together, it is the one painted last.
    pub(crate) fn link_at(&self, at: Pos2) -> Option<Edge> {
        (self.strands.iter().rev())
            .map(|strand| (strand.distance(at).round(), strand.edge))
            .filter(|(distance, _)| *distance <= REACH)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, edge)| edge)
    }
}
