//! What the user can do about a gamebook's problems, besides their fixes.

use super::commands::BookCommand;
use super::pages;
use super::route::seek;
use crate::gamebook::check::{DEAD_END, DEAD_LINK, NOT_WRITTEN, REVIEW_NOTE, note_of};
use crate::gamebook::solve::{DEEP, goal_of};
use crate::gui::editor::{Editor, MenuItem, Request};
use crate::gui::problems::remedy;
use crate::problem::Problem;

pub(crate) fn add(problem: &Problem, all: &mut Vec<MenuItem>) {
    let remedy = |label, run| remedy(problem, label, run);
    match problem.code {
        DEAD_END => all.insert(
            0,
            remedy("Link to a scene…", |editor, problem| {
                run_there(editor, problem, BookCommand::LinkTo)
            }),
        ),
        DEAD_LINK => all.push(remedy("Not written yet", |editor, problem| {
            mark(editor, &problem.subject, true)
        })),
        NOT_WRITTEN => all.push(remedy("Take the mark off", |editor, problem| {
            mark(editor, pages::of(&problem.file).scene().unwrap_or_default(), false)
        })),
        REVIEW_NOTE => all.extend([
            remedy("Review…", |editor, problem| {
                run_there(editor, problem, BookCommand::ShowReview)
            }),
            remedy("Accept", accept),
        ]),
        code if DEEP.contains(&code) => all.push(remedy("Show me", show_game)),
        _ => {}
    }
}

fn run_there(editor: &Editor, problem: &Problem, command: BookCommand) {
    editor.ask(Request::Show(pages::of(&problem.file)));
    editor.run(command);
}

fn mark(editor: &Editor, scene: &str, unwritten: bool) {
    editor.edit_review("Mark a scene", |review| review.set_unwritten(&[scene.into()], unwritten));
}

fn accept(editor: &Editor, problem: &Problem) {
    let note = editor.workspace.book().and_then(|book| note_of(book, problem)).cloned();
    editor.edit_review("Accept a note", |review| review.accept(note.as_slice()));
}

fn show_game(editor: &Editor, problem: &Problem) {
    if let Some(goal) = goal_of(editor.outline(), problem) {
        seek(editor, goal);
    }
}
