//! Fields for conditions, which links, events and fights share.

use egui::Ui;

use super::form::{ANY, BookForm};
use super::names::Names;
use crate::gamebook::format::{
    Clause, Comparison, Condition, FOE, FOES, ITEM_COUNT, Modifier, NOTHING, Operand, ROLL, ROUND,
    WOUNDS,
};
use crate::gui::form::list::{Rearrange, rows};
use crate::gui::form::{Look, NARROW, remaining};
use crate::gui::theme::space;
use crate::gui::widgets::{self, icon};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ClauseKind {
    Item(bool),
    Mark(bool),
    Compare,
    Visited(bool),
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
    Visited(true) => "If been to scene",
    Visited(false) => "If not been to scene",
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
            Clause::Visited { has, .. } => Self::Visited(*has),
            Clause::Any(all) => all.first().map_or(Self::Compare, Self::of),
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
            (Self::Visited(has), Some(Clause::Visited { scene, .. })) => {
                Clause::Visited { scene: scene.clone(), has }
            }
            (Self::Visited(has), _) => Clause::Visited {
                scene: form.editor.page.scene().unwrap_or(&form.module.settings().start).into(),
                has,
            },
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

    /// What an event can add to or take from, besides the statistics and counters.
    pub(crate) fn amounts(&self) -> Vec<String> {
        let many =
            self.module.declared_items().filter(|name| self.module.common.vocabulary.counts(name));
        let mut all = self.quantities(&["gold", "score"]);
        all.extend(many.map(String::from));
        all
    }

    /// The sorts of items, and all items together.
    pub(crate) fn sorts(&self) -> Vec<String> {
        self.module.sorts().map(|(name, ..)| name).chain([ITEM_COUNT]).map(String::from).collect()
    }

    /// A drop-down list of quantities, with those that the engine keeps in plain words.
    pub(crate) fn pick_quantity(
        &mut self,
        ui: &mut Ui,
        name: &str,
        value: &mut String,
        names: impl FnOnce(&Self) -> Vec<String>,
    ) {
        let book = self.module;
        let words = |name: &str| {
            let kept = [
                (ROLL, "the last roll"),
                (ROUND, "the round"),
                (WOUNDS, "rounds lost"),
                (FOES, "foes standing"),
                (FOE, "the foe's life"),
            ];
            kept.iter()
                .find(|(own, _)| book.means(name, own))
                .map_or(name, |(_, words)| words)
                .to_owned()
        };
        let options =
            |form: &Self| names(form).into_iter().map(|own| (own.clone(), words(&own))).collect();
        if let Some(picked) = self.pick(ui, name, (&value.clone(), &words(value)), options) {
            *value = picked;
        }
    }

    pub(crate) fn operand(&mut self, ui: &mut Ui, with: &mut Operand) {
        let width = if matches!(with, Operand::Number(_)) {
            NARROW - 8.0
        } else {
            (8.0 * with.to_string().chars().count() as f32).clamp(2.0 * NARROW, 4.0 * NARROW)
        };
        self.field(ui, Look::new("value", width), with, Operand::to_string, Operand::from_text)
            .on_hover_text("A number, or a name such as gold, roll or base Stamina");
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
                self.pick_quantity(ui, "number", quantity, |form| {
                    [
                        form.amounts(),
                        form.sorts(),
                        [ROLL, ROUND, WOUNDS, FOES, FOE].map(String::from).into(),
                    ]
                    .concat()
                });
                let options = |_: &Self| Comparison::ALL.map(|c| (c, c.words().to_owned())).into();
                if let Some(picked) =
                    self.pick(ui, "comparison", (comparison, comparison.words()), options)
                {
                    *comparison = picked;
                }
                self.operand(ui, with);
            }
            Clause::Visited { scene, .. } => {
                self.named(ui, Look::new("scene", 78.0), Names::Scenes, scene)
            }
            Clause::Any(_) => {}
        }
    }

    /// A clause's kind and its fields.
    pub(crate) fn clause(&mut self, ui: &mut Ui, clause: &mut Clause, buttons: u8) {
        let kind = ClauseKind::of(clause);
        let options = |_: &BookForm| {
            ClauseKind::ALL.iter().map(|kind| (*kind, kind.label().to_owned())).collect()
        };
        let label = if kind == ClauseKind::Compare { "If" } else { kind.label() };
        match self.pick(ui, "kind", (&kind, label), options) {
            Some(kind) => {
                *clause = kind.make(self, Some(clause));
                self.await_next_field();
            }
            None => self.clause_fields(ui, clause, buttons),
        }
    }

    /// One row for each clause, and one more for each of its alternatives.
    pub(crate) fn clauses(&mut self, ui: &mut Ui, clauses: &mut Vec<Clause>) {
        rows(self, ui, "condition", clauses, |form, ui, _, clause| {
            let mut all = clause.alternatives().to_vec();
            let mut others = all.split_off(1);
            let row = ui.horizontal_wrapped(|ui| {
                form.clause(ui, &mut all[0], 2);
                let button = widgets::icon_button(ui, icon::ARROWS_SPLIT, "Or something else");
                if widgets::named(button, &form.name("add an alternative")).clicked() {
                    others.push(ClauseKind::of(&all[0]).make(form, None));
                    form.await_field(&format!("or {}", others.len()));
                }
                form.delete_button(ui)
            });
            rows(form, ui, "or", &mut others, |form, ui, _, other| {
                let row = ui.horizontal_wrapped(|ui| {
                    ui.add_space(space::MEDIUM);
                    ui.label("or");
                    form.clause(ui, other, 1);
                    form.delete_button(ui)
                });
                row.inner
            });
            all.retain(|_| row.inner.is_none());
            all.append(&mut others);
            match all.len() {
                0 => return row.inner,
                1 => *clause = all.remove(0),
                _ => *clause = Clause::Any(all),
            }
            None
        });
    }

    /// A number that is added to a roll, and its conditions.
    pub(crate) fn modifier(&mut self, ui: &mut Ui, modifier: &mut Modifier) -> Option<Rearrange> {
        let row = ui.horizontal_wrapped(|ui| {
            ui.label("Add to the roll");
            self.number(ui, "amount", &mut modifier.by, ANY);
            self.row_menu(ui, |form, ui| form.add_clause_item(ui, &mut modifier.when))
        });
        self.clauses(ui, &mut modifier.when);
        row.inner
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
