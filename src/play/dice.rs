//! Dice, the same on every system for a given seed.

use std::collections::VecDeque;
use std::fmt;
use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// A die, as the faces that it can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Die {
    low: u8,
    high: u8,
}

impl Default for Die {
    fn default() -> Self {
        Self::SIX
    }
}

impl Die {
    pub const SIX: Self = Self { low: 1, high: 6 };
    /// A number from 0 to 9, as from a table of random numbers.
    pub const DIGIT: Self = Self { low: 0, high: 9 };
    pub const MOST_SIDES: u8 = 100;

    pub fn with_sides(sides: u8) -> Option<Self> {
        (2..=Self::MOST_SIDES).contains(&sides).then_some(Self { low: 1, high: sides })
    }

    pub fn faces(self) -> RangeInclusive<u8> {
        self.low..=self.high
    }

    pub const fn times(self, count: u32) -> Throw {
        Throw { count, die: self }
    }

    /// One that shows the faces of both.
    pub(crate) fn or(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.low == 0 { write!(f, "d0-{}", self.high) } else { write!(f, "d{}", self.high) }
    }
}

/// Some dice of one size, rolled together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Throw {
    pub count: u32,
    pub die: Die,
}

impl Throw {
    pub const fn six(count: u32) -> Self {
        Die::SIX.times(count)
    }

    pub fn least(self) -> i32 {
        self.count as i32 * i32::from(self.die.low)
    }

    pub fn most(self) -> i32 {
        self.count as i32 * i32::from(self.die.high)
    }

    /// Each total, lowest first, with its chance.
    pub(crate) fn distribution(self) -> Vec<(i32, f64)> {
        let (mut chances, sides) = (vec![1.0], self.die.faces().len());
        for _ in 0..self.count {
            let mut next = vec![0.0; chances.len() + sides - 1];
            for (total, chance) in chances.iter().enumerate() {
                next[total..total + sides].iter_mut().for_each(|sum| *sum += chance / sides as f64);
            }
            chances = next;
        }
        (self.least()..).zip(chances).collect()
    }

    /// The chance of a total that `wanted` accepts.
    pub(crate) fn chance(self, wanted: impl Fn(i32) -> bool) -> f64 {
        let totals = self.distribution().into_iter();
        totals.filter(|(total, _)| wanted(*total)).fold(0.0, |sum, (_, own)| sum + own)
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.count, self.die)
    }
}

/// Gives the forced faces first, and then seeded ones.
#[derive(Clone, Debug)]
pub struct Dice {
    forced: VecDeque<u8>,
    generator: Pcg64Mcg,
    rolled: Vec<u8>,
}

impl Dice {
    pub fn seeded(seed: u64) -> Self {
        Self {
            forced: VecDeque::new(),
            generator: Pcg64Mcg::seed_from_u64(seed),
            rolled: Vec::new(),
        }
    }

    /// Other dice that roll as these would from here on, with none forced.
    pub(super) fn fork(&self) -> Self {
        Self { generator: self.generator.clone(), ..Self::seeded(0) }
    }

    /// Makes these the next faces, in place of any forced before.
    pub fn force(&mut self, faces: impl IntoIterator<Item = u8>) {
        self.forced = faces.into_iter().collect();
    }

    /// The forced faces that are still to come.
    pub(crate) fn forced(&self) -> Vec<u8> {
        self.forced.iter().copied().collect()
    }

    pub fn roll(&mut self) -> u8 {
        self.roll_die(Die::SIX)
    }

    /// A forced face that the die lacks becomes its nearest.
    pub fn roll_die(&mut self, die: Die) -> u8 {
        let forced = self.forced.pop_front().map(|face| face.clamp(die.low, die.high));
        let face = forced.unwrap_or_else(|| self.generator.random_range(die.faces()));
        self.rolled.push(face);
        face
    }

    /// The faces rolled since the last call.
    pub(crate) fn take_rolled(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.rolled)
    }
}
