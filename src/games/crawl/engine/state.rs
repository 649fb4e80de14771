//! A game in progress.

use crate::games::crawl::rules::{
    Difficulty, Monster, Profession, Purpose, Rules, Save, Stats, through_armour,
};
use crate::kind::tabletop::{Inventory, Purse, Roll};
use crate::play::Luck;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub luck: Luck,
    pub stage: Stage,
    pub menu: Menu,
    pub difficulty: usize,
    pub hero: Hero,
    /// The monsters still in the fight.
    pub foes: Vec<Foe>,
    /// Nobody has moved yet in this fight.
    pub is_opening: bool,
    /// Poison has done its harm for this round.
    pub has_festered: bool,
    pub rooms: i64,
    /// What a tester asked to meet first.
    pub first_room: Option<Room>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Naming,
    Race,
    Profession,
    Difficulty,
    /// Between rooms.
    Passage,
    Shop(usize),
    /// Before a trap, with tools that could disarm it.
    Trap(usize),
    Fight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    Main,
    Items,
    Spells,
    /// Picking whom to cast this spell at.
    Aim(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    Monster(usize),
    Trap(usize),
    Merchant(usize),
}

/// What heroes and monsters have alike, so that a spell works the same on either.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Body {
    pub stats: Stats,
    pub health: i64,
    pub full_health: i64,
    pub mana: i64,
    pub full_mana: i64,
    pub barrier: i64,
    /// The die that it dodges with instead.
    pub haste: Option<i64>,
    /// The die that it attacks with instead.
    pub blindness: Option<i64>,
    pub is_poisoned: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hero {
    pub name: String,
    pub race: usize,
    pub profession: usize,
    pub level: i64,
    pub experience: i64,
    pub body: Body,
    pub pack: Inventory,
    pub purse: Purse,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Foe {
    pub monster: usize,
    /// Tells it from others of its sort in the fight, if there are any.
    pub number: Option<usize>,
    pub body: Body,
    /// It has had its turn in this round.
    pub has_moved: bool,
}

/// A die and what is added to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DieAndBonus {
    pub die: i64,
    bonus: i64,
}

impl DieAndBonus {
    pub(crate) fn roll(self, luck: &mut Luck) -> i64 {
        luck.die(self.die) + self.bonus
    }

    pub(crate) fn chance_above(self, total: i64) -> f64 {
        (self.die + self.bonus - total).clamp(0, self.die) as f64 / self.die as f64
    }

    /// The chance of beating another throw by at least `margin`.
    pub(crate) fn chance_against(self, other: Self, margin: i64) -> f64 {
        let against = |face| self.chance_above(face + other.bonus + margin - 1);
        (1..=other.die).map(against).sum::<f64>() / other.die as f64
    }
}

impl Rules {
    fn throw(&self, die: Option<i64>, bonus: i64) -> DieAndBonus {
        let die = die.unwrap_or(self.settings.die);
        DieAndBonus { die, bonus }
    }

    pub(crate) fn blow(&self, body: &Body) -> DieAndBonus {
        self.throw(body.blindness, body.stats.strength)
    }

    /// For initiative and flight as well.
    pub(crate) fn dodge(&self, body: &Body) -> DieAndBonus {
        self.throw(body.haste, body.stats.agility)
    }

    pub(crate) fn will(&self, body: &Body) -> DieAndBonus {
        self.throw(None, body.stats.mind)
    }

    pub(crate) fn save(&self, body: &Body, save: Save) -> DieAndBonus {
        self.throw(None, body.stats.get(save.stat))
    }

    pub(crate) fn chance_to_hit(&self, attacker: &Body, defender: &Body) -> f64 {
        self.blow(attacker).chance_against(self.dodge(defender), 0)
    }

    /// The chance that a spell gets past its victim's save.
    pub(crate) fn chance_to_work(&self, victim: &Body, save: Save) -> f64 {
        1.0 - self.save(victim, save).chance_above(save.below - 1)
    }
}

impl Body {
    fn new(stats: Stats, health: i64, mana: i64) -> Self {
        Self { stats, health, full_health: health, mana, full_mana: mana, ..Self::default() }
    }

    pub(crate) fn of(monster: &Monster) -> Self {
        Self::new(monster.stats, monster.health, monster.mana)
    }

    /// Returns how much of the damage the barrier took.
    pub(crate) fn hurt(&mut self, damage: i64) -> i64 {
        let absorbed = damage.min(self.barrier);
        self.barrier -= absorbed;
        self.health = (self.health - (damage - absorbed)).max(0);
        absorbed
    }

    /// Returns the health gained.
    pub(crate) fn heal(&mut self, amount: i64) -> i64 {
        top_up(&mut self.health, self.full_health, amount)
    }

    /// Returns the mana gained.
    pub(crate) fn refresh(&mut self, amount: i64) -> i64 {
        top_up(&mut self.mana, self.full_mana, amount)
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.health > 0
    }
}

fn top_up(current: &mut i64, full: i64, amount: i64) -> i64 {
    let gained = amount.min(full - *current).max(0);
    *current += gained;
    gained
}

impl Hero {
    /// An unnamed hero who has grown to this level.
    pub(crate) fn new(rules: &Rules, race: usize, profession: usize, level: i64) -> Self {
        let (settings, calling) = (&rules.settings, &rules.professions[profession]);
        let shift = rules.races.get(race).map(|race| race.shift);
        let stats = calling.start.plus(shift.unwrap_or_default());
        let health = (stats.strength * settings.health_per_strength).max(1);
        let mut hero = Self {
            race,
            profession,
            level: 1,
            experience: rules.to_leave(level - 1).unwrap_or(0),
            body: Body::new(stats, health, stats.mind * calling.mana / 100),
            purse: Purse { gold: settings.gold },
            ..Self::default()
        };
        while hero.level < level {
            hero.rise(rules);
        }
        hero
    }

    pub(crate) fn profession<'a>(&self, rules: &'a Rules) -> &'a Profession {
        &rules.professions[self.profession]
    }

    /// Goes up one level, and returns the statistics gained.
    pub(crate) fn rise(&mut self, rules: &Rules) -> Stats {
        let (profession, body) = (self.profession(rules), &mut self.body);
        self.level += 1;
        let gains = match self.level % 2 {
            1 => profession.each_level.plus(profession.odd_levels),
            _ => profession.each_level,
        };
        body.stats = body.stats.plus(gains);
        body.full_health += profession.health_gain;
        body.full_mana += profession.mana_gain;
        body.heal(profession.health_gain);
        body.refresh(profession.mana_gain);
        for (index, item) in rules.items.iter().enumerate() {
            if item.refill > 0 && rules.may_use(profession, index) {
                self.pack.add(index, (item.refill - self.pack.count(index)).max(0));
            }
        }
        gains
    }

    /// What is in the pack, with what each thing is for.
    pub(crate) fn carried<'a>(
        &'a self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = (usize, Purpose)> + 'a {
        (self.pack.things()).map(|item| (item, rules.items[item].purpose))
    }

    /// The damage of the best weapon carried.
    pub fn weapon(&self, rules: &Rules) -> Roll {
        let weapons = self.carried(rules).filter_map(|(_, purpose)| match purpose {
            Purpose::Weapon(damage) => Some(damage),
            _ => None,
        });
        (weapons.max_by(|a, b| a.mean().total_cmp(&b.mean()))).unwrap_or_default()
    }

    /// The percentage that the best armour carried absorbs.
    pub(crate) fn armour(&self, rules: &Rules) -> i64 {
        let absorbs = |(_, purpose)| match purpose {
            Purpose::Armour(share) => share,
            _ => 0,
        };
        self.carried(rules).map(absorbs).max().unwrap_or(0)
    }

    pub(crate) fn find(&self, rules: &Rules, wanted: Purpose) -> Option<usize> {
        let mut carried = self.carried(rules);
        carried.find_map(|(item, purpose)| (purpose == wanted).then_some(item))
    }

    pub(crate) fn spells<'a>(&self, rules: &'a Rules) -> impl Iterator<Item = usize> + use<'a> {
        let (all, level) = (self.profession(rules).spells.iter().copied(), self.level);
        all.filter(move |&spell| rules.spells[spell].level <= level)
    }
}

impl State {
    /// Whether the hero has been made.
    pub(crate) fn has_begun(&self) -> bool {
        !matches!(self.stage, Stage::Naming | Stage::Race | Stage::Profession)
    }

    /// What the hero's blow costs a monster when the weapon rolls this.
    pub(crate) fn damage_to(&self, rules: &Rules, foe: &Foe, rolled: i64) -> i64 {
        let profession = self.hero.profession(rules);
        let times = if self.is_opening { profession.first_strike } else { 1 };
        let raw = (rolled + profession.damage_bonus) * times;
        through_armour(raw, rules.monsters[foe.monster].armour)
    }

    pub(crate) fn difficulty<'a>(&self, rules: &'a Rules) -> &'a Difficulty {
        &rules.difficulties[self.difficulty]
    }

    /// What a monster's blow costs the hero when it rolls this.
    pub(crate) fn damage_taken(&self, rules: &Rules, rolled: i64) -> i64 {
        through_armour(self.difficulty(rules).blow(rolled), self.hero.armour(rules))
    }

    /// The monster that a fleeing hero must outrun.
    pub(crate) fn pursuer(&self) -> Option<&Foe> {
        self.foes.iter().max_by_key(|foe| foe.body.stats.agility)
    }
}
