//! The rules of play. Time enters as ticks, and every command in the maze takes one.

mod combat;
mod commands;
mod creation;
mod growth;
mod hero;
mod items;
mod labels;
mod magic;
mod menus;
mod monsters;
mod player;
mod reports;
mod start;
mod state;
mod town;
mod travel;
mod verb;
mod view;

pub(crate) use labels::{object_facts, spell_facts};
pub(crate) use player::Sensible;
pub(crate) use reports::habits;
pub(crate) use start::start_at;

use std::sync::Arc;

use super::realm::Realm;
use crate::play::{Choice, ChoiceRole, Engine, Frame, Log, Luck, Outcome};
use state::{Action, Creation, Deed, Ending, Stage, State, Turn};
use verb::Verb;

const GATE: &str = "The gate";
/// A playtest counts the levels below this one together.
const COUNTED_DEPTHS: i64 = 12;

pub struct Maze {
    pub(super) realm: Arc<Realm>,
    places: Vec<String>,
}

impl Maze {
    pub(super) fn new(realm: Realm) -> Self {
        let realm = Arc::new(realm);
        let mut places = vec![GATE.into(), realm.town.name.clone()];
        places.extend((1..=COUNTED_DEPTHS).map(|depth| realm.rules.depth_name(depth)));
        places.push("Deeper".into());
        Self { realm, places }
    }
}

impl Engine for Maze {
    type State = State;
    type Action = Action;

    fn places(&self) -> &[String] {
        &self.places
    }

    fn begin(&self, start: Option<&str>, luck: Luck, log: &mut Log) -> State {
        log.enter(|| (GATE.into(), self.realm.rules.introduction.clone()));
        start::begin(&self.realm, start.unwrap_or_default(), luck)
    }

    fn place(&self, state: &State) -> usize {
        match state.stage {
            Stage::Points(_) | Stage::Classes(_) => 0,
            _ if state.is_in_town() => 1,
            _ => 1 + state.level.depth.min(COUNTED_DEPTHS + 1) as usize,
        }
    }

    fn outcome(&self, state: &State) -> Outcome {
        match state.ending {
            Some((Ending::Retired, _)) => Outcome::Won,
            None if state.hero.life.left > 0 => Outcome::Playing,
            _ => Outcome::Dead,
        }
    }

    fn actions(&self, state: &State) -> Vec<Action> {
        match state.stage {
            Stage::Points(_) | Stage::Classes(_) => creation::actions(&self.realm, state),
            Stage::Town | Stage::Maze => menus::actions(state),
        }
    }

    fn role(&self, action: &Action) -> ChoiceRole {
        match *action {
            Action::Create(Creation::Highlight(way)) | Action::Say(Verb::Walk(way)) => {
                ChoiceRole::Walk(way)
            }
            Action::Wait => ChoiceRole::Tick,
            Action::Type => ChoiceRole::Command,
            _ => ChoiceRole::Plain,
        }
    }

    fn is_deliberate(&self, action: &Action) -> bool {
        *action == Action::Do(Deed::Quit)
    }

    fn describe(&self, state: &State, action: &Action) -> Choice {
        labels::describe(&self.realm, state, *action)
    }

    fn take(&self, state: &mut State, action: &Action, answer: Option<&str>, log: &mut Log) {
        let realm = &*self.realm;
        Turn { realm, state, log }.take(*action, answer.unwrap_or_default());
    }

    fn frame(&self, state: &State) -> Frame {
        view::frame(&self.realm, state)
    }

    fn numbers<'a>(&self, state: &'a mut State) -> Vec<(&'static str, &'a mut i64)> {
        let hero = &mut state.hero;
        let mut numbers = vec![
            ("Hit points", &mut hero.life.left),
            ("Most hit points", &mut hero.life.full),
            ("Mana", &mut hero.mana.left),
            ("Most mana", &mut hero.mana.full),
            ("Gold", &mut hero.purse.gold),
            ("Experience", &mut hero.experience),
        ];
        numbers.extend(super::realm::ATTRIBUTES.into_iter().zip(&mut hero.attributes));
        numbers
    }
}
