//! The values that a slot may have.

use crate::gamebook::format::{Amount, Comparison};

/// The ends of `i32` stand for no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Interval {
    pub low: i32,
    pub high: i32,
}

impl Interval {
    pub(crate) const ANY: Self = Self { low: i32::MIN, high: i32::MAX };
    pub(crate) const NATURAL: Self = Self { low: 0, high: i32::MAX };

    pub(crate) fn only(value: i32) -> Self {
        Self { low: value, high: value }
    }

    pub(crate) fn of(amount: Amount) -> Self {
        Self { low: amount.least(), high: amount.most() }
    }

    pub(crate) fn contains(self, value: i32) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub(crate) fn count(self) -> usize {
        (i64::from(self.high) - i64::from(self.low) + 1).max(0) as usize
    }

    pub(crate) fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// What its values become when they are raised to `least`.
    pub(crate) fn at_least(self, least: i32) -> Self {
        Self { low: self.low.max(least), high: self.high.max(least) }
    }

    pub(crate) fn at_most(self, most: i32) -> Self {
        Self { low: self.low.min(most), high: self.high.min(most) }
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        let end = |a: i32, b: i32, none: i32| {
            if a == none || b == none { none } else { a.saturating_add(b) }
        };
        Self { low: end(self.low, other.low, i32::MIN), high: end(self.high, other.high, i32::MAX) }
    }

    pub(crate) fn negated(self) -> Self {
        let end = |own: i32| if own == i32::MAX { i32::MIN } else { own.saturating_neg() };
        Self { low: end(self.high), high: end(self.low) }
    }

    /// The part for which the comparison with some value of `other` can come out as `truth`.
    pub(crate) fn meeting(self, comparison: Comparison, truth: bool, other: Self) -> Option<Self> {
        let (mut low, mut high) = (i64::from(self.low), i64::from(self.high));
        let (least, most) = (i64::from(other.low), i64::from(other.high));
        match (comparison, truth) {
            (Comparison::AtLeast, true) | (Comparison::Below, false) => low = low.max(least),
            (Comparison::Above, true) | (Comparison::AtMost, false) => low = low.max(least + 1),
            (Comparison::AtMost, true) | (Comparison::Above, false) => high = high.min(most),
            (Comparison::Below, true) | (Comparison::AtLeast, false) => high = high.min(most - 1),
            (Comparison::Exactly, true) => (low, high) = (low.max(least), high.min(most)),
            (Comparison::Exactly, false) if least == most => {
                (low, high) = (low + i64::from(low == least), high - i64::from(high == most))
            }
            (Comparison::Exactly, false) => {}
        }
        (low <= high).then_some(Self { low: low as i32, high: high as i32 })
    }
}
