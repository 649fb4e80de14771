//! The control for each sort of value that a record's field holds.

use egui::{Align, Label, Layout, Ui, vec2};

use crate::gui::form::{Form, Look, MOST_OFFERED, keep_together, list, remaining};
use crate::gui::theme::space;
use crate::gui::widgets::{self, icon};
use crate::kind::records::{Field, Record, Sort, Value};
use crate::kind::tabletop::{NotARoll, Roll};
use crate::text::{fold, same_name};

const LABEL_WIDTH: f32 = 140.0;
const NUMBER_WIDTH: f32 = 64.0;
const NAME_WIDTH: f32 = 200.0;
/// A longer table is completed as one types, rather than dropped down.
const LONGEST_MENU: usize = 60;
const NONE: &str = "(none)";

/// Whether its control is small enough to share a line.
fn is_short(sort: &Sort) -> bool {
    !matches!(sort, Sort::Prose | Sort::List { .. } | Sort::Group(_))
}

/// It keeps why its draft is refused, and which of the record's fields that is in.
pub(super) type RecordForm<'a> = Form<'a, (), Option<(usize, String)>>;

impl<'a> RecordForm<'a> {
    /// A field with its label and its help.
    pub(crate) fn labelled(&mut self, ui: &mut Ui, field: &Field, value: &mut Value) {
        let help = |ui: &mut Ui| {
            if !field.help.is_empty() {
                widgets::hint(ui, field.help);
            }
        };
        let is_inline = match field.sort {
            Sort::Group(fields) => fields.iter().all(|own| matches!(own.sort, Sort::Number(..))),
            sort => is_short(&sort),
        };
        if !is_inline {
            ui.label(field.label);
            help(ui);
            return self.control(ui, field.label, &field.sort, value);
        }
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(
                vec2(LABEL_WIDTH, space::ROW),
                Layout::top_down(Align::Min),
                |ui| {
                    ui.set_width(LABEL_WIDTH);
                    ui.add_space(space::TIGHT);
                    ui.add(Label::new(field.label).wrap());
                },
            );
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                self.control(ui, field.label, &field.sort, value);
                help(ui);
            });
        });
    }

    fn control(&mut self, ui: &mut Ui, name: &str, sort: &Sort, value: &mut Value) {
        match *sort {
            Sort::Line | Sort::Prose => {
                let look =
                    Look { is_tall: *sort == Sort::Prose, ..Look::new(name, remaining(ui, 0)) };
                self.field(ui, look, value, |value| value.text().into(), |text| Some(text.into()));
            }
            Sort::Number(least, most) => {
                let read = |text: &str| {
                    text.trim()
                        .parse::<i64>()
                        .ok()
                        .filter(|own| (least..=most).contains(own))
                        .map(Value::from)
                };
                let width = if most > 999_999 { NUMBER_WIDTH + space::LARGE } else { NUMBER_WIDTH };
                let field = self.field(
                    ui,
                    Look::new(name, width),
                    value,
                    |value| value.number().to_string(),
                    read,
                );
                field.on_hover_text(format!("A number from {least} to {most}"));
            }
            Sort::Dice => {
                let read = |text: &str| text.parse::<Roll>().ok().map(|_| text.trim().into());
                let look = Look::new(name, NUMBER_WIDTH + space::LARGE);
                let field = self.field(ui, look, value, |value| value.text().into(), read);
                field.on_hover_text(NotARoll::Unreadable.to_string());
            }
            Sort::Flag => {
                let mut flag = value.flag();
                let tick = widgets::named(ui.checkbox(&mut flag, ""), &self.name(name));
                self.register(&tick, "");
                if tick.changed() {
                    *value = flag.into();
                }
            }
            Sort::OneOf(texts) => {
                let options = |_: &Self| {
                    texts.iter().map(|&text| (text.into(), or_none(text).into())).collect()
                };
                if let Some(picked) = self.pick(ui, name, (value, or_none(value.text())), options) {
                    *value = picked;
                }
            }
            Sort::Name(table) | Sort::OptionalName(table) | Sort::Position(table) => {
                self.reference(ui, name, (sort, table), value)
            }
            Sort::List { noun, item, most } => {
                if let Value::List(items) = value {
                    self.within(name, |form| form.items(ui, (noun, item, most), items));
                }
            }
            Sort::Group(fields) => {
                if let Value::List(values) = value {
                    self.within(name, |form| form.group(ui, fields, values));
                }
            }
        }
    }

    fn records_in(&self, table: &str) -> &'a [Record] {
        self.editor.table(table).map_or(&[], |table| &table.records)
    }

    fn reference(
        &mut self,
        ui: &mut Ui,
        name: &str,
        (sort, table): (&Sort, &str),
        value: &mut Value,
    ) {
        let (records, tables) = (self.records_in(table), self.editor.tables());
        let is_optional = matches!(sort, Sort::OptionalName(_));
        let value_of = |index: usize| match sort {
            Sort::Position(_) => Value::from(index as i64),
            _ => records[index].title.as_str().into(),
        };
        let show = |value: &Value| sort.summary(value, tables);
        if records.len() <= LONGEST_MENU {
            let none = is_optional.then(|| ("".into(), NONE.to_owned()));
            let named = (0..records.len())
                .map(|index| (value_of(index), or_none(&records[index].title).into()));
            let options = |_: &Self| none.into_iter().chain(named).collect();
            if let Some(picked) = self.pick(ui, name, (value, or_none(&show(value))), options) {
                *value = picked;
            }
            return;
        }
        let read =
            |text: &str| match records.iter().position(|record| same_name(&record.title, text)) {
                None if is_optional && text.trim().is_empty() => Some("".into()),
                found => found.map(value_of),
            };
        let offers = |_: &Self, typed: &str| {
            let found = records.iter().filter(|record| fold(&record.title).contains(typed));
            found.take(MOST_OFFERED).map(|record| (record.title.clone(), String::new())).collect()
        };
        self.completing(
            ui,
            (Look::new(name, NAME_WIDTH).empty_means(NONE), offers),
            value,
            show,
            read,
        );
    }

    fn items(
        &mut self,
        ui: &mut Ui,
        (noun, sort, most): (&str, &Sort, usize),
        items: &mut Vec<Value>,
    ) {
        list::rows(self, ui, noun, items, |form, ui, _, item| {
            let mut row = |ui: &mut Ui| {
                ui.horizontal_top(|ui| {
                    ui.allocate_ui_with_layout(
                        vec2(remaining(ui, 1), 0.0),
                        Layout::top_down(Align::Min),
                        |ui| form.control(ui, "", sort, item),
                    );
                    form.row_menu(ui, |_, _| false)
                })
                .inner
            };
            if matches!(sort, Sort::Group(_)) {
                widgets::card(ui).show(ui, row).inner
            } else {
                row(ui)
            }
        });
        if items.len() < most {
            let button = widgets::quiet(ui, icon::PLUS, &format!("Add {noun}"));
            let button = widgets::named(button, &self.name(&format!("add {noun}")));
            self.register(&button, "");
            if button.clicked() {
                items.push(self.starting_value(sort, items));
                self.await_field(&format!("{noun} {}", items.len()));
            }
        }
    }

    /// A value that a file can hold: a name of something real, and no blank line.
    fn starting_value(&self, sort: &Sort, others: &[Value]) -> Value {
        match *sort {
            Sort::Name(table) => {
                let names =
                    || self.records_in(table).iter().map(|record| Value::from(&*record.title));
                names()
                    .find(|name| !others.contains(name))
                    .or(names().next())
                    .unwrap_or(sort.blank())
            }
            Sort::Line => "New".into(),
            Sort::Group(fields) => match others.last() {
                Some(last) => last.clone(),
                None => fields.iter().map(|field| self.starting_value(&field.sort, &[])).collect(),
            },
            _ => sort.blank(),
        }
    }

    fn group(&mut self, ui: &mut Ui, fields: &[Field], values: &mut [Value]) {
        let before = values.to_vec();
        let shown = fields.iter().zip(values).filter(|(field, _)| field.applies(fields, &before));
        let lines = fields.iter().filter(|field| field.sort == Sort::Line).count();
        if lines > 1 || !fields.iter().all(|field| is_short(&field.sort)) {
            return shown.for_each(|(field, value)| self.labelled(ui, field, value));
        }
        ui.horizontal_wrapped(|ui| {
            for (field, value) in shown {
                let control = if matches!(field.sort, Sort::Number(..)) {
                    NUMBER_WIDTH
                } else {
                    2.0 * NUMBER_WIDTH
                };
                keep_together(ui, field.label.len() as f32 * 7.0 + control + space::SMALL);
                let label = ui.weak(field.label);
                if !field.help.is_empty() {
                    label.on_hover_text(field.help);
                }
                self.control(ui, field.label, &field.sort, value);
            }
        });
    }
}

fn or_none(text: &str) -> &str {
    if text.is_empty() { NONE } else { text }
}
