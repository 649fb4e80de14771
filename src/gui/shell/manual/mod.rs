//! The manual, in a window that floats over the editor so that a tutorial can be followed.

mod draw;
mod page;

use egui::{Align, Align2, Context, Panel, RichText, ScrollArea, Ui, Window, vec2};

use crate::gui::theme::space;
use crate::gui::widgets::{self, icon};
use crate::text::holds_words;
use page::{Block, Page, plain};

const CONTENTS_WIDTH: f32 = 190.0;

#[derive(Default)]
pub(super) struct Manual {
    pub is_open: bool,
    pages: Vec<Page>,
    page: usize,
    /// The block to scroll to.
    wanted: Option<usize>,
    /// The pages that links were followed from.
    back: Vec<usize>,
    query: String,
    /// The pages that hold the query's words.
    listed: Vec<usize>,
}

impl Manual {
    pub(super) fn show(&mut self, ctx: &Context) {
        if !self.is_open {
            return;
        }
        if self.pages.is_empty() {
            self.pages = Page::all();
            self.search();
        }
        let (room, mut is_open) = (ctx.content_rect(), true);
        Window::new("Manual")
            .open(&mut is_open)
            .frame(egui::Frame::window(&ctx.global_style()).inner_margin(space::SMALL))
            .default_size(vec2(780.0, room.height() - 150.0).min(room.size()))
            .pivot(Align2::CENTER_CENTER)
            .default_pos(room.center())
            .min_size([420.0, 200.0])
            .show(ctx, |ui| {
                let side = Panel::left("contents").frame(
                    egui::Frame::new()
                        .inner_margin(egui::Margin { right: 8, ..egui::Margin::ZERO }),
                );
                side.resizable(false).exact_size(CONTENTS_WIDTH).show(ui, |ui| self.contents(ui));
                self.text(ui);
            });
        self.is_open = is_open;
    }

    fn search(&mut self) {
        self.listed = (0..self.pages.len())
            .filter(|&own| holds_words(self.pages[own].source, &self.query))
            .collect();
    }

    fn contents(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let back = ui.add_enabled_ui(!self.back.is_empty(), |ui| {
                widgets::icon_button(ui, icon::ARROW_LEFT, "Back to the last page")
            });
            if back.inner.clicked() {
                self.page = self.back.pop().unwrap_or(self.page);
            }
            if widgets::line_edit(
                ui,
                &mut self.query,
                "Search the manual",
                "Search",
                ui.available_width(),
            )
            .changed()
            {
                self.search();
            }
        });
        if self.listed.is_empty() {
            widgets::hint(ui, "No page has those words.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for &index in &self.listed {
                let page = &self.pages[index];
                let row = widgets::list_row(
                    ui,
                    space::ROW,
                    index == self.page,
                    &format!("Page: {}", page.title()),
                );
                widgets::paint_line(
                    ui,
                    RichText::new(page.title()),
                    (row.rect.left() + space::TIGHT, row.rect.right()),
                    row.rect.center().y,
                );
                if row.clicked() {
                    self.page = index;
                    self.wanted =
                        page.blocks.iter().position(|own| holds_words(&words_of(own), &self.query));
                }
            }
        });
    }

    fn text(&mut self, ui: &mut Ui) {
        let (wanted, mut clicked) = (self.wanted.take(), None);
        let area = ScrollArea::vertical()
            .id_salt(self.page)
            .content_margin(egui::Margin::symmetric(14, 0));
        area.auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(space::SMALL, space::SMALL);
            ui.spacing_mut().interact_size.y = 0.0;
            for (index, block) in self.pages[self.page].blocks.iter().enumerate() {
                if wanted == Some(index) {
                    ui.scroll_to_cursor(Some(Align::TOP));
                }
                clicked = draw::block(ui, block).or(clicked);
            }
        });
        if let Some((page, block)) =
            clicked.and_then(|link| page::follow(&self.pages, self.page, link))
        {
            self.back.push(std::mem::replace(&mut self.page, page));
            self.wanted = Some(block);
            ui.ctx().request_repaint();
        }
    }
}

fn words_of(block: &Block) -> String {
    match block {
        Block::Heading { text, .. } | Block::Code(text) => text.clone(),
        Block::Paragraph { words, .. } => plain(words),
        Block::Table(rows) => rows.iter().flatten().map(|words| plain(words) + " ").collect(),
    }
}
