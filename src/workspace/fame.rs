//! The hall of fame: each module's best scores, in one file among the user's own.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::disk::{self, DiskError};
use crate::play::{Score, Screen, Session};

const FILE: &str = "hall-of-fame.json";
const FORMAT: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum FameError {
    #[error(
        "{0} cannot be read ({1}), and is left as it is. Mend it, or delete it to start afresh."
    )]
    Damaged(PathBuf, String),
    #[error("{0} was written by a newer Turnto, and is left as it is.")]
    Newer(PathBuf),
    #[error("The score could not be kept. {0}")]
    Unwritten(#[from] DiskError),
}

#[derive(Default, Serialize, Deserialize)]
struct Halls {
    format: u32,
    /// By the module's title, best first.
    halls: BTreeMap<String, Vec<Score>>,
}

/// One module's hall.
pub struct Hall {
    file: PathBuf,
    title: String,
}

impl Hall {
    pub fn new(data_folder: &Path, title: &str) -> Self {
        Self { file: data_folder.join(FILE), title: title.into() }
    }

    fn read(&self) -> Result<Halls, FameError> {
        let damaged = |why: &dyn ToString| FameError::Damaged(self.file.clone(), why.to_string());
        let bytes = match std::fs::read(&self.file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Halls::default()),
            read => read.map_err(|error| damaged(&error))?,
        };
        let json: serde_json::Value = serde_json::from_slice(&bytes).map_err(|e| damaged(&e))?;
        if json["format"].as_u64() > Some(FORMAT.into()) {
            return Err(FameError::Newer(self.file.clone()));
        }
        serde_json::from_value(json).map_err(|error| damaged(&error))
    }

    pub fn scores(&self) -> Result<Vec<Score>, FameError> {
        Ok(self.read()?.halls.remove(&self.title).unwrap_or_default())
    }

    pub fn enter(&self, score: &Score) -> Result<(), FameError> {
        let mut all = self.read()?;
        if !score.enter(all.halls.entry(self.title.clone()).or_default()) {
            return Ok(());
        }
        all.format = FORMAT;
        let bytes = serde_json::to_vec_pretty(&all).unwrap_or_default();
        Ok(disk::write_atomically(&self.file, &bytes)?)
    }

    /// The hall, if the game now calls for it.
    pub fn visit(&self, session: &Session, is_live: bool) -> Option<Screen> {
        session.hall_of_fame(is_live, |entered| {
            let kept = entered.map_or(Ok(()), |score| self.enter(score));
            kept.and_then(|()| self.scores()).map_err(|error| error.to_string())
        })
    }
}
