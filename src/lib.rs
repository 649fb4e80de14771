//! Turnto, a desktop IDE for gamebooks.
//!
//! The program's interface is its command line and that command line's JSON. The hidden
//! modules are public only for this package's tests and benchmarks, and may change freely.

#[doc(hidden)]
pub mod catalogue;
mod cli;
#[doc(hidden)]
pub mod disk;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod gamebook;
#[doc(hidden)]
pub mod games;
#[doc(hidden)]
pub mod graph;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod gui;
#[doc(hidden)]
pub mod kind;
#[doc(hidden)]
pub mod manuscript;
mod panics;
mod parallel;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod problem;
#[doc(hidden)]
pub mod publish;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod transcribe;
#[doc(hidden)]
pub mod workspace;

/// Runs `turnto` on this process's arguments, and gives its exit status: 0 when all is well,
/// 1 when the module has errors or a choice was not on offer, and 2 when it could not run.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
