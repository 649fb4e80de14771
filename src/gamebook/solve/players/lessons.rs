//! What games teach about the things that a sketch leaves out.

use std::collections::BTreeMap;

use super::errands::Errand;
use crate::gamebook::engine::Variable;
use crate::gamebook::engine::program::SceneId;

/// Chances, summed over games.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lesson {
    /// Lost because the sketch counted on a value that the player did not have.
    pub blame: f64,
    /// What would have been lost if it had had its worst value.
    pub reliance: f64,
    /// Above 0 if more of it is better.
    pub wish: f64,
    /// The highest value that it had where that mattered.
    pub highest: i32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Lessons {
    pub variables: BTreeMap<Variable, Lesson>,
    /// By the scene that they start from, and what they bring.
    pub(super) errands: BTreeMap<SceneId, BTreeMap<Variable, Errand>>,
}

impl Lessons {
    pub(super) fn of(&mut self, variable: Variable) -> &mut Lesson {
        self.variables.entry(variable).or_default()
    }

    fn learn_errands(&mut self, other: &Self) {
        other
            .errands
            .iter()
            .for_each(|(&scene, own)| self.errands.entry(scene).or_default().extend(own.clone()));
    }

    /// Whether some errand brings as much of it as a player likes.
    pub(super) fn is_free(&self, variable: Variable) -> bool {
        self.errands.values().any(|own| own.get(&variable).is_some_and(|errand| errand.is_endless))
    }

    pub(crate) fn wish(&self, variable: Variable) -> f64 {
        self.variables.get(&variable).map_or(0.0, |own| own.wish)
    }

    /// Games by a finer hopeful sketch know better what is to blame. But a thing is no less wanted,
    /// and no less relied on, because the player now has it or now goes round it.
    pub(crate) fn update(&mut self, newer: &Self, is_hopeful: bool) {
        for (&variable, lesson) in &newer.variables {
            let own = self.of(variable);
            own.blame = if is_hopeful { lesson.blame } else { own.blame };
            own.wish = if own.wish.abs() > lesson.wish.abs() { own.wish } else { lesson.wish };
            (own.reliance, own.highest) =
                (own.reliance.max(lesson.reliance), own.highest.max(lesson.highest));
        }
        self.learn_errands(newer);
    }

    pub(crate) fn add(&mut self, other: &Self, weight: f64) {
        self.learn_errands(other);
        for (&variable, more) in &other.variables {
            let own = self.of(variable);
            own.blame += weight * more.blame;
            own.reliance += weight * more.reliance;
            own.wish += weight * more.wish;
            own.highest = own.highest.max(more.highest);
        }
    }
}
