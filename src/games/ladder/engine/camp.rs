//! Between fights: names, the healer, the armoury and the trivia.

use super::{Action, Game, Scene, State};
use crate::games::ladder::format::markup::{Dialect, plain, render};
use crate::games::ladder::format::{Gear, LOCKED, POWER_NAMES};
use crate::games::ladder::rules::Saying;
use crate::play::{Log, Tone};
use crate::text::{count, fold, same_name, squeeze};

/// How many of a level's monsters the player may choose among.
const MOST_CHALLENGES: usize = 4;
const NAMELESS: &str = "Stranger";

impl Game {
    fn is_listed(&self, list: usize, name: &str) -> bool {
        self.lists[list].iter().any(|own| same_name(&own.text, name))
    }

    pub(super) fn is_power_name(&self, name: &str) -> bool {
        self.is_listed(POWER_NAMES, name)
    }

    /// Someone who gives no name gets one that is on neither list.
    pub(super) fn give_name(&self, state: &mut State, name: &str, log: &mut Log) {
        let mut name = squeeze(name);
        if name.is_empty() {
            name = NAMELESS.into();
            while self.is_listed(LOCKED, &name)
                || self.is_power_name(&name)
                || self.namesake(state, &name).is_some()
            {
                name.push('?');
            }
        }
        if self.is_listed(LOCKED, &name) {
            self.say(Saying::LockedOut, &name, 0, log);
        } else if let Some(player) = self.namesake(state, &name) {
            self.resume(state, player, log);
        } else if self.is_power_name(&name) {
            self.say(Saying::PowerNameRefused, &name, 0, log);
        } else {
            self.say(Saying::Welcome, &name, 0, log);
            (state.hero.name, state.hero.last_played) = (name, state.machine.day);
            if state.hero.waiting.is_empty() {
                return self.go_on(state, log);
            }
            self.make_camp(state, log);
            self.show_level(state, log);
        }
    }

    pub(super) fn change_name(&self, state: &mut State, name: &str, log: &mut Log) {
        let name = squeeze(name);
        state.scene = Scene::Camp;
        if name.is_empty() || same_name(&name, &state.hero.name) {
            log.tell(Tone::Plain, || "You keep your name.".into());
        } else if self.is_listed(LOCKED, &name) {
            self.say(Saying::LockedOut, &name, 0, log);
        } else if self.namesake(state, &name).is_some() {
            log.tell(Tone::Bad, || format!("Another player is called {name}."));
        } else {
            state.hero.coins = (state.hero.coins - self.rules.name_price).max(0);
            match self.is_power_name(&name) {
                true => log.tell(Tone::Good, || {
                    format!("You are now {name}, and there is power in that name.")
                }),
                false => log.tell(Tone::Plain, || format!("You are now {name}.")),
            }
            state.hero.name = name;
        }
    }

    pub(super) fn make_camp(&self, state: &mut State, log: &mut Log) {
        state.scene = Scene::Camp;
        let left = || format!("{} left on this level.", count(state.hero.waiting.len(), "monster"));
        log.enter(|| (self.levels[state.hero.level].clone(), left()));
    }

    pub(super) fn camp_actions(&self, state: &State) -> Vec<Action> {
        let is_ready = |foe: &&usize| !self.foes[**foe].is_boss || state.hero.waiting.len() == 1;
        let most = if self.may_fight(&state.hero) { MOST_CHALLENGES } else { 0 };
        let foes = state.hero.waiting.iter().rev().filter(is_ready).take(most);
        let can_rename =
            !self.lists[POWER_NAMES].is_empty() && state.hero.coins >= self.rules.name_price;
        let others = [
            (Action::Heal, self.healing(state) > 0),
            (Action::EnterArmoury, true),
            (Action::AskTrivia, state.hero.questions_left > 0 && !self.askable.is_empty()),
            (Action::EnterRegistry, can_rename),
        ];
        let others = others.into_iter().filter_map(|(action, is_open)| is_open.then_some(action));
        foes.map(|&foe| Action::Challenge(foe)).chain(others).collect()
    }

    /// As much as the player needs and can pay for.
    pub(super) fn healing(&self, state: &State) -> i64 {
        (state.hero.full_life - state.hero.life).min(state.hero.coins / self.rules.healing_price)
    }

    pub(super) fn heal(&self, state: &mut State, log: &mut Log) {
        let life = self.healing(state);
        state.hero.life += life;
        state.hero.coins -= life * self.rules.healing_price;
        self.say(Saying::Healed, &state.hero.name, life, log);
    }

    pub(super) fn enter_armoury(&self, state: &mut State, log: &mut Log) {
        state.scene = Scene::Armoury;
        self.show("ARMORY", log);
        self.say(Saying::Armoury, &state.hero.name, state.hero.coins, log);
    }

    /// The highest number that these coins buy, which may be the one that the player has.
    pub(crate) fn best_within(&self, state: &State, gear: Gear, coins: i64) -> usize {
        let last = self.lists[gear as usize].len().saturating_sub(1);
        last.min(state.hero.gear[gear as usize] + (coins / self.rules.price) as usize)
    }

    /// The next item of each list and the best within the player's means, however long the lists.
    pub(super) fn armoury_actions(&self, state: &State) -> Vec<Action> {
        let mut actions = Vec::new();
        for (gear, own) in Gear::ALL.into_iter().zip(state.hero.gear) {
            let best = self.best_within(state, gear, state.hero.coins);
            actions.extend((best > own).then_some(Action::Buy(gear, own + 1)));
            actions.extend((best > own + 1).then_some(Action::Buy(gear, best)));
        }
        actions.extend([Action::Leave, Action::AskForItem]);
        actions
    }

    pub(super) fn buy(&self, state: &mut State, gear: Gear, number: usize, log: &mut Log) {
        let (name, own) = (self.item_name(gear, number), state.hero.gear[gear as usize]);
        let cost = self.rules.cost(own, number);
        if cost > state.hero.coins {
            return log.tell(Tone::Bad, || {
                format!("{name} would cost you {cost}, and you have {}.", state.hero.coins)
            });
        }
        state.hero.coins -= cost;
        state.hero.gear[gear as usize] = number;
        log.tell(Tone::Good, || match cost {
            ..0 => format!("You trade down to {name}, and get {} back.", -cost),
            0 => format!("You have {name} already."),
            _ => format!("You buy {name} for {cost}."),
        });
    }

    /// By its name, or as "weapon 12".
    pub(super) fn ask_for_item(&self, state: &mut State, wanted: &str, log: &mut Log) {
        let wanted = fold(wanted);
        let find = |gear: Gear| {
            let names = &self.lists[gear as usize];
            let number =
                wanted.strip_prefix(gear.list().noun).and_then(|rest| rest.trim().parse().ok());
            let named = || names.iter().position(|own| fold(&own.text) == wanted);
            Some((gear, number.filter(|&number| number < names.len()).or_else(named)?))
        };
        match (!wanted.is_empty()).then(|| Gear::ALL.into_iter().find_map(find)).flatten() {
            Some((gear, number)) => self.buy(state, gear, number, log),
            None => log.tell(Tone::Plain, || "The armoury has no such thing.".into()),
        }
    }

    pub(super) fn ask(&self, state: &mut State, log: &mut Log) {
        let question = self.askable[state.next_question % self.askable.len()];
        state.next_question += 1;
        state.hero.questions_left -= 1;
        state.scene = Scene::Question(question);
        log.show(|| render(&self.trivia.questions[question].text.text, Dialect::Trivia, None));
    }

    pub(super) fn answers(&self, question: usize) -> Vec<Action> {
        let places = self.trivia.questions[question].answers.iter().enumerate();
        let given = places.filter(|(_, answer)| !answer.text.is_empty());
        given.map(|(place, _)| Action::Answer(place)).collect()
    }

    pub(crate) fn right_answer(&self, question: usize) -> Action {
        Action::Answer(self.trivia.questions[question].slot)
    }

    pub(super) fn answer(&self, state: &mut State, place: usize, log: &mut Log) {
        let Scene::Question(question) = std::mem::replace(&mut state.scene, Scene::Camp) else {
            return;
        };
        let question = &self.trivia.questions[question];
        if place == question.slot {
            state.hero.earn(self.rules.prize);
            self.say(Saying::RightAnswer, &state.hero.name, self.rules.prize, log);
        } else {
            let right = plain(question.right(), Dialect::Trivia, None);
            self.say(Saying::WrongAnswer, &right, 0, log);
        }
    }
}
