//! The form for `turnto.rules`. The pages for the character and the things show their share of it.

use egui::Ui;
use rustc_hash::FxHashSet;

use super::event::EAT;
use super::form::{ANY, BookForm, COUNT};
use super::names::Names;
use super::{fight_rule, results};
use crate::gamebook::format::{
    Action, Adjustment, Amount, Change, Clause, Entry, Event, Fight, FightRule, Held, MOST_CHOSEN,
    Modifier, RULES, Rule, Target,
};
use crate::gamebook::refactor::{NamesInUse, Sort};
use crate::gui::form::list::{Rearrange, add_menu, rows};
use crate::gui::form::{Look, NARROW, keep_together, remaining};
use crate::gui::widgets;
use crate::text::{fold, same_name, squeeze};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Character,
    Things,
    Play,
}

impl Topic {
    fn of(rule: &Rule) -> Self {
        match rule {
            Rule::AtStart(_) | Rule::Choose { .. } | Rule::Option { .. } => Self::Character,
            Rule::Many(_) | Rule::Sort { .. } | Rule::MostGold(_) | Rule::While { .. } => {
                Self::Things
            }
            Rule::Counter { .. }
            | Rule::EveryScene(_)
            | Rule::AtWill { .. }
            | Rule::EveryFight(_)
            | Rule::EveryTest { .. }
            | Rule::Routine { .. } => Self::Play,
        }
    }
}

pub(crate) fn show(form: &mut BookForm, ui: &mut Ui) {
    widgets::hint(
        ui,
        "Rules for the whole book: counters such as time, a poison that works in every scene, a \
        potion used at will, a curse on every fight, or what happens at each meal.",
    );
    list(form, ui, None);
    results::show(form, ui);
}

pub(super) fn topic(form: &mut BookForm, ui: &mut Ui, topic: Topic) {
    if form.extended() {
        widgets::section(
            ui,
            if topic == Topic::Character {
                "Chosen and rolled at the start"
            } else {
                "Limits, numbers and bonuses"
            },
        );
        list(form, ui, Some(topic));
    }
}

fn list(form: &mut BookForm, ui: &mut Ui, topic: Option<Topic>) {
    let used = &NamesInUse::of(form.module, Sort::Quantity);
    let is_shown = |rule: Option<&Rule>| topic.is_none() || rule.map(Topic::of) == topic;
    form.file(ui, (RULES, "Edit the book's rules"), &form.module.common.rules, |form, ui, rules| {
        rows(form, ui, "Rule", rules, |form, ui, index, entry| {
            if !is_shown(entry.good()) {
                return None;
            }
            form.at_piece(index);
            let card = widgets::card(ui).show(ui, |ui| {
                ui.set_min_width(ui.available_width());
                let asked = match entry {
                    Entry::Good(rule) => form.rule(ui, used, rule),
                    Entry::Broken(text) => form.broken(ui, text, index),
                };
                form.problems_at(ui, index..index + 1);
                asked
            });
            card.inner
        });
        form.keep_problems(|_| topic.is_none());
        let options = |form: &BookForm| offered(form).into_iter().filter(|(own, _)| is_shown(own.first())).collect();
        if !form.extended() {
            widgets::hint(ui, "This book keeps to the classic format, which has no such rules. That can be changed in its settings.");
        } else if let Some(new) = add_menu(form, ui, "Add a rule", options) {
            form.await_field(&format!("Rule {}", rules.len() + 1));
            rules.extend(new.into_iter().map(Entry::Good));
        }
    });
}

/// What can be added, each as the lines that it takes.
fn offered(form: &BookForm) -> Vec<(Vec<Rule>, String)> {
    let item = form.some_item();
    let when = |clause: Clause, action| Event { condition: clause.into(), actions: vec![action] };
    let marked = |word: &str| Clause::Mark { word: word.into(), set: true };
    let use_up =
        when(Clause::Item { name: item.clone(), carried: true }, Action::Lose(item.clone()));
    let poison = Event { condition: marked("Poisoned").into(), ..form.some_event() };
    let option =
        |name: &str| Rule::Option { label: name.into(), event: Action::Mark(name.into()).into() };
    let meal = [when(marked("Hunting"), Action::Nothing), use_up.clone(), form.some_event()];
    let purse = Action::Change {
        quantity: "gold".into(),
        base: false,
        change: Change::Add,
        amount: Amount::rolled(form.usual_die().times(1), 0),
    };
    let statistic = form.statistics().into_iter().next().unwrap_or_default();
    let curse = Modifier { by: 1, when: vec![marked("Cursed")] };
    let mut all = vec![
        (vec![Rule::Counter { name: "Counter".into(), start: 0, most: None }], "A counter"),
        (vec![Rule::EveryScene(poison)], "An event in every scene"),
        (
            vec![Rule::AtWill { label: "Use it".into(), in_fights: false, event: use_up }],
            "Something used at will",
        ),
        (
            vec![Rule::EveryFight(FightRule::Adjust {
                what: Adjustment::Modifier,
                by: -1,
                when: curse.when.clone(),
            })],
            "A rule for every fight",
        ),
        (vec![Rule::EveryTest { quantity: None, modifier: curse }], "A modifier on every test"),
        (
            meal.map(|event| Rule::Routine { name: EAT.into(), event }).into(),
            "What happens at a meal",
        ),
        (
            vec![Rule::Routine {
                name: form.routines().last().unwrap_or("Rest").into(),
                event: form.some_event(),
            }],
            "A line of a routine",
        ),
        (
            vec![
                Rule::Choose { count: 1, title: "skills".into() },
                option("Climbing"),
                option("Healing"),
            ],
            "A choice at the start",
        ),
        (vec![Rule::AtStart(purse.into())], "Something rolled or given at the start"),
        (
            vec![Rule::Sort { name: "Pack".into(), most: Some(8), members: Vec::new() }],
            "A sort of items, with a limit",
        ),
        (vec![Rule::Many(item.clone())], "Several of one item"),
        (vec![Rule::While { held: Held::Item(item), statistic, by: 1 }], "A bonus while held"),
        (vec![Rule::MostGold(50)], "A limit on gold"),
    ];
    if form.module.good_rules().any(|rule| matches!(rule, Rule::Choose { .. })) {
        all.insert(8, (vec![option("Tracking")], "Another option in the last choice"));
    }
    all.into_iter().map(|(rules, words)| (rules, words.into())).collect()
}

impl BookForm<'_> {
    fn limit(&mut self, ui: &mut Ui, most: &mut Option<i32>) {
        let show = |most: &Option<i32>| most.map(|most| most.to_string()).unwrap_or_default();
        let read = |text: &str| {
            if text.trim().is_empty() { Some(None) } else { text.trim().parse().ok().map(Some) }
        };
        self.field(ui, Look::new("limit", NARROW + 16.0).empty_means("no limit"), most, show, read);
    }

    /// A rule's first row: its heading, its fields and its menu.
    fn headed(
        &mut self,
        ui: &mut Ui,
        heading: &str,
        fields: impl FnOnce(&mut Self, &mut Ui),
    ) -> Option<Rearrange> {
        let row = ui.horizontal_wrapped(|ui| {
            widgets::heading(ui, heading);
            fields(self, ui);
            self.row_menu(ui, |_, _| false)
        });
        row.inner
    }

    /// A heading and a name above an event.
    fn named_event(
        &mut self,
        ui: &mut Ui,
        [heading, field]: [&str; 2],
        name: &mut String,
        event: &mut Event,
    ) -> Option<Rearrange> {
        ui.horizontal(|ui| {
            widgets::heading(ui, heading);
            self.words(ui, Look::new(field, remaining(ui, 0)), name);
        });
        self.event(ui, event)
    }

    /// A box to tick for each item.
    fn members(&mut self, ui: &mut Ui, members: &mut Vec<String>) {
        let mut seen = FxHashSet::default();
        let known = self.module.declared_items().map(String::from).chain(members.clone());
        let known: Vec<_> = known.filter(|name| seen.insert(fold(name).into_owned())).collect();
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for name in known {
                let mut is_in = members.iter().any(|own| same_name(own, &name));
                if widgets::named(
                    ui.checkbox(&mut is_in, &name),
                    &self.name(&format!("holds {name}")),
                )
                .changed()
                {
                    members.retain(|own| !same_name(own, &name));
                    members.extend(is_in.then_some(name));
                }
            }
        });
    }

    fn bonus(&mut self, ui: &mut Ui, held: &mut Held) {
        let is_item = matches!(held, Held::Item(_));
        let words = |is_item| if is_item { "carrying" } else { "codeword" };
        let options = |_: &Self| [true, false].map(|own| (own, words(own).to_owned())).into();
        match (self.pick(ui, "kind", (&is_item, words(is_item)), options), &mut *held) {
            (Some(true), _) => *held = Held::Item(self.some_item()),
            (Some(false), _) => *held = Held::Codeword("Cursed".into()),
            (None, Held::Item(name)) => {
                self.named(ui, Look::new("item", remaining(ui, 1)), Names::Items, name)
            }
            (None, Held::Codeword(word)) => {
                self.named(ui, Look::new("codeword", remaining(ui, 1)), Names::Codewords, word)
            }
        }
    }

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
                    self.limit(ui, most);
                });
                row.inner
            }
            Rule::AtStart(event) => {
                widgets::heading(ui, "At the start");
                self.event(ui, event)
            }
            Rule::Choose { count, title } => self.headed(ui, "The player chooses", |form, ui| {
                form.number(ui, "count", count, 1..=MOST_CHOSEN);
                form.field(
                    ui,
                    Look::new("title", remaining(ui, 1)).empty_means("such as skills"),
                    title,
                    String::clone,
                    |text| Some(squeeze(text)),
                );
            }),
            Rule::Option { label, event } => {
                let before = label.clone();
                let asked = self.named_event(ui, ["Option", "label"], label, event);
                // A skill's name need be typed only once.
                if let [Action::Mark(word)] = &mut event.actions[..]
                    && *word == before
                {
                    word.clone_from(label);
                }
                asked
            }
            Rule::Routine { name, event } => {
                let asked = self.named_event(ui, ["Routine", "name"], name, event);
                if event.condition.is_always() {
                    widgets::hint(
                        ui,
                        "“Do a routine” runs the first line of this name whose condition holds.",
                    );
                }
                asked
            }
            Rule::Many(item) => self.headed(ui, "Several of", |form, ui| {
                form.named(ui, Look::new("item", remaining(ui, 1)), Names::Items, item)
            }),
            Rule::MostGold(most) => self.headed(ui, "Gold is never above", |form, ui| {
                form.number(ui, "limit", most, COUNT)
            }),
            Rule::Sort { name, most, members } => {
                let asked = self.headed(ui, "Sort", |form, ui| {
                    form.declared(ui, (remaining(ui, 1) - 130.0).max(80.0), used, name);
                    ui.label("at most");
                    form.limit(ui, most);
                });
                self.members(ui, members);
                asked
            }
            Rule::While { held, statistic, by } => {
                let asked = self.headed(ui, "While", |form, ui| form.bonus(ui, held));
                ui.horizontal(|ui| {
                    ui.label("Add");
                    self.number(ui, "amount", by, ANY);
                    ui.label("to");
                    self.pick_name(ui, "statistic", statistic, BookForm::statistics);
                    ui.label("and its base");
                });
                asked
            }
            Rule::EveryFight(own) => {
                ui.horizontal(|ui| {
                    widgets::heading(ui, "In every fight");
                    let options = |form: &Self| {
                        let all = fight_rule::offered(
                            form,
                            &Fight::for_player(form.module.player(), Target::Win),
                        );
                        all.into_iter().filter(|(rule, _)| !rule.is_of_foes()).collect()
                    };
                    if let Some(picked) =
                        self.pick(ui, "rule", (&own.clone(), "Change the rule"), options)
                    {
                        *own = picked;
                    }
                });
                self.fight_rule(ui, own)
            }
            Rule::EveryTest { quantity, modifier } => {
                ui.horizontal(|ui| {
                    const ALL: &str = "anything";
                    widgets::heading(ui, "In every test of");
                    let mut name = quantity.clone().unwrap_or(ALL.into());
                    self.pick_name(ui, "statistic", &mut name, |form| form.quantities(&[ALL]));
                    *quantity = Some(name).filter(|name| name != ALL);
                });
                self.modifier(ui, modifier)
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
