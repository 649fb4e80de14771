//! Playing a written game again, and finding where it now goes differently.

use std::sync::Arc;

use super::playthrough::Move;
use super::{Dice, Fact, Frame, Input, Playable, Playthrough, Session, Step};
use crate::text::{count, same_name};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {step}: {reason}")]
pub struct Divergence {
    /// Counts from 1, which is the making of the character.
    pub step: usize,
    pub reason: String,
}

pub(super) enum Miss {
    NotOnOffer,
    LeadsTo(String),
}

impl Session {
    /// Takes a written step again with its dice, if it still `arrives`. A choice is known by its
    /// label, so that it may move, and failing that by its number, so that it may be reworded.
    pub(super) fn retake(
        &mut self,
        step: &Move,
        arrives: impl Fn(&Step) -> bool,
    ) -> Result<(), Miss> {
        let Some(number) = step.choice else {
            let taken = self.amended(step.set.clone());
            if !arrives(&taken) {
                return Err(Miss::LeadsTo(taken.frame.place));
            }
            self.advance(taken);
            return Ok(());
        };
        let (own, choices) = (number.wrapping_sub(1), &self.frame().choices);
        let mut labelled: Vec<_> = (0..choices.len())
            .filter(|&index| same_name(&choices[index].label, &step.label))
            .collect();
        labelled.sort_by_key(|&index| index != own);
        let mut miss = Miss::NotOnOffer;
        for &choice in labelled.iter().chain((!labelled.contains(&own)).then_some(&own)) {
            self.force(step.dice.clone());
            match self.chosen(Input { choice, answer: step.answer.clone() }) {
                Ok(taken) if arrives(&taken) => {
                    self.advance(taken);
                    return Ok(());
                }
                Ok(taken) if labelled.first() == Some(&choice) => {
                    miss = Miss::LeadsTo(taken.frame.place)
                }
                _ => {}
            }
        }
        Err(miss)
    }
}

impl Playthrough {
    /// The game as far as it still reaches the same scenes, and the first thing that differs.
    pub fn rerun(&self, rules: &Arc<dyn Playable>) -> (Session, Option<Divergence>) {
        let mut session = self.begin(rules, 1);
        let mut divergence = None;
        for (step, written) in (1..).zip(&self.steps) {
            let missed = session.miss(step == 1, written);
            let is_over = missed.is_some();
            let reason = missed.or_else(|| other_dice(session.now(), written));
            divergence = divergence.or(reason.map(|reason| Divergence { step, reason }));
            if is_over {
                break;
            }
        }
        session.force(Vec::new());
        let outcome = session.frame().outcome.name();
        if divergence.is_none() && !self.outcome.is_empty() && outcome != self.outcome {
            divergence = Some(Divergence {
                step: self.steps.len(),
                reason: format!(
                    "the outcome in scene {} was “{}”, and is now “{outcome}”",
                    self.scene(),
                    self.outcome
                ),
            });
        }
        let other_sheet = || {
            let reason = other_sheet(&self.sheet, &session.facts())?;
            Some(Divergence {
                step: self.steps.len(),
                reason: format!("in scene {}, {reason}", self.scene()),
            })
        };
        let divergence = divergence.or_else(other_sheet);
        (session, divergence)
    }

    /// A game that will roll the dice of so many of the steps.
    fn begin(&self, rules: &Arc<dyn Playable>, steps: usize) -> Session {
        // Seeded, so that a step that wants more dice than it had fails the same way each time.
        let mut dice = Dice::seeded(0);
        dice.force(self.steps.iter().take(steps).flat_map(|step| step.dice.clone()));
        Session::new(rules, Some(self.start.as_str()).filter(|start| !start.is_empty()), dice)
    }

    /// The same choices and dice in a book whose scenes are cut up otherwise. The steps that
    /// `is_gone` are left out, and a choice that `is_new` in a place is always taken.
    pub(crate) fn retrace(
        &self,
        rules: &Arc<dyn Playable>,
        is_gone: impl Fn(usize) -> bool,
        is_new: impl Fn(&str, &str) -> bool,
    ) -> Option<Self> {
        let mut session = self.begin(rules, self.steps.len());
        for (index, step) in self.steps.iter().enumerate().filter(|(index, _)| !is_gone(*index)) {
            if index > 0 {
                session.retake(&Move { dice: session.forced(), ..step.clone() }, |_| true).ok()?;
            }
            // An event may have sent the player round through the place several times.
            for _ in 0..=step.via.len() {
                let Frame { place, choices, .. } = session.frame();
                let Some(choice) = choices.iter().position(|own| is_new(place, &own.label)) else {
                    break;
                };
                session.choose(choice.into()).ok()?;
            }
        }
        let Self { steps, outcome, .. } = Self::of(&session);
        let is_same = outcome == self.outcome || self.outcome.is_empty();
        (is_same && other_sheet(&self.sheet, &session.facts()).is_none())
            .then(|| Self { steps, ..self.clone() })
    }

    /// Runs it as a test. One that passes is summed up in a few words.
    pub fn verdict(&self, rules: &Arc<dyn Playable>) -> Result<String, Divergence> {
        let (session, divergence) = self.rerun(rules);
        let (steps, outcome) = (count(self.steps.len(), "step"), session.frame().outcome.name());
        divergence.map_or_else(|| Ok(format!("{steps}, {outcome} in scene {}", self.scene())), Err)
    }
}

impl Session {
    /// Takes a written step, or says why it cannot be taken.
    fn miss(&mut self, is_first: bool, written: &Move) -> Option<String> {
        let (here, Move { label, scene, .. }) = (self.frame().place.clone(), written);
        if is_first {
            return (!same_name(&here, scene))
                .then(|| format!("the game began in scene {scene}, and now begins in {here}"));
        }
        if written.choice.is_some() && self.frame().choices.is_empty() {
            let outcome = self.frame().outcome.name();
            return Some(format!(
                "the game is now over in scene {here} ({outcome}), before “{label}”"
            ));
        }
        Some(match self.retake(written, |step| same_name(&step.frame.place, scene)).err()? {
            Miss::NotOnOffer => format!("“{label}” is no longer on offer in scene {here}"),
            Miss::LeadsTo(_) if written.choice.is_none() => {
                format!("there is no scene {scene} to go on from")
            }
            Miss::LeadsTo(other) => {
                format!("“{label}” in scene {here} led to {scene}, and now leads to {other}")
            }
        })
    }
}

fn other_dice(taken: &Step, written: &Move) -> Option<String> {
    let (now, then) = (taken.dice.len(), written.dice.len());
    let mut pairs = taken.dice.iter().zip(&written.dice);
    if let Some((_, face)) = pairs.find(|(own, face)| own != face).filter(|_| now == then) {
        return Some(format!("the die on the way to scene {} cannot show {face}", written.scene));
    }
    (now != then).then(|| {
        format!(
            "reaching scene {} took {}, and now takes {now}",
            written.scene,
            count(then, "die roll")
        )
    })
}

/// The first difference from a recorded sheet. A number that only one of the two has is none.
fn other_sheet(then: &[Fact], now: &[Fact]) -> Option<String> {
    let had = |name: &str, sort: &Fact| {
        then.iter().any(|own| match (own, sort) {
            (Fact::Item { item: own, held }, Fact::Item { .. })
            | (Fact::Codeword { codeword: own, held }, Fact::Codeword { .. }) => {
                *held && same_name(own, name)
            }
            _ => false,
        })
    };
    now.iter().filter(|_| !then.is_empty()).find_map(|fact| match fact {
        Fact::Number { number, is } => then.iter().find_map(|own| match own {
            Fact::Number { number: name, is: was } if same_name(name, number) && was != is => {
                Some(format!("{number} was {was}, and is now {is}"))
            }
            _ => None,
        }),
        Fact::Item { item: name, held } | Fact::Codeword { codeword: name, held } => (*held
            != had(name, fact))
        .then(|| format!("the player {} has {name}", if *held { "now" } else { "no longer" })),
        _ => None,
    })
}
