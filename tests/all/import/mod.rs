//! Recognising a printed book's rules: text in, and a module that plays out.

mod books;
mod command;
mod desk;
mod labels;
mod passages;
mod properties;
mod revision;
mod wording;

use turnto::manuscript::sections;
use turnto::transcribe::{ImportOptions, ImportPlan, plan};
use turnto::workspace::Workspace;

use crate::support::{edit, workspace};

fn import_with(text: &str, options: &ImportOptions) -> (Workspace, ImportPlan) {
    let plan = plan(&sections(text).unwrap(), None, options).unwrap();
    let mut module = workspace(&[]);
    edit(&mut module, plan.edits.clone());
    (module, plan)
}

fn import(text: &str) -> (Workspace, ImportPlan) {
    import_with(text, &ImportOptions::default())
}

/// One of the files beside these tests.
fn sample(name: &str) -> String {
    let path = format!("{}/tests/all/import/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// Each note as `3: message`.
fn notes(plan: &ImportPlan) -> Vec<String> {
    let notes = plan.notes.iter();
    notes.map(|n| format!("{}: {}", n.scene, n.message)).collect()
}

/// The scenes that a scene leads to, as `2 3`.
fn targets(module: &Workspace, scene: &str) -> String {
    let outline = module.model().outline();
    let next = outline.graph.successors(outline.find(scene).unwrap());
    let names: Vec<_> = next.iter().map(|node| outline.name(*node)).collect();
    names.join(" ")
}
