//! Links to scenes that do not exist, with guesses at what was meant.

use std::collections::BTreeSet;

use super::super::edits::create_scene;
use super::super::format::SETTINGS;
use super::super::{Source, check_scene_name};
use super::codes::DEAD_LINK;
use super::{Checker, at, respell};
use crate::text::fold;

const MOST_GUESSES: usize = 4;
const LONGEST_GUESSED: usize = 40;

impl Checker<'_> {
    pub(super) fn dead_links(&mut self) {
        let outline = self.outline;
        let is_orphan = |node: usize| {
            outline.graph.predecessors(node).is_empty() && outline.start != Some(node)
        };
        let orphans: Vec<usize> = (0..outline.existing())
            .filter(|&n| is_orphan(n))
            .take(MOST_GUESSES)
            .collect();
        for (source, mention) in self
            .book
            .mentions()
            .filter(|(_, mention)| mention.role.is_scene())
        {
            let (name, node) = (&mention.name, outline.find(&mention.name));
            if node.is_some_and(|node| !outline.is_missing(node) || self.unwritten[node])
                || matches!(source, Source::Common(SETTINGS))
            {
                continue;
            }
            // Likeliest first: a slip that nothing leads to, any other such scene, any other slip.
            let mut guesses: Vec<usize> = slips(name)
                .filter_map(|slip| outline.find_existing(&slip))
                .collect();
            guesses.extend(
                orphans
                    .iter()
                    .filter(|node| !guesses.contains(node))
                    .collect::<Vec<_>>(),
            );
            guesses.retain(
                |&node| !matches!(source, Source::Scene(own, _) if own.name == outline.name(node)),
            );
            guesses.sort_by_key(|&node| !is_orphan(node));
            guesses.truncate(MOST_GUESSES);
            let describe = |&node: &usize| {
                let why = if is_orphan(node) {
                    " (nothing leads there)"
                } else {
                    ""
                };
                format!("{}{why}", outline.name(node))
            };
            let can_create = check_scene_name(name);
            let mut hint = match &can_create {
                Ok(()) => "Create the scene, or correct the link.".to_owned(),
                Err(reason) => format!("Correct the link. No scene can have this name: {reason}."),
            };
            if !guesses.is_empty() {
                hint += &format!(
                    " Did you mean {}?",
                    guesses
                        .iter()
                        .map(describe)
                        .collect::<Vec<_>>()
                        .join(" or ")
                );
            }
            let mut problem = at(
                DEAD_LINK,
                source,
                mention,
                format!("There is no scene {name}"),
                hint,
            );
            if can_create.is_ok() {
                problem = problem.fix(format!("Create scene {name}"), vec![create_scene(name)]);
            }
            for guess in guesses.into_iter().map(|node| outline.name(node)) {
                problem = problem.fix(format!("Link to {guess}"), respell(source, mention, guess));
            }
            self.report(problem);
        }
    }
}

/// Every name one slip of the hand away, with swapped neighbours first.
fn slips(name: &str) -> impl Iterator<Item = String> {
    let name: Vec<char> = fold(name).chars().take(LONGEST_GUESSED).collect();
    let has_words = name.iter().filter(|c| c.is_alphabetic()).count() > 1;
    let keys = if has_words {
        "0123456789abcdefghijklmnopqrstuvwxyz-_"
    } else {
        "0123456789"
    };
    let splice = |at: usize, removed: usize, added: &[char]| -> String {
        name[..at]
            .iter()
            .chain(added)
            .chain(&name[at + removed..])
            .collect()
    };
    let mut all: Vec<String> = (1..name.len())
        .map(|i| splice(i - 1, 2, &[name[i], name[i - 1]]))
        .collect();
    all.extend(
        (0..name.len())
            .rev()
            .flat_map(|i| keys.chars().map(move |key| (i, key)))
            .map(|(i, key)| splice(i, 1, &[key])),
    );
    all.extend((0..name.len()).map(|i| splice(i, 1, &[])));
    all.extend(
        (0..=name.len())
            .flat_map(|i| keys.chars().map(move |key| (i, key)))
            .map(|(i, key)| splice(i, 0, &[key])),
    );
    let mut seen = BTreeSet::new();
    all.into_iter()
        .filter(move |slip| seen.insert(slip.clone()))
}
