//! Fights: how they open and close, and what they offer.

use smallvec::SmallVec;

use super::program::{Fight, Flag, Gear, Program, Target};
use super::{Battle, Happening, Host, Offer, State};
use crate::gamebook::format::{Adjustment, Change};
use crate::play::Outcome;

impl Gear {
    /// The best carried among those that `allowed` accepts, and its modifier.
    pub(super) fn best(
        &self,
        state: &State,
        allowed: impl Fn(Flag) -> bool,
    ) -> Option<(Flag, i32)> {
        self.ranked.iter().copied().find(|&(item, _)| state.flag(item) && allowed(item))
    }
}

impl Battle {
    pub(super) fn standing(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.foes).filter(|(_, life)| **life > 0).map(|(foe, _)| foe)
    }
}

impl Program {
    pub(crate) fn fight(&self, state: &State) -> Option<&Fight> {
        self.scenes.get(state.scene as usize)?.fight.as_deref()
    }

    /// The weapon in hand and its modifier: one that the fight needs, or else the best.
    pub(super) fn weapon(&self, state: &State) -> (Option<Flag>, i32) {
        let needs =
            state.battle.as_ref().and(self.fight(state)).map_or(&[][..], |fight| &fight.needs);
        let needed = self.weapons.best(state, |item| needs.contains(&item));
        let unlisted = || needs.iter().find(|&&item| state.flag(item)).map(|&item| (item, 0));
        let held = needed.or_else(unlisted).or_else(|| self.weapons.best(state, |_| true));
        held.map_or((None, self.weapons.bare), |(item, modifier)| (Some(item), modifier))
    }

    /// Starts the scene's fight, if it has one. Foes that are already dead give their target.
    pub(super) fn open_fight(&self, state: &mut State) -> Option<Target> {
        let fight = self.fight(state).filter(|_| state.outcome == Outcome::Playing)?;
        let left =
            fight.foes.iter().map(|foe| foe.life - foe.wounds.map_or(0, |slot| state.value(slot)));
        let battle = Battle { foes: left.map(|life| life.max(0)).collect(), ..Battle::default() };
        if battle.standing().next().is_none() {
            return Some(fight.win);
        }
        state.battle = Some(battle);
        None
    }

    pub(crate) fn leave_fight(&self, state: &mut State) {
        let Some((battle, fight)) = state.battle.take().zip(self.fight(state)) else {
            return;
        };
        for (foe, life) in fight.foes.iter().zip(battle.foes) {
            if let Some(slot) = foe.wounds {
                state.set_value(slot, (foe.life - life).max(state.value(slot)));
            }
        }
    }

    /// Adds what a fight offers. Returns whether the player has time for anything else.
    pub(super) fn fight_offers(&self, state: &State, offers: &mut SmallVec<[Offer; 8]>) -> bool {
        let Some((battle, fight)) = state.battle.as_ref().zip(self.fight(state)) else {
            return true;
        };
        if battle.dying.is_some() {
            offers.extend([Offer::LuckToShield, Offer::Succumb]);
            return false;
        }
        let mut standing = battle.standing();
        if let Some(first) = standing.next() {
            offers.push(Offer::Attack(first));
        }
        let can_flee = fight.flee.is_some_and(|target| self.is_known(target, state));
        if can_flee && battle.rounds >= fight.flee_after {
            offers.push(Offer::Flee);
        }
        if fight.together {
            offers.extend(standing.map(Offer::Attack));
        }
        if self.has_luck(fight, state) {
            offers.extend(battle.struck.map(|_| Offer::LuckToWound));
            offers.extend(battle.hurt.then_some(Offer::LuckToShield));
        }
        let open =
            (0..).zip(&fight.choices).filter(|(_, own)| self.holds(&own.event.condition, state));
        offers.extend(open.map(|(index, _)| Offer::Tactic(index)));
        true
    }

    /// Wounds or heals the first foe that stands. Outside a fight it does nothing.
    pub(super) fn change_foe(
        &self,
        state: &mut State,
        (change, amount): (Change, i32),
        host: &mut impl Host,
    ) {
        let Some((fight, battle)) = self.fight(state).zip(state.battle.as_mut()) else { return };
        let Some(index) = battle.standing().next() else { return };
        let (foe, life) = (&fight.foes[index as usize], &mut battle.foes[index as usize]);
        let before = std::mem::replace(life, change.apply(*life, amount).clamp(0, foe.life));
        host.tell(Happening::FoeChanged { foe: &foe.name, by: *life - before });
        if *life == 0 {
            battle.struck.take_if(|struck| *struck == index);
            host.tell(Happening::Fallen(&foe.name));
        }
    }

    pub(super) fn adjustments<'a>(
        &'a self,
        fight: &'a Fight,
        wanted: Adjustment,
        state: &'a State,
    ) -> impl Iterator<Item = i32> {
        let all = fight.adjustments.iter().filter(move |(what, _)| *what == wanted);
        all.filter(|(_, own)| self.holds(&own.when, state)).map(|(_, own)| own.by)
    }

    /// What the weapon and the fight's rules add to the player's rolls or skill in this round.
    pub(super) fn fight_modifier(&self, fight: &Fight, state: &State) -> i32 {
        self.adjustments(fight, Adjustment::Modifier, state)
            .fold(self.weapon(state).1, i32::saturating_add)
    }

    pub(super) fn has_luck(&self, fight: &Fight, state: &State) -> bool {
        fight.luck.is_some_and(|slot| state.value(slot) > 0)
    }
}
