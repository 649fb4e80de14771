//! A form for each type of file in a gamebook.

#[macro_use]
mod all_kinds;
mod character;
mod condition;
mod coverage;
mod declared;
mod event;
mod fight;
mod fight_rule;
mod forecast;
mod form;
mod link;
mod names;
mod proofing;
mod prose;
mod ranges;
mod results;
mod rules;
mod scene;
mod settings;
mod things;

use egui::Ui;

use super::pages;
use crate::gui::editor::{Editor, Page};
use crate::gui::form::{FormPane, text};
use form::BookMemory;

#[derive(Default)]
pub(crate) struct BookForms {
    memory: BookMemory,
    page: Option<Page>,
}

impl BookForms {
    pub(crate) fn check_spelling(&mut self, on: bool) {
        self.memory.reading.spelling_off = !on;
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, editor: &Editor, pane: &mut FormPane) {
        let (page, Some(book)) = (&editor.page, editor.workspace.book()) else { return };
        if self.page.replace(page.clone()).as_ref() != Some(page) {
            self.memory.cuts.clear();
        }
        pane.header(ui, editor, |ui| page.scene().iter().for_each(|_| scene::tools(ui, editor)));
        let as_text = pane.as_text;
        pane.body(ui, editor, (book, &mut self.memory), |form, ui| match page {
            Page::Scene(name) if book.scene(name).is_none() => scene::missing(form, ui, name),
            Page::Scene(name) if !as_text => scene::show(form, ui, name),
            &pages::CHARACTER if !as_text => character::show(form, ui),
            &pages::THINGS if !as_text => things::show(form, ui),
            &pages::RULES if !as_text => rules::show(form, ui),
            &pages::SETTINGS if !as_text => settings::show(form, ui),
            _ => pages::files_of(page, book).iter().for_each(|file| text::file(form, ui, file)),
        });
    }
}
