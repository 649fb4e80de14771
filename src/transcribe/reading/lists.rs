//! Lists with an entry on each line: things to pick from, and prices.

use super::powers::powers;
use super::things::{Naming, thing};
use super::{Find, Lexicon, Thing};
use crate::gamebook::wording::{Hit, Key, Passage, Stated, Stretch};

/// In tokens: the longest head of an entry, before its price or its description.
const LONGEST_HEAD: usize = 9;

pub(crate) struct ListEntry {
    pub line: Stretch,
    /// The total of the dice that gives it.
    pub total: Option<i32>,
    pub ware: Ware,
    pub price: Option<i32>,
}

pub(crate) enum Ware {
    Thing(Thing),
    /// So much gold, or so many meals.
    Supply(String, i32),
    /// A line such as "Backpack", which names nothing that is kept track of.
    Other,
}

/// The entry on the line that starts here, if the line reads as one.
pub(crate) fn entry(passage: &Passage, lexicon: &Lexicon, start: usize) -> Option<ListEntry> {
    let is_gold = |sum: &Hit| sum.quantity.is_some_and(|own| own.role == Some(Key::Gold));
    let mut line = start..passage.line_end(start);
    // The lines of a price list may have been run together.
    let mut prices = passage.find_all(Key::Sums, line.clone()).filter(is_gold);
    if let Some((first, _)) =
        prices.next().zip(prices.next()).filter(|(first, _)| first.start > start)
    {
        line.end = (first.end..line.end)
            .find(|at| passage.is_capitalised(*at) || passage.is(Key::Articles, *at))
            .unwrap_or(line.end);
    }
    let total = passage.digits(start).filter(|_| passage.is_sign(start + 1, "=:"));
    let first = start + if total.is_some() { 2 } else { usize::from(passage.is_sign(start, "-")) };
    if first >= line.end || line.clone().any(|at| passage.is_link(at)) {
        return None;
    }
    let sums: Vec<_> = passage.find_all(Key::Sums, first..line.end).collect();
    let is_last = |sum: &&Hit| line.end - sum.end < 4 && !passage.is_sign(line.end - 1, ".!?");
    let cost = sums.iter().find(|sum| is_gold(sum) && sum.start > first).filter(is_last);
    let limit = cost.map_or(line.end, |sum| sum.start);
    let head = first..(first..limit).find(|at| passage.is_sign(*at, "(:-.,")).unwrap_or(limit);
    // "A Flask of Broth restores STAMINA" has no sign after its name.
    let verb = head.clone().skip(2).find(|at| passage.is(Key::Gaining, *at));
    let head = first..verb.unwrap_or(head.end);
    let is_prose =
        passage.is_sign(head.end, ".,") && head.end < line.end || passage.tokens[first].spoken;
    let is_prose = is_prose || head.clone().any(|at| passage.is(Key::ThingEnds, at));
    if head.is_empty() || head.len() > LONGEST_HEAD || is_prose {
        return None;
    }
    let is_supply =
        |sum: &&Hit| sum.end <= head.end && sum.quantity.is_some_and(|own| !own.is_statistic);
    let naming = Naming { is_bare: true, is_whole: true, ..lexicon.naming() };
    let food =
        || passage.quantities(line.clone()).find(|(_, own)| own.role == Some(Key::Provisions));
    let ware = match (sums.iter().find(is_supply), food()) {
        (Some(sum), _) => Ware::Supply(sum.quantity?.name.clone(), sum.number()?),
        (_, Some((_, food))) => Ware::Supply(food.name.clone(), passage.figure(first).unwrap_or(1)),
        _ if passage
            .quantities(head.clone())
            .any(|(at, _)| passage.digits(at + 1).is_some() && at + 1 < head.end) =>
        {
            return None;
        }
        _ => match thing(passage, head, naming) {
            Some(thing) if !thing.name.is_empty() => Ware::Thing(thing),
            _ => Ware::Other,
        },
    };
    Some(ListEntry { line, total, ware, price: cost.and_then(Hit::number) })
}

/// The entries on the lines from `start` on.
pub(crate) fn list_at(passage: &Passage, lexicon: &Lexicon, start: usize) -> Vec<ListEntry> {
    let at =
        |start: usize| (start < passage.tokens.len()).then(|| entry(passage, lexicon, start))?;
    std::iter::successors(at(start), |last| at(last.line.end)).collect()
}

impl ListEntry {
    /// Its thing, with what the rest of its line says of it.
    pub(crate) fn find(&self, passage: &Passage, lexicon: &Lexicon) -> Option<Find> {
        let Ware::Thing(thing) = &self.ware else { return None };
        let about = thing.stretch.end..self.line.end;
        let mut changes = passage.changes(about.clone(), None);
        // "Restores SKILL points" gives no amount, and so restores them all.
        let whole = passage.find_all(Key::Gaining, about.clone()).filter_map(|verb| {
            let (statistic, end) =
                passage.quantity(verb.end).filter(|(own, _)| own.is_statistic)?;
            Some(Stated::restoring(statistic, verb.start..end))
        });
        changes.extend(whole.collect::<Vec<_>>());
        let tagged = |key| passage.is_sign(about.start, "(") && passage.is(key, about.start + 1);
        Some(Find {
            thing: Thing { is_weapon: thing.is_weapon || tagged(Key::Arms), ..thing.clone() },
            is_optional: true,
            is_special: passage.has(Key::Special, about.clone()),
            powers: powers(passage, lexicon, about, &changes.iter().collect::<Vec<_>>()),
        })
    }
}
