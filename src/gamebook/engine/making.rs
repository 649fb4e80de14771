//! Making the character: rolling it, and the choices that come before the first scene.

use super::events::{Stop, roll_amount};
use super::program::{AtWill, Making, Program, SceneId, Target, ValueKind};
use super::{Happening, Host, State};
use crate::play::Throw;

/// For what the character starts with, which is not news.
struct Unheard;

impl Host for Unheard {
    fn roll(&mut self, dice: Throw) -> i32 {
        dice.least()
    }
}

impl Program {
    /// Makes a character and enters `start`, or waits for their first choice.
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
        self.starting_items
            .iter()
            .for_each(|&item| self.hold(&mut state, item, true, &mut Unheard));
        // A missing scene ends the game at once, so nothing is worth choosing.
        let first = if (start as usize) < self.scenes.len() { 0 } else { self.making.len() };
        self.make_from(&mut state, (first, 0), host);
        state
    }

    /// The choice that waits for the player: its title, how many are left to pick, and its options.
    pub(super) fn choosing(&self, state: &State) -> Option<(&str, u8, &[AtWill])> {
        let (step, picked) = state.making?;
        match &self.making[usize::from(step)] {
            Making::Choose { count, title, options } => Some((title, count - picked, options)),
            Making::Event(_) => None,
        }
    }

    pub(super) fn pick(&self, state: &mut State, option: u32, host: &mut impl Host) {
        let Some(((step, picked), (.., options))) = state.making.zip(self.choosing(state)) else {
            return;
        };
        state.making = None;
        match self.run([&options[option as usize].event], state, host).map_err(Stop::target) {
            Ok(()) | Err(Target::Stay) => self.make_from(state, (step.into(), picked + 1), host),
            Err(target) => self.travel(state, target, host),
        }
    }

    fn make_from(&self, state: &mut State, (first, mut picked): (usize, u8), host: &mut impl Host) {
        for (step, making) in (0..=u16::MAX).zip(&self.making).skip(first) {
            match making {
                Making::Event(event) => {
                    match self.run([event], state, host).map_err(Stop::target) {
                        Ok(()) | Err(Target::Stay) => {}
                        Err(target) => return self.travel(state, target, host),
                    }
                }
                Making::Choose { count, options, .. } => {
                    if picked < *count
                        && options.iter().any(|own| self.holds(&own.event.condition, state))
                    {
                        state.making = Some((step, picked));
                        return;
                    }
                }
            }
            picked = 0;
        }
        self.travel(state, Target::Scene(state.scene), host);
    }
}
