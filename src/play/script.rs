//! A game as its bare dice and choices, the way an analysis hands one over.

use std::sync::Arc;

use super::{Dice, Input, Playable, Session};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    pub dice: Vec<u8>,
    pub choices: Vec<Input>,
}

impl Script {
    /// The values of `turnto play`'s `--dice` and `--choices`.
    pub(crate) fn arguments(&self) -> [String; 2] {
        let choice = |input: &Input| match &input.answer {
            Some(answer) => format!("{}={answer}", input.choice + 1),
            None => (input.choice + 1).to_string(),
        };
        let dice: Vec<_> = self.dice.iter().map(u8::to_string).collect();
        [dice.join(","), self.choices.iter().map(choice).collect::<Vec<_>>().join(",")]
    }
}

impl Session {
    /// Plays a script from the start, as far as its choices are on offer.
    pub fn follow(rules: &Arc<dyn Playable>, script: &Script) -> Self {
        let mut dice = Dice::seeded(0);
        dice.force(script.dice.iter().copied());
        let mut session = Self::new(rules, None, dice);
        _ = script.choices.iter().try_for_each(|input| session.choose(input.clone()));
        session
    }
}
