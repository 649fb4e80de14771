//! Scenes that lack a part: their text, their fight, or a way on.

use super::codes::{DEAD_END, MISSING_FIGHT, MISSING_TEXT, NOT_WRITTEN};
use super::endless::certain_jump;
use super::routes::can_stay;
use super::{Checker, append};
use crate::gamebook::edit::create_scene;
use crate::gamebook::format::{
    Action, Amount, Change, Fight, Format, Purpose, Role, Target, Trial,
};
use crate::gamebook::model::{Part, Scene};
use crate::kind::review;
use crate::problem::Problem;
use crate::text::{Edit, same_name};

impl Checker<'_> {
    pub(super) fn scenes(&mut self) {
        let free_number = self.outline.free_numbers().next().unwrap_or_default();
        for (node, name) in self.outline.names().iter().enumerate() {
            // One visit to each scene does for all these, as fetching it is most of their cost.
            if let Some(scene) = self.book.scenes().get(node) {
                self.endless_fight(scene);
                self.misplaced_else(scene);
                self.never_used(scene);
                self.jumping.extend(certain_jump(scene).map(|_| node));
                self.staying.extend(can_stay(scene).then_some(node));
            }
            if self.unwritten[node] {
                let hint = format!(
                    "When it is done, take its mark off. The marks are in {}.",
                    review::FILE
                );
                let message = format!("Scene {name} is not written yet");
                self.report(Problem::new(NOT_WRITTEN, Part::Text.file(name), None, message, hint));
            } else if let Some(scene) = self.book.scenes().get(node) {
                self.missing_text(scene);
                self.missing_fight(scene, &free_number);
                self.dead_end(scene);
            }
        }
    }

    fn missing_text(&mut self, scene: &Scene) {
        if scene.prose.is_none() {
            let message = format!("Scene {} has no text", scene.name);
            let hint = "Write what the player reads here, or delete the scene's other files.";
            let problem = Problem::new(MISSING_TEXT, scene.file(Part::Text), None, message, hint);
            self.report(problem.fix("Start its text", vec![create_scene(&scene.name)]));
        }
    }

    fn missing_fight(&mut self, scene: &Scene, free_number: &str) {
        let mut entries = scene.link_entries().filter(|_| scene.fight.is_none());
        if let Some((_, span)) =
            entries.find(|(e, _)| e.good().is_some_and(|l| l.trial == Trial::Fight))
        {
            let file = scene.file(Part::Fight);
            let message = format!("Scene {} calls for a fight, but there is no {file}", scene.name);
            let text =
                Fight::for_player(self.book.player(), Target::Scene(free_number.into())).to_text();
            let hint = "Describe the enemy, or take the fight out of the links.";
            let problem =
                Problem::new(MISSING_FIGHT, scene.file(Part::Links), Some(span), message, hint);
            self.report(problem.fix("Create the fight", vec![Edit::write(file, text)]));
        }
    }

    fn dead_end(&mut self, scene: &Scene) {
        if !self.is_dead_end(scene) {
            return;
        }
        let message = format!("Scene {} has no link, fight or ending", scene.name);
        let problem = |hint| Problem::new(DEAD_END, scene.file(Part::Links), None, &message, hint);
        self.report(if scene.fight.is_some() {
            problem("It has an enemy, but its links do not call for the fight.")
                .fix("Fight it", append(scene, Part::Links, "fight"))
        } else {
            problem("A player who arrives here is stuck. Add a link, or end the game here.")
                .fix("End in a win", append(scene, Part::Events, "win"))
                .fix("End in death", append(scene, Part::Events, "die"))
        });
    }

    pub(super) fn is_dead_end(&self, scene: &Scene) -> bool {
        let leads_on = |role| matches!(role, Role::Scene | Role::Return | Role::ReferenceFollowed);
        scene.link_entries().next().is_none()
            && !self.can_end(scene)
            && !scene.played_mentions().any(|mention| leads_on(mention.role))
    }

    /// Whether the game may end in this scene, as far as its own files say.
    pub(super) fn can_end(&self, scene: &Scene) -> bool {
        let life = self.book.player().name_of(Purpose::Life).unwrap_or_default();
        let kills = |action: &Action| {
            matches!(action, Action::Change { quantity, change: Change::Set, amount: Amount { dice: 0, plus: ..=0 }, .. }
                if same_name(quantity, life))
        };
        scene
            .played_mentions()
            .any(|m| matches!(m.role, Role::Death | Role::Victory | Role::Unparsed))
            || scene.good_events().any(|(event, _)| event.actions.iter().any(kills))
    }
}
