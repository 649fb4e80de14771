//! Cutting a sentence where a condition starts to govern it.

use super::guard::{self, Context, Cue};
use super::{Guard, Needs, Statement};
use crate::gamebook::wording::{Key, Passage, Stretch};

/// In tokens, as in "de 2 à 5". A shorter row must stand apart to be one.
const UNMISTAKABLE_ROW: usize = 4;

/// Gives each part of the sentence as a statement that has only its guard so far.
pub(super) fn cut<'a, 'l>(
    passage: &Passage<'a>,
    sentence: Stretch,
    context: impl Fn(usize) -> Context<'l>,
) -> Vec<Statement<'a>> {
    let is_link = |at: &usize| passage.is_link(*at);
    let is_joint = |at: usize| passage.is_sign(at, ",;:(-") || passage.is(Key::Joiners, at);
    let has_figure = |within: Stretch| within.into_iter().any(|at| passage.digits(at).is_some());
    let last_link = sentence.clone().rfind(is_link);
    let (mut parts, mut at) = (Vec::new(), sentence.start);
    let (mut start, mut current) = (at, None::<(Guard, Stretch)>);
    let mut close = |start: &mut usize, end, current: Option<(Guard<'a>, Stretch)>| {
        let (guard, cue) = current.unwrap_or((Guard::None, end..end));
        let stretch = std::mem::replace(start, end)..end;
        parts.push(Statement { stretch, guard, cue, ..Statement::default() });
    };
    while at < sentence.end {
        let (guard, cue) = match guard::cue(passage, at, sentence.end, context(at)) {
            Some(Cue::Guard(guard, cue)) => (guard, cue),
            other => {
                at = if let Some(Cue::Aside(end)) = other { end } else { at + 1 };
                continue;
            }
        };
        let is_row = matches!(guard, Guard::Totals(_));
        let is_first = (start..at).all(is_joint);
        let stands_apart = is_first
            || is_joint(at - 1)
            || (current.is_some() && is_link(&(at - 1)))
            || passage.tokens[at].opens_line
            || passage.is_capitalised(at)
            || passage.is_sign(at - 1, ")")
            || (is_row && cue.len() >= UNMISTAKABLE_ROW);
        let link_follows = last_link.is_some_and(|link| link > at);
        // As in "Lose 2 points, unless you have a shield".
        let governs_nothing_later = matches!(guard, Guard::Needs(_))
            && has_figure(start..at)
            && !has_figure(cue.end..sentence.end);
        // As in "Turn to 12 if you have the key, or to 40 if not".
        let trails = current.is_none()
            && !is_first
            && !is_row
            && if (start..at).any(|at| is_link(&at)) {
                !link_follows || is_link(&(at - 1))
            } else {
                (!stands_apart || governs_nothing_later) && !link_follows
            };
        at = cue.end.max(at + 1);
        if trails {
            // It governs only the last of several clauses.
            if let Some(stop) = (start + 1..cue.start).rfind(|at| passage.is_sign(*at, ";")) {
                close(&mut start, stop, None);
            }
            current = Some((guard, cue.clone()));
            if let Some(end) =
                (cue.start + 1..last_link.unwrap_or(0) + 1).find(|at| is_joint(*at) || is_link(at))
            {
                close(&mut start, end, current.take());
                at = end;
            }
        } else if let Some((first, words)) = &mut current
            && passage.is(Key::Or, cue.start - 1)
            && !(start..cue.start).any(|at| is_link(&at))
            && let Some(either) = either(first, &guard)
        {
            (*first, words.end) = (either, cue.end);
        } else if stands_apart {
            if !is_first {
                close(&mut start, cue.start, current.take());
            }
            current = Some((guard, cue));
        }
    }
    close(&mut start, sentence.end, current);
    parts
}

/// The one guard of "if you have a rope, or if you have a ladder".
fn either<'a>(first: &Guard<'a>, second: &Guard<'a>) -> Option<Guard<'a>> {
    match (first, second) {
        (Guard::Needs(first), Guard::Needs(second)) if first.is_denied == second.is_denied => {
            let all = match (&first.all[..], &second.all[..]) {
                _ if first.is_denied => [first.all.clone(), second.all.clone()].concat(),
                ([first], [second]) => vec![[&first[..], &second[..]].concat()],
                _ => return None,
            };
            Some(Guard::Needs(Needs { all, ..first.clone() }))
        }
        (Guard::Needs(_), Guard::Needs(_) | Guard::Otherwise)
        | (Guard::Needs(_) | Guard::Fact | Guard::Otherwise | Guard::Wish, Guard::Wish) => {
            Some(Guard::Wish)
        }
        (Guard::Wish, Guard::Needs(_) | Guard::Fact | Guard::Otherwise) => Some(Guard::Wish),
        (Guard::Outcome(_), Guard::Wish) => Some(first.clone()),
        _ => None,
    }
}
