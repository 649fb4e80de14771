//! Taking a step: entering scenes, running events and following links.

use smallvec::SmallVec;

use super::State;
use super::program::{
    Action, Clause, Condition, Event, Flag, Link, Meaning, Operand, Program, SceneId, Slot, Target,
    Trial, ValueKind,
};
use crate::gamebook::format::{Amount, Change, passes};
use crate::play::Outcome;

/// Events that jump this often with no choice between are going round for ever.
const MOST_JUMPS: usize = 200;
/// Notes beyond this many push out the oldest.
const MOST_NOTES: usize = 64;

/// Whoever runs a game. Players sample the dice; an analysis can walk through every total.
pub trait Host {
    /// The total of this many dice, at least one.
    fn roll(&mut self, dice: u32) -> i32;

    /// A roll of which the rules ask only whether it is below, at or above `mark`.
    fn roll_against(&mut self, dice: u32, _mark: i32) -> i32 {
        self.roll(dice)
    }

    /// Two rolls of two dice, where the rules ask only whether the first beats the second by less
    /// than `lead`, by just that, or by more. `None` has them rolled one by one.
    fn roll_contest(&mut self, _lead: i32) -> Option<[i32; 2]> {
        None
    }

    fn tell(&mut self, _happening: Happening) {}
}

#[derive(Clone, Copy, Debug)]
pub enum Happening<'a> {
    Rolled { slot: Slot, value: i32 },
    Entered(SceneId),
    Picture(&'a str),
    Flagged(Flag, bool),
    Changed { slot: Slot, from: i32, to: i32 },
    Noted,
    Learned(Slot),
    Tested { slot: Slot, value: i32, total: i32, passed: bool },
    Chanced(i32),
    TableRoll { foe: &'a str, total: i32, modifier: i32 },
    Strength { foe: Option<&'a str>, total: i32 },
    Blow { foe: &'a str, to_foe: bool, damage: i32 },
    Parried(&'a str),
    Fallen(&'a str),
    Fled,
    Beaten,
    Endless,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Offer {
    Link(u32),
    AtWill(u32),
    Attack(u32),
    Flee,
    LuckToWound,
    LuckToShield,
    /// Takes a killing wound without testing Luck.
    Succumb,
}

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

fn roll(host: &mut impl Host, dice: u32) -> i32 {
    if dice == 0 { 0 } else { host.roll(dice) }
}

fn roll_amount(host: &mut impl Host, amount: Amount) -> i32 {
    roll(host, amount.dice).saturating_add(amount.plus)
}

impl Program {
    /// Makes a character and enters `start`.
    pub fn begin(&self, start: SceneId, host: &mut impl Host) -> State {
        let mut state = State { scene: start, ..State::default() };
        state.flags.resize(self.flags.len().div_ceil(64), 0);
        for (slot, value) in (0..).zip(&self.values) {
            let start = match value.kind {
                ValueKind::Base { of } => state.value(of),
                _ => roll_amount(host, value.start).max(0),
            };
            if matches!(value.kind, ValueKind::Statistic { .. }) {
                host.tell(Happening::Rolled { slot, value: start });
            }
            state.values.push(start);
        }
        self.starting_items.iter().for_each(|&item| state.set_flag(item, true));
        self.travel(&mut state, Target::Scene(start), host);
        state
    }

    /// What the player may do now, in the order in which it is numbered.
    pub fn offers(&self, state: &State) -> SmallVec<[Offer; 8]> {
        let mut offers = SmallVec::new();
        if state.outcome != Outcome::Playing {
            return offers;
        }
        let mut previous = true;
        for (index, link) in (0..).zip(&self.scenes[state.scene as usize].links) {
            previous = if link.otherwise { !previous } else { self.holds(&link.condition, state) }
                && link.branches.iter().all(|branch| self.is_known(branch.target, state));
            if previous {
                offers.push(Offer::Link(index));
            }
        }
        if self.fight_offers(state, &mut offers) && !self.at_will.is_empty() {
            let usable = (0..).zip(&self.at_will).filter(|(_, thing)| {
                (thing.in_fights || state.battle.is_none())
                    && self.holds(&thing.event.condition, state)
            });
            offers.extend(usable.map(|(index, _)| Offer::AtWill(index)));
        }
        offers
    }

    /// Takes one of the `offers`. A puzzle counts as answered.
    pub fn take(&self, state: &mut State, offer: Offer, host: &mut impl Host) {
        let target = match offer {
            Offer::Link(index) => self.follow(self.link(state, index), state, host),
            Offer::AtWill(index) => {
                if let Some(battle) = &mut state.battle {
                    (battle.struck, battle.hurt) = (None, false);
                }
                let flow = self.run([&self.at_will[index as usize].event], state, host);
                flow.err().map_or(Target::Stay, Stop::target)
            }
            _ => self.fight_step(state, offer, host),
        };
        self.travel(state, target, host);
    }

    pub(crate) fn link(&self, state: &State, index: u32) -> &Link {
        &self.scenes[state.scene as usize].links[index as usize]
    }

    pub(crate) fn holds(&self, condition: &Condition, state: &State) -> bool {
        let read = |operand| match operand {
            Operand::Number(number) => number,
            Operand::Slot(slot) => state.value(slot),
            Operand::ItemCount => self.items(state).count() as i32,
        };
        condition.once.is_none_or(|spent| !state.flag(spent))
            && condition.clauses.iter().all(|clause| match *clause {
                Clause::Flag(flag, set) => state.flag(flag) == set,
                Clause::Wielding(weapon, held) => (self.weapon(state).0 == weapon) == held,
                Clause::Compare(left, comparison, right) => {
                    comparison.holds(read(left), read(right))
                }
                Clause::Never => false,
            })
    }

    fn items(&self, state: &State) -> impl Iterator<Item = Flag> {
        let items =
            (0..).zip(&self.flags).filter(|(_, meaning)| matches!(meaning, Meaning::Item(_)));
        items.map(|(flag, _)| flag).filter(|&flag| state.flag(flag))
    }

    pub(super) fn is_known(&self, target: Target, state: &State) -> bool {
        match target {
            Target::Back => !state.noted.is_empty(),
            Target::Reference(slot) => state.value(slot) != 0,
            _ => true,
        }
    }

    fn follow(&self, link: &Link, state: &mut State, host: &mut impl Host) -> Target {
        if let Some(spent) = link.condition.once {
            state.set_flag(spent, true);
        }
        let index = match link.trial {
            Trial::None | Trial::Answer(_) => 0,
            Trial::Roll { dice } => {
                let total = host.roll(dice);
                host.tell(Happening::Chanced(total));
                (total - dice as i32) as usize
            }
            Trial::Test { printed, slot, dice, cost } => {
                match self.test(state, printed, (slot, dice), cost, host) {
                    Ok(passed) => usize::from(passed != printed),
                    Err(stop) => return stop.target(),
                }
            }
        };
        let branch = &link.branches[index];
        self.run(&branch.effects, state, host).err().map_or(branch.target, Stop::target)
    }

    pub(super) fn test(
        &self,
        state: &mut State,
        printed: bool,
        (slot, dice): (Slot, u32),
        cost: i32,
        host: &mut impl Host,
    ) -> Result<bool, Stop> {
        let value = state.value(slot);
        let total = if dice == 0 { 0 } else { host.roll_against(dice, value) };
        let passed = passes(printed, total, value);
        host.tell(Happening::Tested { slot, value, total, passed });
        if cost != 0 {
            self.change(state, slot, Change::Subtract, cost, host)?;
        }
        Ok(passed)
    }

    fn travel(&self, state: &mut State, mut target: Target, host: &mut impl Host) {
        for _ in 0..MOST_JUMPS {
            if target == Target::Stay {
                return;
            }
            self.leave_fight(state);
            let scene = match target {
                Target::Scene(scene) => Some(scene),
                Target::Back => state.noted.pop(),
                Target::Reference(slot) => state.value(slot).unsigned_abs().checked_sub(1),
                Target::Die | Target::Win | Target::Stay => return self.end(state, target),
            };
            let Some(scene) = scene else { return };
            match self.enter(state, scene, target == Target::Back, host) {
                Ok(()) | Err(Stop::To(Target::Stay)) => match self.open_fight(state) {
                    Some(next) => target = next,
                    None => return,
                },
                Err(stop) => target = stop.target(),
            }
        }
        host.tell(Happening::Endless);
        state.outcome = Outcome::Stuck;
    }

    fn end(&self, state: &mut State, ending: Target) {
        if ending == Target::Win {
            state.outcome = Outcome::Won;
        } else {
            state.outcome = Outcome::Dead;
            state.set_value(self.life, 0);
        }
    }

    /// Coming back to a noted scene does not run its events again.
    fn enter(&self, state: &mut State, id: SceneId, returning: bool, host: &mut impl Host) -> Flow {
        state.scene = id;
        host.tell(Happening::Entered(id));
        let Some(scene) = self.scenes.get(id as usize) else {
            state.outcome = Outcome::Missing;
            return Ok(());
        };
        self.alive(state)?;
        self.run(&self.standing, state, host)?;
        if returning { Ok(()) } else { self.run(&scene.events, state, host) }
    }

    pub(super) fn alive(&self, state: &State) -> Flow {
        if state.value(self.life) > 0 { Ok(()) } else { Err(Stop::Fell) }
    }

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
            Action::Flag(flag, set) if state.flag(flag) != set => {
                state.set_flag(flag, set);
                host.tell(Happening::Flagged(flag, set));
            }
            Action::LoseAll => {
                for item in self.items(state).collect::<Vec<_>>() {
                    self.act(&Action::Flag(item, false), state, host)?;
                }
            }
            Action::Change(slot, change, amount) => {
                let amount = roll_amount(host, amount);
                let amount = if change == Change::Set { amount } else { amount.max(0) };
                self.change(state, slot, change, amount, host)?;
            }
            Action::Restore(slot) => {
                if let ValueKind::Statistic { base } = self.values[slot as usize].kind {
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
            Action::Learn(slot, scene) => {
                state.set_value(slot, scene as i32 + 1);
                host.tell(Happening::Learned(slot));
            }
            Action::Picture(ref file) => host.tell(Happening::Picture(file)),
            Action::Flag(..) | Action::Goto(_) => {}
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
        let wanted = match change {
            Change::Add => from.saturating_add(amount),
            Change::Subtract => from.saturating_sub(amount),
            Change::Set => amount,
        };
        let to = match kind {
            ValueKind::Score => wanted,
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
