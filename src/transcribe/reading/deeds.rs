//! What a statement does to the player's sheet.

use super::things::parts;
use super::{Power, Thing, ThingKind};
use crate::gamebook::format::Action;
use crate::gamebook::wording::{Hit, Key, Passage, Stretch};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Deed {
    Act(Action),
    Find(Find),
    /// The thing is merely there. It counts only if the book needs it and gives it nowhere else.
    See(Thing),
    Lose(Thing),
    /// Loses so many things of a sort, or all of them.
    Shed(Sort, Option<i32>),
    /// Only so many of the things on offer may be taken.
    Limit(i32),
    Trade {
        find: Find,
        price: i32,
        sells: bool,
    },
    /// With what going hungry costs, if the section says.
    Eat(Option<i32>),
    /// Something to remember, as in "note that you have met the abbot".
    Record(Thing),
    /// A blessing or a curse.
    Befall(Vec<Power>),
    Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Weapons,
    Pack,
    Special,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Find {
    pub thing: Thing,
    /// The player may leave it.
    pub is_optional: bool,
    /// It takes no room in the pack.
    pub is_special: bool,
    pub powers: Vec<Power>,
}

impl Deed {
    pub(crate) fn find(&self) -> Option<&Find> {
        if let Self::Find(find) | Self::Trade { find, .. } = self { Some(find) } else { None }
    }

    pub(super) fn find_mut(&mut self) -> Option<&mut Find> {
        if let Self::Find(find) | Self::Trade { find, .. } = self { Some(find) } else { None }
    }

    /// It is a choice of its own, after which the player stays.
    pub(crate) fn is_aside(&self) -> bool {
        matches!(
            self,
            Self::Find(Find { is_optional: true, .. }) | Self::Trade { .. } | Self::Limit(_)
        )
    }
}

/// The phrases of a list that tell of what happens, and not of what might.
pub(super) fn actual<'p, 'a>(
    passage: &'p Passage<'a>,
    key: Key,
    within: Stretch,
) -> impl Iterator<Item = Hit<'a>> + 'p {
    let start = within.start;
    passage
        .find_all(key, within)
        .filter(move |hit| !passage.is_doubted(start, hit.start..hit.start))
}

/// Each deed that concerns codewords, notes and meals, with the token at which it stands.
pub(super) fn plain_deeds(passage: &Passage, within: Stretch) -> Vec<(usize, Deed)> {
    let hits = |key| actual(passage, key, within.clone());
    let word = |hit: Hit| passage.one_line(hit.named());
    let act = |hit: Hit, action| (hit.start, Deed::Act(action));
    let mut deeds = Vec::new();
    deeds.extend(hits(Key::Marks).map(|hit| act(hit, Action::Mark(word(hit)))));
    deeds.extend(hits(Key::Unmarks).map(|hit| act(hit, Action::Unmark(word(hit)))));
    deeds.extend(hits(Key::Ticks).map(|hit| (hit.start, Deed::Tick)));
    deeds.extend(hits(Key::DropsAll).map(|hit| act(hit, Action::LoseAll)));
    let bookmark = passage.find(Key::Bookmarks, within.clone());
    deeds.extend(bookmark.map(|hit| act(hit, Action::NoteHere)));
    deeds.extend(hits(Key::Records).filter_map(|hit| {
        let told = parts(passage, hit.named()).first()?.stretch.clone();
        let end = told.clone().find(|at| passage.is(Key::Instructions, *at)).unwrap_or(told.end);
        let last = (told.start..end).rfind(|at| !passage.is_small_word(*at))?;
        let name = passage.title(told.start..last + 1);
        Some((hit.start, Deed::Record(Thing::named(&name, ThingKind::Codeword, passage.language))))
    }));
    deeds.extend(passage.find(Key::Offsets, within.clone()).and_then(|hit| {
        let sign = if passage.has(Key::Subtractions, hit.stretch()) { -1 } else { 1 };
        let by = sign * hit.number()?;
        let reference = format!("{}{}", passage.language.say(Key::SaySecret), by.abs());
        let cue = passage.one_line(hit.named()).trim_matches(|c: char| !c.is_alphanumeric()).into();
        Some(act(hit, Action::LearnOffset { reference, by, cue }))
    }));
    deeds
}
