//! The focus mode: one scene's prose, with the whole window to itself.

use egui::{Align, Key, Layout, RichText, ScrollArea, Ui, UiBuilder, vec2};

use super::form::BookForm;
use super::prose::HINT;
use super::writing::{self, Paper};
use crate::gamebook::model::Part;
use crate::gui::theme::{self, space};
use crate::gui::widgets::{self, icon};
use crate::text::count;

const WIDTH: f32 = 700.0;

/// Returns whether the mode goes on.
pub(super) fn show(form: &mut BookForm, ui: &mut Ui) -> bool {
    let (editor, book) = (form.editor, form.module);
    let Some(scene) = editor.page.scene().and_then(|name| book.scene(name)) else { return false };
    let mut goes_on = ui.ctx().any_popup_open()
        || ui.memory(|own| own.top_modal_layer().is_some())
        || !widgets::take_key(ui, Key::Escape);
    let room = ui.available_rect_before_wrap();
    let column = room.shrink2(vec2(((room.width() - WIDTH) / 2.0).max(space::LARGE), space::LARGE));
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(column));
    ui.horizontal(|ui| {
        ui.label(
            RichText::new(format!("{}  {}", scene.name, book.title_of(&scene.name)))
                .font(theme::bold(17.0)),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            goes_on &= !widgets::quiet(ui, icon::ARROWS_IN_SIMPLE, "Leave the focus mode")
                .on_hover_text("Escape")
                .clicked()
        });
    });
    let height = ui.available_height() - 3.0 * space::ROW;
    let paper = Paper {
        name: "Scene text",
        hint: HINT,
        size: 19.0,
        rows: (height / 26.0) as usize,
        is_framed: false,
    };
    let area = ScrollArea::vertical().id_salt(&scene.name).max_height(height).auto_shrink(false);
    let pen =
        area.show(ui, |ui| writing::field(form, ui, &scene.file(Part::Text), paper).pen).inner;
    ui.separator();
    writing::toolbar(form, ui, &pen, |ui| {
        _ = widgets::hint(ui, format!("·  {} in the book", count(book.word_count(), "word")))
    });
    ScrollArea::horizontal()
        .id_salt("neighbours")
        .show(ui, |ui| ui.horizontal(|ui| neighbours(form, ui, &scene.name)));
    goes_on
}

fn neighbours(form: &BookForm, ui: &mut Ui, scene: &str) {
    const MOST: usize = 8;
    let (editor, outline) = (form.editor, form.editor.outline());
    let Some(node) = outline.find(scene) else { return };
    for (icon, nodes) in [
        (icon::ARROW_LEFT, outline.graph.predecessors(node)),
        (icon::ARROW_RIGHT, outline.graph.successors(node)),
    ] {
        for name in nodes.iter().take(MOST).map(|&own| outline.name(own)) {
            let title = Some(form.module.title_of(name)).filter(|own| !own.is_empty());
            if widgets::quiet(ui, icon, title.unwrap_or(name)).clicked() {
                editor.guide.write(editor, name);
            }
        }
    }
}
