//! What the editor remembers for its user, and where.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::studio::Arrangement;
use crate::disk::{self, DiskError};
use crate::kinds::{Kind, gamebook};

const FILE: &str = "settings.json";
const MOST_RECENT: usize = 8;

/// The user's own folders.
#[derive(Clone, Debug)]
pub struct Home {
    pub config: PathBuf,
    pub data: PathBuf,
    /// Where new books are suggested.
    pub documents: PathBuf,
}

impl Home {
    pub fn of_user() -> Self {
        let user = directories::UserDirs::new();
        let documents = user.map(|user| user.document_dir().unwrap_or(user.home_dir()).to_owned());
        match directories::ProjectDirs::from("", "", "Turnto").zip(documents) {
            Some((own, documents)) => Self {
                config: own.config_dir().into(),
                data: own.data_dir().into(),
                documents,
            },
            None => Self::within(&std::env::temp_dir().join("turnto")),
        }
    }

    pub fn within(folder: &Path) -> Self {
        Self {
            config: folder.join("config"),
            data: folder.join("data"),
            documents: folder.join("documents"),
        }
    }

    pub fn stashes(&self) -> PathBuf {
        self.data.join("unsaved")
    }

    /// Where packed books are unpacked.
    pub fn packs(&self) -> PathBuf {
        self.data.join("packs")
    }

    pub fn is_pack(&self, module: &Path) -> bool {
        std::path::absolute(self.packs()).is_ok_and(|packs| module.starts_with(packs))
    }

    /// Where the reading mode keeps each book's game and notepad.
    pub fn bookmarks(&self) -> PathBuf {
        self.data.join("bookmarks")
    }

    pub fn samples(&self) -> PathBuf {
        self.data.join("samples")
    }
}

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
    /// For gamebooks.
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
            panes: None,
            other_panes: BTreeMap::new(),
            unknown,
        }
    }
}

impl Preferences {
    /// Settings that cannot be read give the defaults.
    pub fn load(home: &Home) -> Self {
        let bytes = std::fs::read(home.config.join(FILE)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub fn store(&self, home: &Home) -> Result<(), DiskError> {
        disk::write_atomically(
            &home.config.join(FILE),
            &serde_json::to_vec_pretty(self).unwrap_or_default(),
        )
    }

    pub fn arrangement(&self, kind: &Kind) -> Option<&Arrangement> {
        if kind.name == gamebook::KIND.name {
            self.panes.as_ref()
        } else {
            self.other_panes.get(kind.name)
        }
    }

    /// `None` is the usual arrangement.
    pub fn arrange(&mut self, kind: &Kind, panes: Option<Arrangement>) {
        match panes {
            _ if kind.name == gamebook::KIND.name => self.panes = panes,
            Some(panes) => _ = self.other_panes.insert(kind.name.into(), panes),
            None => _ = self.other_panes.remove(kind.name),
        }
    }

    pub fn remember(&mut self, module: &Path) {
        // JSON holds only Unicode.
        if module.to_str().is_some() {
            self.recent.retain(|known| known != module);
            self.recent.insert(0, module.into());
            self.recent.truncate(MOST_RECENT);
        }
    }
}
