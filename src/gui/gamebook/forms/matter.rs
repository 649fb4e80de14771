//! The form for the cover and the pages around the story.

use egui::Ui;

use super::form::BookForm;
use super::jottings;
use super::writing::{self, Paper};
use crate::gamebook::model::{APPENDIX, INTRODUCTION, Matter, Publishing};
use crate::gui::commands::Command;
use crate::gui::gamebook::commands::BookCommand;
use crate::gui::theme;
use crate::gui::widgets::{self, icon};
use crate::publish::edition::how_to_play;
use crate::text::Edit;

pub(super) fn show(form: &mut BookForm, ui: &mut Ui) {
    let (editor, publishing) = (form.editor, &form.module.publishing.value);
    widgets::hint(
        ui,
        "What is printed before and after the numbered sections. An empty page is left out.",
    );
    widgets::section(ui, "Cover");
    if !publishing.cover.is_empty() {
        jottings::picture(form, ui, &publishing.cover, false);
    }
    switches(form, ui, |ui, own| {
        ui.horizontal(|ui| {
            if widgets::button(ui, icon::IMAGE, "Choose a cover…").clicked() {
                editor.run(BookCommand::AddCover);
            }
            if !own.cover.is_empty() && widgets::quiet(ui, icon::TRASH, "No cover").clicked() {
                own.cover.clear();
            }
        });
    });
    form.other_problems(ui);
    page(
        form,
        ui,
        Matter::Copyright,
        "Copyright page",
        "Copyright © year and name, the edition, an ISBN…",
    );
    page(form, ui, Matter::Dedication, "Dedication", "For…");
    rules(form, ui);
    page(
        form,
        ui,
        Matter::Introduction,
        "Introduction",
        "The story so far. A heading gives the page its title.",
    );
    scene_as_page(form, ui, INTRODUCTION);
    page(form, ui, Matter::Appendices, "Appendices", "Each heading starts a new appendix.");
    scene_as_page(form, ui, APPENDIX);
    widgets::section(ui, "Sections");
    switches(form, ui, |ui, own| {
        _ = ui.checkbox(&mut own.titles, "Print each scene's title under its number")
    });
    if widgets::button(ui, icon::BOOK_OPEN, "See the pages, and export…").clicked() {
        editor.run(Command::Export);
    }
}

fn switches(form: &mut BookForm, ui: &mut Ui, fields: impl FnOnce(&mut Ui, &mut Publishing)) {
    let all = &*form.module.publishing;
    form.sidecar(
        ui,
        (all, "Change the book's pages"),
        (all.value.clone(), |all: &mut Publishing, new| *all = new),
        |_, ui, own| fields(ui, own),
    );
}

fn page(form: &mut BookForm, ui: &mut Ui, matter: Matter, name: &str, hint: &str) {
    widgets::section(ui, name);
    text(form, ui, matter, name, hint);
}

fn text(form: &mut BookForm, ui: &mut Ui, matter: Matter, name: &str, hint: &str) {
    let paper = Paper {
        name: &format!("{name}'s text"),
        hint,
        size: theme::prose().size,
        rows: 2,
        is_framed: true,
    };
    let pen = writing::field(form, ui, matter.file(), paper).pen;
    if form.kept.reading.pen.as_ref().is_some_and(|own| own.id == pen.id) {
        writing::toolbar(form, ui, &pen, |_| {});
    }
    form.other_problems(ui);
}

fn scene_as_page(form: &BookForm, ui: &mut Ui, name: &str) {
    if form.module.scene(name).is_some_and(|scene| form.module.is_matter(scene))
        && widgets::quiet(ui, icon::ARROW_RIGHT, &format!("The scene “{name}” is printed here too"))
            .clicked()
    {
        form.editor.write_in(name);
    }
}

fn rules(form: &mut BookForm, ui: &mut Ui) {
    let (editor, file) = (form.editor, Matter::Rules.file());
    widgets::section(ui, "How to Play");
    switches(form, ui, |ui, own| {
        for (is_off, label) in [
            (&mut own.without_rules, "Print the rules"),
            (&mut own.without_sheet, "Print an adventure sheet"),
        ] {
            let mut is_on = !*is_off;
            ui.checkbox(&mut is_on, label);
            *is_off = !is_on;
        }
    });
    if form.module.publishing.value.without_rules {
        return;
    }
    if editor.workspace.files().get(file).is_some() {
        text(
            form,
            ui,
            Matter::Rules,
            "How to Play",
            "While this is empty, Turnto writes the rules.",
        );
        widgets::hint(
            ui,
            "These words no longer follow changes to the rules. The tables still do, and come after them.",
        );
        if widgets::quiet(ui, icon::ARROW_COUNTER_CLOCKWISE, "Go back to Turnto's words").clicked()
        {
            editor.edit("Drop your How to Play", vec![Edit::Delete { file: file.into() }]);
        }
    } else if widgets::button(ui, icon::PENCIL_SIMPLE, "Edit the rules that Turnto has written")
        .clicked()
    {
        match how_to_play(form.module, editor.workspace.files()) {
            Ok(text) => editor.edit("Write your own How to Play", vec![Edit::write(file, text)]),
            Err(error) => editor.warn(error.to_string()),
        }
    }
}
