//! One message and its original, each with its codes marked and with a preview.

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{Button, Color32, FontId, Id, Key, Label, TextBuffer, TextEdit, TextFormat, Ui};
use rustc_hash::FxHashMap;

use crate::games::ladder::MESSAGE_TABLE;
use crate::games::ladder::format::MESSAGES;
use crate::games::ladder::format::markup::{
    Dialect, SCREEN_WIDTH, Token, colour, render, tokens, width,
};
use crate::games::ladder::translation::Message;
use crate::gui::editor::{Editor, Request};
use crate::gui::problems::inline_problem;
use crate::gui::theme::{colours, space};
use crate::gui::widgets::{self, error, icon};
use crate::kind::records::Change;
use crate::play::Ink;
use crate::text::same_name;

const SWATCH: f32 = 14.0;

#[derive(Default)]
pub(super) struct Sheet {
    /// By line, so that a look at another message loses nothing.
    refused: FxHashMap<usize, Refused>,
    /// The message whose field should get the keyboard.
    awaited: Option<usize>,
}

/// Text that the file cannot take. It stays in the field, to be mended.
struct Refused {
    /// What the file said meanwhile.
    over: String,
    text: String,
    reason: String,
}

impl Sheet {
    pub(crate) fn focus_on(&mut self, index: usize) {
        self.awaited = Some(index);
    }

    /// Returns whether the user pressed Enter to go on.
    pub(crate) fn ui(&mut self, ui: &mut Ui, editor: &Editor, message: Message) -> bool {
        let line = message.line();
        self.refused.retain(|&own, refused| own != line || refused.over == message.own.text);
        let is_done = match message.original {
            Some(original) => ui.columns_const(|[left, right]| {
                left.vertical(|ui| show_original(ui, original));
                right.vertical(|ui| self.own(ui, editor, message)).inner
            }),
            None => self.own(ui, editor, message),
        };
        if let Some(refused) = self.refused.get(&line) {
            error(ui, &refused.reason);
            if widgets::quiet(ui, icon::ARROW_COUNTER_CLOCKWISE, "Put it back").clicked() {
                self.refused.remove(&line);
            }
        }
        for (index, problem) in editor.workspace.problems().iter().enumerate() {
            if same_name(&problem.file, MESSAGES) && problem.line() == Some(line) {
                inline_problem(ui, editor, index, problem);
            }
        }
        is_done && !self.refused.contains_key(&line)
    }

    fn own(&mut self, ui: &mut Ui, editor: &Editor, message: Message) -> bool {
        let (line, id) = (message.line(), Id::new(("translation", message.line())));
        let old = self.refused.get(&line).map_or(&message.own.text, |own| &own.text).clone();
        caption(ui, &format!("Line {line}"), &old);
        if message.is_placeholder() {
            widgets::hint(ui, "This line only holds a place, so it stays as it is.");
            return false;
        }
        let mut text = old.clone();
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let mut job = marked(ui, text.as_str());
            job.wrap.max_width = width;
            ui.painter().layout_job(job)
        };
        let edit = TextEdit::multiline(&mut text).id(id).return_key(None).desired_rows(2);
        let edit = edit.layouter(&mut layouter).desired_width(f32::INFINITY);
        let field = widgets::named(ui.add(edit), "Translated message");
        if self.awaited.take_if(|index| *index + 1 == line).is_some() {
            field.request_focus();
        }
        if let Some(code) = swatches(ui) {
            insert_at_cursor(ui, id, &mut text, &format!("~{code}"));
            field.request_focus();
        }
        widgets::screen(ui, &render(&text, Dialect::Message, None), f32::INFINITY);
        if text != old {
            self.write(editor, message, text);
        }
        field.has_focus() && widgets::take_key(ui, Key::Enter)
    }

    fn write(&mut self, editor: &Editor, message: Message, text: String) {
        let line = message.line();
        let (workspace, value) = (&editor.workspace, text.as_str().into());
        let change = Change::Set { record: line - 1, field: 0, value };
        let Some(table) = editor.table(MESSAGE_TABLE) else {
            return;
        };
        match workspace.plan(table, &change.into()) {
            Ok(changed) => {
                let mut transaction = workspace.transaction("Translate message", changed.edits);
                transaction.burst = Some(Id::new(("translating", line)).value());
                editor.ask(Request::Apply(transaction));
                self.refused.remove(&line);
            }
            Err(reason) => {
                let over = message.own.text.clone();
                self.refused.insert(line, Refused { over, text, reason });
            }
        }
    }
}

fn caption(ui: &mut Ui, title: &str, text: &str) {
    ui.horizontal(|ui| {
        widgets::heading(ui, title);
        let widest = width(text, Dialect::Message);
        widgets::hint(ui, format!("{widest} of {SCREEN_WIDTH} columns"));
    });
}

fn show_original(ui: &mut Ui, text: &str) {
    caption(ui, "Original", text);
    ui.add(Label::new(marked(ui, text)).wrap().selectable(true));
    widgets::screen(ui, &render(text, Dialect::Message, None), f32::INFINITY);
}

/// The codes that may be moved are coloured, and those that must stay are boxed.
fn marked(ui: &Ui, text: &str) -> LayoutJob {
    let (mut job, colours) = (LayoutJob::default(), colours(ui));
    let all: Vec<_> = tokens(text, Dialect::Message).collect();
    let look = |token: Token| match token {
        Token::Letter(_) => (colours.text, Color32::TRANSPARENT),
        _ if token.is_fixed() => (colours.pane, colours.warning),
        _ => (colours.accent, Color32::TRANSPARENT),
    };
    for run in all.chunk_by(|a, b| look(a.0) == look(b.0)) {
        let (color, background) = look(run[0].0);
        let format =
            TextFormat { background, ..TextFormat::simple(FontId::monospace(12.5), color) };
        job.append(&text[run[0].1.start..run[run.len() - 1].1.end], 0.0, format);
    }
    if all.is_empty() {
        job.append("", 0.0, TextFormat::simple(FontId::monospace(12.5), colours.text));
    }
    job
}

/// Returns the code of the colour that was clicked.
fn swatches(ui: &mut Ui) -> Option<char> {
    let mut picked = None;
    ui.horizontal_wrapped(|ui| {
        let spacing = ui.spacing_mut();
        (spacing.item_spacing.x, spacing.button_padding) = (space::TIGHT / 2.0, egui::Vec2::ZERO);
        spacing.interact_size = egui::Vec2::splat(SWATCH);
        for (code, ink) in "123456789abcdef".chars().filter_map(|code| Some((code, colour(code)?)))
        {
            let [red, green, blue] = ink.rgb();
            let button = Button::new("").fill(Color32::from_rgb(red, green, blue)).corner_radius(2);
            let button = button.stroke((1.0, colours(ui).line)).min_size(egui::Vec2::splat(SWATCH));
            let name = format!("Turn to {} (~{code})", Ink::NAMES[ink as usize]);
            if widgets::named(ui.add(button), &name).on_hover_text(&name).clicked() {
                picked = Some(code);
            }
        }
    });
    picked
}

fn insert_at_cursor(ui: &Ui, id: Id, text: &mut String, code: &str) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    let mut cursor = state.cursor.char_range().map_or(CCursor::default(), |range| range.primary);
    text.insert_text_at(&mut cursor, code, usize::MAX);
    state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
    state.store(ui.ctx(), id);
}
