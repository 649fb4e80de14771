//! Plays a Crawl: one room, fight or purchase to each choice.

mod choices;
mod fight;
mod magic;
mod offer;
mod rooms;
mod sheet;
mod state;

pub use offer::Action;
pub use state::{Body, Menu, Stage, State};
pub(crate) use state::{Foe, Hero};

use super::rules::Rules;
use super::schema::SETTINGS;
use crate::play::{Choice, Engine, Frame, Log, Luck, Outcome, Tone, Withheld};
use crate::text::{same_name, squeeze};
use state::Room;

const UNNAMED: &str = "Stranger";
const LONGEST_NAME: usize = 30;

/// One action being carried out.
struct Turn<'a> {
    rules: &'a Rules,
    state: &'a mut State,
    log: &'a mut Log,
}

impl Rules {
    /// The level, and the first room, of a game that a tester starts at a node of the map.
    fn start_at(&self, node: &str) -> Option<(i64, Option<Room>)> {
        let is_it = |name: &String| same_name(name, node);
        if let Some(monster) = self.monsters.iter().position(|m| is_it(&m.node)) {
            let level = self.first_level_of(monster).unwrap_or(1);
            return Some((level, Some(Room::Monster(monster))));
        }
        if let Some(place) = self.places.iter().position(is_it) {
            return Some((place as i64 + 1, None));
        }
        let trap = self.traps.iter().position(|trap| is_it(&trap.node));
        let merchant = self.merchants.iter().position(|m| is_it(&m.node));
        let room = trap.map(Room::Trap).or(merchant.map(Room::Merchant))?;
        Some((1, Some(room)))
    }
}

impl Engine for Rules {
    type State = State;
    type Action = Action;

    fn places(&self) -> &[String] {
        &self.places
    }

    fn begin(&self, start: Option<&str>, luck: Luck, log: &mut Log) -> State {
        let asked = start.and_then(|node| self.start_at(node));
        let (level, first_room) = asked.unwrap_or((1, None));
        log.enter(|| ("The entrance".into(), self.settings.intro.clone()));
        if let Some(node) = start.filter(|node| asked.is_none() && !same_name(node, SETTINGS)) {
            log.tell(Tone::Plain, || {
                format!(
                    "“{node}” is no level, monster, trap or merchant, so this is an ordinary game."
                )
            });
        }
        State {
            luck,
            stage: Stage::Naming,
            menu: Menu::Main,
            difficulty: 0,
            hero: Hero { level, ..Hero::default() },
            foes: Vec::new(),
            is_opening: false,
            has_festered: false,
            rooms: 0,
            first_room,
        }
    }

    fn place(&self, state: &State) -> usize {
        (state.hero.level - 1) as usize
    }

    fn outcome(&self, state: &State) -> Outcome {
        let (hero, victory) = (&state.hero, self.settings.victory);
        if state.has_begun() && !hero.body.is_alive() {
            Outcome::Dead
        } else if state.stage == Stage::Passage && victory.is_some_and(|v| hero.experience >= v) {
            Outcome::Won
        } else {
            Outcome::Playing
        }
    }

    fn actions(&self, state: &State) -> Vec<Action> {
        offer::actions(self, state)
    }

    fn describe(&self, state: &State, action: &Action) -> Choice {
        choices::describe(self, state, *action)
    }

    fn take(&self, state: &mut State, action: &Action, answer: Option<&str>, log: &mut Log) {
        let rules = self;
        Turn { rules, state, log }.take(*action, answer);
        match self.outcome(state) {
            Outcome::Won => log.enter(|| ("Victory".into(), self.settings.ending.clone())),
            Outcome::Dead => log.tell(Tone::Bad, || {
                let (Hero { name, level, .. }, room) = (&state.hero, state.rooms);
                format!("{name} falls in room {room}, at level {level}.")
            }),
            _ => {}
        }
    }

    fn frame(&self, state: &State) -> Frame {
        sheet::frame(self, state)
    }

    fn withheld(&self, state: &State) -> Vec<Withheld> {
        offer::withheld(self, state)
    }

    fn numbers<'a>(&self, state: &'a mut State) -> Vec<(&'static str, &'a mut i64)> {
        if !state.has_begun() {
            return Vec::new();
        }
        let Hero { body, purse, experience, .. } = &mut state.hero;
        vec![
            ("Health", &mut body.health),
            ("Mana", &mut body.mana),
            ("Strength", &mut body.stats.strength),
            ("Agility", &mut body.stats.agility),
            ("Mind", &mut body.stats.mind),
            ("Charisma", &mut body.stats.charisma),
            ("gold", &mut purse.gold),
            ("Experience", experience),
        ]
    }
}

impl Turn<'_> {
    fn take(&mut self, action: Action, answer: Option<&str>) {
        self.state.menu = Menu::Main;
        match action {
            Action::Name => self.take_name(answer.unwrap_or_default()),
            Action::StayUnnamed => self.take_name(""),
            Action::Race(race) => self.pick_race(race),
            Action::Profession(profession) => self.pick_profession(profession),
            Action::Difficulty(difficulty) => self.set_out(difficulty),
            Action::Open(menu) => self.state.menu = menu,
            Action::Sheet => self.log.show(|| sheet::screen(self.rules, &self.state.hero)),
            Action::Venture => self.venture(),
            Action::Rest(camp) => self.rest(camp),
            Action::Buy(item) => self.buy(item),
            Action::Leave => self.leave_shop(),
            Action::Disarm { trap, tools } => self.disarm(trap, tools),
            Action::Dodge(trap) => self.dodge(trap),
            Action::Flee => self.flee(),
            Action::Attack(foe) => self.spend_turn(|turn| turn.attack(foe)),
            Action::Drink(item) => self.spend_turn(|turn| turn.drink(item)),
            Action::Cast { spell, foe } => self.spend_turn(|turn| turn.cast(spell, foe)),
        }
    }

    fn take_name(&mut self, typed: &str) {
        let name: String = squeeze(typed).chars().take(LONGEST_NAME).collect();
        self.state.hero.name = if name.is_empty() { UNNAMED.into() } else { name };
        self.state.stage = Stage::Race;
        let name = &self.state.hero.name;
        (self.log).tell(Tone::Plain, || format!("Who are your people, {name}?"));
    }

    fn pick_race(&mut self, race: usize) {
        (self.state.hero.race, self.state.stage) = (race, Stage::Profession);
        let name = &self.rules.races[race].name;
        (self.log).tell(Tone::Plain, || format!("{name}. And what is your profession?"));
    }

    fn pick_profession(&mut self, profession: usize) {
        let (rules, hero) = (self.rules, &mut self.state.hero);
        *hero = Hero {
            name: std::mem::take(&mut hero.name),
            ..Hero::new(rules, hero.race, profession, hero.level)
        };
        if rules.difficulties.len() > 1 {
            self.state.stage = Stage::Difficulty;
            (self.log).tell(Tone::Plain, || "How hard shall it be?".into());
        } else {
            self.set_out(0);
        }
    }

    fn set_out(&mut self, difficulty: usize) {
        (self.state.difficulty, self.state.stage) = (difficulty, Stage::Passage);
        if let Some(shop) = self.rules.settings.shop {
            self.enter_shop(shop);
        }
    }
}
