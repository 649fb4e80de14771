//! The gamebook's files as values. Reading always gives a value and its faults; writing
//! changes only what differs. Knows one file at a time, and never whether a name exists.

mod condition;
mod event;
mod fight;
mod fight_rule;
mod items;
mod link;
mod phrases;
mod player;
mod reader;
mod results;
mod rules;
mod settings;
mod value;
mod vocabulary;

pub use condition::Clause;
pub(crate) use condition::{Comparison, Condition, Modifier, Operand};
pub use event::{Action, Event, Events};
pub(crate) use event::{Change, Operation};
pub use fight::Fight;
pub(crate) use fight::{Blows, Table};
pub use fight_rule::{Adjustment, FightRule, Trigger};
pub(crate) use items::{Armour, GearList, NOTHING};
pub use items::{Gear, Items, Weapons};
pub(crate) use link::{Effect, passes};
pub use link::{Link, Links, Outcome, Trial};
pub use player::Player;
pub(crate) use player::{Purpose, Statistic};
pub use reader::Role;
pub(crate) use reader::{Fault, Mention};
pub(crate) use results::{KILL, RESULTS, Results};
pub(crate) use rules::{Held, MOST_CHOSEN};
pub use rules::{Rule, Rules};
pub use settings::Settings;
pub use value::Target;
pub(crate) use value::{
    Amount, FOE, FOES, HIGHEST_TOTAL, ITEM_COUNT, LARGEST_NUMBER, MOST_DICE, ROLL, ROUND, WOUNDS,
    is_quantity_name,
};
pub use vocabulary::Vocabulary;

use crate::text::{Piece, Span, lines, rewrite};
use reader::Reader;

pub(crate) const PLAYER: &str = "player.dat";
pub(crate) const ITEMS: &str = "items.dat";
pub(crate) const WEAPONS: &str = "weapons.dat";
pub(crate) const ARMOUR: &str = "armour.dat";
pub(crate) const ARMOR: &str = "armor.dat";
pub(crate) const RULES: &str = "turnto.rules";

/// One entry of a list. What does not parse is kept as it was typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry<T> {
    Good(T),
    Broken(String),
}

impl<T> Entry<T> {
    pub(crate) fn good_mut(&mut self) -> Option<&mut T> {
        match self {
            Self::Good(value) => Some(value),
            Self::Broken(_) => None,
        }
    }

    pub fn good(&self) -> Option<&T> {
        if let Self::Good(value) = self { Some(value) } else { None }
    }
}

impl<T: ToString> Entry<T> {
    fn piece(&self) -> Piece {
        match self {
            Self::Good(value) => Piece::line(value.to_string()),
            Self::Broken(text) => Piece::line(text),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Parsed<T> {
    pub value: T,
    /// Where each of the value's pieces stands.
    pub spans: Vec<Span>,
    pub faults: Vec<Fault>,
    pub mentions: Vec<Mention>,
    /// The value is only a guess, so the file must be mended as text.
    pub damaged: bool,
}

/// The names that a file uses, and its faults.
pub(crate) type Findings<'a> = (&'a [Mention], &'a [Fault]);

impl<T> Parsed<T> {
    pub(crate) fn findings(&self) -> Findings<'_> {
        (&self.mentions, &self.faults)
    }
}

pub trait Format: Clone + PartialEq {
    fn read(text: &str, vocabulary: &Vocabulary) -> Parsed<Self>;

    fn pieces(&self) -> Vec<Piece>;

    /// Spells out what a file may leave unsaid, for when leaving it would be misread.
    fn make_explicit(&mut self) {}

    /// `text` changed to say `self`; `None` when the result would not read back the same.
    fn write(&self, text: &str, vocabulary: &Vocabulary) -> Option<String> {
        let old = Self::read(text, vocabulary);
        if old.damaged {
            return None;
        }
        let attempt = |new: &Self| {
            let written = rewrite(text, &old.spans, &old.value.pieces(), &new.pieces());
            let read = Self::read(&written, vocabulary);
            (!read.damaged && read.value == *new).then_some(written)
        };
        attempt(self).or_else(|| {
            let mut explicit = self.clone();
            explicit.make_explicit();
            attempt(&explicit)
        })
    }

    /// The text of a new file.
    fn to_text(&self) -> String {
        rewrite("", &[], &[], &self.pieces())
    }
}

/// Reads a file that has one entry a line.
fn read_lines<T>(
    text: &str,
    vocabulary: &Vocabulary,
    parse: impl Fn(&mut Reader, crate::text::Line) -> Result<T, Fault>,
) -> Parsed<Vec<Entry<T>>> {
    let mut reader = Reader::new(vocabulary);
    let entries = lines(text).map(|line| reader.entry(line, &parse)).collect();
    reader.finish(entries)
}
