//! Links to scenes that do not exist, with guesses at what was meant.

use rustc_hash::FxHashMap;

use super::{Checker, at, respell};
use crate::files::SETTINGS;
use crate::gamebook::edit::{create_scene, repoint};
use crate::gamebook::format::Mention;
use crate::gamebook::model::{Origin, check_scene_name};
use crate::problem::{Code, Problem};
use crate::text::fold;

pub const DEAD_LINK: Code = Code::error("dead-link", "Links to missing scenes")
    .when("A link, fight, `goto` or `learn` names a scene that has no files.")
    .fixed_by("Create the scene; link to a likely one");

const MOST_GUESSES: usize = 4;
/// Slips are looked for in this many links, and in names up to this many letters.
const MOST_SEARCHED: usize = 2000;
const LONGEST_SEARCHED: usize = 40;

impl<'a> Checker<'a> {
    pub(super) fn dead_links(&mut self) {
        let orphans = (0..self.outline.existing()).filter(|&node| self.is_orphan(node));
        let orphans: Vec<usize> = orphans.take(MOST_GUESSES + 1).collect();
        for (index, (source, mentions)) in self.dead_targets().into_iter().enumerate() {
            // Likeliest first: a slip that nothing leads to, any other such scene, any other slip.
            let mut guesses = Vec::new();
            let mut guess = |node: usize| {
                let is_own =
                    matches!(source, Origin::Scene(own, _) if own.name == self.outline.name(node));
                if !is_own && !guesses.contains(&node) {
                    guesses.push(node);
                }
            };
            if index < MOST_SEARCHED {
                slips(&mentions[0].name, |slip| {
                    self.outline.find_existing(slip).into_iter().for_each(&mut guess)
                });
            }
            orphans.iter().copied().for_each(guess);
            guesses.sort_by_key(|&node| !self.is_orphan(node));
            guesses.truncate(MOST_GUESSES);
            self.report(self.dead_link(source, &mentions, &guesses));
        }
    }

    fn is_orphan(&self, node: usize) -> bool {
        self.outline.graph.predecessors(node).is_empty() && self.outline.start != Some(node)
    }

    /// The uses of each missing scene on each line: a roll may name one several times.
    fn dead_targets(&self) -> Vec<(Origin<'a>, Vec<&'a Mention>)> {
        let (mut found, mut index_of) = (Vec::new(), FxHashMap::default());
        for (source, mention) in self.mentions().filter(|(_, m)| m.role.is_scene()) {
            let node = self.outline.find(&mention.name);
            if node.is_some_and(|node| !self.outline.is_missing(node) || self.unwritten[node])
                || matches!(source, Origin::Common(SETTINGS))
            {
                continue;
            }
            let key = (source.file(), mention.span.line, fold(&mention.name));
            let index = *index_of.entry(key).or_insert_with(|| {
                found.push((source, Vec::new()));
                found.len() - 1
            });
            found[index].1.push(mention);
        }
        found
    }

    fn dead_link(&self, source: Origin, mentions: &[&Mention], guesses: &[usize]) -> Problem {
        let name = &mentions[0].name;
        let can_create = check_scene_name(name);
        let mut hint = match &can_create {
            Ok(()) => "Create the scene, or correct the link.".to_owned(),
            Err(reason) => format!("Correct the link. No scene can have this name: {reason}."),
        };
        if !guesses.is_empty() {
            let name = |&node: &usize| self.outline.name(node);
            let all: Vec<_> = guesses.iter().map(name).collect();
            let orphans: Vec<_> =
                guesses.iter().filter(|&&node| self.is_orphan(node)).map(name).collect();
            hint += &format!(" Did you mean {}?", either(&all));
            match (orphans.len(), all.len()) {
                (0, _) => {}
                (1, 1) => hint += " Nothing leads there.",
                (some, all) if some == all => hint += " Nothing leads to those.",
                _ => hint += &format!(" Nothing leads to {}.", either(&orphans)),
            }
        }
        let mut problem =
            at(DEAD_LINK, source, mentions[0], format!("There is no scene {name}"), hint);
        if can_create.is_ok() {
            problem = problem.fix(format!("Create scene {name}"), vec![create_scene(name)]);
        }
        for guess in guesses.iter().map(|&node| self.outline.name(node)) {
            let edits = match source {
                Origin::Scene(scene, _) => repoint(self.book, self.files, scene, mentions, guess),
                // Last first, so that each edit leaves the others' places as they were.
                Origin::Common(_) => {
                    mentions.iter().rev().flat_map(|m| respell(source, m, guess)).collect()
                }
            };
            problem = problem.fix(format!("Link to {guess}"), edits);
        }
        problem
    }
}

/// "2, 3 or 4".
fn either(names: &[&str]) -> String {
    match names {
        [first @ .., last] if !first.is_empty() => format!("{} or {last}", first.join(", ")),
        _ => names.concat(),
    }
}

/// Visits every name one slip of the hand away: swapped neighbours, then a wrong, an extra
/// and a dropped character.
fn slips(name: &str, mut visit: impl FnMut(&str)) {
    let name: Vec<char> = fold(name).chars().collect();
    if name.len() > LONGEST_SEARCHED {
        return;
    }
    let has_words = name.iter().filter(|c| c.is_alphabetic()).count() > 1;
    let keys = if has_words { "0123456789abcdefghijklmnopqrstuvwxyz-_" } else { "0123456789" };
    let mut slip = String::new();
    let mut splice = |at: usize, removed: usize, added: &[char]| {
        slip.clear();
        slip.extend(name[..at].iter().chain(added).chain(&name[at + removed..]));
        visit(&slip);
    };
    for at in 1..name.len() {
        splice(at - 1, 2, &[name[at], name[at - 1]]);
    }
    for at in (0..name.len()).rev() {
        keys.chars().for_each(|key| splice(at, 1, &[key]));
    }
    for at in 0..name.len() {
        splice(at, 1, &[]);
    }
    for at in 0..=name.len() {
        keys.chars().for_each(|key| splice(at, 0, &[key]));
    }
}
