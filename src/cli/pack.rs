//! `turnto pack`: a module as one zip file for playtesters.

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;

use super::failure::Failure;
use super::open;
use super::output::{self, Format};
use crate::text::{count, printable};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A module, or any file in one
    path: PathBuf,
    /// The zip file to write
    #[arg(long, value_name = "FILE")]
    to: PathBuf,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(crate) fn run(Arguments { path, to, format }: &Arguments) -> Result<ExitCode, Failure> {
    let workspace = open::module(path)?;
    let notices = workspace.symlinks().notices(|file| workspace.packs(file));
    notices.iter().for_each(|notice| output::notice(notice));
    let files = workspace.pack(to).map_err(|error| Failure::Refused(error.to_string()))?;
    open::mention_errors(&workspace);
    let to = to.display().to_string();
    match format {
        Format::Text => {
            output::print(&printable(&format!("Packed {} into {to}.\n", count(files, "file"))))
        }
        Format::Json => {
            output::print_json(&json!({"file": to, "files": files, "notices": notices}))
        }
    }?;
    Ok(ExitCode::SUCCESS)
}
