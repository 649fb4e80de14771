//! The whole book's prose as one text, for proofreading. Only what is in view is laid out.

use std::sync::Arc;

use egui::{Align, Layout, Rect, RichText, ScrollArea, Ui, UiBuilder, vec2};
use rustc_hash::FxHashMap;

use super::form::BookForm;
use super::writing::{self, Paper};
use crate::gamebook::model::{Part, Scene};
use crate::gui::editor::Page;
use crate::gui::gamebook::commands::BookCommand;
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets::{self, icon};
use crate::kind::{Chapters, Outline};
use crate::text::count;

const WIDTH: f32 = 660.0;

#[derive(Default)]
pub(super) struct Manuscript {
    is_in_story_order: bool,
    /// The scenes' nodes, and what they were put in order for.
    order: Vec<usize>,
    ordered: Option<(Arc<Outline>, Arc<Chapters>, bool)>,
    /// By node. A scene that has not been in view has a guess.
    heights: FxHashMap<usize, f32>,
    /// The page that it last scrolled to.
    followed: Option<Page>,
}

impl Manuscript {
    pub(super) fn show(&mut self, form: &mut BookForm, ui: &mut Ui) {
        let (editor, book) = (form.editor, form.module);
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.is_in_story_order, false, "By number");
            ui.selectable_value(&mut self.is_in_story_order, true, "As the story goes");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::button(ui, icon::TEXT_A_UNDERLINE, "Spelling…").clicked() {
                    editor.run(BookCommand::Proofread);
                }
                widgets::hint(ui, count(book.word_count(), "word"));
            });
        });
        self.put_in_order(form);
        let width = (ui.available_width() - space::LARGE).clamp(1.0, WIDTH);
        let guess = |scene: &Scene| 90.0 + scene.text().len() as f32 * 160.0 / width;
        let heights: Vec<_> = self
            .order
            .iter()
            .map(|node| {
                self.heights.get(node).copied().unwrap_or_else(|| guess(&book.scenes()[*node]))
            })
            .collect();
        let mut area = ScrollArea::vertical().id_salt("manuscript").auto_shrink(false);
        if self.followed.replace(editor.page.clone()).as_ref() != Some(&editor.page)
            && let Some(at) = self.order.iter().position(|&node| {
                editor.page.scene().and_then(|name| editor.outline().find(name)) == Some(node)
            })
        {
            area = area.vertical_scroll_offset(heights[..at].iter().sum());
        }
        area.show_viewport(ui, |ui, view| {
            ui.set_height(heights.iter().sum());
            let (corner, mut y) = (ui.max_rect().center_top() - vec2(width / 2.0, 0.0), 0.0);
            for (&node, mut height) in self.order.iter().zip(heights) {
                if y < view.max.y && y + height > view.min.y {
                    let place = Rect::from_min_size(corner + vec2(0.0, y), vec2(width, height));
                    let ui = &mut ui.new_child(UiBuilder::new().id_salt(node).max_rect(place));
                    if section(form, ui, node, self.is_in_story_order) {
                        self.followed = Some(Page::Scene(book.scenes()[node].name.clone()));
                    }
                    height = ui.min_rect().height() + space::LARGE;
                    self.heights.insert(node, height);
                }
                y += height;
            }
        });
    }

    fn put_in_order(&mut self, form: &BookForm) {
        let (outline, chapters) = (form.module.outline(), form.module.chapters());
        if self.ordered.as_ref().is_some_and(|own| {
            Arc::ptr_eq(&own.0, outline)
                && Arc::ptr_eq(&own.1, chapters)
                && own.2 == self.is_in_story_order
        }) {
            return;
        }
        if self.ordered.as_ref().is_some_and(|own| own.2 != self.is_in_story_order) {
            self.followed = None;
        }
        self.ordered = Some((outline.clone(), chapters.clone(), self.is_in_story_order));
        self.order = (0..outline.existing()).collect();
        if self.is_in_story_order {
            self.order = outline.graph.reading_order(outline.start);
            self.order.retain(|&node| !outline.is_missing(node));
            self.order.sort_by_key(|&node| chapters.of(node));
        }
    }
}

/// Returns whether it has brought its scene into the form.
fn section(form: &mut BookForm, ui: &mut Ui, node: usize, shows_chapters: bool) -> bool {
    let (editor, book) = (form.editor, form.module);
    let (scene, chapters) = (&book.scenes()[node], book.chapters());
    let heading = ui.vertical_centered(|ui| {
        if let Some(chapter) = chapters
            .of(node)
            .map(|own| &chapters.all[own])
            .filter(|own| shows_chapters && own.opening == node)
        {
            ui.label(RichText::new(&chapter.title).font(theme::serif(24.0)));
        }
        let colour =
            if editor.is_selected(&scene.name) { colours(ui).accent } else { colours(ui).text };
        let words = RichText::new(format!("{}  {}", scene.name, book.title_of(&scene.name)).trim())
            .font(theme::bold(15.0))
            .color(colour);
        ui.add(egui::Button::new(words).frame_when_inactive(false))
            .on_hover_text("Show it in the form")
    });
    let paper = Paper {
        name: &format!("Manuscript of {}", scene.name),
        hint: "No text yet",
        size: 16.5,
        rows: 1,
        is_framed: false,
    };
    let is_entered =
        writing::field(form, ui, &scene.file(Part::Text), paper).output.response.gained_focus();
    for link in scene.good_links().filter(|_| !scene.is_fight()) {
        let targets: Vec<_> = link.targets.iter().filter_map(|own| own.scene()).collect();
        link.description.iter().for_each(|label| {
            _ = widgets::hint(ui, format!("›  {label}   {}", targets.join(", ")))
        });
    }
    let is_chosen = heading.inner.clicked() || is_entered;
    if is_chosen {
        editor.show_scene(&scene.name);
    }
    is_chosen
}
