//! Six-sided dice, the same on every system for a given seed.

use std::collections::VecDeque;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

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
        self.forced = faces.into_iter().map(|face| face.clamp(1, 6)).collect();
    }

    /// The forced faces that are still to come.
    pub(crate) fn forced(&self) -> Vec<u8> {
        self.forced.iter().copied().collect()
    }

    pub fn roll(&mut self) -> u8 {
        let face = self.forced.pop_front().unwrap_or_else(|| self.generator.random_range(1..=6));
        self.rolled.push(face);
        face
    }

    /// The faces rolled since the last call.
    pub(crate) fn take_rolled(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.rolled)
    }
}

/// Each total of `dice` dice, lowest first, with its chance.
pub(crate) fn distribution(dice: u32) -> Vec<(i32, f64)> {
    let mut chances = vec![1.0];
    for _ in 0..dice {
        let mut next = vec![0.0; chances.len() + 5];
        for (total, chance) in chances.iter().enumerate() {
            next[total..total + 6].iter_mut().for_each(|sum| *sum += chance / 6.0);
        }
        chances = next;
    }
    (dice as i32..).zip(chances).collect()
}

/// The chance that the total of `dice` dice is one that `wanted` accepts.
pub(crate) fn chance(dice: u32, wanted: impl Fn(i32) -> bool) -> f64 {
    distribution(dice)
        .into_iter()
        .filter(|(total, _)| wanted(*total))
        .fold(0.0, |sum, (_, p)| sum + p)
}
