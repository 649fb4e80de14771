//! Numbering the scenes from 1, in order or shuffled.

use rustc_hash::FxHashSet;

use super::plan::list;
use super::rename_scene::rename_scenes;
use super::uses::{Manner, is_number, scene_uses};
use super::{Plan, Refusal, Use, shuffle};
use crate::files::Files;
use crate::gamebook::check::UNREACHABLE;
use crate::gamebook::format::{Role, Trial};
use crate::gamebook::model::{Book, Part};
use crate::text::{fold, natural_order};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Numbering {
    /// The seed to shuffle by. With none, the scenes stay in their order.
    pub shuffle: Option<u64>,
    /// The scenes that keep their names.
    pub keep: Vec<String>,
}

impl Numbering {
    /// Keeps the scenes that are printed as pages, and with them the story's first section.
    pub(crate) fn of_story(book: &Book, shuffle: Option<u64>) -> Self {
        let pages = book
            .scenes()
            .iter()
            .filter(|scene| book.is_matter(scene))
            .map(|scene| scene.name.clone());
        let first = book.story_start().filter(|&node| Some(node) != book.outline().start);
        Self {
            shuffle,
            keep: pages.chain(first.map(|node| book.outline().name(node).into())).collect(),
        }
    }
}

/// Folded names.
type Names = FxHashSet<String>;

pub fn renumber(book: &Book, files: &Files, numbering: &Numbering) -> Result<Plan, Refusal> {
    let outline = book.outline();
    if let Some(name) = (numbering.keep.iter()).find(|name| outline.find(name).is_none()) {
        return Err(Refusal::no_scene(name));
    }
    let verb = numbering.shuffle.map_or("Renumber", |_| "Shuffle");
    let mut plan = Plan::new(format!("{verb} the scenes"));
    let mut uses = scene_uses(book, files, |_| true);
    // Scenes are often named with plain words, which the prose is full of.
    uses.retain(|(name, found)| found.manner != Manner::Mentioned || is_number(name));
    let mut fixed = fixed_names(&mut plan, book, &uses);
    fixed.extend(numbering.keep.iter().map(|name| fold(name).into_owned()));
    // With no scene at the start, none may come to stand there.
    let start = outline.start.filter(|&node| !outline.is_missing(node));
    fixed.extend(start.is_none().then(|| fold(&book.settings().start).into_owned()));

    let is_movable = |node: &usize| !fixed.contains(&*fold(outline.name(*node)));
    let start = start.filter(is_movable);
    let others = (0..outline.existing()).filter(|node| is_movable(node) && Some(*node) != start);
    let mut movable: Vec<_> = start.into_iter().chain(others).collect();
    let mut free = (1u64..).filter(|number| !fixed.contains(&number.to_string()));
    let mut numbers: Vec<_> =
        (outline.names()[..outline.existing()].iter()).map(|name| name.parse().ok()).collect();
    for &node in &movable {
        numbers[node] = free.next();
    }
    if let Some(seed) = numbering.shuffle {
        let shuffled = &movable[usize::from(start.is_some())..];
        shuffle::apart(&mut numbers, shuffled, &outline.graph, seed);
    }
    movable.sort_unstable();
    let named = |node: usize| Some((outline.name(node).to_owned(), numbers[node]?.to_string()));
    plan.scenes = movable.into_iter().filter_map(named).collect();
    evict_missing(&mut plan, book, &uses, free);
    plan.scenes.retain(|(old, new)| old != new);
    rename_scenes(&mut plan, book, files, uses)?;
    Ok(plan)
}

/// The names that something depends on which renumbering cannot change. The plan says why.
fn fixed_names(plan: &mut Plan, book: &Book, uses: &[(String, Use)]) -> Names {
    let used = |manner: Manner| {
        let uses = uses.iter().filter(move |(_, found)| found.manner == manner);
        uses.map(|(name, _)| name.as_str())
    };
    let is_known = |name: &&str| book.outline().find(name).is_some();
    let links = book.scenes().iter().flat_map(|scene| scene.good_links());
    let solved = (links.filter(|link| matches!(link.trial, Trial::Answer(_))))
        .flat_map(|link| link.targets.iter().filter_map(|target| target.scene()));
    let answers = used(Manner::Answer).filter(is_known).chain(solved);
    let meant = (book.review.dismissed.iter())
        .filter(|dismissal| dismissal.code == UNREACHABLE.name)
        .filter_map(|dismissal| Some(Part::of(&dismissal.file)?.0));
    let mut reckoned = Vec::new();
    for scene in book.scenes() {
        let is_offset = scene.mentions_any(Role::ReferenceFollowed);
        reckoned.extend(
            book.reckoned(scene)
                .flat_map(|to| is_offset.then(|| scene.name.clone()).into_iter().chain([to])),
        );
    }
    let groups: [(&str, Vec<&str>); 5] = [
        ("reached by a sum", reckoned.iter().map(String::as_str).collect()),
        ("a puzzle's answer", answers.filter(|n| is_number(n)).collect()),
        ("learned by the player", used(Manner::Written(Role::LearnedScene)).collect()),
        ("meant to be out of reach", meant.filter(is_known).collect()),
        ("named in a line that cannot be read", used(Manner::Unparsed).collect()),
    ];
    let mut fixed = Names::default();
    for (reason, mut names) in groups {
        names.retain(|name| fixed.insert(fold(name).into_owned()) && is_known(name));
        names.sort_by(|a, b| natural_order(a, b));
        if !names.is_empty() {
            let caution = format!("Kept, as {reason}: {}.", list(&names));
            plan.cautions.push(caution);
        }
    }
    fixed
}

/// Gives each missing scene whose number is now taken a free one, so that it stays missing.
fn evict_missing(
    plan: &mut Plan,
    book: &Book,
    uses: &[(String, Use)],
    free: impl Iterator<Item = u64>,
) {
    let used = uses.iter().map(|(name, _)| &**name);
    let dismissed = book.review.dismissed.iter();
    let mut missing: Vec<&str> = (book.outline().names().iter().map(|name| &**name))
        .chain(used)
        .chain(dismissed.filter_map(|dismissal| Some(Part::of(&dismissal.file)?.0)))
        .filter(|name| book.scene(name).is_none())
        .collect();
    missing.sort_by(|a, b| natural_order(a, b));
    missing.dedup();
    let all_missing: FxHashSet<&str> = missing.iter().copied().collect();
    let taken: FxHashSet<&str> = plan.scenes.iter().map(|(_, new)| &**new).collect();
    missing.retain(|name| taken.contains(name));
    let free = free.map(|number| number.to_string());
    let free = free.filter(|number| !all_missing.contains(&**number));
    let moved: Vec<_> = missing.into_iter().map(String::from).zip(free).collect();
    let described: Vec<_> = (moved.iter().filter(|(old, _)| book.outline().find(old).is_some()))
        .map(|(old, new)| format!("{old} becomes {new}"))
        .collect();
    if !described.is_empty() {
        let described: Vec<_> = described.iter().map(String::as_str).collect();
        let caution = format!("Missing scenes stay missing: {}.", list(&described));
        plan.cautions.push(caution);
    }
    plan.scenes.extend(moved);
}
