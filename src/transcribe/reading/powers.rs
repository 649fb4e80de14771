//! What a thing, a skill or a blessing does later on, as in "it restores 4 STAMINA when drunk".

use super::terms::terms;
use super::{Lexicon, Term, meaningful};
use crate::gamebook::format::{Action, Adjustment, Amount, Change};
use crate::gamebook::wording::{Key, Passage, Stated, Stretch};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Power {
    /// It is used up, whenever the player likes.
    Use(Vec<Action>),
    /// It is used up for a bonus in one fight.
    OneFight(i32),
    /// A statistic is higher while it is held.
    Held(String, i32),
    Fights(Adjustment, i32),
    /// It changes the dice of all tests, or of those of one statistic.
    Tests(Option<String>, i32),
    EveryScene {
        action: Action,
        spares_fights: bool,
    },
    /// The player needs no meal.
    Feeds,
    /// It changes the fights against foes with such a name, or else those that come next.
    Foes(Vec<String>, FoeChange),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FoeChange {
    Adjust(Adjustment, i32),
    Wounded(i32),
}

impl Power {
    pub(crate) fn is_used_up(&self) -> bool {
        matches!(self, Self::Use(_) | Self::OneFight(_))
    }
}

/// The powers that one sentence tells of. `changes` are its gains and losses.
pub(crate) fn powers(
    passage: &Passage,
    lexicon: &Lexicon,
    sentence: Stretch,
    changes: &[&Stated],
) -> Vec<Power> {
    let find = |key| passage.find(key, sentence.clone());
    let has = |key| find(key).is_some();
    if has(Key::Fed) {
        return vec![Power::Feeds];
    }
    let tested =
        [(Key::TestBonuses, -1), (Key::TestPenalties, 1)].into_iter().find_map(|(key, sign)| {
            let hit = find(key)?;
            Some(Power::Tests(hit.quantity.map(|own| own.name.clone()), sign * hit.number()?))
        });
    let stronger = find(Key::LaterFoes).and_then(|hit| {
        let change = FoeChange::Adjust(Adjustment::Modifier, -hit.number()?);
        Some(Power::Foes(meaningful(passage, hit.named()), change))
    });
    let wounded = find(Key::WoundedFoe).and_then(|hit| hit.number());
    let wounded = wounded.map(|by| Power::Foes(Vec::new(), FoeChange::Wounded(by)));
    if let Some(power) = tested.or(stronger).or(wounded) {
        return vec![power];
    }
    // What holds only now and then is more than these rules can say.
    let is_hedged = has(Key::EveryRound) || has(Key::Ifs) && !has(Key::WhenUsed);
    let for_fights = |term| match term {
        Term::Adjust(Adjustment::Modifier, by) if has(Key::WhenUsed) && has(Key::ForThisFight) => {
            Some(Power::OneFight(by))
        }
        Term::Adjust(what, by) => Some(Power::Fights(what, by)),
        Term::Immune(_) => None,
    };
    let in_fights: Vec<_> =
        terms(passage, lexicon, sentence.clone()).into_iter().filter_map(for_fights).collect();
    if !in_fights.is_empty() {
        return if is_hedged { Vec::new() } else { in_fights };
    }
    let of_statistic = |stated: &&&Stated| {
        let mut named = passage.quantities(stated.stretch.clone());
        named.all(|(_, quantity)| quantity.is_statistic)
    };
    let actions = changes.iter().filter(of_statistic).map(|stated| stated.action.clone());
    if has(Key::EveryScene) {
        let spares_fights = has(Key::OutOfFights);
        return actions.map(|action| Power::EveryScene { action, spares_fights }).collect();
    }
    let gains =
        actions.filter(|own| !matches!(own, Action::Change { change: Change::Subtract, .. }));
    let gains: Vec<_> = gains.collect();
    match &gains[..] {
        _ if gains.is_empty() || has(Key::RoundTalk) => Vec::new(),
        [Action::Change { quantity, amount: Amount { dice: 0, plus, .. }, .. }]
            if has(Key::WhileHeld) =>
        {
            vec![Power::Held(quantity.clone(), *plus)]
        }
        _ => vec![Power::Use(gains)],
    }
}
