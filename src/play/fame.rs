//! What a game has to do with the hall of fame. Those who present the game keep the hall.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fame {
    /// The player has asked to see the hall.
    Visited,
    /// The game is over, with this score.
    Earned(Score),
}

/// The fields' names are the keys in the hall's file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// The same for all the endings that stepping back gives one game.
    pub game: i64,
    pub name: String,
    pub title: String,
    pub level: i64,
    pub points: i64,
    /// Such as "retired at 150 feet".
    pub fate: String,
}
