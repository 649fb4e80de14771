//! Changes that reach across a book. Each gives a [`Plan`] to look at before it is applied.

mod declarations;
mod free_text;
mod join;
mod plan;
mod read_back;
mod records;
mod refusal;
mod rename_scene;
mod rename_thing;
mod renumber;
mod retrace;
mod shuffle;
mod split;
mod thing;
mod uses;

pub use join::join;
pub(crate) use plan::Doubt;
pub use plan::Plan;
pub use refusal::Refusal;
pub use rename_scene::rename_scene;
pub use rename_thing::rename_thing;
pub use renumber::{Numbering, renumber};
pub(crate) use split::SplitPoint;
pub use split::{split, split_points};
pub(crate) use thing::NamesInUse;
pub use thing::{Sort, Thing, things};
pub use uses::{Use, uses};
