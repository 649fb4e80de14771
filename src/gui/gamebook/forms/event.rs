//! Fields for events, which scenes, links, fights and the book's rules share.

use egui::{Margin, Ui};

use super::form::{ANY, BookForm};
use super::names::Names;
use crate::files::is_picture;
use crate::gamebook::format::{
    Action, Amount, Change, Entry, Event, Events, FOE, Operand, Operation, Purpose, ROLL, Role,
    Target,
};
use crate::gui::form::list::{Rearrange, add_menu, rows};
use crate::gui::form::{Look, keep_together, remaining};
use crate::gui::theme::space;
use crate::gui::widgets::{self, icon};
use crate::play::Die;
use crate::text::{same_name, squeeze};

pub(super) const EAT: &str = "Eat a meal";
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
    LearnOffset,
    Roll,
    LoseSome,
    LoseSort,
    Calculate,
    Do,
    Nothing,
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
    LoseSort => "Lose all of a sort",
    LoseSome => "Lose some, by choice",
    Roll => "Roll dice",
    Calculate => "Calculate",
    Do => "Do a routine",
    Mark => "Mark codeword",
    Unmark => "Clear codeword",
    Goto => "Jump to",
    NoteHere => "Note this scene, to come back",
    Learn => "Learn reference",
    LearnOffset => "Learn to add to a scene's number",
    Picture => "Show picture",
    Nothing => "Nothing happens",
});

impl ActionKind {
    fn of(form: &BookForm, action: &Action) -> Self {
        let is_sort = |name| form.sorts().iter().any(|own| same_name(own, name));
        match action {
            Action::Change { quantity, base: false, change: Change::Set, .. }
                if form.module.means(quantity, ROLL) =>
            {
                Self::Roll
            }
            Action::Change { quantity, base: false, change: Change::Subtract, .. }
                if is_sort(quantity) =>
            {
                Self::LoseSome
            }
            Action::Change { quantity, base: false, change: Change::Set, amount }
                if is_sort(quantity) && *amount == Amount::default() =>
            {
                Self::LoseSort
            }
            Action::Calculate { .. } => Self::Calculate,
            Action::LearnOffset { .. } => Self::LearnOffset,
            Action::Do(_) => Self::Do,
            Action::Nothing => Self::Nothing,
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
            (Self::Roll, _) => Action::roll(Amount::rolled(form.usual_die().times(1), 0)),
            (Self::LoseSome | Self::LoseSort, _) => {
                let (change, number) =
                    if self == Self::LoseSome { (Change::Subtract, 1) } else { (Change::Set, 0) };
                Action::Change {
                    quantity: form.sorts().remove(0),
                    base: false,
                    change,
                    amount: Amount::fixed(number),
                }
            }
            (Self::Calculate, _) => Action::Calculate {
                quantity: "gold".into(),
                base: false,
                operation: Operation::Change(Change::Add),
                with: Operand::Quantity(ROLL.into()),
            },
            (Self::LearnOffset, _) => {
                Action::LearnOffset { reference: "Secret".into(), by: 30, cue: String::new() }
            }
            (Self::Do, _) => Action::Do(form.routines().next().unwrap_or(EAT).into()),
            (Self::Nothing, _) => Action::Nothing,
            (Self::Change(change), Some(old @ Action::Change { quantity, base, amount, .. }))
                if matches!(Self::of(form, old), Self::Change(_)) =>
            {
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
                    .filter(|n| is_picture(n) && !crate::files::is_editors_file(n));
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

    /// The die that the book's table or its first statistic rolls.
    pub(crate) fn usual_die(&self) -> Die {
        let first = self.module.player().statistics.first().map(|own| own.start.die);
        self.module.results().map(|table| table.dice.die).or(first).unwrap_or_default()
    }

    pub(crate) fn routines(&self) -> impl Iterator<Item = &str> {
        let all =
            self.module.common.rules.mentions.iter().filter(|own| own.role == Role::RoutineDefined);
        all.map(|own| &*own.name)
    }

    /// What an event changes: a quantity, a base, or one of those `kept` by the engine.
    fn changed(&mut self, ui: &mut Ui, (quantity, base): (&mut String, &mut bool), kept: &[&str]) {
        let mut name = format!("{}{quantity}", if *base { BASE } else { "" });
        self.pick_quantity(ui, "statistic", &mut name, |form| {
            let limited =
                form.module.sorts().filter_map(|(name, most, _)| most.map(|_| name.to_owned()));
            let bases =
                form.statistics().into_iter().chain(limited).map(|name| format!("{BASE}{name}"));
            let kept = kept.iter().filter(|_| form.extended()).map(|own| own.to_string());
            form.amounts().into_iter().chain(bases).chain(kept).collect()
        });
        (*base, *quantity) =
            (name.starts_with(BASE), name.strip_prefix(BASE).unwrap_or(&name).into());
    }

    fn action(&mut self, ui: &mut Ui, action: &mut Action) {
        let kind = ActionKind::of(self, action);
        if let Some(kind) = self.pick(ui, "kind", (&kind, kind.label()), ActionKind::offered) {
            *action = kind.make(self, Some(action));
            return self.await_next_field();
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
            Action::Change { amount, .. } if kind == ActionKind::Roll => {
                self.amount(ui, "amount", amount)
            }
            Action::Change { quantity, amount, .. }
                if matches!(kind, ActionKind::LoseSome | ActionKind::LoseSort) =>
            {
                if kind == ActionKind::LoseSome {
                    self.amount(ui, "amount", amount);
                    ui.label("of");
                }
                self.pick_name(ui, "sort", quantity, BookForm::sorts);
            }
            Action::Change { quantity, base, change, amount } => {
                self.changed(ui, (quantity, base), &[ROLL, FOE]);
                ui.label(if *change == Change::Set { "to" } else { "by" });
                self.amount(ui, "amount", amount);
            }
            Action::Calculate { quantity, base, operation, with } => {
                self.changed(ui, (quantity, base), &[ROLL]);
                let words = |own: Operation| {
                    ["plus", "minus", "becomes", "times", "divided by"]
                        [Operation::ALL.iter().position(|all| *all == own).unwrap_or(0)]
                };
                let options =
                    |_: &Self| Operation::ALL.map(|own| (own, words(own).to_owned())).into();
                *operation = self
                    .pick(ui, "operation", (operation, words(*operation)), options)
                    .unwrap_or(*operation);
                self.operand(ui, with);
                // By a plain number, that is an ordinary change.
                if let (Operation::Change(change), Operand::Number(number)) = (*operation, &*with) {
                    *action = Action::Change {
                        quantity: quantity.clone(),
                        base: *base,
                        change,
                        amount: Amount::fixed(*number),
                    };
                }
            }
            Action::LearnOffset { reference, by, cue } => {
                self.named(ui, Look::new("reference", 90.0), Names::References, reference);
                keep_together(ui, 100.0);
                ui.label("adds");
                self.number(ui, "offset", by, ANY);
                keep_together(ui, 240.0);
                ui.label("where it says");
                self.field(
                    ui,
                    Look::new("cue", remaining(ui, 1)).empty_means("any words"),
                    cue,
                    String::clone,
                    |text| Some(squeeze(text)),
                );
            }
            Action::Do(name) => self.named(ui, wide("routine"), Names::Routines, name),
            Action::Goto(target) => self.target(ui, "target", target),
            Action::Learn { reference, scene } => {
                self.named(ui, Look::new("reference", 90.0), Names::References, reference);
                ui.label("is");
                self.named(ui, Look::new("scene", 56.0), Names::Scenes, scene);
            }
            Action::Die | Action::Win | Action::LoseAll | Action::NoteHere | Action::Nothing => {}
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
