//! The pass over the whole book's spelling, one unknown word at a time.

use egui::{Context, RichText, Ui};
use rustc_hash::FxHashSet;

use super::proofing::{NO_DICTIONARY, SharedSpeller};
use crate::gui::background::job_on;
use crate::gui::editor::{Dialog, Editor, Landing, Request};
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets::{self, Verdict, button_row, icon, modal};
use crate::text::{Edit, Lettering, Revision, count, squeeze};
use crate::workspace::Job;
use crate::workspace::spelling::{Misspelling, Speller};

/// In bytes, on either side of the word.
const CONTEXT: usize = 70;

pub(crate) struct SpellingPass {
    speller: SharedSpeller,
    asked: Option<Revision>,
    job: Option<Job<Vec<Misspelling>>>,
    found: Vec<Misspelling>,
    skipped: FxHashSet<String>,
    /// The word in view, its suggestions, and what the user has typed in its place.
    current: (String, Vec<String>, String),
}

impl SpellingPass {
    pub(crate) fn new(speller: SharedSpeller) -> Self {
        Self {
            speller,
            asked: None,
            job: None,
            found: Vec::new(),
            skipped: FxHashSet::default(),
            current: Default::default(),
        }
    }

    fn word(&mut self, ui: &mut Ui, editor: &Editor, speller: &Speller) -> Verdict {
        let mut left = self.found.iter().filter(|own| !self.skipped.contains(&own.word));
        let Some(wrong) = left.next() else {
            ui.label(format!("{} No unknown words are left.", icon::CHECK));
            return Verdict::Undecided;
        };
        if self.current.0 != wrong.word {
            self.current =
                (wrong.word.clone(), speller.suggestions(&wrong.word), wrong.word.clone());
        }
        let ((file, span), word) = (&wrong.places[0], wrong.word.clone());
        widgets::hint(ui, format!("{} to go", count(1 + left.count(), "word")));
        ui.label(RichText::new(&word).font(theme::serif(22.0)).color(colours(ui).error));
        let text = editor.workspace.files().text(file);
        let [from, to] = [span.start.saturating_sub(CONTEXT), span.end + CONTEXT]
            .map(|at| text.floor_char_boundary(at));
        let [before, after] =
            [&text[from..span.start], &text[span.end..to]].map(|part| part.replace('\n', " "));
        let plain = Lettering::empty();
        widgets::card(ui).show(ui, |ui| {
            ui.set_min_size(egui::vec2(ui.available_width(), 2.0 * space::ROW));
            ui.label(widgets::prose_job(
                ui,
                [
                    ("…", plain),
                    (&*before, plain),
                    (&*word, Lettering::BOLD),
                    (&*after, plain),
                    ("…", plain),
                ],
                15.0,
            ));
        });
        let place = format!(
            "{}, first in {}",
            count(wrong.places.len(), "time"),
            editor.title_of(&editor.page_at(file, None))
        );
        if widgets::quiet(ui, icon::ARROW_RIGHT, &place).on_hover_text("Go there").clicked() {
            editor.ask(Request::Land(Landing { file: file.clone(), span: Some(*span) }));
            return Verdict::Confirmed;
        }
        let mut edits: Option<Vec<Edit>> = None;
        ui.horizontal_wrapped(|ui| {
            for suggestion in &self.current.1 {
                if ui.button(suggestion).on_hover_text("Change it everywhere").clicked() {
                    edits = Some(editor.workspace.respell(wrong, suggestion));
                }
            }
        });
        ui.horizontal(|ui| {
            widgets::line_edit(ui, &mut self.current.2, "The right spelling", "", 150.0);
            let typed = squeeze(&self.current.2);
            if ui
                .add_enabled(!typed.is_empty() && typed != word, egui::Button::new("Change all"))
                .clicked()
            {
                edits = Some(editor.workspace.respell(wrong, &typed));
            }
            if widgets::button(ui, icon::BOOK_OPEN, "Add to this book's words").clicked() {
                edits = Some(vec![editor.workspace.learn_word(&word)]);
            }
            if ui.button("Skip").clicked() {
                edits = Some(Vec::new());
            }
        });
        match edits {
            Some(edits) if edits.is_empty() => _ = self.skipped.insert(word),
            Some(edits) => editor.edit(format!("Settle the spelling of {word}"), edits),
            None => {}
        }
        Verdict::Undecided
    }
}

impl Dialog for SpellingPass {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        let (speller, revision) = (self.speller.clone(), editor.workspace.revision());
        if speller.get().is_some() && self.asked.replace(revision) != Some(revision) {
            let speller = speller.clone();
            self.job = job_on(ctx, &editor.workspace, move |module| {
                speller
                    .get()
                    .into_iter()
                    .flatten()
                    .flat_map(|own| module.misspellings(own))
                    .collect()
            });
        }
        Job::finish(&mut self.job)
            .into_iter()
            .for_each(|found| self.found = found.unwrap_or_default());
        modal(ctx, "Spelling of the whole book", 560.0, |ui| {
            let mut verdict = Verdict::Undecided;
            match speller.get().filter(|_| self.job.is_none()) {
                None => _ = ui.horizontal(|ui| (ui.spinner(), ui.label("Reading the book…"))),
                Some(None) => _ = ui.label(NO_DICTIONARY),
                Some(Some(speller)) => verdict = self.word(ui, editor, speller),
            }
            if button_row(ui, |ui| ui.button("Close")).clicked() {
                Verdict::Cancelled
            } else {
                verdict
            }
        })
    }
}
