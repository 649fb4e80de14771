//! Playing any kind of module: dice, what a game shows, and a game's history. Knows no rules.

mod adapt;
mod dice;
mod fact;
mod game;
pub mod playtest;
mod playthrough;
mod rerun;
mod script;
mod session;

pub use adapt::{Kept, same_prose};
pub use dice::{Dice, chance, distribution};
pub use fact::Fact;
pub use game::{
    Choice, Frame, Game, Gauge, Input, NotOnOffer, Note, Outcome, Playable, Sheet, Tone, Withheld,
};
pub use playthrough::{Misread, Move, Named, Playthrough, rename_in};
pub use rerun::Divergence;
pub use script::Script;
pub use session::{Session, Step};
