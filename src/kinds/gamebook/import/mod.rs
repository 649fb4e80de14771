//! Turns a printed book into a module.

pub mod manuscript;
