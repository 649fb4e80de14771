//! Turnto, a desktop IDE for gamebooks.
//!
//! The program's interface is its command line and that command line's JSON. The hidden
//! modules are public only for this package's tests and benchmarks, and may change freely.

// The window is the one user of much that the layers below it offer.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

#[doc(hidden)]
pub mod catalogue;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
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
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod manuscript;
mod panics;
mod parallel;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod problem;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod publish;
#[doc(hidden)]
pub mod text;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod transcribe;
#[doc(hidden)]
pub mod web;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod workspace;

/// Runs `turnto` on this process's arguments, and gives its exit status: 0 when all is well,
/// 1 when the module has errors or a choice was not on offer, and 2 when it could not run.
#[cfg(not(target_family = "wasm"))]
pub fn run() -> std::process::ExitCode {
    cli::run()
}
