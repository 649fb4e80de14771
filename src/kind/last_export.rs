//! How a module was last exported.

use serde::{Deserialize, Serialize};

use super::sidecar::is_usual;

/// The export dialog's settings. Each is empty until it is chosen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LastExport {
    #[serde(skip_serializing_if = "is_usual")]
    pub format: String,
    #[serde(skip_serializing_if = "is_usual")]
    pub page: String,
    #[serde(skip_serializing_if = "is_usual")]
    pub font: String,
    #[serde(skip_serializing_if = "is_usual")]
    pub bleed: Bleed,
    /// The seed of the shuffle.
    #[serde(skip_serializing_if = "is_usual")]
    pub shuffle: Option<u32>,
    #[serde(skip_serializing_if = "is_usual")]
    pub playing: Playing,
}

/// What the reader of a playable page may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Playing {
    #[serde(rename = "step_back")]
    pub may_step_back: bool,
    #[serde(rename = "notes")]
    pub has_notes: bool,
}

impl Default for Playing {
    fn default() -> Self {
        Self { may_step_back: true, has_notes: false }
    }
}

/// The edges at which a print shop wants more paper than the page, to trim off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Bleed {
    #[default]
    None,
    /// All but the spine.
    Outer,
    All,
}
