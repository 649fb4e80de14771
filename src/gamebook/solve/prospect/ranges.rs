//! Many states at once: what each flag and slot may be, whatever the others are.

use fixedbitset::FixedBitSet;

use crate::gamebook::engine::Variable;
use crate::gamebook::engine::program::{
    Action, Clause, Condition, Flag, Modifier, Operand, Program, Slot, Value, ValueKind,
};
use crate::gamebook::format::{Change, Operation};
use crate::gamebook::solve::interval::Interval;
use crate::gamebook::solve::openings::Party;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ranges {
    pub slots: Vec<Interval>,
    may: FixedBitSet,
    must: FixedBitSet,
}

/// Joins `more` to what is there. Returns whether that grew.
pub(super) fn gather(all: &mut Option<Ranges>, more: &Ranges) -> bool {
    let Some(own) = all else {
        *all = Some(more.clone());
        return true;
    };
    let mut has_grown = !more.may.is_subset(&own.may) || !own.must.is_subset(&more.must);
    own.may.union_with(&more.may);
    own.must.intersect_with(&more.must);
    for (own, more) in own.slots.iter_mut().zip(&more.slots) {
        has_grown |= std::mem::replace(own, own.join(*more)) != *own;
    }
    has_grown
}

impl Ranges {
    /// Before the character is made.
    pub(super) fn first(program: &Program, party: &Party) -> Self {
        let start = |(slot, own): (usize, &Value)| match own.kind {
            ValueKind::Statistic { .. } => party[slot],
            ValueKind::Base { of } => party[of as usize],
            _ => Interval::of(own.start).at_least(0),
        };
        let none = FixedBitSet::with_capacity(program.flags.len());
        let mut ranges = Self {
            slots: program.values.iter().enumerate().map(start).collect(),
            may: none.clone(),
            must: none,
        };
        program
            .starting_items
            .iter()
            .for_each(|&item| ranges.act(program, &Action::Flag(item, true)));
        ranges
    }

    pub(crate) fn slot(&self, slot: Slot) -> Interval {
        self.slots[slot as usize]
    }

    /// A flag is 0 or 1.
    pub(crate) fn of(&self, variable: Variable) -> Interval {
        match variable {
            Variable::Flag(flag) => Interval {
                low: self.must[flag as usize].into(),
                high: self.may[flag as usize].into(),
            },
            Variable::Slot(slot) => self.slot(slot),
            Variable::Items | Variable::Weapons | Variable::Notes => Interval::NATURAL,
        }
    }

    pub(crate) fn may_hold(&self, flag: Flag) -> bool {
        self.may[flag as usize]
    }

    fn operand(&self, operand: Operand) -> Interval {
        match operand {
            Operand::Number(number) => Interval::only(number),
            Operand::Slot(slot) => self.slot(slot),

            _ => Interval::NATURAL,
        }
    }

    pub(super) fn can_be(&self, clause: &Clause, truth: bool) -> bool {
        match *clause {
            Clause::Flag(flag, set) => {
                self.of(Variable::Flag(flag)).contains((set == truth).into())
            }
            Clause::Wielding(Some(weapon), held) => held != truth || self.may_hold(weapon),
            Clause::Wielding(None, _) => true,
            Clause::Compare(left, comparison, right) => {
                self.operand(left).meeting(comparison, truth, self.operand(right)).is_some()
            }
            Clause::Any(ref all) if truth => all.iter().any(|own| self.can_be(own, true)),
            Clause::Any(ref all) => all.iter().all(|own| self.can_be(own, false)),
            Clause::Never => !truth,
        }
    }

    /// The part in which the clause comes out as `truth`.
    fn given(mut self, program: &Program, clause: &Clause, truth: bool) -> Option<Self> {
        if !self.can_be(clause, truth) {
            return None;
        }
        match *clause {
            Clause::Flag(flag, set) => {
                self.set_flag(flag, Interval::only((set == truth).into()));
                if let Some(slot) = program.count_of(flag) {
                    self.slots[slot as usize] =
                        if set == truth { self.slot(slot).at_least(1) } else { Interval::only(0) };
                }
            }
            Clause::Compare(Operand::Slot(slot), comparison, right) => {
                let part = self.slot(slot).meeting(comparison, truth, self.operand(right))?;
                self.slots[slot as usize] = part;
                program
                    .counted_by(slot)
                    .into_iter()
                    .for_each(|item| self.set_flag(item, part.at_most(1)));
            }
            _ => {}
        }
        Some(self)
    }

    /// The part in which the condition holds, with its once-only flag spent.
    pub(super) fn passing(&self, program: &Program, condition: &Condition) -> Option<Self> {
        let mut part = clauses(condition)
            .try_fold(self.clone(), |part, own| part.given(program, &own, true))?;
        condition.once.into_iter().for_each(|spent| part.spend(spent));
        Some(part)
    }

    pub(super) fn failing(&self, program: &Program, condition: &Condition) -> Option<Self> {
        let mut all = None;
        clauses(condition)
            .filter_map(|own| self.clone().given(program, &own, false))
            .for_each(|part| _ = gather(&mut all, &part));
        all
    }

    pub(super) fn spend(&mut self, flag: Flag) {
        self.set_flag(flag, Interval::only(1));
    }

    /// What these may add up to.
    pub(super) fn modified<'a>(&self, all: impl Iterator<Item = &'a Modifier>) -> Interval {
        all.fold(Interval::only(0), |sum, own| {
            let can_apply = clauses(&own.when).all(|clause| self.can_be(&clause, true));
            let can_fail = clauses(&own.when).any(|clause| self.can_be(&clause, false));
            let by = Interval::only(if can_apply { own.by } else { 0 });
            sum.plus(if can_fail { by.join(Interval::only(0)) } else { by })
        })
    }

    fn set_flag(&mut self, flag: Flag, to: Interval) {
        self.must.set(flag as usize, to.low > 0);
        self.may.set(flag as usize, to.high > 0);
    }

    /// Gains or loses an item or a codeword, with its bonuses.
    fn hold(&mut self, program: &Program, flag: Flag, to: Interval) {
        let from = self.of(Variable::Flag(flag));
        self.set_flag(flag, to);
        for &(_, slot, by) in program.bonuses.iter().filter(|(own, ..)| *own == flag) {
            let turn = to.plus(from.negated());
            let [a, b] = [turn.low, turn.high].map(|turn| Interval::only(by.saturating_mul(turn)));
            for slot in program.base_of(slot).into_iter().chain([slot]) {
                let after = self.slot(slot).plus(a.join(b)).at_least(0);
                let least =
                    i32::from(slot == program.life || program.base_of(program.life) == Some(slot));
                self.slots[slot as usize] = Interval { high: after.high.max(least), ..after };
            }
        }
    }

    /// The item may be gone, or may not.
    pub(super) fn risk(&mut self, program: &Program, item: Flag) {
        program.count_of(item).into_iter().for_each(|slot| self.slots[slot as usize].low = 0);
        if self.may_hold(item) {
            self.hold(program, item, Interval { low: 0, high: 1 });
        }
    }

    pub(super) fn change(&mut self, program: &Program, slot: Slot, change: Change, by: Interval) {
        let from = self.slot(slot);
        let wanted = match change {
            Change::Set => by,
            Change::Add => from.plus(by.at_least(0)),
            Change::Subtract => from.plus(by.at_least(0).negated()),
        };
        let kind = program.values[slot as usize].kind;
        let to = match kind {
            ValueKind::Score | ValueKind::Roll => wanted,
            ValueKind::Gold => wanted.at_least(0).at_most(program.most_gold),
            ValueKind::Counter { most } => wanted.at_least(0).at_most(most),
            ValueKind::Statistic { base } if change == Change::Add => {
                let base = self.slot(base);
                Interval {
                    low: wanted.low.min(base.low.max(from.low)),
                    high: wanted.high.min(base.high.max(from.high)),
                }
            }
            _ => wanted.at_least(0),
        };
        self.slots[slot as usize] = to;
        match kind {
            ValueKind::Base { of } => {
                let own = self.slot(of);
                self.slots[of as usize] =
                    Interval { low: own.low.min(to.low), high: own.high.min(to.high) };
            }
            ValueKind::Count { item } => self.hold(program, item, to.at_most(1)),
            _ => {}
        }
    }

    /// Does any action but a jump or a routine.
    pub(super) fn act(&mut self, program: &Program, action: &Action) {
        match *action {
            Action::Flag(flag, set) => match program.count_of(flag) {
                Some(slot) => self.change(
                    program,
                    slot,
                    if set { Change::Add } else { Change::Subtract },
                    Interval::only(1),
                ),
                None => self.hold(program, flag, Interval::only(set.into())),
            },
            Action::LoseAll => {
                for item in
                    (0..program.flags.len() as Flag).filter(|&own| program.item_name(own).is_some())
                {
                    program
                        .count_of(item)
                        .into_iter()
                        .for_each(|slot| self.slots[slot as usize] = Interval::only(0));
                    self.hold(program, item, Interval::only(0));
                }
            }
            Action::Change(slot, change, amount) => {
                self.change(program, slot, change, Interval::of(amount))
            }
            Action::Calculate(slot, Operation::Change(change), operand) => {
                self.change(program, slot, change, self.operand(operand))
            }
            Action::Calculate(slot, ..) => self.change(program, slot, Change::Set, Interval::ANY),
            Action::Shed(sort, ..) => {
                let sort = &program.sorts[sort as usize];
                sort.members.iter().for_each(|&item| self.risk(program, item));
                sort.owed
                    .into_iter()
                    .for_each(|slot| self.slots[slot as usize] = Interval::NATURAL);
            }
            Action::Restore(slot) => program
                .base_of(slot)
                .into_iter()
                .for_each(|base| self.change(program, slot, Change::Set, self.slot(base))),
            Action::Learn(slot, value) => self.slots[slot as usize] = Interval::only(value),
            Action::ChangeFoe(..)
            | Action::First(_)
            | Action::Goto(_)
            | Action::NoteHere
            | Action::Picture(_) => {}
        }
    }
}

/// All that a condition asks, its being unspent among it.
pub(super) fn clauses(condition: &Condition) -> impl Iterator<Item = Clause> {
    condition.clauses.iter().cloned().chain(condition.once.map(|spent| Clause::Flag(spent, false)))
}
