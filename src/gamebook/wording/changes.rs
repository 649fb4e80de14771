//! Gains and losses, as in "lose 2 STAMINA points".

use super::{Hit, Key, Passage, Stretch};
use crate::gamebook::format::{Action, Amount, Change};

/// A change that the prose speaks of.
#[derive(Clone, Debug)]
pub(crate) struct Stated {
    pub stretch: Stretch,
    /// The words that give its amount, if any do.
    pub counted: Stretch,
    pub action: Action,
    /// It happens now, unlike that of a potion or a promise.
    pub is_actual: bool,
    /// Its amount is that of dice which were rolled before.
    pub uses_roll: bool,
}

impl Passage<'_> {
    /// `rolled` is the roll that words such as "the number rolled" stand for.
    pub(crate) fn changes(&self, within: Stretch, rolled: Option<Amount>) -> Vec<Stated> {
        let (mut found, mut at) = (Vec::new(), within.start);
        let is_temporary = self.has(Key::ForThisFight, within.clone());
        let hypothetical = self.find(Key::Hypotheticals, within.clone());
        while at < within.end {
            let actions = self.changes_at(at, within.end, rolled);
            let Some(end) = actions.last().map(|(hit, _)| hit.end) else {
                at += 1;
                continue;
            };
            let is_actual = !is_temporary
                && !self.tokens[at].spoken
                && hypothetical.is_none_or(|hit| hit.start >= end);
            found.extend(actions.into_iter().map(|(hit, action)| Stated {
                stretch: hit.stretch(),
                counted: hit.counted(),
                uses_roll: hit.amount.is_none() && matches!(action, Action::Change { .. }),
                action,
                is_actual,
            }));
            at = end;
        }
        found
    }

    fn changes_at(
        &self,
        at: usize,
        limit: usize,
        rolled: Option<Amount>,
    ) -> Vec<(Hit<'_>, Action)> {
        if let Some(hit) = self.at(Key::Restores, at, limit) {
            let named = self.quantities(hit.stretch()).filter(|(_, q)| q.is_statistic);
            return named.map(|(_, q)| (hit, Action::Restore(q.name.clone()))).collect();
        }
        let lists = [(Key::Gains, Change::Add), (Key::Losses, Change::Subtract)];
        let hits = lists.map(|(key, change)| Some((self.at(key, at, limit)?, change)));
        let Some((first, change)) = hits.into_iter().flatten().max_by_key(|(hit, _)| hit.end)
        else {
            return Vec::new();
        };
        let hits =
            std::iter::successors(Some(first), |hit| self.at(Key::FurtherChanges, hit.end, limit));
        hits.map_while(|hit| {
            let quantity = hit.quantity.or(self.life)?;
            let action = Action::Change {
                quantity: quantity.name.clone(),
                base: quantity.is_statistic && self.has(Key::Initial, hit.stretch()),
                change,
                amount: hit.amount.or(rolled)?,
            };
            Some((hit, action))
        })
        .collect()
    }
}
