//! The problem codes of modules made of TOML tables. Scripts rely on these names.

use crate::problem::Code;

pub const BAD_VALUE: Code = Code::error("bad-value", "Impossible values");
pub const UNKNOWN_NAME: Code = Code::error("unknown-name", "Unknown names");
pub const DUPLICATE_NAME: Code = Code::error("duplicate-name", "Names used twice");
pub const EMPTY_TABLE: Code = Code::error("empty-table", "Empty tables");
pub const BAD_CHANCES: Code = Code::error("bad-chances", "Chances that do not add up");
pub const UNKNOWN_KEY: Code = Code::warning("unknown-key", "Keys that mean nothing");
pub const NEVER_APPEARS: Code = Code::warning("never-appears", "Things that can never appear");
