//! The problem codes of modules made of TOML tables. Scripts rely on these names.

use crate::problem::Code;

pub(crate) const BAD_VALUE: Code = Code::error("bad-value", "Impossible values");
pub(crate) const UNKNOWN_NAME: Code = Code::error("unknown-name", "Unknown names");
pub(crate) const DUPLICATE_NAME: Code = Code::error("duplicate-name", "Names used twice");
pub(crate) const EMPTY_TABLE: Code = Code::error("empty-table", "Empty tables");
pub(crate) const BAD_CHANCES: Code = Code::error("bad-chances", "Chances that do not add up");
pub(crate) const UNKNOWN_KEY: Code = Code::warning("unknown-key", "Keys that mean nothing");
pub(crate) const NEVER_APPEARS: Code =
    Code::warning("never-appears", "Things that can never appear");
