//! What the user can do about a problem.

use crate::files::EditError;
use crate::gamebook::check::{DEAD_END, DEAD_LINK, NOT_WRITTEN, REVIEW_NOTE, note_of};
use crate::gamebook::solve::{DEEP, goal_of};
use crate::gui::commands::Command;
use crate::gui::dialogs::picker::{Item, Picker};
use crate::gui::editor::{Editor, Page, Request};
use crate::gui::{odds, play};
use crate::kind::unknown_encoding::UNKNOWN_ENCODING;
use crate::problem::{Fix, Problem};

pub struct Remedy {
    pub label: String,
    pub run: Box<dyn Fn(&Editor)>,
}

/// The likeliest comes first. `index` is the problem's place in the workspace's list.
pub fn remedies(index: usize, problem: &Problem) -> Vec<Remedy> {
    let remedy = |label: &str, run: fn(&Editor, &Problem)| {
        let problem = problem.clone();
        Remedy { label: label.into(), run: Box::new(move |editor| run(editor, &problem)) }
    };
    if problem.dismissed.is_some() {
        return vec![remedy("Bring it back", bring_back)];
    }
    let fix = |fix: &Fix| {
        let fix = fix.clone();
        Remedy {
            label: fix.label.clone(),
            run: Box::new(move |editor| match editor.workspace.is_checked() {
                true => editor.fix(&fix),
                false => editor.ask(Request::Warn(EditError::Stale.to_string())),
            }),
        }
    };
    let mut all: Vec<_> =
        problem.fixes.iter().map(fix).chain(play::note_remedies(problem)).collect();
    match problem.code {
        DEAD_END => all.insert(
            0,
            remedy("Link to a scene…", |editor, problem| {
                run_there(editor, problem, Command::LinkTo)
            }),
        ),
        UNKNOWN_ENCODING if !all.is_empty() => {
            all = vec![remedy("Choose the encoding…", choose_encoding)]
        }
        DEAD_LINK => all.push(remedy("Not written yet", |editor, problem| {
            mark(editor, &problem.subject, true)
        })),
        NOT_WRITTEN => all.push(remedy("Take the mark off", |editor, problem| {
            mark(editor, Page::of(&problem.file).scene().unwrap_or_default(), false)
        })),
        REVIEW_NOTE => all.extend([
            remedy("Review…", |editor, problem| run_there(editor, problem, Command::ShowReview)),
            remedy("Accept", accept),
        ]),
        code if DEEP.contains(&code) => all.push(remedy("Show me", show_game)),
        _ => {}
    }
    if !problem.is_error() && problem.code != REVIEW_NOTE {
        let run = Box::new(move |editor: &Editor| editor.ask(Request::Dismiss(vec![index])));
        all.push(Remedy { label: "Dismiss…".into(), run });
    }
    all
}

/// Each fix shows a line as one encoding reads it, which is too much for a button.
fn choose_encoding(editor: &Editor, _: &Problem) {
    let item = |fix: &Fix| {
        let (encoding, line) = fix.label.split_once(": ").unwrap_or_default();
        let fix = Fix { label: "Choose the encoding".into(), edits: fix.edits.clone() };
        let mut item =
            Item::new(line, "", move |editor| editor.edit(&fix.label, fix.edits.clone()));
        item.aside = encoding.into();
        item
    };
    editor.ask(Request::Open(Picker::filtering(
        "Pick the line that reads rightly",
        move |editor| {
            let own =
                editor.workspace.open_problems().filter(|problem| problem.code == UNKNOWN_ENCODING);
            own.flat_map(|problem| &problem.fixes).map(item).collect()
        },
    )));
}

fn run_there(editor: &Editor, problem: &Problem, command: Command) {
    editor.ask(Request::Show(Page::of(&problem.file)));
    editor.run(command);
}

fn bring_back(editor: &Editor, problem: &Problem) {
    editor.edit_review("Bring a warning back", |review| review.dismiss(&[problem], None));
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
        odds::seek(editor, goal);
    }
}
