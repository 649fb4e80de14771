//! A passage as it stood in the imported text.

use egui::text::LayoutJob;
use egui::{Label, TextFormat, Ui};
use rustc_hash::FxHashMap;

use crate::files::Files;
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets;
use crate::kind::{SOURCE_FILE, kept_passages};
use crate::text::fold;
use crate::transcribe::section_of;

/// Type that keeps the passage's lines as they stood, if any that can be read does.
fn source_size(ui: &Ui, passage: &str) -> f32 {
    const USUAL: f32 = 12.5;
    const SMALLEST: f32 = 10.5;
    let lines = ui.painter().layout_no_wrap(passage.into(), theme::serif(USUAL), colours(ui).text);
    let room = ui.available_width() - 2.0 * space::LARGE;
    let fitting = (2.0 * USUAL * room / lines.size().x).floor() / 2.0;
    if fitting < SMALLEST { USUAL } else { fitting.min(USUAL) }
}

/// The passage, with the words of `quote` marked.
pub(crate) fn source(ui: &mut Ui, passage: &str, quote: &str) {
    let passage = if passage.trim().is_empty() { quote } else { passage.trim_matches('\n') };
    if passage.is_empty() {
        return;
    }
    // In the source, the quoted words may be broken over lines.
    let words: Vec<_> = quote.split_whitespace().map(regex::escape).collect();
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

/// The passages of the imported text, read again only when their file changes.
#[derive(Default)]
pub(crate) struct Sources {
    read: Option<(usize, FxHashMap<String, String>)>,
}

impl Sources {
    pub(crate) fn of(&mut self, files: &Files, scene: &str) -> Option<&str> {
        // The text is shared until it is edited, so its address tells whether it has been.
        let version = files.text(SOURCE_FILE).as_ptr() as usize;
        self.read.take_if(|(known, _)| *known != version);
        let (_, all) = self.read.get_or_insert_with(|| (version, kept_passages(files)));
        all.get(&*fold(scene)).or_else(|| all.get(section_of(scene))).map(String::as_str)
    }
}
