//! What a kind of module provides, and the one list of kinds. Does no I/O.

pub mod gamebook;
mod outline;
pub mod placements;
pub mod review;
pub mod shelves;

use std::any::Any;
use std::sync::Arc;

pub use outline::{Badge, Card, Outline};

use crate::files::Files;
use crate::play::Playable;
use crate::play::playtest::RandomPlay;
use crate::problem::Problem;
use crate::text::Edit;

pub const KINDS: &[&Kind] = &[&gamebook::KIND];

pub struct Kind {
    pub name: &'static str,
    /// Whether a file of this name is part of such a module.
    pub claims: fn(&str) -> bool,
    /// Whether a file of this name shows that its folder is such a module.
    pub reveals: fn(&str) -> bool,
    /// The first is the default.
    pub presets: &'static [Preset],
    pub read: fn(&Files) -> Box<dyn Model>,
}

/// A small working module to start from.
pub struct Preset {
    pub name: &'static str,
    pub description: &'static str,
    /// The files of a new module with this title.
    pub files: fn(&str) -> Vec<Edit>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct CheckOptions {
    /// Report everything that the original program could not run.
    pub classic: bool,
}

/// All that is derived from a module's text.
pub trait Model: Any + Send + Sync {
    /// Reads again the files that changed.
    fn update(&mut self, files: &Files, changed: &[String]);

    fn title(&self) -> Option<&str>;

    fn outline(&self) -> &Arc<Outline>;

    /// What the map shows of a node of the outline.
    fn card(&self, node: usize) -> Card;

    /// What the map writes on the link between two nodes.
    fn link_label(&self, from: usize, to: usize) -> String;

    fn check(&self, files: &Files, options: CheckOptions) -> Vec<Problem>;

    fn rules(&self) -> Arc<dyn Playable>;

    fn random_play(&self) -> Arc<dyn RandomPlay>;

    /// Whether editing this file can change how a game goes.
    fn bears_on_play(&self, file: &str) -> bool;
}

/// The kind of module that a folder with these files is.
pub fn detect(names: &[String]) -> Option<&'static Kind> {
    KINDS
        .iter()
        .copied()
        .find(|kind| names.iter().any(|name| (kind.reveals)(name)))
}
