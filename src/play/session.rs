//! A game with its history, which can be stepped back and played again under edited rules.

use std::sync::Arc;

use super::{Dice, Frame, Game, Input, NotOnOffer, Note, Playable};

/// Enough for any fight that can end.
const MOST_ROUNDS: usize = 500;

pub struct Step {
    /// What the player chose, and what it was called. The first step has none.
    pub choice: Option<(Input, String)>,
    pub dice: Vec<u8>,
    pub notes: Vec<Note>,
    /// How things stood afterwards.
    pub frame: Frame,
    game: Box<dyn Game>,
}

impl Step {
    fn new(
        choice: Option<(Input, String)>,
        (game, notes): (Box<dyn Game>, Vec<Note>),
        dice: &mut Dice,
    ) -> Self {
        Self {
            choice,
            dice: dice.take_rolled(),
            notes,
            frame: game.frame(),
            game,
        }
    }

    pub fn places(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().filter_map(|note| match note {
            Note::Entered { place, .. } => Some(place.as_str()),
            _ => None,
        })
    }
}

pub struct Session {
    start: Option<String>,
    dice: Dice,
    earlier: Vec<Step>,
    now: Step,
}

impl Session {
    pub fn new(rules: &Arc<dyn Playable>, start: Option<&str>, mut dice: Dice) -> Self {
        let now = Step::new(None, rules.begin(start, &mut dice), &mut dice);
        Self {
            start: start.map(str::to_owned),
            dice,
            earlier: Vec::new(),
            now,
        }
    }

    /// The place that the game was warped to, if it did not begin at the start.
    pub fn start(&self) -> Option<&str> {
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

    pub fn choose(&mut self, input: Input) -> Result<(), NotOnOffer> {
        let label = self
            .frame()
            .choices
            .get(input.choice)
            .ok_or(NotOnOffer)?
            .label
            .clone();
        let result = self.now.game.choose(&input, &mut self.dice)?;
        let next = Step::new(Some((input, label)), result, &mut self.dice);
        self.earlier.push(std::mem::replace(&mut self.now, next));
        Ok(())
    }

    /// Attacks until the fight is over.
    pub fn fight_to_the_end(&mut self) {
        for _ in 0..MOST_ROUNDS {
            let is_over = self.frame().foes.is_empty() || self.choose(0.into()).is_err();
            if is_over || self.now.places().next().is_some() {
                break;
            }
        }
    }

    pub fn can_step_back(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn step_back(&mut self) {
        if let Some(step) = self.earlier.pop() {
            self.now = step;
        }
    }

    /// Plays the same choices and dice under edited rules. Returns whether every choice
    /// could still be made; if not, the game waits where the first one could not.
    pub fn replay(&mut self, rules: &Arc<dyn Playable>) -> bool {
        let old: Vec<&Step> = self.steps().collect();
        let mut dice = self.dice.clone();
        dice.force(old[0].dice.iter().copied());
        let mut again = Self::new(rules, self.start(), dice);
        let whole = old.windows(2).all(|pair| {
            again.dice.force(pair[1].dice.iter().copied());
            again
                .same_choice(&pair[0].frame, pair[1])
                .is_some_and(|input| again.choose(input).is_ok())
        });
        again.dice.force([]);
        *self = again;
        whole
    }

    /// The choice that now stands for the one that `step` made in `then`.
    fn same_choice(&self, then: &Frame, step: &Step) -> Option<Input> {
        let (input, label) = step
            .choice
            .as_ref()
            .filter(|_| then.place == self.frame().place)?;
        let choices = &self.frame().choices;
        let in_place = choices
            .get(input.choice)
            .filter(|choice| choice.label == *label)
            .map(|_| input.choice);
        let moved = || choices.iter().position(|choice| choice.label == *label);
        let reworded = || (choices.len() == then.choices.len()).then_some(input.choice);
        Some(Input {
            choice: in_place.or_else(moved).or_else(reworded)?,
            ..input.clone()
        })
    }
}
