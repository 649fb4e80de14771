//! One player's way down the ladder, from the gate to the Death Master.

mod camp;
mod fight;
mod foe;
mod voice;

pub(crate) use foe::Foe;

use std::sync::Arc;

use super::Ladder;
use super::format::{Dungeon, Gear, RecordLines, Trivia};
use super::graph::{Graph, level_name};
use super::model::Picture;
use super::rules::{Rules, saying_lines};
use crate::play::{Choice, Engine, Frame, Gauge, Log, Luck, Outcome, Sheet, Tone, Withheld};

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

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub luck: Luck,
    pub scene: Scene,
    pub level: usize,
    pub life: i64,
    pub full_life: i64,
    pub coins: i64,
    pub lethal_moves: i64,
    /// Numbers, by [`Gear`].
    pub gear: [usize; 3],
    /// The level's monsters that are still alive, the next one last.
    pub waiting: Vec<usize>,
    name: String,
    score: i64,
    questions_left: i64,
    /// Counts on through the askable questions, from a random one.
    next_question: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scene {
    Gate,
    Camp,
    Armoury,
    Registry,
    Question(usize),
    Fight { foe: usize, life: i64 },
    Over(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    GiveName,
    Challenge(usize),
    Heal,
    EnterArmoury,
    AskTrivia,
    EnterRegistry,
    ChangeName,
    Buy(Gear, usize),
    AskForItem,
    Leave,
    Answer(usize),
    Attack,
    Beg,
    FourWhacks,
    Lethal,
}

impl State {
    pub(crate) fn guard(&self) -> usize {
        self.gear[Gear::Shield as usize] + self.gear[Gear::Armour as usize]
    }

    pub(crate) fn weapon(&self) -> usize {
        self.gear[Gear::Weapon as usize]
    }

    fn earn(&mut self, coins: i64) {
        self.coins += coins;
        self.score += coins;
    }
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
        let item = self.lists[gear as usize].get(number);
        item.map_or("nothing", |item| &item.text)
    }

    /// A level's number, or the name of anything on the map.
    fn find_level(&self, name: &str) -> Option<usize> {
        let outline = &self.graph.outline;
        let node = outline.find(name).or_else(|| outline.find(&format!("Level {name}")));
        self.graph.level_of(node?)
    }

    /// Goes on as if the level's monsters had been beaten without a scratch.
    pub(crate) fn skip_level(&self, state: &mut State) {
        let coins = state.waiting.drain(..).map(|foe| self.foes[foe].coins).sum();
        state.earn(coins);
        state.life = state.full_life;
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
            level: 0,
            life: self.rules.life,
            full_life: self.rules.life,
            coins: self.rules.coins,
            lethal_moves: 0,
            gear: [0; 3],
            waiting: Vec::new(),
            name: String::new(),
            score: 0,
            questions_left: 0,
        };
        self.stock_level(&mut state);
        let Some(level) = start.map_or(Some(0), |name| self.find_level(name)) else {
            log.enter(|| {
                (start.unwrap_or_default().into(), "The ladder has no such level.".into())
            });
            state.scene = Scene::Over(Outcome::Missing);
            return state;
        };
        while state.level < level && !matches!(state.scene, Scene::Over(_)) {
            self.skip_level(&mut state);
        }
        state.scene = Scene::Gate;
        log.enter(|| (self.levels[state.level].clone(), String::new()));
        self.show("WELCOME", log);
        log.tell(Tone::Plain, || "The gatekeeper wants a name.".into());
        state
    }

    fn place(&self, state: &State) -> usize {
        state.level
    }

    fn outcome(&self, state: &State) -> Outcome {
        match state.scene {
            Scene::Over(outcome) => outcome,
            _ if state.life <= 0 => Outcome::Dead,
            _ => Outcome::Playing,
        }
    }

    fn actions(&self, state: &State) -> Vec<Action> {
        match state.scene {
            Scene::Gate => vec![Action::GiveName],
            Scene::Camp => self.camp_actions(state),
            Scene::Armoury => self.armoury_actions(state),
            Scene::Registry => vec![Action::ChangeName, Action::Leave],
            Scene::Question(question) => self.answers(question),
            Scene::Fight { .. } => {
                let lethal = (state.lethal_moves > 0).then_some(Action::Lethal);
                [Action::Attack, Action::Beg, Action::FourWhacks]
                    .into_iter()
                    .chain(lethal)
                    .collect()
            }
            Scene::Over(_) => Vec::new(),
        }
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
        }
    }

    fn frame(&self, state: &State) -> Frame {
        let narrow = |number: i64| i32::try_from(number.max(0)).unwrap_or(i32::MAX);
        let gauge = |name: &str, current, base| Gauge {
            name: name.into(),
            current: narrow(current),
            base: narrow(base),
        };
        let carried = Gear::ALL.into_iter().zip(state.gear).filter(|&(_, number)| number > 0);
        let mut frame = Frame {
            sheet: Sheet {
                who: state.name.clone(),
                statistics: vec![gauge("Life", state.life, state.full_life)],
                gold: narrow(state.coins),
                score: narrow(state.score),
                counters: vec![("Lethal moves".into(), narrow(state.lethal_moves))],
                items: carried.map(|(gear, number)| self.item_name(gear, number).into()).collect(),
                ..Sheet::default()
            },
            ..Frame::default()
        };
        if let Scene::Fight { foe, life } = state.scene {
            frame.place = self.graph.monster_name(foe).into();
            frame.foes = vec![gauge(self.foe_name(foe), life, self.foes[foe].life)];
        }
        frame
    }

    fn withheld(&self, state: &State) -> Vec<Withheld> {
        self.not_on_offer(state)
    }

    fn numbers<'a>(&self, state: &'a mut State) -> Vec<(&'static str, &'a mut i64)> {
        vec![
            ("Life", &mut state.life),
            ("Lethal moves", &mut state.lethal_moves),
            ("Gold", &mut state.coins),
            ("Score", &mut state.score),
        ]
    }
}
