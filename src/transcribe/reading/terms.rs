//! What a sentence says of how a fight goes, as in "it is immune to Mindblast".

use super::{Lexicon, Thing};
use crate::gamebook::format::{Adjustment, Clause, Comparison, ROUND, Trigger};
use crate::gamebook::wording::{Key, Passage, Stretch};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    Adjust(Adjustment, i32),
    Immune(Thing),
}

/// The terms that the stretch states.
pub(super) fn terms(passage: &Passage, lexicon: &Lexicon, within: Stretch) -> Vec<Term> {
    let find = |key| passage.find(key, within.clone());
    let first = |lists: &[(Key, Adjustment, i32)]| {
        let adjust = |&(key, what, sign): &(Key, Adjustment, i32)| {
            Some(Term::Adjust(what, sign * find(key)?.number().unwrap_or(1)))
        };
        lists.iter().find_map(adjust)
    };
    let modifiers = [(Key::Bonuses, 1), (Key::Penalties, -1)]
        .map(|(key, sign)| Some(Term::Adjust(Adjustment::Modifier, sign * find(key)?.number()?)));
    let dealt = first(&[
        (Key::HarderOwnBlows, Adjustment::DealExtra, 1),
        (Key::SofterOwnBlows, Adjustment::DealExtra, -1),
        (Key::OwnBlows, Adjustment::Deal, 1),
    ]);
    let taken = first(&[
        (Key::SofterBlows, Adjustment::TakeExtra, -1),
        (Key::HarderBlows, Adjustment::TakeExtra, 1),
        (Key::Blows, Adjustment::Take, 1),
    ]);
    let doubled = find(Key::Doubles).map(|_| {
        Term::Adjust(
            if find(Key::OwnLosses).is_some() {
                Adjustment::TakeTimes
            } else {
                Adjustment::DealTimes
            },
            2,
        )
    });
    let unhurt = find(Key::Unhurt).map(|_| Term::Adjust(Adjustment::TakeTimes, 0));
    let immune = find(Key::Immune).into_iter().flat_map(|hit| {
        // In "immune to Mindblast, but not Psi-surge", the list ends at the turn.
        let is_turn = |at: &usize| passage.is(Key::ThingEnds, *at) || passage.is_sign(*at, ";(");
        let named = hit.named();
        lexicon.skills_in(passage, named.start..named.clone().find(is_turn).unwrap_or(named.end))
    });
    let blows = dealt.or(taken);
    let adjustments = modifiers.into_iter().chain([blows, doubled, unhurt]).flatten();
    adjustments.chain(immune.map(Term::Immune)).collect()
}

/// The rounds to which the stretch keeps what it says.
pub(crate) fn rounds_meant(passage: &Passage, within: Stretch) -> Option<Clause> {
    if passage.has(Key::LaterRounds, within.clone()) {
        return Some(Clause::compare(ROUND, Comparison::AtLeast, 2));
    }
    let first = passage.find(Key::FirstRounds, within)?;
    Some(Clause::compare(ROUND, Comparison::AtMost, first.number().unwrap_or(1)))
}

/// When the stretch's deeds happen, if they do so again and again in a fight.
pub(crate) fn recurrence(passage: &Passage, within: Stretch) -> Option<Trigger> {
    let lists = [
        (Key::EveryHit, Trigger::Hit),
        (Key::EveryWound, Trigger::Wound),
        (Key::EveryRound, Trigger::EveryRound),
    ];
    lists.into_iter().find(|(key, _)| passage.has(*key, within.clone())).map(|(_, own)| own)
}
