//! `turnto import`: a module from a printed book's text.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::json;

use super::failure::Failure;
use super::open;
use super::output::{self, Format};
use crate::disk::{self, DiskError, SaveOptions};
use crate::files::Files;
use crate::gamebook::KIND;
use crate::manuscript::Decoder;
use crate::text::{Document, Encoding, count, printable};
use crate::transcribe::{ImportOptions, ImportPlan};
use crate::workspace::import::read_source;
use crate::workspace::{OpenError, Workspace};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The book: plain text, Markdown, .docx or PDF; or Twine's HTML, a Twee file or a folder of them
    file: PathBuf,
    /// The folder to make. If it exists, it must be empty
    #[arg(long, value_name = "DIR")]
    into: PathBuf,
    /// The book's language, such as en or fr; by default, it is detected
    #[arg(long)]
    language: Option<String>,
    /// The encoding of a text that is not Unicode, such as windows-1251 or cp437; by default, it is guessed
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<Encoding>,
    /// A TOML file of further wording, which is copied into the module
    #[arg(long, value_name = "FILE")]
    wording: Option<PathBuf>,
    /// Add to the module in DIR the sections that it lacks
    #[arg(long)]
    add: bool,
    /// Say what would be imported, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn encoding(name: &str) -> Result<Encoding, String> {
    Encoding::named(name).ok_or_else(|| {
        let names: Vec<_> = Encoding::familiar().map(Encoding::name).collect();
        format!("give one of {}", names.join(", "))
    })
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let Arguments { file, into, .. } = arguments;
    let refused = |error: &dyn std::error::Error| {
        Failure::Refused(format!("{} cannot be imported: {error}.", file.display()))
    };
    let mut workspace = destination(into, arguments.add)?;
    let mut decoder = Decoder::new(arguments.encoding);
    let source = read_source(file, &mut decoder).map_err(|error| refused(&error))?;
    if let Some(guess) = decoder.used().filter(|_| arguments.encoding.is_none()) {
        output::notice(&format!(
            "The text is not Unicode, and was read as {}. If its letters are wrong, give --encoding.",
            guess.title()
        ));
    }
    for fault in source.faults() {
        output::notice(&format!("warning: {fault}."));
    }
    let wording = arguments.wording.as_deref().map(read).transpose()?;
    let options = ImportOptions {
        language: arguments.language.clone(),
        title: file.file_stem().unwrap_or_default().to_string_lossy().into(),
        wording: wording.map(|bytes| Document::read(bytes).text().to_owned()),
    };
    let is_new = workspace.files().iter().next().is_none();
    let module = workspace.book().filter(|_| !is_new);
    let module = module.map(|book| (book, workspace.files()));
    let mut plan = source.plan(module, &options).map_err(|error| refused(&error))?;
    if !arguments.dry_run {
        let edits = std::mem::take(&mut plan.edits);
        let applied = workspace.apply(workspace.transaction("Import", edits));
        applied.map_err(OpenError::from)?;
        let written = if is_new {
            disk::create(workspace.root(), workspace.files())
        } else {
            workspace.save(SaveOptions::default())
        };
        written.map_err(OpenError::from)?;
    }
    match arguments.format {
        Format::Text => output::print(&printable(&summary(&plan, arguments))),
        Format::Json => output::print_json(&as_json(&plan, arguments, decoder.used())),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    crate::disk::read_chosen(path).map_err(|error| {
        let path = path.display();
        Failure::Refused(format!("{path} cannot be read: {error}. Check the path."))
    })
}

/// The module to add to, or one with no files yet.
fn destination(folder: &Path, add: bool) -> Result<Workspace, Failure> {
    let root = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
    if disk::is_vacant(&root) {
        return Ok(Workspace::from_files(&root, &KIND, Files::default()));
    }
    if !add {
        return Err(Failure::Refused(format!(
            "{} To add sections to a module that is there, give --add.",
            DiskError::NotEmpty(root)
        )));
    }
    let workspace = open::module(folder)?;
    if workspace.book().is_none() {
        let folder = folder.display();
        let message = format!("{folder} is not a gamebook, so no sections can be added to it.");
        return Err(Failure::Refused(message));
    }
    Ok(workspace)
}

fn summary(plan: &ImportPlan, arguments: &Arguments) -> String {
    let (counts, folder) = (plan.counts, arguments.into.display());
    let verb = if arguments.dry_run { "Would import" } else { "Imported" };
    let found = [
        count(counts.sections, "section"),
        count(counts.links, "link"),
        count(counts.tests, "dice test"),
        count(counts.fights, "fight"),
        count(counts.events, "event"),
        count(counts.endings, "ending"),
    ];
    let mut lines = vec![
        format!("{verb} “{}” ({}) into {folder}.", plan.title, plan.language),
        format!("Found {}.", found.join(", ")),
        format!("The character: {}.", plan.character),
    ];
    if !plan.kept.is_empty() {
        let kept = count(plan.kept.len(), "section");
        lines.push(format!("Left untouched: {kept} that the module already has."));
    }
    let notes = count(plan.notes.len(), "note");
    if arguments.dry_run {
        lines.push(format!("There would be {notes} to review."));
        lines.extend(plan.notes.iter().map(|note| {
            let place = if note.scene.is_empty() { "the book" } else { &note.scene };
            format!("  {place}: {}", note.message)
        }));
    } else if !plan.notes.is_empty() {
        lines.push(format!(
            "{notes} to review: open the module with `turnto {folder}`, or list them with `turnto check {folder}`."
        ));
    }
    lines.join("\n") + "\n"
}

fn as_json(
    plan: &ImportPlan,
    arguments: &Arguments,
    encoding: Option<Encoding>,
) -> serde_json::Value {
    let notes = plan.notes.iter().map(|note| {
        json!({
            "scene": Some(&note.scene).filter(|scene| !scene.is_empty()),
            "message": note.message,
            "quote": note.quote,
            "asks_for_scene": note.asks_for_scene,
        })
    });
    json!({
        "path": arguments.into.to_string_lossy(),
        "written": !arguments.dry_run,
        "title": plan.title,
        "language": plan.language,
        "encoding": encoding.map(Encoding::name),
        "character": plan.character,
        "counts": plan.counts,
        "kept": plan.kept,
        "notes": notes.collect::<Vec<_>>(),
    })
}
