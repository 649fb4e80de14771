//! Changes that reach across a book. Each gives a [`Plan`] to look at before it is applied.

mod declarations;
mod join;
mod passages;
mod plan;
mod read_back;
mod records;
mod refusal;
mod rename_scene;
mod rename_thing;
mod renumber;
mod shuffle;
mod split;
mod thing;
mod uses;

pub use join::join;
pub use plan::{Addition, Doubt, Move, Plan};
pub use refusal::Refusal;
pub use rename_scene::rename_scene;
pub use rename_thing::rename_thing;
pub use renumber::{Numbering, renumber};
pub use split::{SplitPoint, split, split_points};
pub use thing::{NamesInUse, Sort, Thing, things};
pub use uses::{Manner, Use, uses};
