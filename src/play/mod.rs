//! Playing any kind of module: dice, what a game shows, and a game's history. Knows no rules.

mod adapt;
mod balance;
mod dice;
mod engine;
mod fact;
mod fame;
mod game;
mod hall;
mod luck;
pub mod playtest;
mod playthrough;
mod rerun;
mod screen;
mod script;
mod session;

pub use adapt::Kept;
pub(crate) use adapt::{Whereabouts, same_prose};
pub use balance::{Balance, Chart, Series};
pub(crate) use dice::Die;
pub use dice::{Dice, Throw};
pub(crate) use engine::Simulation;
pub use engine::{Engine, Log};
pub use fact::Fact;
pub use fame::{Fame, Score};
pub use game::{Choice, ChoiceRole, Direction, Frame, Input, NotOnOffer, Note, Outcome};
pub(crate) use game::{Game, Gauge, Group, Playable, Sheet, Tone, Withheld};
pub use luck::Luck;
pub use playthrough::Playthrough;
pub(crate) use playthrough::{Misread, Named, rename_in};
pub(crate) use screen::ScreenLayout;
pub use screen::{Glyph, Ink, Screen};
pub(crate) use script::Script;
pub use session::{Session, Step};
