//! What the player holds: several of one item, bonuses while held, and sorts with their limits.

use super::program::{Flag, ItemSort, Program, Slot};
use super::{Happening, Host, State};
use crate::gamebook::format::Change;

impl Program {
    /// The items that are carried.
    pub(super) fn items(&self, state: &State) -> impl Iterator<Item = Flag> {
        (0..self.flags.len() as Flag)
            .filter(|&flag| state.flag(flag) && self.item_name(flag).is_some())
    }

    /// How many of these items are carried, counting each of several.
    pub(super) fn load(&self, items: impl Iterator<Item = Flag>, state: &State) -> i32 {
        let count =
            |item| self.count_of(item).map_or(state.flag(item).into(), |slot| state.value(slot));
        items.map(count).fold(0, i32::saturating_add)
    }

    /// Gains or loses one of an item, or marks or clears a codeword.
    pub(super) fn hold(&self, state: &mut State, flag: Flag, set: bool, host: &mut impl Host) {
        match self.count_of(flag) {
            Some(slot) => self.recount(
                state,
                (flag, slot),
                state.value(slot).saturating_add(if set { 1 } else { -1 }).max(0),
                host,
            ),
            None => self.set_held(state, flag, set, host),
        }
    }

    /// Loses all of an item.
    pub(super) fn clear(&self, state: &mut State, item: Flag, host: &mut impl Host) {
        match self.count_of(item) {
            Some(slot) => self.recount(state, (item, slot), 0, host),
            None => self.set_held(state, item, false, host),
        }
    }

    pub(super) fn recount(
        &self,
        state: &mut State,
        (item, slot): (Flag, Slot),
        to: i32,
        host: &mut impl Host,
    ) {
        let from = state.value(slot);
        state.set_value(slot, to);
        if from != to {
            host.tell(Happening::Changed { slot, from, to });
        }
        self.set_held(state, item, to > 0, host);
    }

    fn set_held(&self, state: &mut State, flag: Flag, set: bool, host: &mut impl Host) {
        if state.flag(flag) == set {
            return;
        }
        state.set_flag(flag, set);
        host.tell(Happening::Flagged(flag, set));
        for &(_, slot, by) in self.bonuses.iter().filter(|(own, ..)| *own == flag) {
            // Taking a thing off never kills.
            let least = i32::from(slot == self.life);
            for slot in self.base_of(slot).into_iter().chain([slot]) {
                let from = state.value(slot);
                let to = from.saturating_add(if set { by } else { -by }).max(least.min(from));
                state.set_value(slot, to);
                host.tell(Happening::Changed { slot, from, to });
            }
        }
    }

    /// How many of a sort must go before the game goes on.
    pub(super) fn excess(&self, sort: &ItemSort, state: &State) -> i32 {
        if sort.limit.is_none() && sort.owed.is_none() {
            return 0;
        }
        let load = self.load(sort.members.iter().copied(), state);
        let over = sort.limit.map_or(0, |limit| load - state.value(limit).max(0));
        sort.owed.map_or(0, |owed| state.value(owed)).min(load).max(over)
    }

    pub(crate) fn overfull(&self, state: &State) -> Option<&ItemSort> {
        self.sorts.iter().find(|sort| self.excess(sort, state) > 0)
    }

    pub(super) fn give_up(&self, state: &mut State, item: Flag, host: &mut impl Host) {
        if let Some(owed) = self.overfull(state).and_then(|sort| sort.owed) {
            state.set_value(owed, (state.value(owed) - 1).max(0));
        }
        self.hold(state, item, false, host);
        // Nothing is owed of a sort that is all gone, as it may be when sorts overlap.
        for sort in &self.sorts {
            if let Some(owed) = sort.owed.filter(|_| self.excess(sort, state) == 0) {
                state.set_value(owed, 0);
            }
        }
    }

    /// Where there is a choice of what goes, the player makes it once the step is over.
    pub(super) fn shed(
        &self,
        state: &mut State,
        sort: u32,
        (change, amount): (Change, i32),
        host: &mut impl Host,
    ) {
        let ItemSort { members, owed: Some(owed), .. } = &self.sorts[sort as usize] else { return };
        let load = self.load(members.iter().copied(), state);
        let left = load - state.value(*owed).min(load);
        let kept = change.apply(left, amount).clamp(0, left);
        state.set_value(*owed, if kept == 0 { 0 } else { load - kept });
        members.iter().filter(|_| kept == 0).for_each(|&item| self.clear(state, item, host));
    }
}
