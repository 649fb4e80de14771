//! One step of a fight: a round, flight, Luck, or one of its own choices.

use smallvec::SmallVec;

use super::events::{Flow, Stop};
use super::program::{Event, Fight, Method, Program, Target};
use super::state::Round;
use super::{Battle, Happening, Host, Offer, State};
use crate::gamebook::format::{Adjustment, Blows, Trigger};
use crate::play::Throw;

const TWO_DICE: Throw = Throw::six(2);
/// What the loser of an opposed round takes.
const OPPOSED_DAMAGE: i32 = 2;
/// What good luck adds to the player's blow. Luck changes any other wound by 1.
const LUCKY_DAMAGE: i32 = 2;

/// What the dice of a round come to, before anything follows from that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Exchange {
    /// The player's, or 0 if no rule reads it.
    roll: i32,
    dealt: i32,
    taken: i32,
}

impl Fight {
    fn reads_roll(&self) -> bool {
        (self.triggers.iter()).any(|(trigger, _)| matches!(trigger, Trigger::Roll(..)))
    }
}

impl Program {
    /// Rolls a round against a foe and deals its wounds, but does no more.
    pub(crate) fn exchange(
        &self,
        state: &mut State,
        foe: u32,
        host: &mut impl Host,
    ) -> Option<Exchange> {
        let (mut bout, foe) =
            (Bout { program: self, fight: self.fight(state)?, state, host }, foe as usize);
        let before = bout.battle().foes[foe];
        let (roll, taken) = bout.exchange(foe, true);
        Some(Exchange {
            roll: if bout.fight.reads_roll() { roll } else { 0 },
            dealt: before - bout.battle().foes[foe],
            taken,
        })
    }

    /// Returns where the player goes; `Stay` while the fight goes on. An attack rolls its round
    /// unless that is `given`.
    pub(crate) fn fight_step(
        &self,
        state: &mut State,
        offer: Offer,
        given: Option<Exchange>,
        host: &mut impl Host,
    ) -> Target {
        let Some(fight) = self.fight(state) else {
            return Target::Stay;
        };
        let mut bout = Bout { program: self, fight, state, host };
        let flow = match offer {
            Offer::Attack(foe) => bout.round(foe as usize, given),
            Offer::Flee => bout.flee(),
            Offer::LuckToWound => bout.luck_to_wound(),
            Offer::LuckToShield => bout.luck_to_shield(),
            Offer::Succumb => Err(Stop::Fell),
            Offer::Tactic(index) => bout.tactic(&fight.choices[index as usize].event),
            Offer::AtWill(_) => bout.weigh_foes((0, 0)),
            Offer::Link(_) | Offer::Pick(_) | Offer::Drop(_) => Ok(()),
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

    /// What becomes of a blow's damage: it is replaced, added to and multiplied, in that order.
    fn scale(&self, [set, extra, times]: [Adjustment; 3]) -> impl Fn(i32) -> i32 + use<H> {
        let all = |wanted| self.program.adjustments(self.fight, wanted, self.state);
        let (set, extra) = (all(set).last(), all(extra).fold(0, i32::saturating_add));
        let times = all(times).fold(1, i32::saturating_mul);
        move |damage| set.unwrap_or(damage).saturating_add(extra).max(0).saturating_mul(times)
    }

    /// Rolls a round and deals its wounds. Returns the player's roll and the damage taken.
    fn exchange(&mut self, target: usize, strikes: bool) -> (i32, i32) {
        let (weapon, _) = self.program.weapon(self.state);
        let modifier = self.program.fight_modifier(self.fight, self.state);
        let can_wound =
            self.fight.needs.is_empty() || weapon.is_some_and(|w| self.fight.needs.contains(&w));
        let deal = self.scale([Adjustment::Deal, Adjustment::DealExtra, Adjustment::DealTimes]);
        let take = self.scale([Adjustment::Take, Adjustment::TakeExtra, Adjustment::TakeTimes]);

        let mut engaged = SmallVec::<[usize; 4]>::new();
        engaged.push(target);
        if self.fight.together {
            let standing = self.battle().standing().map(|foe| foe as usize);
            engaged.extend(standing.filter(|&foe| foe != target));
        }
        let contest = (engaged.len() == 1).then(|| self.contest(modifier, target)).flatten();
        let dice = self
            .program
            .results
            .as_ref()
            .filter(|_| self.fight.method == Method::Ratio)
            .map_or(TWO_DICE, |own| own.dice);
        let roll = contest.map_or_else(|| self.host.roll(dice), |[own, _]| own);
        if self.fight.method == Method::Opposed {
            self.host.tell(Happening::Strength { foe: None, total: self.strength(roll, modifier) });
        }
        let mut taken = 0i32;
        for foe in engaged {
            // On a table, each further foe takes a roll of its own.
            let mut own_roll = || if foe == target { roll } else { self.host.roll(dice) };
            let blows = match &self.fight.method {
                Method::Table(table) => {
                    let total = own_roll().saturating_add(modifier).clamp(2, 12);
                    self.host.tell(Happening::TableRoll {
                        foe: &self.fight.foes[foe].name,
                        total,
                        modifier,
                    });
                    table[(total - 2) as usize]
                }
                Method::Ratio => {
                    let total = own_roll();
                    self.look_up(total, modifier, foe)
                }
                Method::Opposed => self.oppose(
                    self.strength(roll, modifier),
                    foe,
                    contest.map(|[_, theirs]| theirs),
                ),
            };
            let hits = strikes && foe == target && blows.to_enemy > 0;
            if hits {
                self.wound_foe(foe, if can_wound { deal(blows.to_enemy) } else { 0 });
            }
            if blows.to_player > 0 {
                taken = taken.saturating_add(self.wound_player(foe, take(blows.to_player)));
            } else if !hits {
                self.host.tell(Happening::Parried(&self.fight.foes[foe].name));
            }
        }
        self.count_wound(taken);
        (roll, taken)
    }

    fn count_wound(&mut self, taken: i32) {
        let last = self.fight.last_counted_wound;
        self.battle().wounds = (self.battle().wounds + i32::from(taken > 0)).min(last);
    }

    fn round(&mut self, target: usize, given: Option<Exchange>) -> Flow {
        let (life, before) = (self.state.value(self.program.life), self.battle().foes[target]);
        let (roll, taken) = match given {
            Some(Exchange { roll, dealt, taken }) => {
                self.wound_foe(target, dealt);
                self.shift_life(target, taken);
                self.count_wound(taken);
                (roll, taken)
            }
            None => self.exchange(target, true),
        };
        let after = self.battle().foes[target];
        let round = Round { roll, wounded: taken > 0, foe_life: (before, after) };
        let lucky = self.program.has_luck(self.fight, self.state);
        self.battle().struck = (lucky && 0 < after && after < before).then_some(target as u32);
        self.battle().hurt = lucky && round.wounded;
        if lucky && taken == life {
            // States that differ in a roll that nothing will read are one.
            let roll = if self.fight.reads_roll() { roll } else { 0 };
            self.battle().dying = Some(Round { roll, ..round });
            return Ok(());
        }
        self.finish(round)
    }

    fn tactic(&mut self, event: &Event) -> Flow {
        let battle = self.battle();
        let first = battle.standing().next().unwrap_or(0) as usize;
        (battle.struck, battle.hurt) = (None, false);
        let before = battle.foes[first];
        self.program.run([event], self.state, self.host)?;
        let after = self.battle().foes[first];
        self.weigh_foes((before, after))
    }

    fn strength(&self, roll: i32, modifier: i32) -> i32 {
        let skill = self.fight.attack.map_or(0, |slot| self.state.value(slot));
        roll.saturating_add(skill).saturating_add(modifier)
    }

    /// Both sides' rolls at once, if only the winner matters and the host gives them so.
    fn contest(&mut self, modifier: i32, foe: usize) -> Option<[i32; 2]> {
        if self.fight.method != Method::Opposed || self.fight.reads_roll() {
            return None;
        }
        let lead = self.fight.foes[foe].skill.saturating_sub(self.strength(0, modifier));
        self.host.roll_contest(lead)
    }

    fn look_up(&mut self, total: i32, modifier: i32, foe: usize) -> Blows {
        let foe = &self.fight.foes[foe];
        let ratio = self.strength(0, modifier).saturating_sub(foe.skill);
        self.host.tell(Happening::RatioRoll { foe: &foe.name, ratio, total });
        self.program.results.as_ref().map(|table| table.look_up(ratio, total)).unwrap_or_default()
    }

    fn oppose(&mut self, strength: i32, foe: usize, rolled: Option<i32>) -> Blows {
        let foe = &self.fight.foes[foe];
        let roll = rolled.unwrap_or_else(|| {
            self.host.roll_against(TWO_DICE, strength.saturating_sub(foe.skill))
        });
        let total = roll.saturating_add(foe.skill);
        self.host.tell(Happening::Strength { foe: Some(&foe.name), total });
        let damage = |loses: bool| if loses { OPPOSED_DAMAGE } else { 0 };
        Blows { to_player: damage(strength < total), to_enemy: damage(strength > total) }
    }

    fn wound_foe(&mut self, index: usize, damage: i32) {
        let foe = &self.fight.foes[index].name;
        let life = &mut self.state.battle.get_or_insert_default().foes[index];
        *life = life.saturating_sub(damage).max(0);
        self.host.tell(Happening::Blow { foe, to_foe: true, damage });
        if *life == 0 {
            self.host.tell(Happening::Fallen(foe));
        }
    }

    /// Returns the damage that got through the armour.
    fn wound_player(&mut self, foe: usize, damage: i32) -> i32 {
        let armour = &self.program.armour;
        let protection =
            armour.best(self.state, |_| true).map_or(armour.bare, |(_, modifier)| modifier);
        let damage = if damage > 0 { damage.saturating_sub(protection).max(0) } else { 0 };
        self.shift_life(foe, damage);
        damage
    }

    fn shift_life(&mut self, foe: usize, damage: i32) {
        let life = self.program.life;
        self.state.set_value(life, self.state.value(life).saturating_sub(damage).max(0));
        self.host.tell(Happening::Blow { foe: &self.fight.foes[foe].name, to_foe: false, damage });
    }

    fn trigger(&mut self, fires: impl Fn(Trigger) -> bool) -> Flow {
        let events = self.fight.triggers.iter().filter(|(trigger, _)| fires(*trigger));
        self.program.run(events.map(|(_, event)| event), self.state, self.host)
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
        let round = self.battle().rounds + 1;
        let flow = self.trigger(|own| own == Trigger::EveryRound || own == Trigger::Round(round));
        let flow = flow.and_then(|()| self.weigh_foes((0, 0)));
        self.battle().rounds = round.min(self.fight.last_counted_round);
        flow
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
        if self.fight.flee_takes_round {
            let foe = self.battle().standing().next().unwrap_or(0);
            self.exchange(foe as usize, false);
            self.program.alive(self.state)?;
        }
        let unhurt = match self.fight.flight {
            Some(slot) => {
                self.program.test(self.state, true, (slot, TWO_DICE, &[]), 0, self.host)?
            }
            None => false,
        };
        if !unhurt && self.fight.flight_damage > 0 {
            let foe = self.battle().standing().next().unwrap_or(0);
            self.wound_player(foe as usize, self.fight.flight_damage);
            self.program.alive(self.state)?;
        }
        self.host.tell(Happening::Fled);
        self.trigger(|trigger| trigger == Trigger::Flee)?;
        self.fight.flee.map_or(Ok(()), |target| Err(Stop::To(target)))
    }

    fn test_luck(&mut self) -> Result<bool, Stop> {
        let Some(slot) = self.fight.luck else {
            return Ok(false);
        };
        self.program.test(self.state, true, (slot, TWO_DICE, &[]), 1, self.host)
    }

    fn luck_to_wound(&mut self) -> Flow {
        let Some(foe) = self.battle().struck.take().map(|foe| foe as usize) else {
            return Ok(());
        };
        let before = self.battle().foes[foe];
        let damage = if self.test_luck()? { LUCKY_DAMAGE } else { -1 };
        self.wound_foe(foe, damage);
        let after = self.battle().foes[foe];
        // The blow belongs to the round that is already counted.
        self.battle().rounds -= 1;
        let flow = self.weigh_foes((before, after));
        self.battle().rounds += 1;
        flow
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
