//! Scenes with no way on and no ending.

use super::{Checker, append};
use crate::gamebook::format::{Action, Amount, Change, Purpose, Role};
use crate::gamebook::model::{Part, Scene};
use crate::problem::{Code, Problem};
use crate::text::same_name;

pub(crate) const DEAD_END: Code = Code::error("dead-end", "Dead ends")
    .when("A scene has no link, fight or ending.")
    .fixed_by("End in a win or in death; call for its fight");

impl Checker<'_> {
    pub(super) fn dead_end(&mut self, scene: &Scene) {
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
        let leads_on = |role| {
            matches!(
                role,
                Role::Scene | Role::Return | Role::ReferenceFollowed | Role::QuantityFollowed
            )
        };
        scene.link_entries().next().is_none()
            && !self.can_end(scene)
            && !scene.played_mentions().any(|mention| leads_on(mention.role))
    }

    /// Whether the game may end in this scene, as far as its own files say.
    pub(super) fn can_end(&self, scene: &Scene) -> bool {
        let life = self.book.player().name_of(Purpose::Life).unwrap_or_default();
        let kills = |action: &Action| {
            matches!(action, Action::Change { quantity, change: Change::Set, amount: Amount { dice: 0, plus: ..=0, .. }, .. }
                if same_name(quantity, life))
        };
        scene
            .played_mentions()
            .any(|m| matches!(m.role, Role::Death | Role::Victory | Role::Unparsed))
            || scene.good_events().any(|(event, _)| event.actions.iter().any(kills))
    }
}
