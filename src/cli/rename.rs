//! `turnto rename`: a new name for a scene or a thing, everywhere.

use std::path::PathBuf;
use std::process::ExitCode;

use super::failure::Failure;
use super::refactoring;
use crate::gamebook::model::Book;
use crate::gamebook::refactor::{Refusal, Sort, Thing, rename_thing, things};
use crate::text::same_name;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A module, or any file in one
    path: PathBuf,
    /// The present name
    old: String,
    /// The new name
    new: String,
    /// Rename an item, codeword, counter or statistic, not a scene. If NEW exists, merge the two
    #[arg(long)]
    item: bool,
    /// As --item, when things of several sorts have the name
    #[arg(long, value_enum)]
    sort: Option<SortName>,
    #[command(flatten)]
    options: refactoring::Options,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SortName {
    Item,
    Codeword,
    #[value(alias = "statistic")]
    Counter,
    Reference,
}

impl Arguments {
    fn sort(&self, book: &Book) -> Result<Sort, Failure> {
        let mut namesakes = things(book);
        namesakes.retain(|thing| same_name(&thing.name, &self.old));
        match (self.sort, &namesakes[..]) {
            (Some(SortName::Item), _) => Ok(Sort::Item),
            (Some(SortName::Codeword), _) => Ok(Sort::Codeword),
            (Some(SortName::Counter), _) => Ok(Sort::Quantity),
            (Some(SortName::Reference), _) => Ok(Sort::Reference),
            (None, [thing, ..]) if !self.item && book.outline().find(&self.old).is_none() => {
                Err(Failure::Refused(format!(
                    "“{}” is not a scene. To rename the {}, add --item.",
                    self.old,
                    thing.sort.noun()
                )))
            }
            _ if !self.item => Ok(Sort::Scene),
            (None, []) => Ok(Sort::Item),
            (None, [thing]) => Ok(thing.sort),
            (None, [one, other, ..]) => Err(Failure::Refused(format!(
                "“{}” names both the {} and the {}. Say which with --sort.",
                self.old,
                one.sort.noun(),
                other.sort.noun()
            ))),
        }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.to_string())
    }
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    refactoring::run(&arguments.path, &arguments.options, &[], |book, files| {
        let thing = Thing::new(arguments.sort(book)?, &arguments.old);
        Ok(rename_thing(book, files, &thing, &arguments.new)?)
    })
}
