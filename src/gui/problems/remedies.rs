//! What the user can do about a problem.

use crate::files::EditError;
use crate::gui::dialogs::Picker;
use crate::gui::editor::{Act, Editor, MenuItem, Request};
use crate::kind::unknown_encoding::UNKNOWN_ENCODING;
use crate::problem::{Fix, Problem};
use crate::workspace::playtests::PLAYTEST_NOTE;

pub(crate) fn remedy(problem: &Problem, label: &str, run: fn(&Editor, &Problem)) -> MenuItem {
    let problem = problem.clone();
    MenuItem::new(label, "", move |editor| run(editor, &problem))
}

/// The likeliest comes first. `index` is the problem's place in the workspace's list.
pub(crate) fn remedies(editor: &Editor, index: usize, problem: &Problem) -> Vec<MenuItem> {
    if problem.dismissed.is_some() {
        return vec![remedy(problem, "Bring it back", bring_back)];
    }
    let fix = |fix: &Fix| {
        let fix = fix.clone();
        MenuItem::new(fix.label.clone(), "", move |editor| match editor.workspace.is_checked() {
            true => editor.fix(&fix),
            false => editor.warn(EditError::Stale.to_string()),
        })
    };
    let mut all: Vec<_> = problem.fixes.iter().map(fix).collect();
    match problem.code {
        UNKNOWN_ENCODING if !all.is_empty() => {
            all = vec![remedy(problem, "Choose the encoding…", choose_encoding)]
        }
        // A note that cannot be read has no subject.
        PLAYTEST_NOTE if !problem.subject.is_empty() => all.extend([
            remedy(problem, "Load the playthrough", load_playthrough),
            remedy(problem, "Close the note", close_note),
        ]),
        _ => {}
    }
    editor.guide.add_remedies(problem, &mut all);
    if !problem.is_error() && editor.guide.can_dismiss(problem) {
        all.push(MenuItem::new("Dismiss…", "", move |editor| {
            editor.ask(Request::Dismiss(vec![index]))
        }));
    }
    all
}

fn load_playthrough(editor: &Editor, problem: &Problem) {
    if let Some(game) = editor.workspace.note_of(problem) {
        editor.ask(Request::Game(Act::Load(Box::new(game.clone()))));
    }
}

fn close_note(editor: &Editor, problem: &Problem) {
    editor.edit("Close a note", editor.workspace.close_note(problem).into_iter().collect());
}

/// Each fix shows a line as one encoding reads it, which is too much for a button.
fn choose_encoding(editor: &Editor, _: &Problem) {
    let item = |fix: &Fix| {
        let (encoding, line) = fix.label.split_once(": ").unwrap_or_default();
        let fix = Fix { label: "Choose the encoding".into(), edits: fix.edits.clone() };
        let mut item =
            MenuItem::new(line, "", move |editor| editor.edit(&fix.label, fix.edits.clone()));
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

fn bring_back(editor: &Editor, problem: &Problem) {
    editor.edit_review("Bring a warning back", |review| review.dismiss(&[problem], None));
}
