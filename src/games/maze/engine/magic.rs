//! Spells and staffs.

use super::combat::times;
use super::state::Turn;
use crate::games::maze::realm::{INTELLIGENCE, Power};
use crate::kind::tabletop::Roll;
use crate::play::Tone;

const MOST_STRIKES: i64 = 100;

/// One working of a spell or a staff.
struct Working<'a> {
    name: &'a str,
    power: Power,
    strikes: i64,
    amount: Roll,
    /// The intelligence behind its damage. A staff has the usual.
    force: i64,
}

impl Turn<'_> {
    pub(crate) fn cast(&mut self, spell: usize) {
        let (own, rules) = (&self.realm.spells[spell], &self.realm.rules);
        if own.mana > self.state.hero.mana.left {
            return self.refuse("You have too little mana for that.");
        } else if let Some(why) = self.hindrance(own.power) {
            return self.refuse(why);
        }
        let hero = &mut self.state.hero;
        hero.mana.change(-own.mana);
        if !self.state.luck.percent(hero.spell_chance(rules)) {
            return self.log.tell(Tone::Bad, || format!("Your {} fizzles.", own.name));
        }
        let force = hero.attributes[INTELLIGENCE];
        self.work(&Working {
            name: &own.name,
            power: own.power,
            strikes: own.strikes,
            amount: own.amount,
            force,
        });
    }

    pub(crate) fn use_staff(&mut self, staff: usize) {
        let own = &self.realm.objects[staff];
        if let Some(why) = self.hindrance(own.power) {
            return self.refuse(why);
        }
        let working = Working {
            name: &own.name,
            power: own.power,
            strikes: own.attack,
            amount: own.damage,
            force: self.realm.rules.usual_attribute,
        };
        if self.state.luck.percent(own.backfires) {
            let damage = self.damage_of(&working);
            (self.log).tell(Tone::Bad, || format!("The {} turns on you for {damage}!", own.name));
            self.wound(damage, &own.name);
        } else {
            self.work(&working);
        }
        if !self.state.is_over() && self.state.luck.percent(own.crumbles) {
            self.state.hero.part_with(staff);
            (self.log).tell(Tone::Plain, || format!("The {} crumbles to dust.", own.name));
        }
    }

    fn hindrance(&self, power: Power) -> Option<&'static str> {
        if power != Power::Healing && self.state.is_in_town() {
            Some("Only healing magic works in the town.")
        } else if power.harms() && self.state.first_foe(self.realm).is_none() {
            Some("There is nothing here to aim it at.")
        } else {
            None
        }
    }

    fn damage_of(&mut self, working: &Working) -> i64 {
        let (rules, luck) = (&self.realm.rules, &mut self.state.luck);
        let blow = |_| rules.scaled(working.amount.roll(luck), working.force);
        (0..working.strikes.clamp(1, MOST_STRIKES)).map(blow).sum()
    }

    fn work(&mut self, working: &Working) {
        let (name, state) = (working.name, &mut *self.state);
        match working.power {
            Power::Fire | Power::Storm => self.blast(working),
            Power::Healing => {
                let healed = state.hero.life.change(working.amount.roll(&mut state.luck).max(0));
                (self.log).tell(Tone::Good, || format!("Your {name} heals you by {healed}."));
            }
            Power::Teleport => {
                let room = state.level.far_room(&mut state.luck);
                (self.log).tell(Tone::Good, || format!("Your {name} sets you down elsewhere."));
                self.go_to(room);
            }
            Power::Mapping => {
                state.level.reveal(self.realm);
                (self.log).tell(Tone::Good, || format!("Your {name} shows you the whole level."));
            }
        }
    }

    fn blast(&mut self, working: &Working) {
        let realm = self.realm;
        let first = self.state.first_foe(realm).map(|foe| foe.id);
        let is_hit = |id| working.power == Power::Storm || first == Some(id);
        let hit = self.state.level.company().filter(|foe| is_hit(foe.id));
        for (id, foe) in hit.map(|foe| (foe.id, foe.name(realm))).collect::<Vec<_>>() {
            let damage = self.damage_of(working);
            self.log.tell(Tone::Plain, || {
                let (name, often) = (working.name, times(working.strikes.min(MOST_STRIKES)));
                format!("Your {name} strikes the {foe}{often} for {damage}.")
            });
            self.harm(id, damage);
        }
    }
}
