//! A state told by name, and changed by name.

use super::program::{Action, Meaning, Program, SceneId, Slot, ValueKind};
use super::{Happening, Host, State};
use crate::play::{Fact, Outcome};
use crate::text::same_name;

/// Leaves room for the dice and modifiers that a fight adds.
const HIGHEST_STATISTIC: i32 = 1_000_000_000;

impl Program {
    pub(super) fn facts(&self, state: &State) -> Vec<Fact> {
        let name = |scene: SceneId| self.outline.names().get(scene as usize).cloned();
        let values =
            self.values.iter().zip(&state.values).filter_map(|(value, &is)| match value.kind {
                ValueKind::Base { of } => {
                    Some(Fact::Base { base: self.values[of as usize].name.clone(), is })
                }
                ValueKind::Reference => Some(Fact::Learned {
                    reference: value.name.clone(),
                    scene: name(is.unsigned_abs().checked_sub(1)?)?,
                }),
                ValueKind::Wounds | ValueKind::Owed => None,
                _ => Some(Fact::Number { number: value.name.clone(), is }),
            });
        let flags = (0..).zip(&self.flags).filter_map(|(flag, meaning)| {
            match (meaning.clone(), state.flag(flag)) {
                (Meaning::Item(_), _) if self.count_of(flag).is_some() => None,
                (Meaning::Visited(scene), held) => {
                    Some(Fact::Visited { visited: name(scene)?, held })
                }
                (Meaning::Item(item), held) => Some(Fact::Item { item, held }),
                (Meaning::Mark(codeword), held) => Some(Fact::Codeword { codeword, held }),
                (Meaning::Spent, _) => None,
            }
        });
        let noted = state.noted.iter().copied().filter_map(name).collect();
        let foes = state.battle.as_ref().map(|battle| Fact::Foes { foes: battle.foes.to_vec() });
        let won = (state.outcome == Outcome::Won).then_some(Fact::Won { won: true });
        values.chain(flags).chain([Fact::Noted { noted }]).chain(foes).chain(won).collect()
    }

    pub(super) fn amend(&self, state: &mut State, facts: &[Fact], host: &mut impl Host) {
        for fact in facts {
            self.make_true(state, fact, host);
        }
        if state.outcome == Outcome::Playing && self.alive(state).is_err() {
            self.leave_fight(state);
            state.outcome = Outcome::Dead;
        }
    }

    /// Gives `None` for a fact that names nothing here.
    fn make_true(&self, state: &mut State, fact: &Fact, host: &mut impl Host) -> Option<()> {
        let id = |scene: &String| self.outline.find(scene).map(|node| node as SceneId);
        match fact {
            Fact::Number { number, is } => {
                let slot = self.slot_named(number, |kind| {
                    !matches!(kind, ValueKind::Reference | ValueKind::Wounds | ValueKind::Owed)
                })?;
                self.set_number(state, slot, *is, host);
            }
            Fact::Base { base, is } => {
                let slot =
                    self.slot_named(base, |kind| matches!(kind, ValueKind::Statistic { .. }))?;
                if let ValueKind::Statistic { base } = self.values[slot as usize].kind {
                    self.set_number(state, base, *is, host);
                }
            }
            Fact::Item { item: name, held } | Fact::Codeword { codeword: name, held } => {
                let is_named = |meaning: &Meaning| match (meaning, fact) {
                    (Meaning::Item(own), Fact::Item { .. })
                    | (Meaning::Mark(own), Fact::Codeword { .. }) => same_name(own, name),
                    _ => false,
                };
                let flag = self.flags.iter().position(is_named)? as u32;
                if state.flag(flag) != *held {
                    self.count_of(flag)
                        .into_iter()
                        .for_each(|slot| state.set_value(slot, (*held).into()));
                    state.set_flag(flag, *held);
                    host.tell(Happening::Flagged(flag, *held));
                }
            }
            Fact::Visited { visited, held } => {
                let meaning = Meaning::Visited(id(visited)?);
                state.set_flag(self.flags.iter().position(|own| *own == meaning)? as u32, *held);
            }
            Fact::Learned { reference, scene } => {
                let slot = self.slot_named(reference, |kind| kind == ValueKind::Reference)?;
                state.set_value(slot, id(scene)? as i32 + 1);
            }
            Fact::Noted { noted } => state.noted = noted.iter().filter_map(id).collect(),
            Fact::Place { scene } => self.stand_in(state, id(scene)?, host),
            Fact::Foes { foes } => {
                let (battle, fight) = (state.battle.clone()?, self.fight(state)?);
                let lives =
                    foes.iter().zip(&fight.foes).map(|(life, foe)| (*life).min(foe.life).max(0));
                let is_a_fight =
                    foes.len() == battle.foes.len() && lives.clone().any(|life| life > 0);
                state.battle.as_mut().filter(|_| is_a_fight)?.foes = lives.collect();
            }
            Fact::Won { won: true } => {
                self.leave_fight(state);
                state.outcome = Outcome::Won;
            }
            Fact::Won { won: false } => {}
        }
        Some(())
    }

    fn slot_named(&self, name: &str, wanted: impl Fn(ValueKind) -> bool) -> Option<Slot> {
        let found =
            self.values.iter().position(|value| wanted(value.kind) && same_name(&value.name, name));
        found.map(|slot| slot as Slot)
    }

    fn set_number(&self, state: &mut State, slot: Slot, wanted: i32, host: &mut impl Host) {
        let to = match self.values[slot as usize].kind {
            ValueKind::Score | ValueKind::Roll | ValueKind::Setting => wanted,
            ValueKind::Count { item } => {
                state.set_flag(item, wanted > 0);
                wanted.max(0)
            }
            ValueKind::Counter { most } => wanted.min(most).max(0),
            ValueKind::Gold => wanted.max(0),
            _ => wanted.clamp(0, HIGHEST_STATISTIC),
        };
        host.tell(Happening::Changed { slot, from: state.value(slot), to });
        state.set_value(slot, to);
    }

    /// Enters a scene without its events, though with its pictures.
    fn stand_in(&self, state: &mut State, id: SceneId, host: &mut impl Host) {
        self.leave_fight(state);
        (state.scene, state.making) = (id, None);
        host.tell(Happening::Entered(id));
        let Some(scene) = self.scenes.get(id as usize) else {
            state.outcome = Outcome::Missing;
            return;
        };
        state.outcome = Outcome::Playing;
        for event in scene.events.iter().filter(|event| self.holds(&event.condition, state)) {
            for action in &event.actions {
                if let Action::Picture(file) = action {
                    host.tell(Happening::Picture(file));
                }
            }
        }
        self.open_fight(state);
    }
}
