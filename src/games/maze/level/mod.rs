//! One level of the maze: its rooms, and what a seed and a depth put in them.

mod map;
mod plan;

pub(crate) use map::{KEY, symbol};
pub(crate) use plan::opposite;

use super::realm::{Alignment, Realm};
use crate::play::{Glyph, Luck};
use plan::Plan;

/// No monster appears within this many steps of the player, where there is room.
const BREATHING_SPACE: usize = 3;
/// Odd, so that two mazes share no level.
const MAZE_STRIDE: u64 = 0x9E37_79B9_7F4A_7C15;

/// Tells a monster or a thing from the others of its level, for as long as it lasts.
pub(crate) type Id = u32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub depth: i64,
    pub plan: Plan,
    /// Where the player stands, or will arrive.
    pub here: usize,
    /// Each room's distance from there.
    pub distances: Vec<usize>,
    pub creatures: Vec<Creature>,
    /// What lies about, and in which room.
    pub floor: Vec<(usize, Loot)>,
    /// Each room as the player last saw it.
    seen: Vec<Option<Glyph>>,
    last_id: Id,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Creature {
    pub id: Id,
    pub monster: usize,
    pub alignment: usize,
    pub room: usize,
    pub life: i64,
    pub full_life: i64,
    /// How many levels it is below its shallowest.
    pub strayed: i64,
    /// The ticks until it acts.
    pub wait: i64,
    pub is_provoked: bool,
    pub loot: Vec<Loot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loot {
    pub id: Id,
    pub thing: Thing,
    /// The player dropped it or was robbed of it, so the town will reclaim it.
    pub was_owned: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Gold(i64),
    Object(usize),
}

impl Thing {
    pub(crate) fn name(self, realm: &Realm) -> String {
        match self {
            Self::Gold(gold) => format!("{gold} gold"),
            Self::Object(object) => realm.objects[object].name.clone(),
        }
    }

    pub(crate) fn weight(self, realm: &Realm) -> i64 {
        match self {
            Self::Gold(_) => 0,
            Self::Object(object) => realm.objects[object].weight,
        }
    }
}

impl Creature {
    pub(crate) fn name<'a>(&self, realm: &'a Realm) -> &'a str {
        &realm.monsters[self.monster].name
    }

    pub(crate) fn nature<'a>(&self, realm: &'a Realm) -> &'a Alignment {
        &realm.alignments[self.alignment]
    }

    pub(crate) fn is_hostile(&self, realm: &Realm) -> bool {
        self.is_provoked || self.nature(realm).attacks > 0
    }
}

impl Level {
    /// The walls are dug first, so that editing a table never moves them.
    pub(crate) fn generate(realm: &Realm, seed: i64, depth: i64) -> Self {
        let own_seed = (seed as u64).wrapping_mul(MAZE_STRIDE);
        let luck = &mut Luck::seeded(own_seed.wrapping_add(depth as u64));
        let rules = &realm.rules;
        let plan = Plan::dig(rules.columns, rules.rows, rules.loops, luck);
        let here = plan.any_room(luck);
        let mut level = Self {
            depth,
            here,
            distances: plan.distances(here),
            creatures: Vec::new(),
            floor: Vec::new(),
            seen: vec![None; plan.rooms()],
            last_id: 0,
            plan,
        };
        // Each thing has its own share of the rooms, so that no long walk goes unrewarded.
        let rooms = level.plan.rooms() as i64;
        for thing in 0..rules.things {
            let room = (thing * rooms + luck.die(rooms) - 1) / rules.things;
            level.strew(realm, room as usize, luck);
        }
        (0..rules.monsters).for_each(|_| level.admit(realm, luck));
        level
    }

    /// Gold stands in for a sort of which nothing is found this high up.
    fn strew(&mut self, realm: &Realm, room: usize, luck: &mut Luck) {
        let Some(find) = luck.weighted(&realm.finds, |find| find.chance) else {
            return;
        };
        let objects = find.sort.map(|sort| realm.objects_at(sort, self.depth));
        let thing = match luck.weighted(&objects.unwrap_or_default(), |own| own.1) {
            Some(&(object, _)) => Thing::Object(object),
            None => {
                let gold = realm.rules.gold.roll(luck);
                Thing::Gold(realm.rules.grown(gold, self.depth - 1).max(1))
            }
        };
        let lying = (room, self.loot(thing, false));
        self.floor.push(lying);
    }

    /// Lets in one more of this depth's monsters, away from the player.
    pub(crate) fn admit(&mut self, realm: &Realm, luck: &mut Luck) {
        if let Some(&(monster, _)) = luck.weighted(&realm.monsters_at(self.depth), |own| own.1) {
            let room = self.far_room(luck);
            self.place(realm, monster, room, luck);
        }
    }

    pub(crate) fn place(&mut self, realm: &Realm, monster: usize, room: usize, luck: &mut Luck) {
        let own = &realm.monsters[monster];
        let Some(alignment) = own.alignment else {
            return;
        };
        let strayed = (self.depth - own.range.shallowest).max(0);
        let life = realm.rules.grown(own.hit_points.roll(luck), strayed).max(1);
        let gold = realm.rules.grown(own.gold.roll(luck), strayed);
        let object = own.carries.filter(|_| luck.percent(own.carry_chance));
        let things = [(gold > 0).then_some(Thing::Gold(gold)), object.map(Thing::Object)];
        let loot = things.into_iter().flatten();
        let creature = Creature {
            loot: loot.map(|thing| self.loot(thing, false)).collect(),
            id: self.new_id(),
            monster,
            alignment,
            room,
            life,
            full_life: life,
            strayed,
            wait: own.pace + luck.die(own.pace),
            is_provoked: false,
        };
        self.creatures.push(creature);
    }

    fn new_id(&mut self) -> Id {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }

    pub(crate) fn loot(&mut self, thing: Thing, was_owned: bool) -> Loot {
        Loot { id: self.new_id(), thing, was_owned }
    }

    pub(crate) fn far_room(&self, luck: &mut Luck) -> usize {
        let farthest = self.distances.iter().copied().max().unwrap_or(0);
        let is_far = |&room: &usize| self.distances[room] >= BREATHING_SPACE.min(farthest);
        let far: Vec<_> = (0..self.plan.rooms()).filter(is_far).collect();
        luck.pick(&far).copied().unwrap_or(self.here)
    }

    /// While the player is away, the monsters heal and go their ways.
    pub(crate) fn settle(&mut self, luck: &mut Luck) {
        for index in 0..self.creatures.len() {
            let room = self.far_room(luck);
            let creature = &mut self.creatures[index];
            (creature.room, creature.life) = (room, creature.full_life);
        }
    }

    /// Removes the objects that the player has lost here.
    pub(crate) fn give_up_lost(&mut self) -> Vec<usize> {
        let lying = self.floor.extract_if(.., |(_, loot)| loot.was_owned);
        let mut lost: Vec<_> = lying.map(|(_, loot)| loot).collect();
        for creature in &mut self.creatures {
            lost.extend(creature.loot.extract_if(.., |loot| loot.was_owned));
        }
        let object = |loot: Loot| match loot.thing {
            Thing::Object(object) => Some(object),
            Thing::Gold(_) => None,
        };
        lost.into_iter().filter_map(object).collect()
    }

    pub(crate) fn move_player(&mut self, room: usize) {
        self.here = room;
        self.distances = self.plan.distances(room);
    }

    /// The monsters in the player's room.
    pub(crate) fn company(&self) -> impl Iterator<Item = &Creature> + Clone {
        (self.creatures.iter()).filter(|creature| creature.room == self.here)
    }

    pub(crate) fn lying_in(&self, room: usize) -> impl Iterator<Item = &Loot> + Clone {
        let here = self.floor.iter().filter(move |lying| lying.0 == room);
        here.map(|(_, loot)| loot)
    }

    pub(crate) fn has_seen(&self, room: usize) -> bool {
        self.seen[room].is_some()
    }
}
