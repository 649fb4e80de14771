//! How a story that stops has ended.

use super::{Concern, DraftScene};
use crate::gamebook::format::Action;
use crate::gamebook::wording::{Key, Passage};
use crate::manuscript;
use crate::transcribe::reading::{Reading, Statement};

/// Words such as "death" tell the ending only in this many closing statements.
const CLOSING: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Victory,
    Death,
    /// It speaks of death, or of the adventure being over.
    Doom,
    Unclear,
}

impl Ending {
    pub(crate) fn of(passage: &Passage, statements: &[&Statement]) -> Self {
        let last = |key, count| {
            let mut closing = statements.iter().rev().take(count);
            let is_told = |at: &usize| !passage.tokens[*at].spoken || key == Key::Wins;
            closing.find_map(|s| {
                passage.find_all(key, s.stretch.clone()).map(|hit| hit.start).filter(is_told).last()
            })
        };
        let (won, died) = (last(Key::Wins, usize::MAX), last(Key::Deaths, CLOSING));
        if won > died {
            Self::Victory
        } else if died.is_some() {
            Self::Death
        } else if last(Key::Dooms, CLOSING).is_some() {
            Self::Doom
        } else {
            Self::Unclear
        }
    }
}

/// For a book in which no ending says that it is the victory, the likeliest one: the last
/// ending if it closes the book, and otherwise the longest.
pub(crate) fn likeliest_victory(readings: &[Reading]) -> Option<usize> {
    let mut open = Vec::new();
    for (index, reading) in readings.iter().enumerate() {
        let statements: Vec<_> = reading.statements.iter().collect();
        if statements.iter().all(|s| !s.has_exit() && s.foes.is_empty()) {
            match Ending::of(&reading.passage, &statements) {
                Ending::Victory => return None,
                Ending::Death => {}
                Ending::Doom | Ending::Unclear => open.push(index),
            }
        }
    }
    let closes_book = |index: &usize| readings.len() - index <= 1 + readings.len() / 100;
    let longest = open.iter().copied().max_by_key(|index| readings[*index].passage.tokens.len());
    open.last().copied().filter(closes_book).or(longest)
}

/// Makes a scene that leads nowhere end as its file says that it does.
pub(crate) fn set_ending(scene: &mut DraftScene, ending: manuscript::Ending) {
    let draft = &mut scene.draft;
    if draft.targets().all(|target| target.scene().is_none())
        && draft.fight.is_none()
        && draft.links.is_empty()
    {
        draft.events.iter_mut().for_each(|event| {
            event.actions.retain(|own| !matches!(own, Action::Die | Action::Win))
        });
        draft.events.retain(|event| !event.actions.is_empty());
        draft.events.push(
            if ending == manuscript::Ending::Death { Action::Die } else { Action::Win }.into(),
        );
        scene
            .concerns
            .retain(|(own, _)| !matches!(own, Concern::GuessedDeath | Concern::GuessedVictory));
    }
}
