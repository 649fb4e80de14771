//! Damaged, oddly saved, enormous and ill-meant input, for every kind of module.
//!
//! `PROPTEST_CASES` makes a fuzzer of the properties, and `TURNTO_SEED` gives it other cases.

mod damage;
mod limits;
mod modules;
mod saved_otherwise;
mod strangers;
mod twine;

pub use damage::{damage, damaged};

use std::path::Path;

use turnto::catalogue::{self, KINDS};
use turnto::files::Files;
use turnto::workspace::{SAMPLES, Workspace};

type Contents = Vec<(String, Vec<u8>)>;

fn contents_of(files: &Files) -> Contents {
    let own =
        |(name, document): (&str, &turnto::text::Document)| (name.into(), document.bytes().into());
    files.iter().map(own).collect()
}

/// Every sample, and every new module.
fn modules() -> Vec<Contents> {
    let new = KINDS.iter().flat_map(|kind| {
        kind.presets.iter().map(|preset| {
            let mut module = Workspace::from_files(Path::new("new"), kind, Files::default());
            crate::support::edit(&mut module, (preset.files)("New"));
            contents_of(module.files())
        })
    });
    SAMPLES.iter().map(|sample| contents_of(&sample.files())).chain(new).collect()
}

fn open(contents: Contents) -> Workspace {
    let names: Vec<_> = contents.iter().map(|(name, _)| name.clone()).collect();
    let kind = catalogue::detect(&names).unwrap();
    Workspace::from_files(Path::new("module"), kind, Files::from_bytes(contents))
}
