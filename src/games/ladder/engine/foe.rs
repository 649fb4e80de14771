//! A monster's strength, from its level and what it carries.

use crate::games::ladder::format::Gear;
use crate::games::ladder::model::Ladder;
use crate::games::ladder::rules::weakest;

#[derive(Clone, Debug)]
pub(crate) struct Foe {
    pub life: i64,
    /// Each weapon's number and greatest force. Bare hands are weapon 0.
    pub blows: Vec<(usize, i64)>,
    pub guard: usize,
    pub coins: i64,
    pub is_boss: bool,
}

impl Foe {
    /// An item that does not exist counts as nothing.
    pub(crate) fn new(ladder: &Ladder, index: usize) -> Self {
        let (rules, monster) = (&ladder.rules, &ladder.dungeon.monsters[index]);
        let real = || monster.carried().filter(|&(gear, number)| number <= ladder.gear(gear).len());
        let numbers = |is_weapon: bool| {
            real().filter_map(move |(gear, number)| {
                ((gear == Gear::Weapon) == is_weapon).then_some(number)
            })
        };
        let mut weapons = numbers(true);
        let first = weapons.next().unwrap_or(0);
        let further = weapons.map(|own| (own, rules.force(own) * rules.other_hand_percent / 100));
        let is_boss = ladder.dungeon.boss() == Some(index);
        let life = rules.monster_life + rules.monster_life_per_level * monster.level as i64;
        let total: usize = real().map(|(_, number)| number).sum();
        Self {
            life: if is_boss { (life * rules.boss_percent / 100).max(1) } else { life },
            blows: [(first, rules.force(first))]
                .into_iter()
                .chain(further.filter(|blow| blow.1 > 0))
                .collect(),
            guard: numbers(false).sum(),
            coins: rules.reward + rules.reward_per_number * total as i64,
            is_boss,
        }
    }

    pub(crate) fn summary(&self) -> String {
        let forces = || self.blows.iter().map(|&(_, force)| force);
        let (least, most): (i64, i64) = (forces().map(weakest).sum(), forces().sum());
        format!("Life {}, damage {least} to {most}", self.life)
    }
}
