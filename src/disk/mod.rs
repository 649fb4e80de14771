//! A module's folder: loading, safe saving, recovery and watching. Knows nothing of what
//! the files say.

mod allowance;
mod atomic;
mod create;
mod error;
mod journal;
mod load;
mod lock;
mod names;
mod read;
mod save;
mod stash;
mod swap;
mod watch;

pub use atomic::write_atomically;
pub use create::create;
pub(crate) use create::is_vacant;
pub use error::DiskError;
pub(crate) use load::{Found, Loaded, Progress, finish_save, links, load_telling};
pub use load::{Hint, list, load, rescan};
pub(crate) use names::resolved;
pub(crate) use read::{Unreadable, read_chosen};
pub use save::{SaveOptions, save, save_in_steps};
pub(crate) use stash::Abandoned;
pub use stash::{Stash, abandoned};
pub use watch::Watcher;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The values that threads share here are replaced whole, so a panic cannot spoil them.
fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
