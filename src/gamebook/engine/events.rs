//! Running events.

use super::program::{Action, Event, Program, Slot, Target, ValueKind};
use super::{Happening, Host, State};
use crate::gamebook::format::{Amount, Change, Operation};

/// Notes beyond this many push out the oldest.
const MOST_NOTES: usize = 64;

/// Why a run of events stopped early.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    To(Target),
    /// The player's life ran out.
    Fell,
}

impl Stop {
    pub(crate) fn target(self) -> Target {
        if let Self::To(target) = self { target } else { Target::Die }
    }
}

pub(super) type Flow = Result<(), Stop>;

pub(super) fn roll_amount(host: &mut impl Host, amount: Amount) -> i32 {
    let rolled = if amount.dice == 0 { 0 } else { host.roll(amount.throw()) };
    rolled.saturating_add(amount.plus)
}

/// Only setting takes a negative amount.
fn rolled(host: &mut impl Host, change: Change, amount: Amount) -> i32 {
    let amount = roll_amount(host, amount);
    if change == Change::Set { amount } else { amount.max(0) }
}

impl Program {
    pub(super) fn run<'a>(
        &self,
        events: impl IntoIterator<Item = &'a Event>,
        state: &mut State,
        host: &mut impl Host,
    ) -> Flow {
        for event in events {
            if self.holds(&event.condition, state) {
                if let Some(spent) = event.condition.once {
                    state.set_flag(spent, true);
                }
                event.actions.iter().try_for_each(|action| self.act(action, state, host))?;
            }
        }
        Ok(())
    }

    fn act(&self, action: &Action, state: &mut State, host: &mut impl Host) -> Flow {
        match *action {
            Action::Flag(flag, set) => self.hold(state, flag, set, host),
            Action::LoseAll => self
                .items(state)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|item| self.clear(state, item, host)),
            Action::Change(slot, change, amount) => {
                self.change(state, slot, change, rolled(host, change, amount), host)?
            }
            Action::Calculate(slot, operation, operand) => {
                let (own, other) = (state.value(slot), self.read(operand, state));
                let (change, amount) = match operation {
                    Operation::Change(Change::Set) => (Change::Set, other),
                    Operation::Change(change) => (change, other.max(0)),
                    Operation::Multiply => (Change::Set, own.saturating_mul(other)),
                    Operation::Divide => {
                        (Change::Set, own.checked_div_euclid(other).unwrap_or(own))
                    }
                };
                self.change(state, slot, change, amount, host)?;
            }
            Action::Shed(sort, change, amount) => {
                self.shed(state, sort, (change, rolled(host, change, amount)), host)
            }
            Action::ChangeFoe(change, amount) => {
                self.change_foe(state, (change, rolled(host, change, amount)), host)
            }
            Action::First(ref routine) => {
                host.tell(Happening::Doing(&routine.name));
                self.run(
                    routine.events.iter().find(|own| self.holds(&own.condition, state)),
                    state,
                    host,
                )?;
            }
            Action::Restore(slot) => {
                if let Some(base) = self.base_of(slot) {
                    self.change(state, slot, Change::Set, state.value(base), host)?;
                }
            }
            Action::Goto(target) if self.is_known(target, state) => return Err(Stop::To(target)),
            Action::NoteHere => {
                if state.noted.len() == MOST_NOTES {
                    state.noted.remove(0);
                }
                state.noted.push(state.scene);
                host.tell(Happening::Noted);
            }
            Action::Learn(slot, value) => {
                state.set_value(slot, value);
                host.tell(Happening::Learned(slot));
            }
            Action::Picture(ref file) => host.tell(Happening::Picture(file)),
            Action::Goto(_) => {}
        }
        Ok(())
    }

    pub(super) fn change(
        &self,
        state: &mut State,
        slot: Slot,
        change: Change,
        amount: i32,
        host: &mut impl Host,
    ) -> Flow {
        let (from, kind) = (state.value(slot), self.values[slot as usize].kind);
        let wanted = change.apply(from, amount);
        let to = match kind {
            ValueKind::Score | ValueKind::Roll => wanted,
            ValueKind::Gold => wanted.clamp(0, self.most_gold),
            ValueKind::Count { item } => {
                self.recount(state, (item, slot), wanted.max(0), host);
                return Ok(());
            }
            ValueKind::Statistic { base } if change == Change::Add => {
                wanted.min(state.value(base).max(from))
            }
            ValueKind::Counter { most } => wanted.clamp(0, most),
            _ => wanted.max(0),
        };
        state.set_value(slot, to);
        host.tell(Happening::Changed { slot, from, to });
        match kind {
            ValueKind::Base { of } if state.value(of) > to => {
                self.change(state, of, Change::Set, to, host)
            }
            _ if slot == self.life => self.alive(state),
            _ => Ok(()),
        }
    }
}
