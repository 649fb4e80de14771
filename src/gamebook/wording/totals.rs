//! The totals of a roll, as in "1, 3 or 6", "de 2 à 5" and "an even number".

use super::{Key, Passage};
use crate::gamebook::format::Comparison;

/// That of five dice.
pub(crate) const HIGHEST_TOTAL_NAMED: i32 = 30;

/// A set of totals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals(u32);

impl Totals {
    fn of(is_in: impl Fn(i32) -> bool) -> Self {
        let totals = (0..=HIGHEST_TOTAL_NAMED).filter(|total| is_in(*total));
        Self(totals.map(|total| 1 << total).sum())
    }

    pub(crate) fn contains(self, total: i32) -> bool {
        (0..=HIGHEST_TOTAL_NAMED).contains(&total) && self.0 & (1 << total) != 0
    }
}

/// The runs of consecutive numbers among rising totals, each as its lowest and highest.
pub(crate) fn runs(totals: impl IntoIterator<Item = i32>) -> Vec<(i32, i32)> {
    let mut runs: Vec<(i32, i32)> = Vec::new();
    for total in totals {
        match runs.last_mut() {
            Some((_, high)) if *high + 1 == total => *high = total,
            _ => runs.push((total, total)),
        }
    }
    runs
}

impl Passage<'_> {
    /// The totals that are listed from `at` on, and where the list ends.
    pub(crate) fn totals(&self, at: usize, limit: usize) -> Option<(Totals, usize)> {
        for (key, remainder) in [(Key::Even, 0), (Key::Odd, 1)] {
            if let Some(end) = self.words_at(key, at, limit) {
                return Some((Totals::of(|total| total % 2 == remainder), end));
            }
        }
        let (mut totals, mut end) = self.run_of_totals(at, limit)?;
        loop {
            let mut next = end + usize::from(self.is_sign(end, ",/"));
            for key in [Key::Or, Key::And, Key::Articles] {
                next = self.words_at(key, next, limit).unwrap_or(next);
            }
            match self.run_of_totals(next, limit).filter(|_| next > end) {
                Some((more, further)) => (totals, end) = (Totals(totals.0 | more.0), further),
                None => return Some((totals, end)),
            }
        }
    }

    fn run_of_totals(&self, at: usize, limit: usize) -> Option<(Totals, usize)> {
        let total = |at: usize| {
            let is_counting = self.dice(at, limit).is_some()
                || self.is(Key::Units, at + 1)
                || self.quantity(at + 1).is_some();
            let spelt = || self.figure(at).filter(|_| self.is(Key::Articles, at.wrapping_sub(1)));
            self.digits(at)
                .or_else(spelt)
                .filter(|n| *n <= HIGHEST_TOTAL_NAMED && at < limit && !is_counting)
        };
        let past_article = |at| self.words_at(Key::Articles, at, limit).unwrap_or(at);
        let compared = |comparison: Comparison, with| Totals::of(|n| comparison.holds(n, with));
        if let Some((comparison, end)) = self.comparison(at, limit) {
            let end = past_article(end);
            return Some((compared(comparison, total(end)?), end + 1));
        }
        let between = self.words_at(Key::Between, at, limit);
        let at = between.map_or(at, past_article);
        // A total below nothing counts as the lowest that there is.
        let is_negative = self.is_sign(at, "-")
            && (self.is_sign(at + 2, "-") || between.is_some() || self.is(Key::Through, at + 2));
        let at = at + usize::from(is_negative);
        let low = if is_negative { total(at).and(Some(0)) } else { total(at) }?;
        let dash = self.is_sign(at + 1, "-").then_some(at + 2);
        let through = dash
            .or_else(|| self.words_at(Key::Through, at + 1, limit))
            .or_else(|| between.and(self.words_at(Key::And, at + 1, limit)));
        let past_plus = |at| at + usize::from(self.is_sign(at, "+"));
        if let Some((high, at)) =
            through.map(past_article).map(past_plus).and_then(|at| Some((total(at)?, at)))
        {
            return Some((Totals::of(|n| (low..=high).contains(&n)), at + 1));
        }
        let and_more = self.is_sign(at + 1, "+").then_some((Comparison::AtLeast, at + 2));
        let (comparison, end) = and_more
            .or_else(|| self.comparison(at + 1, limit))
            .unwrap_or((Comparison::Exactly, at + 1));
        Some((compared(comparison, low), end))
    }
}
