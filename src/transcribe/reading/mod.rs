//! A section's prose as statements, each with its condition, deeds and ways out. Knows one
//! section at a time, and nothing of how the statements add up to rules.

mod cut;
mod deeds;
mod guard;
mod lexicon;
mod lists;
mod needs;
mod powers;
mod statement;
mod takings;
mod terms;
mod things;

pub(crate) use deeds::{Deed, Find, Sort};
pub(crate) use guard::{Guard, versus};
pub(crate) use lexicon::{Lexicon, capital_words, proper_words};
pub(crate) use lists::{ListEntry, Ware, list_at};
pub(crate) use needs::{Need, Needs};
pub(crate) use powers::{FoeChange, Power, powers};
pub(crate) use statement::Statement;
pub(crate) use terms::{Term, recurrence, rounds_meant};
pub(crate) use things::{Article, Thing, ThingKind, are_alike, meaningful, mentioned};

use crate::gamebook::format::{Action, Adjustment, Amount, Change};
use crate::gamebook::wording::{GOLD, Key, Passage, Stated, Stretch, foes};
use crate::play::Die;
use guard::Context;

/// In statements: how far back "the number that you picked" may point.
const ROLL_REACH: usize = 3;

pub(crate) struct Reading<'a> {
    pub passage: Passage<'a>,
    pub statements: Vec<Statement<'a>>,
}

impl<'a> Reading<'a> {
    pub(crate) fn new(passage: Passage<'a>, lexicon: &Lexicon) -> Self {
        let foes = foes(&passage);
        let figures: Vec<_> = foes.iter().map(|foe| foe.figures.clone()).collect();
        let first_dice = [
            passage.find(Key::Rolls, passage.all()).map(|hit| hit.end),
            passage.find(Key::Tests, passage.all()).map(|hit| hit.end),
            figures.first().map(|figures| figures.end),
        ];
        let first_dice = first_dice.into_iter().flatten().min();
        let context = |at| Context {
            lexicon,
            has_foes: !figures.is_empty(),
            // A later foe's figure is no total of the dice.
            has_rolled: first_dice.is_some_and(|first| first <= at)
                && !figures.iter().any(|figures| figures.contains(&at)),
        };
        let (mut foes, sentences) = (foes.into_iter().peekable(), passage.sentences());
        let mut reading = Self { passage, statements: Vec::new() };
        let parts = sentences.into_iter().enumerate().flat_map(|(sentence, words)| {
            cut::cut(&reading.passage, words, context)
                .into_iter()
                .map(move |part| Statement { sentence, ..part })
        });
        let parts: Vec<_> = parts.collect();
        // Dice whose totals are listed choose among those, and are no amount.
        let last_row = parts.iter().rposition(|own| matches!(own.guard, Guard::Totals(_)));
        let rows_follow: Vec<_> = (0..parts.len())
            .map(|at| {
                last_row > Some(at)
                    && parts[at + 1..]
                        .iter()
                        .take(2)
                        .any(|own| matches!(own.guard, Guard::Totals(_)))
            })
            .collect();
        for (index, (part, rows_follow)) in parts.into_iter().zip(rows_follow).enumerate() {
            let own =
                std::iter::from_fn(|| foes.next_if(|foe| foe.figures.start < part.stretch.end));
            let foes = own.collect();
            reading.add(Statement { index, foes, ..part }, lexicon, rows_follow);
        }
        if !figures.is_empty() {
            reading.read_terms(lexicon);
        }
        takings::add_takings(&reading.passage, lexicon, &mut reading.statements);
        (0..reading.statements.len()).for_each(|index| reading.settle(index));
        reading
    }

    /// Fills in what the statement says by itself.
    fn add(&mut self, mut statement: Statement<'a>, lexicon: &Lexicon, rows_follow: bool) {
        statement.read(&self.passage, lexicon);
        let passage = &self.passage;
        // In "Do you have a key? Turn to 12", the link is for those who do.
        let is_asked = self
            .statements
            .last()
            .is_some_and(|own| matches!(own.question, Some(Guard::Needs(_) | Guard::Fact)));
        if is_asked
            && statement.guard == Guard::None
            && statement
                .exits
                .first()
                .is_some_and(|own| own.stretch.start == statement.stretch.start)
        {
            statement.guard = Guard::Yes;
        }
        // In "If your LUCK is 7 or less, …. If it is 8 or more, …", both ask for the same.
        let last = self.statements.last().filter(|own| {
            own.needs().any(|own| matches!(own.all.concat()[..], [Need::Compare(_)]))
        });
        if statement.guard == Guard::Fact
            && let Some((_, quantity)) =
                last.and_then(|own| passage.quantities(own.cue.clone()).next())
            && let Some(clause) = needs::compared_with(passage, quantity, statement.cue.clone())
        {
            statement.guard =
                Guard::Needs(Needs { all: vec![vec![Need::Compare(clause)]], ..Needs::default() });
        }
        let earlier = self.statements.iter().rev().take(ROLL_REACH);
        let earlier =
            earlier.take_while(|own| !own.has_exit() && !matches!(own.guard, Guard::Totals(_)));
        let mut run: Vec<_> = [&statement].into_iter().chain(earlier).collect();
        run.truncate(run.iter().position(|own| own.roll.is_some()).map_or(0, |roll| roll + 1));
        let roller = run.last().map(|own| own.index);
        let rolled = run.last().and_then(|own| own.roll?.amount).map(|dice| {
            let plus = run.iter().filter_map(|own| own.modifier.as_ref());
            let plus: i32 = plus.filter(|(_, guard)| *guard == Guard::None).map(|(by, _)| by).sum();
            let is_ten = run.iter().any(|own| passage.has(Key::ZeroIsTen, own.stretch.clone()));
            let die = Die::with_sides(10).filter(|_| is_ten).unwrap_or(dice.die);
            Amount { die, plus: dice.plus + plus, ..dice }
        });
        // In "You may drink it at any time. It restores 4 STAMINA", nothing happens yet.
        let is_promise =
            self.statements.last().is_some_and(|own| passage.has(Key::Usable, own.stretch.clone()));
        statement.read_changes(passage, rolled.filter(|_| !rows_follow), is_promise);
        // In "Lose 8 points; lose only 6 if you have a shield", one loss stands in for the other.
        if let (Guard::Needs(needs), Some(last)) = (&statement.guard, self.statements.last_mut())
            && last.guard == Guard::None
            && !last.changes.is_empty()
            && !last.has_exit()
            && passage.has(Key::Instead, statement.stretch.clone())
            && !statement.changes.is_empty()
        {
            last.guard = Guard::Needs(Needs { is_denied: !needs.is_denied, ..needs.clone() });
        }
        let uses_roll = statement.changes.iter().any(|stated| stated.uses_roll && stated.is_actual);
        self.statements.push(statement);
        if let Some(roller) = roller.filter(|_| uses_roll) {
            self.statements[roller].roll = None;
        }
    }

    /// In a section with a fight, tells what changes the fight from what changes the sheet.
    fn read_terms(&mut self, lexicon: &Lexicon) {
        let passage = &self.passage;
        let attack = passage.serving(Key::Attack).map(|own| &own.name);
        let (mut has_begun, mut is_over) = (false, false);
        let first = self.statements.iter().position(|own| !own.foes.is_empty()).unwrap_or(0);
        let is_called =
            first > 1 && passage.has(Key::FightTalk, self.statements[first - 2].stretch.clone());
        for statement in &mut self.statements {
            has_begun |= !statement.foes.is_empty();
            is_over = statement.foes.is_empty()
                && (is_over
                    || has_begun && matches!(statement.guard, Guard::Won | Guard::WonIf(_)));
            let has = |key| passage.has(key, statement.stretch.clone());
            if is_over || has(Key::Lasting) || passage.tokens[statement.stretch.start].spoken {
                continue;
            }
            let is_of_attack = |deed: &Deed| matches!(deed, Deed::Act(Action::Change { quantity, .. }) if Some(quantity) == attack);
            let is_of_fight = has_begun
                || is_called && statement.index + 1 == first && !has(Key::PlayerWounds)
                || has(Key::FightTalk)
                || has(Key::RoundTalk)
                || matches!(statement.guard, Guard::Needs(_));
            let is_wound = statement
                .deeds
                .iter()
                .any(|(_, deed)| matches!(deed, Deed::Act(Action::Change { .. })));
            let mut terms = terms::terms(passage, lexicon, statement.stretch.clone());
            // On a table of results, the rows give the blows.
            terms.retain(|term| match term {
                Term::Adjust(Adjustment::Modifier, _) => is_of_fight || !is_wound,
                Term::Adjust(Adjustment::Take, _) => has_begun || !is_wound,
                _ => true,
            });
            let recurs = recurrence(passage, statement.stretch.clone()).is_some();
            let is_blow = terms
                .iter()
                .any(|own| !matches!(own, Term::Adjust(Adjustment::Modifier, _) | Term::Immune(_)));
            statement.deeds.retain(|(_, deed)| match deed {
                Deed::Act(Action::Change { .. }) if recurs || is_blow => false,
                _ => terms.is_empty() || !is_of_attack(deed),
            });
            statement.terms = terms;
        }
    }

    /// What can be told of a statement only once the whole section is read.
    fn settle(&mut self, index: usize) {
        let price = takings::price_near(&self.statements, index);
        let (earlier, rest) = self.statements.split_at_mut(index);
        let (passage, statement) = (&self.passage, &mut rest[0]);
        let run = earlier.iter().rev().take_while(|own| !own.has_exit());
        let mut known: Vec<_> =
            run.flat_map(|own| &own.deeds).map(|(_, deed)| deed.clone()).collect();
        statement.deeds.sort_by_key(|(at, _)| *at);
        // "You may keep the 5 Gold Pieces" and "add 5 Gold Pieces to your sheet" give them no second time.
        statement.deeds.retain(|(at, deed)| {
            let stated = statement.changes.iter().find(|own| own.stretch.start == *at);
            let is_restated = |own: &Stated| {
                let before = own.counted.start.wrapping_sub(1);
                passage.is(Key::Articles, before) && !passage.is(Key::Indefinites, before)
                    || passage.is_sign(at.wrapping_sub(1), "(")
                    || passage.has(
                        Key::Instructions,
                        own.stretch.start..statement.stretch.end.min(own.stretch.end + 5),
                    )
            };
            let is_new = !(known.contains(deed)
                && (stated.is_some_and(is_restated) || matches!(deed, Deed::Eat(_))));
            known.push(deed.clone());
            is_new
        });
        let pays = |deed: &Deed| {
            matches!(deed, Deed::Trade { .. })
                || matches!(deed, Deed::Act(Action::Change { quantity, change: Change::Subtract | Change::Set, .. }) if quantity == GOLD)
        };
        let has_paid = known.iter().any(pays);
        let whole = statement.stretch.clone();
        let says = |key| {
            deeds::actual(passage, key, whole.clone()).any(|hit| !passage.tokens[hit.start].spoken)
        };
        // "A bunk costs 2 Gold Pieces and restores 3 STAMINA" is an offer.
        let is_offer = statement.price.is_some()
            && statement.guard == Guard::None
            && !statement.has_exit()
            && statement.deeds.iter().any(|(_, deed)| {
                matches!(deed, Deed::Act(Action::Change { change: Change::Add, .. }))
            });
        let agrees = !says(Key::Refusals)
            && statement.question.is_none()
            && !matches!(
                &statement.guard,
                Guard::Otherwise | Guard::Needs(Needs { is_denied: true, .. })
            )
            && (says(Key::Pays)
                || statement.has_exit()
                    && (says(Key::Buys)
                        || statement.guard == Guard::Wish && statement.price.is_some()
                        || statement.needs().any(|own| own.all == [[Need::Price]])));
        if let Some(price) = price.filter(|_| !has_paid && (is_offer || agrees)) {
            statement
                .deeds
                .insert(0, (whole.start, Deed::Act(Action::change(GOLD, Change::Subtract, price))));
            statement.guard =
                if is_offer { Guard::Wish } else { std::mem::take(&mut statement.guard) };
        }
        statement.price =
            statement.price.or(price.filter(|_| matches!(statement.guard, Guard::Needs(_))));
        statement.deeds.sort_by_key(|(at, _)| *at);
        // Each thing on offer is a choice of its own, so the wish for it governs nothing.
        let is_sheet_only =
            statement.deeds.iter().all(|(_, deed)| deed.is_aside() || matches!(deed, Deed::See(_)));
        let takes = || {
            !statement.deeds.is_empty()
                || [Key::Keeps, Key::Takes].iter().any(|key| passage.has(*key, whole.clone()))
        };
        if statement.guard == Guard::Wish
            && !statement.has_exit()
            && !statement.throws_dice()
            && is_sheet_only
            && takes()
        {
            statement.guard = Guard::None;
        }
    }

    /// The whole sentence that a statement is part of.
    pub(crate) fn sentence(&self, statement: usize) -> Stretch {
        let number = self.statements[statement].sentence;
        let mut own = self
            .statements
            .iter()
            .filter(|own| own.sentence == number)
            .map(|own| own.stretch.clone());
        let first = own.next().unwrap_or_default();
        first.start..own.next_back().map_or(first.end, |last| last.end)
    }

    /// Everything that its conditions ask for.
    pub(crate) fn asked(&self) -> impl Iterator<Item = &Thing> {
        let tools =
            self.statements.iter().flat_map(|own| &own.exits).filter_map(|own| own.tool.as_ref());
        self.statements.iter().flat_map(Statement::needs).flat_map(Needs::things).chain(tools)
    }

    pub(crate) fn deeds(&self) -> impl Iterator<Item = &Deed> {
        self.statements.iter().flat_map(|own| &own.deeds).map(|(_, deed)| deed)
    }

    pub(crate) fn finds(&self) -> impl Iterator<Item = &Find> {
        self.deeds().filter_map(Deed::find)
    }
}
