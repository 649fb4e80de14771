//! Problems in the window: their list, their place beside a field, and their remedies.

mod inline;
mod list;
mod remedies;

pub(crate) use inline::inline_problem;
pub(crate) use list::ProblemList;
pub(crate) use remedies::{remedies, remedy};

use super::editor::{Editor, Landing, Request};
use crate::problem::Problem;

pub(crate) fn land_on(editor: &Editor, problem: &Problem) {
    editor.ask(Request::Land(Landing { file: problem.file.clone(), span: problem.span }));
}

/// Dismissed, or about a scene that is known to be unwritten.
pub(crate) fn is_set_aside(problem: &Problem) -> bool {
    problem.dismissed.is_some() || problem.code.is_reminder
}

/// How many errors, warnings and problems set aside there are.
pub(crate) fn counts(editor: &Editor) -> (usize, usize, usize) {
    let problems = editor.workspace.problems();
    let count =
        |wanted: fn(&Problem) -> bool| problems.iter().filter(|problem| wanted(problem)).count();
    let (errors, aside) = (count(Problem::is_error), count(is_set_aside));
    (errors, problems.len() - errors - aside, aside)
}
