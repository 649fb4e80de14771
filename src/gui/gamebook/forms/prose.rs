//! A scene's prose, with its spelling and the rules that its words call for.

use std::ops::Range;
use std::sync::Arc;

use egui::text::CCursor;
use egui::{Button, Margin, RichText, Shape, Ui, pos2};

use super::form::BookForm;
use crate::gamebook::model::Part;
use crate::gui::form::{menu, text};
use crate::gui::gamebook::commands::BookCommand;
use crate::gui::theme::{self, colours};
use crate::gui::widgets::{self, icon};
use crate::text::Edit;
use crate::transcribe;
use crate::workspace::spelling::{Speller, dictionary_folders};

const MOST_WORDS: usize = 8;

impl BookForm<'_> {
    pub(crate) fn load_speller(&mut self, ui: &Ui) {
        let language = Some(self.module.settings().language.trim())
            .filter(|code| !code.is_empty())
            .unwrap_or("en");
        let reading = &mut self.kept.reading;
        if !reading.spelling_off
            && reading.speller.as_ref().is_none_or(|(loaded, _)| loaded != language)
        {
            let (language, cell) =
                reading.speller.insert((language.into(), Arc::default())).clone();
            let ctx = ui.ctx().clone();
            std::thread::spawn(move || {
                cell.get_or_init(|| Speller::load(&dictionary_folders(), &language));
                ctx.request_repaint();
            });
        }
    }

    fn read_prose(&mut self, scene: &str, text: &str) {
        let (workspace, reading) = (&self.editor.workspace, &mut self.kept.reading);
        let now = Some((workspace.revision(), scene.to_owned(), reading.speller().is_some()));
        if reading.of != now {
            let speller = reading.speller().and_then(Option::as_ref);
            reading.misspelt = speller
                .map(|speller| speller.misspelt(text, &workspace.own_words()))
                .unwrap_or_default();
            reading.offers = transcribe::offers(self.module, workspace.files(), scene);
            reading.marks = transcribe::marks_of(self.module, scene);
            reading.of = now;
        }
    }
}

pub(super) fn show(form: &mut BookForm, ui: &mut Ui, scene: &str) {
    let file = Part::Text.file(scene);
    let prose = form.editor.workspace.files().text(&file);
    form.load_speller(ui);
    form.read_prose(scene, prose);
    let output = text::editor(form, ui, &file, "Scene text", |edit| {
        edit.font(theme::prose())
            .desired_rows(4)
            .margin(Margin::same(10))
            .hint_text("What does the player read here?")
    });
    let cursor =
        output.cursor_range.filter(|_| output.response.has_focus()).map(|range| range.primary);
    let mut wrong: Vec<Range<usize>> = Vec::new();
    for word in &form.kept.reading.misspelt {
        let [start, end] =
            [word.start, word.end].map(|at| CCursor::new(prose[..at].chars().count()));
        // A word that is still being typed is not wrong yet.
        if cursor.is_none_or(|cursor| cursor.index != end.index) {
            let (from, to) = (
                output.galley.pos_from_cursor(CCursor { prefer_next_row: true, ..start }),
                output.galley.pos_from_cursor(end),
            );
            let line = [from.left(), to.left()]
                .map(|x| output.galley_pos + pos2(x, from.bottom() - 1.0).to_vec2());
            ui.painter().extend(Shape::dotted_line(&line, colours(ui).error, 3.0, 0.8));
            wrong.extend(
                wrong
                    .iter()
                    .all(|known| prose[known.clone()] != prose[word.clone()])
                    .then(|| word.clone()),
            );
        }
    }
    super::coverage::show(ui, &output, prose, &form.kept.reading.marks);
    offers(form, ui);
    spelling(form, ui, &file, &wrong);
    form.other_problems(ui);
}

fn offers(form: &BookForm, ui: &mut Ui) {
    let offers = &form.kept.reading.offers;
    if offers.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for (index, offer) in offers.iter().enumerate() {
            let keys = if index == 0 {
                BookCommand::TakeOffer.spec().keys(ui.ctx())
            } else {
                String::new()
            };
            let label = RichText::new(format!("{} {}", icon::MAGIC_WAND, offer.label))
                .color(colours(ui).accent);
            let button = Button::new(label)
                .shortcut_text(RichText::new(keys).size(11.0))
                .wrap_mode(egui::TextWrapMode::Extend);
            if widgets::named(ui.add(button), &format!("Offer: {}", offer.label))
                .on_hover_text("The text says so, but the scene's rules do not yet.")
                .clicked()
            {
                form.editor.edit(&offer.label, offer.edits.clone());
            }
        }
    });
}

fn spelling(form: &mut BookForm, ui: &mut Ui, file: &str, wrong: &[Range<usize>]) {
    if wrong.is_empty() {
        return;
    }
    let (editor, reading) = (form.editor, &mut form.kept.reading);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.label(RichText::new("Spelling:").size(12.5).weak());
        for range in wrong.iter().take(MOST_WORDS) {
            let word = &editor.workspace.files().text(file)[range.clone()];
            let button = Button::new(RichText::new(word).size(12.5))
                .frame_when_inactive(false)
                .wrap_mode(egui::TextWrapMode::Extend);
            menu(&widgets::named(ui.add(button), &format!("Spelling of {word}")), |ui| {
                if reading.suggestions.as_ref().is_none_or(|(known, _)| known != word) {
                    let speller = reading.speller().and_then(Option::as_ref);
                    reading.suggestions =
                        speller.map(|speller| (word.to_owned(), speller.suggestions(word)));
                }
                let mut edit = None;
                for suggestion in
                    reading.suggestions.iter().flat_map(|(_, suggestions)| suggestions)
                {
                    if ui.button(suggestion).clicked() {
                        edit = Some(Edit::Splice {
                            file: file.into(),
                            range: range.clone(),
                            text: suggestion.clone(),
                        });
                    }
                }
                if widgets::button(ui, icon::BOOK_OPEN, "Add to the book's words").clicked() {
                    edit = Some(editor.workspace.learn_word(word));
                }
                edit.map(|edit| editor.edit(format!("Settle the spelling of {word}"), vec![edit]))
                    .is_some()
            });
        }
    });
}
