//! The quantities that prose can name.

use super::{Key, Language, Wording, plain_word};
use crate::gamebook::format::{Action, Change, Player, Purpose};
use crate::text::same_name;

pub(crate) const GOLD: &str = "gold";
pub(crate) const PROVISIONS: &str = "Provisions";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quantity {
    pub name: String,
    /// The list of the other names by which prose knows it.
    pub role: Option<Key>,
    /// It has a base, and can be restored.
    pub is_statistic: bool,
    pub(super) words: Vec<String>,
}

impl Quantity {
    pub(crate) fn new(name: &str, role: Option<Key>, is_statistic: bool) -> Self {
        // The word "gold" alone is as often a colour, so only its list can name it.
        let words = name.split_whitespace().filter(|_| role != Some(Key::Gold));
        Self { name: name.into(), role, is_statistic, words: words.map(plain_word).collect() }
    }

    pub(crate) fn changed(&self, change: Change, by: i32) -> Action {
        Action::change(&self.name, change, by)
    }
}

/// The list of names for the statistic that serves `purpose`.
pub(crate) fn role_of(purpose: Purpose) -> Key {
    match purpose {
        Purpose::Life => Key::Life,
        Purpose::Attack => Key::Attack,
        Purpose::Luck => Key::Luck,
        Purpose::Flight => Key::Flight,
    }
}

/// A character's statistics, gold and counters.
pub(crate) fn sheet<'a>(
    player: &Player,
    counters: impl IntoIterator<Item = &'a str>,
) -> Vec<Quantity> {
    let statistics = player.statistics.iter().map(|statistic| {
        let role = statistic.purposes.iter().copied().min().map(role_of);
        Quantity::new(&statistic.name, role, true)
    });
    let counters = counters.into_iter().map(|name| {
        let role = is_food(name).then_some(Key::Provisions);
        Quantity::new(name, role, false)
    });
    let gold = Quantity::new(GOLD, Some(Key::Gold), false);
    statistics.chain(counters).chain([gold]).collect()
}

/// Whether a counter or an item of this name is what meals are taken from.
pub(crate) fn is_food(name: &str) -> bool {
    let is_meal = |language: &Language| same_name(language.say(Key::SayMeal), name);
    same_name(name, PROVISIONS) || Wording::built_in().languages.iter().any(is_meal)
}
