//! A sentence, or the part of one that a single condition governs.

use super::deeds::{actual, plain_deeds};
use super::needs::{listed_tool, tool};
use super::{Deed, Guard, Lexicon, Need, Needs, Term, Thing, guard, meaningful};
use crate::gamebook::format::{Action, Amount, Change, Clause, Target};
use crate::gamebook::wording::{
    GOLD, Hit, Key, Passage, PrintedFoe, Stated, Stretch, TokenKind, is_food,
};

/// A way out of the section.
#[derive(Clone, Debug)]
pub(crate) struct Exit {
    pub stretch: Stretch,
    /// `None` when the reader must work the number out.
    pub target: Option<Target>,
    /// What is used in taking it, as in "you may cast the Open spell (12)".
    pub tool: Option<Thing>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Statement<'a> {
    pub index: usize,
    pub stretch: Stretch,
    pub sentence: usize,
    pub guard: Guard<'a>,
    /// The guard's words.
    pub cue: Stretch,
    /// What a following "if so" stands for.
    pub question: Option<Guard<'a>>,
    pub exits: Vec<Exit>,
    /// Each with the token at which it stands.
    pub deeds: Vec<(usize, Deed)>,
    /// The gains and losses that it speaks of. Those that happen now are deeds too.
    pub changes: Vec<Stated>,
    /// The gold that it asks for.
    pub price: Option<i32>,
    pub test: Option<Hit<'a>>,
    /// Dice that no gain or loss accounts for.
    pub roll: Option<Hit<'a>>,
    /// What it adds to the dice, and for whom.
    pub modifier: Option<(i32, Guard<'a>)>,
    pub foes: Vec<PrintedFoe>,
    pub terms: Vec<Term>,
}

impl<'a> Statement<'a> {
    pub(crate) fn has_exit(&self) -> bool {
        !self.exits.is_empty()
    }

    pub(crate) fn throws_dice(&self) -> bool {
        self.test.is_some() || self.roll.is_some()
    }

    /// What it asks for, as a condition or as a question.
    pub(crate) fn needs(&self) -> impl Iterator<Item = &Needs> {
        let guards =
            [Some(&self.guard), self.question.as_ref(), self.modifier.as_ref().map(|own| &own.1)];
        guards
            .into_iter()
            .filter_map(|guard| if let Guard::Needs(needs) = guard? { Some(needs) } else { None })
    }

    /// Its words, without a condition that only asks how things stand.
    pub(crate) fn told(&self) -> Stretch {
        match self.guard {
            Guard::None | Guard::Wish | Guard::Rejoin | Guard::Otherwise | Guard::Yes => {
                self.stretch.clone()
            }
            _ if self.cue.start <= self.stretch.start + 2 => self.cue.end..self.stretch.end,
            Guard::Needs(_) | Guard::Fact => self.stretch.start..self.cue.start,
            _ => self.stretch.clone(),
        }
    }

    /// The words of "if you have opened the sluice" that tell what was done.
    pub(crate) fn past_deed(&self, passage: &Passage) -> Thing {
        let clause = if self.question.is_some() { self.stretch.clone() } else { self.cue.clone() };
        let framing =
            [Key::Common, Key::Ifs, Key::Facts, Key::Joiners, Key::ThingEnds, Key::Instructions];
        let start = passage.find(Key::Facts, clause.clone()).map_or(clause.start, |hit| hit.end);
        let telling =
            (start..clause.end).filter(|at| !framing.iter().any(|key| passage.is(*key, *at)));
        Thing {
            words: telling.flat_map(|at| meaningful(passage, at..at + 1)).collect(),
            ..Thing::default()
        }
    }

    /// Forgets what was read in it as a sentence, since it is an entry of a list.
    pub(super) fn clear(&mut self) {
        let Self { index, sentence, .. } = *self;
        let (stretch, end) = (self.stretch.clone(), self.stretch.end);
        *self = Self { index, sentence, stretch, cue: end..end, ..Self::default() };
    }

    /// Reads its dice, ways out and plain deeds.
    pub(super) fn read(&mut self, passage: &Passage<'a>, lexicon: &Lexicon) {
        let first = |key| actual(passage, key, self.stretch.clone()).next();
        (self.test, self.roll) = (first(Key::Tests), first(Key::Rolls));
        let modifier =
            [(Key::RollRaises, 1), (Key::RollLowers, -1)].into_iter().find_map(|(key, sign)| {
                Some(sign * passage.find(key, self.stretch.clone())?.number()?)
            });
        if let Some(by) = modifier {
            // In "Test your Luck, and add 2 if you are wet", everyone is tested.
            let is_own = !self.throws_dice() || self.cue.start > self.stretch.start;
            let is_asked = matches!(self.guard, Guard::Needs(_) | Guard::Fact) && is_own;
            self.modifier =
                Some((by, if is_asked { std::mem::take(&mut self.guard) } else { Guard::None }));
        }
        self.exits = self.exits(passage);
        let is_offer = matches!(self.guard, Guard::None | Guard::Wish)
            && passage.has(Key::Optional, self.stretch.clone());
        let mut from = self.stretch.start;
        for exit in &mut self.exits {
            let words = std::mem::replace(&mut from, exit.stretch.end)..exit.stretch.start;
            exit.tool = tool(passage, lexicon, words)
                .filter(|_| is_offer)
                .or_else(|| listed_tool(passage, lexicon, exit.stretch.start));
        }
        if self.stretch.clone().any(|at| passage.is_sign(at, "?"))
            && !self.has_exit()
            && !matches!(self.guard, Guard::Outcome(_))
        {
            self.question = Some(guard::question(passage, lexicon, self.stretch.clone()));
        } else {
            self.deeds = plain_deeds(passage, self.told());
        }
        let learns =
            |(_, deed): &(usize, Deed)| matches!(deed, Deed::Act(Action::LearnOffset { .. }));
        if let Some(lesson) = plain_deeds(passage, self.stretch.clone()).into_iter().find(learns) {
            self.exits.retain(|exit| exit.target.is_some());
            (self.guard, self.deeds) = (Guard::None, vec![lesson]);
        }
    }

    /// `rolled` is the roll that words such as "the number rolled" stand for.
    pub(super) fn read_changes(
        &mut self,
        passage: &Passage<'a>,
        rolled: Option<Amount>,
        is_promise: bool,
    ) {
        let whole = self.stretch.clone();
        // The gold of "if you have 3 Gold Pieces and wish to pay them" is paid all the same.
        let told =
            if self.needs().any(|needs| needs.is_optional) { whole.clone() } else { self.told() };
        self.changes = passage.changes(told, rolled);
        let is_promise = is_promise && self.guard == Guard::None && !self.has_exit();
        for own in self.changes.iter_mut().filter(|_| is_promise) {
            own.is_actual &= matches!(own.action, Action::Change { change: Change::Subtract, .. });
        }
        let is_refused = passage.has(Key::Refusals, self.cue.clone());
        self.changes.retain(|stated| !(is_refused && stated.stretch.start < self.cue.end));
        let meal = actual(passage, Key::Meals, whole.clone())
            .find(|hit| !passage.tokens[hit.start].spoken);
        if let Some(meal) = meal {
            let is_hunger = |stated: &Stated| {
                stated.stretch.end > meal.start
                    && matches!(stated.action, Action::Change { change: Change::Subtract, .. })
                    && passage.quantities(stated.stretch.clone()).all(|(_, own)| own.is_statistic)
            };
            let hunger = self
                .changes
                .iter()
                .find(|own| is_hunger(own))
                .and_then(|own| passage.number(own.counted.start));
            self.changes
                .retain(|own| !is_hunger(own) && !meal.stretch().contains(&own.counted.start));
            self.deeds.push((meal.start, Deed::Eat(hunger)));
            let asks_for_food = |need: &Need| matches!(need, Need::Compare(Clause::Compare { quantity, .. }) if is_food(quantity));
            if (self.cue.contains(&meal.start)
                || self.needs().any(|own| own.all.iter().flatten().any(asks_for_food)))
                && !self.has_exit()
            {
                self.guard = Guard::None;
            }
        }
        let happening = self.changes.iter().filter(|own| own.is_actual && self.question.is_none());
        self.deeds.extend(happening.map(|own| (own.stretch.start, Deed::Act(own.action.clone()))));
        let is_read = |sum: &Hit| {
            self.changes.iter().any(|own| own.is_actual && own.counted == sum.counted())
        };
        let is_asked = |sum: &Hit| {
            passage.tokens[sum.start].spoken
                || self.cue.contains(&sum.start)
                || passage.has(Key::Prices, whole.clone())
        };
        let mut sums = passage.find_all(Key::Sums, whole.clone());
        let price = sums.find(|sum| {
            sum.quantity.is_some_and(|own| own.name == GOLD) && !is_read(sum) && is_asked(sum)
        });
        self.price = price.and_then(|sum| sum.number());
    }

    fn exits(&self, passage: &Passage) -> Vec<Exit> {
        let link = |at| match passage.kind(at)? {
            TokenKind::Link(_) => Some((at..at + 1, passage.linked(at).map(Target::Scene))),
            _ => None,
        };
        let phrase = |key| passage.find(key, self.stretch.clone()).map(|hit| hit.stretch());
        let back = phrase(Key::Returns).map(|stretch| (stretch, Some(Target::Back)));
        // After a roll, "turn to the section shown" points at a table.
        let hidden = || phrase(Key::Hidden).filter(|_| self.roll.is_none());
        let unnumbered = back.or_else(|| Some((hidden()?, None)));
        let mut all: Vec<_> = self.stretch.clone().filter_map(link).collect();
        let stands_alone = |(words, _): &(Stretch, _)| {
            all.first().is_none_or(|(link, _)| link.start > words.end + 2)
        };
        all.extend(unnumbered.filter(stands_alone));
        all.sort_by_key(|(stretch, _)| stretch.start);
        all.into_iter().map(|(stretch, target)| Exit { stretch, target, tool: None }).collect()
    }
}
