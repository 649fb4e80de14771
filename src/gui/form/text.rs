//! Editing a file's own text: in the text view, and as a scene's prose.

use std::sync::Arc;

use egui::text::CCursor;
use egui::widgets::text_edit::TextEditOutput;
use egui::{
    Align2, FontId, Galley, Id, Margin, RichText, Stroke, TextBuffer, TextEdit, TextStyle, Ui, pos2,
};

use super::Form;
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets;
use crate::text::{Edit, Span, same_name};

const GUTTER: i8 = 34;

pub(crate) fn file<M, K>(form: &mut Form<M, K>, ui: &mut Ui, file: &str) {
    let files = form.editor.workspace.files();
    ui.add_space(space::TIGHT);
    ui.horizontal(|ui| {
        ui.label(RichText::new(files.spelling(file)).font(theme::bold(13.0)));
        if files.is_unsaved(file) {
            widgets::hint(ui, "unsaved");
        }
    });
    let absent = if files.get(file).is_none() { "No such file. Typing here makes it." } else { "" };
    let (output, typed) = editor(form, ui, (file, &format!("Text of {file}")), None, |edit| {
        let margin = Margin { left: GUTTER, ..Margin::same(6) };
        edit.font(TextStyle::Monospace).desired_rows(1).margin(margin).hint_text(absent)
    });
    typed.into_iter().for_each(|text| store(form, ui, output.response.id, text));
    let (mut line, mut starts_line) = (0, true);
    for row in &output.galley.rows {
        line += usize::from(starts_line);
        let at =
            pos2(output.galley_pos.x - space::SMALL, output.galley_pos.y + row.rect().center().y);
        if starts_line && ui.clip_rect().expand(space::LARGE).contains(at) {
            ui.painter().text(
                at,
                Align2::RIGHT_CENTER,
                line,
                FontId::monospace(10.5),
                colours(ui).line,
            );
        }
        starts_line = row.ends_with_newline;
    }
    form.other_problems(ui);
}

pub(crate) type Layouter<'a> = &'a mut dyn FnMut(&Ui, &dyn TextBuffer, f32) -> Arc<Galley>;

/// Takes typing in the field `id` into the file that the form is at.
pub(crate) fn store<M, K>(form: &mut Form<M, K>, ui: &Ui, id: Id, text: String) {
    form.typed = Some(id);
    form.apply(ui, &format!("Type in {}", form.file), vec![Edit::write(&form.file, text)]);
}

/// A field called `name` for the whole file. Also gives its text, if that has been changed.
pub(crate) fn editor<M, K>(
    form: &mut Form<M, K>,
    ui: &mut Ui,
    (file, name): (&str, &str),
    layouter: Option<Layouter>,
    style: impl FnOnce(TextEdit) -> TextEdit,
) -> (TextEditOutput, Option<String>) {
    form.open(file, &[]);
    let (id, original) = (form.id(name), form.editor.workspace.files().text(file));
    let characters = |span: Span| {
        let count = |end: usize| original.get(..end).map_or(0, |before| before.chars().count());
        count(span.start)..count(span.end)
    };
    if let Some(landing) = form.landing() {
        let end = original.trim_end().chars().count();
        widgets::select(ui, id, landing.span.map_or(end..end, characters));
    }
    let mut text = original.to_owned();
    let edit = style(TextEdit::multiline(&mut text).id(id).desired_width(f32::INFINITY));
    let output = match layouter {
        Some(layouter) => edit.layouter(layouter),
        None => edit,
    }
    .show(ui);
    let response = widgets::named(output.response.response.clone(), name);
    form.register(&response, "");
    for problem in
        form.editor.workspace.open_problems().filter(|problem| same_name(&problem.file, file))
    {
        let Some(range) = problem.span.map(characters) else {
            continue;
        };
        let [from, to] =
            [range.start, range.end].map(|at| output.galley.pos_from_cursor(CCursor::new(at)));
        let right =
            if to.bottom() == from.bottom() { to.left() } else { output.galley.rect.right() };
        let (origin, stroke) =
            (output.galley_pos, Stroke::new(1.5, colours(ui).of(problem.code.severity)));
        ui.painter().hline(
            origin.x + from.left()..=origin.x + right,
            origin.y + from.bottom(),
            stroke,
        );
    }
    (output, (text != original).then_some(text))
}
