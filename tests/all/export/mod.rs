//! Exporting, and importing from Twine.

mod command;
mod files;
mod numbers;
mod paperback;
mod playable;
mod sentences;
mod twine;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use turnto::files::Files;
use turnto::gamebook::KIND;

use turnto::transcribe::{ImportOptions, Importable};
use turnto::workspace::Workspace;
use turnto::workspace::export::{Export, Exported, Format};

use crate::support::edit;

fn request(format: Format) -> Export {
    Export { force: true, ..Export::new(format, "unused".into()) }
}

fn rendered(workspace: &Workspace, export: &Export) -> (Vec<u8>, Exported) {
    workspace.render(export, &Arc::default()).unwrap()
}

fn text(workspace: &Workspace, format: Format) -> String {
    String::from_utf8(rendered(workspace, &request(format)).0).unwrap()
}

/// Each section of a book in plain text, with one paragraph a line.
fn sections(text: &str) -> BTreeMap<u32, String> {
    let sections = text.split("\n\n\n").filter_map(|part| {
        let (number, body) = part.split_once("\n\n")?;
        Some((number.parse().ok()?, body.trim().replace("\n\n", "\n")))
    });
    sections.collect()
}

/// A module whose every text holds signs that some format gives a meaning.
fn awkward() -> Workspace {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/awkward");
    Workspace::open(&root, &KIND).unwrap()
}

fn imported(name: &str, text: &str) -> Workspace {
    let source = Importable::of_file(name, text.into(), &mut Default::default()).unwrap();
    let plan = source.plan(None, &ImportOptions::default()).unwrap();
    let mut workspace = Workspace::from_files(Path::new("imported"), &KIND, Files::default());
    edit(&mut workspace, plan.edits);
    workspace
}

fn links(workspace: &Workspace) -> BTreeMap<String, Vec<String>> {
    let outline = workspace.model().outline();
    let entry = |node| {
        let targets = outline.graph.successors(node).iter();
        let targets = targets.map(|&to| outline.name(to).to_owned());
        (outline.name(node).to_owned(), targets.collect())
    };
    (0..outline.existing()).map(entry).collect()
}
