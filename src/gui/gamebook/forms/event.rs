//! Fields for events, which scenes, links, fights and the book's rules share.

use egui::{Margin, Ui};

use super::form::BookForm;
use super::names::Names;
use crate::files::is_picture;
use crate::gamebook::format::{Action, Amount, Change, Entry, Event, Events, Purpose, Target};
use crate::gui::form::list::{Rearrange, add_menu, rows};
use crate::gui::form::{Look, remaining};
use crate::gui::theme::space;
use crate::gui::widgets::{self, icon};

const BASE: &str = "base ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ActionKind {
    Find,
    Lose,
    Change(Change),
    Restore,
    Die,
    Win,
    LoseAll,
    Mark,
    Unmark,
    Goto,
    NoteHere,
    Learn,
    Picture,
}

const CLASSIC_KINDS: usize = 8;

menu_of!(ActionKind {
    Find => "Find",
    Lose => "Lose",
    Change(Change::Subtract) => "Lower",
    Change(Change::Add) => "Raise",
    Change(Change::Set) => "Set",
    Restore => "Restore",
    Die => "Die",
    Win => "Win",
    LoseAll => "Lose every item",
    Mark => "Mark codeword",
    Unmark => "Clear codeword",
    Goto => "Jump to",
    NoteHere => "Note this scene, to come back",
    Learn => "Learn reference",
    Picture => "Show picture",
});

impl ActionKind {
    fn of(action: &Action) -> Self {
        match action {
            Action::Find(_) => Self::Find,
            Action::Lose(_) => Self::Lose,
            Action::Change { change, .. } => Self::Change(*change),
            Action::Restore(_) => Self::Restore,
            Action::Die => Self::Die,
            Action::Win => Self::Win,
            Action::LoseAll => Self::LoseAll,
            Action::Mark(_) => Self::Mark,
            Action::Unmark(_) => Self::Unmark,
            Action::Goto(_) => Self::Goto,
            Action::NoteHere => Self::NoteHere,
            Action::Learn { .. } => Self::Learn,
            Action::Picture(_) => Self::Picture,
        }
    }

    fn offered(form: &BookForm) -> Vec<(Self, String)> {
        let mut kinds: Vec<_> =
            Self::ALL.iter().map(|kind| (*kind, kind.label().to_owned())).collect();
        kinds.insert(CLASSIC_KINDS, (Self::Die, String::new()));
        kinds.truncate(if form.extended() { kinds.len() } else { CLASSIC_KINDS });
        kinds
    }

    /// An action of this kind, which keeps what it can of `old`.
    pub(crate) fn make(self, form: &BookForm, old: Option<&Action>) -> Action {
        let life = || form.module.player().name_of(Purpose::Life).unwrap_or("Vigour").to_owned();
        let scene = || form.editor.outline().free_numbers().next().unwrap_or_default();
        match (self, old) {
            (Self::Find, Some(Action::Lose(item))) => Action::Find(item.clone()),
            (Self::Lose, Some(Action::Find(item))) => Action::Lose(item.clone()),
            (Self::Mark, Some(Action::Unmark(word))) => Action::Mark(word.clone()),
            (Self::Unmark, Some(Action::Mark(word))) => Action::Unmark(word.clone()),
            (Self::Change(change), Some(Action::Change { quantity, base, amount, .. })) => {
                let amount =
                    if amount.dice == 0 { Amount::fixed(amount.plus.abs()) } else { *amount };
                Action::Change { quantity: quantity.clone(), base: *base, change, amount }
            }
            (Self::Change(change), _) => {
                Action::Change { quantity: life(), base: false, change, amount: Amount::fixed(1) }
            }
            (Self::Find, _) => Action::Find(form.some_item()),
            (Self::Lose, _) => Action::Lose(form.some_item()),
            (Self::Mark, _) => Action::Mark("Codeword".into()),
            (Self::Unmark, _) => Action::Unmark("Codeword".into()),
            (Self::Restore, _) => Action::Restore(life()),
            (Self::Die, _) => Action::Die,
            (Self::Win, _) => Action::Win,
            (Self::LoseAll, _) => Action::LoseAll,
            (Self::Goto, _) => Action::Goto(Target::Scene(scene())),
            (Self::NoteHere, _) => Action::NoteHere,
            (Self::Learn, _) => Action::Learn { reference: "Password".into(), scene: scene() },
            (Self::Picture, _) => {
                let pictures = form
                    .editor
                    .workspace
                    .files()
                    .iter()
                    .map(|(name, _)| name)
                    .filter(|n| is_picture(n));
                Action::Picture(pictures.min().unwrap_or("picture.png").into())
            }
        }
    }
}

impl BookForm<'_> {
    /// A small loss of life, to start a new effect with.
    pub(crate) fn some_event(&self) -> Event {
        ActionKind::Change(Change::Subtract).make(self, None).into()
    }

    fn action(&mut self, ui: &mut Ui, action: &mut Action) {
        let kind = ActionKind::of(action);
        if let Some(kind) = self.pick(ui, "kind", (&kind, kind.label()), ActionKind::offered) {
            *action = kind.make(self, Some(action));
            return self.await_field("");
        }
        let wide = |name| Look::new(name, remaining(ui, 1));
        match action {
            Action::Find(item) | Action::Lose(item) => {
                self.named(ui, wide("item"), Names::Items, item)
            }
            Action::Mark(word) | Action::Unmark(word) => {
                self.named(ui, wide("codeword"), Names::Codewords, word)
            }
            Action::Picture(file) => self.named(ui, wide("picture"), Names::Pictures, file),
            Action::Restore(statistic) => {
                self.pick_name(ui, "statistic", statistic, BookForm::statistics)
            }
            Action::Change { quantity, base, change, amount } => {
                let mut name = format!("{}{quantity}", if *base { BASE } else { "" });
                self.pick_name(ui, "statistic", &mut name, |form| {
                    let bases = form.statistics().into_iter().map(|name| format!("{BASE}{name}"));
                    form.quantities(&["gold", "score"]).into_iter().chain(bases).collect()
                });
                (*base, *quantity) =
                    (name.starts_with(BASE), name.strip_prefix(BASE).unwrap_or(&name).into());
                ui.label(if *change == Change::Set { "to" } else { "by" });
                self.amount(ui, "amount", amount);
            }
            Action::Goto(target) => self.target(ui, "target", target),
            Action::Learn { reference, scene } => {
                self.named(ui, Look::new("reference", 90.0), Names::References, reference);
                ui.label("is");
                self.named(ui, Look::new("scene", 56.0), Names::Scenes, scene);
            }
            Action::Die | Action::Win | Action::LoseAll | Action::NoteHere => {}
        }
    }

    /// An event's conditions and actions. The first action's row carries the menu.
    pub(crate) fn event(&mut self, ui: &mut Ui, event: &mut Event) -> Option<Rearrange> {
        self.once_mark(ui, &mut event.condition);
        self.clauses(ui, &mut event.condition.clauses);
        let indent = if event.condition.is_always() { 0 } else { space::MEDIUM as i8 };
        let mut further = event.actions.split_off(1.min(event.actions.len()));
        let frame = egui::Frame::new().inner_margin(Margin { left: indent, ..Margin::ZERO });
        let asked = frame.show(ui, |ui| {
            let row = ui.horizontal_wrapped(|ui| {
                event.actions.iter_mut().for_each(|action| self.action(ui, action));
                self.row_menu(ui, |form, ui| {
                    form.extended() && {
                        let changed = form.condition_items(ui, &mut event.condition);
                        let add = widgets::button(ui, icon::PLUS, "And also…").clicked();
                        further
                            .extend(add.then(|| form.some_event().actions).into_iter().flatten());
                        ui.separator();
                        changed || add
                    }
                })
            });
            rows(self, ui, "and", &mut further, |form, ui, _, action| {
                ui.horizontal_wrapped(|ui| {
                    ui.label("and");
                    form.action(ui, action);
                    form.delete_button(ui)
                })
                .inner
            });
            row.inner
        });
        event.actions.append(&mut further);
        asked.inner
    }
}

pub(super) fn events(form: &mut BookForm, ui: &mut Ui, events: &mut Events) {
    rows(form, ui, "Event", events, |form, ui, index, entry| {
        form.at_piece(index);
        let asked = match entry {
            Entry::Broken(text) => form.broken(ui, text, index),
            Entry::Good(event) => {
                let is_plain = event.condition.is_always() && event.actions.len() == 1;
                let frame = if is_plain { egui::Frame::NONE } else { widgets::card(ui) };
                frame.show(ui, |ui| form.event(ui, event)).inner
            }
        };
        form.problems_at(ui, index..index + 1);
        asked
    });
    if let Some(kind) = add_menu(form, ui, "Add an event", ActionKind::offered) {
        events.push(Entry::Good(kind.make(form, None).into()));
        form.await_field(&format!("Event {}", events.len()));
    }
}
