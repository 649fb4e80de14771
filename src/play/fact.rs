//! What can be said of a game by name, so that it can be edited, written down, or taken to other rules.

use serde::{Deserialize, Serialize};

/// The fields' names are the keys in a playthrough's file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "an entry of `set` or `sheet` is a number, base, item, codeword or scene"
)]
pub enum Fact {
    /// A statistic, a counter, gold or the score.
    Number {
        number: String,
        is: i32,
    },
    /// The most that healing brings a statistic to.
    Base {
        base: String,
        is: i32,
    },
    Item {
        item: String,
        held: bool,
    },
    Codeword {
        codeword: String,
        held: bool,
    },
    Visited {
        visited: String,
        held: bool,
    },
    Learned {
        reference: String,
        scene: String,
    },
    /// The scenes to go back to, latest last.
    Noted {
        noted: Vec<String>,
    },
    /// The player stands here, and the scene's events are over.
    Place {
        scene: String,
    },
    /// Each foe's life.
    Foes {
        foes: Vec<i32>,
    },
    Won {
        won: bool,
    },
}

impl Fact {
    /// Whether a player would write it down: a number, or something that they have.
    pub(super) fn is_on_sheet(&self) -> bool {
        matches!(
            self,
            Self::Number { .. } | Self::Item { held: true, .. } | Self::Codeword { held: true, .. }
        )
    }
}
