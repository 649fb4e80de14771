//! Getting about: steps, rooms, switches and objects.

use rustc_hash::FxHashMap;

use super::state::{Place, State};
use super::{Dungeon, room_screen};
use crate::games::quest::format::Roster;
use crate::games::quest::grid::{Cell, Tile};
use crate::play::{Direction, Log, Tone};

impl Dungeon {
    pub(super) fn walk(&self, state: &mut State, direction: Direction, log: &mut Log) {
        state.cell = Some(state.here().towards(direction));
        self.enter_area(state, log);
        self.look(state, log);
    }

    pub(super) fn enter_area(&self, state: &mut State, log: &mut Log) {
        if let Some(area) = self.world.plan.area(state.here()).filter(|&area| area != state.area) {
            (state.area, state.seen[area]) = (area, true);
            log.enter(|| (self.outline.name(area).into(), String::new()));
        }
    }

    /// Tells what is at the player's cell.
    pub(super) fn look(&self, state: &State, log: &mut Log) {
        let here = state.here();
        if let Some(&room) = self.rooms.get(&here) {
            let room = &self.world.entries(Roster::Rooms)[room];
            log.show(|| room_screen(room, |cell| self.is_open(state, cell)));
        }
        if let Tile::Switch(door) = self.world.grid().tile(here)
            && !state.open[usize::from(door)]
        {
            log.tell(Tone::Plain, || "There is a switch here.".into());
        }
        for (object, item) in self.objects.iter().zip(&state.items) {
            if item.place == Place::Floor && object.cell == Some(here) {
                log.tell(Tone::Plain, || format!("You see: {}.", object.name));
            }
        }
    }

    pub(super) fn throw(&self, state: &mut State, door: u8, log: &mut Log) {
        state.open[usize::from(door)] = true;
        let door = Tile::Door(door);
        log.tell(Tone::Good, || match self.world.grid().find(door).next() {
            Some(_) => format!("You throw the switch, and {door} grinds open."),
            None => "You throw the switch, and nothing stirs.".into(),
        });
    }

    pub(super) fn pick_up(&self, state: &mut State, at: usize, log: &mut Log) {
        let object = &self.objects[at];
        state.items[at].place = Place::Carried;
        state.worth += object.worth;
        log.tell(Tone::Good, || format!("You take: {}.", self.item_label(state, at)));
        if object.is_target {
            self.win(state, log);
        }
    }

    pub(super) fn apply(&self, state: &mut State, at: usize, log: &mut Log) {
        let (name, health) = (&self.objects[at].name, self.objects[at].health);
        state.body.heal(health, &self.whole);
        let (tone, verb) = if health > 0 { (Tone::Good, "heals") } else { (Tone::Bad, "hurts") };
        log.tell(tone, || format!("{name} {verb} every part of you by {}.", health.abs()));
        self.spend_charge(state, at, log);
    }

    /// An empty object is thrown away, unless it is still a weapon or armour.
    pub(super) fn spend_charge(&self, state: &mut State, at: usize, log: &mut Log) {
        let (object, item) = (&self.objects[at], &mut state.items[at]);
        item.charges -= 1;
        let is_gear = object.defence > 0 || (object.strength > 0 && !object.is_only_fired);
        if item.charges == 0 && !is_gear {
            item.place = Place::Gone;
            log.tell(Tone::Plain, || format!("{} is used up.", object.name));
        }
    }

    /// How many steps from `from` each cell is, up to `most`. Monsters are not in the way.
    pub(super) fn steps_from(&self, state: &State, from: Cell, most: i64) -> FxHashMap<Cell, i64> {
        let mut steps = FxHashMap::from_iter([(from, 0)]);
        let (mut ring, mut count) = (vec![from], 0);
        while !ring.is_empty() && count < most {
            count += 1;
            ring = ring.iter().flat_map(|cell| cell.neighbours()).collect();
            ring.retain(|&cell| {
                self.is_open(state, cell)
                    && !steps.contains_key(&cell)
                    && steps.insert(cell, count).is_none()
            });
        }
        steps
    }
}
