//! Where the user's own files are kept, outside any module.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use rustc_hash::FxBuildHasher;

#[derive(Clone, Debug)]
pub struct Home {
    pub config: PathBuf,
    pub data: PathBuf,
    /// Where new books are suggested.
    pub documents: PathBuf,
}

impl Home {
    pub(crate) fn of_user() -> Self {
        let user = directories::UserDirs::new();
        let documents = user.map(|user| user.document_dir().unwrap_or(user.home_dir()).to_owned());
        match directories::ProjectDirs::from("", "", "Turnto").zip(documents) {
            Some((own, documents)) => {
                Self { config: own.config_dir().into(), data: own.data_dir().into(), documents }
            }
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

    pub(crate) fn is_pack(&self, module: &Path) -> bool {
        std::path::absolute(self.packs()).is_ok_and(|packs| module.starts_with(packs))
    }

    /// Where the reading mode keeps a book's game and notepad.
    pub fn bookmark(&self, module: &Path) -> PathBuf {
        let name = FxBuildHasher.hash_one(module.canonicalize().unwrap_or(module.into()));
        self.data.join(format!("bookmarks/{name:016x}.toml"))
    }

    pub(crate) fn samples(&self) -> PathBuf {
        self.data.join("samples")
    }
}
