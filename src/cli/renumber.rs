//! `turnto renumber`: the scenes numbered from 1, in order or shuffled.

use std::path::PathBuf;
use std::process::ExitCode;

use super::failure::Failure;
use super::refactoring;
use crate::gamebook::refactor::{Numbering, renumber};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A module, or any file in one
    path: PathBuf,
    /// Deal the numbers at random, keeping linked scenes apart
    #[arg(long)]
    shuffle: bool,
    /// With --shuffle, gives the same numbers each time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The scenes that keep their numbers
    #[arg(long, value_name = "1,290", value_delimiter = ',')]
    keep: Vec<String>,
    #[command(flatten)]
    options: refactoring::Options,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let seed = || (arguments.seed).unwrap_or_else(|| rand::random::<u32>().into());
    let keep = arguments.keep.iter().map(|name| name.trim().to_owned());
    let numbering = Numbering {
        shuffle: arguments.shuffle.then(seed),
        keep: keep.filter(|name| !name.is_empty()).collect(),
    };
    let more = [("seed", numbering.shuffle.into())];
    refactoring::run(&arguments.path, &arguments.options, &more, |book, files| {
        let mut plan = renumber(book, files, &numbering)?;
        (plan.label).extend(numbering.shuffle.map(|seed| format!(" with seed {seed}")));
        Ok(plan)
    })
}
