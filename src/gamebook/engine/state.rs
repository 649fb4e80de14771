//! All that a game remembers: small, cloneable and hashable.

use smallvec::SmallVec;

use super::program::{Flag, SceneId, Slot};
use crate::play::Outcome;

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub scene: SceneId,
    /// A player who is still playing but has nothing on offer is stuck too.
    pub outcome: Outcome,
    pub values: SmallVec<[i32; 20]>,
    pub flags: SmallVec<[u64; 2]>,
    /// The noted scenes, latest last.
    pub noted: SmallVec<[SceneId; 2]>,
    pub battle: Option<Battle>,
    /// Until the first scene is entered: the step of making the character that waits for the
    /// player, and how many options they have picked in it.
    pub making: Option<(u16, u8)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Battle {
    pub rounds: i32,
    /// The rounds in which the player was wounded.
    pub wounds: i32,
    /// Each foe's life.
    pub foes: SmallVec<[i32; 4]>,
    /// The foe just wounded, while Luck may still deepen the wound.
    pub struck: Option<u32>,
    /// Luck may still lighten the player's last wound.
    pub hurt: bool,
    /// The round that will kill the player unless Luck saves them.
    pub dying: Option<Round>,
}

/// What a round's triggers need to know of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Round {
    pub roll: i32,
    pub wounded: bool,
    /// The attacked foe's life before and after.
    pub foe_life: (i32, i32),
}

/// Analyses copy states by the million, and a derived clone goes number by number.
impl Clone for State {
    fn clone(&self) -> Self {
        Self {
            values: SmallVec::from_slice(&self.values),
            flags: SmallVec::from_slice(&self.flags),
            noted: SmallVec::from_slice(&self.noted),
            battle: self
                .battle
                .as_ref()
                .map(|own| Battle { foes: SmallVec::from_slice(&own.foes), ..*own }),
            ..*self
        }
    }
}

impl State {
    pub(crate) fn value(&self, slot: Slot) -> i32 {
        self.values[slot as usize]
    }

    pub(crate) fn set_value(&mut self, slot: Slot, value: i32) {
        self.values[slot as usize] = value;
    }

    pub(crate) fn flag(&self, flag: Flag) -> bool {
        self.flags[flag as usize / 64] >> (flag % 64) & 1 == 1
    }

    pub(crate) fn set_flag(&mut self, flag: Flag, set: bool) {
        let word = &mut self.flags[flag as usize / 64];
        *word = *word & !(1 << (flag % 64)) | u64::from(set) << (flag % 64);
    }
}
