//! Prose that sends the reader where no link goes.

use rustc_hash::FxHashSet;

use super::super::Part;
use super::super::edits::add_link;
use super::super::format::Role;
use super::codes::TEXT_LINK_MISMATCH;
use super::{Checker, MOST_SUGGESTIONS};
use crate::problem::Problem;

impl Checker<'_> {
    pub(super) fn text_links(&mut self) {
        let mut fixes_left = MOST_SUGGESTIONS;
        for (node, scene) in self.book.scenes().iter().enumerate() {
            let references = scene
                .prose
                .as_ref()
                .map_or(&[][..], |prose| &prose.references);
            let is_unclear = || {
                scene.explains_rules()
                    || scene.mentions_any(Role::Unparsed)
                    || scene.mentions_any(Role::Return)
                    || (scene.is_fight() && scene.fight.is_none())
            };
            if references.is_empty() || self.unwritten[node] || is_unclear() {
                continue;
            }
            let written = scene
                .mentions()
                .filter(|(_, m)| m.role.is_scene())
                .map(|(_, m)| m.name.as_str());
            let learned = self
                .outline
                .graph
                .successors(node)
                .iter()
                .map(|&to| self.outline.name(to));
            let mut known: FxHashSet<&str> = written
                .chain(learned)
                .map(|name| name.trim_start_matches('0'))
                .collect();
            for reference in references {
                let name = &reference.scene;
                if !known.insert(name.trim_start_matches('0')) {
                    continue;
                }
                let message =
                    format!("The text sends the reader to {name}, but no link goes there");
                let hint = "Add the link, or correct the number in the text or in a link.";
                let mut problem = Problem::new(
                    TEXT_LINK_MISMATCH,
                    scene.file(Part::Text),
                    Some(reference.span),
                    message,
                    hint,
                )
                .about(name);
                if fixes_left > 0 && !scene.is_fight() {
                    fixes_left -= 1;
                    if let Some(edit) = add_link(self.book, self.files, &scene.name, name) {
                        problem = problem.fix(format!("Add a link to {name}"), vec![edit]);
                    }
                }
                self.report(problem);
            }
        }
    }
}
