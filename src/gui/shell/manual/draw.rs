//! Drawing a block of the manual. Each function gives the link that was clicked.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, CursorIcon, FontId, Label, Layout, RichText, ScrollArea, Sense, Ui, vec2};
use pulldown_cmark::HeadingLevel;

use super::page::{Block, Run, Words, plain};
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets;

const PROSE: f32 = 14.0;
const CELL: f32 = 13.0;
const INDENT: f32 = 22.0;

pub(super) fn block<'a>(ui: &mut Ui, block: &'a Block) -> Option<&'a str> {
    match block {
        Block::Heading { level, text } => {
            ui.add_space(if *level == HeadingLevel::H1 { 0.0 } else { space::SMALL });
            let font = match level {
                HeadingLevel::H1 => theme::serif(26.0),
                HeadingLevel::H2 => theme::bold(17.0),
                _ => theme::bold(PROSE),
            };
            ui.label(RichText::new(text).font(font));
            None
        }
        Block::Paragraph { marker: None, words } => paragraph(ui, words, PROSE, false),
        Block::Paragraph { marker: Some(marker), words } => {
            let marker = [Run { text: marker.clone(), ..Run::default() }];
            let item = ui.horizontal_top(|ui| {
                cell(ui, INDENT, |ui| paragraph(ui, &marker, PROSE, false).is_some());
                cell(ui, ui.available_width(), |ui| paragraph(ui, words, PROSE, false))
            });
            item.inner
        }
        Block::Code(text) => {
            widgets::card(ui).show(ui, |ui| {
                let area = ScrollArea::horizontal().id_salt(text).auto_shrink([false, true]);
                area.show(ui, |ui| {
                    ui.add(
                        Label::new(RichText::new(text).font(FontId::monospace(12.0)))
                            .extend()
                            .selectable(true),
                    )
                })
            });
            None
        }
        Block::Table(rows) => table(ui, rows),
    }
}

fn cell<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let cell = ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
        ui.set_width(width);
        contents(ui)
    });
    cell.inner
}

fn table<'a>(ui: &mut Ui, rows: &'a [Vec<Words>]) -> Option<&'a str> {
    let columns = rows.first().map_or(0, Vec::len);
    let longest =
        |column: usize| rows.iter().filter_map(|row| Some(plain(row.get(column)?).len())).max();
    // By the root of its longest text, a narrow column keeps room for whole words.
    let weights: Vec<_> =
        (0..columns).map(|own| (longest(own).unwrap_or(0).clamp(4, 120) as f32).sqrt()).collect();
    let room = ui.available_width() - columns as f32 * ui.spacing().item_spacing.x;
    let unit = room / weights.iter().sum::<f32>();
    let mut clicked = None;
    for (index, row) in rows.iter().enumerate() {
        let line = ui.horizontal_top(|ui| {
            for (words, weight) in row.iter().zip(&weights) {
                clicked = cell(ui, weight * unit, |ui| paragraph(ui, words, CELL, index == 0))
                    .or(clicked);
            }
        });
        let below = line.response.rect.bottom() + ui.spacing().item_spacing.y / 2.0;
        ui.painter().hline(ui.max_rect().x_range(), below, (1.0, colours(ui).border));
    }
    clicked
}

fn paragraph<'a>(ui: &mut Ui, words: &'a [Run], size: f32, is_head: bool) -> Option<&'a str> {
    let (mut job, colours) = (LayoutJob::default(), colours(ui));
    for run in words {
        let font_id = match run {
            Run { is_code: true, .. } => FontId::monospace(size - 1.5),
            _ if run.is_strong || is_head => theme::bold(size),
            _ => FontId::proportional(size),
        };
        let color = if run.link.is_some() { colours.accent } else { colours.text };
        let underline = egui::Stroke::new(f32::from(run.link.is_some()), color);
        let format = TextFormat {
            font_id,
            color,
            underline,
            italics: run.is_emphasised,
            valign: Align::Center,
            ..TextFormat::default()
        };
        job.append(&run.text, 0.0, format);
    }
    job.wrap.max_width = ui.available_width();
    let galley = ui.painter().layout_job(job);
    let label = ui.add(Label::new(galley.clone()).selectable(true).sense(Sense::CLICK));
    let mut left = usize::from(galley.cursor_from_pos(label.hover_pos()? - label.rect.min).index);
    let pointed = words
        .iter()
        .find(|run| left.checked_sub(run.text.chars().count()).map(|rest| left = rest).is_none())?;
    let link = pointed.link.as_deref()?;
    ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    label.clicked().then_some(link)
}
