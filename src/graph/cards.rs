//! A spatial index over cards.

use std::ops::Range;

use super::geometry::{GAP, Rect, point};
use super::{PITCH, Point, row_above};

const LEAF_CARDS: usize = 8;
/// A card makes way for one that the user places nearer than this.
const ELBOW_ROOM: f32 = 8.0;
/// Cards that are new or have moved are searched one by one until there are this many.
const MOST_UNINDEXED: usize = 128;

/// Finds cards by place. A tree of bounding boxes, unlike a grid, costs nothing for the empty
/// space that a far view or a long link covers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cards {
    centres: Vec<Point>,
    /// The indexed cards, arranged so that each branch's are together.
    order: Vec<usize>,
    /// The tree, with its root last.
    branches: Vec<Branch>,
    /// Where the cards were when the tree was built.
    indexed: Vec<Point>,
    /// The cards that are not there now.
    unindexed: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Branch {
    bounds: Rect,
    contents: Contents,
}

#[derive(Clone, Debug)]
enum Contents {
    /// A part of `order`.
    Cards(Range<usize>),
    /// The two halves, of which the second holds the cards from `cut` on along `axis`.
    Halves { halves: [usize; 2], axis: fn(Point) -> f32, cut: f32 },
}

impl Cards {
    pub(crate) fn new(centres: &[Point]) -> Self {
        let mut cards = Self {
            centres: centres.to_vec(),
            order: (0..centres.len()).filter(|&card| centres[card].is_finite()).collect(),
            branches: Vec::new(),
            indexed: centres.to_vec(),
            unindexed: Vec::new(),
        };
        cards.add_branch(0..cards.order.len());
        cards
    }

    /// The cards that touch the rectangle, ascending.
    pub(crate) fn within(&self, min: Point, max: Point) -> Vec<usize> {
        let mut found = Vec::new();
        self.search(min, |bounds| bounds.touches(Rect { min, max }), |card, _| found.push(card));
        found.sort_unstable();
        found
    }

    /// The topmost (highest index) card under `p`.
    pub(crate) fn at(&self, p: Point) -> Option<usize> {
        self.within(p, p).pop()
    }

    /// Adds a card and returns its index.
    pub(crate) fn insert(&mut self, centre: Point) -> usize {
        self.centres.push(centre);
        self.note_moves(self.centres.len() - 1);
        self.centres.len() - 1
    }

    /// Finds what `new` would for these centres, and is far quicker if few have changed.
    pub(crate) fn update(&mut self, centres: &[Point]) {
        centres.clone_into(&mut self.centres);
        self.unindexed.clear();
        self.note_moves(0);
    }

    fn note_moves(&mut self, first: usize) {
        let is_astray = |&card: &usize| self.centres[card].is_finite() && !self.is_indexed(card);
        let astray: Vec<_> = (first..self.centres.len()).filter(is_astray).collect();
        self.unindexed.extend(astray);
        if self.unindexed.len() > MOST_UNINDEXED {
            *self = Self::new(&self.centres);
        }
    }

    fn is_indexed(&self, card: usize) -> bool {
        self.centres.get(card) == self.indexed.get(card)
    }

    /// Moves the cards to where they were placed, and the rest home unless that is taken.
    /// Gives their centres.
    pub(crate) fn settle(&mut self, homes: &[Point], placed: &[Option<Point>]) -> Vec<Point> {
        let mut centres: Vec<_> =
            (placed.iter().zip(homes)).map(|(placed, home)| placed.unwrap_or(*home)).collect();
        self.update(&centres);
        let covered_by = |centre: &Point| {
            let room = Rect::card(*centre).grown(ELBOW_ROOM);
            self.within(room.min, room.max)
        };
        let mut crowded: Vec<_> = placed.iter().flatten().flat_map(covered_by).collect();
        crowded.retain(|&card| placed[card].is_none());
        crowded.sort_unstable();
        crowded.dedup();
        for card in crowded {
            centres[card] = self.free_spot_near(row_above(centres[card]));
            self.insert(centres[card]);
        }
        self.update(&centres);
        centres
    }

    /// The nearest place for a new card that overlaps none, preferring the row below `parent`.
    pub(crate) fn free_spot_near(&self, parent: Point) -> Point {
        let spot = |column: i32, row: i32| {
            parent + point(column as f32 * PITCH.x / 2.0, row as f32 * PITCH.y)
        };
        // Each round looks two cards further to each side and one row further down. A card blocks
        // only a few spots, so the bound matters only where coordinates are too large to step.
        let rounds = 2 * self.centres.len().isqrt() as i32 + 2;
        (1..=rounds)
            .flat_map(|round| {
                (1..=round).flat_map(move |row| {
                    let nearest = if row == round { 0 } else { 4 * round - 3 };
                    (nearest..=4 * round).flat_map(move |column| [(column, row), (-column, row)])
                })
            })
            .map(|(column, row)| spot(column, row))
            .find(|&centre| {
                let room = Rect::card(centre).grown(GAP.x * 0.75);
                self.within(room.min, room.max).is_empty()
            })
            .unwrap_or(spot(0, 1))
    }

    /// Calls `found` for each card that `wanted` accepts, roughly in order of distance from
    /// `origin`. `wanted` must also accept every rectangle that holds such a card.
    pub(super) fn search(
        &self,
        origin: Point,
        wanted: impl Fn(Rect) -> bool,
        mut found: impl FnMut(usize, Rect),
    ) {
        let mut offer = |card: usize| {
            let bounds = Rect::card(self.centres[card]);
            if wanted(bounds) {
                found(card, bounds);
            }
        };
        if let Some(root) = self.branches.last() {
            self.visit(root, origin, &wanted, &mut offer);
        }
        self.unindexed.iter().copied().for_each(offer);
    }

    fn visit(
        &self,
        branch: &Branch,
        origin: Point,
        wanted: &impl Fn(Rect) -> bool,
        offer: &mut impl FnMut(usize),
    ) {
        if !wanted(branch.bounds) {
            return;
        }
        match &branch.contents {
            Contents::Cards(part) => (self.order[part.clone()].iter().copied())
                .filter(|&card| self.is_indexed(card))
                .for_each(offer),
            Contents::Halves { halves, axis, cut } => {
                let near = usize::from(axis(origin) >= *cut);
                for half in [halves[near], halves[1 - near]] {
                    self.visit(&self.branches[half], origin, wanted, offer);
                }
            }
        }
    }

    /// Returns the new branch's index. Each level halves `part`, so the tree is never deep.
    fn add_branch(&mut self, part: Range<usize>) -> usize {
        let centres = &self.centres;
        let cards = &mut self.order[part.clone()];
        let bounds =
            cards.iter().map(|&card| Rect::card(centres[card])).fold(Rect::EMPTY, Rect::union);
        let contents = if cards.len() <= LEAF_CARDS {
            Contents::Cards(part)
        } else {
            // Leaning towards cuts between rows lets a link along a row gap miss whole branches.
            let wide = bounds.size().x > 8.0 * bounds.size().y;
            let axis: fn(Point) -> f32 = if wide { |p| p.x } else { |p| p.y };
            let half = cards.len() / 2;
            cards.select_nth_unstable_by(half, |&a, &b| {
                axis(centres[a]).total_cmp(&axis(centres[b]))
            });
            let cut = axis(centres[cards[half]]);
            let middle = part.start + half;
            let halves = [part.start..middle, middle..part.end].map(|half| self.add_branch(half));
            Contents::Halves { halves, axis, cut }
        };
        self.branches.push(Branch { bounds, contents });
        self.branches.len() - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::testing::{Dice, assert_apart};

    #[test]
    fn finds_what_a_full_scan_finds() {
        let mut dice = Dice(1);
        let mut centres: Vec<_> = (0..520).map(|_| dice.point(4000)).collect();
        let mut cards = Cards::new(&centres[..200]);
        for (index, &centre) in centres.iter().enumerate().skip(200) {
            assert_eq!(cards.insert(centre), index);
        }
        centres.truncate(500);
        for round in 0..200 {
            centres[round * 7 % 500] = dice.point(4000);
            cards.update(&centres);
            let min = dice.point(4000);
            let max = min + dice.point(600);
            let touching = |area| {
                (0..500).filter(|&c| Rect::card(centres[c]).touches(area)).collect::<Vec<_>>()
            };
            assert_eq!(cards.within(min, max), touching(Rect { min, max }));
            assert_eq!(cards.at(min), touching(Rect::at(min)).pop());
        }
    }

    #[test]
    fn new_cards_fill_the_row_below_first_and_never_overlap() {
        let mut cards = Cards::new(&[Point::default()]);
        for _ in 0..200 {
            cards.insert(cards.free_spot_near(Point::default()));
        }
        assert_eq!(cards.centres[1..4], [point(0.0, PITCH.y), PITCH, point(-PITCH.x, PITCH.y)]);
        assert_apart(&cards.centres);
    }
}
