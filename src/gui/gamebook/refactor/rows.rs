//! A plan as the rows of a list.

use std::ops::Range;

use crate::files::{Excerpt, Fate};
use crate::gamebook::refactor::Plan;
use crate::gui::editor::Editor;
use crate::gui::find::lines;
use crate::text::count;

/// Each holds its place in one of the plan's lists.
pub(crate) enum Row {
    Heading(String),
    Doubt(usize),
    Scene(usize),
    Line(Range<usize>),
    Move(usize),
    Addition(usize),
}

pub(crate) fn rows(plan: &Plan) -> Vec<Row> {
    let mut next = 0;
    let lines = plan.lines().map(|line| {
        next += line.len();
        Row::Line(next - line.len()..next)
    });
    let scenes = (0..plan.scenes.len()).filter(|_| plan.scenes.len() > 1);
    let moves = (0..plan.moves.len()).map(Row::Move);
    let groups: [(&str, &str, Vec<Row>); 4] = [
        (
            "other mention",
            " to judge: tick any that should change too",
            (0..plan.doubts.len()).map(Row::Doubt).collect(),
        ),
        ("new number", "", scenes.map(Row::Scene).collect()),
        ("changed line", "", lines.collect()),
        (
            "file",
            " moved, made or deleted",
            moves.chain((0..plan.additions.len()).map(Row::Addition)).collect(),
        ),
    ];
    let mut rows = Vec::new();
    for (noun, rest, members) in groups.into_iter().filter(|group| !group.2.is_empty()) {
        rows.push(Row::Heading(count(members.len(), noun) + rest));
        rows.extend(members);
    }
    rows
}

/// A row's place, what it shows, and its remark.
pub(crate) fn describe(row: &Row, plan: &Plan, editor: &Editor) -> (String, Excerpt, &'static str) {
    let files = editor.workspace.files();
    let changed = |line: &[_], remark| (lines::place(&line[0]), Excerpt::of(files, line), remark);
    match row {
        Row::Heading(text) => (text.clone(), Excerpt::default(), ""),
        Row::Scene(index) => {
            let (old, new) = &plan.scenes[*index];
            let card = (editor.outline().find(old)).map(|node| editor.workspace.model().card(node));
            let summary = Excerpt(vec![(Fate::Kept, card.unwrap_or_default().summary)]);
            (format!("{old} → {new}"), summary, "")
        }
        Row::Line(range) => changed(&plan.changes[range.clone()], ""),
        Row::Doubt(index) => {
            let doubt = &plan.doubts[*index];
            changed(std::slice::from_ref(&doubt.change), doubt.manner.words())
        }
        Row::Move(index) => {
            let moved = &plan.moves[*index];
            let fate =
                (moved.to.as_ref()).map_or("is deleted".into(), |to| format!("becomes {to}"));
            (moved.from.clone(), Excerpt::whole(Fate::Kept, &fate), "")
        }
        Row::Addition(index) => {
            let added = &plan.additions[*index];
            (added.file.clone(), Excerpt::whole(Fate::Added, &added.text), "new")
        }
    }
}

/// How much there is in the list, which may be far longer than what shows of it.
pub(crate) fn summary(plan: &Plan, ticked: usize) -> String {
    let files = plan.moves.len() + plan.additions.len();
    let mut summary =
        format!("{}  ·  {}", count(plan.lines().count(), "line"), count(files, "file"));
    if !plan.doubts.is_empty() {
        summary +=
            &format!("  ·  {ticked} of {} ticked", count(plan.doubts.len(), "other mention"));
    }
    summary
}
