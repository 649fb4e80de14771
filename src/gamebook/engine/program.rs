//! A book's rules with every name turned into a number.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::gamebook::format::{
    self, Adjustment, Amount, Change, Comparison, Operation, Results, Table, Trigger,
};
use crate::kind::Outline;
use crate::play::{Die, Throw};
use crate::text::{Document, Markup, Styled};

/// A node of the book's outline, which may be a missing scene.
pub(crate) type SceneId = u32;
/// An index into a state's values.
pub(crate) type Slot = u32;
/// An index into a state's flags.
pub(crate) type Flag = u32;

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub outline: Arc<Outline>,
    pub markup: Markup,
    pub language: String,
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
    /// How the character is made, once the statistics are rolled.
    pub making: Vec<Making>,
    /// The title of each choice in making the character, with the codewords that it can give.
    pub chosen: Vec<(String, Vec<Flag>)>,
    pub most_gold: i32,
    /// For each item of which there can be several, the slot that counts them.
    pub counts: Vec<(Flag, Slot)>,
    /// What holding an item or a codeword adds to a statistic and to its base.
    pub bonuses: Vec<(Flag, Slot, i32)>,
    pub sorts: Vec<ItemSort>,
    /// What is added to every test, or to those of one quantity.
    pub test_modifiers: Vec<(Option<Slot>, Modifier)>,
    pub results: Option<Results>,
    /// The scenes whose names are numbers, if any target is worked out from numbers.
    pub numbered: FxHashMap<i32, SceneId>,
    pub widest_die: Die,
}

#[derive(Clone, Debug)]
pub enum Making {
    Event(Event),
    /// Each option can be taken once.
    Choose {
        count: u8,
        title: String,
        options: Vec<AtWill>,
    },
}

#[derive(Clone, Debug)]
pub struct ItemSort {
    pub name: String,
    pub members: Vec<Flag>,
    pub limit: Option<Slot>,
    /// Counts the members that the player must still give up, if any rule takes some.
    pub owed: Option<Slot>,
}

#[derive(Clone, Debug)]
pub struct Modifier {
    pub by: i32,
    pub when: Condition,
}

impl Event {
    /// Its actions, with those of the routines that it does.
    pub(crate) fn deeds(&self) -> impl Iterator<Item = &Action> {
        self.actions.iter().flat_map(|action| {
            let inner = if let Action::First(routine) = action { &routine.events[..] } else { &[] };
            inner.iter().flat_map(|event| &event.actions).chain([action])
        })
    }

    pub(crate) fn jumps(&self) -> impl Iterator<Item = Target> {
        self.actions
            .iter()
            .filter_map(|own| if let Action::Goto(to) = own { Some(*to) } else { None })
    }

    pub(crate) fn changes_foe(&self) -> bool {
        self.deeds().any(|action| matches!(action, Action::ChangeFoe(..)))
    }
}

impl Making {
    pub(crate) fn events(&self) -> Vec<&Event> {
        match self {
            Self::Event(event) => vec![event],
            Self::Choose { options, .. } => options.iter().map(|own| &own.event).collect(),
        }
    }
}

impl Scene {
    /// The events that run on entering it, on its links and in its fight.
    pub(crate) fn all_events(&self) -> impl Iterator<Item = &Event> {
        let branches = self.links.iter().flat_map(|link| &link.branches);
        let effects = branches.flat_map(|branch| &branch.effects);
        self.events.iter().chain(effects).chain(self.fight.iter().flat_map(|own| own.events()))
    }

    /// Wherever its rules may send the player.
    pub(crate) fn targets(&self) -> impl Iterator<Item = Target> {
        let branches = self.links.iter().flat_map(|link| &link.branches);
        let ends = self.fight.iter().flat_map(|own| [Some(own.win), own.flee, own.lose]);
        (self.all_events().flat_map(Event::jumps))
            .chain(branches.map(|branch| branch.target))
            .chain(ends.flatten())
    }
}

impl Fight {
    /// Its triggers and its own choices.
    pub(crate) fn events(&self) -> impl Iterator<Item = &Event> {
        let triggers = self.triggers.iter().map(|(_, event)| event);
        triggers.chain(self.choices.iter().map(|choice| &choice.event))
    }
}

impl ItemSort {
    /// Whether the player can be made to drop one of its members.
    pub(crate) fn binds(&self) -> bool {
        self.limit.or(self.owed).is_some()
    }
}

impl Clause {
    /// Itself, or its alternatives.
    pub(crate) fn alternatives(&self) -> &[Self] {
        if let Self::Any(all) = self { all } else { std::slice::from_ref(self) }
    }
}

impl Program {
    /// What the player reads in a scene.
    pub(crate) fn prose(&self, scene: &Scene) -> Styled {
        let source = scene.prose.as_ref().map_or("", |prose| prose.text());
        self.markup.show(source.trim_end(), &mut self.markup.typography(&self.language))
    }

    pub(crate) fn count_of(&self, item: Flag) -> Option<Slot> {
        self.counts.iter().find(|(own, _)| *own == item).map(|(_, slot)| *slot)
    }

    /// The item that a slot counts.
    pub(crate) fn counted_by(&self, slot: Slot) -> Option<Flag> {
        if let ValueKind::Count { item } = self.values[slot as usize].kind {
            Some(item)
        } else {
            None
        }
    }

    /// The statistics, which take the first slots.
    pub(crate) fn statistics(&self) -> impl Iterator<Item = Slot> + Clone {
        (0..self.values.len() as Slot).take_while(|&slot| self.base_of(slot).is_some())
    }

    pub(crate) fn has_lucky_fights(&self) -> bool {
        self.scenes.iter().flat_map(|scene| &scene.fight).any(|fight| fight.luck.is_some())
    }

    pub(crate) fn has_bonus(&self, flag: Flag) -> bool {
        self.bonuses.iter().any(|(own, ..)| *own == flag)
    }

    /// The items that the player can be made to drop. One of two sorts comes twice.
    pub(crate) fn droppable(&self) -> impl Iterator<Item = Flag> {
        self.sorts.iter().filter(|sort| sort.binds()).flat_map(|sort| sort.members.iter().copied())
    }

    /// The events that belong to no one scene.
    pub(crate) fn common_events(&self) -> impl Iterator<Item = &Event> {
        let at_will = self.at_will.iter().map(|thing| &thing.event);
        self.standing.iter().chain(at_will).chain(self.making.iter().flat_map(Making::events))
    }

    /// The items and codewords that some link or event asks about.
    pub(crate) fn asked_flags(&self) -> BTreeSet<Flag> {
        let links = self.scenes.iter().flat_map(|scene| &scene.links).map(|link| &link.condition);
        let clauses = links
            .chain(self.all_events().map(|event| &event.condition))
            .flat_map(|own| &own.clauses);
        clauses
            .flat_map(Clause::alternatives)
            .filter_map(|own| if let Clause::Flag(flag, _) = *own { Some(flag) } else { None })
            .collect()
    }

    pub(crate) fn all_events(&self) -> impl Iterator<Item = &Event> {
        self.common_events().chain(self.scenes.iter().flat_map(Scene::all_events))
    }

    pub(crate) fn base_of(&self, slot: Slot) -> Option<Slot> {
        if let ValueKind::Statistic { base } = self.values[slot as usize].kind {
            Some(base)
        } else {
            None
        }
    }

    pub fn item_name(&self, flag: Flag) -> Option<&str> {
        match &self.flags[flag as usize] {
            Meaning::Item(name) => Some(name),
            Meaning::Mark(_) | Meaning::Visited(_) | Meaning::Spent => None,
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
    /// How many there are of this item, whose flag is set while there are any.
    Count {
        item: Flag,
    },
    /// A sort's limit, or what a learned offset adds. It is 0 until that is learned.
    Setting,
    /// What is owed of a sort.
    Owed,
    Roll,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Item(String),
    Mark(String),
    Visited(SceneId),
    /// A once-only link or event has been used.
    Spent,
}

#[derive(Clone, Debug, Default)]
pub struct Gear {
    /// Best first.
    pub ranked: Vec<(Flag, i32)>,
    pub bare: i32,
}

#[derive(Clone, Debug)]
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clause {
    Flag(Flag, bool),
    /// `None` is no weapon.
    Wielding(Option<Flag>, bool),
    Compare(Operand, Comparison, Operand),
    Any(Box<[Clause]>),
    /// Stands for a clause or link with an error in it.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Number(i32),
    Slot(Slot),
    ItemCount,
    /// How many of this sort are carried.
    Load(u32),
    Round,
    Wounds,
    Foes,
    FoeLife,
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
    Calculate(Slot, Operation, Operand),
    /// Lowers how many of a sort are carried. The player picks which go.
    Shed(u32, Change, Amount),
    ChangeFoe(Change, Amount),
    /// Runs the first of the events whose condition holds.
    First(Arc<Routine>),
    Restore(Slot),
    Goto(Target),
    NoteHere,
    /// Sets a reference or an offset.
    Learn(Slot, i32),
    Picture(String),
}

#[derive(Clone, Debug)]
pub struct Routine {
    pub name: String,
    pub events: Vec<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Scene(SceneId),
    Stay,
    Die,
    Win,
    Back,
    Reference(Slot),
    /// The scene whose number the slot holds.
    Counted(Slot),
    /// The scene whose number is this one's plus what the slot holds, or else where the
    /// reference of the same name leads.
    Offset(Slot, Slot),
}

#[derive(Clone, Debug)]
pub struct Link {
    pub otherwise: bool,
    pub condition: Condition,
    pub trial: Trial,
    pub modifiers: Vec<Modifier>,
    /// For a roll, one for each total.
    pub branches: Vec<Branch>,
    pub trade: Option<Trade>,
    pub label: String,
    /// Its clauses as the author wrote them, to say why it is not on offer.
    pub written: Vec<format::Clause>,
}

#[derive(Clone, Debug)]
pub enum Trial {
    None,
    Test { printed: bool, slot: Slot, dice: Throw, cost: i32 },
    Roll { dice: Throw, lowest: i32 },
    Answer(String),
}

#[derive(Clone, Debug)]
pub struct Branch {
    pub effects: Vec<Event>,
    pub target: Target,
}

#[derive(Clone, Debug)]
pub struct AtWill {
    pub label: String,
    pub in_fights: bool,
    pub event: Event,
}

#[derive(Clone, Debug)]
pub struct Fight {
    pub foes: Vec<Foe>,
    pub method: Method,
    pub win: Target,
    pub flee: Option<Target>,
    pub lose: Option<Target>,
    pub flight_damage: i32,
    pub together: bool,
    pub flee_after: i32,
    /// What the player adds to their rolls.
    pub attack: Option<Slot>,
    pub flee_takes_round: bool,
    /// The statistic rolled against when fleeing. With none, the damage is certain.
    pub flight: Option<Slot>,
    pub luck: Option<Slot>,
    pub needs: Vec<Flag>,
    pub adjustments: Vec<(Adjustment, Modifier)>,
    pub choices: Vec<AtWill>,
    pub triggers: Vec<(Trigger, Event)>,
    /// Rounds past this one are all alike, and are not counted.
    pub last_counted_round: i32,
    pub last_counted_wound: i32,
}

/// How a round is settled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Method {
    /// By two dice on the fight's own table.
    Table(Table),
    Opposed,
    /// By the difference in skill and one roll, on the book's table.
    Ratio,
}

#[derive(Clone, Debug)]
pub struct Foe {
    pub name: String,
    pub skill: i32,
    pub life: i32,
    pub wounds: Option<Slot>,
}

/// One entry of a price list.
#[derive(Clone, Debug)]
pub struct Trade {
    pub item: String,
    pub price: i32,
    /// The player is the seller.
    pub sells: bool,
}
