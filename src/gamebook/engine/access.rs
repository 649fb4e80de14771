//! What each rule reads and writes, declared once for every analysis. It says nothing of what a
//! rule does: `step` has that.

use smallvec::{SmallVec, smallvec};

use super::program::{
    Action, Clause, Condition, Event, Fight, Flag, Link, Operand, Program, Slot, Target, ValueKind,
};
use crate::gamebook::format::{Amount, Change, Comparison, Operation, Trigger};

/// A part of the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Variable {
    Flag(Flag),
    Slot(Slot),
    /// All the items with their counts, or the flags of those that can be wielded.
    Items,
    Weapons,
    /// The scenes that have been noted, to go back to.
    Notes,
}

/// The way in which a variable moves. To set a flag is to raise it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Down,
    Either,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Write {
    pub variable: Variable,
    pub direction: Direction,
    /// The old value has no bearing on the new.
    pub overwrites: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Access {
    pub reads: SmallVec<[Variable; 2]>,
    pub writes: SmallVec<[Write; 2]>,
    /// Where it sends the player, if that is known by then.
    pub jump: Option<Target>,
    /// It bears on which items a win needs, or on the fight, whatever any condition asks.
    pub is_tracked: bool,
}

impl Access {
    /// Also reads these and may change them in any way.
    fn touching(mut self, variables: impl IntoIterator<Item = Variable>) -> Self {
        for variable in variables {
            self.reads.push(variable);
            self.writes.push(Write { variable, direction: Direction::Either, overwrites: false });
        }
        self
    }

    fn tracked() -> Self {
        Self { is_tracked: true, ..Self::default() }
    }
}

impl Program {
    /// Gold, a counter or a number of things: never below 0, and with no base.
    pub(crate) fn is_tally(&self, slot: Slot) -> bool {
        let kind = self.values[slot as usize].kind;
        slot != self.life
            && matches!(kind, ValueKind::Gold | ValueKind::Counter { .. } | ValueKind::Count { .. })
    }

    /// What changes along with a flag: its count, and the statistics that it gives a bonus.
    fn tied_to(&self, flag: Flag) -> impl Iterator<Item = Variable> {
        let bonuses = self.bonuses.iter().filter(move |(own, ..)| *own == flag);
        let statistics =
            bonuses.flat_map(|&(_, slot, _)| self.base_of(slot).into_iter().chain([slot]));
        statistics.chain(self.count_of(flag)).map(Variable::Slot)
    }

    /// The flags of these items, and all that is tied to them.
    fn holdings<'a>(&'a self, items: &'a [Flag]) -> impl Iterator<Item = Variable> {
        items.iter().flat_map(|&item| self.tied_to(item).chain([Variable::Flag(item)]))
    }

    /// What tells whether something must be dropped, which comes before any other choice.
    pub(crate) fn load_variables(&self) -> impl Iterator<Item = Variable> {
        let binding = (0..).zip(&self.sorts).filter(|(_, own)| own.binds());
        binding.flat_map(|(index, sort)| {
            let settings = sort.limit.into_iter().chain(sort.owed).map(Variable::Slot);
            Operand::Load(index).reads(self).into_iter().chain(settings)
        })
    }
}

impl Operand {
    /// A fight's own figures are not listed, since a state always keeps them.
    fn reads(self, program: &Program) -> SmallVec<[Variable; 2]> {
        let held = |&item: &Flag| {
            program.count_of(item).map(Variable::Slot).into_iter().chain([Variable::Flag(item)])
        };
        match self {
            Self::Slot(slot) => smallvec![Variable::Slot(slot)],
            Self::ItemCount => smallvec![Variable::Items],
            Self::Load(sort) => {
                program.sorts[sort as usize].members.iter().flat_map(held).collect()
            }
            Self::Number(_) | Self::Round | Self::Wounds | Self::Foes | Self::FoeLife => {
                SmallVec::new()
            }
        }
    }
}

impl Action {
    /// The tally that it changes with no regard to anything else, if that is all that it does.
    pub(crate) fn tally(&self, program: &Program) -> Option<(Slot, Change, Amount)> {
        let (slot, change, amount) = match *self {
            Self::Flag(item, set) => {
                let change = if set { Change::Add } else { Change::Subtract };
                (program.count_of(item)?, change, Amount::fixed(1))
            }
            Self::Change(slot, change, amount) => (slot, change, amount),
            _ => return None,
        };
        let has_bonus = program.counted_by(slot).is_some_and(|item| program.has_bonus(item));
        (program.is_tally(slot) && !has_bonus).then_some((slot, change, amount))
    }

    pub(crate) fn access(&self, program: &Program) -> Access {
        let overwrite = |variable, direction| Access {
            writes: smallvec![Write { variable, direction, overwrites: true }],
            ..Access::default()
        };
        let kind = |slot: Slot| program.values[slot as usize].kind;
        let base = |slot| program.base_of(slot).map(Variable::Slot);
        match *self {
            Self::Flag(flag, set) if program.tied_to(flag).next().is_some() => {
                Access { is_tracked: set, ..Access::default() }.touching(program.holdings(&[flag]))
            }
            Self::Flag(flag, set) => {
                Access { is_tracked: set, ..overwrite(Variable::Flag(flag), Direction::of(set)) }
            }
            Self::LoseAll => {
                let bonuses: Vec<_> = program.bonuses.iter().map(|(flag, ..)| *flag).collect();
                Access { is_tracked: true, ..overwrite(Variable::Items, Direction::Down) }
                    .touching(program.holdings(&bonuses))
            }
            Self::Calculate(slot, operation, operand) => {
                let change =
                    if let Operation::Change(change) = operation { change } else { Change::Set };
                let mut access = Self::Change(slot, change, Amount::default()).access(program);
                access.reads.extend(operand.reads(program));
                access.reads.extend(
                    matches!(operation, Operation::Multiply | Operation::Divide)
                        .then_some(Variable::Slot(slot)),
                );
                access
            }
            Self::Shed(sort, ..) if program.sorts[sort as usize].owed.is_none() => {
                Access::default()
            }
            Self::Shed(sort, ..) => {
                let sort = &program.sorts[sort as usize];
                Access::tracked()
                    .touching(program.holdings(&sort.members).chain(sort.owed.map(Variable::Slot)))
            }
            Self::ChangeFoe(..) => Access::tracked(),
            // Any one of its events may run, so nothing is sure to be overwritten.
            Self::First(ref routine) => {
                routine.events.iter().fold(Access::tracked(), |mut all, event| {
                    let clauses = event.condition.clauses.iter().flat_map(|own| own.reads(program));
                    all.reads.extend(clauses.map(|(variable, _)| variable));
                    event.actions.iter().map(|own| own.access(program)).fold(
                        all.touching(event.condition.once.map(Variable::Flag)),
                        |mut all, own| {
                            all.reads.extend(own.reads);
                            all.touching(own.writes.iter().map(|write| write.variable))
                        },
                    )
                })
            }
            Self::Change(slot, ..) if let ValueKind::Count { item } = kind(slot) => {
                Access::tracked().touching(program.holdings(&[item]))
            }
            Self::Change(slot, change, _) => {
                let (variable, overwrites) = (Variable::Slot(slot), change == Change::Set);
                let direction = if overwrites {
                    Direction::Either
                } else {
                    Direction::of(change == Change::Add)
                };
                let mut writes: SmallVec<_> = smallvec![Write { variable, direction, overwrites }];
                // A base holds its statistic down, and a gain stops at the base.
                if let ValueKind::Base { of } = kind(slot) {
                    writes.push(Write {
                        variable: Variable::Slot(of),
                        direction,
                        overwrites: false,
                    });
                }
                let reads = [
                    (!overwrites).then_some(variable),
                    base(slot).filter(|_| change == Change::Add),
                ];
                Access { reads: reads.into_iter().flatten().collect(), writes, ..Access::default() }
            }
            Self::Restore(slot) | Self::Learn(slot, _) => Access {
                reads: base(slot).into_iter().collect(),
                ..overwrite(Variable::Slot(slot), Direction::Either)
            },
            Self::Goto(target) => Access { jump: Some(target), ..Access::default() },
            Self::NoteHere => Access {
                writes: smallvec![Write {
                    variable: Variable::Notes,
                    direction: Direction::Up,
                    overwrites: false
                }],
                ..Access::default()
            },
            Self::Picture(_) => Access::default(),
        }
    }
}

impl Clause {
    /// Each variable that it reads, with the way in which that can move and leave it true.
    pub(crate) fn reads(&self, program: &Program) -> SmallVec<[(Variable, Direction); 2]> {
        match *self {
            Self::Flag(flag, set) => smallvec![(Variable::Flag(flag), Direction::of(set))],
            Self::Wielding(..) => smallvec![(Variable::Weapons, Direction::Either)],
            Self::Compare(left, comparison, right) => {
                let safe = match comparison {
                    Comparison::AtLeast | Comparison::Above => Direction::Up,
                    Comparison::AtMost | Comparison::Below => Direction::Down,
                    Comparison::Exactly => Direction::Either,
                };
                let read = |(operand, safe): (Operand, _)| {
                    let safe =
                        if matches!(operand, Operand::Slot(_)) { safe } else { Direction::Either };
                    operand.reads(program).into_iter().map(move |variable| (variable, safe))
                };
                [(left, safe), (right, Direction::Either)].into_iter().flat_map(read).collect()
            }
            Self::Any(ref all) => all.iter().flat_map(|own| own.reads(program)).collect(),
            Self::Never => SmallVec::new(),
        }
    }

    /// The slot that it compares with a number, and the value from which on the answer is the same.
    pub(crate) fn threshold(&self) -> Option<(Slot, i32)> {
        let Self::Compare(Operand::Slot(slot), comparison, Operand::Number(mark)) = *self else {
            return None;
        };
        let is_at_mark = matches!(comparison, Comparison::AtLeast | Comparison::Below);
        Some((slot, mark.saturating_add((!is_at_mark).into())))
    }

    /// Whether these writes could leave it false.
    pub(crate) fn can_fail_after(&self, writes: &[Write], program: &Program) -> bool {
        let is_items = |variable| match variable {
            Variable::Flag(flag) => program.item_name(flag).is_some(),
            Variable::Items | Variable::Weapons => true,
            Variable::Slot(_) | Variable::Notes => false,
        };
        let overlap = |a, b| match (a, b) {
            (Variable::Flag(_), Variable::Flag(_)) => a == b,
            _ => a == b || is_items(a) && is_items(b),
        };
        let is_undone = |(read, safe): (Variable, Direction)| {
            let mut writes = writes.iter().filter(|write| overlap(write.variable, read));
            writes.any(|write| safe == Direction::Either || write.direction != safe)
        };
        matches!(self, Self::Never) || self.reads(program).into_iter().any(is_undone)
    }
}

impl Target {
    /// What tells whether there is anywhere to go.
    pub(crate) fn reads(self) -> SmallVec<[Variable; 2]> {
        match self {
            Self::Back => smallvec![Variable::Notes],
            Self::Reference(slot) | Self::Counted(slot) => smallvec![Variable::Slot(slot)],
            Self::Offset(offset, reference) => {
                smallvec![Variable::Slot(offset), Variable::Slot(reference)]
            }
            Self::Scene(_) | Self::Stay | Self::Die | Self::Win => SmallVec::new(),
        }
    }
}

impl Fight {
    /// Whether any rule looks at how much life a foe has, beyond whether it stands.
    pub(crate) fn weighs_foes(&self, program: &Program, links: &[Link]) -> bool {
        let at_will = program.at_will.iter().filter(|own| own.in_fights).map(|own| &own.event);
        let mut modifiers = self
            .adjustments
            .iter()
            .map(|(_, own)| own)
            .chain(program.test_modifiers.iter().map(|(_, own)| own));
        !links.is_empty()
            || self.foes.iter().any(|foe| foe.wounds.is_some())
            || self.triggers.iter().any(|(trigger, _)| matches!(trigger, Trigger::EnemyLife(_)))
            || modifiers.any(|own| own.when.reads(&|operand| operand == Operand::FoeLife))
            || self
                .events()
                .chain(at_will)
                .any(|own| own.changes_foe() || own.reads(&|operand| operand == Operand::FoeLife))
    }
}

impl Condition {
    fn reads(&self, is_meant: &impl Fn(Operand) -> bool) -> bool {
        let compares = |own: &Clause| matches!(*own, Clause::Compare(left, _, right) if is_meant(left) || is_meant(right));
        self.clauses.iter().flat_map(Clause::alternatives).any(compares)
    }
}

impl Event {
    fn reads(&self, is_meant: &impl Fn(Operand) -> bool) -> bool {
        self.condition.reads(is_meant)
            || self.actions.iter().any(|action| match action {
                Action::Calculate(_, _, operand) => is_meant(*operand),
                Action::First(routine) => routine.events.iter().any(|own| own.reads(is_meant)),
                _ => false,
            })
    }

    /// Whether it does the same in any scene, and at any point of a fight.
    pub(crate) fn is_portable(&self) -> bool {
        let is_local = |own| {
            matches!(own, Operand::Round | Operand::Wounds | Operand::Foes | Operand::FoeLife)
        };
        !self.reads(&is_local)
            && !self.deeds().any(|own| {
                matches!(own, Action::Goto(_) | Action::NoteHere | Action::ChangeFoe(..))
            })
    }
}

impl Direction {
    fn of(is_up: bool) -> Self {
        if is_up { Self::Up } else { Self::Down }
    }
}
