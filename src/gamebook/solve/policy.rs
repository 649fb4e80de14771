//! What is kept of each cell once it is solved: the best move, and roughly the chance to win.

use super::budget::{Budget, Spent};

/// What an ending other than a win is worth. Being above nothing, it makes a player who cannot
/// win prefer to end the game, instead of going round for ever.
pub(crate) const LOSS: f64 = 1e-280;

/// The chance to win that a value stands for.
pub(crate) fn win_chance(value: f64) -> f64 {
    if value > 2.0 * LOSS { value.min(1.0) } else { 0.0 }
}

/// One place's cells. The low bits of each number its move from 1, and the rest hold the chance.
#[derive(Default)]
pub(crate) struct Policy {
    cells: Vec<u16>,
    move_bits: u32,
}

impl Policy {
    /// Claiming as soon as cells are known of makes a game that is too large fail at once.
    pub(crate) fn claim(cells: usize, budget: &Budget) -> Result<(), Spent> {
        budget.claim(cells.saturating_mul(size_of::<u16>()))
    }

    /// `choices` number each cell's move from 1, out of `moves`. Chances are kept as shares of `whole`.
    pub(crate) fn new(
        mut choices: Vec<u16>,
        moves: usize,
        values: &[f64],
        whole: f64,
    ) -> Result<Self, Spent> {
        let move_bits = usize::BITS - moves.leading_zeros();
        if move_bits > u16::BITS - 2 {
            return Err(Spent);
        }
        let certain = certain(move_bits) / whole;
        for (cell, &value) in choices.iter_mut().zip(values) {
            // Adding 2^52 rounds to a whole number, and leaves it in the low bits.
            let least = if value > 2.0 * LOSS { 1.0 } else { 0.0 };
            let scaled = if value * certain > least { value * certain } else { least };
            *cell |= ((scaled + (1_u64 << 52) as f64).to_bits() as u16) << move_bits;
        }
        Ok(Self { cells: choices, move_bits })
    }

    /// The index of the best move, if any move leads anywhere.
    pub(crate) fn choice(&self, cell: usize) -> Option<usize> {
        usize::from(self.cells[cell] & ((1 << self.move_bits) - 1)).checked_sub(1)
    }

    /// It is 0 only where there is no way to win.
    pub(crate) fn chance(&self, cell: usize) -> f64 {
        f64::from(self.cells[cell] >> self.move_bits) / certain(self.move_bits)
    }

    /// The chances of the cells from `first` on, each times its weight, added up.
    pub(crate) fn weigh(&self, first: usize, weights: &[f64]) -> f64 {
        let cells = self.cells[first..].iter().zip(weights);
        let sum: f64 = cells.map(|(cell, weight)| f64::from(cell >> self.move_bits) * weight).sum();
        sum / certain(self.move_bits)
    }

    /// The chances of the marked cells from `first` on, added up.
    pub(crate) fn total(&self, first: usize, marks: &[u8]) -> f64 {
        let part = |(cells, marks): (&[u16], &[u8])| {
            let chances = cells
                .iter()
                .zip(marks)
                .map(|(cell, &mark)| u32::from((cell >> self.move_bits) * u16::from(mark)));
            f64::from(chances.sum::<u32>())
        };
        let parts = self.cells[first..].chunks(1 << 16).zip(marks.chunks(1 << 16));
        parts.map(part).sum::<f64>() / certain(self.move_bits)
    }
}

/// What stands for a chance of 1. It is even, so that a half is exact.
fn certain(move_bits: u32) -> f64 {
    f64::from((u16::MAX >> move_bits) - 1)
}
