//! Compiling the rules for the whole book.

use rustc_hash::FxHashMap;

use super::{Compiler, Sort};
use crate::gamebook::engine::program::{
    Action, AtWill, Event, ItemSort, Making, Routine, Slot, ValueKind,
};
use crate::gamebook::format::{self, Amount, Held, Rule};
use crate::text::fold;

impl Compiler<'_> {
    /// Names come first, and then routines, so that a rule can use one that stands below it.
    pub(super) fn standing_rules(&mut self) {
        let book = self.book;
        self.program.most_gold = i32::MAX;
        book.good_rules().for_each(|rule| self.declare_names(rule));
        for action in book.events().flat_map(|event| &event.actions) {
            if let format::Action::LearnOffset { reference, .. } = action {
                self.offsets.insert(fold(reference).into_owned());
            }
        }
        let mut routines = FxHashMap::<String, Routine>::default();
        for rule in book.good_rules() {
            if let Rule::Routine { name, event } = rule {
                let empty = || Routine { name: name.clone(), events: Vec::new() };
                routines
                    .entry(fold(name).into_owned())
                    .or_insert_with(empty)
                    .events
                    .push(self.event(event));
            }
        }
        self.routines = routines.into_iter().map(|(name, own)| (name, own.into())).collect();
        book.good_rules().for_each(|rule| _ = self.standing_rule(rule));
    }

    fn declare_names(&mut self, rule: &Rule) {
        match rule {
            Rule::Counter { name, start, most } => {
                let kind = ValueKind::Counter { most: most.unwrap_or(i32::MAX) };
                self.add_value(Sort::Quantity, name, Amount::fixed(*start), kind);
            }
            Rule::Many(name) => {
                let item = self.flag(Sort::Item, name);
                if self.program.count_of(item).is_none() {
                    let slot = self.add_value(
                        Sort::Quantity,
                        name,
                        Amount::default(),
                        ValueKind::Count { item },
                    );
                    self.program.counts.push((item, slot));
                }
            }
            Rule::Sort { name, most, members } => {
                let limit = |most| {
                    self.add_value(
                        Sort::Quantity,
                        &format!("base {name}"),
                        Amount::fixed(most),
                        ValueKind::Setting,
                    )
                };
                let limit = most.map(limit);
                let mut members: Vec<_> =
                    members.iter().map(|own| self.flag(Sort::Item, own)).collect();
                members.sort_unstable();
                members.dedup();
                self.program.sorts.push(ItemSort {
                    name: name.clone(),
                    members,
                    limit,
                    owed: None,
                });
            }
            _ => {}
        }
    }

    /// Gives `None` for a rule that names something unknown.
    fn standing_rule(&mut self, rule: &Rule) -> Option<()> {
        match rule {
            Rule::Counter { .. } | Rule::Many(_) | Rule::Sort { .. } | Rule::Routine { .. } => {}
            Rule::MostGold(most) => self.program.most_gold = *most,
            Rule::EveryScene(event) => {
                let event = self.event(event);
                self.program.standing.push(event);
            }
            Rule::AtWill { label, in_fights, event } => {
                let event = self.event(event);
                self.program.at_will.push(AtWill {
                    label: label.clone(),
                    in_fights: *in_fights,
                    event,
                });
            }
            Rule::AtStart(event) => {
                let event = self.event(event);
                self.program.making.push(Making::Event(event));
            }
            Rule::Choose { count, title } => {
                self.program.chosen.push((title.clone(), Vec::new()));
                self.program.making.push(Making::Choose {
                    count: *count as u8,
                    title: title.clone(),
                    options: Vec::new(),
                })
            }
            Rule::Option { label, event } => {
                let condition = self.condition(true, &event.condition.clauses);
                let event = Event { condition, ..self.event(event) };
                let marked = event.actions.iter().filter_map(|action| match *action {
                    Action::Flag(flag, true) if self.program.item_name(flag).is_none() => {
                        Some(flag)
                    }
                    _ => None,
                });
                let marked: Vec<_> = marked.collect();
                self.program.chosen.last_mut()?.1.extend(marked);
                if let Making::Choose { options, .. } = self
                    .program
                    .making
                    .iter_mut()
                    .rfind(|own| matches!(own, Making::Choose { .. }))?
                {
                    options.push(AtWill { label: label.clone(), in_fights: false, event });
                }
            }
            Rule::While { held, statistic, by } => {
                let flag = match held {
                    Held::Item(name) => self.flag(Sort::Item, name),
                    Held::Codeword(word) => self.flag(Sort::Mark, word),
                };
                let slot: Slot =
                    self.quantity(statistic, true).and(self.quantity(statistic, false))?;
                self.program.bonuses.push((flag, slot, *by));
            }
            Rule::EveryFight(rule) => {
                let rule = self.fight_rule(rule);
                self.every_fight.push(rule);
            }
            Rule::EveryTest { quantity, modifier } => {
                let slot = if let Some(name) = quantity {
                    Some(self.quantity(name, false)?)
                } else {
                    None
                };
                let modifier = self.modifier(modifier.by, &modifier.when);
                self.program.test_modifiers.push((slot, modifier));
            }
        }
        Some(())
    }
}
