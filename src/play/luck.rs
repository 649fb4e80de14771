//! Chance for games that roll more than six-sided dice.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// A game keeps this in its state, so that its first dice and its inputs decide all of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Luck(Pcg64Mcg);

impl Luck {
    /// How many six-sided dice make a game's seed.
    pub(crate) const DICE: usize = 12;

    pub fn seeded(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    pub(crate) fn from_dice(mut die: impl FnMut() -> u8) -> Self {
        Self::seeded((0..Self::DICE).fold(0, |seed, _| seed * 6 + u64::from(die())))
    }

    /// Evenly from one number to the other, both included, in either order.
    pub(crate) fn between(&mut self, a: i64, b: i64) -> i64 {
        self.0.random_range(a.min(b)..=a.max(b))
    }

    pub(crate) fn die(&mut self, sides: i64) -> i64 {
        self.between(1, sides.max(1))
    }

    pub(crate) fn percent(&mut self, chance: i64) -> bool {
        self.die(100) <= chance
    }

    pub(crate) fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        let last = i64::try_from(items.len()).ok().filter(|&len| len > 0)? - 1;
        items.get(self.between(0, last) as usize)
    }

    /// An item, as likely as its weight. `None` when nothing weighs anything.
    pub(crate) fn weighted<'a, T>(
        &mut self,
        items: &'a [T],
        weight: impl Fn(&T) -> i64,
    ) -> Option<&'a T> {
        let weight = |item| weight(item).max(0);
        let mut left = self.die(items.iter().map(weight).fold(0, i64::saturating_add));
        items.iter().find(|&item| {
            left = left.saturating_sub(weight(item));
            left <= 0
        })
    }
}
