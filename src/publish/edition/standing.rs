//! The rules for the whole book, as parts of the chapter on how to play.

use super::Teller;
use super::deeds::Deed;
use super::sentences::say;
use crate::gamebook::format::{Action, Event, FightRule, Results, Rule};
use crate::play::{Die, Throw};
use crate::publish::document::{Block, Table, Text, Voice};
use crate::text::same_name;

pub(super) fn paragraph(sentences: impl IntoIterator<Item = Option<Text>>) -> Option<Block> {
    let sentences: Vec<_> = sentences.into_iter().flatten().collect();
    (!sentences.is_empty()).then(|| Block::Paragraph(Voice::Prose, Text::joined(&sentences, " ")))
}

/// The blocks under a heading, or nothing if there are none.
pub(super) fn part(heading: Text, blocks: impl IntoIterator<Item = Option<Block>>) -> Vec<Block> {
    let mut blocks: Vec<_> = blocks.into_iter().flatten().collect();
    if !blocks.is_empty() {
        blocks.insert(0, Block::Heading(heading));
    }
    blocks
}

fn listed(text: Text) -> Option<Block> {
    Some(Block::Paragraph(Voice::Choice, text))
}

impl Teller<'_> {
    /// Two six-sided dice unless the book rolls none of those, and one of each other size.
    pub(super) fn needed_dice(&self) -> Text {
        let book = self.book;
        let amounts =
            book.events().flat_map(|own| &own.actions).filter_map(|action| match action {
                Action::Change { amount, .. } => Some(amount.throw()),
                _ => None,
            });
        let links = book.scenes().iter().flat_map(|scene| scene.good_links());
        let fights = book.scenes().iter().filter_map(|scene| scene.good_fight());
        let rounds = fights
            .map(|own| own.skill().and(book.results()).map_or(Throw::six(2), |table| table.dice));
        let starts = book.player().statistics.iter().map(|own| own.start.throw());
        let all =
            starts.chain(amounts).chain(links.filter_map(|link| link.trial.dice())).chain(rounds);
        let mut dice: Vec<_> = all.filter(|own| own.count > 0).map(|own| own.die).collect();
        dice.sort_by_key(|die| (*die != Die::SIX, die.faces().into_inner()));
        dice.dedup();
        dice.extend(dice.is_empty().then_some(Die::SIX));
        let words = |die: Die| self.dice(die.times(if die == Die::SIX { 2 } else { 1 }));
        self.list("and", &dice.into_iter().map(words).collect::<Vec<_>>())
    }

    fn told(&self, event: &Event) -> Option<Text> {
        Some(self.deed([self.step(event)]))
            .filter(|deed| *deed != Deed::default())
            .map(|deed| self.tell_alone(deed))
    }

    /// What is rolled and chosen before the first section.
    pub(super) fn making(&self) -> Vec<Block> {
        let block = |rule: &Rule| match rule {
            Rule::AtStart(event) => paragraph([self.told(event)]),
            Rule::Choose { count, title } if title.is_empty() => {
                paragraph([Some(say!(self, "choose", n = *count))])
            }
            Rule::Choose { count, title } => paragraph([Some(say!(
                self,
                "choose_titled",
                n = *count,
                name = Text::from(title).with_first(str::to_uppercase)
            ))]),
            Rule::Option { label, event } => listed(match &event.actions[..] {
                [Action::Mark(name) | Action::Find(name)]
                    if same_name(name, label) && event.condition.is_always() =>
                {
                    label.into()
                }
                _ => self.at_will(label, event),
            }),
            _ => None,
        };
        part(say!(self, "rules_making"), self.book.good_rules().map(block))
    }

    pub(super) fn rules_of_things(&self) -> impl Iterator<Item = Option<Text>> {
        let names =
            |all: &[String]| self.list("and", &all.iter().map(Text::from).collect::<Vec<_>>());
        let many = self
            .book
            .good_rules()
            .filter_map(|rule| if let Rule::Many(name) = rule { Some(name.clone()) } else { None });
        let many: Vec<_> = many.collect();
        let exception = (!many.is_empty()).then(|| say!(self, "rules_many", things = names(&many)));
        let told = move |rule: &Rule| match rule {
            Rule::MostGold(most) => {
                Some(say!(self, "rules_most_gold", amount = say!(self, "gold", n = *most)))
            }
            Rule::Sort { name, most, members } => {
                let key = most.map_or("rules_sort", |_| "rules_sort_most");
                Some(say!(self, key, name = name, things = names(members), n = most.unwrap_or(0)))
            }
            Rule::While { held, statistic, by } => {
                let key = if *by < 0 { "rules_while_lower" } else { "rules_while_higher" };
                Some(say!(
                    self,
                    key,
                    condition = self.clause(&held.clause(), true),
                    yours = self.yours(statistic),
                    n = by.abs()
                ))
            }
            _ => None,
        };
        [exception].into_iter().chain(self.book.good_rules().map(told))
    }

    pub(super) fn ratio_table(&self, results: &Results) -> Table {
        let signed = |n: i32| n.to_string().replace('-', "−");
        let column = |index| match results.span(index) {
            (Some(low), Some(high)) if low == high => signed(low),
            (Some(low), Some(high)) => format!("{}/{}", signed(low), signed(high)),
            (None, Some(high)) => format!("≤{}", signed(high)),
            (low, None) => low.map_or("–".into(), |low| format!("≥{}", signed(low))),
        };
        let columns: Vec<_> = (0..results.columns.len()).map(column).collect();
        // A page is taller than it is wide, so the ratios run down it.
        let mut rows = results.rows.clone();
        rows.sort_by_key(|(total, _)| *total);
        let head = [say!(self, "column_ratio").plain()]
            .into_iter()
            .chain(rows.iter().map(|(total, _)| total.to_string()));
        let row = |(index, name): (usize, String)| {
            [name]
                .into_iter()
                .chain(rows.iter().map(|(_, cells)| cells[index].to_string()))
                .collect()
        };
        Table {
            head: head.collect(),
            rows: columns.into_iter().enumerate().map(row).collect(),
            sentences: Vec::new(),
        }
    }

    pub(super) fn special_rules(&self) -> Vec<Block> {
        let told = |rule: &Rule| match rule {
            Rule::EveryScene(event) => Some((say!(self, "every_section"), self.told(event)?)),
            Rule::AtWill { label, in_fights, event } => Some((
                say!(self, if *in_fights { "any_time" } else { "at_will" }),
                self.at_will(label, event),
            )),
            Rule::EveryFight(rule) => Some((say!(self, "every_fight"), self.lasting(rule)?)),
            Rule::EveryTest { quantity, modifier } => {
                let heading = quantity.as_ref().map_or_else(
                    || say!(self, "every_test"),
                    |name| say!(self, "every_test_of", yours = self.yours(name)),
                );
                Some((heading, self.provided(&modifier.when, self.modifier(modifier.by)?)))
            }
            Rule::Routine { name, event } => {
                Some((say!(self, "when_told", name = self.routine(name)), self.told(event)?))
            }
            // These are told with the character and the possessions.
            Rule::Counter { .. }
            | Rule::AtStart(_)
            | Rule::Choose { .. }
            | Rule::Option { .. }
            | Rule::Many(_)
            | Rule::Sort { .. }
            | Rule::MostGold(_)
            | Rule::While { .. } => None,
        };
        let all: Vec<_> = self.book.good_rules().filter_map(told).collect();
        let mut headings =
            ["every_section", "at_will", "any_time"].map(|key| say!(self, key)).to_vec();
        headings.extend(all.iter().map(|(heading, _)| heading.clone()));
        let mut blocks = Vec::new();
        for (index, heading) in
            headings.iter().enumerate().filter(|(index, own)| !headings[..*index].contains(own))
        {
            let mut own = all.iter().filter(|(own, _)| own == heading).peekable();
            blocks.push(paragraph([own.peek().map(|_| headings[index].clone())]));
            blocks.extend(own.map(|(_, text)| listed(text.clone())));
        }
        part(say!(self, "rules_special"), blocks)
    }

    /// A rule for every fight, including those that a single fight tells with its foes or its ways out.
    fn lasting(&self, rule: &FightRule) -> Option<Text> {
        match rule {
            FightRule::Together => Some(say!(self, "together")),
            FightRule::Needs(weapon) => Some(say!(self, "needs", weapons = self.item(weapon))),
            FightRule::FleeAfter(rounds) => Some(say!(self, "no_early_flight", n = *rounds)),
            FightRule::FleeWithoutRoll => Some(say!(self, "no_flight_roll")),
            _ => self.fight_rule(rule),
        }
    }

    pub(super) fn at_will(&self, label: &str, event: &Event) -> Text {
        let mut step = self.step(event);
        let gate = step.condition.take();
        self.offer(label, gate, self.deed([step]))
    }
}
