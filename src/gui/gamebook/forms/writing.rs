//! A field of prose: its styles, its spelling, and the links that are typed into it.

use std::ops::Range;

use egui::text::CCursor;
use egui::widgets::text_edit::TextEditOutput;
use egui::{Align, Context, Layout, Margin, RichText, Shape, TextBuffer, TextEdit, Ui, pos2};

use super::form::BookForm;
use super::proofing::Pen;
use crate::gamebook::edit;
use crate::gamebook::model::{Matter, Part};
use crate::gui::editor::Editor;
use crate::gui::form::text;
use crate::gui::gamebook::commands::BookCommand;
use crate::gui::theme::{self, colours};
use crate::gui::widgets::{self, icon};
use crate::text::{Edit, Lettering, Markup, count, count_words, restyle};

pub(crate) const STYLES: [(BookCommand, Lettering, &str); 6] = [
    (BookCommand::Italic, Lettering::ITALIC, icon::TEXT_ITALIC),
    (BookCommand::Bold, Lettering::BOLD, icon::TEXT_B),
    (BookCommand::SmallCapitals, Lettering::SMALL_CAPITALS, icon::TEXT_AA),
    (BookCommand::Heading, Lettering::HEADING, icon::TEXT_H),
    (BookCommand::Verse, Lettering::VERSE, icon::QUOTES),
    (BookCommand::Break, Lettering::BREAK, icon::ASTERISK),
];

#[derive(Clone, Copy)]
pub(super) struct Paper<'a> {
    /// The field's name, which no other field of the file has.
    pub name: &'a str,
    pub hint: &'a str,
    pub size: f32,
    pub rows: usize,
    pub is_framed: bool,
}

pub(super) struct Written {
    pub output: TextEditOutput,
    pub pen: Pen,
    /// Where each misspelt word first stands.
    pub wrong: Vec<Range<usize>>,
}

fn byte_of(text: &str, cursor: CCursor) -> usize {
    text.char_indices().nth(cursor.index.into()).map_or(text.len(), |(at, _)| at)
}

pub(super) fn field(form: &mut BookForm, ui: &mut Ui, file: &str, paper: Paper) -> Written {
    let markup = Matter::of(file).map_or(form.module.settings().markup, |_| Markup::Markdown);
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let runs = markup
            .runs(text.as_str())
            .into_iter()
            .map(|(range, lettering)| (&text.as_str()[range], lettering));
        let mut job = widgets::prose_job(ui, runs, paper.size);
        job.wrap.max_width = width;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let (output, typed) = text::editor(form, ui, (file, paper.name), Some(&mut layouter), |edit| {
        let edit = edit
            .font(theme::serif(paper.size))
            .desired_rows(paper.rows)
            .margin(Margin::same(10))
            .hint_text(paper.hint.to_owned());
        if paper.is_framed { edit } else { edit.frame(egui::Frame::NONE) }
    });
    let pen = Pen { id: output.response.id, file: file.into(), markup };
    if output.response.has_focus() {
        form.kept.reading.pen = Some(pen.clone());
    }
    if let Some(typed) = typed.filter(|typed| !make_link(form, ui, &output, typed)) {
        text::store(form, ui, pen.id, typed);
    }
    let wrong = underline(form, ui, &output, &pen);
    output.response.context_menu(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        match form.kept.reading.clicked.clone() {
            Some(word) => _ = corrections(form, ui, file, word),
            None => STYLES
                .iter()
                .filter(|(command, ..)| widgets::menu_item(ui, command.spec()))
                .for_each(|(command, ..)| form.editor.run(*command)),
        }
    });
    Written { output, pen, wrong }
}

/// Whether the typing closed a `[[link]]`, which has now been made.
fn make_link(form: &mut BookForm, ui: &Ui, output: &TextEditOutput, typed: &str) -> bool {
    let (editor, book) = (form.editor, form.module);
    let scene = Part::of(&form.file)
        .and_then(|(name, _)| book.scene(name))
        .filter(|scene| typed.len() > scene.text().len());
    let cursor = output.state.cursor.char_range().map(|range| byte_of(typed, range.primary));
    let link = scene
        .zip(cursor)
        .and_then(|(scene, at)| edit::typed_link(book, editor.workspace.files(), scene, typed, at));
    let Some(link) = link else { return false };
    let at = link.before_cursor.chars().count();
    widgets::select(ui, output.response.id, at..at);
    editor.edit(format!("Link to {}", link.to), link.edits);
    editor.tell(format!(
        "Linked to {} {}.",
        if link.is_new { "the new scene" } else { "scene" },
        link.to
    ));
    true
}

fn underline(
    form: &mut BookForm,
    ui: &Ui,
    output: &TextEditOutput,
    pen: &Pen,
) -> Vec<Range<usize>> {
    let (workspace, reading) = (&form.editor.workspace, &mut form.kept.reading);
    let (prose, mut wrong) = (workspace.files().text(&pen.file), Vec::<Range<usize>>::new());
    let cursor =
        output.cursor_range.filter(|_| output.response.has_focus()).map(|range| range.primary);
    let misspelt = reading.misspelt(ui.ctx(), form.editor, pen);
    if let Some(at) =
        output.response.interact_pointer_pos().filter(|_| output.response.secondary_clicked())
    {
        let at = byte_of(prose, output.galley.cursor_from_pos(at - output.galley_pos));
        (reading.clicked, reading.pen) = (
            misspelt.iter().find(|word| (word.start..=word.end).contains(&at)).cloned(),
            Some(pen.clone()),
        );
    }
    for word in misspelt {
        let [start, end] =
            [word.start, word.end].map(|at| CCursor::new(prose[..at].chars().count()));
        // A word that is still being typed is not wrong yet.
        if cursor.is_none_or(|cursor| cursor.index != end.index) {
            let (from, to) = (
                output.galley.pos_from_cursor(CCursor { prefer_next_row: true, ..start }),
                output.galley.pos_from_cursor(end),
            );
            let line = [from.left(), to.left()]
                .map(|x| output.galley_pos + pos2(x, from.bottom() - 3.0).to_vec2());
            ui.painter().extend(Shape::dotted_line(&line, colours(ui).error, 3.0, 0.8));
            wrong.extend(
                wrong
                    .iter()
                    .all(|known| prose[known.clone()] != prose[word.clone()])
                    .then_some(word),
            );
        }
    }
    wrong
}

/// A menu's items for a misspelt word. Returns whether one was picked.
pub(super) fn corrections(
    form: &mut BookForm,
    ui: &mut Ui,
    file: &str,
    range: Range<usize>,
) -> bool {
    let (editor, mut edit) = (form.editor, None);
    let Some(word) = editor.workspace.files().text(file).get(range.clone()) else { return false };
    for suggestion in form.kept.reading.suggestions(word) {
        if ui.button(suggestion).clicked() {
            edit = Some(Edit::Splice {
                file: file.into(),
                range: range.clone(),
                text: suggestion.clone(),
            });
        }
    }
    ui.separator();
    if widgets::button(ui, icon::BOOK_OPEN, "Add to this book's words").clicked() {
        edit = Some(editor.workspace.learn_word(word));
    }
    edit.map(|edit| editor.edit(format!("Settle the spelling of {word}"), vec![edit])).is_some()
}

/// The styles' buttons and the count of words. `tools` adds buttons from right to left.
pub(super) fn toolbar(form: &mut BookForm, ui: &mut Ui, pen: &Pen, tools: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (command, _, icon) in STYLES.into_iter().filter(|_| pen.markup == Markup::Markdown) {
            if widgets::command_button(ui, icon, command).clicked() {
                form.kept.reading.pen = Some(pen.clone());
                form.editor.run(command);
            }
        }
        if pen.markup == Markup::Plain && form.extended() {
            let button = widgets::quiet(ui, icon::TEXT_ITALIC, "Use italics and bold");
            if button
                .on_hover_text(
                    "Converts the book to Markdown. No word changes, and Undo takes it back.",
                )
                .clicked()
            {
                form.editor.run(BookCommand::Convert);
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            tools(ui);
            ui.add_space(theme::space::SMALL);
            let words =
                count_words(&pen.markup.blanked(form.editor.workspace.files().text(&pen.file)));
            ui.label(RichText::new(count(words, "word")).size(12.5).weak());
        });
    });
}

/// Switches a style where the user last wrote, or says why not.
pub(super) fn switch(ctx: &Context, editor: &Editor, pen: Option<&Pen>, style: Lettering) {
    let is_in_view = |pen: &&Pen| {
        ctx.read_response(pen.id).is_some_and(|own| own.has_focus() || !widgets::is_typing(ctx))
    };
    let Some(pen) = pen.filter(is_in_view) else {
        return editor.tell("Put the cursor in a scene's text first.");
    };
    if pen.markup == Markup::Plain {
        return editor.tell(format!(
            "This book is plain text. Edit › {} changes that.",
            BookCommand::Convert.spec().label
        ));
    }
    let (source, mut state) = (
        editor.workspace.files().text(&pen.file),
        TextEdit::load_state(ctx, pen.id).unwrap_or_default(),
    );
    let [start, end] = state
        .cursor
        .char_range()
        .map_or([source.len(); 2], |range| range.sorted_cursors().map(|own| byte_of(source, own)));
    let (text, selected) = restyle(source, start..end, style);
    let [start, end] =
        [selected.start, selected.end].map(|at| CCursor::new(text[..at].chars().count()));
    state.cursor.set_char_range(Some(egui::text::CCursorRange::two(start, end)));
    state.store(ctx, pen.id);
    ctx.memory_mut(|memory| memory.request_focus(pen.id));
    editor.edit("Change the style", vec![Edit::write(&pen.file, text)]);
}
