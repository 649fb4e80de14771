//! Writing a document as a file, in each format that Turnto exports.

pub(crate) mod docx;
pub(crate) mod epub;
pub(crate) mod html;
mod markup;
mod package;
mod page_size;
pub(crate) mod pdf;
pub(crate) mod plain;
pub(crate) mod playable;
pub(crate) mod twee;
pub(crate) mod xlgc;

pub(crate) use markup::escape;
pub use page_size::PageSize;
