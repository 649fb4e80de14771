//! The four statistics.

use crate::kind::records::toml::RecordReader;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub strength: i64,
    pub agility: i64,
    pub mind: i64,
    pub charisma: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Strength,
    Agility,
    Mind,
    Charisma,
}

impl Stat {
    pub const ALL: [Self; 4] = [Self::Strength, Self::Agility, Self::Mind, Self::Charisma];

    pub fn name(self) -> &'static str {
        ["Strength", "Agility", "Mind", "Charisma"][self as usize]
    }
}

impl Stats {
    pub(super) fn read(entry: RecordReader) -> Self {
        Self { charisma: entry.number("charisma"), ..Self::of_monster(entry) }
    }

    pub(super) fn of_monster(entry: RecordReader) -> Self {
        Self {
            strength: entry.number("strength"),
            agility: entry.number("agility"),
            mind: entry.number("mind"),
            charisma: 0,
        }
    }

    pub fn get(self, stat: Stat) -> i64 {
        [self.strength, self.agility, self.mind, self.charisma][stat as usize]
    }

    /// No statistic falls below 0.
    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        let [strength, agility, mind, charisma] =
            Stat::ALL.map(|stat| (self.get(stat) + other.get(stat)).max(0));
        Self { strength, agility, mind, charisma }
    }
}
