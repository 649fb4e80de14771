//! Fights, and the way down that winning them opens.

use super::{Game, Scene, State};
use crate::games::ladder::format::Gear;
use crate::games::ladder::rules::{Saying, weakest};
use crate::play::{Log, Luck, Outcome, Tone};
use crate::text::count;

impl Game {
    pub(super) fn challenge(&self, state: &mut State, foe: usize, log: &mut Log) {
        let life = self.foes[foe].life;
        state.hero.fights_today += 1;
        state.scene = Scene::Fight { foe, life };
        log.enter(|| (self.graph.monster_name(foe).into(), self.appearance(foe)));
        self.say(Saying::Challenge, self.foe_name(foe), 0, log);
    }

    /// The least and the most that the player's blow does to a monster.
    pub(super) fn damage_to(&self, state: &State, foe: usize) -> (i64, i64) {
        let (force, guard) = (self.rules.force(state.hero.weapon()), self.foes[foe].guard);
        (self.rules.soften(weakest(force), guard), self.rules.soften(force, guard))
    }

    /// The most that a monster does to the player in a round.
    pub(crate) fn worst_round(&self, state: &State, foe: usize) -> i64 {
        let blows = self.foes[foe].blows.iter();
        blows.map(|&(_, force)| self.rules.soften(force, state.hero.guard())).sum()
    }

    pub(super) fn lethal_damage(&self, state: &State, foe: usize) -> i64 {
        self.damage_to(state, foe).1 * self.rules.lethal_percent / 100
    }

    /// `None` is a miss.
    pub(super) fn blow(&self, luck: &mut Luck, force: i64, guard: usize) -> Option<i64> {
        let hits = luck.percent(self.rules.hit_percent);
        hits.then(|| self.rules.soften(luck.between(weakest(force), force), guard))
    }

    pub(super) fn rounds(&self, state: &mut State, rounds: usize, log: &mut Log) {
        for _ in 0..rounds {
            let Scene::Fight { foe, .. } = state.scene else {
                return;
            };
            let damage = self.blow(
                &mut state.luck,
                self.rules.force(state.hero.weapon()),
                self.foes[foe].guard,
            );
            match damage {
                Some(damage) => log.tell(Tone::Good, || format!("You hit for {damage}.")),
                None => log.tell(Tone::Plain, || "You miss.".into()),
            }
            self.wound(state, damage.unwrap_or(0), log);
        }
    }

    pub(super) fn lethal_move(&self, state: &mut State, log: &mut Log) {
        if let Scene::Fight { foe, .. } = state.scene {
            let damage = self.lethal_damage(state, foe);
            state.hero.lethal_moves -= 1;
            log.tell(Tone::Good, || format!("Your lethal move does {damage}."));
            self.wound(state, damage, log);
        }
    }

    pub(super) fn beg(&self, state: &mut State, log: &mut Log) {
        let Scene::Fight { foe, .. } = state.scene else {
            return;
        };
        if !self.foes[foe].is_boss && state.luck.percent(self.rules.mercy_percent) {
            let lost = weakest(state.hero.coins);
            state.hero.coins -= lost;
            self.say(Saying::Mercy, self.foe_name(foe), lost, log);
            self.make_camp(state, log);
        } else {
            self.say(Saying::NoMercy, self.foe_name(foe), 0, log);
            self.strike_back(state, foe, log);
        }
    }

    fn wound(&self, state: &mut State, damage: i64, log: &mut Log) {
        if let Scene::Fight { foe, life } = &mut state.scene {
            *life -= damage;
            match (*foe, *life > 0) {
                (foe, true) => self.strike_back(state, foe, log),
                (foe, false) => self.kill(state, foe, log),
            }
        }
    }

    fn strike_back(&self, state: &mut State, foe: usize, log: &mut Log) {
        let name = self.foe_name(foe);
        for &(weapon, force) in &self.foes[foe].blows {
            let Some(damage) = self.blow(&mut state.luck, force, state.hero.guard()) else {
                log.tell(Tone::Plain, || format!("{name} misses."));
                continue;
            };
            log.tell(Tone::Bad, || match weapon {
                0 => format!("{name} hits you for {damage}."),
                _ => format!(
                    "{name} hits you for {damage} ({}).",
                    self.item_name(Gear::Weapon, weapon)
                ),
            });
            state.hero.life = (state.hero.life - damage).max(0);
            if state.hero.life == 0 {
                state.scene = Scene::Over(Outcome::Dead);
                self.say(Saying::Death, name, 0, log);
                self.show("DEATH", log);
                if self.has_days() {
                    self.fall(state, name, self.foes[foe].is_boss, log);
                }
                return;
            }
        }
    }

    fn kill(&self, state: &mut State, foe: usize, log: &mut Log) {
        let coins = self.foes[foe].coins;
        state.hero.earn(coins);
        if let Some(place) = state.hero.waiting.iter().rposition(|&own| own == foe) {
            state.hero.waiting.remove(place);
        }
        self.say(Saying::Kill, self.foe_name(foe), coins, log);
        if !self.foes[foe].is_boss
            && state.hero.weapon() > 0
            && state.luck.percent(self.rules.decay_percent)
        {
            state.hero.gear[Gear::Weapon as usize] -= 1;
            let worn = self.item_name(Gear::Weapon, state.hero.weapon());
            log.tell(Tone::Bad, || format!("Your weapon decays. What is left of it: {worn}."));
        }
        self.go_on(state, log);
    }

    /// To the camp of the first level from here that has a monster alive, or else to the end.
    pub(super) fn go_on(&self, state: &mut State, log: &mut Log) {
        let last = self.dungeon.monsters.last().map_or(0, |last| last.level);
        let from = state.hero.level;
        while state.hero.waiting.is_empty() && state.hero.level < last {
            self.descend(state, log);
        }
        if !state.hero.waiting.is_empty() {
            self.make_camp(state, log);
            if state.hero.level > from {
                self.show_level(state, log);
            }
        } else if self.dungeon.boss().is_some() {
            state.scene = Scene::Over(Outcome::Won);
            self.say(Saying::Victory, &state.hero.name, state.hero.score, log);
            self.show("VICTORY", log);
            if !state.machine.others.is_empty() {
                log.show(|| self.ranking(state));
            }
        } else {
            state.scene = Scene::Over(Outcome::Stuck);
            log.tell(Tone::Bad, || "The ladder ends here, with no Death Master to fight.".into());
        }
    }

    fn descend(&self, state: &mut State, log: &mut Log) {
        let hero = &mut state.hero;
        hero.level += 1;
        self.stock_level(hero);
        self.say(Saying::Descent, &hero.name, hero.level as i64 + 1, log);
        if hero.level <= hero.deepest {
            return;
        }
        hero.deepest = hero.level;
        hero.full_life += self.rules.life_per_level;
        hero.life += self.rules.life_per_level;
        hero.questions_left = self.rules.questions;
        hero.lethal_moves += self.rules.lethal_moves;
        if state.luck.percent(self.rules.blessing_percent) || self.is_power_name(&state.hero.name) {
            self.say(Saying::Blessing, &state.hero.name, 0, log);
            self.bless(state, log);
        }
    }

    fn bless(&self, state: &mut State, log: &mut Log) {
        let rules = &self.rules;
        let gift = match state.luck.die(4) {
            1 => {
                state.hero.life = state.hero.life.max(state.hero.full_life);
                "Your wounds close.".into()
            }
            2 => {
                state.hero.lethal_moves += 1;
                "You learn one more lethal move.".into()
            }
            3 => {
                state.hero.full_life += rules.life_per_level;
                state.hero.life += rules.life_per_level;
                format!("Your life grows by {}.", rules.life_per_level)
            }
            _ => {
                state.hero.earn(rules.prize * 2);
                format!("You find {}.", count(rules.prize as usize * 2, "coin"))
            }
        };
        log.tell(Tone::Good, || gift);
    }
}
