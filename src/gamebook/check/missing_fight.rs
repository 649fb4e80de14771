//! Scenes that call for a fight and describe no enemy.

use super::Checker;
use crate::gamebook::format::{Fight, Format, Target, Trial};
use crate::gamebook::model::{Part, Scene};
use crate::problem::{Code, Problem};
use crate::text::Edit;

pub(crate) const MISSING_FIGHT: Code = Code::error("missing-fight", "Fights with no enemy")
    .when("A `.lnk` says `fight`, and there is no `.fgt`.")
    .fixed_by("Create the fight");

impl Checker<'_> {
    pub(super) fn missing_fight(&mut self, scene: &Scene, free_number: &str) {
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
}
