//! `turnto export`: a book, a map, a report or a Twine story.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use serde_json::json;

use super::failure::Failure;
use super::{open, output};
use crate::kind::{Bleed, Playing};
use crate::publish::formats::PageSize;
use crate::text::printable;
use crate::workspace::export::{Export, ExportError, Format};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A module, or any file in one
    path: PathBuf,
    /// The file to write. Its ending picks the format: .pdf .epub .html .docx .txt .twee .xlgc .dot .svg
    #[arg(long, value_name = "FILE")]
    to: PathBuf,
    /// Write the editor's report, not the book. FILE must end in .html
    #[arg(long)]
    report: bool,
    /// Write the game with its engine, to be played in a browser. FILE must end in .html
    #[arg(long, conflicts_with = "report")]
    playable: bool,
    /// With --playable, lets testers leave notes and save them as a file
    #[arg(long, requires = "playable")]
    notes: bool,
    /// With --playable, keeps readers from taking a choice back
    #[arg(long, requires = "playable")]
    no_step_back: bool,
    /// Export even if the module has errors
    #[arg(long)]
    force: bool,
    /// Deal the sections' numbers at random. The module is not changed
    #[arg(long)]
    shuffle: bool,
    /// With --shuffle, gives the same numbers each time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// For PDF and Word: A5, A4, A6, Letter, Paperback, Trade, 129x198 (in mm) or 6x9in. By default
    /// the size that the editor last used for this book, or else A5
    #[arg(long, value_name = "SIZE", alias = "page-size")]
    page: Option<PageSize>,
    /// For PDF: a built-in or an installed font. By default the one that the editor last used for this book
    #[arg(long, value_name = "NAME")]
    font: Option<String>,
    /// For PDF: a print shop's inside pages, with no cover, and with bleed at these edges
    #[arg(long, value_name = "EDGES", num_args = 0..=1, require_equals = true, default_missing_value = "outer", value_parser = ["outer", "all"])]
    bleed: Option<String>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: output::Format,
}

impl Arguments {
    fn export(&self) -> Result<Export, Failure> {
        let special = [
            (self.report, Format::Report, "The report"),
            (self.playable, Format::Playable, "A playable book"),
        ];
        let format =
            match (Format::of(&self.to), special.into_iter().find(|(is_asked, ..)| *is_asked)) {
                (Some(Format::Html), Some((_, format, _))) | (Some(format), None) => format,
                (_, Some((.., what))) => {
                    return Err(Failure::Refused(format!(
                        "{what} is a web page. Give --to a name that ends in .html."
                    )));
                }
                (None, None) => {
                    let endings = Format::ALL.into_iter().filter(|own| own.name() == own.ending());
                    let endings: Vec<_> = endings.map(Format::ending).collect();
                    return Err(Failure::Refused(format!(
                        "The ending of {} names no format. Use one of .{}.",
                        self.to.display(),
                        endings.join(", .")
                    )));
                }
            };
        if self.shuffle && !format.is_book() {
            output::notice("This format keeps the scenes' own names, so nothing is shuffled.");
        }
        let seed = || (self.seed).unwrap_or_else(|| rand::random::<u32>().into());
        Ok(Export {
            shuffle: (self.shuffle && format.is_book()).then(seed),

            bleed: match self.bleed.as_deref() {
                None => Bleed::None,
                Some("all") => Bleed::All,
                Some(_) => Bleed::Outer,
            },
            playing: Playing { may_step_back: !self.no_step_back, has_notes: self.notes },
            force: self.force,
            ..Export::new(format, self.to.clone())
        })
    }
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let mut export = arguments.export()?;
    let workspace = open::module(&arguments.path)?;
    let last = workspace.last_export();
    export.page = arguments.page.or(last.page.parse().ok()).unwrap_or_default();
    export.font = arguments.font.clone().unwrap_or(last.font);
    let errors: Vec<_> = (workspace.obstacles(export.format))
        .map(|error| format!("{}: {}", error.place(), error.message))
        .collect();
    let cautions = workspace.cautions(export.format, export.shuffle);
    if workspace.refuses(export.format).is_none() {
        errors.iter().for_each(|error| output::complain(error));
        cautions.iter().for_each(|caution| output::notice(caution));
    }
    let exported = match workspace.export(&export, &Arc::default()) {
        Ok(exported) => Some(exported),
        Err(refusal @ ExportError::HasErrors(_)) => {
            output::notice(&format!("{refusal} Give --force to export it as it is."));
            None
        }
        Err(error) => return Err(Failure::Refused(error.to_string())),
    };
    let notices = exported.as_ref().map_or(&[][..], |done| &done.notices);
    notices.iter().for_each(|notice| output::notice(notice));
    let file = export.to.display().to_string();
    match (arguments.format, &exported) {
        (output::Format::Json, _) => {
            _ = output::print_json(&json!({
                "file": file,
                "format": export.format.name(),
                "written": exported.is_some(),
                "seed": export.shuffle,
                "errors": errors,
                "notices": cautions.iter().chain(notices).collect::<Vec<_>>(),
            }))?
        }
        (output::Format::Text, Some(done)) => {
            let seed = export.shuffle.map(|n| format!(", shuffled with seed {n},"));
            let (summary, seed) = (&done.summary, seed.unwrap_or_default());
            output::print(&printable(&format!("Exported {summary}{seed} to {file}.\n")))?;
        }
        (output::Format::Text, None) => {}
    }
    Ok(exported.map_or(ExitCode::FAILURE, |_| ExitCode::SUCCESS))
}
