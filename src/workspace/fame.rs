//! The hall of fame: each module's best scores, in one file among the user's own.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::disk::{self, DiskError};
use crate::play::{Fame, Ink, Score, Screen, Session};
use crate::text::printable;

const FILE: &str = "hall-of-fame.json";
const FORMAT: u32 = 1;
const PLACES: usize = 10;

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

/// A game that a tester moved or amended earns no place.
fn is_fair(session: &Session) -> bool {
    session.start().is_none() && session.steps().all(|step| step.facts.is_empty())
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

    /// Keeps a score if it is among the best. A game has one place, for its best ending.
    pub fn enter(&self, score: &Score) -> Result<(), FameError> {
        let mut all = self.read()?;
        let scores = all.halls.entry(self.title.clone()).or_default();
        let is_beaten = |own: &Score| own.game == score.game && own.points >= score.points;
        if score.points <= 0 || scores.iter().any(is_beaten) {
            return Ok(());
        }
        scores.retain(|own| own.game != score.game);
        scores.push(score.clone());
        scores.sort_by_key(|own| std::cmp::Reverse(own.points));
        scores.truncate(PLACES);
        all.format = FORMAT;
        let bytes = serde_json::to_vec_pretty(&all).unwrap_or_default();
        Ok(disk::write_atomically(&self.file, &bytes)?)
    }

    /// The hall, if the game now calls for it. Only a game that `is_live` is entered: one that
    /// a person has just played to its end.
    pub fn visit(&self, session: &Session, is_live: bool) -> Option<Screen> {
        let earned = match session.frame().fame.as_ref()? {
            Fame::Earned(score) => Some(score),
            Fame::Visited => None,
        };
        let entered = earned.filter(|_| is_live && is_fair(session));
        let kept = entered.map_or(Ok(()), |score| self.enter(score));
        let mut screen = Screen::default();
        screen.write("HALL OF FAME", Ink::Yellow, Ink::Black);
        let mut line =
            |text: &str, ink| screen.write(&format!("\n{}", printable(text)), ink, Ink::Black);
        let scores = match kept.and_then(|()| self.scores()) {
            Ok(scores) => scores,
            Err(error) => {
                line(&error.to_string(), Ink::LightRed);
                return Some(screen);
            }
        };
        for (place, own) in (1..).zip(&scores) {
            let Score { name, title, level, points, fate, .. } = own;
            let (mark, ink) =
                if earned == Some(own) { ('>', Ink::White) } else { (' ', Ink::Grey) };
            line(
                &format!(
                    "{mark}{place:>2}. {points:>6}  {name} the {title}, level {level}, {fate}"
                ),
                ink,
            );
        }
        match earned {
            Some(score) if scores.iter().any(|own| own.game == score.game) => {}
            Some(_) if entered.is_some() => {
                line("Your score is too low for a place.", Ink::LightCyan)
            }
            Some(_) => line("Test games and replays are not entered.", Ink::LightCyan),
            None if scores.is_empty() => line("Nobody has died or retired here yet.", Ink::Grey),
            None => {}
        }
        Some(screen)
    }
}
