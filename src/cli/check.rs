//! `turnto check`: a module's problems, as a compiler lists them.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::channel;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use rayon::prelude::*;
use serde::Serialize;

use super::failure::Failure;
use super::open;
use super::output::{self, BAD, Format, GOOD, Reader, styled};
use crate::disk::Hint;
use crate::gamebook::solve::{EFFORT, Options, Route, goal_of, route};
use crate::kind::CheckOptions;
use crate::play::Script;
use crate::problem::Problem;
use crate::text::{Span, count, printable};
use crate::workspace::{Analysis, Workspace};

/// The most characters of a source line that are shown before, in and after a problem.
const MOST_SHOWN: usize = 60;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A module, or any file in one
    path: PathBuf,
    /// Also report everything that the original interpreter could not run
    #[arg(long)]
    classic: bool,
    /// Also solve the book, and report what only playing it shows
    #[arg(long)]
    deep: bool,
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Check again whenever a file changes, until interrupted
    #[arg(long)]
    watch: bool,
    /// How to print the problems
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let mut workspace = open::module(&arguments.path)?;
    workspace.set_check_options(CheckOptions { classic: arguments.classic });
    if arguments.watch {
        watch(&mut workspace, arguments)?;
    } else {
        look_deeper(&mut workspace, arguments);
        report(&workspace, arguments.format)?;
    }
    let fails = workspace.open_problems().any(|p| p.is_error() || arguments.deny_warnings);
    Ok(ExitCode::from(u8::from(fails)))
}

fn look_deeper(workspace: &mut Workspace, arguments: &Arguments) {
    if let Some(book) =
        workspace.book().filter(|_| arguments.deep && workspace.analysis().is_none())
    {
        let analysis = Analysis::new(book, workspace.rules_version(), &Options::default());
        if !analysis.solution.complete {
            output::notice(
                "The book has too many states to try them all, so only what is proved is reported.",
            );
        }
        workspace.set_analysis(Some(analysis.into()));
    }
}

/// The solver's problems come with a game that shows them, where one is found.
fn witness(workspace: &Workspace, problem: &Problem) -> Option<Script> {
    let program = &workspace.analysis()?.program;
    match route(program, goal_of(&program.outline, problem)?, EFFORT / 10) {
        Route::Found(script) => Some(script),
        Route::Impossible | Route::GaveUp => None,
    }
}

fn watch(workspace: &mut Workspace, arguments: &Arguments) -> Result<(), Failure> {
    let (wake, wakes) = channel();
    let watcher = workspace.site().watch(move || _ = wake.send(()));
    let mut shown = None;
    // The first pass takes in whatever changed between opening and watching.
    let later = wakes.iter().filter_map(|()| watcher.take());
    for hint in std::iter::once(Hint::Everything).chain(later) {
        if let Err(error) = workspace.reload(&hint) {
            output::complain(&error.to_string());
            shown = None;
            continue;
        }
        look_deeper(workspace, arguments);
        let now = Some((workspace.revision(), workspace.problems().to_vec()));
        if now != shown {
            if report(workspace, arguments.format)? == Reader::Gone {
                break;
            }
            output::notice("Watching for changes. Press Ctrl+C to stop.\n");
            shown = now;
        }
    }
    Ok(())
}

fn report(workspace: &Workspace, format: Format) -> Result<Reader, Failure> {
    let problems: Vec<_> = workspace.open_problems().collect();
    let dismissed = workspace.problems().len() - problems.len();
    match format {
        Format::Json => output::print_json(&JsonReport {
            kind: workspace.kind().name,
            problems: problems.into_par_iter().map(|p| JsonProblem::new(workspace, p)).collect(),
            dismissed,
        }),
        Format::Text => {
            // A path from the current folder is one that a terminal or an editor can follow.
            let here = std::env::current_dir().unwrap_or_default();
            let folder = &workspace.site().folder;
            let folder = folder.strip_prefix(here).unwrap_or(folder);
            let listed: String =
                problems.par_iter().map(|p| to_text(workspace, folder, p)).collect();
            output::print(&(listed + &summary(workspace, &problems, dismissed)))
        }
    }
}

#[derive(Serialize)]
struct JsonReport<'a> {
    kind: &'a str,
    problems: Vec<JsonProblem<'a>>,
    dismissed: usize,
}

#[derive(Serialize)]
struct JsonProblem<'a> {
    code: &'a str,
    severity: &'a str,
    file: &'a str,
    line: Option<usize>,
    message: &'a str,
    hint: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    playthrough: Option<serde_json::Value>,
}

impl<'a> JsonProblem<'a> {
    fn new(workspace: &Workspace, problem: &'a Problem) -> Self {
        let playthrough = witness(workspace, problem).map(|script| script.arguments());
        Self {
            code: problem.code.name,
            severity: problem.code.severity.name(),
            file: &problem.file,
            line: problem.line(),
            message: &problem.message,
            hint: &problem.hint,
            playthrough: playthrough
                .map(|[dice, choices]| serde_json::json!({"dice": dice, "choices": choices})),
        }
    }
}

fn to_text(workspace: &Workspace, folder: &Path, problem: &Problem) -> String {
    let files = workspace.files();
    let path =
        printable(&folder.join(workspace.site().stored_name(&problem.file)).to_string_lossy());
    let level = if problem.is_error() { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(printable(&problem.message)).id(problem.code.name);
    let source =
        problem.span.and_then(|span| Some((span.line, excerpt(files.text(&problem.file), span)?)));
    let group = match source {
        Some((line, [before, within, after])) => {
            let mark = AnnotationKind::Primary.span(before.len()..before.len() + within.len());
            let snippet = Snippet::source([before, within, after].concat());
            title.element(snippet.path(path).line_start(line).annotation(mark))
        }
        None => title.element(Origin::path(path)),
    };
    let hint = Level::HELP.with_name("hint").message(printable(&problem.hint));
    let shown = witness(workspace, problem).map(|script| {
        printable(&format!("turnto play shows it with {}", super::play::arguments_for(&script)))
    });
    let group = group.element(hint).elements(shown.map(|game| Level::NOTE.message(game)));
    Renderer::styled().term_width(4 * MOST_SHOWN).render(&[group]) + "\n\n"
}

/// What stands before, in and after a span on its first line, with long stretches cut short.
fn excerpt(text: &str, span: Span) -> Option<[String; 3]> {
    fn near(side: impl Iterator<Item = char>) -> Vec<char> {
        let mut kept: Vec<_> = side.take_while(|&c| c != '\n').take(MOST_SHOWN + 1).collect();
        if let Some(last) = kept.get_mut(MOST_SHOWN) {
            *last = '…';
        }
        kept
    }
    let mut before = near(text.get(..span.start)?.chars().rev());
    before.reverse();
    let within = text.get(span.range())?;
    let after = if within.contains('\n') { "" } else { text.get(span.end..)? };
    let parts = [before, near(within.chars()), near(after.chars())];
    Some(parts.map(|part| printable(&String::from_iter(part))))
}

fn summary(workspace: &Workspace, problems: &[&Problem], dismissed: usize) -> String {
    let errors = problems.iter().filter(|p| p.is_error()).count();
    let found = match (errors, problems.len() - errors) {
        (0, 0) => styled(GOOD, "No problems"),
        (0, warnings) => count(warnings, "warning"),
        (errors, 0) => styled(BAD, &count(errors, "error")),
        (errors, warnings) => {
            format!("{} and {}", styled(BAD, &count(errors, "error")), count(warnings, "warning"))
        }
    };
    let scenes = match workspace.book() {
        Some(_) => count(workspace.model().outline().existing(), "scene"),
        None => format!("this {}", workspace.kind().name),
    };
    let dismissed = match dismissed {
        0 => String::new(),
        _ => format!(" ({} dismissed)", count(dismissed, "warning")),
    };
    format!("{found} in {scenes}{dismissed}.\n")
}
