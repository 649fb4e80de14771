//! One moment of a game, and what can be done in it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::hero::Hero;
use super::verb::Verb;
use crate::games::maze::level::{Id, Level};
use crate::games::maze::realm::{Attributes, Realm};
use crate::kind::tabletop::Inventory;
use crate::play::{Direction, Log, Luck};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub luck: Luck,
    /// Tells this game from others in the hall of fame.
    pub game: i64,
    /// With a depth, it decides a level.
    pub seed: i64,
    pub stage: Stage,
    /// With how it came about, such as "slain by the Imp at 50 feet".
    pub ending: Option<(Ending, String)>,
    pub hero: Hero,
    /// The level that the player is on, or will next enter from above ground.
    pub level: Level,
    /// The other levels that have been entered, by depth.
    pub elsewhere: BTreeMap<i64, Arc<Level>>,
    pub menu: Option<Menu>,
    /// The monster that was last struck.
    pub target: Option<Id>,
    /// What the town has for sale beside its stock.
    pub second_hand: Inventory,
    pub shows_hall: bool,
    /// The game was started in the town.
    pub starts_in_town: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    Points(Sharing),
    Classes(Sharing),
    Town,
    Maze,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sharing {
    pub highlighted: usize,
    pub added: Attributes<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Died,
    Retired,
    Quit,
}

/// Its entries keep their numbers while it is open, whatever happens to what they name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Menu {
    pub verb: Verb,
    pub entries: Vec<Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Create(Creation),
    Say(Verb),
    Do(Deed),
    CloseMenu,
    Wait,
    Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Creation {
    AddPoint,
    RemovePoint,
    Highlight(Direction),
    AddTheRest,
    ToClasses,
    ToPoints,
    Class(usize),
}

/// A command together with what it is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Take(Id),
    TakeAll,
    Fight(Id),
    /// Strikes the monster that was last struck, or else an enemy.
    FightOn,
    Cast(usize),
    Drink(usize),
    Use(usize),
    Open(usize),
    Equip(usize),
    Drop(usize),
    Buy(usize),
    Sell(usize),
    /// Buys this much experience.
    Trade(i64),
    Rename,
    Retire,
    Quit,
}

/// A step under way.
pub(crate) struct Turn<'a> {
    pub realm: &'a Realm,
    pub state: &'a mut State,
    pub log: &'a mut Log,
}

impl State {
    pub(crate) fn is_in_town(&self) -> bool {
        self.stage == Stage::Town
    }

    pub(crate) fn is_in_maze(&self) -> bool {
        self.stage == Stage::Maze
    }

    pub(crate) fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    pub(crate) fn is_threatened(&self, realm: &Realm) -> bool {
        self.is_in_maze() && self.level.company().any(|own| own.is_hostile(realm))
    }

    pub(crate) fn whereabouts(&self, realm: &Realm) -> String {
        if self.is_in_town() {
            format!("in {}", realm.town.name)
        } else {
            format!("at {}", realm.rules.depth_name(self.level.depth))
        }
    }
}
