//! Whoever runs a game, and what the engine tells them.

use super::program::{Flag, SceneId, Slot};
use crate::play::Throw;

/// Whoever runs a game. Players sample the dice; an analysis can walk through every total.
pub trait Host {
    /// The total of this many dice, at least one.
    fn roll(&mut self, dice: Throw) -> i32;

    /// A roll of which the rules ask only whether it is below, at or above `mark`.
    fn roll_against(&mut self, dice: Throw, _mark: i32) -> i32 {
        self.roll(dice)
    }

    /// Two rolls of two six-sided dice, where the rules ask only whether the first beats the second by less
    /// than `lead`, by just that, or by more. `None` has them rolled one by one.
    fn roll_contest(&mut self, _lead: i32) -> Option<[i32; 2]> {
        None
    }

    fn tell(&mut self, _happening: Happening) {}
}

#[derive(Clone, Copy, Debug)]
pub enum Happening<'a> {
    Rolled {
        slot: Slot,
        value: i32,
    },
    Entered(SceneId),
    Picture(&'a str),
    Flagged(Flag, bool),
    Changed {
        slot: Slot,
        from: i32,
        to: i32,
    },
    /// A routine of this name begins.
    Doing(&'a str),
    Noted,
    Learned(Slot),
    Tested {
        slot: Slot,
        value: i32,
        total: i32,
        modifier: i32,
        passed: bool,
    },
    Chanced {
        total: i32,
        modifier: i32,
    },
    TableRoll {
        foe: &'a str,
        total: i32,
        modifier: i32,
    },
    RatioRoll {
        foe: &'a str,
        ratio: i32,
        total: i32,
    },
    Strength {
        foe: Option<&'a str>,
        total: i32,
    },
    Blow {
        foe: &'a str,
        to_foe: bool,
        damage: i32,
    },
    FoeChanged {
        foe: &'a str,
        by: i32,
    },
    Parried(&'a str),
    Fallen(&'a str),
    Fled,
    Beaten,
    Endless,
}

/// Rolls each total's middle.
pub(crate) struct Average;

impl Host for Average {
    fn roll(&mut self, dice: Throw) -> i32 {
        (dice.least() + dice.most() + 1) / 2
    }
}
