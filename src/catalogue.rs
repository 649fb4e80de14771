//! The one list of the kinds of module.

use crate::gamebook;
use crate::games::{crawl, ladder, maze, quest};
use crate::kind::Kind;

/// The first is the one that Turnto is made for.
pub const KINDS: &[&Kind] =
    &[&gamebook::KIND, &quest::KIND, &ladder::KIND, &crawl::KIND, &maze::KIND];

/// The kind of module that a folder with these files is, or else holds as single files.
pub fn detect(names: &[String]) -> Option<&'static Kind> {
    KINDS
        .iter()
        .copied()
        .filter(|kind| names.iter().any(|name| (kind.reveals)(name)))
        .min_by_key(|kind| kind.is_one_file)
}
