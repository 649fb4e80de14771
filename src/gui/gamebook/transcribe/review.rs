//! The review queue: each of the import's doubts, with its source passage beside the forms.

use egui::{Button, Label, RichText, ScrollArea, Ui};

use super::source::source;
use crate::gamebook::edit;
use crate::gui::commands::Command;
use crate::gui::dialogs::Picker;
use crate::gui::editor::{Editor, MenuItem, Page, Request};
use crate::gui::gamebook::commands::BookCommand;
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets::{self, icon};
use crate::kind::review::Note;
use crate::text::{Revision, count, same_name};
use crate::transcribe::likeliest_answers;

const MOST_ANSWERS_SHOWN: usize = 6;

#[derive(Default)]
pub(crate) struct ReviewQueue {
    position: usize,
    /// With the revision and the scene for which they were found.
    answers: Option<((Revision, String), Vec<Answer>)>,
}

#[derive(Clone)]
struct Answer {
    scene: String,
    detail: String,
}

fn notes(editor: &Editor) -> &[Note] {
    editor.workspace.book().map_or(&[], |book| &book.review.notes)
}

fn answers(editor: &Editor, note: &Note) -> Vec<Answer> {
    let answer = |(scene, opened): (&str, usize)| {
        let summary =
            editor.outline().find(scene).map(|node| editor.workspace.model().card(node).summary);
        Answer {
            scene: scene.into(),
            detail: format!("opens {} · {}", count(opened, "scene"), summary.unwrap_or_default()),
        }
    };
    editor
        .workspace
        .book()
        .map(|book| likeliest_answers(book, &note.scene))
        .unwrap_or_default()
        .into_iter()
        .map(answer)
        .collect()
}

fn turn_to(editor: &Editor, note: &Note) {
    editor.ask(Request::Show(if note.scene.is_empty() {
        crate::gui::gamebook::pages::CHARACTER
    } else {
        Page::Scene(note.scene.clone())
    }));
}

/// Accepts a note, with the scene that answers it if it hides a reference, and shows the next.
fn settle(editor: &Editor, note: &Note, answer: Option<&str>) {
    let Some(book) = editor.workspace.book() else {
        return;
    };
    let puzzle =
        answer.map(|answer| edit::add_puzzle(book, editor.workspace.files(), &note.scene, answer));
    if puzzle.as_ref().is_some_and(Option::is_none) {
        let text = format!(
            "Scene {} cannot take a puzzle, since it is a fight or does not exist.",
            note.scene
        );
        return editor.warn(text);
    }
    let accepted = book.review.accept(std::slice::from_ref(note));
    editor.edit("Accept a note", puzzle.flatten().into_iter().chain(accepted).collect());
    let all = notes(editor);
    let later =
        all.iter().skip_while(|other| *other != note).chain(all).find(|other| *other != note);
    later.into_iter().for_each(|next| turn_to(editor, next));
}

impl ReviewQueue {
    /// The note in hand: the one last gone to, unless the form is on another scene with notes.
    fn current<'a>(&mut self, editor: &'a Editor) -> Option<&'a Note> {
        let all = notes(editor);
        let is_here =
            |note: &Note| editor.page.scene().is_some_and(|scene| same_name(scene, &note.scene));
        if self.position >= all.len() {
            self.position = 0;
        }
        if !is_here(all.get(self.position)?) {
            self.position = all.iter().position(is_here).unwrap_or(self.position);
        }
        all.get(self.position)
    }

    pub(crate) fn run(&mut self, command: BookCommand, editor: &Editor) {
        let Some(note) = self.current(editor) else {
            return;
        };
        let all = notes(editor);
        match command {
            BookCommand::AcceptNote if note.asks_for_scene => {
                editor.ask(Request::Open(answer_picker(note.clone())))
            }
            BookCommand::AcceptNote => settle(editor, note, None),
            _ => {
                let step = match command {
                    BookCommand::NextNote => 1,
                    BookCommand::PreviousNote => all.len() - 1,
                    _ => 0,
                };
                self.position = (self.position + step) % all.len();
                turn_to(editor, &all[self.position]);
            }
        }
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        let Some(note) = self.current(editor) else {
            return widgets::empty(
                ui,
                icon::CHECKS,
                "Nothing to review. An import leaves its doubts here.",
                |ui| {
                    if ui.button(Command::Import.spec().label).clicked() {
                        editor.run(Command::Import);
                    }
                },
            );
        };
        self.toolbar(ui, editor, note);
        ScrollArea::vertical().id_salt(&note.message).id_salt(&note.scene).auto_shrink(false).show(
            ui,
            |ui| {
                ui.set_max_width(ui.available_width() - space::MEDIUM);
                ui.add(Label::new(RichText::new(&note.message).size(14.5)).wrap());
                if note.asks_for_scene {
                    self.answer_list(ui, editor, note);
                }
                source(ui, note);
            },
        );
    }

    fn toolbar(&self, ui: &mut Ui, editor: &Editor, note: &Note) {
        ui.horizontal_wrapped(|ui| {
            let place = if note.scene.is_empty() {
                "The book".into()
            } else {
                format!("Scene {}", note.scene)
            };
            if ui
                .add(
                    Button::new(RichText::new(place).font(theme::bold(16.0)))
                        .frame_when_inactive(false),
                )
                .clicked()
            {
                turn_to(editor, note);
            }
            let mut command =
                widgets::command_button(ui, icon::CARET_LEFT, BookCommand::PreviousNote)
                    .clicked()
                    .then_some(BookCommand::PreviousNote);
            ui.weak(format!("{} of {}", self.position + 1, notes(editor).len()));
            command =
                command.or(widgets::command_button(ui, icon::CARET_RIGHT, BookCommand::NextNote)
                    .clicked()
                    .then_some(BookCommand::NextNote));
            let label = if note.asks_for_scene { "Answer" } else { "Accept" };
            let accept = widgets::primary(
                ui,
                &format!("{label}  ({})", BookCommand::AcceptNote.spec().keys(ui.ctx())),
            );
            command = command
                .or(widgets::named(accept, label).clicked().then_some(BookCommand::AcceptNote));
            for (own, label) in [(BookCommand::Split, "Split…"), (BookCommand::Join, "Join…")] {
                if !note.scene.is_empty() && ui.button(label).clicked() {
                    turn_to(editor, note);
                    command = Some(own);
                }
            }
            command.into_iter().for_each(|command| editor.run(command));
        });
    }

    fn answer_list(&mut self, ui: &mut Ui, editor: &Editor, note: &Note) {
        let wanted = (editor.workspace.revision(), note.scene.clone());
        self.answers.take_if(|(made, _)| *made != wanted);
        let (_, answers) = self.answers.get_or_insert_with(|| (wanted, answers(editor, note)));
        widgets::hint(
            ui,
            if answers.is_empty() {
                "Every scene is within reach already."
            } else {
                "Nothing leads to these scenes. Is one of them the answer?"
            },
        );
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for Answer { scene, detail } in answers.iter().take(MOST_ANSWERS_SHOWN) {
                let row = widgets::list_row(
                    ui,
                    space::ROW - 2.0,
                    false,
                    &format!("The answer is {scene}"),
                );
                let (left, right, middle) =
                    (row.rect.left() + space::TIGHT, row.rect.right(), row.rect.center().y);
                widgets::paint_line(
                    ui,
                    RichText::new(scene).font(theme::bold(13.0)).color(colours(ui).accent),
                    (left, right),
                    middle,
                );
                widgets::paint_line(
                    ui,
                    RichText::new(detail).size(12.5),
                    (left + 38.0, right),
                    middle,
                );
                let prose = editor
                    .workspace
                    .book()
                    .and_then(|book| book.scene(scene))
                    .map_or("", |scene| scene.text());
                if row.on_hover_text(prose).clicked() {
                    settle(editor, note, Some(scene));
                }
            }
        });
    }
}

fn answer_picker(note: Note) -> Box<Picker> {
    Picker::new("Which scene is the answer? Type its number, or pick one", move |editor, query| {
        let item = |label: String, detail: String, answer: Option<String>| {
            let note = note.clone();
            MenuItem::new(label, detail, move |editor| settle(editor, &note, answer.as_deref()))
        };
        let mut hidden = answers(editor, &note);
        hidden.retain(|answer| {
            answer.scene.starts_with(query) || crate::text::holds_words(&answer.detail, query)
        });
        if let Some(node) = editor.outline().find_existing(query) {
            let typed = Answer {
                scene: editor.outline().name(node).into(),
                detail: editor.workspace.model().card(node).summary,
            };
            let listed = hidden
                .iter()
                .position(|answer| answer.scene == typed.scene)
                .map(|index| hidden.remove(index));
            hidden.insert(0, listed.unwrap_or(typed));
        }
        let scenes = hidden
            .into_iter()
            .map(|Answer { scene, detail }| item(format!("Scene {scene}"), detail, Some(scene)));
        scenes
            .chain([item("None".into(), "accept the note, and add no puzzle".into(), None)])
            .collect()
    })
}
