//! The quest's things as the engine uses them, and all that changes in a game.

use super::body::Body;
use crate::games::quest::format::{RecordText, Roster};
use crate::games::quest::grid::Cell;
use crate::games::quest::world::World;
use crate::play::Luck;

/// What every monster of one letter is like.
pub(super) struct Breed {
    pub entry: RecordText,
    pub name: String,
    pub body: Body,
    pub poll: i64,
    pub strength: i64,
    pub is_target: bool,
}

impl Breed {
    pub(crate) fn new(world: &World, entry: &RecordText) -> Self {
        Self {
            name: entry.name(),
            body: Body::of_monster(entry),
            poll: entry.number("poll"),
            strength: entry.number("strength"),
            is_target: world.is_target(entry),
            entry: entry.clone(),
        }
    }
}

/// An object as the file describes it.
pub(super) struct Object {
    pub name: String,
    pub cell: Option<Cell>,
    pub strength: i64,
    pub defence: i64,
    pub health: i64,
    pub worth: i64,
    /// The durability that mending can bring it to.
    pub soundest: i64,
    pub is_target: bool,
    /// It has strength and charges but no durability, as a wand has, and so is never swung.
    pub is_only_fired: bool,
    pub new: Item,
}

impl Object {
    pub(crate) fn all(world: &World) -> Vec<Self> {
        let object = |entry: &RecordText| {
            let number = |key| entry.number(key);
            let (health, charges) = (number("health"), number("charges").max(0));
            let is_charged = charges > 0 || number("max charges") > 0;
            let wears = number("durability") > 0 || number("max durability") > 0;
            Self {
                name: entry.name(),
                cell: entry.cell(),
                strength: number("strength"),
                defence: number("defence"),
                health,
                worth: number("worth"),
                soundest: number("max durability").max(number("durability")),
                is_target: world.is_target(entry),
                is_only_fired: is_charged && !wears,
                new: Item {
                    place: Place::Floor,
                    durability: wears.then(|| number("durability").max(0)),
                    charges: if is_charged { charges } else { (health != 0).into() },
                },
            }
        };
        world.entries(Roster::Objects).iter().map(object).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Floor,
    Carried,
    Gone,
}

/// An object as it is now.
#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub place: Place,
    /// `None` never wears.
    pub durability: Option<i64>,
    pub charges: i64,
}

#[derive(Clone, Debug)]
pub(super) struct Monster {
    pub breed: usize,
    pub cell: Cell,
    pub body: Body,
    /// The turns that it has spent beside the player since it last attacked.
    pub waited: i64,
    pub has_noticed: bool,
}

#[derive(Clone, Debug)]
pub struct State {
    pub(super) luck: Luck,
    /// `None` when the map has nowhere to start.
    pub(super) cell: Option<Cell>,
    /// The area last stood in, and whether each has been.
    pub(super) area: usize,
    pub(super) seen: Vec<bool>,
    pub(super) body: Body,
    pub(super) open: [bool; 10],
    /// The living ones. Of those beside the player, the first is the one faced.
    pub(super) monsters: Vec<Monster>,
    pub(super) items: Vec<Item>,
    pub(super) gold: i64,
    pub(super) experience: i64,
    pub(super) worth: i64,
    pub(super) has_won: bool,
}

impl State {
    pub(super) fn here(&self) -> Cell {
        self.cell.unwrap_or_default()
    }

    /// The monsters beside the player.
    pub(super) fn foes(&self) -> impl Iterator<Item = usize> {
        (0..self.monsters.len()).filter(|&at| self.monsters[at].cell.distance(self.here()) == 1)
    }

    pub(super) fn has_monster_at(&self, cell: Cell) -> bool {
        self.monsters.iter().any(|monster| monster.cell == cell)
    }

    pub(super) fn carried(&self) -> impl Iterator<Item = usize> {
        (0..self.items.len()).filter(|&at| self.items[at].place == Place::Carried)
    }
}
