//! What every kind's engine offers to those who present it.

use std::time::Duration;

use serde::Serialize;

use super::{Dice, Die, Fact, Fame, Screen};
use crate::text::Styled;

/// A module's rules, ready to be played.
pub trait Playable: Send + Sync {
    /// Makes a character and enters the start, or the place given.
    fn begin(&self, start: Option<&str>, dice: &mut Dice) -> (Box<dyn Game>, Vec<Note>);

    /// A die with every face that the game's dice can show.
    fn widest_die(&self) -> Die {
        Die::SIX
    }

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

impl Input {
    /// How many ticks it stands for, if its choice lets time pass.
    pub(super) fn ticks(&self) -> usize {
        let count = self.answer.as_ref().and_then(|count| count.parse().ok());
        count.unwrap_or(1)
    }
}

impl From<usize> for Input {
    fn from(choice: usize) -> Self {
        Self { choice, answer: None }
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
        prose: Styled,
    },
    /// A picture among the module's files.
    Picture(String),
    /// Narration in colours of its own.
    Screen(Screen),
    /// A line of narration, with the dice that led to it.
    Told {
        text: String,
        dice: Vec<u8>,
        tone: Tone,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Plain,
    Good,
    Bad,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub place: String,
    pub outcome: Outcome,
    /// What the choices are about, where the story does not say: "Choose 5 skills".
    pub prompt: Option<String>,
    pub choices: Vec<Choice>,
    /// The enemies, while there is a fight. The first choice then fights on, unless time passes.
    pub foes: Vec<Gauge>,
    pub sheet: Sheet,
    /// The player's surroundings.
    pub grid: Option<Screen>,
    /// The player's column and row on the module's own grid.
    pub cell: Option<(i32, i32)>,
    /// How long a tick lasts in real time, while a choice that ticks is on offer.
    pub pace: Option<Duration>,
    pub fame: Option<Fame>,
    /// The player chose to end the game, and is told so in these words.
    pub parting: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    pub label: String,
    /// What will be rolled, and the odds.
    pub detail: String,
    /// The player must type an answer.
    pub asks: bool,
    /// A key that picks it, in place of its number: a lower-case letter or a sign.
    pub key: Option<char>,
    pub role: ChoiceRole,
    /// It is one of a list, such as a shop's goods, with this heading.
    pub list: Option<String>,
}

impl Choice {
    /// The key that picks it, when it is at this index among those on offer.
    pub(crate) fn key_at(&self, index: usize) -> Option<char> {
        let number = char::from_digit(index as u32 + 1, 10);
        self.key.or(number.filter(|_| self.role == ChoiceRole::Plain))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ChoiceRole {
    #[default]
    Plain,
    /// An arrow key picks it too.
    Walk(Direction),
    /// Takes whatever the player types, as its answer.
    Command,
    /// Lets time pass. The play pane picks it by itself, at the frame's pace.
    Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    North,
    South,
    East,
    West,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::North, Self::South, Self::East, Self::West];

    pub fn name(self) -> &'static str {
        ["north", "south", "east", "west"][self as usize]
    }

    /// The change of column and of row.
    pub fn step(self) -> (i32, i32) {
        [(0, -1), (0, 1), (1, 0), (-1, 0)][self as usize]
    }
}

impl Frame {
    /// The first choice with this role.
    pub fn choice_for(&self, role: ChoiceRole) -> Option<usize> {
        self.choices.iter().position(|choice| choice.role == role)
    }

    /// Whether picking the first choice again and again would settle a fight.
    pub(crate) fn can_fight_on(&self) -> bool {
        !self.foes.is_empty() && !self.choices.is_empty() && self.pace.is_none()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    /// Who the player is, where a character has a name or a class.
    pub who: String,
    pub statistics: Vec<Gauge>,
    pub gold: i32,
    pub score: i32,
    pub counters: Vec<(String, i32)>,
    pub items: Vec<String>,
    pub marks: Vec<String>,
    /// How many there are of those items of which there can be several.
    pub counts: Vec<(String, i32)>,
    /// Items and codewords that are listed apart, such as weapons or skills.
    pub groups: Vec<Group>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub name: String,
    /// How many are held and how many may be, if there is a limit.
    pub load: Option<(i32, i32)>,
    pub members: Vec<String>,
}

impl Sheet {
    /// Whether there is nothing on it, as in a story without rules.
    pub(crate) fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    /// The names with commas between them, and their numbers: "Rope, Meal ×2".
    fn listed<'a>(&self, names: impl Iterator<Item = &'a String>) -> String {
        let counted = |name: &String| match self.counts.iter().find(|(own, _)| own == name) {
            Some((_, count @ 2..)) => format!("{name} ×{count}"),
            _ => name.clone(),
        };
        names.map(counted).collect::<Vec<_>>().join(", ")
    }

    /// Those of the items or the codewords that are in no group.
    pub(crate) fn ungrouped(&self, names: &[String]) -> String {
        self.listed(
            names.iter().filter(|name| self.groups.iter().all(|own| !own.members.contains(name))),
        )
    }

    /// Each group's heading, such as "Pack 3/8", and what is in it.
    pub(crate) fn grouped(&self) -> impl Iterator<Item = (String, String)> {
        self.groups.iter().map(|Group { name, load, members }| {
            let load = load.map(|(held, most)| format!(" {held}/{most}")).unwrap_or_default();
            let list =
                if members.is_empty() { "nothing".into() } else { self.listed(members.iter()) };
            (format!("{name}{load}"), list)
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Gauge {
    pub name: String,
    pub current: i32,
    pub base: i32,
}

/// The most ticks that one input may stand for.
pub(super) const MOST_TICKS: usize = 1000;
