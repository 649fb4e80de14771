//! Fields that complete the names of scenes, items and codewords.

use egui::{Area, Frame, Id, Key, Modifiers, Order, Rect, RichText, Ui};

use super::field::Look;
use super::form::Form;
use crate::files::is_picture;
use crate::gamebook::describe::describe_target;
use crate::gamebook::format::{NOTHING, Role, Target};
use crate::gamebook::model::Book;
use crate::gui::theme::{colours, space};
use crate::gui::widgets::{self, icon};
use crate::kind::Model;
use crate::text::{fold, natural_order, squeeze};

pub(super) const MOST_OFFERED: usize = 9;
const TARGET_WIDTH: f32 = 78.0;

/// The list that is open under a field.
pub(super) struct Completion {
    id: Id,
    /// The names on offer, each with a remark.
    offers: Vec<(String, String)>,
    marked: Option<usize>,
    rect: Rect,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Names {
    Items,
    Weapons,
    Codewords,
    References,
    Pictures,
    Scenes,
    Targets,
}

impl Form<'_> {
    fn offers(&self, names: Names, typed: &str) -> Vec<(String, String)> {
        let book = self.book;
        let mentioned = |wanted: fn(Role) -> bool| {
            book.mentions().filter(move |(_, m)| wanted(m.role)).map(|(_, m)| &*m.name)
        };
        let mut all: Vec<&str> = match names {
            Names::Scenes | Names::Targets => {
                return self.scene_offers(names == Names::Targets, typed);
            }
            Names::Items => book.declared_items().collect(),
            Names::Weapons => book
                .common
                .weapons
                .value
                .good()
                .map(|gear| &*gear.name)
                .filter(|n| *n != NOTHING)
                .collect(),
            Names::Codewords => mentioned(Role::is_mark).collect(),
            Names::References => mentioned(|role| role == Role::ReferenceLearned).collect(),
            Names::Pictures => self
                .editor
                .workspace
                .files()
                .iter()
                .map(|(name, _)| name)
                .filter(|n| is_picture(n))
                .collect(),
        };
        all.retain(|name| fold(name).contains(typed));
        all.sort_by(|a, b| {
            fold(b).starts_with(typed).cmp(&fold(a).starts_with(typed)).then(natural_order(a, b))
        });
        all.dedup();
        all.into_iter().take(MOST_OFFERED).map(|name| (name.to_owned(), String::new())).collect()
    }

    fn target_offers(&self, typed: &str) -> Vec<(String, String)> {
        self.offers(Names::Targets, typed)
    }

    fn scene_offers(&self, special: bool, typed: &str) -> Vec<(String, String)> {
        let learned = self.book.learned().keys().cloned().map(Target::Reference);
        let specials =
            [Target::Stay, Target::Die, Target::Win, Target::Back].into_iter().chain(learned);
        let specials = specials
            .filter(|_| special && self.extended())
            .map(|t| (t.to_string(), describe_target(&t)));
        let specials: Vec<_> = specials.filter(|(name, _)| name.contains(typed)).collect();
        let room = MOST_OFFERED.saturating_sub(specials.len()).max(4);
        let scenes = crate::gui::search::targets(self.editor, typed).into_iter().take(room);
        let describe =
            |book: &Book, node| (book.outline().name(node).to_owned(), book.card(node).summary);
        scenes.map(|node| describe(self.book, node)).chain(specials).collect()
    }
}

impl<B> Form<'_, B> {
    /// Like `field`, with a list to pick from: what `offers` gives for the folded text so far.
    pub fn completing<T>(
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

impl Form<'_> {
    pub fn named(&mut self, ui: &mut Ui, look: Look, names: Names, value: &mut String) {
        let read = |text: &str| Some(squeeze(text)).filter(|name| !name.is_empty());
        self.completing(
            ui,
            (look, |form: &Self, typed: &str| form.offers(names, typed)),
            value,
            String::clone,
            read,
        );
    }

    pub fn target(&mut self, ui: &mut Ui, name: &str, value: &mut Target) {
        let look = Look::new(name, TARGET_WIDTH).empty_means("scene");
        self.completing(ui, (look, Self::target_offers), value, Target::to_string, read_target);
        self.beside_target(ui, name, value);
    }

    /// A target that may be left empty.
    pub fn optional_target(
        &mut self,
        ui: &mut Ui,
        name: &str,
        value: &mut Option<Target>,
        empty: &str,
    ) {
        let show =
            |value: &Option<Target>| value.as_ref().map(Target::to_string).unwrap_or_default();
        let read = |text: &str| {
            if matches!(text.trim(), "" | "0") { Some(None) } else { read_target(text).map(Some) }
        };
        self.completing(
            ui,
            (Look::new(name, TARGET_WIDTH), Self::target_offers),
            value,
            show,
            read,
        );
        match value {
            Some(target) => self.beside_target(ui, name, target),
            None => _ = widgets::hint(ui, empty),
        }
    }

    /// A way to the target's scene, and its first words where there is room.
    fn beside_target(&self, ui: &mut Ui, name: &str, target: &Target) {
        let node = target.scene().and_then(|scene| self.book.outline().find_existing(scene));
        if let Some(scene) = target.scene() {
            let button =
                widgets::icon_button(ui, icon::ARROW_SQUARE_OUT, &format!("Go to scene {scene}"));
            if widgets::named(button, &format!("{}: go there", self.name(name))).clicked() {
                self.editor.show_scene(scene);
            }
        }
        let remark =
            node.map_or_else(|| describe_target(target), |node| self.book.card(node).summary);
        let room = ui.available_size_before_wrap().x - space::ROW - space::SMALL;
        if room > 70.0 && (node.is_some() || target.scene().is_none()) {
            let (rect, _) =
                ui.allocate_exact_size(egui::vec2(room, space::ROW), egui::Sense::hover());
            let remark = RichText::new(remark).size(12.0).color(colours(ui).muted);
            widgets::paint_line(ui, remark, (rect.left(), rect.right()), rect.center().y);
        }
    }
}

fn read_target(text: &str) -> Option<Target> {
    let mut words = text.split_whitespace();
    words.next().filter(|_| words.next().is_none()).map(Target::from_word)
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
        let mut picked = None;
        let area = Area::new(self.id.with("offers"))
            .order(Order::Foreground)
            .fixed_pos(corner + egui::vec2(0.0, 2.0));
        let shown = area.show(ui.ctx(), |ui| {
            Frame::menu(ui.style()).show(ui, |ui| {
                ui.set_width(270.0);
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
