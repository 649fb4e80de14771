//! A scene's prose, with its spelling and the rules that its words call for.

use std::ops::Range;

use egui::{Button, RichText, Ui};

use super::coverage::RulesInProse;
use super::form::BookForm;
use super::writing::{self, Paper};
use crate::gamebook::model::Part;
use crate::gui::gamebook::commands::BookCommand;
use crate::gui::theme::{self, colours};
use crate::gui::widgets::menu;
use crate::gui::widgets::{self, icon};

const MOST_WORDS: usize = 8;
pub(super) const HINT: &str = "What does the player read here? [[A name]] links to a scene.";

pub(super) fn show(form: &mut BookForm, ui: &mut Ui, scene: &str) {
    let (file, editor) = (Part::Text.file(scene), form.editor);
    form.kept.reading.rules.keep_up(ui.ctx(), &editor.workspace, scene);
    let paper = Paper {
        name: "Scene text",
        hint: HINT,
        size: theme::prose().size,
        rows: 5,
        is_framed: true,
    };
    let written = writing::field(form, ui, &file, paper);
    writing::toolbar(form, ui, &written.pen, |ui| {
        if widgets::command_button(ui, icon::ARROWS_OUT_SIMPLE, BookCommand::FocusMode).clicked() {
            editor.run(BookCommand::FocusMode);
        }
    });
    super::coverage::show(
        ui,
        &written.output,
        editor.workspace.files().text(&file),
        &form.kept.reading.rules.marks,
    );
    offers(form, ui);
    spelling(form, ui, &file, &written.wrong);
    form.other_problems(ui);
}

fn offers(form: &BookForm, ui: &mut Ui) {
    let RulesInProse { offers, is_current, .. } = &form.kept.reading.rules;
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
                && *is_current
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
    let editor = form.editor;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.label(RichText::new("Spelling:").size(12.5).weak());
        for range in wrong.iter().take(MOST_WORDS) {
            let word = &editor.workspace.files().text(file)[range.clone()];
            let button = Button::new(RichText::new(word).size(12.5))
                .frame_when_inactive(false)
                .wrap_mode(egui::TextWrapMode::Extend);
            menu(&widgets::named(ui.add(button), &format!("Spelling of {word}")), |ui| {
                writing::corrections(form, ui, file, range.clone())
            });
        }
    });
}
