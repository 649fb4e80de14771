//! `turnto links`: each scene with its targets.

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::Value;

use super::failure::Failure;
use super::open;
use super::output::{self, BAD, Format, STRONG, styled};
use crate::kind::Outline;
use crate::text::printable;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A module, or any file in one
    path: PathBuf,
    /// How to print the links
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let workspace = open::module(&arguments.path)?;
    let outline = workspace.model().outline();
    let scenes = 0..outline.existing();
    match arguments.format {
        Format::Text => output::print(&scenes.map(|n| line(outline, n)).collect::<String>()),
        Format::Json => output::print_json(&scenes.map(|n| entry(outline, n)).collect::<Value>()),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn entry(outline: &Outline, node: usize) -> (&str, Value) {
    let targets = outline.graph.successors(node).iter();
    let names = targets.map(|&target| outline.name(target));
    (outline.name(node), names.collect())
}

fn line(outline: &Outline, node: usize) -> String {
    let show = |&target: &usize| {
        let name = outline.name(target);
        if outline.is_missing(target) {
            styled(BAD, &format!(" {name} (missing)"))
        } else {
            printable(&format!(" {name}"))
        }
    };
    let targets: Vec<_> = outline.graph.successors(node).iter().map(show).collect();
    format!("{}:{}\n", styled(STRONG, outline.name(node)), targets.join(","))
}
