//! Walking through every way that the dice can fall, and writing one of them down.

use std::ops::ControlFlow;
use std::sync::{LazyLock, OnceLock};

use smallvec::SmallVec;

use super::program::{Flag, Program, SceneId, Trial};
use super::{Happening, Host, Offer, State};
use crate::gamebook::format::MOST_DICE;
use crate::play::{Die, Input, Script, Throw};

/// What a six-sided die and its underside add up to.
const OPPOSITES: i32 = 7;

/// Each total with its chance, worked out once for each size and number of dice.
pub(crate) fn distribution(dice: Throw) -> &'static [(i32, f64)] {
    const COUNTS: usize = MOST_DICE as usize + 1;
    type Totals = OnceLock<Vec<(i32, f64)>>;
    static KNOWN: LazyLock<Vec<Totals>> =
        LazyLock::new(|| vec![OnceLock::new(); COUNTS * (usize::from(Die::MOST_SIDES) + 1)]);
    let size = if dice.die == Die::DIGIT { 0 } else { dice.die.faces().len() };
    KNOWN[size * COUNTS + dice.count as usize].get_or_init(|| dice.distribution())
}

#[derive(Clone, Copy, Debug)]
pub struct Roll {
    dice: Throw,
    total: i32,
    /// What it was made against. One total then stands for all those on its side of the mark.
    mark: Option<i32>,
    /// It is two rolls of two dice, and its total counts the second's undersides.
    is_contest: bool,
}

impl Roll {
    fn chance(&self) -> f64 {
        let totals = distribution(self.dice);
        let Some(mark) = self.mark else {
            return totals[(self.total - self.dice.least()) as usize].1;
        };
        let alike = totals.iter().filter(|(other, _)| other.cmp(&mark) == self.total.cmp(&mark));
        alike.map(|(_, chance)| chance).sum()
    }

    fn face(&self, die: u32) -> i32 {
        let face = (self.total + die as i32) / self.dice.count as i32;
        if self.is_contest && die >= 2 { OPPOSITES - face } else { face }
    }
}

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
    used: usize,
}

impl Fall {
    pub fn chance(&self) -> f64 {
        self.rolls.iter().map(Roll::chance).product()
    }

    /// How far the totals lie from their means.
    pub(crate) fn oddness(&self) -> u32 {
        (self.rolls.iter())
            .map(|roll| (2 * roll.total).abs_diff(roll.dice.least() + roll.dice.most()))
            .sum()
    }

    /// Turns the totals on like an odometer. Returns false after the last.
    fn advance(&mut self) -> bool {
        self.used = 0;
        self.entered.clear();
        self.gained.clear();
        self.character.clear();
        while let Some(mut roll) = self.rolls.pop() {
            if roll.total < roll.dice.most() && roll.mark.is_none_or(|mark| roll.total <= mark) {
                roll.total += 1;
                self.rolls.push(roll);
                return true;
            }
        }
        false
    }

    fn next_roll(&mut self, dice: Throw, mark: Option<i32>, is_contest: bool) -> Roll {
        if self.used == self.rolls.len() {
            let first = mark.map_or(0, |mark| mark.saturating_sub(1));
            let total = first.clamp(dice.least(), dice.most());
            self.rolls.push(Roll { dice, total, mark, is_contest });
        }
        self.used += 1;
        self.rolls[self.used - 1]
    }
}

impl Host for Fall {
    fn roll(&mut self, dice: Throw) -> i32 {
        self.next_roll(dice, None, false).total
    }

    fn roll_against(&mut self, dice: Throw, mark: i32) -> i32 {
        self.next_roll(dice, Some(mark), false).total
    }

    fn roll_contest(&mut self, lead: i32) -> Option<[i32; 2]> {
        let roll = self.next_roll(Throw::six(4), Some(lead.saturating_add(2 * OPPOSITES)), true);
        Some([0, 2].map(|die| roll.face(die) + roll.face(die + 1)))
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
pub(crate) struct Scribe(pub Script);

impl Scribe {
    /// Notes that the player takes `offer` in `state`, with a puzzle's right answer.
    pub(crate) fn choice(&mut self, program: &Program, state: &State, offer: Offer) {
        let choice = program.offers(state).iter().position(|own| *own == offer).unwrap_or(0);
        let trial = if let Offer::Link(index) = offer {
            &program.link(state, index).trial
        } else {
            &Trial::None
        };
        let answer = if let Trial::Answer(text) = trial { Some(text.clone()) } else { None };
        self.0.choices.push(Input { choice, answer });
    }

    /// Notes faces that make these totals.
    pub(crate) fn rolls(&mut self, rolls: &[Roll]) {
        for roll in rolls {
            self.0.dice.extend((0..roll.dice.count).map(|die| roll.face(die) as u8));
        }
    }
}
