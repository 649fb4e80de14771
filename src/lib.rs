//! Turnto, a desktop IDE for gamebooks.
//!
//! The program's interface is its command line and that command line's JSON. The hidden
//! modules are public only for this package's tests and benchmarks, and may change freely.

#[doc(hidden)]
pub mod disk;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod graph;
#[doc(hidden)]
pub mod kinds;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod problem;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod workspace;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod gui;
