//! Text as people save it, and changes to it. Knows nothing of modules or the disk.

mod diff;
mod document;
mod encoding;
mod markup;
mod names;
mod pieces;
mod span;
mod template;
mod toml;
mod transaction;

pub(crate) use diff::diff;
pub use document::Document;
pub use encoding::Encoding;
pub(crate) use markup::line_joint;
pub use markup::{Lettering, Markup, Styled, Typography, restyle};
pub use names::squeeze;
pub(crate) use names::{
    count, count_words, file_key, find_words, fold, holds_words, lookalikes, natural_order,
    nearest, percent, printable, rough_percent, same_name,
};
pub(crate) use pieces::{Piece, rewrite};
pub(crate) use span::{Line, Span, is_blank, lines, words};
pub(crate) use template::template_parts;
pub(crate) use toml::plain_toml;
pub(crate) use toml::without_comments;
pub(crate) use transaction::Revision;
pub use transaction::{Edit, Transaction};
