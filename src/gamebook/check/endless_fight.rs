//! Fights in which nothing can happen.

use super::Checker;
use crate::gamebook::format::{Adjustment, Entry, Fight, FightRule};
use crate::gamebook::model::{Part, Scene};
use crate::problem::{Code, Problem};

pub(crate) const ENDLESS_FIGHT: Code = Code::error("endless-fight", "Fights that cannot end")
    .when("Nobody can be hurt, and nobody can flee.");

impl Checker<'_> {
    pub(super) fn endless_fight(&mut self, scene: &Scene) {
        if scene.good_fight().is_some_and(is_endless) {
            let message = "Nobody can be hurt in this fight, and nobody can flee";
            let hint = "Give some results damage, or name a scene to flee to.";
            self.report(Problem::new(ENDLESS_FIGHT, scene.file(Part::Fight), None, message, hint));
        }
    }
}

fn is_endless(fight: &Fight) -> bool {
    let harmless_table =
        fight.table.is_some_and(|table| table.iter().all(|b| b.to_player == 0 && b.to_enemy == 0));
    let zeroed = |what: Adjustment| {
        fight.good_rules().any(|rule| *rule == FightRule::Adjust { what, by: 0, when: Vec::new() })
    };
    let is_harmless = (harmless_table && fight.skill().is_none())
        || (zeroed(Adjustment::Deal) && zeroed(Adjustment::Take));
    let may_intervene = |entry: &Entry<FightRule>| {
        entry.good().is_none_or(|rule| {
            rule.event().is_some()
                || matches!(
                    rule,
                    FightRule::Adjust { what: Adjustment::DealExtra | Adjustment::TakeExtra, .. }
                )
        })
    };
    is_harmless && fight.flee.is_none() && !fight.rules.iter().any(may_intervene)
}
