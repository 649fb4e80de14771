//! Fights, round by round: on a table of results, or by opposed rolls.

use smallvec::SmallVec;

use super::super::format::{Adjustment, Blows, Trigger};
use super::State;
use super::program::{Fight, Flag, Gear, Program, Target};
use super::state::{Battle, Round};
use super::step::{Flow, Happening, Host, Offer, Stop};
use crate::play::Outcome;

/// What the loser of an opposed round takes.
const OPPOSED_DAMAGE: i32 = 2;
/// What good luck adds to the player's blow. Luck changes any other wound by 1.
const LUCKY_DAMAGE: i32 = 2;

impl Gear {
    /// The best carried among those that `allowed` accepts, and its modifier.
    fn best(&self, state: &State, allowed: impl Fn(Flag) -> bool) -> Option<(Flag, i32)> {
        self.ranked
            .iter()
            .copied()
            .find(|&(item, _)| state.flag(item) && allowed(item))
    }
}

impl Battle {
    fn standing(&self) -> impl Iterator<Item = u32> {
        (0..)
            .zip(&self.foes)
            .filter(|(_, life)| **life > 0)
            .map(|(foe, _)| foe)
    }
}

impl Program {
    pub fn fight(&self, state: &State) -> Option<&Fight> {
        self.scenes.get(state.scene as usize)?.fight.as_deref()
    }

    /// The weapon in hand and its modifier: one that the fight needs, or else the best.
    pub(super) fn weapon(&self, state: &State) -> (Option<Flag>, i32) {
        let needs = state
            .battle
            .as_ref()
            .and(self.fight(state))
            .map_or(&[][..], |fight| &fight.needs);
        let needed = self.weapons.best(state, |item| needs.contains(&item));
        let unlisted = || {
            needs
                .iter()
                .find(|&&item| state.flag(item))
                .map(|&item| (item, 0))
        };
        let held = needed
            .or_else(unlisted)
            .or_else(|| self.weapons.best(state, |_| true));
        held.map_or((None, self.weapons.bare), |(item, modifier)| {
            (Some(item), modifier)
        })
    }

    /// Starts the scene's fight, if it has one. Foes that are already dead give their target.
    pub(super) fn open_fight(&self, state: &mut State) -> Option<Target> {
        let fight = self
            .fight(state)
            .filter(|_| state.outcome == Outcome::Playing)?;
        let left = fight
            .foes
            .iter()
            .map(|foe| foe.life - foe.wounds.map_or(0, |slot| state.value(slot)));
        let battle = Battle {
            foes: left.map(|life| life.max(0)).collect(),
            ..Battle::default()
        };
        if battle.standing().next().is_none() {
            return Some(fight.win);
        }
        state.battle = Some(battle);
        None
    }

    pub(super) fn leave_fight(&self, state: &mut State) {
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
        offers.extend(standing.next().map(Offer::Attack));
        let can_flee = fight
            .flee
            .is_some_and(|target| self.is_known(target, state));
        offers.extend((can_flee && battle.rounds >= fight.flee_after).then_some(Offer::Flee));
        offers.extend(standing.filter(|_| fight.together).map(Offer::Attack));
        if self.has_luck(fight, state) {
            offers.extend(battle.struck.map(|_| Offer::LuckToWound));
            offers.extend(battle.hurt.then_some(Offer::LuckToShield));
        }
        true
    }

    fn has_luck(&self, fight: &Fight, state: &State) -> bool {
        fight.luck.is_some_and(|slot| state.value(slot) > 0)
    }

    /// Returns where the player goes; `Stay` while the fight goes on.
    pub(super) fn fight_step(
        &self,
        state: &mut State,
        offer: Offer,
        host: &mut impl Host,
    ) -> Target {
        let Some(fight) = self.fight(state) else {
            return Target::Stay;
        };
        let mut bout = Bout {
            program: self,
            fight,
            state,
            host,
        };
        let flow = match offer {
            Offer::Attack(foe) => bout.round(foe as usize),
            Offer::Flee => bout.flee(),
            Offer::LuckToWound => bout.luck_to_wound(),
            Offer::LuckToShield => bout.luck_to_shield(),
            Offer::Succumb => Err(Stop::Fell),
            Offer::Link(_) | Offer::AtWill(_) => Ok(()),
        };
        match flow {
            Ok(()) | Err(Stop::To(Target::Stay)) if bout.battle().standing().next().is_some() => {
                Target::Stay
            }
            Ok(()) | Err(Stop::To(Target::Stay)) => fight.win,
            Err(Stop::To(target)) => target,
            Err(Stop::Fell) => fight.lose.map_or(Target::Die, |target| {
                state.set_value(self.life, 1);
                host.tell(Happening::Beaten);
                target
            }),
        }
    }
}

/// One step of a fight.
struct Bout<'a, H> {
    program: &'a Program,
    fight: &'a Fight,
    state: &'a mut State,
    host: &'a mut H,
}

impl<H: Host> Bout<'_, H> {
    fn battle(&mut self) -> &mut Battle {
        self.state.battle.get_or_insert_default()
    }

    fn adjustments(&self, wanted: Adjustment) -> impl Iterator<Item = i32> {
        let all = self.fight.adjustments.iter();
        all.filter(move |(what, _, when)| *what == wanted && self.program.holds(when, self.state))
            .map(|a| a.1)
    }

    fn round(&mut self, target: usize) -> Flow {
        let (weapon, bonus) = self.program.weapon(self.state);
        let modifier = self
            .adjustments(Adjustment::Modifier)
            .fold(bonus, i32::saturating_add);
        let can_wound =
            self.fight.needs.is_empty() || weapon.is_some_and(|w| self.fight.needs.contains(&w));
        let deal = if can_wound {
            self.adjustments(Adjustment::Deal).last()
        } else {
            Some(0)
        };
        let take = self.adjustments(Adjustment::Take).last();
        let together = self.fight.together;
        let others = self
            .battle()
            .standing()
            .map(|foe| foe as usize)
            .filter(|&foe| together && foe != target);
        let engaged: SmallVec<[usize; 4]> = [target].into_iter().chain(others).collect();

        let (life, foe_life) = (
            self.state.value(self.program.life),
            self.battle().foes[target],
        );
        let roll = self.host.roll(2);
        let strength = self.announce(roll, modifier, target);
        let mut taken = 0i32;
        for foe in engaged {
            let blows = self.clash(strength, modifier, foe, foe != target);
            let dealt = if foe == target && blows.to_enemy > 0 {
                deal.unwrap_or(blows.to_enemy)
            } else {
                0
            };
            if dealt > 0 || (foe == target && blows.to_enemy > 0) {
                self.wound_foe(foe, dealt);
            }
            if blows.to_player > 0 {
                taken =
                    taken.saturating_add(self.wound_player(foe, take.unwrap_or(blows.to_player)));
            } else if foe != target || blows.to_enemy == 0 {
                self.host
                    .tell(Happening::Parried(&self.fight.foes[foe].name));
            }
        }
        let round = Round {
            roll,
            wounded: taken > 0,
            foe_life: (foe_life, self.battle().foes[target]),
        };
        let lucky = self.program.has_luck(self.fight, self.state);
        let (before, after) = round.foe_life;
        self.battle().struck = (lucky && 0 < after && after < before).then_some(target as u32);
        self.battle().hurt = lucky && round.wounded;
        if lucky && taken == life {
            self.battle().dying = Some(round);
            return Ok(());
        }
        self.finish(round)
    }

    /// Tells of the player's roll, and returns what counts against each foe.
    fn announce(&mut self, roll: i32, modifier: i32, target: usize) -> i32 {
        if self.fight.table.is_some() {
            return self.table_roll(roll, modifier, target);
        }
        let skill = self.program.attack.map_or(0, |slot| self.state.value(slot));
        let total = roll.saturating_add(skill).saturating_add(modifier);
        self.host.tell(Happening::Strength { foe: None, total });
        total
    }

    fn table_roll(&mut self, roll: i32, modifier: i32, foe: usize) -> i32 {
        let total = roll.saturating_add(modifier).clamp(2, 12);
        self.host.tell(Happening::TableRoll {
            foe: &self.fight.foes[foe].name,
            total,
            modifier,
        });
        total
    }

    /// On a table, each further foe takes a roll of its own.
    fn clash(&mut self, strength: i32, modifier: i32, foe: usize, is_further: bool) -> Blows {
        if let Some(table) = &self.fight.table {
            let own = is_further
                .then(|| self.host.roll(2))
                .map(|roll| self.table_roll(roll, modifier, foe));
            return table[(own.unwrap_or(strength) - 2) as usize];
        }
        let foe = &self.fight.foes[foe];
        let roll = self
            .host
            .roll_against(2, strength.saturating_sub(foe.skill));
        let total = roll.saturating_add(foe.skill);
        self.host.tell(Happening::Strength {
            foe: Some(&foe.name),
            total,
        });
        let damage = |loses: bool| if loses { OPPOSED_DAMAGE } else { 0 };
        Blows {
            to_player: damage(strength < total),
            to_enemy: damage(strength > total),
        }
    }

    fn wound_foe(&mut self, index: usize, damage: i32) {
        let foe = &self.fight.foes[index].name;
        let life = &mut self.state.battle.get_or_insert_default().foes[index];
        *life = life.saturating_sub(damage).max(0);
        self.host.tell(Happening::Blow {
            foe,
            to_foe: true,
            damage,
        });
        if *life == 0 {
            self.host.tell(Happening::Fallen(foe));
        }
    }

    /// Returns the damage that got through the armour.
    fn wound_player(&mut self, foe: usize, damage: i32) -> i32 {
        let armour = &self.program.armour;
        let protection = armour
            .best(self.state, |_| true)
            .map_or(armour.bare, |(_, modifier)| modifier);
        let damage = if damage > 0 {
            damage.saturating_sub(protection).max(0)
        } else {
            0
        };
        self.shift_life(foe, damage);
        damage
    }

    fn shift_life(&mut self, foe: usize, damage: i32) {
        let life = self.program.life;
        self.state
            .set_value(life, self.state.value(life).saturating_sub(damage).max(0));
        self.host.tell(Happening::Blow {
            foe: &self.fight.foes[foe].name,
            to_foe: false,
            damage,
        });
    }

    fn trigger(&mut self, fires: impl Fn(Trigger) -> bool) -> Flow {
        let events = self
            .fight
            .triggers
            .iter()
            .filter(|(trigger, _)| fires(*trigger));
        self.program
            .run(events.map(|(_, event)| event), self.state, self.host)
    }

    fn finish(&mut self, round: Round) -> Flow {
        self.program.alive(self.state)?;
        self.trigger(|trigger| match trigger {
            Trigger::Wound => round.wounded,
            Trigger::Hit => round.foe_life.1 < round.foe_life.0,
            Trigger::Roll(low, high) => (low..=high).contains(&round.roll),
            _ => false,
        })?;
        self.weigh_foes(round.foe_life)?;
        let (rounds, last) = (self.battle().rounds + 1, self.fight.last_counted_round);
        self.battle().rounds = rounds.min(last);
        self.trigger(|trigger| trigger == Trigger::EveryRound || trigger == Trigger::Round(rounds))
    }

    /// Ends the fight if a foe's wounds call for that.
    fn weigh_foes(&mut self, (before, after): (i32, i32)) -> Flow {
        self.trigger(
            |trigger| matches!(trigger, Trigger::EnemyLife(n) if after <= n && n < before),
        )?;
        if self.battle().standing().next().is_some() {
            return Ok(());
        }
        self.trigger(|trigger| trigger == Trigger::Win)?;
        Err(Stop::To(self.fight.win))
    }

    fn flee(&mut self) -> Flow {
        let unhurt = match self.fight.flight {
            Some(slot) => self
                .program
                .test(self.state, true, (slot, 2), 0, self.host)?,
            None => false,
        };
        if !unhurt && self.fight.flight_damage > 0 {
            let foe = self.battle().standing().next().unwrap_or(0);
            self.wound_player(foe as usize, self.fight.flight_damage);
            self.program.alive(self.state)?;
        }
        self.host.tell(Happening::Fled);
        self.trigger(|trigger| trigger == Trigger::Flee)?;
        self.fight
            .flee
            .map_or(Ok(()), |target| Err(Stop::To(target)))
    }

    fn test_luck(&mut self) -> Result<bool, Stop> {
        let Some(slot) = self.fight.luck else {
            return Ok(false);
        };
        self.program.test(self.state, true, (slot, 2), 1, self.host)
    }

    fn luck_to_wound(&mut self) -> Flow {
        let Some(foe) = self.battle().struck.take().map(|foe| foe as usize) else {
            return Ok(());
        };
        let before = self.battle().foes[foe];
        let damage = if self.test_luck()? { LUCKY_DAMAGE } else { -1 };
        self.wound_foe(foe, damage);
        let after = self.battle().foes[foe];
        self.weigh_foes((before, after))
    }

    fn luck_to_shield(&mut self) -> Flow {
        let dying = self.battle().dying.take();
        self.battle().hurt = false;
        let damage = if self.test_luck()? { -1 } else { 1 };
        let foe = self.battle().standing().next().unwrap_or(0);
        self.shift_life(foe as usize, damage);
        self.program.alive(self.state)?;
        dying.map_or(Ok(()), |round| self.finish(round))
    }
}
