//! Points, rectangles and the sizes that the map is built from.

use std::ops::{Add, Mul, Sub};

/// A position or a size on the map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

/// Every card's size.
pub(crate) const CARD: Point = point(176.0, 72.0);
pub(super) const HALF_CARD: Point = point(CARD.x / 2.0, CARD.y / 2.0);
/// The usual room between cards: a link can pass between columns, and a label fits between rows.
pub(super) const GAP: Point = point(44.0, 70.0);
/// From one card's centre to the next in a tidy grid.
pub(crate) const PITCH: Point = point(CARD.x + GAP.x, CARD.y + GAP.y);

pub(crate) fn row_above(at: Point) -> Point {
    point(at.x, at.y - PITCH.y)
}

pub(super) const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    pub(super) fn distance(self, other: Self) -> f32 {
        let step = other - self;
        (step.x * step.x + step.y * step.y).sqrt()
    }

    /// The point that lies `share` of the way to `other`.
    pub(super) fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    pub(super) fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    /// Touches nothing, and adds nothing to a union.
    pub(crate) const EMPTY: Self = Self {
        min: point(f32::INFINITY, f32::INFINITY),
        max: point(f32::NEG_INFINITY, f32::NEG_INFINITY),
    };

    pub(crate) fn at(p: Point) -> Self {
        Self { min: p, max: p }
    }

    pub(crate) fn card(centre: Point) -> Self {
        Self { min: centre - HALF_CARD, max: centre + HALF_CARD }
    }

    pub(crate) fn size(self) -> Point {
        self.max - self.min
    }

    pub(crate) fn grown(self, margin: f32) -> Self {
        let margin = point(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: point(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: point(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    pub(crate) fn touches(self, other: Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    pub(crate) fn corners(self) -> [Point; 4] {
        let Self { min, max } = self;
        [min, point(max.x, min.y), max, point(min.x, max.y)]
    }

    /// The share of the way from `from` to `to` at which that segment first meets the rectangle.
    pub(crate) fn entry(self, from: Point, to: Point) -> Option<f32> {
        if !self.touches(Self::at(from).union(Self::at(to))) {
            return None;
        }
        let (step, near, far) = (to - from, self.min - from, self.max - from);
        let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
        for (step, near, far) in [(step.x, near.x, far.x), (step.y, near.y, far.y)] {
            if step != 0.0 {
                let (a, b) = (near / step, far / step);
                enter = enter.max(a.min(b));
                leave = leave.min(a.max(b));
            }
        }
        (enter <= leave).then_some(enter)
    }
}
