//! Walking through every way that the dice can fall, and writing one of them down.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use smallvec::SmallVec;

use super::super::format::MOST_DICE;
use super::program::{Flag, SceneId, Trial};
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
    /// The flags that the step set.
    pub gained: SmallVec<[Flag; 2]>,
    /// Each statistic's starting value, if the step made a character.
    pub character: SmallVec<[i32; 4]>,
    /// For each roll, the mark that it was made against. One total then stands for all those on
    /// its side of the mark.
    marks: SmallVec<[Option<i32>; 4]>,
    used: usize,
}

impl Fall {
    pub fn chance(&self) -> f64 {
        let chance = |(&(dice, total), mark): (&Roll, &Option<i32>)| {
            let totals = &DISTRIBUTIONS[dice as usize];
            let Some(mark) = mark else {
                return totals[(total - dice as i32) as usize].1;
            };
            let alike = totals
                .iter()
                .filter(|(other, _)| other.cmp(mark) == total.cmp(mark));
            alike.map(|(_, chance)| chance).sum()
        };
        self.rolls.iter().zip(&self.marks).map(chance).product()
    }

    /// Turns the totals on like an odometer. Returns false after the last.
    fn advance(&mut self) -> bool {
        self.used = 0;
        self.entered.clear();
        self.gained.clear();
        self.character.clear();
        while let Some(((dice, total), mark)) = self.rolls.pop().zip(self.marks.pop()) {
            if total < 6 * dice as i32 && mark.is_none_or(|mark| total <= mark) {
                self.rolls.push((dice, total + 1));
                self.marks.push(mark);
                return true;
            }
        }
        false
    }

    fn total(&mut self, dice: u32, mark: Option<i32>) -> i32 {
        if self.used == self.rolls.len() {
            let first = mark.map_or(0, |mark| mark.saturating_sub(1));
            self.rolls
                .push((dice, first.clamp(dice as i32, 6 * dice as i32)));
            self.marks.push(mark);
        }
        self.used += 1;
        self.rolls[self.used - 1].1
    }
}

impl Host for Fall {
    fn roll(&mut self, dice: u32) -> i32 {
        self.total(dice, None)
    }

    fn roll_against(&mut self, dice: u32, mark: i32) -> i32 {
        self.total(dice, Some(mark))
    }

    fn tell(&mut self, happening: Happening) {
        match happening {
            Happening::Entered(scene) => self.entered.push(scene),
            Happening::Flagged(flag, true) => self.gained.push(flag),
            Happening::Rolled { value, .. } => self.character.push(value),
            _ => {}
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
