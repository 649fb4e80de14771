//! Playing any kind of module: dice, what a game shows, and a game's history. Knows no rules.

mod dice;
mod game;
pub mod playtest;
mod script;
mod session;

pub use dice::{Dice, chance, distribution};
pub use game::{
    Choice, Frame, Game, Gauge, Input, NotOnOffer, Note, Outcome, Playable, Sheet, Tone,
};
pub use script::Script;
pub use session::{Session, Step};
