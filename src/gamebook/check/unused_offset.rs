//! Rules such as "add 30 to the section's number" that the player can learn and never use.

use rustc_hash::FxHashSet;

use super::{Checker, at};
use crate::gamebook::edit::append_link;
use crate::gamebook::format::{Action, Link, Mention, Role, Target};
use crate::gamebook::model::{Origin, Part, Scene};
use crate::problem::{Code, Problem};
use crate::text::{fold, same_name};

pub(crate) const UNUSED_OFFSET: Code = Code::warning("unused-offset", "Offsets never used")
    .when(
        "An [offset](extensions.md#references) is learned, and no scene follows it; a scene has its \
        cue and does not follow it; or it leads from a scene to a number that no scene has.",
    )
    .fixed_by("Add the link");

impl Checker<'_> {
    pub(super) fn unused_offsets(&mut self) {
        let (book, mut seen) = (self.book, FxHashSet::default());
        let lessons: Vec<_> =
            self.mentions().filter(|(_, own)| own.role == Role::ReferenceLearned).collect();
        for action in
            book.events().take_while(|_| !lessons.is_empty()).flat_map(|event| &event.actions)
        {
            let Action::LearnOffset { reference, by, cue } = action else { continue };
            let is_own = |mention: &Mention| same_name(&mention.name, reference);
            let Some(&(source, lesson)) = lessons
                .iter()
                .find(|(_, own)| is_own(own))
                .filter(|_| seen.insert((fold(reference), by)))
            else {
                continue;
            };
            let (cue, mut has_use) = (fold(cue), false);
            for scene in book.scenes() {
                let followed = scene
                    .mentions()
                    .find(|(_, own)| own.role == Role::ReferenceFollowed && is_own(own));
                let is_taught_here = scene.actions().any(|own| own == action);
                let has_cue =
                    !cue.is_empty() && !is_taught_here && fold(scene.words()).contains(&*cue);
                has_use |= has_cue || followed.is_some();
                match followed {
                    Some((part, mention)) => self.offset_to_nowhere(scene, part, mention),
                    None if has_cue => self.unfollowed_cue(scene, reference, &cue),
                    None => {}
                }
            }
            if !has_use {
                let message = format!(
                    "The player learns to turn {by:+} on for {reference}, but no scene lets them"
                );
                let clue = self.likely_use(*by).map(|(from, to)| {
                    format!(
                        "Nothing leads to {to}, which is {from} {} {}. ",
                        if *by < 0 { "minus" } else { "plus" },
                        by.unsigned_abs()
                    )
                });
                let hint = format!(
                    "{}Give the scene where it works a link to <{reference}>, or check the spelling of its cue.",
                    clue.unwrap_or_default()
                );
                self.report(at(UNUSED_OFFSET, source, lesson, message, hint));
            }
        }
    }

    /// A scene from which the offset would lead to one that nothing else leads to, and that one.
    fn likely_use(&self, by: i32) -> Option<(i32, i32)> {
        let outline = self.outline;
        let is_entered =
            |node| outline.start == Some(node) || !outline.graph.predecessors(node).is_empty();
        (0..outline.existing()).filter(|node| !is_entered(*node)).find_map(|node| {
            let to: i32 = outline.name(node).parse().ok()?;
            let from = to.checked_sub(by)?;
            is_entered(outline.find(&from.to_string())?).then_some((from, to))
        })
    }

    fn offset_to_nowhere(&mut self, scene: &Scene, part: Part, mention: &Mention) {
        if !self.book.reckoned(scene).any(|to| self.book.scene(&to).is_some()) {
            let message = format!("From scene {}, {} leads to no scene", scene.name, mention.name);
            let hint = "The offset is added to this scene's number. Create that scene, or change the offset.";
            self.report(at(UNUSED_OFFSET, Origin::Scene(scene, part), mention, message, hint));
        }
    }

    fn unfollowed_cue(&mut self, scene: &Scene, reference: &str, cue: &str) {
        let message = format!("The text says “{cue}”, but no link follows {reference}");
        let hint = "A reader who knows the secret would try it here.";
        let mut problem = Problem::new(UNUSED_OFFSET, scene.file(Part::Text), None, message, hint)
            .about(reference);
        let link = Link {
            description: Some(format!("Use what you know: {reference}")),
            ..Link::always(Target::Reference(reference.into()))
        };
        if let Some(edit) =
            append_link(self.book, self.files, &scene.name, link).filter(|_| !scene.is_fight())
        {
            problem = problem.fix("Add the link", vec![edit]);
        }
        self.report(problem);
    }
}
