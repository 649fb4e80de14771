//! Ways to make a dungeon kinder or harsher without touching its tables.

use serde::Deserialize;

use super::percent_of;

#[derive(Deserialize)]
pub struct Difficulty {
    pub name: String,
    pub text: String,
    /// The percentage of their damage that monsters' blows do.
    pub damage: i64,
    /// The percentage of full health and mana that winning a fight gives back.
    pub breather: i64,
    pub poison_fades: bool,
    pub level_restores: bool,
}

impl Difficulty {
    /// Changes nothing.
    pub(crate) fn plain() -> Self {
        Self {
            name: String::new(),
            text: String::new(),
            damage: 100,
            breather: 0,
            poison_fades: false,
            level_restores: false,
        }
    }

    pub(crate) fn blow(&self, rolled: i64) -> i64 {
        percent_of(rolled, self.damage)
    }

    pub(crate) fn regained(&self, full: i64) -> i64 {
        percent_of(full, self.breather)
    }
}
