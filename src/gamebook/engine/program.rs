//! A book's rules with every name turned into a number.

use std::sync::Arc;

use crate::gamebook::format::{self, Adjustment, Amount, Change, Comparison, Table, Trigger};
use crate::kind::Outline;
use crate::text::Document;

/// A node of the book's outline, which may be a missing scene.
pub(crate) type SceneId = u32;
/// An index into a state's values.
pub(crate) type Slot = u32;
/// An index into a state's flags.
pub(crate) type Flag = u32;

#[derive(Debug, Default)]
pub struct Program {
    pub outline: Arc<Outline>,
    /// The scenes that exist.
    pub scenes: Vec<Scene>,
    /// One for each slot. The statistics come first.
    pub values: Vec<Value>,
    /// One for each flag.
    pub flags: Vec<Meaning>,
    pub life: Slot,
    pub attack: Option<Slot>,
    pub luck: Option<Slot>,
    pub flight: Option<Slot>,
    pub gold: Slot,
    pub score: Slot,
    pub starting_items: Vec<Flag>,
    pub weapons: Gear,
    pub armour: Gear,
    pub standing: Vec<Event>,
    pub at_will: Vec<AtWill>,
}

impl Program {
    pub fn item_name(&self, flag: Flag) -> Option<&str> {
        match &self.flags[flag as usize] {
            Meaning::Item(name) => Some(name),
            Meaning::Mark(_) | Meaning::Spent => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Value {
    pub name: String,
    pub start: Amount,
    pub kind: ValueKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Statistic {
        base: Slot,
    },
    Base {
        of: Slot,
    },
    Gold,
    Score,
    Counter {
        most: i32,
    },
    /// A scene's id plus one, or 0 until it is learned.
    Reference,
    /// The damage that a foe keeps between fights.
    Wounds,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Item(String),
    Mark(String),
    /// A once-only link or event has been used.
    Spent,
}

#[derive(Debug, Default)]
pub struct Gear {
    /// Best first.
    pub ranked: Vec<(Flag, i32)>,
    pub bare: i32,
}

#[derive(Debug)]
pub struct Scene {
    pub prose: Option<Document>,
    pub events: Vec<Event>,
    pub links: Vec<Link>,
    pub fight: Option<Box<Fight>>,
}

#[derive(Clone, Debug, Default)]
pub struct Condition {
    pub once: Option<Flag>,
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Copy, Debug)]
pub enum Clause {
    Flag(Flag, bool),
    /// `None` is no weapon.
    Wielding(Option<Flag>, bool),
    Compare(Operand, Comparison, Operand),
    /// Stands for a clause or link with an error in it.
    Never,
}

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Number(i32),
    Slot(Slot),
    ItemCount,
}

#[derive(Clone, Debug)]
pub struct Event {
    pub condition: Condition,
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug)]
pub enum Action {
    Flag(Flag, bool),
    LoseAll,
    Change(Slot, Change, Amount),
    Restore(Slot),
    Goto(Target),
    NoteHere,
    Learn(Slot, SceneId),
    Picture(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Scene(SceneId),
    Stay,
    Die,
    Win,
    Back,
    Reference(Slot),
}

#[derive(Debug)]
pub struct Link {
    pub otherwise: bool,
    pub condition: Condition,
    pub trial: Trial,
    pub branches: Vec<Branch>,
    pub label: String,
    /// Its clauses as the author wrote them, to say why it is not on offer.
    pub written: Vec<format::Clause>,
}

#[derive(Debug)]
pub enum Trial {
    None,
    Test { printed: bool, slot: Slot, dice: u32, cost: i32 },
    Roll { dice: u32 },
    Answer(String),
}

#[derive(Debug)]
pub struct Branch {
    pub effects: Vec<Event>,
    pub target: Target,
}

#[derive(Debug)]
pub struct AtWill {
    pub label: String,
    pub in_fights: bool,
    pub event: Event,
}

#[derive(Debug)]
pub struct Fight {
    pub foes: Vec<Foe>,
    /// `None` for opposed rolls.
    pub table: Option<Table>,
    pub win: Target,
    pub flee: Option<Target>,
    pub lose: Option<Target>,
    pub flight_damage: i32,
    pub together: bool,
    pub flee_after: i32,
    /// The statistic rolled against when fleeing. With none, the damage is certain.
    pub flight: Option<Slot>,
    pub luck: Option<Slot>,
    pub needs: Vec<Flag>,
    pub adjustments: Vec<(Adjustment, i32, Condition)>,
    pub triggers: Vec<(Trigger, Event)>,
    /// Rounds past this one are all alike, and are not counted.
    pub last_counted_round: i32,
}

#[derive(Debug)]
pub struct Foe {
    pub name: String,
    pub skill: i32,
    pub life: i32,
    pub wounds: Option<Slot>,
}
