//! The cards as one link sees them.

use std::cell::Cell;

use crate::graph::cards::Cards;
use crate::graph::geometry::{Point, Rect};

#[derive(Clone, Copy)]
pub(super) struct Obstacles<'a> {
    pub cards: &'a Cards,
    /// The link's own cards, which it may touch.
    pub ends: (usize, usize),
    /// How far it must keep from the others.
    pub clearance: f32,
    /// Whether it must also stay out of its own cards.
    pub ends_block: bool,
}

impl Obstacles<'_> {
    pub(crate) fn allow(&self, path: &[Point]) -> bool {
        path.windows(2).all(|leg| self.first_hit(leg[0], leg[1]).is_none())
    }

    /// The first card in the way from `from` to `to`.
    pub(crate) fn first_hit(&self, from: Point, to: Point) -> Option<(usize, Rect)> {
        let nearest = Cell::new(f32::INFINITY);
        let entry = |bounds: Rect, margin: f32| {
            bounds.grown(margin).entry(from, to).filter(|&share| share < nearest.get())
        };
        let mut hit = None;
        self.cards.search(
            from,
            |bounds| entry(bounds, self.clearance).is_some(),
            |card, bounds| {
                let share = if card != self.ends.0 && card != self.ends.1 {
                    entry(bounds, self.clearance)
                } else {
                    entry(bounds, -1.0).filter(|_| self.ends_block)
                };
                if let Some(share) = share {
                    nearest.set(share);
                    hit = Some((card, bounds));
                }
            },
        );
        hit
    }
}
