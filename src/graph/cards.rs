//! A spatial index over cards.

use super::geometry::{GAP, PITCH, Point, Rect, point};

const LEAF_CARDS: usize = 8;
/// Inserted cards are searched one by one until there are this many.
const MOST_UNINDEXED: usize = 128;

/// Finds cards by place. A tree of bounding boxes, unlike a grid, costs nothing for the empty
/// space that a far view or a long link covers.
#[derive(Clone, Debug, Default)]
pub struct Cards {
    centres: Vec<Point>,
    /// The indexed cards, arranged so that each branch's are together.
    order: Vec<usize>,
    /// The tree in preorder.
    branches: Vec<Branch>,
    /// The first card that was inserted after the tree was built.
    unindexed_from: usize,
}

#[derive(Clone, Debug)]
struct Branch {
    bounds: Rect,
    /// A leaf's part of `order`; empty for an inner branch.
    cards: std::ops::Range<usize>,
    /// The next branch that is not inside this one.
    skip_to: usize,
}

impl Cards {
    pub fn new(centres: &[Point]) -> Self {
        let mut cards = Self {
            centres: centres.to_vec(),
            order: (0..centres.len())
                .filter(|&card| centres[card].is_finite())
                .collect(),
            branches: Vec::new(),
            unindexed_from: centres.len(),
        };
        cards.add_branch(0..cards.order.len());
        cards
    }

    /// The cards that touch the rectangle, ascending.
    pub fn within(&self, min: Point, max: Point) -> Vec<usize> {
        let mut found = Vec::new();
        self.search(
            |bounds| bounds.touches(Rect { min, max }),
            |card, _| found.push(card),
        );
        found.sort_unstable();
        found
    }

    /// The topmost (highest index) card under `p`.
    pub fn at(&self, p: Point) -> Option<usize> {
        self.within(p, p).pop()
    }

    /// Adds a card and returns its index.
    pub fn insert(&mut self, centre: Point) -> usize {
        self.centres.push(centre);
        if self.centres.len() - self.unindexed_from > MOST_UNINDEXED {
            *self = Self::new(&self.centres);
        }
        self.centres.len() - 1
    }

    /// The nearest place for a new card that overlaps none, preferring the row below `parent`.
    pub fn free_spot_near(&self, parent: Point) -> Point {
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

    /// Calls `found` for each card that `wanted` accepts. `wanted` must also accept every
    /// rectangle that holds such a card.
    pub(super) fn search(&self, wanted: impl Fn(Rect) -> bool, mut found: impl FnMut(usize, Rect)) {
        let mut offer = |card: usize| {
            let bounds = Rect::card(self.centres[card]);
            if wanted(bounds) {
                found(card, bounds);
            }
        };
        let mut next = 0;
        while let Some(branch) = self.branches.get(next) {
            if wanted(branch.bounds) {
                self.order[branch.cards.clone()]
                    .iter()
                    .copied()
                    .for_each(&mut offer);
                next += 1;
            } else {
                next = branch.skip_to;
            }
        }
        (self.unindexed_from..self.centres.len()).for_each(offer);
    }

    /// Halves `part` at each level, so the recursion is only logarithmic.
    fn add_branch(&mut self, part: std::ops::Range<usize>) {
        let centres = &self.centres;
        let cards = &mut self.order[part.clone()];
        let bounds = cards
            .iter()
            .map(|&card| Rect::card(centres[card]))
            .fold(Rect::EMPTY, Rect::union);
        let index = self.branches.len();
        self.branches.push(Branch {
            bounds,
            cards: part.clone(),
            skip_to: index + 1,
        });
        if cards.len() > LEAF_CARDS {
            // Leaning towards cuts between rows lets a link along a row gap miss whole branches.
            let wide = bounds.size().x > 8.0 * bounds.size().y;
            let key = |card: usize| {
                if wide {
                    centres[card].x
                } else {
                    centres[card].y
                }
            };
            let half = cards.len() / 2;
            cards.select_nth_unstable_by(half, |&a, &b| key(a).total_cmp(&key(b)));
            self.add_branch(part.start..part.start + half);
            self.add_branch(part.start + half..part.end);
            self.branches[index].cards = 0..0;
            self.branches[index].skip_to = self.branches.len();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::{Dice, assert_apart};
    use super::*;

    #[test]
    fn finds_what_a_full_scan_finds() {
        let mut dice = Dice(1);
        let centres: Vec<_> = (0..500).map(|_| dice.point(4000)).collect();
        let mut cards = Cards::new(&centres[..200]);
        for (index, &centre) in centres.iter().enumerate().skip(200) {
            assert_eq!(cards.insert(centre), index);
        }
        for _ in 0..200 {
            let min = dice.point(4000);
            let max = min + dice.point(600);
            let touching = |area| {
                (0..500)
                    .filter(|&c| Rect::card(centres[c]).touches(area))
                    .collect::<Vec<_>>()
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
        assert_eq!(
            cards.centres[1..4],
            [point(0.0, PITCH.y), PITCH, point(-PITCH.x, PITCH.y)]
        );
        assert_apart(&cards.centres);
    }
}
