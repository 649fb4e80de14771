//! Giving a book its chapters, one by one or as Turnto proposes them.

use egui::{Context, RichText, ScrollArea};

use crate::gamebook::model::Jottings;
use crate::gui::commands::Command;
use crate::gui::editor::{Dialog, Editor, Request};
use crate::gui::theme::{self, space};
use crate::gui::widgets::{self, Verdict, confirm_or_cancel, modal};
use crate::text::{count, squeeze};

fn change(editor: &Editor, label: &str, change: impl FnOnce(&mut Jottings)) {
    match editor.workspace.book().map(|book| book.jottings.edit(editor.workspace.files(), change)) {
        Some(Ok(Some(edit))) => editor.edit(label, vec![edit]),
        Some(Err(unreadable)) => editor.warn(unreadable.to_string()),
        _ => {}
    }
}

pub(super) fn opens(editor: &Editor, scene: &str) -> bool {
    editor
        .workspace
        .book()
        .and_then(|book| book.jottings.value.get(scene))
        .is_some_and(|own| own.chapter.is_some())
}

/// Makes a chapter open at the scene, or else joins its chapter to the one before.
pub(super) fn switch(editor: &Editor, scene: &str) {
    if opens(editor, scene) {
        return change(editor, "Remove a chapter", |all| {
            all.change(scene, |own| own.chapter = None)
        });
    }
    let rows =
        vec![Row { scene: scene.into(), title: "New chapter".into(), is_wanted: true, size: None }];
    editor.ask(Request::Open(Box::new(ChapterDialog { rows, is_proposal: false })));
}

pub(super) fn propose(editor: &Editor) {
    let Some(book) = editor.workspace.book() else { return };
    let rows: Vec<_> = book
        .proposed_chapters()
        .all
        .into_iter()
        .map(|chapter| {
            let scene = editor.outline().name(chapter.opening);
            let own = book
                .jottings
                .value
                .get(scene)
                .and_then(|own| own.chapter.clone().or(Some(own.title.clone())))
                .filter(|own| !own.is_empty());
            Row {
                scene: scene.into(),
                title: own.unwrap_or(chapter.title),
                is_wanted: true,
                size: Some(chapter.members.len()),
            }
        })
        .collect();
    if rows.len() < 2 {
        return editor.tell("No scene that every route passes divides this book. Scene › A chapter opens here makes a chapter anywhere.");
    }
    editor.ask(Request::Open(Box::new(ChapterDialog { rows, is_proposal: true })));
}

struct Row {
    scene: String,
    title: String,
    is_wanted: bool,
    size: Option<usize>,
}

struct ChapterDialog {
    rows: Vec<Row>,
    is_proposal: bool,
}

impl Dialog for ChapterDialog {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        let verdict = modal(
            ctx,
            if self.is_proposal { "Proposed chapters" } else { "A new chapter" },
            680.0,
            |ui| {
                widgets::hint(
                    ui,
                    if self.is_proposal {
                        "Each opens at a scene that every winning route must pass. Chapters that the book has are kept."
                    } else {
                        "It runs from this scene until the next chapter opens."
                    },
                );
                ScrollArea::vertical().max_height(12.0 * (space::ROW + space::SMALL)).show(
                    ui,
                    |ui| {
                        for (index, row) in self.rows.iter_mut().enumerate() {
                            ui.horizontal(|ui| {
                                widgets::named(
                                    ui.checkbox(&mut row.is_wanted, ""),
                                    &format!("Chapter at {}", row.scene),
                                );
                                let field = widgets::line_edit(
                                    ui,
                                    &mut row.title,
                                    &format!("Title of the chapter at {}", row.scene),
                                    "Its title",
                                    170.0,
                                );
                                if index == 0 {
                                    widgets::focus_first(ui, &field);
                                }
                                row.size.iter().for_each(|size| {
                                    _ = widgets::column(
                                        ui,
                                        76.0,
                                        RichText::new(count(*size, "scene")).weak(),
                                    )
                                });
                                ui.label(RichText::new(&row.scene).font(theme::bold(13.0)));
                                let card = editor
                                    .outline()
                                    .find(&row.scene)
                                    .map(|node| editor.workspace.model().card(node));
                                ui.add(
                                    egui::Label::new(
                                        RichText::new(card.unwrap_or_default().summary)
                                            .font(theme::serif(13.5)),
                                    )
                                    .truncate(),
                                );
                            });
                        }
                    },
                );
                confirm_or_cancel(
                    ui,
                    if self.is_proposal { "Make these chapters" } else { "Make it" },
                    self.rows.iter().any(|row| row.is_wanted),
                )
            },
        );
        if verdict == Verdict::Confirmed {
            let wanted = self.rows.iter().filter(|row| row.is_wanted);
            change(editor, "Make chapters", |all| {
                wanted.for_each(|row| {
                    all.change(&row.scene, |own| own.chapter = Some(squeeze(&row.title)))
                })
            });
            if self.is_proposal {
                editor.run(Command::ZoomToFit);
            }
        }
        verdict
    }
}
