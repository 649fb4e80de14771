//! Fields for conditions, which links, events and fights share.

use egui::Ui;

use super::form::BookForm;
use super::names::Names;
use crate::gamebook::format::{Clause, Comparison, Condition, NOTHING, Operand, is_quantity_name};
use crate::gui::form::list::rows;
use crate::gui::form::{Look, NARROW, remaining};
use crate::gui::widgets::{self, icon};
use crate::text::squeeze;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ClauseKind {
    Item(bool),
    Mark(bool),
    Compare,
    Wielding(bool),
    Unarmed(bool),
}

// The only classic one comes first.
menu_of!(ClauseKind {
    Item(true) => "If carrying",
    Item(false) => "If not carrying",
    Mark(true) => "If codeword",
    Mark(false) => "If no codeword",
    Compare => "If a number",
    Wielding(true) => "If wielding",
    Wielding(false) => "If not wielding",
    Unarmed(true) => "If unarmed",
    Unarmed(false) => "If armed",
});

impl ClauseKind {
    pub(crate) fn of(clause: &Clause) -> Self {
        match clause {
            Clause::Item { carried, .. } => Self::Item(*carried),
            Clause::Mark { set, .. } => Self::Mark(*set),
            Clause::Compare { .. } => Self::Compare,
            Clause::Wielding { name, held } if name == NOTHING => Self::Unarmed(*held),
            Clause::Wielding { held, .. } => Self::Wielding(*held),
        }
    }

    /// A clause of this kind, which keeps `old`'s name where that fits.
    pub(crate) fn make(self, form: &BookForm, old: Option<&Clause>) -> Clause {
        let item = || match old {
            Some(Clause::Item { name, .. } | Clause::Wielding { name, .. }) if name != NOTHING => {
                name.clone()
            }
            _ => form.some_item(),
        };
        match (self, old) {
            (Self::Item(carried), _) => Clause::Item { name: item(), carried },
            (Self::Mark(set), Some(Clause::Mark { word, .. })) => {
                Clause::Mark { word: word.clone(), set }
            }
            (Self::Mark(set), _) => Clause::Mark { word: "Codeword".into(), set },
            (Self::Wielding(held), _) => Clause::Wielding { name: item(), held },
            (Self::Unarmed(held), _) => Clause::Wielding { name: NOTHING.into(), held },
            (Self::Compare, _) => Clause::Compare {
                quantity: "gold".into(),
                comparison: Comparison::AtLeast,
                with: Operand::Number(1),
            },
        }
    }
}

impl BookForm<'_> {
    /// A name to start a new item field with.
    pub(crate) fn some_item(&self) -> String {
        self.module.declared_items().next().unwrap_or("Item").to_owned()
    }

    pub(crate) fn statistics(&self) -> Vec<String> {
        self.module.player().statistics.iter().map(|statistic| statistic.name.clone()).collect()
    }

    /// The statistics and counters, and then `others`.
    pub(crate) fn quantities(&self, others: &[&str]) -> Vec<String> {
        let rest = self.module.counters().chain(others.iter().copied()).map(String::from);
        self.statistics().into_iter().chain(rest).collect()
    }

    /// The fields that follow a clause's kind, with room left for `buttons`.
    pub(crate) fn clause_fields(&mut self, ui: &mut Ui, clause: &mut Clause, buttons: u8) {
        let wide = |name| Look::new(name, remaining(ui, buttons));
        match clause {
            Clause::Wielding { name, .. } if name == NOTHING => {}
            Clause::Item { name, .. } => self.named(ui, wide("item"), Names::Items, name),
            Clause::Wielding { name, .. } => self.named(ui, wide("weapon"), Names::Weapons, name),
            Clause::Mark { word, .. } => self.named(ui, wide("codeword"), Names::Codewords, word),
            Clause::Compare { quantity, comparison, with } => {
                self.pick_name(ui, "number", quantity, |form| {
                    form.quantities(&["gold", "score", "items"])
                });
                let options = |_: &Self| Comparison::ALL.map(|c| (c, c.words().to_owned())).into();
                if let Some(picked) =
                    self.pick(ui, "comparison", (comparison, comparison.words()), options)
                {
                    *comparison = picked;
                }
                let read = |text: &str| {
                    let name = is_quantity_name(text).then(|| Operand::Quantity(squeeze(text)));
                    text.trim().parse().ok().map(Operand::Number).or(name)
                };
                let width =
                    if matches!(with, Operand::Number(_)) { NARROW - 8.0 } else { 2.0 * NARROW };
                self.field(ui, Look::new("value", width), with, Operand::to_string, read)
                    .on_hover_text("A number, or the name of a statistic or counter");
            }
        }
    }

    /// One row for each clause.
    pub(crate) fn clauses(&mut self, ui: &mut Ui, clauses: &mut Vec<Clause>) {
        rows(self, ui, "condition", clauses, |form, ui, _, clause| {
            ui.horizontal_wrapped(|ui| {
                let kind = ClauseKind::of(clause);
                let options = |_: &BookForm| {
                    ClauseKind::ALL.iter().map(|kind| (*kind, kind.label().to_owned())).collect()
                };
                let label = if kind == ClauseKind::Compare { "If" } else { kind.label() };
                if let Some(kind) = form.pick(ui, "kind", (&kind, label), options) {
                    *clause = kind.make(form, Some(clause));
                    form.await_field("");
                    return None;
                }
                form.clause_fields(ui, clause, 1);
                form.delete_button(ui)
            })
            .inner
        });
    }

    pub(crate) fn once_mark(&self, ui: &mut Ui, condition: &mut Condition) {
        if condition.once {
            widgets::named(
                ui.checkbox(&mut condition.once, "Only once in a game"),
                &self.name("only once"),
            );
        }
    }

    pub(crate) fn add_clause_item(&mut self, ui: &mut Ui, clauses: &mut Vec<Clause>) -> bool {
        let add = widgets::button(ui, icon::QUESTION, "Add a condition").clicked();
        if add {
            clauses.push(ClauseKind::Item(true).make(self, None));
        }
        add
    }

    /// The items of a row's menu that add to its condition.
    pub(crate) fn condition_items(&mut self, ui: &mut Ui, condition: &mut Condition) -> bool {
        let add = self.add_clause_item(ui, &mut condition.clauses);
        let once =
            !condition.once && widgets::button(ui, icon::NUMBER_CIRCLE_ONE, "Only once").clicked();
        condition.once |= once;
        add || once
    }
}
