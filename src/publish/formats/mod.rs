//! TODO

pub(crate) mod docx;
pub(crate) mod epub;
pub(crate) mod html;
pub(crate) mod markup;
mod package;
mod page_size;
pub(crate) mod pdf;
pub(crate) mod plain;
pub(crate) mod twee;

pub use page_size::PageSize;
