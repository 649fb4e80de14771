//! Refactorings: files in, files out.

mod commands;
mod properties;
mod renumber;
mod scenes;
mod split_join;
mod things;

use turnto::files::{Excerpt, Files};
use turnto::gamebook::model::Book;
use turnto::gamebook::refactor::{Plan, Refusal};
use turnto::workspace::Workspace;

use crate::support::{ABSENT, Texts, edit};

type Planned = Result<Plan, Refusal>;

fn plan(workspace: &Workspace, make: impl FnOnce(&Book, &Files) -> Planned) -> Planned {
    make(workspace.book().unwrap(), workspace.files())
}

fn apply(workspace: &mut Workspace, plan: &Plan, ticked: &[usize]) {
    let edits = plan.edits(workspace.files(), |index| ticked.contains(&index));
    edit(workspace, edits);
}

/// Checks that these files have changed to these bytes, and no other file.
#[track_caller]
pub fn expect_changed(workspace: &Workspace, expected: Texts) {
    let unsaved = workspace.files().unsaved();
    let changed = unsaved.iter().map(|file| {
        let bytes = file.in_memory.as_ref().map(|document| document.bytes());
        (&*file.name, bytes.map_or(ABSENT, |b| str::from_utf8(b).unwrap()))
    });
    assert_eq!(changed.collect::<Vec<_>>(), expected);
}

/// Carries out a plan with no doubt ticked, and checks the files that it changes.
#[track_caller]
fn expect(
    mut workspace: Workspace,
    make: impl FnOnce(&Book, &Files) -> Planned,
    files: Texts,
) -> Plan {
    let plan = plan(&workspace, make).unwrap();
    apply(&mut workspace, &plan, &[]);
    expect_changed(&workspace, files);
    plan
}

/// Each doubt as `2.par:1 It costs 84 gold.`
fn doubts(workspace: &Workspace, plan: &Plan) -> Vec<String> {
    let changes = plan.doubts.iter().map(|doubt| &doubt.change);
    let line = |change: &turnto::files::Replacement| {
        let text = Excerpt::around(workspace.files().text(&change.file), change.span);
        format!("{}:{} {}", change.file, change.span.line, text.before())
    };
    changes.map(line).collect()
}

#[track_caller]
fn expect_refusal(planned: Planned, words: &str) {
    let refusal = planned.expect_err(words).to_string();
    assert!(refusal.contains(words), "no {words:?} in {refusal:?}");
}

#[track_caller]
fn expect_caution(plan: &Plan, words: &str) {
    let cautions = plan.cautions.join("\n");
    assert!(cautions.contains(words), "no {words:?} in {cautions:?}");
}
