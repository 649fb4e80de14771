//! What the games of rules and tables share: dice, belongings and the survival chart.

mod belongings;
mod roll;
mod survival;

pub use belongings::{Inventory, Purse};
pub use roll::{NotARoll, Roll};
pub use survival::{Fate, Life, Player, Survival};

use crate::play::Gauge;

/// A number as a sheet holds it.
pub(crate) fn shown(number: i64) -> i32 {
    number.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

pub(crate) fn gauge(name: &str, current: i64, base: i64) -> Gauge {
    Gauge { name: name.into(), current: shown(current), base: shown(base) }
}
