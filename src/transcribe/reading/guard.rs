//! The words that make what follows them conditional, such as "if you are Lucky".

use super::needs::{needs, opens_with_fact};
use super::{Lexicon, Needs};
use crate::gamebook::format::{Clause, Comparison, ROUND, Trigger, WOUNDS};
use crate::gamebook::wording::{Key, Passage, Quantity, Stretch, TokenKind, Totals};

/// In tokens: how far "if the total of the dice is" may run before its numbers.
const BEFORE_TOTALS: usize = 10;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Guard<'a> {
    #[default]
    None,
    /// The player is free to choose.
    Wish,
    /// It depends on something that the import cannot follow.
    Fact,
    Needs(Needs),
    /// The answer to the question before it.
    Yes,
    Otherwise,
    /// What follows holds for every outcome.
    Rejoin,
    /// A test's success or failure.
    Outcome(bool),
    /// How a roll compares with a statistic.
    Versus(Comparison, Option<&'a Quantity>),
    Totals(Totals),
    Won,
    /// The fight is won, and in such a way.
    WonIf(Clause),
    Lost,
    During(Trigger, Option<Clause>),
}

/// What the section has told of so far.
#[derive(Clone, Copy)]
pub(crate) struct Context<'l> {
    pub lexicon: &'l Lexicon,
    pub has_foes: bool,
    pub has_rolled: bool,
}

pub(crate) enum Cue<'a> {
    Guard(Guard<'a>, Stretch),
    /// An "if" that changes nothing, and where it ends.
    Aside(usize),
}

/// The cue that starts at `at`, in a sentence that ends at `limit`.
pub(crate) fn cue<'a>(
    passage: &Passage<'a>,
    at: usize,
    limit: usize,
    context: Context,
) -> Option<Cue<'a>> {
    let end_of = |key| passage.at(key, at, limit).map(|hit| hit.end);
    let guard = |guard, end| Some(Cue::Guard(guard, at..end));
    let is_stop = |at: &usize| {
        passage.is_sign(*at, ",;:(.?!") || matches!(passage.kind(*at), Some(TokenKind::Link(_)))
    };

    let opener = [Key::Ifs, Key::Otherwise, Key::IfSo].into_iter().find_map(end_of);
    let clause = || {
        let from = end_of(Key::Ifs).unwrap_or(at + 1);
        at..(from..limit)
            .find(|own| is_stop(own) || *own > from + 2 && passage.is(Key::Consequences, *own))
            .unwrap_or(limit)
    };
    // "After three rounds, turn to 20" leaves no choice, unlike "…, you may escape".
    let is_timed = || {
        end_of(Key::Rounds)
            .is_some_and(|end| matches!(passage.kind(end + 1), Some(TokenKind::Link(_))))
    };
    if context.has_foes
        && (opener.is_some() || end_of(Key::Victories).is_some() || is_timed())
        && let Some((found, end)) = in_fight(passage, clause(), limit)
    {
        return guard(found, end);
    }
    if let Some(end) = end_of(Key::Asides) {
        return Some(Cue::Aside(end));
    }
    for (key, found) in [
        (Key::Failures, Guard::Outcome(false)),
        (Key::Successes, Guard::Outcome(true)),
        (Key::Rejoins, Guard::Rejoin),
    ] {
        if let Some(end) = end_of(key) {
            return guard(found, end);
        }
    }
    let Some(opener) = opener else {
        let row = context.has_rolled.then(|| passage.at(Key::Rows, at, limit))??;
        return guard(Guard::Totals(row.totals), row.end);
    };
    let clause = clause();
    let is_wish = passage.has(Key::Wishes, clause.clone());
    let needs = needs(passage, context.lexicon, clause.clone(), limit);
    let rolled =
        of_roll(passage, opener..clause.end, limit).filter(|_| context.has_rolled && !is_wish);
    match (needs, rolled) {
        // "If you have picked a 4" asks for no thing.
        (_, Some((found @ Guard::Totals(_), end))) | (None, Some((found, end))) => {
            return guard(found, end);
        }
        (Some((needs, end)), _) => return guard(Guard::Needs(needs), end),
        (None, None) => {}
    }
    match (end_of(Key::IfSo), end_of(Key::Otherwise)) {
        (Some(end), _) => guard(Guard::Yes, end),
        (_, Some(_)) if !is_wish || clause.len() < 3 => {
            guard(Guard::Otherwise, clause.end.min(opener + 12))
        }
        _ => guard(unmodelled(passage, clause.clone()), clause.end),
    }
}

/// What "if so" means after this question.
pub(crate) fn question<'a>(
    passage: &Passage<'a>,
    lexicon: &Lexicon,
    sentence: Stretch,
) -> Guard<'a> {
    let is_lead = |at: &usize| passage.is(Key::Joiners, *at) || passage.is_sign(*at, ",:-");
    let sentence = sentence.clone().find(|at| !is_lead(at)).unwrap_or(sentence.start)..sentence.end;
    let asks = passage.find(Key::Holds, sentence.clone());
    let needs = asks.and_then(|hit| needs(passage, lexicon, hit.start..sentence.end, sentence.end));
    needs.map_or_else(|| unmodelled(passage, sentence), |(needs, _)| Guard::Needs(needs))
}

fn unmodelled<'a>(passage: &Passage, clause: Stretch) -> Guard<'a> {
    // In English, "if you listened at the door" is told by its verb alone.
    let verb = passage.word(clause.start + 2);
    let is_past = passage.language.code == "en" && verb.ends_with("ed") && !verb.ends_with("eed");
    // What is not about the player is not for them to choose.
    let is_about_other =
        passage.is(Key::Ifs, clause.start) && passage.is(Key::Articles, clause.start + 1);
    if (is_past || is_about_other || opens_with_fact(passage, &clause))
        && !passage.has(Key::Wishes, clause)
    {
        Guard::Fact
    } else {
        Guard::Wish
    }
}

fn in_fight<'a>(
    passage: &Passage<'a>,
    clause: Stretch,
    limit: usize,
) -> Option<(Guard<'a>, usize)> {
    let at = |key| passage.at(key, clause.start, clause.end);
    let has = |key| passage.has(key, clause.clone());
    let number = |key| {
        let hit = passage.find(key, clause.clone())?;
        Some(hit.number().unwrap_or(1)).filter(|number| *number > 0)
    };
    let is_choice = has(Key::Escapes) || has(Key::Wishes);
    // The word may be part of a link, as in "turn immediately to 66".
    let is_at_once = || {
        let words = Passage::new(passage.quote(clause.start..limit), passage.language, &[]);
        words.has(Key::AtOnce, words.all())
    };
    let wins = at(Key::Victories);
    let (rounds, wounds) =
        (|how, n| Clause::compare(ROUND, how, n), |how, n| Clause::compare(WOUNDS, how, n));
    let guard = if at(Key::Defeats).is_some() {
        Guard::Lost
    } else if let Some(life) = number(Key::PlayerWeakened).zip(passage.serving(Key::Life)) {
        Guard::During(
            Trigger::Wound,
            Some(Clause::compare(&life.1.name, Comparison::AtMost, life.0)),
        )
    } else if let Some(life) = number(Key::FoeWeakened) {
        Guard::During(Trigger::EnemyLife(life), None)
    } else if at(Key::FirstHit).is_some() {
        Guard::During(Trigger::Hit, None)
    } else if let Some(times) = number(Key::WoundedTimes) {
        Guard::During(Trigger::Wound, Some(wounds(Comparison::AtLeast, times)))
    } else if at(Key::FirstWound).is_some() {
        Guard::During(Trigger::Wound, None)
    } else if has(Key::Unwounded) {
        Guard::WonIf(wounds(Comparison::AtMost, 0))
    } else if has(Key::Wounded) && is_at_once() {
        Guard::During(Trigger::Wound, None)
    } else if has(Key::Wounded) {
        Guard::WonIf(wounds(Comparison::Above, 0))
    } else if let Some(most) = number(Key::Swiftly).filter(|_| !is_choice) {
        Guard::WonIf(rounds(Comparison::AtMost, most))
    } else if has(Key::RoundTalk) {
        let past = number(Key::Rounds).filter(|_| !is_choice)?;
        match wins.filter(|hit| !passage.has(Key::Rounds, hit.start..hit.end + 2)) {
            Some(_) => Guard::WonIf(rounds(Comparison::Above, past)),
            None => Guard::During(Trigger::Round(past), None),
        }
    } else {
        return wins.map(|hit| (Guard::Won, hit.end));
    };
    Some((guard, clause.end))
}

fn of_roll<'a>(passage: &Passage<'a>, clause: Stretch, limit: usize) -> Option<(Guard<'a>, usize)> {
    let named = passage.quantities(clause.clone()).next();
    let mut starts = clause.clone().take(BEFORE_TOTALS).filter(|_| named.is_none());
    if let Some((totals, end)) = starts.find_map(|at| passage.totals(at, limit)) {
        return Some((Guard::Totals(totals), end));
    }
    let comparison = versus(passage, clause.clone())?;
    Some((Guard::Versus(comparison, named.map(|(_, quantity)| quantity)), clause.end))
}

/// How the roll compares with the statistic, whichever of them is named first.
pub(crate) fn versus(passage: &Passage, clause: Stretch) -> Option<Comparison> {
    let mut found =
        clause.clone().filter_map(|at| Some((at, passage.comparison(at, clause.end)?.0)));
    let (at, comparison) = found.next()?;
    let is_reversed = passage.quantities(clause.start..at).next().is_some()
        && passage.quantities(at..clause.end).next().is_none();
    Some(match comparison {
        _ if !is_reversed => comparison,
        Comparison::AtMost => Comparison::AtLeast,
        Comparison::AtLeast => Comparison::AtMost,
        Comparison::Below => Comparison::Above,
        Comparison::Above | Comparison::Exactly => Comparison::Below,
    })
}
