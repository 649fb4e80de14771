//! `turnto import`: a module from a printed book's text.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use serde_json::json;

use super::failure::Failure;
use super::open;
use super::output::{self, Format};
use crate::disk::{self, DiskError, SaveOptions};
use crate::files::Files;
use crate::gamebook::KIND;
use crate::manuscript::{Decoder, Scanner};
use crate::text::{Document, Encoding, count, printable};
use crate::transcribe::{ImportOptions, ImportPlan};
use crate::workspace::import::read_source;
use crate::workspace::{OpenError, Workspace};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The book: text, Markdown, .docx, .doc, .odt, .rtf, PDF, EPUB, HTML, .xlgc, Project Aon's XML, a scanned PDF or a folder of page pictures; or Twine's HTML, a Twee file or a folder of them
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
    /// As --add, and read afresh the sections whose text has changed since they were imported
    #[arg(long)]
    update: bool,
    /// The Tesseract program that reads a scan, or its folder; by default, it is looked for
    #[arg(long, value_name = "PATH")]
    tesseract: Option<PathBuf>,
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
    let mut workspace = destination(into, arguments.add || arguments.update)?;
    let mut decoder = Decoder::new(arguments.encoding);
    (decoder.scanner.program, decoder.scanner.language) =
        (arguments.tesseract.clone(), arguments.language.clone());
    let source = counting_pages(decoder.scanner.clone(), || read_source(file, &mut decoder))
        .map_err(|error| refused(&error))?;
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
        updates: arguments.update,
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

/// Shows a terminal how far a scan has been read.
fn counting_pages<T>(scanner: Scanner, work: impl FnOnce() -> T) -> T {
    let (working, ended) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut line = String::new();
            while std::io::stderr().is_terminal()
                && ended.recv_timeout(Duration::from_millis(300)) == Err(RecvTimeoutError::Timeout)
            {
                if let [read, all @ (1..)] = scanner.progress() {
                    line = format!("Reading the pages: {read} of {all}");
                    _ = write!(std::io::stderr(), "\r{line}");
                }
            }
            if !line.is_empty() {
                _ = write!(std::io::stderr(), "\r{}\r", " ".repeat(line.len()));
            }
        });
        let result = work();
        drop(working);
        result
    })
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
    if !plan.updated.is_empty() {
        lines.push(format!(
            "Read afresh, since their text has changed: {}.",
            plan.updated.join(", ")
        ));
    }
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
        "updated": plan.updated,
        "notes": notes.collect::<Vec<_>>(),
    })
}
