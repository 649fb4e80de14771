//! A module's tables as the engine uses them. Records refer to each other by position.

use serde::Deserialize;

use crate::kind::tabletop::Roll;
use crate::play::Ink;

/// Growth with depth stops here, in thousandths, so that no sum overflows.
const MOST_GROWTH: i64 = 1_000_000_000;
/// The most that a form or a start may ask for. Play may go deeper.
pub(crate) const DEEPEST: i64 = 1000;
pub(crate) const LARGEST_SEED: i64 = 99_999;
/// Experience stops doubling here, and so no character rises further.
pub(crate) const HIGHEST_LEVEL: i64 = 40;

#[derive(Clone, Debug, Default)]
pub(crate) struct Realm {
    pub rules: Rules,
    pub classes: Vec<Class>,
    pub alignments: Vec<Alignment>,
    pub monsters: Vec<Monster>,
    pub objects: Vec<Object>,
    pub spells: Vec<Spell>,
    pub finds: Vec<Find>,
    pub town: Town,
}

/// The settings, whose fields the schema explains.
#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Rules {
    pub introduction: String,
    #[serde(rename = "name")]
    pub hero: String,
    pub attribute: Roll,
    pub free_points: i64,
    pub hit_points: Roll,
    pub carrying: i64,
    pub carrying_per_level: i64,
    pub heals_over: i64,
    pub walking_heal: i64,
    pub resting_heal: i64,
    pub mana_slowness: i64,
    pub hit_chance: i64,
    pub advantage_step: i64,
    pub dexterity_per_strike: i64,
    pub usual_attribute: i64,
    pub bare_hands: Roll,
    pub spell_floor: i64,
    pub spell_step: i64,
    pub defusing_step: i64,
    pub seed: i64,
    pub columns: i64,
    pub rows: i64,
    pub loops: i64,
    pub feet: i64,
    pub descent_experience: i64,
    pub monsters: i64,
    pub things: i64,
    pub gold: Roll,
    pub growth: i64,
    pub tick: i64,
    pub arrivals: i64,
    pub scent: i64,
}

/// One value each for dexterity, strength and intelligence.
pub(crate) type Attributes<T> = [T; 3];
pub(crate) const DEXTERITY: usize = 0;
pub(crate) const STRENGTH: usize = 1;
pub(crate) const INTELLIGENCE: usize = 2;
pub(crate) const ATTRIBUTES: Attributes<&str> = ["Dexterity", "Strength", "Intelligence"];

#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Class {
    pub name: String,
    pub description: String,
    #[serde(skip)]
    pub bonuses: Attributes<i64>,
    pub mana: i64,
    pub defusing: i64,
    pub experience: i64,
    pub hit_point_gain: Roll,
    pub mana_gain: Roll,
    #[serde(skip)]
    pub gains: Attributes<Roll>,
    pub titles: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Alignment {
    pub name: String,
    #[serde(skip)]
    pub ink: Ink,
    pub attacks: i64,
    pub hunts: i64,
    pub wanders: i64,
    pub takes: i64,
    pub robs: i64,
    pub when_struck: Option<usize>,
}

/// Where something is met, and how often.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(crate) struct Range {
    pub shallowest: i64,
    /// 0 is no limit.
    pub deepest: i64,
    pub frequency: i64,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Monster {
    pub name: String,
    /// `None` for an unknown one, which leaves the monster out of the maze.
    pub alignment: Option<usize>,
    #[serde(flatten)]
    pub range: Range,
    pub hit_points: Roll,
    pub attack: i64,
    pub defence: i64,
    pub strikes: i64,
    pub damage: Roll,
    pub pace: i64,
    pub experience: i64,
    pub gold: Roll,
    pub carries: Option<usize>,
    pub carry_chance: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Sort {
    Weapon,
    Shield,
    Armour,
    Potion,
    Staff,
    Chest,
    Gem,
    #[default]
    Treasure,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Brew {
    #[default]
    HitPoints,
    Mana,
    Attribute(usize),
    Experience,
}

/// What a spell or a staff does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Power {
    #[default]
    Fire,
    Storm,
    Healing,
    Teleport,
    Mapping,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Object {
    pub name: String,
    #[serde(rename = "kind")]
    pub sort: Sort,
    pub weight: i64,
    pub price: i64,
    #[serde(flatten)]
    pub range: Range,
    pub attack: i64,
    pub defence: i64,
    pub damage: Roll,
    #[serde(skip)]
    pub brew: Brew,
    pub power: Power,
    pub backfires: i64,
    pub crumbles: i64,
    pub gold: Roll,
    pub trapped: i64,
    pub holds: Vec<usize>,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Spell {
    pub name: String,
    pub mana: i64,
    pub power: Power,
    pub strikes: i64,
    pub amount: Roll,
}

/// The chance that something strewn in the maze is of one sort.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Find {
    /// `None` is gold.
    pub sort: Option<Sort>,
    pub chance: i64,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Town {
    pub name: String,
    pub description: String,
    pub stock: Vec<usize>,
    pub pays: i64,
    pub gold_per_point: i64,
}

impl Range {
    /// How likely it is at this depth, beside the others.
    pub(crate) fn weight(self, depth: i64) -> i64 {
        let is_within = depth >= self.shallowest && (self.deepest == 0 || depth <= self.deepest);
        if is_within { self.frequency } else { 0 }
    }

    pub(crate) fn is_ever_met(self) -> bool {
        self.weight(self.shallowest) > 0
    }
}

impl Sort {
    /// Its place among what a character has in use.
    pub(crate) fn slot(self) -> Option<usize> {
        (self as usize <= Self::Armour as usize).then_some(self as usize)
    }

    pub(crate) fn is_valuable(self) -> bool {
        matches!(self, Self::Gem | Self::Treasure)
    }
}

impl Power {
    pub(crate) fn harms(self) -> bool {
        matches!(self, Self::Fire | Self::Storm)
    }
}

fn doubled(amount: i64, times: i64) -> i64 {
    amount.saturating_mul(1 << times.clamp(0, HIGHEST_LEVEL))
}

impl Class {
    /// The experience with which a character leaves this level.
    pub(crate) fn experience_to_leave(&self, level: i64) -> i64 {
        doubled(self.experience.max(1), level - 1)
    }

    /// The last title serves for all higher levels.
    pub(crate) fn title(&self, level: i64) -> &str {
        let earned = self.titles.iter().take(level.max(1) as usize).next_back();
        earned.unwrap_or(&self.name)
    }
}

impl Rules {
    pub(crate) fn experience_to_enter(&self, depth: i64) -> i64 {
        match depth {
            ..=1 => 0,
            _ => doubled(self.descent_experience, depth - 2),
        }
    }

    /// An amount as it is this many levels further down.
    pub(crate) fn grown(&self, amount: i64, levels: i64) -> i64 {
        let grow = |scale: i64| Some(scale * (100 + self.growth) / 100);
        let scale = std::iter::successors(Some(1000), |&scale| grow(scale))
            .take(levels.max(0) as usize + 1)
            .take_while(|&scale| scale <= MOST_GROWTH)
            .last();
        amount.saturating_mul(scale.unwrap_or(1000)).saturating_add(500) / 1000
    }

    pub(crate) fn depth_name(&self, depth: i64) -> String {
        format!("{} feet", depth.saturating_mul(self.feet))
    }

    /// The chance that a blow lands, in percent.
    pub(crate) fn chance_to_hit(&self, attack: i64, defence: i64) -> i64 {
        uncertain(self.hit_chance + (attack - defence) * self.advantage_step)
    }

    /// Damage as an attribute changes it.
    pub(crate) fn scaled(&self, amount: i64, attribute: i64) -> i64 {
        let usual = self.usual_attribute.max(1);
        (amount.saturating_mul(attribute).saturating_add(usual / 2) / usual).max(1)
    }
}

/// A chance that leaves room for luck, unless the module has ruled luck out by a wide margin.
pub(crate) fn uncertain(chance: i64) -> i64 {
    match chance {
        ..=-100 => 0,
        200.. => 100,
        _ => chance.clamp(3, 97),
    }
}

impl Realm {
    /// The monsters of a depth, with their weights. Where there are none, those of the nearest
    /// depth above come down, so that the maze has no last level.
    pub(crate) fn monsters_at(&self, depth: i64) -> Vec<(usize, i64)> {
        let known = self.monsters.iter().enumerate();
        let known = known.filter(|(_, monster)| monster.alignment.is_some());
        met_at(known.map(|(at, monster)| (at, monster.range)), depth)
    }

    /// The same for the objects of one sort.
    pub(crate) fn objects_at(&self, sort: Sort, depth: i64) -> Vec<(usize, i64)> {
        let own = self.objects.iter().enumerate();
        let own = own.filter(|(_, object)| object.sort == sort);
        met_at(own.map(|(at, object)| (at, object.range)), depth)
    }

    /// What the town pays for an object.
    pub(crate) fn offer_for(&self, object: usize) -> i64 {
        match &self.objects[object] {
            own if own.sort.is_valuable() => own.price,
            own => own.price * self.town.pays / 100,
        }
    }
}

fn met_at(all: impl Iterator<Item = (usize, Range)> + Clone, depth: i64) -> Vec<(usize, i64)> {
    let begun = all.filter(|(_, range)| range.is_ever_met() && range.shallowest <= depth);
    let reach = |(_, range): (usize, Range)| match range.deepest {
        0 => depth,
        deepest => deepest.min(depth),
    };
    let nearest = begun.clone().map(reach).max().unwrap_or(depth);
    let weights = begun.map(|(at, range)| (at, range.weight(nearest)));
    weights.filter(|&(_, weight)| weight > 0).collect()
}
