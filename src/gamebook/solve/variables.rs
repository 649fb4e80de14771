//! A part of a state: some of its flags, and so much of each slot.

use smallvec::{SmallVec, smallvec};

use crate::gamebook::engine::program::{Flag, Program, Slot};
use crate::gamebook::engine::{State, Variable};

/// The depth of a slot of which every value is told apart.
pub(crate) const WHOLE: i32 = i32::MAX;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variables {
    /// By slot, the value from which on all are alike. A slot that is left out has 0.
    depths: SmallVec<[i32; 16]>,
    flags: SmallVec<[u64; 2]>,
    pub notes: bool,
}

impl Variables {
    pub(crate) fn none(program: &Program) -> Self {
        Self {
            depths: smallvec![0; program.values.len()],
            flags: smallvec![0; program.flags.len().div_ceil(64)],
            notes: false,
        }
    }

    pub(crate) fn all(program: &Program) -> Self {
        let Self { depths, flags, .. } = Self::none(program);
        Self {
            depths: smallvec![WHOLE; depths.len()],
            flags: smallvec![u64::MAX; flags.len()],
            notes: true,
        }
    }

    pub(crate) fn depth(&self, slot: Slot) -> i32 {
        self.depths[slot as usize]
    }

    /// A flag has a depth of 1, or of 0 if it is left out.
    pub(crate) fn depth_of(&self, variable: Variable) -> i32 {
        match variable {
            Variable::Flag(flag) => self.has_flag(flag).into(),
            Variable::Slot(slot) => self.depth(slot),
            Variable::Items | Variable::Weapons | Variable::Notes => 0,
        }
    }

    /// Its slots and flags. The flag of an item that is counted goes with its count.
    pub(crate) fn members(&self, program: &Program) -> impl Iterator<Item = Variable> {
        let slots = (0..self.depths.len() as Slot).filter(|&slot| self.has_slot(slot));
        let flags = (0..program.flags.len() as Flag)
            .filter(|&flag| self.has_flag(flag) && program.count_of(flag).is_none());
        slots.map(Variable::Slot).chain(flags.map(Variable::Flag))
    }

    pub(crate) fn has_slot(&self, slot: Slot) -> bool {
        self.depth(slot) > 0
    }

    pub(crate) fn has_flag(&self, flag: Flag) -> bool {
        self.flags[flag as usize / 64] >> (flag % 64) & 1 == 1
    }

    /// An item's flag and its count go together, or a state could hold none and some at once.
    pub(crate) fn set_depth(&mut self, program: &Program, slot: Slot, depth: i32) {
        self.depths[slot as usize] = depth;
        program.counted_by(slot).into_iter().for_each(|item| self.set_bit(item, depth > 0));
    }

    pub(crate) fn deepen(&mut self, program: &Program, slot: Slot, depth: i32) {
        self.set_depth(program, slot, self.depth(slot).max(depth));
    }

    pub(crate) fn set_flag(&mut self, program: &Program, flag: Flag, is_in: bool) {
        match program.count_of(flag) {
            Some(slot) if is_in => self.deepen(program, slot, 1),
            Some(slot) => self.set_depth(program, slot, 0),
            None => self.set_bit(flag, is_in),
        }
    }

    /// Takes in all of a flag or a slot.
    pub(crate) fn take_in(&mut self, program: &Program, variable: Variable) {
        match variable {
            Variable::Flag(flag) => self.set_flag(program, flag, true),
            Variable::Slot(slot) => self.set_depth(program, slot, WHOLE),
            Variable::Items | Variable::Weapons | Variable::Notes => {}
        }
    }

    fn set_bit(&mut self, flag: Flag, is_in: bool) {
        let word = &mut self.flags[flag as usize / 64];
        *word = *word & !(1 << (flag % 64)) | u64::from(is_in) << (flag % 64);
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.depths.iter_mut().zip(&other.depths).for_each(|(own, other)| *own = *other.max(own));
        self.flags.iter_mut().zip(&other.flags).for_each(|(own, other)| *own |= other);
        self.notes |= other.notes;
    }

    /// What it shares with `other`.
    pub(crate) fn within(mut self, other: &Self) -> Self {
        self.depths.iter_mut().zip(&other.depths).for_each(|(own, other)| *own = *other.min(own));
        self.flags.iter_mut().zip(&other.flags).for_each(|(own, other)| *own &= other);
        self.notes &= other.notes;
        self
    }

    /// Takes all of each slot that has deepened since `before`, as a loop could go on doing that.
    pub(crate) fn widen(&mut self, before: &Self) {
        let depths = self.depths.iter_mut().zip(&before.depths);
        depths
            .filter(|(own, before)| **before > 0 && **own > **before)
            .for_each(|(own, _)| *own = WHOLE);
    }

    /// Clears all else in the state.
    pub(crate) fn keep(&self, state: &mut State) {
        for (value, &depth) in state.values.iter_mut().zip(&self.depths) {
            *value = if depth == 0 { 0 } else { depth.min(*value) };
        }
        state.flags.iter_mut().zip(&self.flags).for_each(|(word, mask)| *word &= mask);
        if !self.notes {
            state.noted.clear();
        }
    }

    /// Takes all else in the state from `source`.
    pub(crate) fn fill(&self, state: &mut State, source: &State) {
        for ((value, &depth), &other) in
            state.values.iter_mut().zip(&self.depths).zip(&source.values)
        {
            *value = if depth == 0 { other } else { *value };
        }
        for ((word, mask), other) in state.flags.iter_mut().zip(&self.flags).zip(&source.flags) {
            *word = *word & mask | other & !mask;
        }
        if !self.notes {
            state.noted.clone_from(&source.noted);
        }
    }
}

pub(crate) fn value_of(state: &State, variable: Variable) -> i32 {
    match variable {
        Variable::Flag(flag) => state.flag(flag).into(),
        Variable::Slot(slot) => state.value(slot),
        Variable::Items | Variable::Weapons | Variable::Notes => 0,
    }
}

/// Gives a variable another value, as if it had always had it.
pub(crate) fn suppose(program: &Program, state: &mut State, variable: Variable, value: i32) {
    match variable {
        Variable::Flag(flag) => state.set_flag(flag, value > 0),
        Variable::Slot(slot) => {
            state.set_value(slot, value);
            program.counted_by(slot).into_iter().for_each(|item| state.set_flag(item, value > 0));
        }
        Variable::Items | Variable::Weapons | Variable::Notes => {}
    }
}
