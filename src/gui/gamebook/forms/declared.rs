//! The names that a form declares: items, gear, counters and statistics.

use egui::{Atom, Button, RichText, Ui, vec2};

use super::form::BookForm;
use crate::gamebook::format::is_quantity_name;
use crate::gamebook::refactor::{NamesInUse, Sort, Thing};
use crate::gui::editor::Request;
use crate::gui::form::Look;
use crate::gui::gamebook::refactor::Rename;
use crate::gui::theme::space;
use crate::gui::widgets::{self, icon};
use crate::text::squeeze;

impl BookForm<'_> {
    /// Typing over a name that the book uses would cut it off from its uses, so such a name is a
    /// button that renames it everywhere.
    pub(crate) fn declared(
        &mut self,
        ui: &mut Ui,
        width: f32,
        used: &NamesInUse,
        name: &mut String,
    ) {
        let (id, label) = (self.id("name"), self.name("name"));
        let is_being_typed = ui.memory(|memory| memory.has_focus(id)) || self.is_awaited(&label);
        if is_being_typed || !used.contains(name) {
            let read = |text: &str| {
                let fits = used.sort != Sort::Quantity || is_quantity_name(text);
                Some(squeeze(text)).filter(|name| fits && !name.is_empty())
            };
            self.field(ui, Look::new("name", width), name, String::clone, read);
            return;
        }
        let pencil = RichText::new(icon::PENCIL_SIMPLE).size(11.0).weak();
        let button = Button::new((name.as_str(), Atom::grow(), pencil)).truncate();
        let response = widgets::named(ui.add_sized(vec2(width, space::ROW), button), &label)
            .on_hover_text(format!("Rename “{name}” everywhere"));
        self.register(&response, name);
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        if response.clicked() {
            let dialog = Rename::open(Thing::new(used.sort, name.as_str()));
            self.editor.ask(Request::Open(dialog));
        }
    }
}
