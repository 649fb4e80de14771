//! What the monsters do with each tick.

use super::combat::times;
use super::state::Turn;
use crate::games::maze::level::{Creature, Thing, opposite};
use crate::games::maze::realm::Realm;
use crate::play::{Direction, Ink, Screen, Tone};

impl Creature {
    /// A sentence about it, with its name in the colour of its alignment.
    pub(crate) fn announced(&self, realm: &Realm, news: &str) -> Screen {
        let (nature, mut line) = (self.nature(realm), Screen::default());
        line.write(self.name(realm), nature.ink, Ink::Black);
        line.write(&format!(" ({}) {news}", nature.name), Ink::Grey, Ink::Black);
        line
    }
}

impl Turn<'_> {
    pub(crate) fn let_monsters_act(&mut self) {
        let realm = self.realm;
        for index in 0..self.state.level.creatures.len() {
            let creature = &mut self.state.level.creatures[index];
            creature.wait -= 1;
            if creature.wait <= 0 && self.state.ending.is_none() {
                creature.wait = realm.monsters[creature.monster].pace;
                self.act(index);
            }
        }
        let (level, luck) = (&mut self.state.level, &mut self.state.luck);
        let has_room = (level.creatures.len() as i64) < realm.rules.monsters;
        if has_room && luck.die(realm.rules.arrivals) == 1 {
            level.admit(realm, luck);
        }
    }

    fn act(&mut self, index: usize) {
        let (level, luck) = (&self.state.level, &mut self.state.luck);
        let own = &level.creatures[index];
        let (nature, distance) = (own.nature(self.realm), level.distances[own.room]);
        let is_here = distance == 0;
        if is_here && (own.is_provoked || luck.percent(nature.attacks)) {
            self.attack(index);
        } else if level.lying_in(own.room).next().is_some() && luck.percent(nature.takes) {
            self.gather(index);
        } else if is_here && luck.percent(nature.robs) {
            self.rob(index);
        } else if is_here && own.is_hostile(self.realm) {
            // It bides its time.
        } else if distance as i64 <= self.realm.rules.scent && luck.percent(nature.hunts) {
            let nearer =
                (level.plan.exits(own.room)).find(|exit| level.distances[exit.1] < distance);
            self.step(index, nearer);
        } else if luck.percent(nature.wanders) {
            self.wander(index);
        }
    }

    fn wander(&mut self, index: usize) {
        let level = &self.state.level;
        let exits: Vec<_> = level.plan.exits(level.creatures[index].room).collect();
        let exit = self.state.luck.pick(&exits).copied();
        self.step(index, exit);
    }

    fn step(&mut self, index: usize, exit: Option<(Direction, usize)>) {
        let Some((way, room)) = exit else { return };
        let (realm, here) = (self.realm, self.state.level.here);
        let own = &mut self.state.level.creatures[index];
        if std::mem::replace(&mut own.room, room) == here {
            let news = || format!("The {} leaves to the {}.", own.name(realm), way.name());
            self.log.tell(Tone::Plain, news);
        } else if room == here {
            // It comes in ready, so that a slow hand is punished.
            own.wait = (own.wait + 1) / 2;
            let from = opposite(way).name();
            (self.log).show(|| own.announced(realm, &format!("comes in from the {from}.")));
        }
    }

    fn attack(&mut self, index: usize) {
        let (realm, luck) = (self.realm, &mut self.state.luck);
        let creature = &self.state.level.creatures[index];
        let (own, strayed) = (&realm.monsters[creature.monster], creature.strayed);
        let defence = self.state.hero.defence(realm);
        let chance = realm.rules.chance_to_hit(own.attack + strayed, defence);
        let hits = (0..own.strikes).filter(|_| luck.percent(chance)).count() as i64;
        let blow = |_| realm.rules.grown(own.damage.roll(luck), strayed).max(0);
        let (name, damage) = (&own.name, (0..hits).map(blow).sum());
        if hits == 0 {
            return self.log.tell(Tone::Plain, || format!("The {name} misses you."));
        }
        (self.log).tell(Tone::Bad, || format!("The {name} hits you{} for {damage}.", times(hits)));
        self.wound(damage, name);
    }

    fn gather(&mut self, index: usize) {
        let (realm, level) = (self.realm, &mut self.state.level);
        let own = &mut level.creatures[index];
        let (room, before) = (own.room, own.loot.len());
        let taken = level.floor.extract_if(.., |lying| lying.0 == room);
        own.loot.extend(taken.map(|(_, loot)| loot));
        if room == level.here {
            self.log.tell(Tone::Bad, || {
                let taken = own.loot[before..].iter().map(|loot| loot.thing.name(realm));
                let names = taken.collect::<Vec<_>>().join(", ");
                format!("The {} snatches up: {names}.", own.name(realm))
            });
        }
    }

    /// Nothing in use can be stolen.
    fn rob(&mut self, index: usize) {
        let (realm, hero, level) = (self.realm, &mut self.state.hero, &mut self.state.level);
        let spare: Vec<_> = hero.pack.things().filter(|&own| hero.has_spare(own)).collect();
        let Some(&object) = self.state.luck.pick(&spare) else {
            return;
        };
        hero.part_with(object);
        let loot = level.loot(Thing::Object(object), true);
        let thief = &mut level.creatures[index];
        thief.loot.push(loot);
        let name = &realm.objects[object].name;
        (self.log).tell(Tone::Bad, || format!("The {} steals your {name}!", thief.name(realm)));
        self.wander(index);
    }
}
