//! Fields that offer a list of names as one types.

use egui::{Area, Frame, Key, Modifiers, Order, Rect, RichText, Ui};

use super::memory::Completion;
use super::{Form, Look, NARROW};
use crate::gui::theme::space;
use crate::gui::widgets;
use crate::text::fold;

const WIDTH: f32 = 270.0;
pub(crate) const MOST_OFFERED: usize = 9;

impl<M, K> Form<'_, M, K> {
    /// Like `field`, with a list to pick from: what `offers` gives for the folded text so far.
    pub(crate) fn completing<T>(
        &mut self,
        ui: &mut Ui,
        (look, offers): (Look, impl Fn(&Self, &str) -> Vec<(String, String)>),
        value: &mut T,
        show: impl Fn(&T) -> String,
        read: impl Fn(&str) -> Option<T>,
    ) {
        let id = self.id(look.name);
        let mut open = self.memory.completion.take_if(|list| list.id == id);
        let mut picked =
            open.as_mut().filter(|_| ui.memory(|m| m.has_focus(id))).and_then(|list| list.keys(ui));
        let response = self.field(ui, look, value, &show, &read);
        let draft = self.memory.draft.as_ref().filter(|draft| draft.id == id);
        let asked = response.has_focus()
            && open.is_none()
            && ui.input(|input| input.key_pressed(Key::ArrowDown));
        if response.changed() || response.clicked() || asked {
            let offers = offers(self, &fold(draft.map_or("", |draft| &draft.text)));
            open = Some(Completion { id, offers, marked: None, rect: Rect::NOTHING });
        }
        let Some(mut list) = open.filter(|list| !list.offers.is_empty()) else {
            return;
        };
        // Pressing on the list takes the focus from the field before the click is complete.
        let is_pressed = ui.input(|i| {
            (i.pointer.any_down() || i.pointer.any_released())
                && i.pointer.interact_pos().is_some_and(|at| list.rect.contains(at))
        });
        if response.has_focus() || is_pressed {
            picked = picked.or(list.show(ui, response.rect));
            match picked.and_then(|name| Some((read(&name)?, name))) {
                Some((new, name)) => {
                    *value = new;
                    self.memory.draft = None;
                    response.request_focus();
                    widgets::select(ui, id, name.chars().count()..name.chars().count());
                }
                None => self.memory.completion = Some(list),
            }
        }
    }
}

impl Completion {
    /// Takes the keys that steer the list, and returns a picked name.
    fn keys(&mut self, ui: &Ui) -> Option<String> {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let count = self.offers.len();
        if pressed(Key::ArrowDown) {
            self.marked = Some(self.marked.map_or(0, |marked| (marked + 1) % count));
        }
        if pressed(Key::ArrowUp) {
            self.marked =
                Some(self.marked.map_or(count - 1, |marked| (marked + count - 1) % count));
        }
        self.marked.filter(|_| pressed(Key::Enter)).map(|marked| self.offers[marked].0.clone())
    }

    fn show(&mut self, ui: &Ui, field: Rect) -> Option<String> {
        let height = self.offers.len() as f32 * space::ROW + space::LARGE;
        let fits_below = field.bottom() + height < ui.ctx().content_rect().bottom();
        let corner = if fits_below {
            field.left_bottom()
        } else {
            field.left_top() - egui::vec2(0.0, height)
        };
        // Under a narrow field it would cover the next of its column, and take a click meant for that.
        let beside = egui::vec2(
            WIDTH + space::LARGE,
            if fits_below { field.height() } else { -field.height() },
        );
        let corner = if field.width() < 2.0 * NARROW && field.left() > beside.x {
            corner - beside
        } else {
            corner
        };
        let mut picked = None;
        let area = Area::new(self.id.with("offers"))
            .order(Order::Foreground)
            .fixed_pos(corner + egui::vec2(0.0, 2.0));
        let shown = area.show(ui.ctx(), |ui| {
            Frame::menu(ui.style()).show(ui, |ui| {
                ui.set_width(WIDTH);
                ui.spacing_mut().item_spacing.y = 0.0;
                for (index, (name, remark)) in self.offers.iter().enumerate() {
                    let row = widgets::list_row(
                        ui,
                        space::ROW,
                        self.marked == Some(index),
                        &format!("Complete as {name}"),
                    );
                    let (right, middle) = (row.rect.right() - space::TIGHT, row.rect.center().y);
                    let end = widgets::paint_line(
                        ui,
                        name.into(),
                        (row.rect.left() + space::SMALL, right),
                        middle,
                    );
                    widgets::paint_line(
                        ui,
                        RichText::new(remark).weak().size(12.0),
                        (end + space::SMALL, right),
                        middle,
                    );
                    if row.clicked() {
                        picked = Some(name.clone());
                    }
                }
            });
        });
        self.rect = shown.response.rect;
        picked
    }
}
