//! Cards at their places, and the paths of the links between them.

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use rustc_hash::FxHashMap;

use super::folds::Folds;
use crate::graph::{CARD, Cards, Digraph, PITCH, Point, route};
use crate::kind::Outline;

/// A link, by the outline's nodes that it leaves and enters.
pub(crate) type Edge = (usize, usize);
pub(crate) type Bends = FxHashMap<Edge, Vec<Point>>;

/// How far a link's path is taken to stray from its rough course.
const STRAY: f32 = PITCH.x;
/// What one frame may spend on finding paths. The rest are found in the next. An unoptimised
/// build gets about as far.
const ROUTING_TIME: Duration = Duration::from_millis(if cfg!(debug_assertions) { 20 } else { 1 });
/// Around a chapter's cards, and the room for its title above that.
const REGION_MARGIN: f32 = 50.0;
pub(crate) const REGION_TITLE: f32 = 130.0;
/// How many places beside the wished one are tried for a group of cards.
const GROUP_TRIES: i16 = 400;

pub(crate) fn pos(point: Point) -> Pos2 {
    pos2(point.x, point.y)
}

pub(crate) fn point(pos: Pos2) -> Point {
    Point { x: pos.x, y: pos.y }
}

pub(crate) fn card_rect(centre: Pos2) -> Rect {
    Rect::from_center_size(centre, vec2(CARD.x, CARD.y))
}

/// Cards are numbered as the outline's nodes. Those left off this board have no finite centre.
pub struct Board {
    pub outline: Arc<Outline>,
    pub graph: Digraph,
    /// Around every card.
    pub bounds: Rect,
    pub regions: Vec<Region>,
    /// The size of a minimap, and enough of the cards to stand for all in that.
    pub overview: OnceCell<(Vec2, Vec<usize>)>,
    centres: Vec<Point>,
    cards: Cards,
    bends: Arc<Bends>,
    links: Vec<Link>,
    /// Where each link may pass. Every frame reads them all, so they are packed by themselves.
    reaches: Vec<Rect>,
}

/// The room that a chapter takes.
pub struct Region {
    pub title: String,
    pub opening: usize,
    pub scenes: usize,
    pub is_folded: bool,
    pub rect: Rect,
}

pub(crate) struct Link {
    pub edge: Edge,
    path: OnceCell<Vec<Pos2>>,
}

impl Link {
    fn new(edge: Edge) -> Self {
        Self { edge, path: OnceCell::new() }
    }
    /// Whether [`Board::path`] has yet to give its true path.
    pub(crate) fn is_rough(&self) -> bool {
        self.path.get().is_none()
    }
}

/// What a board had worked out, for the next one to take over.
#[derive(Default)]
pub(super) struct Legacy {
    centres: Vec<Point>,
    links: Vec<Link>,
    reaches: Vec<Rect>,
}

impl Board {
    /// `cards` must index `centres`.
    pub(super) fn new(
        outline: Arc<Outline>,
        graph: Digraph,
        (centres, cards): (Vec<Point>, Cards),
        bends: Arc<Bends>,
        legacy: &Legacy,
    ) -> Self {
        let mut board = Self {
            bounds: Rect::NOTHING,
            regions: Vec::new(),
            overview: OnceCell::new(),
            links: Vec::new(),
            reaches: Vec::new(),
            outline,
            graph,
            centres,
            cards,
            bends,
        };
        board.bounds = board.around(0..board.centres.len());
        (board.links, board.reaches) = board.links_after(legacy);
        board
    }

    pub(super) fn add_regions(&mut self, folds: &Folds) {
        for chapter in &folds.chapters.all {
            let mut rect = self.around(chapter.members.iter().copied()).expand(REGION_MARGIN);
            rect.min.y -= REGION_TITLE;
            self.bounds = self.bounds.union(rect);
            self.regions.push(Region {
                title: chapter.title.clone(),
                opening: chapter.opening,
                scenes: chapter.members.len(),
                is_folded: folds.is_folded(&self.outline, chapter),
                rect,
            });
        }
    }

    pub(super) fn into_legacy(self) -> Legacy {
        Legacy { centres: self.centres, links: self.links, reaches: self.reaches }
    }

    /// A link whose cards have stayed keeps its reach. Its path may have to avoid other cards.
    fn links_after(&self, legacy: &Legacy) -> (Vec<Link>, Vec<Rect>) {
        let has_stayed = |card| legacy.centres.get(card) == self.centres.get(card);
        let room = legacy.links.len() + 1;
        let (mut links, mut reaches) = (Vec::with_capacity(room), Vec::with_capacity(room));
        let mut old = legacy.links.iter().map(|link| link.edge).zip(&legacy.reaches).peekable();
        for from in 0..self.graph.len() {
            while old.next_if(|(edge, _)| edge.0 < from).is_some() {}
            for &to in self.graph.successors(from) {
                links.push(Link::new((from, to)));
                reaches.push(match old.next_if(|(edge, _)| edge.0 == from) {
                    Some((edge, reach)) if edge.1 == to && has_stayed(from) && has_stayed(to) => {
                        *reach
                    }
                    _ => self.reach((from, to)),
                });
            }
        }
        (links, reaches)
    }

    fn reach(&self, edge: Edge) -> Rect {
        Rect::from_points(&self.rough_course(edge)).expand(STRAY)
    }

    pub(crate) fn centre(&self, card: usize) -> Option<Pos2> {
        (self.centres.get(card).copied().map(pos)).filter(|centre| centre.is_finite())
    }

    pub(crate) fn rect(&self, card: usize) -> Option<Rect> {
        self.centre(card).map(card_rect)
    }

    /// Every card with its centre.
    pub(crate) fn cards(&self) -> impl Iterator<Item = (usize, Pos2)> {
        (0..self.centres.len()).filter_map(|card| Some((card, self.centre(card)?)))
    }

    /// `Rect::NOTHING` when none of the cards is on the board.
    pub(crate) fn around(&self, cards: impl IntoIterator<Item = usize>) -> Rect {
        (cards.into_iter().filter_map(|card| self.rect(card))).fold(Rect::NOTHING, Rect::union)
    }

    pub(crate) fn card_at(&self, at: Pos2) -> Option<usize> {
        self.cards.at(point(at))
    }

    pub(crate) fn cards_within(&self, area: Rect) -> Vec<usize> {
        self.cards.within(point(area.min), point(area.max))
    }

    /// The shift nearest to `wished`, along its row, after which these cards cover no other.
    pub(crate) fn room_for(&self, centres: &[Pos2], wished: Vec2) -> Vec2 {
        let is_free = |centre: Pos2| {
            let room = card_rect(centre).expand((PITCH.x - CARD.x) / 2.0);
            self.cards_within(room).is_empty()
        };
        (0..GROUP_TRIES)
            .flat_map(|step| [step, -step])
            .map(|step| wished + vec2(f32::from(step) * PITCH.x / 2.0, 0.0))
            .find(|&shift| centres.iter().all(|&centre| is_free(centre + shift)))
            .unwrap_or(wished)
    }

    /// Moves cards while they are dragged. Only their own links follow.
    pub(crate) fn shift(&mut self, moves: impl IntoIterator<Item = (usize, Pos2)>) {
        let mut moved = vec![false; self.centres.len()];
        for (card, to) in moves {
            if let Some(centre) = self.centres.get_mut(card).filter(|at| pos(**at) != to) {
                (*centre, moved[card]) = (point(to), true);
            }
        }
        if moved.contains(&true) {
            self.overview.take();
            self.cards.update(&self.centres);
            for index in 0..self.links.len() {
                let (from, to) = self.links[index].edge;
                if moved[from] || moved[to] {
                    self.links[index] = Link::new((from, to));
                    self.reaches[index] = self.reach((from, to));
                }
            }
        }
    }

    /// The links that may pass through `area`.
    pub(crate) fn links_near(&self, area: Rect) -> impl Iterator<Item = &Link> {
        let near =
            self.links.iter().zip(&self.reaches).filter(move |(_, reach)| reach.intersects(area));
        near.filter(move |(link, reach)| match link.path.get() {
            _ if area.contains_rect(**reach) => true,
            Some(path) => crosses(path, area),
            None => crosses(&self.rough_course(link.edge), area.expand(STRAY)),
        })
        .map(|(link, _)| link)
    }

    /// The link's path, or its rough course when the frame that `began` has no time to find it.
    pub(crate) fn path(&self, link: &Link, began: Instant) -> Vec<Pos2> {
        if link.is_rough() && began.elapsed() > ROUTING_TIME {
            return self.rough_course(link.edge);
        }
        let find = || {
            let bends = self.bends.get(&link.edge).map_or(&[][..], Vec::as_slice);
            let path = route(&self.graph, &self.centres, &self.cards, link.edge, bends);
            path.into_iter().map(pos).collect()
        };
        link.path.get_or_init(find).clone()
    }

    /// The layout's bends if both cards are still at their ends, and otherwise a straight line.
    fn rough_course(&self, edge: Edge) -> Vec<Pos2> {
        let touches = |card, bend: Option<&Point>| {
            (self.rect(card).zip(bend))
                .is_some_and(|(card, at)| card.expand(1.0).contains(pos(*at)))
        };
        match self.bends.get(&edge) {
            Some(bends) if touches(edge.0, bends.first()) && touches(edge.1, bends.last()) => {
                bends.iter().copied().map(pos).collect()
            }
            _ => ([edge.0, edge.1].into_iter()).filter_map(|card| self.centre(card)).collect(),
        }
    }
}

fn crosses(path: &[Pos2], area: Rect) -> bool {
    (path.windows(2)).any(|leg| Rect::from_points(leg).intersects(area))
}
