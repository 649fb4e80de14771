//! The engine as a random player drives it.

use super::program::Program;
use super::{Happening, Host, Scribe};
use crate::play::playtest::{Chance, MOST_CHOICES, RandomPlay};
use crate::play::{Outcome, Script, Throw};

/// Rolls fair dice.
pub(crate) struct Gambler<'a> {
    pub chance: &'a mut Chance,
    pub enter: &'a mut dyn FnMut(usize),
    pub scribe: Option<Scribe>,
    /// Faces that come before any are rolled.
    pub loaded: std::slice::Iter<'a, u8>,
}

impl Host for Gambler<'_> {
    fn roll(&mut self, dice: Throw) -> i32 {
        let face = |_| {
            let face = self.loaded.next().copied().unwrap_or_else(|| self.chance.die(dice.die));
            self.scribe.iter_mut().for_each(|scribe| scribe.0.dice.push(face));
            i32::from(face)
        };
        (0..dice.count).map(face).sum()
    }

    fn tell(&mut self, happening: Happening) {
        if let Happening::Entered(scene) = happening {
            (self.enter)(scene as usize);
        }
    }
}

impl RandomPlay for Program {
    fn places(&self) -> &[String] {
        self.outline.names()
    }

    fn play(
        &self,
        chance: &mut Chance,
        enter: &mut dyn FnMut(usize),
        script: Option<&mut Script>,
    ) -> (Outcome, usize) {
        let scribe = script.is_some().then(Scribe::default);
        let mut gambler = Gambler { chance, enter, scribe, loaded: [].iter() };
        let mut state = self.begin(self.outline.start.unwrap_or(0) as u32, &mut gambler);
        for made in 0..=MOST_CHOICES {
            let offers = self.offers(&state);
            if offers.is_empty() && state.outcome == Outcome::Playing {
                state.outcome = Outcome::Stuck;
            }
            if offers.is_empty() || made == MOST_CHOICES {
                break;
            }
            let offer = offers[gambler.chance.pick(offers.len())];
            gambler.scribe.iter_mut().for_each(|scribe| scribe.choice(self, &state, offer));
            self.take(&mut state, offer, &mut gambler);
        }
        if let Some((script, scribe)) = script.zip(gambler.scribe) {
            *script = scribe.0;
        }
        (state.outcome, state.scene as usize)
    }
}
