//! The player's blows, and what comes of them.

use super::state::{State, Turn};
use crate::games::maze::level::{Creature, Id};
use crate::games::maze::realm::{Realm, STRENGTH};
use crate::play::Tone;

/// Such as "twice", or nothing for once.
pub(crate) fn times(count: i64) -> String {
    match count {
        ..=1 => String::new(),
        2 => " twice".into(),
        _ => format!(" {count} times"),
    }
}

impl State {
    /// The monster last struck, or else an enemy, or else any that is here.
    pub(crate) fn first_foe(&self, realm: &Realm) -> Option<&Creature> {
        let company = self.level.company().filter(|_| self.is_in_maze());
        company.min_by_key(|own| (self.target != Some(own.id), !own.is_hostile(realm)))
    }
}

impl Turn<'_> {
    pub(crate) fn fight(&mut self, id: Option<Id>) {
        let (realm, rules, state) = (self.realm, &self.realm.rules, &mut *self.state);
        let Some(foe) = state.level.company().find(|own| Some(own.id) == id) else {
            return self.refuse("It has left the room.");
        };
        let (hero, luck) = (&state.hero, &mut state.luck);
        let defence = realm.monsters[foe.monster].defence + foe.strayed;
        let chance = rules.chance_to_hit(hero.attack(realm), defence);
        let rate = hero.strike_rate(rules);
        let strikes = rate / 100 + i64::from(luck.percent(rate % 100));
        let hits = (0..strikes).filter(|_| luck.percent(chance)).count() as i64;
        let blow = |_| rules.scaled(hero.damage(realm).roll(luck), hero.attributes[STRENGTH]);
        let damage = (0..hits).map(blow).sum();
        let name = foe.name(realm);
        self.log.tell(Tone::Plain, || match hits {
            0 => format!("You miss the {name}."),
            _ => format!("You hit the {name}{} for {damage}.", times(hits)),
        });
        let id = foe.id;
        self.harm(id, damage);
    }

    /// Even a miss makes an enemy.
    pub(crate) fn harm(&mut self, id: Id, damage: i64) {
        let (realm, creatures) = (self.realm, &mut self.state.level.creatures);
        let Some(index) = creatures.iter().position(|own| own.id == id) else {
            return;
        };
        let foe = &mut creatures[index];
        self.state.target = Some(id);
        foe.life = foe.life.saturating_sub(damage);
        if foe.life <= 0 {
            let dead = creatures.remove(index);
            return self.reward(dead);
        }
        let before = (foe.alignment, foe.is_hostile(realm));
        if !foe.is_provoked {
            foe.alignment = foe.nature(realm).when_struck.unwrap_or(foe.alignment);
            foe.is_provoked = true;
        }
        if before != (foe.alignment, true) {
            self.log.show(|| foe.announced(realm, "turns on you!"));
        }
    }

    fn reward(&mut self, dead: Creature) {
        let (realm, own) = (self.realm, &self.realm.monsters[dead.monster]);
        let points = realm.rules.grown(own.experience, dead.strayed);
        self.log.tell(Tone::Good, || {
            let names: Vec<_> = dead.loot.iter().map(|loot| loot.thing.name(realm)).collect();
            let death = format!("The {} dies. You gain {points} experience.", own.name);
            match names[..] {
                [] => death,
                _ => format!("{death} It drops: {}.", names.join(", ")),
            }
        });
        let dropped = dead.loot.into_iter().map(|loot| (dead.room, loot));
        self.state.level.floor.extend(dropped);
        self.learn(points);
    }
}
