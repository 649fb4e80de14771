//! A state in two parts: the statistics, which index arrays, and all the rest, which is a place.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::gamebook::engine::State;
use crate::gamebook::engine::program::{Program, Slot, Value, ValueKind};
use crate::gamebook::solve::budget::{Budget, Spent};
use crate::gamebook::solve::liveness::{Liveness, Question, Stage};
use crate::gamebook::solve::variables::Variables;

/// A statistic's current value and its base.
pub(crate) type Pair = [i32; 2];
/// A pair for each statistic, life first.
pub(crate) type Sheet = SmallVec<[Pair; 3]>;
/// For each statistic, which halves of its pair are meant.
pub(crate) type Mask = SmallVec<[[bool; 2]; 4]>;
/// The pairs that a statistic may have, in order.
pub(crate) type Axis = Arc<[Pair]>;

/// The halves of `meant` that the mask names, and the others from `rest`.
pub(crate) fn mix(mask: [bool; 2], meant: Pair, rest: Pair) -> Pair {
    [0, 1].map(|half| if mask[half] { meant[half] } else { rest[half] })
}

/// Splits states, and forgets what no longer matters in them.
pub(crate) struct Splitter<'a> {
    pub program: &'a Program,
    pub matters: Liveness<'a>,
    pub touched: Liveness<'a>,
    slots: Vec<[Option<Slot>; 2]>,
}

impl<'a> Splitter<'a> {
    pub(crate) fn new(program: &'a Program, budget: &Budget) -> Result<Self, Spent> {
        let pair = |(slot, value): (Slot, &Value)| match value.kind {
            ValueKind::Statistic { base } => Some([Some(slot), Some(base)]),
            _ => (slot == program.life).then_some([Some(slot), None]),
        };
        let mut slots: Vec<_> = (0..).zip(&program.values).filter_map(pair).collect();
        slots.sort_by_key(|[slot, _]| *slot != Some(program.life));
        Ok(Self {
            program,
            matters: Liveness::new(program, Question::Matters, budget)?,
            touched: Liveness::new(program, Question::Touched, budget)?,
            slots,
        })
    }

    pub(crate) fn mask(&self, facts: &Variables) -> Mask {
        let has = |slot: Option<Slot>| slot.is_some_and(|slot| facts.has_slot(slot));
        self.slots.iter().map(|pair| pair.map(has)).collect()
    }

    /// Leaves a place in `state`, which must still be playing.
    pub(crate) fn split(&self, state: &mut State) -> Sheet {
        self.matters.waiting(Stage::of(state)).keep(state);
        let mut take = |slot: Option<Slot>| {
            slot.map_or(0, |slot| std::mem::take(&mut state.values[slot as usize]))
        };
        self.slots.iter().map(|pair| pair.map(&mut take)).collect()
    }

    pub(crate) fn join(&self, place: &State, sheet: &Sheet) -> State {
        let mut state = place.clone();
        for (slot, value) in self.slots.as_flattened().iter().zip(sheet.as_flattened()) {
            if let Some(slot) = slot {
                state.set_value(*slot, *value);
            }
        }
        state
    }
}

pub(crate) type AxisId = u32;
/// An axis for each statistic. It holds every sheet that mixes their pairs.
pub(crate) type Span = SmallVec<[AxisId; 4]>;

/// Numbers the distinct axes, so that work on one is done once.
#[derive(Default)]
pub(crate) struct Axes {
    all: Vec<Axis>,
    ids: FxHashMap<Axis, AxisId>,
    unions: FxHashMap<(AxisId, AxisId), AxisId>,
    masked: FxHashMap<(AxisId, [bool; 2]), AxisId>,
    /// Not yet claimed from a budget.
    pub new_bytes: usize,
}

impl Axes {
    pub(crate) fn get(&self, id: AxisId) -> &Axis {
        &self.all[id as usize]
    }

    pub(crate) fn add(&mut self, pairs: impl IntoIterator<Item = Pair>) -> AxisId {
        let mut pairs: Vec<_> = pairs.into_iter().collect();
        pairs.sort();
        pairs.dedup();
        *self.ids.entry(pairs.into()).or_insert_with_key(|axis| {
            self.new_bytes += size_of_val(&**axis) + 128;
            self.all.push(axis.clone());
            self.all.len() as AxisId - 1
        })
    }

    /// Returns whether the span grew.
    pub(crate) fn widen(&mut self, span: &mut Span, more: &Span) -> bool {
        let before = span.clone();
        for (own, &other) in span.iter_mut().zip(more).filter(|(own, other)| **own != **other) {
            let key = (*own, other);
            *own = self.unions.get(&key).copied().unwrap_or_else(|| {
                let union = self.add([&**self.get(key.0), self.get(key.1)].concat());
                self.unions.insert(key, union);
                union
            });
        }
        before != *span
    }

    /// The axis with the halves outside the mask cleared.
    pub(crate) fn mask(&mut self, id: AxisId, mask: [bool; 2]) -> AxisId {
        if mask == [true; 2] {
            return id;
        }
        self.masked.get(&(id, mask)).copied().unwrap_or_else(|| {
            let masked = self.add(self.get(id).clone().iter().map(|&pair| mix(mask, pair, [0; 2])));
            self.masked.insert((id, mask), masked);
            masked
        })
    }
}

/// Where each sheet of a span is in an array. A slab holds the cells that have one pair for life.
pub(crate) struct Layout {
    pub axes: Vec<Axis>,
    pub strides: Vec<usize>,
    pub cells: usize,
}

impl Layout {
    pub(crate) fn new(span: &Span, axes: &Axes) -> Result<Self, Spent> {
        let axes: Vec<_> = span.iter().map(|&id| axes.get(id).clone()).collect();
        let (mut strides, mut cells) = (vec![0; axes.len()], 1_u32);
        for (stride, axis) in strides.iter_mut().zip(&axes).rev() {
            *stride = cells as usize;
            cells = cells.checked_mul(axis.len() as u32).ok_or(Spent)?;
        }
        Ok(Self { axes, strides, cells: cells as usize })
    }

    pub(crate) fn slabs(&self) -> usize {
        self.axes[0].len()
    }

    pub(crate) fn slab_cells(&self) -> usize {
        self.strides[0]
    }

    pub(crate) fn offset(&self, axis: usize, pair: Pair) -> Option<usize> {
        Some(self.axes[axis].binary_search(&pair).ok()? * self.strides[axis])
    }

    pub(crate) fn cell(&self, sheet: &Sheet) -> Option<usize> {
        sheet.iter().enumerate().map(|(axis, &pair)| self.offset(axis, pair)).sum()
    }
}
