//! What a reader can look up beside the game: the rules, and the notes that they have left.

use egui::{Context, Grid, Label, RichText, ScrollArea, Ui};

use crate::gui::editor::{Dialog, Editor};
use crate::gui::theme::{self, space};
use crate::gui::widgets::{self, Verdict, button_row, focus_first, modal};
use crate::kind::saved_games::GameFolder;
use crate::publish::document::{Block, Style, Table, Text};
use crate::text::Lettering;

/// A dialog that scrolls, and has only Close.
fn leaflet(ctx: &Context, title: &str, contents: impl FnOnce(&mut Ui)) -> Verdict {
    modal(ctx, title, 680.0, |ui| {
        let area = ScrollArea::both().max_height((ctx.content_rect().height() - 200.0).max(120.0));
        let width = ui.available_width() - space::MEDIUM;
        area.auto_shrink([false, true]).show(ui, |ui| {
            ui.set_max_width(width);
            contents(ui);
        });
        let close = button_row(ui, |ui| ui.button("Close"));
        focus_first(ui, &close);
        if close.clicked() { Verdict::Cancelled } else { Verdict::Undecided }
    })
}

pub(super) struct HowToPlay(pub Vec<Block>);

fn paragraph(ui: &mut Ui, text: &Text, lettering: Lettering) {
    let runs = text.runs().iter().map(|run| {
        let strong = if run.style == Style::Strong { Lettering::BOLD } else { Lettering::empty() };
        (&*run.words, run.lettering | strong | lettering)
    });
    ui.add(Label::new(widgets::prose_job(ui, runs, theme::prose().size)).wrap());
}

fn table(ui: &mut Ui, table: &Table, index: usize) {
    Grid::new(index).striped(true).min_col_width(0.0).show(ui, |ui| {
        for (row, cells) in table.all_rows().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                let text = RichText::new(cell);
                ui.label(if table.is_label(row, column) {
                    text.font(theme::bold(13.0))
                } else {
                    text
                });
            }
            ui.end_row();
        }
    });
}

impl Dialog for HowToPlay {
    fn show(&mut self, ctx: &Context, _: &Editor) -> Verdict {
        leaflet(ctx, "How to play", |ui| {
            for (index, block) in self.0.iter().enumerate() {
                match block {
                    Block::Heading(text) => {
                        ui.add_space(space::SMALL);
                        paragraph(ui, text, Lettering::BOLD);
                    }
                    Block::Paragraph(_, text) => paragraph(ui, text, Lettering::empty()),
                    Block::Table(own) => table(ui, own, index),
                    Block::Break | Block::Picture(_) => _ = ui.separator(),
                }
            }
        })
    }
}

pub(super) struct NoteList;

impl Dialog for NoteList {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        leaflet(ctx, "Notes", |ui| {
            let mut is_empty = true;
            for saved in editor.workspace.saved(GameFolder::Notes) {
                let Ok(game) = &saved.game else { continue };
                is_empty = false;
                widgets::card(ui).show(ui, |ui| {
                    ui.set_min_width(ui.available_width());
                    let scene = if editor.is_played_in_pages() { "Scene " } else { "" };
                    let by =
                        if game.by.is_empty() { String::new() } else { format!(" · {}", game.by) };
                    widgets::hint(ui, format!("{scene}{}{by}", game.scene()));
                    ui.add(Label::new(&game.note).wrap());
                });
            }
            if is_empty {
                widgets::hint(
                    ui,
                    "There are none yet. “Leave a note” adds one to the scene that you are in.",
                );
            }
        })
    }
}
