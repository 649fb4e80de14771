//! Fields that complete the names of scenes, items and codewords.

use std::collections::BTreeSet;

use egui::{RichText, Ui};

use super::form::BookForm;
use crate::files::is_picture;
use crate::gamebook::describe::describe_target;
use crate::gamebook::format::{NOTHING, Role, Target};
use crate::gamebook::model::Book;
use crate::gui::form::{Look, MOST_OFFERED};
use crate::gui::theme::{colours, space};
use crate::gui::widgets::{self, icon};
use crate::kind::Model;
use crate::text::{fold, natural_order, squeeze};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Names {
    Items,
    Weapons,
    Codewords,
    References,
    Routines,
    Pictures,
    Scenes,
    Targets,
}

const TARGET_WIDTH: f32 = 78.0;

impl BookForm<'_> {
    fn offers(&self, names: Names, typed: &str) -> Vec<(String, String)> {
        let book = self.module;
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
            Names::Routines => self.routines().collect(),
            Names::References => mentioned(|role| role == Role::ReferenceLearned).collect(),
            Names::Pictures => self
                .editor
                .workspace
                .files()
                .iter()
                .map(|(name, _)| name)
                .filter(|n| is_picture(n) && !crate::files::is_editors_file(n))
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
        let taught = self
            .module
            .mentions()
            .take_while(|_| special && !typed.starts_with(char::is_numeric))
            .filter(|(_, own)| own.role == Role::ReferenceLearned);
        let taught: BTreeSet<_> = taught.map(|(_, own)| fold(&own.name).into_owned()).collect();
        let counted =
            self.module.counters().filter(|name| !name.contains(' ') && typed.contains('#'));
        let learned = taught
            .into_iter()
            .map(Target::Reference)
            .chain(counted.map(|name| Target::Counted(name.into())));
        let specials =
            [Target::Stay, Target::Die, Target::Win, Target::Back].into_iter().chain(learned);
        let specials = specials
            .filter(|_| special && self.extended())
            .map(|t| (t.to_string(), describe_target(&t)));
        let specials: Vec<_> = specials.filter(|(name, _)| fold(name).contains(typed)).collect();
        let room = MOST_OFFERED.saturating_sub(specials.len()).max(4);
        let scenes = crate::gui::gamebook::search::targets(self.editor, typed, room).into_iter();
        let describe =
            |book: &Book, node| (book.outline().name(node).to_owned(), book.card(node).summary);
        scenes.map(|node| describe(self.module, node)).chain(specials).collect()
    }
}

impl BookForm<'_> {
    pub(crate) fn named(&mut self, ui: &mut Ui, look: Look, names: Names, value: &mut String) {
        let read = |text: &str| Some(squeeze(text)).filter(|name| !name.is_empty());
        self.completing(
            ui,
            (look, |form: &Self, typed: &str| form.offers(names, typed)),
            value,
            String::clone,
            read,
        );
    }

    pub(crate) fn target(&mut self, ui: &mut Ui, name: &str, value: &mut Target) {
        let look = Look::new(name, TARGET_WIDTH).empty_means("scene");
        self.completing(ui, (look, Self::target_offers), value, Target::to_string, read_target);
        self.beside_target(ui, name, value);
    }

    /// A target that may be left empty.
    pub(crate) fn optional_target(
        &mut self,
        ui: &mut Ui,
        name: &str,
        value: &mut Option<Target>,
        empty: &str,
    ) {
        let show =
            |value: &Option<Target>| value.as_ref().map(Target::beside_zero).unwrap_or_default();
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
        let node = target.scene().and_then(|scene| self.module.outline().find_existing(scene));
        if let Some(scene) = target.scene() {
            let button =
                widgets::icon_button(ui, icon::ARROW_SQUARE_OUT, &format!("Go to scene {scene}"));
            if widgets::named(button, &format!("{}: go there", self.name(name))).clicked() {
                self.editor.show_scene(scene);
            }
        }
        let remark =
            node.map_or_else(|| describe_target(target), |node| self.module.card(node).summary);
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
