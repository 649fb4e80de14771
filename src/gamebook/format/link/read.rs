//! Reading `.lnk` files, where a line's meaning depends on the lines around it.

use super::{Effect, Link, Links, Outcome, Trial};
use crate::gamebook::format::condition::{Clause, Modifier};
use crate::gamebook::format::event::Event;
use crate::gamebook::format::phrases::{after, is, split_last, split_once};
use crate::gamebook::format::reader::{Fault, Reader, Role};
use crate::gamebook::format::value::{
    ANY, COUNTING, HIGHEST_TOTAL, Target, integer, number, quantity, throw, totals,
};
use crate::gamebook::format::vocabulary::Vocabulary;
use crate::gamebook::format::{Entry, Parsed};
use crate::play::Throw;
use crate::text::{Line, count, lines, squeeze, words};

pub(super) fn links(text: &str, vocabulary: &Vocabulary) -> Parsed<Links> {
    let lines: Vec<Line> = lines(text).collect();
    let (mut reader, mut links) = (Reader::new(vocabulary), Vec::new());
    let mut rest = lines.as_slice();
    while let Some(first) = rest.first() {
        let (entry, used) = match reader.attempt(|reader| link(reader, *first, &rest[1..])) {
            Ok((link, used)) => (Entry::Good(link), used),
            Err(fault) => {
                let used = broken_length(rest, vocabulary);
                let span = first.span.through(rest[used - 1].span);
                (reader.broken(Line { text: &text[span.range()], span }, fault), used)
            }
        };
        links.push(entry);
        rest = &rest[used..];
    }
    reader.finish(links)
}

/// Reads the link that starts at `first`, and says how many lines it took.
fn link(reader: &mut Reader, first: Line, rest: &[Line]) -> Result<(Link, usize), Fault> {
    let vocabulary = reader.vocabulary;
    let mut link = head(reader, first)?;
    if link.trial == Trial::Fight {
        let filler =
            (0..rest.len().min(2)).take_while(|&i| !starts_link(&rest[i..], vocabulary)).count();
        reader.spans.push(first.span.through(rest[..filler].last().unwrap_or(&first).span));
        return Ok((link, 1 + filler));
    }
    reader.spans.push(first.span);
    if let Trial::Trade { .. } = link.trial {
        return Ok((link, 1));
    }
    let Some(&targets) = rest.first().filter(|_| !starts_link(rest, vocabulary)) else {
        let hint = "Put the scene that it leads to on the next line.";
        return Err(Fault::new(first, "This link has no target", hint).lacking_target(true));
    };
    check_target_count(&link.trial, targets)?;
    for word in words(targets) {
        reader.spans.push(word.span);
        link.targets.push(Target::parse(reader, word));
    }
    let mut used = 1;
    if let Some(description) = rest.get(1).filter(|_| !starts_link(&rest[1..], vocabulary)) {
        reader.spans.push(description.span);
        link.description = Some(description.text.to_owned());
        used += 1;
    } else {
        reader.extension("A link with no description", first);
    }
    while let Some(&line) = rest.get(used).filter(|_| link.trial.dice().is_some())
        && let Some(amount) = after(line, "modifier")
        && let Ok(modifier) = reader.attempt(|reader| Modifier::parse(reader, amount, ANY))
    {
        reader.extension("A modifier on a link", line);
        reader.spans.push(line.span);
        link.modifiers.push(modifier);
        used += 1;
    }
    // An effect that does not parse becomes a broken entry of its own, and the link stands.
    while let Some(&line) = rest.get(used).filter(|line| is_effect(**line))
        && let Ok(effect) = reader.attempt(|reader| effect(reader, line, Some(&link.trial)))
    {
        reader.spans.push(line.span);
        link.effects.push(effect);
        used += 1;
    }
    Ok((link, 1 + used))
}

fn check_target_count(trial: &Trial, targets: Line) -> Result<(), Fault> {
    let (wanted, found) = (trial.outcomes(), words(targets).count());
    if wanted == found {
        return Ok(());
    }
    let hint = match trial {
        Trial::Test { printed: true, .. } => {
            "Give the scene for success, then the scene for failure."
        }
        Trial::Test { .. } => "Give the scene for failure, then the scene for success.",
        Trial::Roll { bands, .. } if !bands.is_empty() => {
            "Give one scene for each range of totals."
        }
        Trial::Roll { .. } => "Give one scene for each total, lowest first. Scenes may repeat.",
        _ => "Give one scene, whose name has no spaces. The description goes on the next line.",
    };
    let message = format!("This link needs {}, but has {found}", count(wanted, "target"));
    let numbers = words(targets).filter(|word| integer(word.text).is_some());
    Err(Fault::new(targets, message, hint).lacking_target(numbers.count() < wanted))
}

/// Reads a link's first line.
fn head(reader: &mut Reader, line: Line) -> Result<Link, Fault> {
    let mut link = Link { targets: Vec::new(), description: None, ..Link::always(Target::Stay) };
    if is(line, "always") {
        return Ok(link);
    }
    if is(line, "fight") {
        return Ok(Link::fight());
    }
    if let Some(amount) = modifier_amount(line) {
        Modifier::parse(reader, amount, ANY)?;
        let hint = "Put it right after the description of a link that rolls dice.";
        return Err(Fault::new(line, "This modifier fits no link above it", hint));
    }
    if is_effect(line) {
        effect(reader, line, None)?;
        let hint = "Put it right after its link's description. “on success” and “on failure” \
            belong to a test, and “on 1-3” to a roll that can give those totals.";
        return Err(Fault::new(line, "This effect fits no link above it", hint));
    }
    let mut rest = line;
    loop {
        let split = reader
            .vocabulary
            .split_once(rest, '&')
            .filter(|_| after(rest, "answer").is_none() && trade(rest).is_none());
        let part = split.map_or(rest, |(part, _)| part);
        if split.is_none()
            && let Some(trial) = trial(reader, part)?
        {
            link.trial = trial;
        } else if link.otherwise || after(part, "else").is_some() {
            if !is(part, "else") || part.span.start != line.span.start {
                let hint = "“else” is offered when the link before it is not. To ask for more, \
                    write out the whole condition, as in “not item Key & item Sword”.";
                return Err(Fault::new(line, "No condition may go with “else”", hint));
            }
            link.otherwise = true;
        } else if is(part, "once") {
            reader.extension("“once”", part);
            link.condition.once = true;
        } else if ["test", "try", "roll"].iter().any(|word| after(part, word).is_some())
            && !compares_roll(part)
        {
            let hint = "Write it as “item Rope & test Agility 2”.";
            return Err(Fault::new(part, "The dice must come last, after every condition", hint));
        } else {
            let clause = Clause::parse(reader, part).map_err(|fault| explain(fault, line))?;
            link.condition.clauses.push(clause);
        }
        let Some((_, next)) = split else {
            return Ok(link);
        };
        reader.extension("Joining conditions with &", line);
        rest = next;
    }
}

/// A whole line that is no condition is more often a stray or misspelt one.
fn explain(fault: Fault, line: Line) -> Fault {
    if fault.span != line.span || !fault.message.ends_with("not a condition") {
        return fault;
    }
    let hint = "A link takes three lines: a condition such as “always”, “item Brass Key”, “else”, \
        “test Agility 2” or “roll”; then its target; then its description.";
    Fault { hint: hint.into(), ..fault }
}

fn trial(reader: &mut Reader, at: Line) -> Result<Option<Trial>, Fault> {
    if let Some(text) = after(at, "answer") {
        reader.extension("“answer”", at);
        if text.text.is_empty() {
            return Err(Fault::new(
                at,
                "This puzzle has no answer",
                "Write it as “answer open sesame”.",
            ));
        }
        return Ok(Some(Trial::Answer(squeeze(text.text))));
    }
    if let Some((item, price, sells)) = trade(at) {
        reader.extension("A price list", at);
        let item = reader.mention(if sells { Role::ItemLost } else { Role::ItemGained }, item);
        return Ok(Some(Trial::Trade {
            item,
            price: number(price, "The price", COUNTING)?,
            sells,
        }));
    }
    if let Some(rest) = after(at, "roll").filter(|_| !compares_roll(at)) {
        if rest.text.is_empty() {
            return Ok(Some(Trial::roll(Throw::six(1))));
        }
        reader.extension("A number of dice after “roll”", at);
        return roll(rest).map(Some);
    }
    let printed = after(at, "try");
    let Some(mut rest) = printed.or(after(at, "test")) else {
        return Ok(None);
    };
    if printed.is_some() {
        reader.extension("“try”", at);
    }
    let mut cost = 0;
    if let Some((before, amount)) = split_last(rest)
        && let Some((test, _)) = split_last(before).filter(|(_, word)| is(*word, "costs"))
    {
        reader.extension("A test's cost", at);
        (rest, cost) = (test, number(amount, "The cost", COUNTING)?);
    }
    let (name, dice) =
        split_last(rest).filter(|(name, _)| !name.text.is_empty()).ok_or_else(|| {
            Fault::new(
                at,
                "A test needs a statistic and a number of dice",
                "Write it as “test Agility 2”.",
            )
        })?;
    if integer(dice.text).is_none() {
        reader.extension("Other dice in a test", at);
    }
    let (quantity, dice) = (quantity(reader, Role::QuantityRolledAgainst, name)?, throw(dice)?);
    Ok(Some(Trial::Test { printed: printed.is_some(), quantity, dice, cost }))
}

/// What follows `modifier`, if that starts with a number.
fn modifier_amount(line: Line<'_>) -> Option<Line<'_>> {
    after(line, "modifier")
        .filter(|rest| words(*rest).next().is_some_and(|own| integer(own.text).is_some()))
}

/// The item and the price in `buy Rope for 2` or `sell Rope for 1`, and whether the player sells.
fn trade(at: Line<'_>) -> Option<(Line<'_>, Line<'_>, bool)> {
    let sold = after(at, "sell");
    let (before, price) = split_last(sold.or(after(at, "buy"))?)
        .filter(|(_, price)| integer(price.text).is_some())?;
    let (item, _) =
        split_last(before).filter(|(item, word)| is(*word, "for") && !item.text.is_empty())?;
    Some((item, price, sold.is_some()))
}

/// `roll >= 4` asks what an event rolled, and rolls nothing.
fn compares_roll(at: Line) -> bool {
    after(at, "roll").is_some_and(|rest| rest.text.starts_with(['<', '>', '=']))
}

/// `2`, or `1d0-9: 0-4 5-9`.
fn roll(at: Line) -> Result<Trial, Fault> {
    let parts = split_once(at, ':');
    let dice = throw(parts.map_or(at, |(dice, _)| dice))?;
    if dice.count == 0 {
        return Err(Fault::new(at, "The number of dice cannot be 0", "Roll at least one."));
    }
    let ranges = parts.into_iter().flat_map(|(_, ranges)| words(ranges));
    let bands: Vec<_> =
        ranges.map(|range| totals(range, 0..=HIGHEST_TOTAL)).collect::<Result<_, _>>()?;
    if bands.windows(2).any(|pair| pair[1].0 != pair[0].1 + 1) {
        let hint = "Start each just after the one before it, as in “0-4 5-9”.";
        return Err(Fault::new(at, "These ranges of totals leave a gap, or overlap", hint));
    }
    Ok(Trial::Roll { dice, bands })
}

pub(super) fn is_effect(line: Line) -> bool {
    after(line, "then").is_some() || (after(line, "on").is_some() && line.text.contains(':'))
}

/// With no `trial`, any outcome is accepted.
fn effect(reader: &mut Reader, line: Line, trial: Option<&Trial>) -> Result<Effect, Fault> {
    reader.extension("An effect on a link", line);
    let Some((outcome, event)) = after(line, "on").and_then(|rest| split_once(rest, ':')) else {
        let event = Event::parse(reader, after(line, "then").unwrap_or(line))?;
        return Ok(Effect { on: Outcome::Any, event });
    };
    let is_test = matches!(trial, None | Some(Trial::Test { .. }));
    let on = if is(outcome, "success") && is_test {
        Outcome::Success
    } else if is(outcome, "failure") && is_test {
        Outcome::Failure
    } else {
        let (low, high) = totals(outcome, trial.map_or(0..=HIGHEST_TOTAL, Trial::totals))?;
        Outcome::Totals(low, high)
    };
    Ok(Effect { on, event: Event::parse(reader, event)? })
}

/// Whether a condition and its targets stand here. A description may read as a condition,
/// but then another condition follows it, not targets.
fn starts_link(lines: &[Line], vocabulary: &Vocabulary) -> bool {
    let probe = |line: Line| head(&mut Reader::new(vocabulary), line).ok();
    let [first, second, ..] = *lines else {
        return false;
    };
    probe(first).is_some_and(|link| link.trial.outcomes() == words(second).count())
        && probe(second).is_none()
        && !is_effect(second)
        && modifier_amount(second).is_none()
}

/// How many lines the broken entry at the start of `lines` takes.
fn broken_length(lines: &[Line], vocabulary: &Vocabulary) -> usize {
    // The effects after a broken one are cut off from their link by the same cause.
    let effects = lines.iter().take_while(|line| is_effect(**line)).count();
    if effects > 0 {
        return effects;
    }
    let has_targets =
        lines.get(1).is_some_and(|line| words(*line).all(|w| integer(w.text).is_some()));
    let resumes = |index: usize| {
        let is_description = index == 2 && has_targets;
        let is_head = head(&mut Reader::new(vocabulary), lines[index]).is_ok();
        starts_link(&lines[index..], vocabulary)
            || (is_head && !is_description)
            || (has_targets && index > 2 && !is_effect(lines[index]))
    };
    (1..lines.len()).find(|&index| resumes(index)).unwrap_or(lines.len())
}
