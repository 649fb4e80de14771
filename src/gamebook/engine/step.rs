//! Taking a step: what is on offer, following links and entering scenes.

use smallvec::SmallVec;

use super::events::{Flow, Stop};
use super::program::{
    Clause, Condition, Flag, Link, Modifier, Operand, Program, SceneId, Slot, Target, Trial,
};
use super::{Happening, Host, State};
use crate::gamebook::format::{Change, passes};
use crate::play::{Outcome, Throw};

/// Events that jump this often with no choice between are going round for ever.
const MOST_JUMPS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Offer {
    Link(u32),
    AtWill(u32),
    /// An option, while the character is made.
    Pick(u32),
    /// Gives up one of an item, while too many of its sort are carried.
    Drop(Flag),
    Attack(u32),
    /// One of a fight's own choices.
    Tactic(u32),
    Flee,
    LuckToWound,
    LuckToShield,
    /// Takes a killing wound without testing Luck.
    Succumb,
}

impl Program {
    /// What the player may do now, in the order in which it is numbered.
    pub fn offers(&self, state: &State) -> SmallVec<[Offer; 8]> {
        let mut offers = SmallVec::new();
        if state.outcome != Outcome::Playing {
            return offers;
        }
        if let Some((.., options)) = self.choosing(state) {
            let open =
                (0..).zip(options).filter(|(_, own)| self.holds(&own.event.condition, state));
            return open.map(|(index, _)| Offer::Pick(index)).collect();
        }
        if let Some(sort) = self.overfull(state) {
            return sort
                .members
                .iter()
                .filter(|&&item| state.flag(item))
                .map(|&item| Offer::Drop(item))
                .collect();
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
        let target = self.decide(state, offer, host);
        self.travel(state, target, host);
    }

    /// The first half of a step: all that happens before the player is sent on.
    pub(crate) fn decide(&self, state: &mut State, offer: Offer, host: &mut impl Host) -> Target {
        match offer {
            Offer::Link(index) => self.follow(self.link(state, index), state, host),
            Offer::Pick(index) => {
                self.pick(state, index, host);
                Target::Stay
            }
            Offer::Drop(item) => {
                self.give_up(state, item, host);
                Target::Stay
            }
            Offer::AtWill(index) => {
                if let Some(battle) = &mut state.battle {
                    (battle.struck, battle.hurt) = (None, false);
                }
                let flow = self.run([&self.at_will[index as usize].event], state, host);
                let is_won =
                    state.battle.as_ref().is_some_and(|own| own.standing().next().is_none());
                match flow.err().map_or(Target::Stay, Stop::target) {
                    Target::Stay if is_won => self.fight_step(state, offer, None, host),
                    target => target,
                }
            }
            _ => self.fight_step(state, offer, None, host),
        }
    }

    pub(crate) fn link(&self, state: &State, index: u32) -> &Link {
        &self.scenes[state.scene as usize].links[index as usize]
    }

    pub(crate) fn holds(&self, condition: &Condition, state: &State) -> bool {
        condition.once.is_none_or(|spent| !state.flag(spent))
            && condition.clauses.iter().all(|clause| self.is_true(clause, state))
    }

    pub(super) fn is_true(&self, clause: &Clause, state: &State) -> bool {
        match *clause {
            Clause::Flag(flag, set) => state.flag(flag) == set,
            Clause::Wielding(weapon, held) => (self.weapon(state).0 == weapon) == held,
            Clause::Compare(left, comparison, right) => {
                comparison.holds(self.read(left, state), self.read(right, state))
            }
            Clause::Any(ref all) => all.iter().any(|own| self.is_true(own, state)),
            Clause::Never => false,
        }
    }

    pub(super) fn read(&self, operand: Operand, state: &State) -> i32 {
        let battle = state.battle.as_ref();
        match operand {
            Operand::Number(number) => number,
            Operand::Slot(slot) => state.value(slot),
            Operand::ItemCount => self.load(self.items(state), state),
            Operand::Load(sort) => {
                self.load(self.sorts[sort as usize].members.iter().copied(), state)
            }
            Operand::Round => battle.map_or(0, |battle| battle.rounds + 1),
            Operand::Wounds => battle.map_or(0, |battle| battle.wounds),
            Operand::Foes => match battle {
                Some(battle) => battle.standing().count() as i32,
                None => self.fight(state).map_or(0, |fight| fight.foes.len() as i32),
            },
            Operand::FoeLife => {
                battle.and_then(|own| own.foes.iter().copied().find(|life| *life > 0)).unwrap_or(0)
            }
        }
    }

    /// The sum of the modifiers that apply.
    pub(super) fn modified<'a>(
        &self,
        all: impl IntoIterator<Item = &'a Modifier>,
        state: &State,
    ) -> i32 {
        all.into_iter()
            .filter(|own| self.holds(&own.when, state))
            .map(|own| own.by)
            .fold(0, i32::saturating_add)
    }

    /// What is added to the dice in a test of this slot: its own modifiers, and the book's.
    pub(super) fn test_modifier(&self, slot: Slot, own: &[Modifier], state: &State) -> i32 {
        let lasting = self.test_modifiers.iter().filter(|(of, _)| of.is_none_or(|of| of == slot));
        self.modified(lasting.map(|(_, modifier)| modifier).chain(own), state)
    }

    pub(super) fn is_known(&self, target: Target, state: &State) -> bool {
        matches!(target, Target::Die | Target::Win | Target::Stay)
            || self.scene_of(target, state).is_some()
    }

    fn scene_of(&self, target: Target, state: &State) -> Option<SceneId> {
        match target {
            Target::Scene(scene) => Some(scene),
            Target::Back => state.noted.last().copied(),
            Target::Reference(slot) => state.value(slot).unsigned_abs().checked_sub(1),
            Target::Offset(offset, reference) if state.value(offset) == 0 => {
                self.scene_of(Target::Reference(reference), state)
            }
            Target::Offset(offset, _) => {
                let here: i32 = self.outline.names().get(state.scene as usize)?.parse().ok()?;
                self.numbered.get(&here.checked_add(state.value(offset))?).copied()
            }
            Target::Counted(slot) => self.numbered.get(&state.value(slot)).copied(),
            Target::Die | Target::Win | Target::Stay => None,
        }
    }

    fn follow(&self, link: &Link, state: &mut State, host: &mut impl Host) -> Target {
        if let Some(spent) = link.condition.once {
            state.set_flag(spent, true);
        }
        let index = match link.trial {
            Trial::None | Trial::Answer(_) => 0,
            Trial::Roll { dice, lowest } => {
                let modifier = self.modified(&link.modifiers, state);
                let total = host.roll(dice).saturating_add(modifier);
                host.tell(Happening::Chanced { total, modifier });
                (total.saturating_sub(lowest).max(0) as usize).min(link.branches.len() - 1)
            }
            Trial::Test { printed, slot, dice, cost } => {
                match self.test(state, printed, (slot, dice, &link.modifiers), cost, host) {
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
        (slot, dice, modifiers): (Slot, Throw, &[Modifier]),
        cost: i32,
        host: &mut impl Host,
    ) -> Result<bool, Stop> {
        let (value, modifier) = (state.value(slot), self.test_modifier(slot, modifiers, state));
        let rolled = if dice.count == 0 {
            0
        } else {
            host.roll_against(dice, value.saturating_sub(modifier))
        };
        let total = rolled.saturating_add(modifier);
        let passed = passes(printed, total, value);
        host.tell(Happening::Tested { slot, value, total, modifier, passed });
        if cost != 0 {
            self.change(state, slot, Change::Subtract, cost, host)?;
        }
        Ok(passed)
    }

    pub(crate) fn travel(&self, state: &mut State, mut target: Target, host: &mut impl Host) {
        for _ in 0..MOST_JUMPS {
            if target == Target::Stay {
                return;
            }
            self.leave_fight(state);
            if matches!(target, Target::Die | Target::Win) {
                return self.end(state, target);
            }
            let Some(scene) = self.scene_of(target, state) else { return };
            if target == Target::Back {
                state.noted.pop();
            }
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
}
