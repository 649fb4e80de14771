//! Playing any kind of module: dice, what a game shows, and a game's history. Knows no rules.

mod adapt;
mod balance;
mod dice;
mod engine;
mod fact;
mod fame;
mod game;
mod luck;
pub mod playtest;
mod playthrough;
mod rerun;
mod screen;
mod script;
mod session;

pub use adapt::{Kept, same_prose};
pub use balance::{Balance, Chart, Series};
pub use dice::{Dice, chance, distribution};
pub use engine::{Engine, Log, Simulation};
pub use fact::Fact;
pub use fame::{Fame, Score};
pub use game::{
    Choice, ChoiceRole, Direction, Frame, Game, Gauge, Input, NotOnOffer, Note, Outcome, Playable,
    Sheet, Tone, Withheld,
};
pub use luck::Luck;
pub use playthrough::{Misread, Move, Named, Playthrough, rename_in};
pub use rerun::Divergence;
pub use screen::{Glyph, Ink, Screen, ScreenLayout};
pub use script::Script;
pub use session::{Session, Step};
