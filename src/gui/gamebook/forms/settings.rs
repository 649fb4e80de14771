//! The form for `turnto.toml`.

use egui::Ui;

use super::form::BookForm;
use super::names::Names;
use crate::files::SETTINGS;
use crate::gui::form::{Look, remaining};
use crate::gui::gamebook::commands::BookCommand;
use crate::gui::widgets::{self, icon};
use crate::kind::unknown_encoding;
use crate::text::{Encoding, Markup};

pub(crate) fn show(form: &mut BookForm, ui: &mut Ui) {
    form.file(ui, (SETTINGS, "Edit the book's settings"), &form.module.common.settings, |form, ui, settings| {
        ui.add_space(crate::gui::theme::space::SMALL);
        let texts = [
            ("Title", "", &mut settings.title),
            ("Author", "", &mut settings.author),
            ("Language", "A code such as en or fr", &mut settings.language),
        ];
        for (piece, (name, placeholder, value)) in texts.into_iter().enumerate() {
            form.at_piece(piece);
            ui.horizontal(|ui| {
                widgets::column(ui, 76.0, name);
                let name = format!("Book's {}", name.to_lowercase());
                let look = Look::new(&name, remaining(ui, 0)).empty_means(placeholder);
                form.field(ui, look, value, String::clone, |text| Some(text.trim().to_owned()));
            });
        }
        if form.kept.reading.load_speller(ui.ctx(), form.editor).get().is_some_and(Option::is_none) {
            widgets::hint(ui, super::proofing::NO_DICTIONARY);
        }
        form.at_piece(3);
        ui.horizontal(|ui| {
            widgets::column(ui, 76.0, "First scene");
            form.named(ui, Look::new("Book's first scene", 90.0), Names::Scenes, &mut settings.start);
        });
        widgets::section(ui, "Format");
        ui.checkbox(&mut settings.classic, "Keep to the classic format");
        widgets::hint(ui, "The forms then offer only what the original Dragon Engine can run. Leave it off to use codewords, counters, puzzles, pictures and the other extensions.");
        match settings.markup {
Markup::Markdown if settings.classic => _ = widgets::hint(ui, "The original engine shows the signs for italics and bold as they are typed."),
Markup::Markdown => {}
Markup::Plain => {
if widgets::button(ui, icon::TEXT_ITALIC, "Use italics and bold").clicked() { form.editor.run(BookCommand::Convert); }
widgets::hint(ui, "The text is plain now. This converts it to Markdown, and changes no word.");
}
}
encoding(form, ui); });
}

fn encoding(form: &mut BookForm, ui: &mut Ui) {
    let files = form.editor.workspace.files();
    let title = |encoding: Option<Encoding>| encoding.map_or("None chosen".into(), Encoding::title);
    let options = |_: &BookForm| {
        let all = [None].into_iter().chain(Encoding::familiar().map(Some));
        all.map(|encoding| (encoding, title(encoding))).collect()
    };
    let chosen = files.chosen_encoding();
    ui.horizontal(|ui| {
        widgets::column(ui, 76.0, "Encoding");
        let picked = form.pick(ui, "Book's encoding", (&chosen, &title(chosen)), options);
        if let Some(edit) = picked.and_then(|picked| unknown_encoding::choose(files, picked)) {
            form.apply(ui, "Choose the encoding", vec![edit]);
        }
    });
    widgets::hint(ui, "How to read files that are not Unicode, such as those from an old program.");
}
