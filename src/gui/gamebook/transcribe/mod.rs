//! The transcriber's desk: importing a book, reviewing the doubts, and seeing what is done.

mod import;
mod ledger;
mod mend;
mod page;
mod progress;
mod review;
mod source;

pub(crate) use import::ImportDialog;
pub(crate) use ledger::LedgerPane;
pub(crate) use progress::ProgressGrid;
pub(crate) use review::ReviewQueue;
