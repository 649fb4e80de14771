//! What each rule reads and writes, declared once for every analysis. It says nothing of what a
//! rule does: `step` has that.

use smallvec::{SmallVec, smallvec};

use super::program::{Action, Clause, Flag, Operand, Program, Slot, Target, ValueKind};
use crate::gamebook::format::{Change, Comparison};

/// A part of the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variable {
    Flag(Flag),
    Slot(Slot),
    /// The flags of all the items, or of those that can be wielded.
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
    /// It bears on which items a win needs, even if no condition asks about them.
    pub is_tracked: bool,
}

impl Action {
    pub(crate) fn access(&self, program: &Program) -> Access {
        let overwrite = |variable, direction| Access {
            writes: smallvec![Write { variable, direction, overwrites: true }],
            ..Access::default()
        };
        let kind = |slot: Slot| program.values[slot as usize].kind;
        let base = |slot| match kind(slot) {
            ValueKind::Statistic { base } => Some(Variable::Slot(base)),
            _ => None,
        };
        match *self {
            Self::Flag(flag, set) => {
                Access { is_tracked: set, ..overwrite(Variable::Flag(flag), Direction::of(set)) }
            }
            Self::LoseAll => {
                Access { is_tracked: true, ..overwrite(Variable::Items, Direction::Down) }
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
    pub(crate) fn reads(self) -> SmallVec<[(Variable, Direction); 2]> {
        match self {
            Self::Flag(flag, set) => smallvec![(Variable::Flag(flag), Direction::of(set))],
            Self::Wielding(..) => smallvec![(Variable::Weapons, Direction::Either)],
            Self::Compare(left, comparison, right) => {
                let safe = match comparison {
                    Comparison::AtLeast | Comparison::Above => Direction::Up,
                    Comparison::AtMost | Comparison::Below => Direction::Down,
                    Comparison::Exactly => Direction::Either,
                };
                let read = |(operand, safe)| match operand {
                    Operand::Slot(slot) => Some((Variable::Slot(slot), safe)),
                    Operand::ItemCount => Some((Variable::Items, Direction::Either)),
                    Operand::Number(_) => None,
                };
                [(left, safe), (right, Direction::Either)].into_iter().filter_map(read).collect()
            }
            Self::Never => SmallVec::new(),
        }
    }

    /// Whether these writes could leave it false.
    pub(crate) fn can_fail_after(self, writes: &[Write], program: &Program) -> bool {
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
        matches!(self, Self::Never) || self.reads().into_iter().any(is_undone)
    }
}

impl Target {
    /// What tells whether there is anywhere to go.
    pub(crate) fn reads(self) -> Option<Variable> {
        match self {
            Self::Back => Some(Variable::Notes),
            Self::Reference(slot) => Some(Variable::Slot(slot)),
            Self::Scene(_) | Self::Stay | Self::Die | Self::Win => None,
        }
    }
}

impl Direction {
    fn of(is_up: bool) -> Self {
        if is_up { Self::Up } else { Self::Down }
    }
}
