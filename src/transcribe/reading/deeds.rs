//! What a statement does to the player's sheet.

use super::things::mentioned;
use super::{Thing, listed};
use crate::gamebook::format::Action;
use crate::gamebook::wording::{Hit, Key, Passage, Stretch};

#[derive(Clone, Debug)]
pub(crate) enum Deed {
    Act(Action),
    /// Unless the prose is sure that it is kept, it counts only if some condition asks for it.
    Find {
        thing: Thing,
        is_sure: bool,
    },
    Lose(Thing),
    Tick,
}

impl Deed {
    pub(crate) fn changes_quantity(&self) -> bool {
        matches!(self, Self::Act(Action::Change { .. }))
    }
}

/// Each deed that concerns things and codewords, with the token at which it stands. `after`
/// is the prose in which words such as "you take it" may still speak of this stretch.
pub(crate) fn with_things(
    passage: &Passage,
    within: Stretch,
    after: Stretch,
) -> Vec<(usize, Deed)> {
    let doubt = passage.find(Key::Hypotheticals, within.clone());
    let hits = |key| {
        let hits = passage.find_all(key, within.clone());
        hits.filter(move |hit| doubt.is_none_or(|doubt| doubt.start > hit.start))
    };
    let mut deeds = Vec::new();
    let word = |hit: Hit| passage.one_line(hit.named());
    deeds.extend(hits(Key::Marks).map(|hit| (hit.start, Deed::Act(Action::Mark(word(hit))))));
    deeds.extend(hits(Key::Unmarks).map(|hit| (hit.start, Deed::Act(Action::Unmark(word(hit))))));
    deeds.extend(hits(Key::Ticks).map(|hit| (hit.start, Deed::Tick)));
    deeds.extend(hits(Key::DropsAll).map(|hit| (hit.start, Deed::Act(Action::LoseAll))));
    let bookmark = passage.find(Key::Bookmarks, within.clone());
    deeds.extend(bookmark.map(|hit| (hit.start, Deed::Act(Action::NoteHere))));
    let things = |key| {
        let things = hits(key).flat_map(|hit| listed(passage, hit.named()));
        things.filter(|thing| !thing.is_codeword)
    };
    let lost: Vec<_> = things(Key::Drops).map(|t| (t.stretch.start, Deed::Lose(t))).collect();
    if !lost.is_empty() {
        return [deeds, lost].concat();
    }
    let is_kept = |thing: &Thing| passage.has(Key::Keeps, thing.stretch.end..after.end);
    let taken = things(Key::Takes).map(|thing| (true, thing));
    let found = things(Key::Finds).map(|thing| (is_kept(&thing) && !after.is_empty(), thing));
    let is_near_keeping = passage.has(Key::Keeps, within.start..after.end);
    let mentions = mentioned(passage, if is_near_keeping { within.clone() } else { 0..0 });
    let all = taken.chain(found).chain(mentions.into_iter().map(|thing| (false, thing)));
    deeds.extend(all.map(|(is_sure, thing)| (thing.stretch.start, Deed::Find { thing, is_sure })));
    deeds
}
