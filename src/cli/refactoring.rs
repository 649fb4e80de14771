//! What `rename` and `renumber` share: carrying out a plan, and saying what it did.

use std::path::Path;
use std::process::ExitCode;

use serde_json::{Value, json};

use super::failure::Failure;
use super::open;
use super::output::{self, BAD, FAINT, Format, GOOD, STRONG, styled};
use crate::disk::SaveOptions;
use crate::files::{Excerpt, Fate, Files, Replacement};
use crate::gamebook::model::Book;
use crate::gamebook::refactor::{Doubt, Plan};
use crate::text::{count, printable};
use crate::workspace::OpenError;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// List the changes, and make none
    #[arg(long)]
    dry_run: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// `more` holds further fields for the JSON.
pub(crate) fn run(
    path: &Path,
    options: &Options,
    more: &[(&str, Value)],
    plan: impl FnOnce(&Book, &Files) -> Result<Plan, Failure>,
) -> Result<ExitCode, Failure> {
    let mut workspace = open::module(path)?;
    let book = workspace.whole_book().map_err(Failure::Refused)?;
    let files = workspace.files();
    let plan = plan(book, files)?;
    let (text, mut value) = match options.format {
        Format::Text => (describe(&plan, files, options.dry_run), Value::Null),
        Format::Json => (String::new(), to_json(&plan, files, options.dry_run)),
    };
    if !options.dry_run {
        let transaction = workspace.transaction(&plan.label, plan.edits(files, |_| false));
        let recoded = workspace.apply(transaction).map_err(OpenError::from)?;
        (workspace.save(SaveOptions::default())).map_err(OpenError::from)?;
        for file in recoded {
            output::notice(&format!("{file} is now UTF-8: its code page lacks the new name."));
        }
    }
    match options.format {
        Format::Text => output::print(&text),
        Format::Json => {
            more.iter().for_each(|(key, field)| value[key] = field.clone());
            output::print_json(&value)
        }
    }?;
    Ok(ExitCode::SUCCESS)
}

fn describe(plan: &Plan, files: &Files, dry_run: bool) -> String {
    let mut text = String::new();
    if dry_run {
        for (old, new) in &plan.scenes {
            text += &printable(&format!("scene {old} → {new}\n"));
        }
        for line in plan.lines() {
            let excerpt = Excerpt::of(files, line);
            text += &format!(
                "{}\n  {}\n  {}\n",
                place(&line[0]),
                styled(BAD, &format!("- {}", excerpt.before())),
                styled(GOOD, &format!("+ {}", excerpt.after())),
            );
        }
    }
    for Doubt { change, manner } in &plan.doubts {
        let excerpt = Excerpt::around(files.text(&change.file), change.span);
        let show = |(fate, text): &(Fate, String)| match fate {
            Fate::Kept => printable(text),
            _ => styled(STRONG, text),
        };
        let line: String = excerpt.0.iter().map(show).collect();
        let verdict = format!("{}, not changed to {}", manner.words(), change.text);
        text += &format!("{} {}\n  {line}\n", place(change), styled(FAINT, &verdict));
    }
    for caution in &plan.cautions {
        text += &printable(&format!("{caution}\n"));
    }
    let [lines, moves, doubts] = [
        (plan.lines().count(), "line"),
        (plan.moves.len(), "file"),
        (plan.doubts.len(), "other mention"),
    ]
    .map(|(number, noun)| count(number, noun));
    let verdict = if dry_run { "Not done, as this is a dry run" } else { "Done" };
    text + &printable(&format!(
        "{}: {lines} changed, {moves} moved, {doubts} left for you to judge. {verdict}.\n",
        plan.label
    ))
}

fn place(change: &Replacement) -> String {
    styled(STRONG, &format!("{}:{}", change.file, change.span.line))
}

fn to_json(plan: &Plan, files: &Files, dry_run: bool) -> Value {
    let change = |line: &[Replacement]| {
        let excerpt = Excerpt::of(files, line);
        json!({
            "file": line[0].file,
            "line": line[0].span.line,
            "before": excerpt.before(),
            "after": excerpt.after(),
        })
    };
    let doubt = |doubt: &Doubt| {
        let mut value = change(std::slice::from_ref(&doubt.change));
        value["where"] = doubt.manner.words().into();
        value
    };
    let scenes = plan.scenes.iter().map(|(old, new)| (old, new.as_str()));
    json!({
        "applied": !dry_run,
        "scenes": scenes.collect::<Value>(),
        "changes": plan.lines().map(change).collect::<Value>(),
        "doubts": plan.doubts.iter().map(doubt).collect::<Value>(),
        "cautions": plan.cautions,
    })
}
