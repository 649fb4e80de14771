//! The odds of one fight, for a new character of average dice who takes the first options and always attacks.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::program::{Program, SceneId, Target};
use super::{Average, Fall, Happening, Host, Offer, State, each_outcome};
use crate::play::Throw;

const NEGLIGIBLE: f64 = 1e-6;
const MOST_ROUNDS: usize = 400;
const MOST_OUTCOMES: usize = 4_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FightOdds {
    pub win: f64,
    /// The life that the player can expect to lose.
    pub loss: f64,
    /// The player's life at the start.
    pub life: i32,
}

/// Notices a defeat that the player survives.
struct Referee<'a>(&'a mut Fall, bool);

impl Host for Referee<'_> {
    fn roll(&mut self, dice: Throw) -> i32 {
        self.0.roll(dice)
    }

    fn tell(&mut self, happening: Happening) {
        self.1 |= matches!(happening, Happening::Beaten);
    }
}

/// What one round leads to: states in which the fight goes on, and what its ends add up to.
#[derive(Default)]
struct Spread {
    onward: FxHashMap<State, f64>,
    win: f64,
    life_left: f64,
}

impl Program {
    /// `None` when the scene starts no fight, or the fight is too long or too crowded to count.
    pub fn fight_odds(&self, scene: SceneId) -> Option<FightOdds> {
        let mut start = self.begin(scene, &mut Average);
        while let Some(&offer @ (Offer::Pick(_) | Offer::Drop(_))) = self.offers(&start).first() {
            self.take(&mut start, offer, &mut Average);
        }
        let start = Some(start).filter(|state| state.scene == scene && state.battle.is_some())?;
        let life = start.value(self.life);
        let (mut known, mut allowance) = (FxHashMap::<State, Spread>::default(), MOST_OUTCOMES);
        let mut all = Spread { onward: [(start, 1.0)].into_iter().collect(), ..Spread::default() };
        for _ in 0..MOST_ROUNDS {
            if all.onward.values().sum::<f64>() < NEGLIGIBLE {
                return Some(FightOdds {
                    win: all.win,
                    loss: (f64::from(life) - all.life_left).max(0.0),
                    life,
                });
            }
            for (state, chance) in std::mem::take(&mut all.onward) {
                if !known.contains_key(&state) {
                    known.insert(state.clone(), self.round(&state, &mut allowance)?);
                }
                let round = known.get(&state)?;
                allowance = allowance.checked_sub(round.onward.len() / 4)?;
                (all.win, all.life_left) =
                    (all.win + chance * round.win, all.life_left + chance * round.life_left);
                round.onward.iter().for_each(|(next, own)| {
                    *all.onward.entry(next.clone()).or_default() += chance * own
                });
            }
        }
        None
    }

    fn round(&self, state: &State, allowance: &mut usize) -> Option<Spread> {
        let offer = self
            .offers(state)
            .into_iter()
            .find(|offer| matches!(offer, Offer::Attack(_) | Offer::Succumb))?;
        let mut spread = Spread::default();
        let step = |fall: &mut Fall| {
            let (mut next, mut referee) = (state.clone(), Referee(fall, false));
            let target = self.fight_step(&mut next, offer, None, &mut referee);
            (next, target, referee.1)
        };
        let flow = each_outcome(step, |(mut next, target, is_beaten), fall| {
            let (chance, life) = (fall.chance(), next.value(self.life));
            let is_won = !is_beaten
                && life > 0
                && next
                    .battle
                    .as_ref()
                    .is_some_and(|battle| battle.foes.iter().all(|foe| *foe == 0));
            if target == Target::Stay {
                // Luck is not used, so the chance to use it makes no difference.
                next.battle
                    .iter_mut()
                    .for_each(|battle| (battle.struck, battle.hurt) = (None, false));
                *spread.onward.entry(next).or_default() += chance;
            } else if target != Target::Die {
                spread.win += chance * f64::from(u8::from(is_won));
                spread.life_left += chance * f64::from(life);
            }
            *allowance = allowance.saturating_sub(1);
            if *allowance == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        flow.is_continue().then_some(spread)
    }
}
