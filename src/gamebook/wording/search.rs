//! Looking for a list's phrases in a passage.

use super::pattern::{Node, Slot};
use super::{Key, Passage, Quantity, Stretch, TokenKind, Totals};
use crate::gamebook::format::{Amount, Comparison, MOST_DICE};
use crate::play::Die;

/// In tokens.
const WIDEST_GAP: usize = 8;
const LONGEST_THINGS: usize = 26;

/// A phrase that was found, with what filled its slots.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hit<'a> {
    pub start: usize,
    pub end: usize,
    pub amount: Option<Amount>,
    pub quantity: Option<&'a Quantity>,
    pub totals: Totals,
    /// Where the things or the word start and end.
    named: (usize, usize),
    /// Where the amount does.
    counted: (usize, usize),
}

impl Hit<'_> {
    pub(crate) fn stretch(&self) -> Stretch {
        self.start..self.end
    }

    pub(crate) fn named(&self) -> Stretch {
        self.named.0..self.named.1
    }

    pub(crate) fn counted(&self) -> Stretch {
        self.counted.0..self.counted.1
    }

    pub(crate) fn number(&self) -> Option<i32> {
        self.amount.filter(|amount| amount.dice == 0).map(|amount| amount.plus)
    }

    fn until(self, end: usize) -> Self {
        Self { end, ..self }
    }
}

/// What is still to be matched.
#[derive(Clone, Copy)]
struct Rest<'r> {
    nodes: &'r [Node],
    outer: Option<&'r Rest<'r>>,
}

impl Rest<'_> {
    fn is_empty(&self) -> bool {
        self.nodes.is_empty() && self.outer.is_none_or(Rest::is_empty)
    }
}

struct Search<'s, 'a> {
    passage: &'s Passage<'a>,
    limit: usize,
    /// Slots look for lists of words themselves, and must not find slots there.
    fills_slots: bool,
}

impl<'a> Passage<'a> {
    /// The longest of the list's phrases that starts at `start` and ends by `limit`.
    pub(crate) fn at(&self, key: Key, start: usize, limit: usize) -> Option<Hit<'a>> {
        self.search(key, start, limit, true)
    }

    /// Where such a phrase ends, for a list of plain words.
    pub(crate) fn words_at(&self, key: Key, start: usize, limit: usize) -> Option<usize> {
        self.search(key, start, limit, false).map(|hit| hit.end)
    }

    pub(crate) fn is(&self, key: Key, at: usize) -> bool {
        self.words_at(key, at, self.tokens.len()).is_some()
    }

    pub(crate) fn find(&self, key: Key, mut within: Stretch) -> Option<Hit<'a>> {
        let limit = within.end;
        within.find_map(|start| self.at(key, start, limit))
    }

    pub(crate) fn has(&self, key: Key, within: Stretch) -> bool {
        self.find(key, within).is_some()
    }

    pub(crate) fn find_all(&self, key: Key, mut within: Stretch) -> impl Iterator<Item = Hit<'a>> {
        std::iter::from_fn(move || {
            let hit = self.find(key, within.clone())?;
            within.start = hit.end;
            Some(hit)
        })
    }

    /// Words such as "less than or equal to", and where they end.
    pub(crate) fn comparison(&self, at: usize, limit: usize) -> Option<(Comparison, usize)> {
        let lists = [
            (Comparison::AtMost, Key::AtMost),
            (Comparison::AtLeast, Key::AtLeast),
            (Comparison::Below, Key::Below),
            (Comparison::Above, Key::Above),
        ];
        let found =
            lists.map(|(comparison, key)| Some((comparison, self.words_at(key, at, limit)?)));
        found.into_iter().flatten().max_by_key(|(_, end)| *end)
    }

    /// A number in digits or as a word. The last word of "twenty-five" stands for all of it.
    pub(crate) fn number(&self, at: usize) -> Option<i32> {
        let spelt = |at: usize| self.language.numbers.get(&self.tokens.get(at)?.id()?).copied();
        let tens = spelt(at.wrapping_sub(1)).filter(|tens| *tens >= 20).unwrap_or(0);
        self.digits(at).or_else(|| spelt(at).map(|units| units + tens))
    }

    /// A number that is no article, as "a" and "une" are.
    pub(crate) fn figure(&self, at: usize) -> Option<i32> {
        self.number(at).filter(|_| !self.is(Key::Articles, at))
    }

    /// "two dice", "2d6+1" or "a random number", and where that ends.
    pub(crate) fn dice(&self, at: usize, limit: usize) -> Option<(Amount, usize)> {
        if let Some(end) = self.words_at(Key::DigitDice, at, limit) {
            return Some((Amount::rolled(Die::DIGIT.times(1), 0), end));
        }
        let short = |at: usize| {
            let sides = self.digits(at + 1).filter(|_| matches!(&*self.word(at), "d" | "w"))?;
            Some((Die::with_sides(sides.try_into().ok()?)?, at + 2))
        };
        let long = |at| Some((Die::SIX, self.words_at(Key::Dice, at, limit)?));
        let (count, (die, end)) = match self.number(at) {
            Some(count) => (count, short(at + 1).or_else(|| long(at + 1))?),
            None => (1, short(at)?),
        };
        let plus = self.digits(end + 1).filter(|_| self.is_sign(end, "+"));
        let end = end + 2 * usize::from(plus.is_some());
        let dice = u32::try_from(count).ok().filter(|n| (1..=MOST_DICE).contains(n))?;
        (end <= limit).then_some((Amount::rolled(die.times(dice), plus.unwrap_or(0)), end))
    }

    fn search(&self, key: Key, start: usize, limit: usize, fills_slots: bool) -> Option<Hit<'a>> {
        let token = self.tokens.get(start).filter(|_| start < limit)?;
        if let Some(words) = &self.language.lists.get(key as usize)?.first_words
            && !words.contains(&token.id()?)
        {
            return None;
        }
        let search = Search { passage: self, limit: limit.min(self.tokens.len()), fills_slots };
        let (nodes, outer) = (&[Node::List(key as usize)], None);
        let empty = Hit { start, end: start, ..Hit::default() };
        search.run(Rest { nodes, outer }, empty).filter(|hit| hit.end > start)
    }
}

impl<'a> Search<'_, 'a> {
    fn run(&self, rest: Rest, hit: Hit<'a>) -> Option<Hit<'a>> {
        let Some((node, nodes)) = rest.nodes.split_first() else {
            return rest.outer.map_or(Some(hit), |outer| self.run(*outer, hit));
        };
        let (rest, passage, at) = (Rest { nodes, ..rest }, self.passage, hit.end);
        let token = passage.tokens.get(at).filter(|_| at < self.limit);
        match node {
            Node::Word(word) if token?.id() == Some(*word) => self.run(rest, hit.until(at + 1)),
            Node::Word(_) => None,
            Node::Choice(alternatives) => self.longest(alternatives, rest, hit),
            Node::List(list) => {
                self.longest(&passage.language.lists.get(*list)?.patterns, rest, hit)
            }
            Node::Gap => self.ends(at, WIDEST_GAP).find_map(|end| self.run(rest, hit.until(end))),
            Node::Start => {
                let opens = token?.opens_line || passage.is_sign(at.wrapping_sub(1), ".!?…;:");
                opens.then(|| self.run(rest, hit))?
            }
            Node::End => {
                let goes_on = token.is_some_and(|t| t.kind == TokenKind::Word && !t.opens_line);
                (!goes_on).then(|| self.run(rest, hit))?
            }
            Node::Slot(slot) => {
                (self.fills_slots && token.is_some()).then(|| self.fill(*slot, rest, hit))?
            }
        }
    }

    fn longest(&self, alternatives: &[Vec<Node>], rest: Rest, hit: Hit<'a>) -> Option<Hit<'a>> {
        let outer = Some(&rest);
        let hits = alternatives.iter().filter_map(|nodes| self.run(Rest { nodes, outer }, hit));
        // Of equals the first is taken, so that an optional word is not left to a slot.
        hits.rev().max_by_key(|hit| hit.end)
    }

    /// Where a run of any words from `at` may end. It never takes in a link.
    fn ends(&self, at: usize, most: usize) -> impl Iterator<Item = usize> {
        let is_free = |end: &usize| !matches!(self.passage.kind(end - 1), Some(TokenKind::Link(_)));
        let further = (at + 1..=self.limit.min(at + most)).take_while(is_free);
        std::iter::once(at).chain(further)
    }

    fn fill(&self, slot: Slot, rest: Rest, mut hit: Hit<'a>) -> Option<Hit<'a>> {
        let (passage, at) = (self.passage, hit.end);
        let known = hit.amount.unwrap_or_default();
        let number = || Some((Amount { plus: passage.number(at)?, ..known }, at + 1));
        let end = match slot {
            Slot::Number | Slot::Dice | Slot::Amount => {
                let (amount, end) = match (slot, passage.dice(at, self.limit)) {
                    (Slot::Number, Some(_)) | (Slot::Dice, None) => return None,
                    (_, dice) => dice.or_else(number)?,
                };
                (hit.amount, hit.counted) = (Some(amount), (at, end));
                end
            }
            Slot::Stat => {
                let (quantity, end) = passage.quantity(at)?;
                hit.quantity = hit.quantity.or(Some(quantity));
                end
            }
            Slot::Totals => {
                let (totals, end) = passage.totals(at, self.limit)?;
                hit.totals = totals;
                end
            }
            Slot::Word => {
                if hit.named().is_empty() {
                    hit.named = (at, at + 1);
                }
                (passage.kind(at) == Some(TokenKind::Word)).then_some(at + 1)?
            }
            Slot::Things if rest.is_empty() => {
                hit.named = (at, self.limit);
                self.limit
            }
            Slot::Things => {
                let with_things = |end| Hit { named: (at, end), end, ..hit };
                let mut ends = self.ends(at, LONGEST_THINGS).skip(1);
                return ends.find_map(|end| self.run(rest, with_things(end)));
            }
        };
        (end <= self.limit).then(|| self.run(rest, hit.until(end)))?
    }
}
