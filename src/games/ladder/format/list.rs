//! Files of one name a line: the equipment, the power names and the locked users.

use super::RecordLines;
use crate::text::lines;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct List {
    pub file: &'static str,
    pub title: &'static str,
    pub noun: &'static str,
    pub longest: usize,
    pub most: usize,
    pub gear: Option<Gear>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Gear {
    Weapon,
    Shield,
    Armour,
}

/// Places in [`LISTS`], which starts with the gear.
pub(crate) const POWER_NAMES: usize = 3;
pub(crate) const LOCKED: usize = 4;

pub(crate) const LISTS: [List; 5] = [
    equipment(Gear::Weapon, "WEAPONS.RES", "Weapons", "weapon"),
    equipment(Gear::Shield, "SHIELDS.RES", "Shields", "shield"),
    equipment(Gear::Armour, "ARMORS.RES", "Armours", "armour"),
    List {
        file: "PWRNAMES.RES",
        title: "Power names",
        noun: "power name",
        longest: 10,
        most: 9,
        gear: None,
    },
    List {
        file: "LOCKED.USR",
        title: "Locked users",
        noun: "locked user",
        longest: usize::MAX,
        most: usize::MAX,
        gear: None,
    },
];

const fn equipment(
    gear: Gear,
    file: &'static str,
    title: &'static str,
    noun: &'static str,
) -> List {
    List { file, title, noun, longest: 24, most: 32_000, gear: Some(gear) }
}

impl Gear {
    pub(crate) const ALL: [Self; 3] = [Self::Weapon, Self::Shield, Self::Armour];

    pub(crate) const fn list(self) -> List {
        LISTS[self as usize]
    }
}

pub(crate) fn names(text: &str) -> Vec<RecordLines> {
    lines(text).map(RecordLines::from).collect()
}
