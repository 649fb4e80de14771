//! A player's way down the ladder, from the gate to the Death Master.

mod bank;
mod camp;
mod days;
mod errands;
mod fight;
mod foe;
mod state;
mod tavern;
mod voice;

pub(crate) use foe::Foe;
pub(crate) use state::{Action, Errand, Scene, State};

use std::sync::Arc;

use super::Ladder;
use super::format::{Dungeon, Gear, RecordLines, Trivia};
use super::graph::{Graph, level_name};
use super::model::Picture;
use super::rules::{Rules, saying_lines};
use crate::play::{Choice, Engine, Frame, Gauge, Log, Luck, Outcome, Sheet, Tone, Withheld};
use state::{Hero, Machine};

pub(crate) struct Game {
    pub rules: Rules,
    pub dungeon: Arc<Dungeon>,
    pub foes: Vec<Foe>,
    lists: [Arc<[RecordLines]>; 5],
    trivia: Arc<Trivia>,
    /// The questions that have their right answer.
    askable: Vec<usize>,
    messages: Arc<[RecordLines]>,
    sayings: Vec<usize>,
    screens: Vec<Picture>,
    graph: Arc<Graph>,
    levels: Vec<String>,
}

impl Game {
    pub(crate) fn new(ladder: &Ladder) -> Self {
        let (dungeon, questions) = (&ladder.dungeon, &ladder.trivia.questions);
        Self {
            rules: ladder.rules,
            dungeon: dungeon.clone(),
            foes: (0..dungeon.monsters.len()).map(|index| Foe::new(ladder, index)).collect(),
            lists: ladder.lists.clone(),
            trivia: ladder.trivia.clone(),
            askable: (0..questions.len()).filter(|&n| !questions[n].right().is_empty()).collect(),
            messages: ladder.messages.clone(),
            sayings: saying_lines(&ladder.settings),
            screens: ladder.screens.clone(),
            graph: ladder.graph.clone(),
            levels: (0..dungeon.levels).map(level_name).collect(),
        }
    }

    pub(crate) fn foe_name(&self, foe: usize) -> &str {
        &self.dungeon.monsters[foe].name.text
    }

    fn item_name(&self, gear: Gear, number: usize) -> &str {
        let list = &self.lists[gear as usize];
        // The manual allows the number that is the list's length.
        let item = list.get(number).or(list.last().filter(|_| number == list.len()));
        item.map_or("nothing", |item| &item.text)
    }

    fn newcomer(&self) -> Hero {
        let Rules { life, coins, lethal_moves, questions, .. } = self.rules;
        let mut hero = Hero {
            life,
            full_life: life,
            coins,
            lethal_moves,
            questions_left: questions,
            ..Hero::default()
        };
        self.stock_level(&mut hero);
        hero
    }

    /// A level's number, or the name of anything on the map.
    fn find_level(&self, name: &str) -> Option<usize> {
        let outline = &self.graph.outline;
        let node = outline.find(name).or_else(|| outline.find(&format!("Level {name}")));
        self.graph.level_of(node?)
    }

    /// Goes on as if the level's monsters had been beaten without a scratch.
    pub(crate) fn skip_level(&self, state: &mut State) {
        let coins = state.hero.waiting.drain(..).map(|foe| self.foes[foe].coins).sum();
        state.hero.earn(coins);
        state.hero.life = state.hero.full_life;
        self.go_on(state, &mut Log::silent());
    }
}

impl Engine for Game {
    type State = State;
    type Action = Action;

    fn places(&self) -> &[String] {
        &self.levels
    }

    fn begin(&self, start: Option<&str>, mut luck: Luck, log: &mut Log) -> State {
        let mut state = State {
            next_question: luck.between(0, self.askable.len() as i64) as usize,
            luck,
            scene: Scene::Gate,
            hero: self.newcomer(),
            machine: Machine::default(),
        };
        let Some(level) = start.map_or(Some(0), |name| self.find_level(name)) else {
            log.enter(|| {
                (start.unwrap_or_default().into(), "The ladder has no such level.".into())
            });
            state.scene = Scene::Over(Outcome::Missing);
            return state;
        };
        while state.hero.level < level && !matches!(state.scene, Scene::Over(_)) {
            self.skip_level(&mut state);
        }
        state.scene = Scene::Gate;
        log.enter(|| (self.levels[state.hero.level].clone(), String::new()));
        self.show("WELCOME", log);
        log.tell(Tone::Plain, || "The gatekeeper wants a name.".into());
        state
    }

    fn place(&self, state: &State) -> usize {
        state.hero.level
    }

    fn outcome(&self, state: &State) -> Outcome {
        match state.scene {
            Scene::Over(outcome) => outcome,
            Scene::Fallen { .. } => Outcome::Playing,
            _ if state.hero.life <= 0 => Outcome::Dead,
            _ => Outcome::Playing,
        }
    }

    fn has_fallen(&self, state: &State) -> bool {
        matches!(state.scene, Scene::Fallen { .. })
    }

    fn is_deliberate(&self, action: &Action) -> bool {
        matches!(action, Action::Shared(errand) if *errand != Errand::Sleep)
    }

    fn actions(&self, state: &State) -> Vec<Action> {
        let mut actions = match state.scene {
            Scene::Gate => vec![Action::GiveName],
            Scene::Camp => self.camp_actions(state),
            Scene::Armoury => self.armoury_actions(state),
            Scene::Registry => vec![Action::ChangeName, Action::Leave],
            Scene::Question(question) => self.answers(question),
            Scene::Fight { .. } => {
                let lethal = (state.hero.lethal_moves > 0).then_some(Action::Lethal);
                [Action::Attack, Action::Beg, Action::FourWhacks]
                    .into_iter()
                    .chain(lethal)
                    .collect()
            }
            Scene::Fallen { .. } | Scene::Shared(_) | Scene::Over(_) => Vec::new(),
        };
        actions.extend(self.errands(state));
        actions
    }

    fn describe(&self, state: &State, action: &Action) -> Choice {
        self.choice(state, *action)
    }

    fn take(&self, state: &mut State, action: &Action, answer: Option<&str>, log: &mut Log) {
        let answer = answer.unwrap_or_default();
        match *action {
            Action::GiveName => self.give_name(state, answer, log),
            Action::ChangeName => self.change_name(state, answer, log),
            Action::Challenge(foe) => self.challenge(state, foe, log),
            Action::Heal => self.heal(state, log),
            Action::EnterArmoury => self.enter_armoury(state, log),
            Action::Buy(gear, number) => self.buy(state, gear, number, log),
            Action::AskForItem => self.ask_for_item(state, answer, log),
            Action::EnterRegistry => state.scene = Scene::Registry,
            Action::Leave => state.scene = Scene::Camp,
            Action::AskTrivia => self.ask(state, log),
            Action::Answer(place) => self.answer(state, place, log),
            Action::Attack => self.rounds(state, 1, log),
            Action::FourWhacks => self.rounds(state, 4, log),
            Action::Lethal => self.lethal_move(state, log),
            Action::Beg => self.beg(state, log),
            Action::Shared(errand) => self.run_errand(state, errand, answer, log),
        }
    }

    fn frame(&self, state: &State) -> Frame {
        let narrow = |number: i64| i32::try_from(number.max(0)).unwrap_or(i32::MAX);
        let gauge = |name: &str, current, base| Gauge {
            name: name.into(),
            current: narrow(current),
            base: narrow(base),
        };
        let carried = Gear::ALL.into_iter().zip(state.hero.gear).filter(|&(_, number)| number > 0);
        let mut frame = Frame {
            sheet: Sheet {
                who: state.hero.name.clone(),
                statistics: vec![gauge("Life", state.hero.life, state.hero.full_life)],
                gold: narrow(state.hero.coins),
                score: narrow(state.hero.score),
                counters: vec![("Lethal moves".into(), narrow(state.hero.lethal_moves))],
                items: carried.map(|(gear, number)| self.item_name(gear, number).into()).collect(),
                ..Sheet::default()
            },
            ..Frame::default()
        };
        if self.has_days() {
            let own = [
                ("Day", state.machine.day + 1),
                ("Fights left", self.fights_left(&state.hero)),
                ("In the bank", state.hero.savings),
            ];
            frame.sheet.counters.extend(own.map(|(name, number)| (name.into(), narrow(number))));
        }
        if let Scene::Fight { foe, life } = state.scene {
            frame.place = self.graph.monster_name(foe).into();
            frame.foes = vec![gauge(self.foe_name(foe), life, self.foes[foe].life)];
        }
        frame
    }

    fn withheld(&self, state: &State) -> Vec<Withheld> {
        [self.not_on_offer(state), self.withheld_errands(state)].concat()
    }

    fn numbers<'a>(&self, state: &'a mut State) -> Vec<(&'static str, &'a mut i64)> {
        vec![
            ("Life", &mut state.hero.life),
            ("Lethal moves", &mut state.hero.lethal_moves),
            ("Gold", &mut state.hero.coins),
            ("Score", &mut state.hero.score),
        ]
    }
}
