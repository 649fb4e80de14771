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
mod focus;
mod forecast;
mod form;
mod jottings;
mod link;
mod manuscript;
mod matter;
mod names;
mod proofing;
mod prose;
mod ranges;
mod results;
mod rules;
mod scene;
mod settings;
mod spelling;
mod things;
mod writing;

use egui::{Context, Ui};

use super::commands::BookCommand;
use super::pages;
use crate::gui::editor::{Editor, Page, Request};
use crate::gui::form::{FormPane, text};
use form::BookMemory;
use manuscript::Manuscript;
use spelling::SpellingPass;

#[derive(Default)]
pub(crate) struct BookForms {
    memory: BookMemory,
    page: Option<Page>,
    /// The manuscript is a pane of its own, with its own place in the text.
    manuscript: (Manuscript, FormPane),
}

impl BookForms {
    pub(crate) fn check_spelling(&mut self, on: bool) {
        self.memory.reading.spelling_off = !on;
    }

    /// Does one of the commands about prose, and ignores any other.
    pub(crate) fn run(&mut self, command: BookCommand, editor: &Editor, ctx: &Context) {
        let reading = &mut self.memory.reading;
        if let Some((_, style, _)) = writing::STYLES.iter().find(|own| own.0 == command) {
            writing::switch(ctx, editor, reading.pen.as_ref(), *style);
        } else if command == BookCommand::Proofread {
            editor
                .ask(Request::Open(Box::new(SpellingPass::new(reading.load_speller(ctx, editor)))));
        }
    }

    /// Returns whether the focus mode goes on.
    pub(crate) fn focus(&mut self, ui: &mut Ui, editor: &Editor, pane: &mut FormPane) -> bool {
        let (mut goes_on, Some(book)) = (false, editor.workspace.book()) else { return false };
        pane.fields(ui, editor, (book, &mut self.memory), |form, ui| {
            goes_on = focus::show(form, ui)
        });
        goes_on
    }

    pub(crate) fn manuscript(&mut self, ui: &mut Ui, editor: &Editor) {
        let ((manuscript, pane), Some(book)) = (&mut self.manuscript, editor.workspace.book())
        else {
            return;
        };
        pane.fields(ui, editor, (book, &mut self.memory), |form, ui| manuscript.show(form, ui));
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
            &pages::MATTER if !as_text => matter::show(form, ui),
            &pages::SETTINGS if !as_text => settings::show(form, ui),
            _ => pages::files_of(page, book).iter().for_each(|file| text::file(form, ui, file)),
        });
    }
}
