//! The form pane: a form for every type of file, and each file's text.

mod character;
mod complete;
mod condition;
mod declared;
mod event;
mod field;
mod fight;
mod fight_rule;
mod form;
mod link;
mod list;
mod prose;
mod ranges;
mod record;
mod rules;
mod scene;
mod settings;
mod text;
mod things;
mod value;

use egui::{Align, Layout, RichText, ScrollArea, Ui};

use super::commands::Command;
use super::editor::{Editor, Landing, Page};
use super::theme::{self, space};
use crate::files::SETTINGS;
use crate::gamebook::format::{ITEMS, PLAYER, RULES, WEAPONS};
use crate::gamebook::model::{Book, Part};
use form::{Form, Memory};

#[derive(Default)]
pub struct Forms {
    pub as_text: bool,
    memory: Memory,
    page: Option<Page>,
    preview: record::Preview,
}

impl Forms {
    pub fn land(&mut self, landing: Landing) {
        self.memory.landing = Some(landing);
    }

    pub fn check_spelling(&mut self, on: bool) {
        self.memory.reading.spelling_off = !on;
    }

    /// What the user has typed into a field that its file cannot take.
    pub fn refused_draft(&self) -> Option<&str> {
        self.memory.refused_draft()
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        let page = &editor.page;
        if self.page.replace(page.clone()).as_ref() != Some(page) {
            self.memory.turn_page();
        }
        self.header(ui, editor);
        self.preview.ui(ui, editor);
        ScrollArea::both().id_salt(page).auto_shrink(false).show(ui, |ui| {
            // Keeps the rightmost controls clear of the scroll bar.
            ui.set_max_width((ui.available_width() - space::MEDIUM).min(760.0));
            match editor.workspace.book() {
                Some(book) => {
                    book_page(Form::new(editor, book, &mut self.memory), ui, self.as_text)
                }
                None => record::page(Form::new(editor, &(), &mut self.memory), ui, self.as_text),
            }
            ui.add_space(space::LARGE);
        });
    }

    fn header(&mut self, ui: &mut Ui, editor: &Editor) {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                let tip = format!(
                    "{}  ({})",
                    Command::TextView.entry().label,
                    Command::TextView.keys(ui.ctx())
                );
                ui.selectable_value(&mut self.as_text, true, "Text").on_hover_text(tip);
                ui.selectable_value(&mut self.as_text, false, "Form");
                ui.add_space(space::SMALL);
                if editor.is_book() && editor.page.scene().is_some() {
                    scene::tools(ui, editor);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(
                        egui::Label::new(
                            RichText::new(editor.title_of(&editor.page)).font(theme::bold(17.0)),
                        )
                        .truncate(),
                    );
                    let note = match editor.selection.len() {
                        count @ 2.. => format!("  of {count} selected"),
                        _ if editor.marks(&editor.page).unsaved => "  unsaved".to_owned(),
                        _ => String::new(),
                    };
                    if !note.is_empty() {
                        ui.add(egui::Label::new(RichText::new(note).weak().size(12.5)).truncate());
                    }
                });
            });
        });
    }
}

fn book_page(mut form: Form, ui: &mut Ui, as_text: bool) {
    let (page, book) = (&form.editor.page, form.book);
    match page {
        Page::Scene(name) if book.scene(name).is_none() => scene::missing(&mut form, ui, name),
        Page::File(file) => text::file(&mut form, ui, file),
        _ if as_text => {
            files_of(page, book).iter().for_each(|file| text::file(&mut form, ui, file))
        }
        Page::Scene(name) => scene::show(&mut form, ui, name),
        Page::Character => character::show(&mut form, ui),
        Page::Things => things::show(&mut form, ui),
        Page::Rules => rules::show(&mut form, ui),
        Page::Settings => settings::show(&mut form, ui),
        Page::Table(_) | Page::Record(..) => {}
    }
    form.finish(ui);
}

fn files_of(page: &Page, book: &Book) -> Vec<String> {
    match page {
        Page::Scene(name) => Part::ALL.map(|part| part.file(name)).into(),
        Page::Character => vec![PLAYER.into()],
        Page::Things => [ITEMS, WEAPONS, book.common.armour_file].map(String::from).into(),
        Page::Rules => vec![RULES.into()],
        Page::Settings => vec![SETTINGS.into()],
        Page::File(file) => vec![file.clone()],
        Page::Table(_) | Page::Record(..) => Vec::new(),
    }
}
