//! Rules that change a state in place. [`Simulation`] makes them playable and testable.

use std::sync::Arc;

use super::game::MOST_TICKS;
use super::playtest::{Chance, MOST_CHOICES, RandomPlay};
use super::{
    Choice, ChoiceRole, Dice, Die, Fact, Frame, Game, Input, Luck, NotOnOffer, Note, Outcome,
    Playable, Screen, Script, Tone, Withheld,
};
use crate::text::same_name;

/// The largest number that an edit of the sheet may set.
const LARGEST_SET: i32 = 1_000_000;

/// A kind's rules, compiled from a module. They do no I/O, and play any module, however broken.
pub trait Engine: Send + Sync + 'static {
    type State: Clone + Send + Sync;
    type Action;

    /// The places that a playtest counts visits to. Never empty.
    fn places(&self) -> &[String];

    /// `start` is the name of a place or of a node of the outline, and may be unknown.
    fn begin(&self, start: Option<&str>, luck: Luck, log: &mut Log) -> Self::State;

    /// Where the player is, among the places.
    fn place(&self, state: &Self::State) -> usize;

    fn outcome(&self, state: &Self::State) -> Outcome;

    /// What is on offer while the game is being played.
    fn actions(&self, state: &Self::State) -> Vec<Self::Action>;

    /// Random players never type a command, and give no answer to a question.
    fn role(&self, _: &Self::Action) -> ChoiceRole {
        ChoiceRole::Plain
    }

    /// Whether the player has died, in a game that lets them rise again. Random players stop there.
    fn has_fallen(&self, _: &Self::State) -> bool {
        false
    }

    /// Whether only a player with a purpose would do it, as with quitting. Random players never do.
    fn is_deliberate(&self, _: &Self::Action) -> bool {
        false
    }

    /// Its `role` is filled in afterwards.
    fn describe(&self, state: &Self::State, action: &Self::Action) -> Choice;

    fn take(
        &self,
        state: &mut Self::State,
        action: &Self::Action,
        answer: Option<&str>,
        log: &mut Log,
    );

    /// The sheet, foes and grid. The outcome, the choices and an empty place are filled in after.
    fn frame(&self, state: &Self::State) -> Frame;

    fn withheld(&self, _: &Self::State) -> Vec<Withheld> {
        Vec::new()
    }

    /// The numbers that a tester may edit, by name.
    fn numbers<'a>(&self, state: &'a mut Self::State) -> Vec<(&'static str, &'a mut i64)>;
}

/// What happens during a step. Words are made only when somebody is listening.
pub struct Log(Option<Vec<Note>>);

impl Log {
    pub fn listening() -> Self {
        Self(Some(Vec::new()))
    }

    pub fn silent() -> Self {
        Self(None)
    }

    pub(crate) fn note(&mut self, note: impl FnOnce() -> Note) {
        if let Some(notes) = &mut self.0 {
            notes.push(note());
        }
    }

    pub(crate) fn tell(&mut self, tone: Tone, text: impl FnOnce() -> String) {
        let dice = Vec::new();
        self.note(|| Note::Told { text: text(), dice, tone });
    }

    pub(crate) fn show(&mut self, screen: impl FnOnce() -> Screen) {
        self.note(|| Note::Screen(screen()));
    }

    /// Starts a new page of the story, with a place's name and its prose.
    pub(crate) fn enter(&mut self, page: impl FnOnce() -> (String, String)) {
        self.note(|| {
            let (place, prose) = page();
            Note::Entered { place, prose: prose.into() }
        });
    }

    pub fn into_notes(self) -> Vec<Note> {
        self.0.unwrap_or_default()
    }
}

/// An engine as the play pane, the terminal, replays and random players use it.
pub(crate) struct Simulation<E>(pub Arc<E>);

struct Moment<E: Engine> {
    engine: Arc<E>,
    state: E::State,
}

fn on_offer<E: Engine>(engine: &E, state: &E::State) -> (Outcome, Vec<E::Action>) {
    match engine.outcome(state) {
        Outcome::Playing => match engine.actions(state) {
            none if none.is_empty() => (Outcome::Stuck, none),
            actions => (Outcome::Playing, actions),
        },
        outcome => (outcome, Vec::new()),
    }
}

impl<E: Engine> Playable for Simulation<E> {
    fn begin(&self, start: Option<&str>, dice: &mut Dice) -> (Box<dyn Game>, Vec<Note>) {
        let (engine, mut log) = (self.0.clone(), Log::listening());
        let state = engine.begin(start, Luck::from_dice(|| dice.roll()), &mut log);
        (Box::new(Moment { engine, state }), log.into_notes())
    }

    fn recognise(&self, _: &str, _: &str) -> Option<String> {
        None
    }
}

impl<E: Engine> Moment<E> {
    fn then(&self, state: E::State, log: Log) -> (Box<dyn Game>, Vec<Note>) {
        let engine = self.engine.clone();
        (Box::new(Self { engine, state }), log.into_notes())
    }
}

impl<E: Engine> Game for Moment<E> {
    fn choose(
        &self,
        input: &Input,
        _: &mut Dice,
    ) -> Result<(Box<dyn Game>, Vec<Note>), NotOnOffer> {
        let (engine, mut state, mut log) = (&*self.engine, self.state.clone(), Log::listening());
        let (_, actions) = on_offer(engine, &state);
        let action = actions.get(input.choice).ok_or(NotOnOffer)?;
        if engine.role(action) == ChoiceRole::Tick {
            for _ in 0..input.ticks().min(MOST_TICKS) {
                if engine.outcome(&state) == Outcome::Playing {
                    engine.take(&mut state, action, None, &mut log);
                }
            }
        } else {
            engine.take(&mut state, action, input.answer.as_deref(), &mut log);
        }
        Ok(self.then(state, log))
    }

    fn frame(&self) -> Frame {
        let (engine, state) = (&*self.engine, &self.state);
        let (mut frame, (outcome, actions)) = (engine.frame(state), on_offer(engine, state));
        if frame.place.is_empty() {
            let place = engine.places().get(engine.place(state));
            frame.place = place.cloned().unwrap_or_default();
        }
        let choice =
            |action| Choice { role: engine.role(action), ..engine.describe(state, action) };
        Frame { outcome, choices: actions.iter().map(choice).collect(), ..frame }
    }

    fn withheld(&self) -> Vec<Withheld> {
        self.engine.withheld(&self.state)
    }

    fn facts(&self) -> Vec<Fact> {
        let mut state = self.state.clone();
        let fact = |(name, is): (&str, &mut i64)| Fact::Number {
            number: name.into(),
            is: (*is).clamp(i32::MIN.into(), i32::MAX.into()) as i32,
        };
        self.engine.numbers(&mut state).into_iter().map(fact).collect()
    }

    fn amend(&self, facts: &[Fact]) -> (Box<dyn Game>, Vec<Note>) {
        let mut state = self.state.clone();
        for (name, value) in self.engine.numbers(&mut state) {
            for fact in facts {
                if let Fact::Number { number, is } = fact
                    && same_name(number, name)
                {
                    *value = (*is).clamp(0, LARGEST_SET).into();
                }
            }
        }
        self.then(state, Log::silent())
    }
}

impl<E: Engine> RandomPlay for Simulation<E> {
    fn places(&self) -> &[String] {
        self.0.places()
    }

    fn play(
        &self,
        chance: &mut Chance,
        enter: &mut dyn FnMut(usize),
        mut script: Option<&mut Script>,
    ) -> (Outcome, usize) {
        let (engine, mut log) = (&*self.0, Log::silent());
        let luck = Luck::from_dice(|| {
            let face = chance.die(Die::SIX);
            script.iter_mut().for_each(|script| script.dice.push(face));
            face
        });
        let mut state = engine.begin(None, luck, &mut log);
        let mut made = 0;
        loop {
            let place = engine.place(&state).min(engine.places().len() - 1);
            enter(place);
            if engine.has_fallen(&state) {
                return (Outcome::Dead, place);
            }
            let (outcome, actions) = on_offer(engine, &state);
            let pickable = || {
                let all = actions.iter().enumerate();
                all.filter(|(_, action)| {
                    engine.role(action) != ChoiceRole::Command && !engine.is_deliberate(action)
                })
            };
            let picked = pickable().nth(chance.pick(pickable().count()));
            let Some((index, action)) = picked.filter(|_| made < MOST_CHOICES) else {
                return (outcome, place);
            };
            script.iter_mut().for_each(|script| script.choices.push(index.into()));
            engine.take(&mut state, action, None, &mut log);
            made += 1;
        }
    }
}
