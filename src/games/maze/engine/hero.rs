//! The player's character, and the figures that follow from it.

use crate::games::maze::realm::{
    Attributes, Class, DEXTERITY, INTELLIGENCE, Object, Realm, Rules, Sort, uncertain,
};
use crate::kind::tabletop::{Inventory, Purse, Roll};
use crate::play::Luck;

/// A number that is spent and comes back, a little at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pool {
    pub left: i64,
    pub full: i64,
    /// What has come back of the next point.
    part: i64,
}

impl Pool {
    /// Returns by how much it changed. A tester's edit may have put it above full.
    pub(crate) fn change(&mut self, amount: i64) -> i64 {
        let before = self.left;
        self.left = (before.saturating_add(amount)).clamp(0, self.full.max(before).max(0));
        self.left - before
    }

    pub(crate) fn regain(&mut self, parts: i64, parts_per_point: i64) {
        let (parts, per_point) = (self.part + parts.max(0), parts_per_point.max(1));
        self.change(parts / per_point);
        self.part = if self.is_full() { 0 } else { parts % per_point };
    }

    /// Changes its size, and fills it.
    pub(crate) fn grow(&mut self, amount: i64, least: i64) {
        self.full = (self.full + amount).max(least);
        self.left = self.full;
    }

    pub(crate) fn is_full(self) -> bool {
        self.left >= self.full
    }

    pub(crate) fn percent(self) -> i64 {
        100 * self.left / self.full.max(1)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hero {
    pub name: String,
    /// `None` until one is chosen.
    pub class: Option<usize>,
    pub level: i64,
    pub experience: i64,
    pub attributes: Attributes<i64>,
    pub life: Pool,
    pub mana: Pool,
    pub purse: Purse,
    pub pack: Inventory,
    /// The weapon, shield and armour in use. They stay in the pack.
    pub in_use: [Option<usize>; 3],
}

impl Hero {
    pub(crate) fn roll(rules: &Rules, luck: &mut Luck) -> Self {
        let mut hero = Self {
            name: rules.hero.clone(),
            level: 1,
            attributes: [(); 3].map(|()| rules.attribute.roll(luck).max(1)),
            ..Self::default()
        };
        hero.life.grow(rules.hit_points.roll(luck), 1);
        hero
    }

    pub(crate) fn class<'a>(&self, realm: &'a Realm) -> Option<&'a Class> {
        realm.classes.get(self.class?)
    }

    pub(crate) fn title<'a>(&self, realm: &'a Realm) -> &'a str {
        self.class(realm).map_or("", |class| class.title(self.level))
    }

    pub(crate) fn score(&self) -> i64 {
        self.purse.gold.saturating_add(self.experience)
    }

    pub(crate) fn next_level(&self, realm: &Realm) -> i64 {
        (self.class(realm)).map_or(i64::MAX, |class| class.experience_to_leave(self.level))
    }

    /// Returns by how much it changed. No attribute falls below 1.
    pub(crate) fn change_attribute(&mut self, attribute: usize, amount: i64) -> i64 {
        let before = self.attributes[attribute];
        self.attributes[attribute] = (before + amount).max(1);
        self.attributes[attribute] - before
    }

    /// Whether this attribute is high enough to bring hit points back.
    pub(crate) fn heals_by(&self, attribute: usize, rules: &Rules) -> bool {
        self.attributes[attribute] > rules.heals_over
    }

    pub(crate) fn using<'a>(&self, sort: Sort, realm: &'a Realm) -> Option<&'a Object> {
        realm.objects.get(self.in_use[sort.slot()?]?)
    }

    pub(crate) fn is_using(&self, object: usize) -> bool {
        self.in_use.contains(&Some(object))
    }

    /// Whether there is one in the pack that is not in use.
    pub(crate) fn has_spare(&self, object: usize) -> bool {
        self.pack.count(object) > i64::from(self.is_using(object))
    }

    pub(crate) fn part_with(&mut self, object: usize) -> bool {
        let had = self.pack.remove(object);
        for slot in &mut self.in_use {
            *slot = slot.filter(|&own| self.pack.has(own));
        }
        had
    }

    pub(crate) fn load(&self, realm: &Realm) -> i64 {
        self.pack.total(|object| realm.objects[object].weight)
    }

    pub(crate) fn most_load(&self, rules: &Rules) -> i64 {
        rules.carrying + rules.carrying_per_level * (self.level - 1)
    }

    pub(crate) fn can_lift(&self, weight: i64, realm: &Realm) -> bool {
        weight == 0 || self.load(realm) + weight <= self.most_load(&realm.rules)
    }

    pub(crate) fn armour_class(&self, realm: &Realm) -> i64 {
        let worn = [Sort::Shield, Sort::Armour].map(|sort| self.using(sort, realm));
        worn.into_iter().flatten().map(|own| own.defence).sum()
    }

    pub(crate) fn defence(&self, realm: &Realm) -> i64 {
        let weapon = self.using(Sort::Weapon, realm);
        self.armour_class(realm) + weapon.map_or(0, |own| own.defence)
    }

    pub(crate) fn attack(&self, realm: &Realm) -> i64 {
        self.level + self.using(Sort::Weapon, realm).map_or(0, |own| own.attack)
    }

    pub(crate) fn damage(&self, realm: &Realm) -> Roll {
        (self.using(Sort::Weapon, realm)).map_or(realm.rules.bare_hands, |own| own.damage)
    }

    /// The strikes in a hundred attacks.
    pub(crate) fn strike_rate(&self, rules: &Rules) -> i64 {
        (100 * self.attributes[DEXTERITY] / rules.dexterity_per_strike.max(1)).clamp(100, 10_000)
    }

    pub(crate) fn spell_chance(&self, rules: &Rules) -> i64 {
        uncertain((self.attributes[INTELLIGENCE] - rules.spell_floor) * rules.spell_step)
    }

    pub(crate) fn defusing_chance(&self, realm: &Realm) -> i64 {
        let deftness = self.attributes[DEXTERITY] - realm.rules.usual_attribute;
        let skill = self.class(realm).map_or(0, |class| class.defusing);
        uncertain(skill + deftness * realm.rules.defusing_step)
    }
}
