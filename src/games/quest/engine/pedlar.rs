//! What gold buys. A pedlar turns up at the start and in any room, while no monster is near.

use super::body::BodyPart;
use super::state::State;
use super::{Action, Dungeon};
use crate::games::quest::format::Rule;
use crate::play::{Log, Tone};

/// As much as is needed and can be paid for.
#[derive(Clone, Copy)]
pub(super) struct Bargain {
    pub points: i64,
    pub gold: i64,
}

impl Dungeon {
    fn bargain(&self, state: &State, needed: i64, price: Rule) -> Bargain {
        let price = self.rule(price);
        let points = needed.min(state.gold.checked_div(price).unwrap_or(0)).max(0);
        Bargain { points, gold: points * price }
    }

    pub(super) fn healing(&self, state: &State) -> Bargain {
        let wounds = BodyPart::ALL.map(|part| self.whole.get(part) - state.body.get(part));
        self.bargain(state, wounds.into_iter().max().unwrap_or(0), Rule::HealingPrice)
    }

    pub(super) fn mending(&self, state: &State, at: usize) -> Bargain {
        let wear = state.items[at].durability.map_or(0, |left| self.objects[at].soundest - left);
        self.bargain(state, wear, Rule::MendingPrice)
    }

    pub(super) fn wares(&self, state: &State) -> Vec<Action> {
        let (here, reach) = (state.here(), self.rule(Rule::Notice).max(1));
        let is_hunted = || {
            state
                .monsters
                .iter()
                .any(|own| own.has_noticed && i64::from(own.cell.distance(here)) <= reach)
        };
        let has_stall = || state.cell == self.world.plan.start || self.rooms.contains_key(&here);
        if state.gold == 0 || !has_stall() || is_hunted() {
            return Vec::new();
        }
        let worn = state.carried().filter(|&at| self.mending(state, at).points > 0);
        let healing = (self.healing(state).points > 0).then_some(Action::BuyHealing);
        healing.into_iter().chain(worn.map(Action::BuyMending)).collect()
    }

    pub(super) fn buy_healing(&self, state: &mut State, log: &mut Log) {
        let Bargain { points, gold } = self.healing(state);
        state.gold -= gold;
        state.body.heal(points, &self.whole);
        log.tell(Tone::Good, || {
            format!("A pedlar heals every part of you by {points}, for {gold} gold.")
        });
    }

    pub(super) fn buy_mending(&self, state: &mut State, at: usize, log: &mut Log) {
        let (Bargain { points, gold }, name) = (self.mending(state, at), &self.objects[at].name);
        state.gold -= gold;
        state.items[at].durability = state.items[at].durability.map(|left| left + points);
        log.tell(Tone::Good, || format!("A pedlar mends {name} by {points}, for {gold} gold."));
    }
}
