//! Keeping the player's place when the rules are edited in mid-game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::playthrough::Move;
use super::{Fact, Note, Playable, Session, Step};
use crate::text::same_name;

/// How a game came through an edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    /// The same choices and dice reach the same place.
    Replayed,
    /// They do not, so the sheet was carried over to it.
    Carried,
    /// The place is gone, and the game waits at the last step that still holds.
    Lost,
}

/// Where a game stands, told by name, so that it means something under other rules.
#[derive(Serialize, Deserialize)]
pub(crate) struct Whereabouts {
    place: String,
    prose: String,
    facts: Vec<Fact>,
}

/// Whether two texts are one scene's. Digits do not count, since renumbering changes them.
pub(crate) fn same_prose(a: &str, b: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|c| c.is_alphabetic())
    }
    letters(a).next().is_some() && letters(a).eq(letters(b))
}

/// A place that was entered, and its prose.
type Arrival<'a> = (&'a str, &'a str);

fn arrivals(step: &Step) -> impl DoubleEndedIterator<Item = Arrival<'_>> {
    step.notes.iter().filter_map(|note| match note {
        Note::Entered { place, prose } => Some((place.as_str(), &**prose)),
        _ => None,
    })
}

fn is_alike(a: Arrival, b: Arrival) -> bool {
    same_name(a.0, b.0) || same_prose(a.1, b.1)
}

/// Whether `new` comes to where `old` ended, even if an event then sends it on.
fn reaches(new: &Step, old: &Step) -> bool {
    match arrivals(old).next_back() {
        Some(goal) => arrivals(new).any(|own| is_alike(own, goal)),
        None => arrivals(new).next().is_none(),
    }
}

fn ends_alike(new: &Step, old: &Step) -> bool {
    let ends = arrivals(new).next_back().zip(arrivals(old).next_back());
    ends.is_none_or(|(new, old)| is_alike(new, old))
}

impl Session {
    /// Goes on with this game under edited rules.
    pub fn adapt(&mut self, rules: &Arc<dyn Playable>) -> Kept {
        let forced = self.forced();
        let old = self.unedited.take().unwrap_or_else(|| Box::new(self.clone()));
        let agreed;
        (*self, agreed) = old.replayed(rules);
        self.force(forced);
        if agreed > old.position() {
            self.go_to(old.position());
            return Kept::Replayed;
        }
        let kept = self.carry_to(rules, old.whereabouts());
        self.unedited = Some(old);
        kept
    }

    pub(crate) fn whereabouts(&self) -> Whereabouts {
        let (place, prose) = self.steps().flat_map(arrivals).next_back().unwrap_or_default();
        Whereabouts { place: place.into(), prose: prose.into(), facts: self.facts() }
    }

    /// Goes to where another game stood, with its sheet, if these rules still have that place.
    pub(crate) fn carry_to(&mut self, rules: &Arc<dyn Playable>, there: Whereabouts) -> Kept {
        let Whereabouts { place, prose, mut facts } = there;
        let Some(scene) = rules.recognise(&place, &prose) else { return Kept::Lost };
        let known = self.facts();
        facts.retain(|fact| {
            matches!(fact, Fact::Foes { .. } | Fact::Won { .. }) || !known.contains(fact)
        });
        facts.insert(0, Fact::Place { scene });
        self.amend(facts);
        Kept::Carried
    }

    /// As much of the history as goes the same way under these rules, and how many steps that is.
    fn replayed(&self, rules: &Arc<dyn Playable>) -> (Self, usize) {
        let history: Vec<&Step> = self.history().collect();
        let first = history[0];
        let start = self.start().map(|start| {
            let prose = arrivals(first).next().unwrap_or_default().1;
            rules.recognise(start, prose).unwrap_or(start.to_owned())
        });
        let mut dice = self.fork_dice();
        dice.force(first.dice.iter().copied());
        let mut again = Self::new(rules, start.as_deref(), dice);
        if !reaches(again.now(), first) {
            return (again, 0);
        }
        let later = history.windows(2).take_while(|pair| {
            ends_alike(again.now(), pair[0])
                && again.retake(&Move::of(pair[1]), |new| reaches(new, pair[1])).is_ok()
        });
        let agreed = 1 + later.count();
        (again, agreed)
    }
}
