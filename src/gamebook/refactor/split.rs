//! Cutting a scene in two.

use super::plan::list;
use super::records::follow_review;
use super::rename_scene::{check_clashes, check_free};
use super::retrace::{Seam, follow_games};
use super::{Plan, Refusal};
use crate::files::{Files, Replacement};
use crate::gamebook::format::{Action, Entry, Format, Link, Links, Rule, Target};
use crate::gamebook::model::{Book, Part, Scene};
use crate::text::{Span, lines, same_name, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SplitPoint {
    /// Where in the text the second half begins.
    pub at: usize,
    pub starts_paragraph: bool,
}

/// The start of every paragraph and sentence but the first.
pub fn split_points(text: &str) -> Vec<SplitPoint> {
    let all: Vec<_> = lines(text).flat_map(words).collect();
    let point = |pair: &[crate::text::Line]| {
        let [last, next] = pair else { return None };
        let bare = last.text.trim_end_matches(|c| "\"'”’»)]*_".contains(c));
        let is_title = ["Mr.", "Mrs.", "Ms.", "Dr.", "St."].contains(&bare);
        let ends_sentence = bare.ends_with(['.', '!', '?', '…']) && !is_title;
        let goes_on = next.text.starts_with(char::is_lowercase);
        let breaks = next.span.line - last.span.line;
        let line_start = || text[..next.span.start].rfind('\n').map_or(0, |at| at + 1);
        (breaks > 1 || (ends_sentence && !goes_on)).then(|| SplitPoint {
            at: if breaks > 0 { line_start() } else { next.span.start },
            starts_paragraph: breaks > 0,
        })
    };
    all.windows(2).filter_map(point).collect()
}

/// Moves the text from `at` on into a new scene, with the links, the fight and any ending.
pub fn split(
    book: &Book,
    files: &Files,
    scene: &str,
    at: usize,
    new: &str,
) -> Result<Plan, Refusal> {
    let scene = book.scene(scene).ok_or_else(|| Refusal::no_scene(scene))?;
    let name = scene.name.as_str();
    let (head, tail) = (scene.text().split_at_checked(at))
        .filter(|(head, tail)| !head.trim().is_empty() && !tail.trim().is_empty())
        .ok_or_else(|| Refusal::NoSplitPoint(name.into()))?;
    check_free(book, new)?;
    check_clashes(files, |other| same_name(other, name))?;
    let onward: Links = vec![Entry::Good(Link::always(Target::Scene(new.into())))];
    let onward = onward.write("", &book.common.vocabulary);
    let onward = onward.ok_or_else(|| Refusal::Misread(scene.file(Part::Links)))?;

    let mut plan = Plan::new(format!("Split scene {name}"));
    let prose = scene.file(Part::Text);
    plan.changes.push(cut_off(files, &prose, head.trim_end().len()));
    plan.add_file(files, &prose, new, Part::Text, tail.into());
    split_events(&mut plan, files, scene, new);
    for part in [Part::Links, Part::Fight] {
        plan.move_file(files, &scene.file(part), Some(new));
    }
    plan.add_file(files, &prose, name, Part::Links, onward);

    let references = scene.prose.iter().flat_map(|prose| &prose.references);
    let early: Vec<_> = (references.filter(|r| r.span.start < at).map(|r| &*r.scene)).collect();
    if !early.is_empty() {
        plan.cautions.push(format!(
            "The first half sends the reader to {}, but the links move to the second.",
            list(&early)
        ));
    }
    if book.outline().find(new).is_some() {
        let caution = format!("The links to the missing {new} will lead to the second half.");
        plan.cautions.push(caution);
    }
    if has_standing_events(book) {
        let caution = "This changes play: the rules for every scene will run once more.";
        plan.cautions.push(caution.into());
    }
    if let Some(label) = at_will_label(book) {
        let caution = format!("This changes play: “{label}” will be on offer between the halves.");
        plan.cautions.push(caution);
    }
    follow_entries(&mut plan, files, (name, new), (head, tail));
    follow_games(&mut plan, book, files, Seam::Added { from: name });
    Ok(plan)
}

/// Hands the second half the review's entries about its files and its words.
fn follow_entries(
    plan: &mut Plan,
    files: &Files,
    (old, new): (&str, &str),
    (head, tail): (&str, &str),
) {
    let moves = plan.moves.clone();
    let is_late = |words: String| tail.contains(&words) && !head.contains(&words);
    follow_review(plan, files, |record| {
        if same_name(&record.get("scene"), old) && is_late(record.get("quote")) {
            record.follow("scene", |_| Some(new.into()));
        }
        if same_name(&record.get("file"), &Part::Text.file(old)) && is_late(record.get("about")) {
            record.follow("file", |_| Some(Part::Text.file(new)));
        }
        record.follow("file", |file| (moves.iter().find(|m| same_name(&m.from, file)))?.to.clone());
    });
}

pub(super) fn has_standing_events(book: &Book) -> bool {
    (book.good_rules()).any(|rule| matches!(rule, Rule::EveryScene(_)))
}

/// One of the things that a player may do whenever a scene offers a choice.
pub(super) fn at_will_label(book: &Book) -> Option<&str> {
    book.good_rules().find_map(|rule| match rule {
        Rule::AtWill { label, .. } => Some(label.as_str()),
        _ => None,
    })
}

/// Removes the file's text from `start` on, but not its last line end.
fn cut_off(files: &Files, file: &str, start: usize) -> Replacement {
    let text = files.text(file);
    let line = text[..start].matches('\n').count() + 1;
    let end = text.strip_suffix('\n').unwrap_or(text).len();
    Replacement::new(files.spelling(file), Span { line, start, end }, "")
}

/// The events from the first that may leave the scene, or bring the player back to its links,
/// go with the second half.
fn split_events(plan: &mut Plan, files: &Files, scene: &Scene, new: &str) {
    let is_late = |action: &Action| action.target().is_some() || *action == Action::NoteHere;
    let mut events = scene.good_events();
    let Some((_, span)) = events.find(|(event, _)| event.actions.iter().any(is_late)) else {
        return;
    };
    let file = scene.file(Part::Events);
    let (head, tail) = files.text(&file).split_at(span.start);
    if head.trim().is_empty() {
        plan.move_file(files, &file, Some(new));
    } else {
        plan.changes.push(cut_off(files, &file, head.trim_end().len()));
        plan.add_file(files, &file, new, Part::Events, tail.into());
    }
}
