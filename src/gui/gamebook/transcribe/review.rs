//! The review queue: each of the import's doubts with its likely readings, beside the forms.

use std::rc::Rc;

use egui::{AtomExt, Button, Label, RichText, ScrollArea, Ui, vec2};

use super::mend::MendDialog;
use super::source::Sources;
use crate::gamebook::edit;
use crate::gui::commands::Command;
use crate::gui::dialogs::Picker;
use crate::gui::editor::{Editor, MenuItem, Page, Request};
use crate::gui::gamebook::commands::BookCommand;
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets::{self, NUMBER_KEYS, icon};
use crate::kind::review::Note;
use crate::text::{Revision, count, same_name, squeeze};
use crate::transcribe::desk::{Cause, Mend, causes, is_answered, like_notes, mends};
use crate::transcribe::likeliest_answers;

const MOST_ANSWERS_SHOWN: usize = 6;

#[derive(Default)]
pub(crate) struct ReviewQueue {
    position: usize,
    /// The notes, worst first, as of a revision.
    causes: Option<(Revision, Rc<[Cause]>)>,
    /// What can be done about a note, as of a revision.
    help: Option<((Revision, Note), Help)>,
    sources: Sources,
}

#[derive(Default)]
struct Help {
    answers: Vec<Answer>,
    mends: Vec<Mend>,
    is_answered: bool,
}

#[derive(Clone)]
struct Answer {
    scene: String,
    detail: String,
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

/// Accepts some notes, with the scene that answers the first if it hides a reference.
fn settle(editor: &Editor, notes: &[Note], answer: Option<&str>) {
    let Some((book, note)) = editor.workspace.book().zip(notes.first()) else { return };
    let puzzle =
        answer.map(|answer| edit::add_puzzle(book, editor.workspace.files(), &note.scene, answer));
    if puzzle.as_ref().is_some_and(Option::is_none) {
        let text = format!(
            "Scene {} cannot take a puzzle, since it is a fight or does not exist.",
            note.scene
        );
        return editor.warn(text);
    }
    editor.edit(
        "Accept a note",
        puzzle.flatten().into_iter().chain(book.review.accept(notes)).collect(),
    );
    editor.run(BookCommand::ShowReview);
}

/// Carries a mend out, after a preview if it serves other sentences too.
fn mend(editor: &Editor, note: &Note, mend: &Mend) {
    let Some(book) = editor.workspace.book() else { return };
    let others =
        like_notes(book, editor.workspace.files(), note, mend).into_iter().map(|own| (own, true));
    let dialog = MendDialog { note: note.clone(), mend: mend.clone(), others: others.collect() };
    if dialog.others.is_empty() {
        dialog.carry_out(editor)
    } else {
        editor.ask(Request::Open(Box::new(dialog)))
    }
}

impl ReviewQueue {
    fn causes(&mut self, editor: &Editor) -> Rc<[Cause]> {
        let revision = editor.workspace.revision();
        self.causes.take_if(|(made, _)| *made != revision);
        let all = || editor.workspace.book().map(causes).unwrap_or_default().into();
        self.causes.get_or_insert_with(|| (revision, all())).1.clone()
    }

    /// The cause in hand and its note: the one last gone to, unless the form is on another scene
    /// with notes.
    fn current<'a>(&mut self, all: &'a [Cause], editor: &Editor) -> Option<(&'a Cause, &'a Note)> {
        let here = |cause: &'a Cause| {
            cause
                .notes
                .iter()
                .find(|note| editor.page.scene().is_some_and(|own| same_name(own, &note.scene)))
        };
        if self.position >= all.len() {
            self.position = 0;
        }
        if here(all.get(self.position)?).is_none() {
            self.position = all.iter().position(|own| here(own).is_some()).unwrap_or(self.position);
        }
        let cause = &all[self.position];
        Some((cause, here(cause).or(cause.notes.first())?))
    }

    pub(crate) fn run(&mut self, command: BookCommand, editor: &Editor) {
        let all = self.causes(editor);
        let Some((cause, note)) = self.current(&all, editor) else { return };
        match command {
            BookCommand::AcceptNote if note.asks_for_scene => {
                editor.ask(Request::Open(answer_picker(note.clone())))
            }
            BookCommand::AcceptNote => settle(editor, &cause.notes, None),
            BookCommand::ShowReview => turn_to(editor, note),
            _ => {
                let step = if command == BookCommand::NextNote { 1 } else { all.len() - 1 };
                self.position = (self.position + step) % all.len();
                turn_to(editor, &all[self.position].notes[0]);
            }
        }
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        let (all, files) = (self.causes(editor), editor.workspace.files());
        let current = self.current(&all, editor);
        let elsewhere = editor
            .page
            .scene()
            .filter(|scene| current.is_none_or(|(_, note)| !same_name(scene, &note.scene)));
        let passage =
            elsewhere.and_then(|scene| Some((scene, self.sources.of(files, scene)?.to_owned())));
        if let Some((cause, note)) = current {
            self.toolbar(ui, editor, note, cause, all.len());
        } else if passage.is_none() {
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
        }
        let area =
            ScrollArea::vertical().id_salt(current.map(|(_, note)| (&note.message, &note.scene)));
        area.auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width() - space::MEDIUM);
            if let Some((cause, note)) = current {
                self.note(ui, editor, cause, note);
            }
            match (passage, current) {
                (Some((scene, passage)), _) => {
                    widgets::section(ui, &format!("Scene {scene} has nothing to review"));
                    self.sources.ui(ui, editor, scene, &passage, "");
                }
                (None, Some((_, note))) => {
                    self.sources.ui(ui, editor, &note.scene, &note.source, &note.quote)
                }
                (None, None) => {}
            }
        });
    }

    fn toolbar(&self, ui: &mut Ui, editor: &Editor, note: &Note, cause: &Cause, total: usize) {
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
            ui.weak(format!("{} of {total}", self.position + 1)).on_hover_text(format!(
                "The worst come first. This one bears on {}.",
                count(cause.weight, "scene")
            ));
            command =
                command.or(widgets::command_button(ui, icon::CARET_RIGHT, BookCommand::NextNote)
                    .clicked()
                    .then_some(BookCommand::NextNote));
            let label = if note.asks_for_scene { "Answer" } else { "Accept" };
            let accept = widgets::primary(
                ui,
                &format!("{label}  ({})", BookCommand::AcceptNote.spec().keys(ui.ctx())),
            );
            let accept = if note.asks_for_scene {
                accept
            } else {
                accept.on_hover_text("The scene is right as it is.")
            };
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

    fn note(&mut self, ui: &mut Ui, editor: &Editor, cause: &Cause, note: &Note) {
        let (wanted, files) =
            ((editor.workspace.revision(), note.clone()), editor.workspace.files());
        let help = |book| Help {
            answers: if note.asks_for_scene { answers(editor, note) } else { Vec::new() },
            mends: mends(book, files, note),
            is_answered: is_answered(book, files, note),
        };
        self.help.take_if(|(made, _)| *made != wanted);
        let (_, help) = self
            .help
            .get_or_insert_with(|| (wanted, editor.workspace.book().map(help).unwrap_or_default()));
        let message = if help.is_answered {
            "The scene's rules now answer to these words."
        } else {
            &note.message
        };
        ui.add(Label::new(RichText::new(message).size(14.5)).wrap());
        if !note.quote.is_empty() && !note.source.is_empty() {
            ui.add(
                Label::new(
                    RichText::new(format!("“{}”", squeeze(&note.quote))).font(theme::serif(13.5)),
                )
                .wrap(),
            );
        }
        if cause.notes.len() > 1 {
            ui.horizontal_wrapped(|ui| {
                widgets::hint(ui, "The same in:");
                for other in cause.notes.iter().filter(|own| *own != note) {
                    if ui.small_button(&other.scene).clicked() {
                        turn_to(editor, other);
                    }
                }
            });
        }
        if note.asks_for_scene {
            answer_list(ui, editor, note, &help.answers);
        }
        let has_keys = !widgets::is_typing(ui.ctx())
            && ui.is_enabled()
            && ui.memory(|own| own.top_modal_layer().is_none());
        for ((own, key), number) in help.mends.iter().zip(NUMBER_KEYS).zip(1..) {
            let text = (
                RichText::new(format!("{number}")).strong().color(colours(ui).accent),
                own.label.as_str().atom_shrink(true),
                egui::Atom::grow(),
            );
            let button =
                ui.add(Button::new(text).wrap().min_size(vec2(ui.available_width(), space::ROW)));
            if widgets::named(button, &format!("Mend: {}", own.label)).clicked()
                || has_keys && widgets::take_key(ui, key)
            {
                mend(editor, note, own);
            }
        }
    }
}

fn answer_list(ui: &mut Ui, editor: &Editor, note: &Note, answers: &[Answer]) {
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
            let row =
                widgets::list_row(ui, space::ROW - 2.0, false, &format!("The answer is {scene}"));
            let (left, right, middle) =
                (row.rect.left() + space::TIGHT, row.rect.right(), row.rect.center().y);
            widgets::paint_line(
                ui,
                RichText::new(scene).font(theme::bold(13.0)).color(colours(ui).accent),
                (left, right),
                middle,
            );
            widgets::paint_line(ui, RichText::new(detail).size(12.5), (left + 38.0, right), middle);
            let prose = editor
                .workspace
                .book()
                .and_then(|book| book.scene(scene))
                .map_or("", |scene| scene.text());
            if row.on_hover_text(prose).clicked() {
                settle(editor, std::slice::from_ref(note), Some(scene));
            }
        }
    });
}

fn answer_picker(note: Note) -> Box<Picker> {
    Picker::new("Which scene is the answer? Type its number, or pick one", move |editor, query| {
        let item = |label: String, detail: String, answer: Option<String>| {
            let note = note.clone();
            MenuItem::new(label, detail, move |editor| {
                settle(editor, std::slice::from_ref(&note), answer.as_deref())
            })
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
