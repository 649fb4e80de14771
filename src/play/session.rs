//! A game with its history, which can be walked both ways and branched from.

use std::sync::Arc;

use super::game::MOST_TICKS;
use super::{
    ChoiceRole, Dice, Die, Fact, Frame, Game, Input, NotOnOffer, Note, Playable, Withheld,
};

/// Enough for any fight that can end.
const MOST_ROUNDS: usize = 500;

#[derive(Clone)]
pub struct Step {
    /// What the player chose, and what it was called. The first step and an amendment have none.
    pub choice: Option<(Input, String)>,
    /// What an amendment made true.
    pub facts: Vec<Fact>,
    pub dice: Vec<u8>,
    pub notes: Vec<Note>,
    /// How things stood afterwards.
    pub frame: Frame,
    game: Arc<dyn Game>,
}

impl Step {
    fn new(
        choice: Option<(Input, String)>,
        (game, notes): (Box<dyn Game>, Vec<Note>),
        dice: &mut Dice,
    ) -> Self {
        Self {
            choice,
            facts: Vec::new(),
            dice: dice.take_rolled(),
            notes,
            frame: game.frame(),
            game: game.into(),
        }
    }

    /// What the history calls it.
    pub fn title(&self) -> &str {
        match (&self.choice, self.facts.first()) {
            (Some((_, label)), _) => label,
            (_, Some(Fact::Place { .. })) => "Your sheet is carried over after an edit.",
            (_, Some(_)) => "You edit the sheet.",
            _ if self.frame.sheet.statistics.is_empty() => "You begin.",
            _ => "You roll your character.",
        }
    }

    pub fn places(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().filter_map(|note| match note {
            Note::Entered { place, .. } => Some(place.as_str()),
            _ => None,
        })
    }
}

#[derive(Clone)]
pub struct Session {
    start: Option<String>,
    dice: Dice,
    pub(crate) widest_die: Die,
    earlier: Vec<Step>,
    now: Step,
    /// The steps that were stepped back from, nearest last.
    later: Vec<Step>,
    /// The game as it was before edits broke its route, until the player moves. The next edit
    /// may mend the route, as when a name is half typed.
    pub(super) unedited: Option<Box<Session>>,
}

impl Session {
    pub fn new(rules: &Arc<dyn Playable>, start: Option<&str>, mut dice: Dice) -> Self {
        let now = Step::new(None, rules.begin(start, &mut dice), &mut dice);
        Self {
            start: start.map(str::to_owned),
            dice,
            widest_die: rules.widest_die(),
            earlier: Vec::new(),
            now,
            later: Vec::new(),
            unedited: None,
        }
    }

    /// The place that the game was warped to, if it did not begin at the start.
    pub(crate) fn start(&self) -> Option<&str> {
        self.start.as_deref()
    }

    pub fn now(&self) -> &Step {
        &self.now
    }

    pub fn frame(&self) -> &Frame {
        &self.now.frame
    }

    pub fn steps(&self) -> impl DoubleEndedIterator<Item = &Step> {
        self.earlier.iter().chain([&self.now])
    }

    /// Every place entered, in order.
    pub fn path(&self) -> Vec<&str> {
        self.steps().flat_map(Step::places).collect()
    }

    /// Makes a choice. The steps that were stepped back from are dropped.
    pub fn choose(&mut self, input: Input) -> Result<(), NotOnOffer> {
        self.chosen(input).map(|step| self.advance(step))
    }

    pub(super) fn chosen(&mut self, input: Input) -> Result<Step, NotOnOffer> {
        let label = self.frame().choices.get(input.choice).ok_or(NotOnOffer)?.label.clone();
        let result = self.now.game.choose(&input, &mut self.dice)?;
        Ok(Step::new(Some((input, label)), result, &mut self.dice))
    }

    /// Lets a moment pass. It joins the step before if that was a wait in which nothing was told,
    /// which keeps the history of an idle game short.
    pub fn tick(&mut self) {
        let Some(choice) = self.frame().choice_for(ChoiceRole::Tick) else {
            return;
        };
        let waited = (self.now.choice.as_ref().zip(self.earlier.last()))
            .filter(|((input, _), before)| {
                before.frame.choice_for(ChoiceRole::Tick) == Some(input.choice)
                    && self.now.notes.is_empty()
                    && input.ticks() < MOST_TICKS
            })
            .map(|((input, _), _)| input.clone());
        let Ok(mut step) = self.chosen(choice.into()) else {
            return;
        };
        if let Some((waited, (input, _))) = waited.zip(step.choice.as_mut()) {
            (input.choice, input.answer) = (waited.choice, Some((waited.ticks() + 1).to_string()));
            self.step_back();
        }
        self.advance(step);
    }

    /// Attacks until the fight is over.
    pub fn fight_to_the_end(&mut self) {
        for _ in 0..MOST_ROUNDS {
            let is_over = !self.frame().can_fight_on() || self.choose(0.into()).is_err();
            if is_over || self.now.places().next().is_some() {
                break;
            }
        }
    }

    /// Makes facts true, as a step of its own.
    pub fn amend(&mut self, facts: Vec<Fact>) {
        let step = self.amended(facts);
        self.advance(step);
    }

    pub(super) fn amended(&mut self, facts: Vec<Fact>) -> Step {
        let step = Step::new(None, self.now.game.amend(&facts), &mut self.dice);
        Step { facts, ..step }
    }

    pub(super) fn advance(&mut self, step: Step) {
        self.earlier.push(std::mem::replace(&mut self.now, step));
        self.later.clear();
        self.unedited = None;
    }

    /// Whether a copy of this game has made no move since.
    pub(crate) fn stands_with(&self, copy: &Self) -> bool {
        Arc::ptr_eq(&self.now.game, &copy.now.game) && self.forced() == copy.forced()
    }

    pub fn facts(&self) -> Vec<Fact> {
        self.now.game.facts()
    }

    pub fn withheld(&self) -> Vec<Withheld> {
        self.now.game.withheld()
    }

    /// The forced faces that are still to come.
    pub fn forced(&self) -> Vec<u8> {
        self.dice.forced()
    }

    pub fn force(&mut self, faces: Vec<u8>) {
        self.dice.force(faces);
    }

    /// Rolls by this seed from here on.
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.dice = Dice::seeded(seed);
    }

    pub(super) fn fork_dice(&self) -> Dice {
        self.dice.fork()
    }

    /// Every step, those that were stepped back from included.
    pub fn history(&self) -> impl Iterator<Item = &Step> {
        self.steps().chain(self.later.iter().rev())
    }

    /// The present step's place in the history, from 0.
    pub(crate) fn position(&self) -> usize {
        self.earlier.len()
    }

    /// Goes to a step of the history, or as near as there is one.
    pub fn go_to(&mut self, position: usize) {
        self.unedited = None;
        while position < self.position()
            && let Some(step) = self.earlier.pop()
        {
            self.later.push(std::mem::replace(&mut self.now, step));
        }
        while position > self.position()
            && let Some(step) = self.later.pop()
        {
            self.earlier.push(std::mem::replace(&mut self.now, step));
        }
    }

    pub fn can_step_back(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_step_forward(&self) -> bool {
        !self.later.is_empty()
    }

    pub fn step_back(&mut self) {
        self.go_to(self.position().saturating_sub(1));
    }

    pub fn step_forward(&mut self) {
        self.go_to(self.position() + 1);
    }
}
