//! What the editor remembers for its user, and where.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::arrangement::Arrangement;
use crate::catalogue::KINDS;
use crate::disk::{self, DiskError};
use crate::kind::Kind;
use crate::workspace::Home;

const FILE: &str = "settings.json";
const MOST_RECENT: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    format: u32,
    /// `None` follows the system.
    pub dark: Option<bool>,
    pub text_scale: f32,
    pub autosave: bool,
    pub minimap: bool,
    pub spelling: bool,
    /// The solver runs in the background.
    pub odds: bool,
    pub recent: Vec<PathBuf>,
    /// Where Tesseract is, if it is not to be looked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tesseract: Option<PathBuf>,
    /// For the first kind in the catalogue.
    pub panes: Option<Arrangement>,
    /// For the other kinds, by their names.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    other_panes: BTreeMap<String, Arrangement>,
    /// Keys that a later version wrote.
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

impl Default for Preferences {
    fn default() -> Self {
        let (recent, unknown) = Default::default();
        Self {
            format: 1,
            dark: None,
            text_scale: 1.0,
            autosave: false,
            minimap: true,
            spelling: true,
            odds: false,
            recent,
            tesseract: None,
            panes: None,
            other_panes: BTreeMap::new(),
            unknown,
        }
    }
}

impl Preferences {
    /// Settings that cannot be read give the defaults.
    pub(crate) fn load(home: &Home) -> Self {
        let bytes = std::fs::read(home.config.join(FILE)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub(crate) fn store(&self, home: &Home) -> Result<(), DiskError> {
        disk::write_atomically(
            &home.config.join(FILE),
            &serde_json::to_vec_pretty(self).unwrap_or_default(),
        )
    }

    pub(crate) fn arrangement(&self, kind: &Kind) -> Option<&Arrangement> {
        if kind.name == KINDS[0].name {
            self.panes.as_ref()
        } else {
            self.other_panes.get(kind.name)
        }
    }

    /// `None` is the usual arrangement.
    pub(crate) fn arrange(&mut self, kind: &Kind, panes: Option<Arrangement>) {
        match panes {
            _ if kind.name == KINDS[0].name => self.panes = panes,
            Some(panes) => _ = self.other_panes.insert(kind.name.into(), panes),
            None => _ = self.other_panes.remove(kind.name),
        }
    }

    pub(crate) fn remember(&mut self, module: &Path) {
        // JSON holds only Unicode.
        if module.to_str().is_some() {
            self.recent.retain(|known| known != module);
            self.recent.insert(0, module.into());
            self.recent.truncate(MOST_RECENT);
        }
    }
}
