//! The rules of play. Does no I/O, and rolls no die itself: a [`Host`] supplies each total.

mod access;
mod bout;
mod compile;
mod events;
mod fight;
mod fight_odds;
mod host;
mod making;
mod narrate;
mod narration;
mod narrator;
mod outcomes;
pub mod program;
mod random;
mod riddle;
mod sheet;
mod state;
mod step;
mod things;
mod withheld;

pub(crate) use access::{Access, Variable};
pub(crate) use bout::Exchange;
pub(crate) use fight_odds::FightOdds;
pub(crate) use host::Average;
pub use host::{Happening, Host};
pub(crate) use narrate::Narrated;
pub(crate) use narration::Narration;
pub use outcomes::{Fall, each_outcome};
pub(crate) use outcomes::{Roll, Scribe};
pub(crate) use random::Gambler;
pub(crate) use state::Battle;
pub use state::State;
pub use step::Offer;
