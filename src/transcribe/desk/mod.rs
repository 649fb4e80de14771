//! What the transcriber's desk knows of an open book: its notes in order, the ways to mend them,
//! and where each thing is given and asked for.

mod doubted;
mod ledger;
mod likely;
mod mends;
mod queue;

pub(crate) use ledger::{LedgerEntry, give_and_guard, ledger};
pub(crate) use mends::{Mend, is_answered, like_notes, mend_all, mends};
pub(crate) use queue::{Cause, causes};
