//! The whole window, driven as a user drives it.

mod story;
pub mod support;
