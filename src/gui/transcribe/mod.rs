//! The transcriber's desk: importing a book, reviewing the doubts, and seeing what is done.

mod import;
mod progress;
mod review;
mod source;

pub use import::{Import, Imported};
pub use progress::Progress;
pub use review::ReviewQueue;
