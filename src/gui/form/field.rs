//! The fields of a form. The focused one owns a draft, so that half-typed text is not tidied
//! away under the cursor, and showing a field never changes its value.

use std::ops::RangeInclusive;

use egui::{Align, Response, Stroke, StrokeKind, TextEdit, Ui, vec2};

use super::Form;
use super::memory::Draft;
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets;
use crate::problem::Severity;
use crate::text::{same_name, squeeze};

pub(crate) const NARROW: f32 = 48.0;
const NEW_ROW: f32 = 190.0;

/// How a field looks, and what it asks for.
#[derive(Clone, Copy)]
pub(crate) struct Look<'a> {
    pub name: &'a str,
    pub width: f32,
    pub placeholder: &'a str,
    /// It takes several lines.
    pub is_tall: bool,
}

impl<'a> Look<'a> {
    pub(crate) fn new(name: &'a str, width: f32) -> Self {
        Self { name, width, placeholder: "", is_tall: false }
    }

    pub(crate) fn empty_means(self, placeholder: &'a str) -> Self {
        Self { placeholder, ..self }
    }
}

/// The room left in a row for a field that has `buttons` icon buttons after it.
pub(crate) fn remaining(ui: &Ui, buttons: u8) -> f32 {
    (ui.available_size_before_wrap().x - f32::from(buttons) * (space::ROW + space::TIGHT) - 1.0)
        .max(90.0)
}

/// In a wrapping row, starts a new line unless the next `width` points fit on this one.
pub(crate) fn keep_together(ui: &mut Ui, width: f32) {
    if ui.available_size_before_wrap().x < width {
        ui.end_row();
        ui.set_row_height(space::ROW);
    }
}

impl<M, K> Form<'_, M, K> {
    pub(crate) fn is_awaited(&self, name: &str) -> bool {
        (self.memory.awaited.as_ref()).is_some_and(|(file, start)| {
            // "Event 10" must not answer for "Event 1".
            let rest = name.strip_prefix(start.as_str());
            same_name(file, &self.file)
                && rest.is_some_and(|rest| !rest.starts_with(char::is_numeric))
        })
    }

    /// A field for any value that can be shown as text and read from it.
    pub(crate) fn field<T>(
        &mut self,
        ui: &mut Ui,
        look: Look,
        value: &mut T,
        show: impl Fn(&T) -> String,
        read: impl Fn(&str) -> Option<T>,
    ) -> Response {
        let (id, name, shown) = (self.id(look.name), self.name(look.name), show(value));
        // An undo or a reload has overtaken a draft whose value is no longer the file's.
        self.memory.draft.take_if(|d| {
            d.id == id && squeeze(&d.values[usize::from(!d.refused)]) != squeeze(&shown)
        });
        let draft = self.memory.draft.as_ref().filter(|draft| draft.id == id);
        let (mut text, refused) =
            draft.map_or((shown.clone(), false), |d| (d.text.clone(), d.refused));
        let awaited = self.is_awaited(&name) && !self.memory.passed.contains(&id);
        self.drawn.push(id);
        let response = if look.is_tall {
            let edit = TextEdit::multiline(&mut text)
                .id(id)
                .desired_rows(3)
                .margin(6)
                .hint_text(look.placeholder.to_owned());
            ui.add(edit.desired_width(look.width))
        } else {
            let edit = TextEdit::singleline(&mut text)
                .id(id)
                .hint_text(look.placeholder.to_owned())
                .vertical_align(Align::Center)
                .margin(vec2(6.0, 2.0));
            ui.add_sized([look.width, space::ROW], edit)
        };
        let response = widgets::named(response, &name);
        if awaited {
            self.memory.awaited = None;
            response.request_focus();
        }
        // Arriving by keyboard selects the value, so that typing replaces it.
        let landed = self.memory.landed.take_if(|landed| *landed == id).is_some();
        if !look.is_tall
            && (awaited || landed || (response.gained_focus() && !response.contains_pointer()))
        {
            widgets::select(ui, id, 0..text.chars().count());
            // A new row comes into view with what lies under its first field.
            let below = if awaited { NEW_ROW.min(ui.clip_rect().height() / 2.0) } else { 0.0 };
            ui.scroll_to_rect(response.rect.with_max_y(response.rect.bottom() + below), None);
        }
        if response.changed() {
            let new = read(&text);
            let values = [shown.clone(), new.as_ref().map(&show).unwrap_or_default()];
            self.memory.draft = Some(Draft { id, text, refused: new.is_none(), values });
            self.typed = Some(id);
            if let Some(new) = new {
                *value = new;
            }
        }
        if let Some(severity) = refused.then_some(Severity::Warning).or(self.fault(&shown)) {
            let outline = Stroke::new(1.5, colours(ui).of(severity));
            ui.painter().rect_stroke(response.rect, theme::RADIUS, outline, StrokeKind::Inside);
        }
        self.register(&response, &shown);
        response
    }

    /// Words that may not be left out.
    pub(crate) fn words(&mut self, ui: &mut Ui, look: Look, value: &mut String) -> Response {
        self.field(ui, look, value, String::clone, |text| {
            Some(squeeze(text)).filter(|text| !text.is_empty())
        })
    }

    pub(crate) fn number(
        &mut self,
        ui: &mut Ui,
        name: &str,
        value: &mut i32,
        range: RangeInclusive<i32>,
    ) {
        let read = |text: &str| text.trim().parse().ok().filter(|number| range.contains(number));
        self.field(ui, Look::new(name, NARROW), value, i32::to_string, read);
    }

    pub(crate) fn count(&mut self, ui: &mut Ui, name: &str, value: &mut u32, most: u32) {
        let read = |text: &str| text.trim().parse().ok().filter(|number| *number <= most);
        self.field(ui, Look::new(name, NARROW - space::MEDIUM), value, u32::to_string, read);
    }

    /// A drop-down list. An empty label is a dividing line. Returns a newly picked option.
    pub(crate) fn pick<T: PartialEq + Clone>(
        &mut self,
        ui: &mut Ui,
        name: &str,
        (current, label): (&T, &str),
        options: impl FnOnce(&Self) -> Vec<(T, String)>,
    ) -> Option<T> {
        let button = widgets::list_button(label);
        let button = match self.fault(label) {
            Some(severity) => button.stroke(Stroke::new(1.5, colours(ui).of(severity))),
            None => button,
        };
        let response = widgets::named(ui.add(button), &self.name(name));
        self.register(&response, label);
        let picked = widgets::drop_down(&response, Some(current), || options(self));
        picked.filter(|option| option != current)
    }

    /// A drop-down list of names.
    pub(crate) fn pick_name(
        &mut self,
        ui: &mut Ui,
        name: &str,
        value: &mut String,
        names: impl FnOnce(&Self) -> Vec<String>,
    ) {
        let options =
            |form: &Self| names(form).into_iter().map(|name| (name.clone(), name)).collect();
        if let Some(picked) = self.pick(ui, name, (&value.clone(), value), options) {
            *value = picked;
        }
    }
}
