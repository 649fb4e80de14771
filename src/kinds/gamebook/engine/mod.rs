//! The rules of play. Does no I/O, and rolls no die itself: a [`Host`] supplies each total.

mod bout;
mod compile;
mod facts;
mod fight;
mod fight_odds;
mod narrate;
mod outcomes;
pub(super) mod program;
mod random;
mod state;
mod step;
mod withheld;

pub use fight_odds::FightOdds;
pub use narrate::Narrated;
pub use outcomes::{Fall, Roll, Scribe, each_outcome};
pub use program::Program;
pub use state::{Battle, State};
pub use step::{Happening, Host, Offer, passes};
