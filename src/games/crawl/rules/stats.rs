//! The four statistics.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Stats {
    pub strength: i64,
    pub agility: i64,
    pub mind: i64,
    #[serde(default)]
    pub charisma: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stat {
    Strength,
    Agility,
    Mind,
    Charisma,
}

impl Stat {
    pub const ALL: [Self; 4] = [Self::Strength, Self::Agility, Self::Mind, Self::Charisma];

    pub(crate) fn name(self) -> &'static str {
        ["Strength", "Agility", "Mind", "Charisma"][self as usize]
    }
}

impl Stats {
    pub fn get(self, stat: Stat) -> i64 {
        [self.strength, self.agility, self.mind, self.charisma][stat as usize]
    }

    /// No statistic falls below 0.
    #[must_use]
    pub(crate) fn plus(self, other: Self) -> Self {
        let [strength, agility, mind, charisma] =
            Stat::ALL.map(|stat| (self.get(stat) + other.get(stat)).max(0));
        Self { strength, agility, mind, charisma }
    }
}
