//! Ladders: Death Masters' resource files.

mod check;
mod edits;
mod play;
mod properties;
mod screens;
mod shared;
#[cfg(feature = "gui")]
mod window;

use std::collections::BTreeMap;
use std::path::Path;

use turnto::files::Files;
use turnto::games::ladder::KIND;
use turnto::kind::records::{Change, Request, Table, Value};
use turnto::workspace::Workspace;

use crate::support::{ABSENT, Texts, edit};

const BASE: Texts = &[
    ("WEAPONS.RES", "Fists\nClub\nAxe\nSword\n"),
    ("SHIELDS.RES", "None\nLid\nDoor\n"),
    ("ARMORS.RES", "Skin\nRags\nMail\n"),
    (
        "MONSTERS.RES",
        "@LEVEL1\nImp;0 0 0 0 0\nGhoul;1 0 0 1 0\n@LEVEL2\nOgre;2 1 0 0 2\nDEATH MASTER KHALAL;3 0 0 2 2\n",
    ),
];

/// These files, over a sound ladder of two levels.
fn ladder(texts: Texts) -> Workspace {
    let texts: BTreeMap<_, _> = BASE.iter().chain(texts).copied().collect();
    let present = texts.into_iter().filter(|(_, text)| *text != ABSENT);
    let files = Files::from_bytes(present.map(|(name, text)| (name.into(), text.into())).collect());
    Workspace::from_files(Path::new("ladder"), &KIND, files)
}

/// Most ladders here have a few messages, or markers that open their levels.
fn problems(workspace: &Workspace) -> Vec<String> {
    let mut all = crate::support::problems(workspace);
    all.retain(|own| !own.starts_with("unfit-for-original"));
    all
}

fn table<'a>(workspace: &'a Workspace, name: &str) -> &'a Table {
    let mut tables = workspace.model().tables().iter();
    tables.find(|table| table.name == name).unwrap()
}

/// Returns the record to show afterwards.
fn change(
    workspace: &mut Workspace,
    name: &str,
    request: impl Into<Request>,
) -> Result<usize, String> {
    let changed = workspace.plan(table(workspace, name), &request.into())?;
    edit(workspace, changed.edits);
    Ok(changed.record)
}

fn set(record: usize, field: usize, value: impl Into<Value>) -> Change {
    let value = value.into();
    Change::Set { record, field, value }
}

fn shift(record: usize, before: usize, group: usize) -> Change {
    Change::Move { record, before, group }
}

fn preview(workspace: &Workspace, name: &str, record: usize) -> turnto::play::Screen {
    let table = table(workspace, name);
    workspace.model().preview(workspace.files(), table, record).unwrap()
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}
