//! The rules of play. Does no I/O, and rolls no die itself: a [`Host`] supplies each total.

mod compile;
mod fight;
mod narrate;
mod program;
mod state;
mod step;

pub use narrate::Narrated;
pub use program::Program;
pub use state::State;
pub use step::{Happening, Host, Offer, passes};
