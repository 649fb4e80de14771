//! Gains and losses, as in "lose 2 STAMINA points".

use super::{Hit, Key, Passage, Quantity, Stretch};
use crate::gamebook::format::{Action, Amount, Change};

/// In tokens: how far before an amount of a statistic its verb may stand.
const STATISTIC_REACH: usize = 7;
/// Gold and food come at the end of long lists.
const SUPPLY_REACH: usize = 40;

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
    /// No phrase has it: it is an amount, with the nearest verb before it.
    pub is_loose: bool,
}

impl Stated {
    pub(crate) fn restoring(statistic: &Quantity, stretch: Stretch) -> Self {
        let action = Action::Restore(statistic.name.clone());
        Self { stretch, counted: 0..0, action, is_actual: false, uses_roll: false, is_loose: true }
    }
}

/// A phrase with one of the things that it does.
type Doing<'a> = (Hit<'a>, Action);

impl<'a> Passage<'a> {
    /// `rolled` is the roll that words such as "the number rolled" stand for.
    pub(crate) fn changes(&self, within: Stretch, rolled: Option<Amount>) -> Vec<Stated> {
        let (mut phrased, mut at) = (Vec::<Doing>::new(), within.start);
        while at < within.end {
            phrased.extend(self.changes_at(at, &within, rolled));
            at = phrased.last().map_or(0, |(hit, _)| hit.end).max(at + 1);
        }
        let is_free = |sum: &Hit| {
            phrased.iter().all(|(hit, _)| !hit.stretch().contains(&sum.counted().start))
        };
        let loose = self.find_all(Key::Sums, within.clone()).filter(is_free);
        let loose: Vec<_> = loose.flat_map(|sum| self.by_nearest_verb(sum, &within)).collect();
        if phrased.is_empty() && loose.is_empty() {
            return Vec::new();
        }
        let later = [Key::ForThisFight, Key::WhenUsed]
            .iter()
            .find_map(|key| self.find(*key, within.clone()));
        // What is found after a change is what the later words speak of.
        let is_for_later =
            |hit: &Hit| later.is_some_and(|later| !self.has(Key::Finds, hit.end..later.start));

        let others: Vec<_> = self.find_all(Key::NoChanges, within.clone()).collect();
        let all = phrased.into_iter().map(|own| (own, false));
        let all = all.chain(loose.into_iter().map(|own| (own, true)));
        let is_own = |((hit, _), _): &(Doing, bool)| {
            others.iter().all(|other| !(other.start..=other.end).contains(&hit.start))
                && !self
                    .has(Key::Refusals, self.clause_start(within.start, hit.start)..hit.start + 1)
        };
        let stated = |((hit, action), is_loose): (Doing, bool)| Stated {
            stretch: hit.stretch(),
            counted: hit.counted(),
            uses_roll: hit.amount.is_none()
                && matches!(action, Action::Change { change: Change::Add | Change::Subtract, .. }),
            is_actual: !self.tokens[hit.start].spoken
                && !self.is_doubted(within.start, hit.stretch())
                && (!is_for_later(&hit) || hit.quantity.is_some_and(|own| !own.is_statistic)),
            action,
            is_loose,
        };
        let mut all: Vec<_> = all.filter(is_own).map(stated).collect();
        all.sort_by_key(|stated| stated.stretch.start);
        all
    }

    /// Where the clause starts that holds a token, at `from` or later.
    fn clause_start(&self, from: usize, at: usize) -> usize {
        (from..at)
            .rfind(|at| self.is_sign(*at, ",;:(-") || self.is(Key::Joiners, *at))
            .unwrap_or(from)
    }

    /// Whether some words from `from` on keep those of `phrase` from happening now.
    pub(crate) fn is_doubted(&self, from: usize, phrase: Stretch) -> bool {
        let starts_in = |key, from| {
            (from..phrase.end.min(phrase.start + 2))
                .any(|at| self.at(key, at, self.tokens.len()).is_some())
        };
        starts_in(Key::Hypotheticals, from)
            || starts_in(Key::Negations, self.clause_start(from, phrase.start))
    }

    fn changes_at(&self, at: usize, within: &Stretch, rolled: Option<Amount>) -> Vec<Doing<'a>> {
        let limit = within.end;
        if let Some(hit) = self.at(Key::Restores, at, limit) {
            let named = self.quantities(hit.stretch()).filter(|(_, q)| q.is_statistic);
            return named.map(|(_, q)| (hit, Action::Restore(q.name.clone()))).collect();
        }
        if let Some(hit) = self.at(Key::Empties, at, limit) {
            let supply = self.changed_by(&hit).filter(|quantity| !quantity.is_statistic);
            return supply.map(|own| (hit, own.changed(Change::Set, 0))).into_iter().collect();
        }
        let lists = [(Key::Gains, Change::Add), (Key::Losses, Change::Subtract)];
        let hits = lists.map(|(key, change)| Some((self.at(key, at, limit)?, change)));
        let Some((first, change)) = hits.into_iter().flatten().max_by_key(|(hit, _)| hit.end)
        else {
            return Vec::new();
        };
        let hits =
            std::iter::successors(Some(first), |hit| self.at(Key::FurtherChanges, hit.end, limit));
        // As in "lose 1 point from both your SKILL and LUCK".
        let with_twin = |hit: Hit<'a>| {
            let next = self
                .words_at(Key::And, hit.end, limit)
                .map(|at| self.words_at(Key::Your, at, limit).unwrap_or(at));
            let twin = next.and_then(|at| self.quantity(at)).filter(|(own, end)| {
                own.is_statistic
                    && hit.quantity.is_some_and(|own| own.is_statistic)
                    && (*end == limit
                        || self.is_sign(*end, ".,;!)")
                        || self.is(Key::Units, *end)
                        || self.is(Key::NonThings, *end))
            });
            [
                Some(hit),
                twin.map(|(quantity, end)| {
                    let mut own = hit;
                    (own.quantity, own.end) = (Some(quantity), end);
                    own
                }),
            ]
        };
        let hits = hits.flat_map(with_twin).flatten();
        let doings = hits.map_while(|hit| self.doings(hit, change, hit.amount.or(rolled)?, within));
        doings.flatten().collect()
    }

    /// "3 points of damage" are lost from life.
    fn changed_by(&self, hit: &Hit<'a>) -> Option<&'a Quantity> {
        let role = if self.has(Key::Money, hit.stretch()) { Key::Gold } else { Key::Life };
        hit.quantity.or_else(|| self.serving(role))
    }

    fn doings(
        &self,
        hit: Hit<'a>,
        change: Change,
        amount: Amount,
        within: &Stretch,
    ) -> Option<Vec<Doing<'a>>> {
        let quantity = self.changed_by(&hit)?;
        // "A meal" is as often one that is eaten or cooked.
        let counted = hit.counted();
        if self.is_figure_of_speech(&hit) {
            return None;
        }
        if quantity.role == Some(Key::Provisions)
            && self.is(Key::Articles, counted.start)
            && change == Change::Add
            && !self.is_capitalised(counted.end)
        {
            return None;
        }
        // A base goes up before its statistic, and down after it, so that each moves in full.
        let bases = match change {
            _ if !quantity.is_statistic => &[false][..],
            Change::Add if self.has(Key::AlsoInitial, within.clone()) => &[true, false],
            _ if self.has(Key::AlsoInitial, within.clone()) => &[false, true],
            _ if self.has(Key::Initial, hit.stretch()) => &[true],
            _ => &[false],
        };
        let action =
            |&base| Action::Change { quantity: quantity.name.clone(), base, change, amount };
        Some(bases.iter().map(|base| (hit, action(base))).collect())
    }

    /// Whether the "a" of "a STAMINA potion" was taken for an amount.
    pub(crate) fn is_figure_of_speech(&self, hit: &Hit) -> bool {
        let counted = hit.counted();
        let next =
            self.quantity(counted.end).filter(|(own, end)| own.is_statistic && *end == hit.end);
        next.is_some() && self.is(Key::Articles, counted.start)
            || self.is_sign(counted.start.wrapping_sub(1), "=")
    }

    /// The change that an amount stands for, going by the last verb before it.
    fn by_nearest_verb(&self, mut sum: Hit<'a>, within: &Stretch) -> Vec<Doing<'a>> {
        let Some((quantity, amount)) = sum.quantity.zip(sum.amount) else { return Vec::new() };
        let (reach, lists) = if quantity.is_statistic || quantity.role.is_none() {
            (
                if self.has(Key::And, sum.start.saturating_sub(2)..sum.start) {
                    3 * STATISTIC_REACH
                } else {
                    STATISTIC_REACH
                },
                [Key::Gaining, Key::Losing],
            )
        } else {
            (SUPPLY_REACH, [Key::Finding, Key::Paying])
        };
        let stops = [Key::NoChanges, Key::Meals, Key::Ifs].into_iter();
        let stops = stops.chain((quantity.role == Some(Key::Gold)).then_some(Key::Prices));
        let meanings = stops.map(|key| (key, None));
        let meanings: Vec<_> = meanings
            .chain(lists.into_iter().zip([Change::Add, Change::Subtract].map(Some)))
            .collect();
        let before = (sum.start.saturating_sub(reach).max(within.start)..sum.start).rev();
        let verb = before.take_while(|at| !self.is_link(*at)).find_map(|at| {
            let found = meanings
                .iter()
                .filter_map(|(key, change)| Some((self.at(*key, at, sum.end)?.end, *change, at)));
            found.rev().max_by_key(|(end, ..)| *end)
        });
        let Some((_, Some(change), start)) = verb else { return Vec::new() };
        sum.start = start;
        self.doings(sum, change, amount, within).unwrap_or_default()
    }
}
