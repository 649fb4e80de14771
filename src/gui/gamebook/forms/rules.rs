//! The form for `turnto.rules`: counters, standing events and things used at will.

use egui::Ui;

use super::form::{BookForm, COUNT};
use crate::gamebook::format::{Action, Clause, Entry, Event, RULES, Rule};
use crate::gamebook::refactor::{NamesInUse, Sort};
use crate::gui::form::list::{Rearrange, add_menu, rows};
use crate::gui::form::{Look, NARROW, keep_together, remaining};
use crate::gui::widgets;

pub(crate) fn show(form: &mut BookForm, ui: &mut Ui) {
    widgets::hint(
        ui,
        "Rules for the whole book: counters such as arrows or time, events that happen in every scene such as a poison, and things that the player uses at will such as potions.",
    );
    let used = &NamesInUse::of(form.module, Sort::Quantity);
    form.file(ui, (RULES, "Edit the book's rules"), &form.module.common.rules, |form, ui, rules| {
        rows(form, ui, "Rule", rules, |form, ui, index, entry| {
            form.at_piece(index);
            let card = widgets::card(ui).show(ui, |ui| {
                let asked = match entry {
                    Entry::Good(rule) => form.rule(ui, used, rule),
                    Entry::Broken(text) => form.broken(ui, text, index),
                };
                form.problems_at(ui, index..index + 1);
                asked
            });
            card.inner
        });
        if !form.extended() {
            widgets::hint(ui, "This book keeps to the classic format, which has no such rules. That can be changed in its settings.");
        } else if let Some(rule) = add_menu(form, ui, "Add a rule", offered) {
            rules.push(Entry::Good(rule));
            form.await_field(&format!("Rule {}", rules.len()));
        }
    });
}

fn offered(form: &BookForm) -> Vec<(Rule, String)> {
    let item = form.some_item();
    let use_up = Event {
        condition: Clause::Item { name: item.clone(), carried: true }.into(),
        actions: vec![Action::Lose(item)],
    };
    let poison = Event {
        condition: Clause::Mark { word: "Poisoned".into(), set: true }.into(),
        ..form.some_event()
    };
    vec![
        (Rule::Counter { name: "Counter".into(), start: 0, most: None }, "A counter".into()),
        (Rule::EveryScene(poison), "An event in every scene".into()),
        (
            Rule::AtWill { label: "Use it".into(), in_fights: false, event: use_up },
            "Something used at will".into(),
        ),
    ]
}

impl BookForm<'_> {
    fn rule(&mut self, ui: &mut Ui, used: &NamesInUse, rule: &mut Rule) -> Option<Rearrange> {
        match rule {
            Rule::Counter { name, start, most } => {
                let row = ui.horizontal(|ui| {
                    widgets::heading(ui, "Counter");
                    self.declared(ui, remaining(ui, 1), used, name);
                    self.row_menu(ui, |_, _| false)
                });
                ui.horizontal_wrapped(|ui| {
                    ui.label("Starts at");
                    self.number(ui, "start", start, COUNT);
                    keep_together(ui, 190.0);
                    ui.label("and is never above");
                    let show =
                        |most: &Option<i32>| most.map(|most| most.to_string()).unwrap_or_default();
                    let read = |text: &str| {
                        if text.trim().is_empty() {
                            Some(None)
                        } else {
                            text.trim().parse().ok().map(Some)
                        }
                    };
                    self.field(
                        ui,
                        Look::new("limit", NARROW + 16.0).empty_means("no limit"),
                        most,
                        show,
                        read,
                    );
                });
                row.inner
            }
            Rule::EveryScene(event) => {
                widgets::heading(ui, "On entering any scene");
                self.event(ui, event)
            }
            Rule::AtWill { label, in_fights, event } => {
                ui.horizontal(|ui| {
                    widgets::heading(ui, "At will");
                    self.words(
                        ui,
                        Look::new("label", remaining(ui, 0)).empty_means("What the player chooses"),
                        label,
                    );
                });
                let asked = self.event(ui, event);
                widgets::named(
                    ui.checkbox(in_fights, "During fights too"),
                    &self.name("during fights"),
                );
                asked
            }
        }
    }
}
