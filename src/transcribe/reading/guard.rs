//! The words that make what follows them conditional, such as "if you are Lucky".

use super::Thing;
use super::things::asked;
use crate::gamebook::format::{Clause, Comparison, Operand, Trigger};
use crate::gamebook::wording::{Key, Passage, Quantity, Stretch, TokenKind, Totals};

/// In tokens: how far "if the total of the dice is" may run before its numbers.
const BEFORE_TOTALS: usize = 7;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Guard<'a> {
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
    Lost,
    During(Trigger),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Needs {
    pub all: Vec<Need>,
    /// False for "if you do not have".
    pub held: bool,
    /// The player may also decline.
    pub is_optional: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Need {
    Thing(Thing),
    Compare(Clause),
    /// The section's own tick box.
    Tick,
}

/// What the section has told of so far.
#[derive(Clone, Copy)]
pub(crate) struct Context {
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
    let clause = || at..(at + 1..limit).find(is_stop).unwrap_or(limit);
    let opener = [Key::Ifs, Key::Otherwise, Key::IfSo].into_iter().find_map(end_of);
    // "After three rounds, turn to 20" leaves no choice, unlike "…, you may escape".
    let is_timed = || {
        end_of(Key::Rounds)
            .is_some_and(|end| matches!(passage.kind(end + 1), Some(TokenKind::Link(_))))
    };
    if context.has_foes
        && (opener.is_some() || end_of(Key::Victories).is_some() || is_timed())
        && let Some((found, end)) = in_fight(passage, clause())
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
    if let Some((needs, end)) = needs(passage, clause.clone(), limit) {
        return guard(Guard::Needs(needs), end);
    }
    let is_wish = passage.has(Key::Wishes, clause.clone());
    if context.has_rolled
        && !is_wish
        && let Some((found, end)) = of_roll(passage, opener..clause.end, limit)
    {
        return guard(found, end);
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
pub(crate) fn question<'a>(passage: &Passage<'a>, sentence: Stretch) -> Guard<'a> {
    let asks = passage.find(Key::Holds, sentence.clone());
    let needs = asks.and_then(|hit| needs(passage, hit.start..sentence.end, sentence.end));
    needs.map_or_else(|| unmodelled(passage, sentence), |(needs, _)| Guard::Needs(needs))
}

fn opens_with_fact(passage: &Passage, clause: &Stretch) -> bool {
    passage.has(Key::Facts, clause.start..clause.end.min(clause.start + 3))
}

fn unmodelled<'a>(passage: &Passage, clause: Stretch) -> Guard<'a> {
    if opens_with_fact(passage, &clause) && !passage.has(Key::Wishes, clause) {
        Guard::Fact
    } else {
        Guard::Wish
    }
}

fn in_fight<'a>(passage: &Passage<'a>, clause: Stretch) -> Option<(Guard<'a>, usize)> {
    let at = |key| passage.at(key, clause.start, clause.end);
    let weakened = at(Key::FoeWeakened).and_then(|hit| hit.number());
    let rounds = passage.find(Key::Rounds, clause.clone()).and_then(|hit| hit.number());
    let guard = if at(Key::Defeats).is_some() {
        Guard::Lost
    } else if let Some(life) = weakened.filter(|life| *life > 0) {
        Guard::During(Trigger::EnemyLife(life))
    } else if at(Key::FirstHit).is_some() {
        Guard::During(Trigger::Hit)
    } else if at(Key::FirstWound).is_some() {
        Guard::During(Trigger::Wound)
    } else if passage.has(Key::RoundTalk, clause.clone()) {
        let is_choice =
            [Key::Escapes, Key::Wishes].iter().any(|key| passage.has(*key, clause.clone()));
        Guard::During(Trigger::Round(rounds.filter(|rounds| *rounds > 0 && !is_choice)?))
    } else {
        return at(Key::Victories).map(|hit| (Guard::Won, hit.end));
    };
    Some((guard, clause.end))
}

/// A list of things may run past the clause's end, as far as `limit`.
fn needs(passage: &Passage, clause: Stretch, limit: usize) -> Option<(Needs, usize)> {
    let at = |key| passage.at(key, clause.start, limit);
    let lacks = at(Key::Lacks);
    let needs = |all, is_optional| Needs { all, held: lacks.is_none(), is_optional };
    if let Some(hit) = at(Key::Ticked) {
        return Some((needs(vec![Need::Tick], false), hit.end));
    }
    if let Some(compare) = compared(passage, clause.clone()) {
        let is_fact = opens_with_fact(passage, &clause) || lacks.is_some();
        let pays = passage.has(Key::Losses, clause.clone());
        let is_optional = !is_fact || passage.has(Key::Wishes, clause.clone());
        return (is_fact || pays)
            .then(|| (needs(vec![Need::Compare(compare)], is_optional), clause.end));
    }
    let hit = lacks.or_else(|| at(Key::Holds))?;
    // French drops the article after a denial: "pas de corde".
    let follows_of = passage.is(Key::Of, hit.named().start.saturating_sub(1));
    let asked = asked(passage, hit.named(), !follows_of);
    let end = asked.things.last().filter(|_| !asked.any)?.stretch.end;
    let link = (end..limit).find(|at| matches!(passage.kind(*at), Some(TokenKind::Link(_))));
    let is_optional = passage.has(Key::Wishes, end..link.unwrap_or(limit));
    let all = asked.things.into_iter().map(Need::Thing).collect();
    Some((needs(all, is_optional), end))
}

/// "if your SKILL is 9 or more", "if you have 5 Gold Pieces".
fn compared(passage: &Passage, clause: Stretch) -> Option<Clause> {
    let (_, quantity) = passage.quantities(clause.clone()).next()?;
    let number = |at| passage.digits(at).or(passage.is(Key::Zero, at).then_some(0));
    let number = clause.clone().find_map(number)?;
    let said = clause.clone().find_map(|at| passage.comparison(at, clause.end));
    let is_exact = quantity.is_statistic || number == 0;
    let implied = if is_exact { Comparison::Exactly } else { Comparison::AtLeast };
    Some(Clause::Compare {
        quantity: quantity.name.clone(),
        comparison: said.map_or(implied, |(comparison, _)| comparison),
        with: Operand::Number(number),
    })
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
