//! TODO

pub(crate) mod document;
pub(crate) mod edition;
pub mod formats;
