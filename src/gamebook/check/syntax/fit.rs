//! Rules that can each be read, but that do not fit together.

use rustc_hash::FxHashSet;

use crate::gamebook::check::broken_lines::BrokenLines;
use crate::gamebook::check::{Checker, at};
use crate::gamebook::format::{Action, Change, Event, FOE, ITEM_COUNT, RULES, Role, Rule};
use crate::gamebook::model::Origin;
use crate::problem::{Problem, SYNTAX};
use crate::text::{count, fold, same_name};

impl Checker<'_> {
    pub(super) fn misfits(&mut self) {
        self.choices_and_bonuses();
        let defined: FxHashSet<_> = self
            .mentions()
            .filter(|(_, own)| own.role == Role::RoutineDefined)
            .map(|(_, own)| fold(&own.name))
            .collect();
        let broken = BrokenLines::new(&self.book.common.rules.mentions);
        for (source, mention) in self.mentions().filter(|(_, own)| own.role == Role::RoutineDone) {
            let name = &mention.name;
            if !defined.contains(&fold(name)) && !broken.covers(name) {
                let hint = "Add it to the book's rules, or check its spelling.";
                self.report(at(
                    SYNTAX,
                    source,
                    mention,
                    format!("There is no routine “{name}”"),
                    hint,
                ));
            }
        }
        for (source, mention) in
            self.mentions().filter(|(_, own)| own.role == Role::QuantityChanged)
        {
            let events: Vec<&Event> = match source {
                _ if !self.is_lowered_only(&mention.name)
                    && !self.book.means(&mention.name, FOE) =>
                {
                    continue;
                }
                Origin::Scene(scene, _) => scene.all_events().collect(),
                Origin::Common(_) => self.book.standing_events().collect(),
            };
            let is_idle = |action: &Action| match action {
                Action::Calculate { quantity, base: false, .. } => {
                    same_name(quantity, &mention.name)
                }
                Action::Change { quantity, base: false, change: Change::Add, .. } => {
                    same_name(quantity, &mention.name) && self.is_lowered_only(quantity)
                }
                _ => false,
            };
            let line = self
                .files
                .text(&source.file())
                .lines()
                .nth(mention.span.line - 1)
                .unwrap_or_default();
            if events.iter().flat_map(|event| &event.actions).any(|own| {
                is_idle(own)
                    && line
                        .replace(' ', "")
                        .to_lowercase()
                        .contains(&own.to_string().replace(' ', "").to_lowercase())
            }) {
                let message = format!("“{}” cannot be changed in this way", mention.name);
                let hint =
                    "Lower it by a number or by dice, or set it. Items are gained with “find”.";
                self.report(at(SYNTAX, source, mention, message, hint));
            }
        }
    }

    /// Whether the name counts items, which can be taken away but not made up.
    fn is_lowered_only(&self, name: &str) -> bool {
        self.book.means(name, ITEM_COUNT)
            || self.book.sorts().any(|(sort, ..)| same_name(sort, name))
    }

    fn choices_and_bonuses(&mut self) {
        let rules = &self.book.common.rules;
        let good: Vec<_> = rules
            .value
            .iter()
            .zip(&rules.spans)
            .filter_map(|(own, span)| Some((own.good()?, *span)))
            .collect();
        let is_choice = |rule: &Rule| matches!(rule, Rule::Choose { .. });
        for (index, &(rule, span)) in good.iter().enumerate() {
            let below = good[index + 1..].iter().take_while(|(own, _)| !is_choice(own));
            let (message, hint) = match rule {
                Rule::Option { .. } if !good[..index].iter().any(|(own, _)| is_choice(own)) => (
                    "This option belongs to no choice".into(),
                    "Put a line such as “choose 2 skills” above it.",
                ),
                Rule::Choose { count: wanted, .. } => {
                    match below.filter(|(own, _)| matches!(own, Rule::Option { .. })).count() {
                        options if options < *wanted as usize => (
                            format!(
                                "The player is to choose {wanted}, but has {}",
                                count(options, "option")
                            ),
                            "Add options below it.",
                        ),
                        _ => continue,
                    }
                }
                Rule::While { statistic, .. } if self.is_lowered_only(statistic) => {
                    ("A bonus goes to a statistic".into(), "Name one of the character's.")
                }
                _ => continue,
            };
            if rules.faults.is_empty() {
                self.report(Problem::new(SYNTAX, RULES, Some(span), message, hint));
            }
        }
    }
}
