//! Giving scenes new names, wherever the old ones stand.

use rustc_hash::FxHashMap;

use super::plan::with_stem;
use super::records::{follow_layout, follow_review};
use super::uses::scene_uses;
use super::{Doubt, Plan, Refusal, Sort, Use, read_back};
use crate::files::{Files, Replacement, SETTINGS, splice};
use crate::gamebook::check::{MISPLACED_ELSE, NEVER_USED, REVIEW_NOTE, UNOBTAINABLE_ITEM};
use crate::gamebook::format::{Format, Settings};
use crate::gamebook::model::{Book, Part, check_scene_name};
use crate::kind::saved_games;
use crate::play::Named;
use crate::text::{fold, same_name};

/// Renames a scene. A missing one has no files to move, so it may take the name of any other.
pub fn rename_scene(book: &Book, files: &Files, old: &str, new: &str) -> Result<Plan, Refusal> {
    let outline = book.outline();
    let node = outline.find(old).ok_or_else(|| Refusal::no_scene(old))?;
    let old = outline.name(node);
    if old == new {
        return Err(Refusal::Unchanged);
    }
    let mut plan = Plan::new(format!("Rename scene {old} to {new}"));
    match outline.find(new).filter(|&other| other != node) {
        None => check_storable(new)?,
        Some(other) if outline.is_missing(node) && !outline.is_missing(other) => {
            let caution = format!("The links to the missing {old} will lead to scene {new}.");
            plan.cautions.push(caution);
        }
        Some(_) => {
            check_free(book, new)?;
            let caution = format!("The links to the missing {new} will lead here too.");
            plan.cautions.push(caution);
        }
    }
    plan.scenes.push((old.into(), new.into()));
    let uses = scene_uses(book, files, |name| same_name(name, old));
    rename_scenes(&mut plan, book, files, uses)?;
    Ok(plan)
}

fn check_storable(name: &str) -> Result<(), Refusal> {
    check_scene_name(name).map_err(|reason| match name {
        "" => Refusal::Empty,
        _ => Refusal::SceneName { name: name.into(), reason },
    })
}

/// Whether a scene's files can be made under this name.
pub(super) fn check_free(book: &Book, name: &str) -> Result<(), Refusal> {
    match book.scene(name) {
        Some(scene) => Err(Refusal::Taken { sort: Sort::Scene, name: scene.name.clone() }),
        None => check_storable(name),
    }
}

/// Refuses scenes that have twin files, of which moving would keep only one.
pub(super) fn check_clashes(files: &Files, moves: impl Fn(&str) -> bool) -> Result<(), Refusal> {
    let is_moved = |file: &str| Part::of(file).is_some_and(|(scene, _)| moves(scene));
    match files.clashes().find(|(file, _)| is_moved(file)) {
        Some((one, other)) => Err(Refusal::Clash(one.into(), other.into())),
        None => Ok(()),
    }
}

/// Fills in all that follows from `plan.scenes`, given the uses of those scenes.
pub(super) fn rename_scenes(
    plan: &mut Plan,
    book: &Book,
    files: &Files,
    uses: Vec<(String, Use)>,
) -> Result<(), Refusal> {
    let scenes = plan.scenes.clone();
    let names: FxHashMap<_, _> = scenes.iter().map(|(old, new)| (fold(old), new)).collect();
    let renamed = |old: &str| names.get(&*fold(old)).map(|new| new.as_str());
    check_clashes(files, |scene| renamed(scene).is_some())?;
    for (old, Use { file, span, manner }) in uses {
        let Some(new) = renamed(&old).filter(|_| !file.eq_ignore_ascii_case(SETTINGS)) else {
            continue;
        };
        if files.text(&file).get(span.range()) == Some(new) {
            continue;
        }
        let change = Replacement::new(file, span, new);
        if manner.is_sure() {
            plan.changes.push(change);
        } else {
            plan.doubts.push(Doubt { change, manner });
        }
    }
    read_back::check(files, &plan.changes, |mention| {
        renamed(&mention.name).filter(|_| mention.role.is_scene())
    })?;
    if let Some(start) = renamed(&book.settings().start) {
        plan.changes.extend(move_start(book, files, start)?);
    }
    for (old, new) in &scenes {
        for part in Part::ALL {
            plan.move_file(files, &part.file(old), Some(new));
        }
    }
    follow_layout(plan, book, files);
    let new_name = |old: &str| renamed(old).map(String::from);
    plan.records.extend(saved_games::follow(files, Named::Scene, new_name));
    follow_entries(plan, book, files, renamed);
    Ok(())
}

fn move_start(book: &Book, files: &Files, start: &str) -> Result<Vec<Replacement>, Refusal> {
    let settings = Settings { start: start.into(), ..book.settings().clone() };
    let text = settings.write(files.text(SETTINGS), &book.common.vocabulary);
    let text = text.ok_or_else(|| Refusal::Damaged(SETTINGS.into()))?;
    Ok(Replacement::towards(files, SETTINGS, &text))
}

fn follow_entries<'a>(
    plan: &mut Plan,
    book: &Book,
    files: &Files,
    renamed: impl Fn(&str) -> Option<&'a str>,
) {
    let mut changes = FxHashMap::<_, Vec<_>>::default();
    for change in &plan.changes {
        (changes.entry(change.file.clone()).or_default()).push((change.span, change.text.clone()));
    }
    // What the changes make of some words of a file.
    let reworded = |file: &str, words: &str| {
        let text = files.text(file);
        let start = text.find(words)?;
        let end = start + words.len();
        let within = (changes.get(files.spelling(file))?.iter())
            .filter(|(span, _)| start <= span.start && span.end <= end)
            .map(|(span, new)| (*span, new.as_str()));
        let changed = splice(text.get(..end)?, within.collect());
        changed.get(start..).filter(|new| *new != words).map(String::from)
    };
    follow_review(plan, files, |record| {
        let (code, file) = (record.get("code"), record.get("file"));
        let prose = Part::Text.file(&record.get("scene"));
        record.follow("quote", |words| reworded(&prose, words));
        if code == MISPLACED_ELSE.name || code == REVIEW_NOTE.name {
            record.follow("about", |label| reworded(&file, label));
        } else if code != NEVER_USED.name && code != UNOBTAINABLE_ITEM.name {
            record.follow("about", |name| renamed(name).map(String::from));
        }
        record.follow("file", |file| Some(with_stem(file, renamed(Part::of(file)?.0)?)));
        // A scene that takes over a missing one's links is not unwritten for that.
        let scene = &record.get("scene");
        let stays = |name: &str| book.scene(name).is_some() && renamed(name).is_none();
        if book.scene(scene).is_none() && renamed(scene).is_some_and(stays) {
            record.discard();
        }
        record.follow("scene", |name| renamed(name).map(String::from));
    });
}
