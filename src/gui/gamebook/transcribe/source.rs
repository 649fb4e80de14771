//! A passage as it stood in the imported text.

use egui::text::LayoutJob;
use egui::{Label, TextFormat, Ui};
use rustc_hash::FxHashMap;

use super::page::PageView;
use crate::files::Files;
use crate::gui::editor::Editor;
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets;
use crate::kind::{KeptPassage, PAGES_FILE, SOURCE_FILE, Scans, kept_passages};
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

/// The passage, with the words of `quote` marked, and those that were `doubted` in a scan.
fn text(ui: &mut Ui, passage: &str, quote: &str, doubted: &[&str]) {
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
        let unsure = TextFormat {
            color: colours.error,
            underline: egui::Stroke::new(1.0, colours.error),
            ..format.clone()
        };
        for word in passage[range].split_inclusive(char::is_whitespace) {
            let is_doubted = doubted.contains(&word.trim_matches(|c: char| !c.is_alphanumeric()));
            job.append(word.trim_end(), 0.0, if is_doubted { &unsure } else { format }.clone());
            job.append(&word[word.trim_end().len()..], 0.0, format.clone());
        }
    }
    widgets::hint(
        ui,
        if doubted.is_empty() {
            "As it stood in the imported text:"
        } else {
            "As it was read, with doubtful words in red:"
        },
    );
    widgets::card(ui).fill(colours.raised).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.add(Label::new(job).wrap().selectable(true));
    });
}

/// The passages of the imported text and the lines of its pages, each read again only when its file changes.
#[derive(Default)]
pub(crate) struct Sources {
    passages: Option<(usize, FxHashMap<String, KeptPassage>)>,
    scans: Option<(usize, Scans)>,
    page: PageView,
}

fn fresh<'a, T>(slot: &'a mut Option<(usize, T)>, text: &str, read: impl FnOnce() -> T) -> &'a T {
    // The text is shared until it is edited, so its address tells whether it has been.
    let version = text.as_ptr() as usize;
    slot.take_if(|(known, _)| *known != version);
    &slot.get_or_insert_with(|| (version, read())).1
}

impl Sources {
    pub(crate) fn of(&mut self, files: &Files, scene: &str) -> Option<&str> {
        let all = fresh(&mut self.passages, files.text(SOURCE_FILE), || kept_passages(files));
        all.get(&*fold(scene)).or_else(|| all.get(section_of(scene))).map(|own| &*own.text)
    }

    /// The passage of a scene, below its page if it was scanned.
    pub(crate) fn ui(
        &mut self,
        ui: &mut Ui,
        editor: &Editor,
        scene: &str,
        passage: &str,
        quote: &str,
    ) {
        let files = editor.workspace.files();
        let scans = fresh(&mut self.scans, files.text(PAGES_FILE), || Scans::read(files));
        let lines = scans.lines_of(passage);
        self.page.ui(ui, editor, (scans, &lines), (scene, quote));
        let doubted: Vec<_> =
            lines.iter().flat_map(|(_, line)| &line.doubted).map(|(word, _)| &**word).collect();
        text(ui, passage, quote, &doubted);
    }
}
