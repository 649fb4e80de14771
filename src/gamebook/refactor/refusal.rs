//! Why a refactoring cannot be done.

use super::Sort;
use crate::gamebook::model::SceneNameError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("This book has no {} called “{name}”. Check the spelling.", sort.noun())]
    Unknown { sort: Sort, name: String },
    #[error("Give a name that differs from the present one.")]
    Unchanged,
    #[error("The new name is empty.")]
    Empty,
    #[error("There is already a {} called “{name}”. Choose another name.", sort.noun())]
    Taken { sort: Sort, name: String },
    #[error("No scene can be called “{name}”: {reason}.")]
    SceneName { name: String, reason: SceneNameError },
    #[error("“{0}” is built in, and cannot be renamed. Your own statistics and counters can.")]
    BuiltIn(String),
    #[error("With that name, {0} would be read as something else. Choose another name.")]
    Misread(String),
    #[error("{0} cannot be read well enough to change. Mend its text first.")]
    Damaged(String),
    #[error("{0} and {1} differ only in letter case, and one would be lost. Delete one first.")]
    Clash(String, String),
    #[error("Scene {0} can be split only between two sentences or lines of its text.")]
    NoSplitPoint(String),
    #[error("Scene {scene} cannot be joined with the next: {reason}.")]
    Unjoinable { scene: String, reason: String },
}

impl Refusal {
    pub(super) fn no_scene(name: &str) -> Self {
        let (sort, name) = (Sort::Scene, name.into());
        Self::Unknown { sort, name }
    }
}
