//! A note's passage as it stood in the imported text.

use egui::text::LayoutJob;
use egui::{Label, TextFormat, Ui};

use crate::gui::theme::{self, colours, space};
use crate::gui::widgets;
use crate::kind::review::Note;

/// Type that keeps the passage's lines as they stood, if any that can be read does.
fn source_size(ui: &Ui, passage: &str) -> f32 {
    const USUAL: f32 = 12.5;
    const SMALLEST: f32 = 10.5;
    let lines = ui.painter().layout_no_wrap(passage.into(), theme::serif(USUAL), colours(ui).text);
    let room = ui.available_width() - 2.0 * space::LARGE;
    let fitting = (2.0 * USUAL * room / lines.size().x).floor() / 2.0;
    if fitting < SMALLEST { USUAL } else { fitting.min(USUAL) }
}

pub(crate) fn source(ui: &mut Ui, note: &Note) {
    let passage =
        if note.source.trim().is_empty() { &note.quote } else { note.source.trim_matches('\n') };
    if passage.is_empty() {
        return;
    }
    // In the source, the quoted words may be broken over lines.
    let words: Vec<_> = note.quote.split_whitespace().map(regex::escape).collect();
    let quoted = regex::Regex::new(&words.join(r"\s+"))
        .ok()
        .and_then(|quote| quote.find(passage))
        .map_or(0..0, |found| found.range());
    let colours = colours(ui);
    let plain = TextFormat::simple(theme::serif(source_size(ui, passage)), colours.text);
    let marked = TextFormat {
        background: colours.warning.gamma_multiply(0.22),
        underline: egui::Stroke::new(1.0, colours.warning),
        ..plain.clone()
    };
    let mut job = LayoutJob::default();
    for (range, format) in
        [(0..quoted.start, &plain), (quoted.clone(), &marked), (quoted.end..passage.len(), &plain)]
    {
        job.append(&passage[range], 0.0, format.clone());
    }
    widgets::hint(ui, "As it stood in the imported text:");
    widgets::card(ui).fill(colours.raised).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.add(Label::new(job).wrap().selectable(true));
    });
}
