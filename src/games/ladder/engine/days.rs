//! Several players on one machine: days, taking turns, the ranking, falling and demotion.

use super::Game;
use super::state::{Errand, Hero, Scene, State};
use crate::play::{Ink, Log, Screen, Tone};
use crate::text::same_name;

/// The manual's figures.
const DAYS_REMEMBERED: i64 = 21;
const DEMOTED_SPEED_PERCENT: usize = 125;

/// More would overflow after long interest.
const MOST_SAVINGS: i64 = 1_000_000_000;

impl Game {
    pub(super) fn has_days(&self) -> bool {
        self.rules.fights_per_day > 0
    }

    pub(super) fn fights_left(&self, hero: &Hero) -> i64 {
        (self.rules.fights_per_day - hero.fights_today).max(0)
    }

    pub(super) fn may_fight(&self, hero: &Hero) -> bool {
        !self.has_days() || self.fights_left(hero) > 0
    }

    pub(super) fn gate_errands(&self, state: &State) -> Vec<Errand> {
        let others = &state.machine.others;
        let living = (0..others.len()).filter(|&own| others[own].is_alive());
        let common = [Errand::Ranking, Errand::Sleep].into_iter().filter(|_| !others.is_empty());
        living.map(Errand::Resume).chain(common).collect()
    }

    /// The place among the other players of the one who has this name.
    pub(super) fn namesake(&self, state: &State, name: &str) -> Option<usize> {
        state.machine.others.iter().position(|own| same_name(&own.name, name))
    }

    pub(super) fn resume(&self, state: &mut State, player: usize, log: &mut Log) {
        let own = &state.machine.others[player];
        if !own.is_alive() {
            return log.tell(Tone::Bad, || format!("{} lies dead until tomorrow.", own.name));
        }
        state.hero = state.machine.others.remove(player);
        state.hero.last_played = state.machine.day;
        self.go_on(state, log);
        log.tell(Tone::Plain, || format!("Welcome back, {}.", state.hero.name));
    }

    pub(super) fn hand_over(&self, state: &mut State, log: &mut Log) {
        self.open_gate(state, log);
        self.pay_for_failing(state);
        let leaving = std::mem::replace(&mut state.hero, self.newcomer());
        state.machine.others.push(leaving);
        state.scene = Scene::Gate;
    }

    fn open_gate(&self, state: &State, log: &mut Log) {
        log.enter(|| {
            (self.levels[0].clone(), format!("Day {}. Who plays next?", state.machine.day + 1))
        });
    }

    /// Ends the day for everybody.
    pub(super) fn sleep(&self, state: &mut State, log: &mut Log) {
        self.pay_for_failing(state);
        let (machine, rules) = (&mut state.machine, &self.rules);
        machine.day += 1;
        let today = machine.day;
        machine.news.retain(|(day, _)| day + 1 >= today);
        machine.others.retain(|own| today - own.last_played <= DAYS_REMEMBERED);
        state.hero.last_played = today;
        for hero in machine.others.iter_mut().chain([&mut state.hero]) {
            (hero.life, hero.fights_today) = (hero.full_life.max(hero.life), 0);
            let interest = hero.savings * rules.interest_percent / 100;
            hero.savings = (hero.savings + interest).min(MOST_SAVINGS);
        }
        match state.scene {
            Scene::Gate => self.open_gate(state, log),
            _ => self.go_on(state, log),
        }
        log.tell(Tone::Good, || format!("Day {} begins, and all wounds are healed.", today + 1));
    }

    pub(super) fn fall(&self, state: &mut State, killer: &str, to_master: bool, log: &mut Log) {
        state.scene = Scene::Fallen { to_master };
        state.hero.coins = 0;
        state.machine.report(format!("{} was killed by {killer}.", state.hero.name));
        log.tell(Tone::Bad, || match to_master && state.hero.level > 0 {
            true => "You lose your purse, and will rise tomorrow one level further up.".into(),
            false => "You lose your purse, and will rise again tomorrow.".into(),
        });
    }

    fn pay_for_failing(&self, state: &mut State) {
        if state.scene == (Scene::Fallen { to_master: true }) && state.hero.level > 0 {
            self.demote(&mut state.hero);
        }
    }

    pub(super) fn demote(&self, hero: &mut Hero) {
        hero.level = hero.level.saturating_sub(1);
        self.stock_level(hero);
    }

    /// A level that was cleared before is quicker to clear again, and gives nothing anew.
    pub(super) fn stock_level(&self, hero: &mut Hero) {
        hero.waiting = self.dungeon.level(hero.level).rev().collect();
        if hero.level < hero.deepest {
            hero.waiting.truncate((hero.waiting.len() * 100 / DEMOTED_SPEED_PERCENT).max(1));
        }
    }

    pub(super) fn ranking(&self, state: &State) -> Screen {
        let present = Some(&state.hero).filter(|own| !own.name.is_empty());
        let mut all: Vec<_> = state.machine.others.iter().chain(present).collect();
        all.sort_by_key(|own| std::cmp::Reverse((own.level, own.score)));
        let mut screen = Screen::default();
        screen.write(
            &format!("The ranking on day {}", state.machine.day + 1),
            Ink::Yellow,
            Ink::Black,
        );
        for (place, hero) in (1..).zip(all) {
            let Hero { name, level, score, .. } = hero;
            let (ink, fate) =
                if hero.is_alive() { (Ink::White, "") } else { (Ink::Grey, ", dead") };
            let line = format!("\n{place}. {name}: level {}, score {score}{fate}", level + 1);
            screen.write(&line, ink, Ink::Black);
        }
        screen
    }
}
