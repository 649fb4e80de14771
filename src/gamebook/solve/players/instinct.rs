//! A player who does not know the book, but fights, eats and uses Luck with some sense.

use rustc_hash::FxHashMap;

use crate::gamebook::engine::program::{Program, SceneId, Trial};
use crate::gamebook::engine::{Average, Offer, State};
use crate::play::Outcome;
use crate::play::playtest::Chance;

/// With so little life, a player heals at any price and flees if they can.
const DIRE: i32 = 4;
/// Luck is spent on a blow only while it is likely to hold.
const AMPLE_LUCK: i32 = 9;
/// A remedy for another statistic is saved until it gives this much back.
const WORTHWHILE: i32 = 3;

/// A player gives up after making one choice so often.
const MOST_TRIES: usize = 60;
const MOST_ROUNDS: usize = 200;

/// By scene, what a winning game took there, in order.
pub(crate) type Hints = FxHashMap<SceneId, Vec<Offer>>;

pub(super) struct Instinct<'a> {
    program: &'a Program,
    /// With hints, the player also knows every puzzle's answer.
    hints: Option<&'a Hints>,
    tried: FxHashMap<(SceneId, Offer), usize>,
}

impl<'a> Instinct<'a> {
    pub(super) fn new(program: &'a Program, hints: Option<&'a Hints>) -> Self {
        Self { program, hints, tried: FxHashMap::default() }
    }

    pub(super) fn forget(&mut self) {
        self.tried.clear();
    }

    /// `None` if the player gives up.
    pub(super) fn choose(
        &mut self,
        state: &State,
        offers: &[Offer],
        chance: &mut Chance,
    ) -> Option<Offer> {
        let is_remedy = |offer: &&Offer| {
            matches!(offer, Offer::AtWill(_) | Offer::Tactic(_))
                && self.is_worth_using(state, **offer)
        };
        let offer = (offers.iter().find(is_remedy).copied())
            .or_else(|| self.fight(state, offers))
            .or_else(|| self.explore(state, offers, chance))?;
        let times = self.tried.entry((state.scene, offer)).or_default();
        *times += 1;
        (*times <= if state.battle.is_some() { MOST_ROUNDS } else { MOST_TRIES }).then_some(offer)
    }

    fn times(&self, state: &State, offer: Offer) -> usize {
        self.tried.get(&(state.scene, offer)).copied().unwrap_or(0)
    }

    fn is_worth_using(&self, state: &State, offer: Offer) -> bool {
        let (program, life) = (self.program, state.value(self.program.life));
        let after = |life| {
            let mut next = state.clone();
            next.set_value(program.life, life);
            program.take(&mut next, offer, &mut Average);
            next
        };
        let next = after(life);
        let gain = |slot| next.value(slot) - state.value(slot);
        if next.outcome != Outcome::Playing || gain(program.life) < 0 {
            return next.outcome == Outcome::Won;
        }
        if gain(program.life) > 0 {
            let is_low = life
                <= DIRE.max(program.base_of(program.life).map_or(0, |base| state.value(base) / 3));
            return is_low || gain(program.life) >= after(1).value(program.life) - 1;
        }
        let is_cure = || {
            (0..program.flags.len() as u32).any(|flag| {
                state.flag(flag) && !next.flag(flag) && program.item_name(flag).is_none()
            })
        };
        let is_new = self.times(state, offer) == 0;
        program
            .statistics()
            .any(|slot| gain(slot) >= if Some(slot) == program.attack { 1 } else { WORTHWHILE })
            || is_new
                && (matches!(offer, Offer::Tactic(_)) || next.battle != state.battle || is_cure())
    }

    fn fight(&self, state: &State, offers: &[Offer]) -> Option<Offer> {
        let (battle, fight) = state.battle.as_ref().zip(self.program.fight(state))?;
        let (life, luck) =
            (state.value(self.program.life), fight.luck.map_or(0, |slot| state.value(slot)));
        let left: i32 = battle.foes.iter().fold(0, |sum, own| sum.saturating_add(*own));
        let skill = fight.attack.map_or(0, |slot| state.value(slot));
        let is_outmatched = fight.foes.iter().any(|foe| foe.skill >= skill);
        let wishes = [
            (Offer::LuckToShield, battle.dying.is_some() || life == 2),
            (Offer::LuckToWound, luck >= AMPLE_LUCK && is_outmatched),
            (Offer::Flee, life <= DIRE && life < left && life > fight.flight_damage),
        ];
        let wished = wishes.into_iter().find(|(offer, is_wise)| *is_wise && offers.contains(offer));
        wished
            .map(|(offer, _)| offer)
            .or_else(|| offers.iter().copied().find(|own| matches!(own, Offer::Attack(_))))
    }

    /// Picks at random among the choices that were tried least.
    fn explore(&self, state: &State, offers: &[Offer], chance: &mut Chance) -> Option<Offer> {
        let is_known = |offer: &Offer| match offer {
            Offer::Link(index) => {
                self.hints.is_some()
                    || !matches!(self.program.link(state, *index).trial, Trial::Answer(_))
            }
            Offer::AtWill(_) => offers.iter().all(|own| matches!(own, Offer::AtWill(_))),
            _ => true,
        };
        let hints = self.hints.and_then(|all| all.get(&state.scene)).map_or(&[][..], Vec::as_slice);
        let is_due = |&(at, hint): &(usize, &Offer)| {
            offers.contains(hint)
                && self.times(state, *hint) <= hints[..at].iter().filter(|own| *own == hint).count()
        };
        if let Some((_, &hint)) = hints.iter().enumerate().find(is_due) {
            return Some(hint);
        }
        let open = || offers.iter().copied().filter(is_known);
        let least = open().map(|offer| self.times(state, offer)).min()?;
        let fresh = || open().filter(|&offer| self.times(state, offer) == least);
        fresh().nth(chance.pick(fresh().count()))
    }
}
