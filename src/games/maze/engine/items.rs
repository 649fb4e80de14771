//! Taking, dropping, wearing, drinking and opening.

use super::state::Turn;
use crate::games::maze::level::{Id, Thing};
use crate::games::maze::realm::{ATTRIBUTES, Brew, Sort};
use crate::play::Tone;

impl Turn<'_> {
    pub(crate) fn pick_up(&mut self, id: Id) {
        let level = &mut self.state.level;
        let found = level.lying_in(level.here).find(|loot| loot.id == id);
        let Some(thing) = found.map(|loot| loot.thing) else {
            return self.refuse("Too late: it is gone.");
        };
        let can_lift = self.state.hero.can_lift(thing.weight(self.realm), self.realm);
        level.floor.retain(|(_, loot)| loot.id != id || !can_lift);
        match thing {
            Thing::Object(object) if can_lift => self.gain(object, "You take"),
            Thing::Object(object) => self.too_heavy(object),
            Thing::Gold(gold) => {
                self.state.hero.purse.earn(gold);
                self.log.tell(Tone::Good, || format!("You take {gold} gold."));
            }
        }
    }

    pub(crate) fn pick_up_all(&mut self) {
        let level = &self.state.level;
        let ids: Vec<_> = level.lying_in(level.here).map(|loot| loot.id).collect();
        if ids.is_empty() {
            self.refuse("Too late: it is all gone.");
        }
        ids.into_iter().for_each(|id| self.pick_up(id));
    }

    /// Puts an object in the pack, and says what to do with it.
    pub(crate) fn gain(&mut self, object: usize, how: &str) {
        let own = &self.realm.objects[object];
        self.state.hero.pack.add(object, 1);
        let advice = match own.sort {
            _ if self.state.hero.using(own.sort, self.realm).is_some() => "",
            Sort::Weapon => " WIELD it to fight with it.",
            Sort::Shield => " SHIELD takes it in hand.",
            Sort::Armour => " WEAR it to be safer.",
            Sort::Chest => " OPEN it if you dare.",
            Sort::Gem | Sort::Treasure if own.price > 0 => " The town will buy it.",
            _ => "",
        };
        (self.log).tell(Tone::Good, || format!("{how} the {}.{advice}", own.name));
    }

    pub(crate) fn too_heavy(&mut self, object: usize) {
        let (realm, hero, own) = (self.realm, &self.state.hero, &self.realm.objects[object]);
        self.log.tell(Tone::Bad, || {
            let (load, most) = (hero.load(realm), hero.most_load(&realm.rules));
            let (name, weight) = (&own.name, own.weight);
            format!("The {name} weighs {weight}, and you already carry {load} of {most}.")
        });
    }

    pub(crate) fn drop(&mut self, object: usize) {
        let name = &self.realm.objects[object].name;
        self.state.hero.part_with(object);
        self.log.tell(Tone::Plain, || format!("You drop the {name}."));
        self.put_down(object);
    }

    /// In the town, it is reclaimed at once.
    fn put_down(&mut self, object: usize) {
        if self.state.is_in_town() {
            return self.state.second_hand.add(object, 1);
        }
        let level = &mut self.state.level;
        let lying = (level.here, level.loot(Thing::Object(object), true));
        level.floor.push(lying);
    }

    pub(crate) fn equip(&mut self, object: usize) {
        let own = &self.realm.objects[object];
        let Some(slot) = own.sort.slot() else { return };
        self.state.hero.in_use[slot] = Some(object);
        let verb = ["wield", "take up", "put on"][slot];
        (self.log).tell(Tone::Good, || format!("You {verb} the {}.", own.name));
    }

    /// The attack advantage is the size of the effect.
    pub(crate) fn drink(&mut self, potion: usize) {
        let (own, hero) = (&self.realm.objects[potion], &mut self.state.hero);
        hero.part_with(potion);
        let (what, amount) = match own.brew {
            Brew::HitPoints if own.attack < 0 => ("Hit points", own.attack),
            Brew::HitPoints => ("Hit points", hero.life.change(own.attack)),
            Brew::Mana => ("Mana", hero.mana.change(own.attack)),
            Brew::Attribute(at) => (ATTRIBUTES[at], hero.change_attribute(at, own.attack)),
            Brew::Experience => ("Experience", own.attack.max(-hero.experience)),
        };
        let tone = if own.attack < 0 { Tone::Bad } else { Tone::Good };
        (self.log).tell(tone, || format!("You drink the {}. {what} {amount:+}.", own.name));
        match own.brew {
            Brew::HitPoints if amount < 0 => self.wound(-amount, &own.name),
            Brew::Experience => self.learn(amount),
            _ => {}
        }
    }

    pub(crate) fn open(&mut self, chest: usize) {
        let own = &self.realm.objects[chest];
        self.state.hero.part_with(chest);
        self.log.tell(Tone::Plain, || format!("You open the {}.", own.name));
        if self.state.luck.percent(own.trapped) {
            self.meet_trap(chest);
        }
        if self.state.is_over() {
            return;
        }
        let gold = own.gold.roll(&mut self.state.luck).max(0);
        let object = self.state.luck.pick(&own.holds).copied();
        self.state.hero.purse.earn(gold);
        if gold > 0 {
            self.log.tell(Tone::Good, || format!("It holds {gold} gold."));
        }
        let can_lift =
            |own: usize| (self.state.hero).can_lift(self.realm.objects[own].weight, self.realm);
        match object.map(|object| (object, can_lift(object))) {
            Some((object, true)) => self.gain(object, "Inside you find"),
            Some((object, false)) => {
                self.too_heavy(object);
                self.put_down(object);
            }
            None if gold == 0 => self.refuse("It is empty."),
            None => {}
        }
    }

    fn meet_trap(&mut self, chest: usize) {
        let (own, luck) = (&self.realm.objects[chest], &mut self.state.luck);
        if luck.percent(self.state.hero.defusing_chance(self.realm)) {
            return self.log.tell(Tone::Good, || "You find a trap, and defuse it.".into());
        }
        let damage = own.damage.roll(luck).max(0);
        (self.log).tell(Tone::Bad, || format!("A trap explodes for {damage}!"));
        self.wound(damage, &own.name);
    }
}
