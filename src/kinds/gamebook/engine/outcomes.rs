//! Walking through every way that the dice can fall, and writing one of them down.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use smallvec::SmallVec;

use super::super::format::MOST_DICE;
use super::program::{SceneId, Trial};
use super::{Happening, Host, Offer, Program, State};
use crate::play::{Input, Script, distribution};

static DISTRIBUTIONS: LazyLock<Vec<Vec<(i32, f64)>>> =
    LazyLock::new(|| (0..=MOST_DICE).map(distribution).collect());

/// A number of dice, and their total.
pub type Roll = (u32, i32);

/// One way that a step's dice can fall.
#[derive(Clone, Debug, Default)]
pub struct Fall {
    pub rolls: SmallVec<[Roll; 4]>,
    /// The scenes that the step entered, in order.
    pub entered: SmallVec<[SceneId; 2]>,
    used: usize,
}

impl Fall {
    pub fn chance(&self) -> f64 {
        let chance =
            |&(dice, total): &Roll| DISTRIBUTIONS[dice as usize][(total - dice as i32) as usize].1;
        self.rolls.iter().map(chance).product()
    }

    /// Turns the totals on like an odometer. Returns false after the last.
    fn advance(&mut self) -> bool {
        self.used = 0;
        self.entered.clear();
        while let Some((dice, total)) = self.rolls.pop() {
            if total < 6 * dice as i32 {
                self.rolls.push((dice, total + 1));
                return true;
            }
        }
        false
    }
}

impl Host for Fall {
    fn roll(&mut self, dice: u32) -> i32 {
        if self.used == self.rolls.len() {
            self.rolls.push((dice, dice as i32));
        }
        self.used += 1;
        self.rolls[self.used - 1].1
    }

    fn tell(&mut self, happening: Happening) {
        if let Happening::Entered(scene) = happening {
            self.entered.push(scene);
        }
    }
}

/// Runs `step` once for every way that its dice can fall, until `visit` breaks off.
pub fn each_outcome<T, B>(
    mut step: impl FnMut(&mut Fall) -> T,
    mut visit: impl FnMut(T, &Fall) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let mut fall = Fall::default();
    loop {
        visit(step(&mut fall), &fall)?;
        if !fall.advance() {
            return ControlFlow::Continue(());
        }
    }
}

/// Writes a game down as it is stepped through.
#[derive(Default)]
pub struct Scribe(pub Script);

impl Scribe {
    /// Notes that the player takes `offer` in `state`, with a puzzle's right answer.
    pub fn choice(&mut self, program: &Program, state: &State, offer: Offer) {
        let choice = program
            .offers(state)
            .iter()
            .position(|own| *own == offer)
            .unwrap_or(0);
        let trial = if let Offer::Link(index) = offer {
            &program.link(state, index).trial
        } else {
            &Trial::None
        };
        let answer = if let Trial::Answer(text) = trial {
            Some(text.clone())
        } else {
            None
        };
        self.0.choices.push(Input { choice, answer });
    }

    /// Notes faces that make these totals.
    pub fn rolls(&mut self, rolls: &[Roll]) {
        for &(dice, total) in rolls {
            let dice = dice as i32;
            self.0
                .dice
                .extend((0..dice).map(|die| ((total + die) / dice) as u8));
        }
    }
}
