//! Records in a player's words, for choices, the sheet and previews.

use super::rules::{Difficulty, Effect, Monster, Purpose, Save, Stat, Stats};
use crate::kind::tabletop::Roll;
use crate::play::{Ink, Screen};

/// Coloured runs of text.
pub(crate) fn coloured(runs: &[(&str, Ink)]) -> Screen {
    let mut screen = Screen::default();
    for (text, ink) in runs {
        screen.write(text, *ink, Ink::Black);
    }
    screen
}

/// Such as `Strength 11, Agility 7, Mind 7, Charisma 7`.
pub(crate) fn statistics(stats: Stats) -> String {
    (Stat::ALL.map(|stat| format!("{} {}", stat.name(), stats.get(stat)))).join(", ")
}

/// Such as `+2 Strength` and `-1 Agility`.
pub(crate) fn shifts(stats: Stats) -> Vec<String> {
    (Stat::ALL.into_iter().filter(|&stat| stats.get(stat) != 0))
        .map(|stat| format!("{:+} {}", stats.get(stat), stat.name()))
        .collect()
}

/// Such as `5 health and 3 mana`.
pub(crate) fn vigour(health: i64, mana: i64) -> String {
    match (health, mana) {
        (_, 0) => format!("{health} health"),
        (0, _) => format!("{mana} mana"),
        _ => format!("{health} health and {mana} mana"),
    }
}

pub(crate) fn purpose(purpose: Purpose) -> String {
    match purpose {
        Purpose::Weapon(damage) => format!("{} damage", damage.describe()),
        Purpose::Armour(share) => format!("absorbs {share}%"),
        Purpose::Healing(amount) => format!("restores {} health", amount.describe()),
        Purpose::Mana(amount) => format!("restores {} mana", amount.describe()),
        Purpose::Antidote => "cures poison".into(),
        Purpose::Camp => "one night's rest".into(),
        Purpose::Tools => "disarms one trap".into(),
    }
}

pub(crate) fn effect(effect: Effect) -> String {
    let unless = |save: Save| format!("unless its {} saves it", save.stat.name());
    match effect {
        Effect::Damage(amount) => format!("{} damage, through any armour", amount.describe()),
        Effect::Heal(amount) => purpose(Purpose::Healing(amount)),
        Effect::Cure => purpose(Purpose::Antidote),
        Effect::Haste { die } => format!("dodge with a d{die} until a fight ends"),
        Effect::Vanish => "leave the fight".into(),
        Effect::Blind { save, .. } => format!("blinds a foe, {}", unless(save)),
        Effect::Slay(save) => format!("kills a foe, {}", unless(save)),
        Effect::Barrier(amount) => format!("absorbs the next {} damage", amount.describe()),
    }
}

/// A monster's name in its colour, and what a hero can tell of it.
pub(crate) fn banner(monster: &Monster, number: usize, difficulty: &Difficulty) -> Screen {
    let [least, most] =
        [monster.damage.least(), monster.damage.most()].map(|n| difficulty.blow(n).max(1));
    let name = match number {
        1 => monster.name.clone(),
        _ => format!("{} ×{number}", monster.name),
    };
    let mut facts =
        format!("  {} health, {} damage", monster.health, Roll::Between(least, most).describe());
    if monster.armour > 0 {
        facts += &format!(", {}% armour", monster.armour);
    }
    let poison = if monster.is_poisonous { ", poisonous" } else { "" };
    let magic = if monster.spells.is_empty() { "" } else { ", casts spells" };
    coloured(&[
        (&name, monster.ink),
        (&facts, Ink::Grey),
        (poison, Ink::LightGreen),
        (magic, Ink::LightMagenta),
    ])
}
