//! `turnto replay`: the saved playthroughs as regression tests.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;
use serde_json::json;

use super::failure::Failure;
use super::open;
use super::output::{self, BAD, Format, GOOD, styled};
use crate::kind::saved_games::GameFolder;
use crate::play::{Misread, Playthrough};
use crate::text::{Document, printable, same_name};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A module, or any file in one
    path: PathBuf,
    /// Names of saved playthroughs, or paths of their files; by default, all that are saved
    #[arg(value_name = "PLAYTHROUGH")]
    playthroughs: Vec<String>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

type Found = (String, Result<Playthrough, Misread>);

#[derive(Serialize)]
struct Report {
    name: String,
    passed: bool,
    step: Option<usize>,
    message: String,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let workspace = open::module(&arguments.path)?;
    let games: Vec<Found> = if arguments.playthroughs.is_empty() {
        workspace
            .saved(GameFolder::Playthroughs)
            .map(|saved| (saved.name.clone(), saved.game.clone()))
            .collect()
    } else {
        arguments
            .playthroughs
            .iter()
            .map(|name| find(&workspace, name))
            .collect::<Result<_, _>>()?
    };
    if games.is_empty() {
        output::notice(
            "This module has no playthroughs. Save one in the editor, with Play › Save the playthrough.",
        );
    }
    let rules = workspace.model().rules();
    let report = |(name, game): Found| {
        let (passed, step, message) = match game.map(|game| game.verdict(&rules)) {
            Ok(Ok(summary)) => (true, None, summary),
            Ok(Err(divergence)) => {
                (false, Some(divergence.step), format!("diverges at {divergence}"))
            }
            Err(reason) => (false, None, format!("cannot be read: {reason}")),
        };
        Report { name, passed, step, message }
    };
    let reports: Vec<_> = games.into_iter().map(report).collect();
    let failed = reports.iter().filter(|report| !report.passed).count();
    let passed = reports.len() - failed;
    match arguments.format {
        Format::Text => {
            let lines: String = reports.iter().map(line).collect();
            output::print(&format!("{lines}{passed} passed, {failed} failed\n"))
        }
        Format::Json => output::print_json(
            &json!({"passed": passed, "failed": failed, "playthroughs": reports}),
        ),
    }?;
    Ok(ExitCode::from(u8::from(failed > 0)))
}

fn find(workspace: &Workspace, wanted: &str) -> Result<Found, Failure> {
    if Path::new(wanted).is_file() {
        let bytes = crate::disk::read_chosen(wanted.as_ref())
            .map_err(|error| Failure::Refused(format!("{wanted} cannot be read: {error}.")))?;
        return Ok((wanted.into(), Playthrough::read(Document::read(bytes).text())));
    }
    let mut all =
        workspace.saved(GameFolder::Playthroughs).chain(workspace.saved(GameFolder::Notes));
    let stem = wanted.strip_suffix(".toml").unwrap_or(wanted);
    let saved = all.find(|saved| same_name(&saved.name, stem) || same_name(&saved.file, wanted));
    saved.map(|saved| (saved.name.clone(), saved.game.clone())).ok_or_else(|| {
        let folder = GameFolder::Playthroughs.folder();
        Failure::Refused(format!("There is no playthrough “{wanted}”. Give the name of one in {folder}, or a file's path."))
    })
}

fn line(report: &Report) -> String {
    let verdict = if report.passed { styled(GOOD, "ok    ") } else { styled(BAD, "FAILED") };
    format!("{verdict} {}\n", printable(&format!("{}: {}", report.name, report.message)))
}
