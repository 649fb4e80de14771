//! Fields for a fight's further rules.

use std::mem::discriminant;

use egui::Ui;

use super::condition::ClauseKind;
use super::form::{BookForm, COUNT};
use super::names::Names;
use crate::gamebook::format::{
    Action, Adjustment, Amount, Change, Clause, Comparison, Condition, Entry, Event, FOE, Fight,
    FightRule, LARGEST_NUMBER, NOTHING, Operand, Purpose, ROUND, Rule, Trigger,
};
use crate::gui::form::list::{Rearrange, add_menu, rows};
use crate::gui::form::{Look, keep_together, remaining};
use crate::gui::widgets;
use crate::play::Throw;

const TRIGGERS: [(Trigger, &str); 8] = [
    (Trigger::Wound, "When you are wounded"),
    (Trigger::Hit, "When you wound a foe"),
    (Trigger::Round(3), "After round"),
    (Trigger::EveryRound, "After every round"),
    (Trigger::Roll(2, 2), "When you roll"),
    (Trigger::EnemyLife(4), "When a foe is down to"),
    (Trigger::Win, "When you win"),
    (Trigger::Flee, "When you flee"),
];

fn label(form: &BookForm, rule: &FightRule) -> &'static str {
    match rule {
        FightRule::Adjust { what: Adjustment::Modifier, .. } if form.module.results().is_some() => {
            "Add to your skill"
        }
        FightRule::Skill(_) => "Skill",
        FightRule::Foe { .. } => "Another foe",
        FightRule::Together => "The foes attack together",
        FightRule::FleeAfter(_) => "No fleeing until after round",
        FightRule::FleeWithoutRoll => "Fleeing takes no roll",
        FightRule::NoLuck => "Luck cannot be used",
        FightRule::KeepsWounds => "The foe keeps its wounds between fights",
        FightRule::Needs(_) => "Wounded only by",
        FightRule::With(_) => "Fight with another score",
        FightRule::Adjust { what: Adjustment::Modifier, .. } => "Add to your rolls",
        FightRule::Adjust { what: Adjustment::Deal, .. } => "Your blows do",
        FightRule::Adjust { what: Adjustment::Take, .. } => "Its blows do",
        FightRule::Adjust { what: Adjustment::DealExtra, .. } => "Add to your damage",
        FightRule::Adjust { what: Adjustment::TakeExtra, .. } => "Add to its damage",
        FightRule::Adjust { what: Adjustment::DealTimes, .. } => "Multiply your damage by",
        FightRule::Adjust { what: Adjustment::TakeTimes, .. } => "Multiply its damage by",
        FightRule::FleeTakesRound => "Fleeing takes a round",
        FightRule::Immune(_) => "Immune to a bonus",
        FightRule::Choice { .. } => "A choice before a round",
        FightRule::On(..) => "When something happens",
    }
}

pub(super) fn offered(form: &BookForm, fight: &Fight) -> Vec<(FightRule, String)> {
    let weapon = form
        .module
        .common
        .weapons
        .value
        .good()
        .map(|gear| &*gear.name)
        .find(|name| *name != NOTHING);
    let adjust = |what, by| FightRule::Adjust { what, by, when: Vec::new() };
    let bonus = form.module.good_rules().find_map(|rule| match rule {
        Rule::EveryFight(FightRule::Adjust { when, .. }) => when.first().cloned(),
        _ => None,
    });
    let bonus = bonus.unwrap_or_else(|| ClauseKind::Item(true).make(form, None));
    let first_round = Clause::Compare {
        quantity: ROUND.into(),
        comparison: Comparison::Exactly,
        with: Operand::Number(1),
    };
    let shot = Action::Change {
        quantity: FOE.into(),
        base: false,
        change: Change::Subtract,
        amount: Amount::fixed(2),
    };
    let repeatable = [
        FightRule::Foe { name: "Second enemy".into(), skill: fight.skill(), life: fight.life },
        FightRule::On(Trigger::Wound, form.some_event()),
        adjust(Adjustment::Modifier, -1),
        adjust(Adjustment::Deal, 3),
        adjust(Adjustment::Take, 3),
        adjust(Adjustment::DealExtra, 1),
        adjust(Adjustment::TakeExtra, 1),
        adjust(Adjustment::DealTimes, 2),
        adjust(Adjustment::TakeTimes, 2),
        FightRule::Immune(bonus),
        FightRule::Choice {
            label: "Shoot first".into(),
            event: Event {
                condition: Condition { once: true, clauses: vec![first_round] },
                actions: vec![shot],
            },
        },
        FightRule::Needs(weapon.map_or_else(|| form.some_item(), String::from)),
    ];
    let mut single = vec![
        FightRule::Together,
        FightRule::FleeAfter(2),
        FightRule::FleeWithoutRoll,
        FightRule::FleeTakesRound,
        FightRule::KeepsWounds,
    ];
    single.extend(fight.skill().map(|_| FightRule::NoLuck));
    single.extend(fight.skill().and(form.quantities(&[]).pop()).map(FightRule::With));
    single.retain(|new| fight.good_rules().all(|rule| discriminant(rule) != discriminant(new)));
    let labelled = |rule: FightRule| {
        let has_fields = !matches!(
            rule,
            FightRule::Together
                | FightRule::FleeWithoutRoll
                | FightRule::FleeTakesRound
                | FightRule::KeepsWounds
                | FightRule::NoLuck
        );
        let text = format!("{}{}", label(form, &rule), if has_fields { "…" } else { "" });
        (rule, text)
    };
    repeatable.into_iter().chain(single).map(labelled).collect()
}

/// `first` is the piece that holds the first rule.
pub(super) fn rules(form: &mut BookForm, ui: &mut Ui, fight: &mut Fight, first: usize) {
    rows(form, ui, "Fight rule", &mut fight.rules, |form, ui, index, entry| {
        form.at_piece(first + index);
        let asked = match entry {
            // It stands beside the enemy's name.
            Entry::Good(FightRule::Skill(_)) => None,
            Entry::Good(rule) => widgets::card(ui).show(ui, |ui| form.fight_rule(ui, rule)).inner,
            Entry::Broken(text) => form.broken(ui, text, first + index),
        };
        form.problems_at(ui, first + index..first + index + 1);
        asked
    });
    if form.extended()
        && let Some(rule) =
            add_menu(form, ui, "Add a foe or a special rule", |form| offered(form, fight))
    {
        fight.rules.push(Entry::Good(rule));
        form.await_field(&format!("Fight rule {}", fight.rules.len()));
    }
}

impl BookForm<'_> {
    pub(super) fn fight_rule(&mut self, ui: &mut Ui, rule: &mut FightRule) -> Option<Rearrange> {
        if let FightRule::On(trigger, event) = rule {
            ui.horizontal_wrapped(|ui| self.trigger(ui, trigger));
            return self.event(ui, event);
        }
        if let FightRule::Choice { label, event } = rule {
            ui.horizontal(|ui| {
                ui.label("Choice");
                self.words(
                    ui,
                    Look::new("label", remaining(ui, 0)).empty_means("What the player chooses"),
                    label,
                );
            });
            return self.event(ui, event);
        }
        let row = ui.horizontal_wrapped(|ui| {
            ui.label(label(self, rule));
            match rule {
                FightRule::Foe { name, .. } => {
                    _ = self.words(ui, Look::new("name", remaining(ui, 1)), name)
                }
                FightRule::With(name) => {
                    self.pick_name(ui, "statistic", name, |form| form.quantities(&[]))
                }
                FightRule::FleeAfter(rounds) => self.number(ui, "rounds", rounds, COUNT),
                FightRule::Needs(weapon) => {
                    self.named(ui, Look::new("weapon", remaining(ui, 1)), Names::Weapons, weapon)
                }
                FightRule::Adjust { what, by, .. } => {
                    self.number(ui, "amount", by, what.range());
                    if matches!(what, Adjustment::Deal | Adjustment::Take) {
                        ui.label("damage");
                    }
                }
                FightRule::Skill(_)
                | FightRule::Together
                | FightRule::FleeWithoutRoll
                | FightRule::FleeTakesRound
                | FightRule::NoLuck
                | FightRule::KeepsWounds
                | FightRule::Immune(_)
                | FightRule::On(..)
                | FightRule::Choice { .. } => {}
            }
            self.row_menu(ui, |form, ui| match rule {
                FightRule::Adjust { when, .. } => form.add_clause_item(ui, when),
                _ => false,
            })
        });
        match rule {
            FightRule::Adjust { when, .. } => self.clauses(ui, when),
            FightRule::Immune(clause) => {
                widgets::hint(ui, "No rule for every fight counts here if it has this condition:");
                ui.horizontal_wrapped(|ui| self.within("bonus", |form| form.clause(ui, clause, 0)));
            }
            FightRule::Foe { skill, life, .. } => {
                _ = ui.horizontal_wrapped(|ui| {
                    let player = self.module.player();
                    if let Some(skill) = skill {
                        ui.label(player.name_of(Purpose::Attack).unwrap_or("Skill"));
                        self.number(ui, "skill", skill, COUNT);
                    }
                    keep_together(ui, 125.0);
                    ui.label(player.name_of(Purpose::Life).unwrap_or("Vigour"));
                    self.number(ui, "life", life, 1..=LARGEST_NUMBER);
                })
            }
            _ => {}
        }
        row.inner
    }

    fn trigger(&mut self, ui: &mut Ui, trigger: &mut Trigger) {
        let index = TRIGGERS
            .iter()
            .position(|(known, _)| discriminant(known) == discriminant(trigger))
            .unwrap_or(0);
        let options =
            |_: &Self| TRIGGERS.iter().map(|(_, label)| (*label).to_owned()).enumerate().collect();
        if let Some(picked) = self.pick(ui, "when", (&index, TRIGGERS[index].1), options) {
            *trigger = TRIGGERS[picked].0;
        }
        match trigger {
            Trigger::Round(round) => self.number(ui, "round", round, 1..=LARGEST_NUMBER),
            Trigger::EnemyLife(life) => self.number(ui, "life", life, COUNT),
            Trigger::Roll(low, high) => {
                let dice = self.module.results().map_or(Throw::six(2), |table| table.dice);
                self.totals(ui, (low, high), dice.least()..=dice.most())
            }
            _ => {}
        }
    }
}
