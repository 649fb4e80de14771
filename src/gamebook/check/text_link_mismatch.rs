//! Prose that sends the reader where no link goes.

use rustc_hash::FxHashSet;

use super::{Checker, MOST_SUGGESTIONS};
use crate::gamebook::edit::{add_link, retarget, reworded};
use crate::gamebook::format::Role;
use crate::gamebook::model::{Part, Scene};
use crate::gamebook::wording::{Reference, Standing};
use crate::problem::{Code, Fix, Problem};
use crate::text::Edit;

pub(crate) const TEXT_LINK_MISMATCH: Code =
    Code::warning("text-link-mismatch", "Text and links differ")
        .when(
            "The prose says \"turn to 84\" or the like, and no link goes there. English, French, \
        German, Italian, Portuguese and Spanish wordings are known, and a module can [add its \
        own](import.md#wording).",
        )
        .fixed_by("Change the text; change or add the link");

/// How many of the links that the text does not speak of are offered in a number's place.
const MOST_SILENT: usize = 2;

impl Checker<'_> {
    pub(super) fn text_links(&mut self) {
        let mut fixes_left = MOST_SUGGESTIONS;
        for (node, scene) in self.book.scenes().iter().enumerate() {
            let references = scene.prose.as_ref().map_or(&[][..], |prose| &prose.references);
            let is_unclear = || {
                scene.explains_rules()
                    || scene.mentions_any(Role::Unparsed)
                    || scene.mentions_any(Role::Return)
                    || (scene.is_fight() && scene.fight.is_none())
            };
            if references.is_empty() || self.unwritten[node] || is_unclear() {
                continue;
            }
            let linked = self.book.linked(scene).into_iter();
            let mut known: FxHashSet<&str> =
                linked.map(|name| name.trim_start_matches('0')).collect();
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
                if fixes_left > 0 {
                    fixes_left -= 1;
                    problem.fixes = self.ways_out(scene, reference);
                }
                self.report(problem);
            }
        }
    }

    /// The likeliest comes first. None makes a link to a missing scene while a sound one lacks words.
    fn ways_out(&self, scene: &Scene, reference: &Reference) -> Vec<Fix> {
        let (book, files, name) = (self.book, self.files, &reference.scene);
        let linked = book.linked(scene);
        let cited = book.common.recogniser.citations(scene.words(), &linked);
        let mut silent: Vec<_> =
            (linked.into_iter()).filter(|to| cited.iter().all(|own| own.scene != *to)).collect();
        silent.sort_by_key(|to| strsim::damerau_levenshtein(to, name));
        silent.truncate(MOST_SILENT);
        let fix = |label: String, edits: Vec<Edit>| Fix { label, edits };
        let mut fixes = Vec::new();
        for to in &silent {
            let own = cited.iter().filter(|own| {
                own.scene == *name
                    && (own.standing != Standing::Odd || own.range == reference.span.range())
            });
            let changes: Vec<_> = own.map(|own| (own.range.clone(), to.to_string())).collect();
            let edit = Edit::write(scene.file(Part::Text), reworded(scene.text(), &changes));
            fixes.push(fix(format!("Change the text to {to}"), vec![edit]));
            let relinked = retarget(book, files, &scene.name, to, name)
                .ok()
                .filter(|_| book.scene(name).is_some());
            fixes.extend(
                relinked.map(|edits| fix(format!("Change the link from {to} to {name}"), edits)),
            );
        }
        if !scene.is_fight() && (silent.is_empty() || book.scene(name).is_some()) {
            let added = add_link(book, files, &scene.name, name);
            fixes.extend(added.map(|edit| fix(format!("Add a link to {name}"), vec![edit])));
        }
        fixes.extend(self.cut_sentence(scene, reference.span).filter(|_| silent.is_empty()));
        fixes
    }
}
