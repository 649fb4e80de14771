//! `turnto new`: a small working module.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser};
use serde_json::json;

use super::failure::Failure;
use super::output::{self, Format};
use crate::catalogue::KINDS;
use crate::kind::{Kind, Preset};
use crate::text::printable;
use crate::workspace::{Workspace, folder_name};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The folder to make. If it exists, it must be empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The kind of module
    #[arg(long, value_parser = kind_names(), default_value = KINDS[0].name)]
    kind: String,
    /// The rules to start with; by default, the kind's first
    #[arg(long, value_parser = preset_names())]
    preset: Option<String>,
    /// The module's title; by default, the folder's name
    #[arg(long)]
    title: Option<String>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn kind_names() -> PossibleValuesParser {
    PossibleValuesParser::new(KINDS.iter().map(|kind| kind.name))
}

fn preset_names() -> PossibleValuesParser {
    let presets = KINDS.iter().flat_map(|kind| kind.presets);
    PossibleValuesParser::new(presets.map(|p| PossibleValue::new(p.name).help(p.description)))
}

impl Arguments {
    fn preset(&self) -> Option<(&'static Kind, &'static Preset)> {
        let kind = KINDS.iter().find(|kind| kind.name == self.kind)?;
        let is_wanted = |p: &&Preset| self.preset.as_ref().is_none_or(|name| name == p.name);
        Some((kind, kind.presets.iter().find(is_wanted)?))
    }
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let Arguments { folder, kind, .. } = arguments;
    let (kind, preset) = arguments.preset().ok_or_else(|| {
        Failure::Refused(format!("A {kind} has no such preset. Leave out --preset."))
    })?;
    let root = std::path::absolute(folder).unwrap_or_else(|_| folder.clone());
    let title = arguments.title.clone().unwrap_or_else(|| folder_name(&root));
    Workspace::create(&root, kind, preset, &title)?;
    let (path, kind) = (folder.to_string_lossy(), kind.name);
    match arguments.format {
        Format::Text => output::print(&printable(&format!(
            "Made a {kind} in {path}. Open it with `turnto {path}`.\n"
        ))),
        Format::Json => {
            output::print_json(&json!({"path": path, "kind": kind, "preset": preset.name}))
        }
    }?;
    Ok(ExitCode::SUCCESS)
}
