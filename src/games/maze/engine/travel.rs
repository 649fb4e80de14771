//! Walking from room to room, and rising and sinking between levels.

use std::sync::Arc;

use super::state::{Stage, Turn};
use crate::games::maze::level::Level;
use crate::games::maze::realm::DEXTERITY;
use crate::play::{Direction, Tone};

impl Turn<'_> {
    pub(crate) fn walk(&mut self, way: Direction) {
        let level = &self.state.level;
        match level.plan.through(level.here, way) {
            _ if self.state.is_in_town() => self.refuse("The only way out of town is down."),
            Some(room) => {
                self.mend(DEXTERITY);
                self.go_to(room);
            }
            None => (self.log).tell(Tone::Plain, || format!("A wall bars the way {}.", way.name())),
        }
    }

    pub(crate) fn go_to(&mut self, room: usize) {
        self.state.level.move_player(room);
        self.describe_room();
    }

    pub(crate) fn rise(&mut self) {
        match self.state.level.depth {
            _ if self.state.is_in_town() => self.refuse("There is only sky above the town."),
            1 => {
                self.leave_level();
                self.enter_town();
            }
            depth => self.change_level(depth - 1),
        }
    }

    pub(crate) fn sink(&mut self) {
        if self.state.is_in_town() {
            return self.enter_level();
        }
        let (rules, depth) = (&self.realm.rules, self.state.level.depth + 1);
        let (needed, held) = (rules.experience_to_enter(depth), self.state.hero.experience);
        if held >= needed {
            return self.change_level(depth);
        }
        self.log.tell(Tone::Plain, || {
            let place = rules.depth_name(depth);
            format!("The way to {place} opens at {needed} experience. You have {held}.")
        });
    }

    fn leave_level(&mut self) {
        let (realm, state) = (self.realm, &mut *self.state);
        for object in state.level.give_up_lost() {
            state.second_hand.add(object, 1);
            self.log.tell(Tone::Plain, || {
                let (town, name) = (&realm.town.name, &realm.objects[object].name);
                format!("{town} reclaims the {name} that you lost, and puts it up for sale.")
            });
        }
        state.level.settle(&mut state.luck);
        state.target = None;
    }

    fn change_level(&mut self, depth: i64) {
        self.leave_level();
        let state = &mut *self.state;
        let known = state.elsewhere.remove(&depth).map(Arc::unwrap_or_clone);
        let level = known.unwrap_or_else(|| Level::generate(self.realm, state.seed, depth));
        let left = std::mem::replace(&mut state.level, level);
        state.elsewhere.insert(left.depth, Arc::new(left));
        self.enter_level();
    }

    pub(crate) fn enter_level(&mut self) {
        self.state.stage = Stage::Maze;
        let (depth, seed) = (self.state.level.depth, self.state.seed);
        self.log.enter(|| {
            let place = self.realm.rules.depth_name(depth);
            let prose = format!("You are {place} down, on level {depth} of maze {seed}.");
            (place, prose)
        });
        self.describe_room();
    }

    /// The map shows the exits, so an empty room needs no words.
    fn describe_room(&mut self) {
        let (realm, level) = (self.realm, &self.state.level);
        for creature in level.company() {
            self.log.show(|| creature.announced(realm, "is here."));
        }
        if level.lying_in(level.here).next().is_some() {
            self.log.tell(Tone::Good, || {
                let names = level.lying_in(level.here).map(|loot| loot.thing.name(realm));
                format!("On the floor: {}.", names.collect::<Vec<_>>().join(", "))
            });
        }
    }
}
