//! What every kind's engine offers to those who present it.

use super::{Dice, Fact};

/// A module's rules, ready to be played.
pub trait Playable: Send + Sync {
    /// Makes a character and enters the start, or the place given.
    fn begin(&self, start: Option<&str>, dice: &mut Dice) -> (Box<dyn Game>, Vec<Note>);

    /// What a place that had this name and this prose is called now.
    fn recognise(&self, place: &str, prose: &str) -> Option<String>;
}

/// One moment of a game. It never changes: a choice gives the next moment.
pub trait Game: Send + Sync {
    fn choose(
        &self,
        input: &Input,
        dice: &mut Dice,
    ) -> Result<(Box<dyn Game>, Vec<Note>), NotOnOffer>;

    fn frame(&self) -> Frame;

    /// The choices here that are not on offer.
    fn withheld(&self) -> Vec<Withheld>;

    /// All that can be said of this moment by name, the things not held included.
    fn facts(&self) -> Vec<Fact>;

    /// This moment with the facts made true. One that names nothing in the rules is passed over.
    fn amend(&self, facts: &[Fact]) -> (Box<dyn Game>, Vec<Note>);
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Withheld {
    pub label: String,
    pub reason: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// Counts from 0 among the choices on offer.
    pub choice: usize,
    pub answer: Option<String>,
}

impl From<usize> for Input {
    fn from(choice: usize) -> Self {
        Self {
            choice,
            answer: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that choice is not on offer")]
pub struct NotOnOffer;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    #[default]
    Playing,
    Won,
    Dead,
    /// Nothing is on offer, and there is no ending.
    Stuck,
    /// The place entered does not exist.
    Missing,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        ["playing", "won", "dead", "stuck", "missing"][self as usize]
    }
}

/// One thing that happened during a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    Entered {
        place: String,
        prose: String,
    },
    /// A picture among the module's files.
    Picture(String),
    /// A line of narration, with the dice that led to it.
    Told {
        text: String,
        dice: Vec<u8>,
        tone: Tone,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Bad,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub place: String,
    pub outcome: Outcome,
    pub choices: Vec<Choice>,
    /// The enemies, while there is a fight. The first choice then fights on.
    pub foes: Vec<Gauge>,
    pub sheet: Sheet,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    pub label: String,
    /// What will be rolled, and the odds.
    pub detail: String,
    /// The player must type an answer.
    pub asks: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    pub statistics: Vec<Gauge>,
    pub gold: i32,
    pub score: i32,
    pub counters: Vec<(String, i32)>,
    pub items: Vec<String>,
    pub marks: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gauge {
    pub name: String,
    pub current: i32,
    pub base: i32,
}
