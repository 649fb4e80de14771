//! What a game has to do with the hall of fame. Those who present the game keep the hall.

use serde::{Deserialize, Serialize};

const PLACES: usize = 10;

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

impl Score {
    /// Puts it among the scores if it is one of the best, and says whether it is. A game has one
    /// place, for its best ending.
    pub(crate) fn enter(&self, scores: &mut Vec<Self>) -> bool {
        let is_beaten = |own: &Self| own.game == self.game && own.points >= self.points;
        if self.points <= 0 || scores.iter().any(is_beaten) {
            return false;
        }
        scores.retain(|own| own.game != self.game);
        scores.push(self.clone());
        scores.sort_by_key(|own| std::cmp::Reverse(own.points));
        scores.truncate(PLACES);
        true
    }
}
