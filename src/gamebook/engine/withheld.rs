//! Why a choice is not on offer, in the author's words.

use super::program::{Clause, Condition, Link, Operand, Program, Target};
use super::{Offer, State};
use crate::gamebook::describe::clause_words;
use crate::gamebook::format;
use crate::play::{Outcome, Withheld};
use crate::text::count;

impl Program {
    pub(super) fn withheld(&self, state: &State) -> Vec<Withheld> {
        let scene = self.scenes.get(state.scene as usize);
        let Some(scene) = scene.filter(|_| {
            state.outcome == Outcome::Playing
                && state.making.is_none()
                && self.overfull(state).is_none()
        }) else {
            return Vec::new();
        };
        let offers = self.offers(state);
        let links = (0..).zip(&scene.links).filter(|(index, link)| {
            link.trade.as_ref().is_none_or(|own| !own.sells)
                && !offers.contains(&Offer::Link(*index))
        });
        let links = links.map(|(index, link)| Withheld {
            label: if link.label.is_empty() {
                format!("Link {}", index + 1)
            } else {
                link.label.clone()
            },
            reason: self.reason(link, state),
        });
        let fight = self.fight(state).zip(state.battle.as_ref());
        let flight = fight
            .filter(|(fight, battle)| fight.flee.is_some() && battle.rounds < fight.flee_after)
            .map(|(fight, _)| Withheld {
                label: "Flee".into(),
                reason: format!("only after {}", count(fight.flee_after as usize, "round")),
            });
        links.chain(flight).collect()
    }

    fn reason(&self, link: &Link, state: &State) -> String {
        let Condition { once, clauses } = &link.condition;
        let fails = |(_, clause): &(usize, &Clause)| !self.is_true(clause, state);
        let mut reasons: Vec<_> = clauses
            .iter()
            .enumerate()
            .filter(fails)
            .map(|(at, clause)| self.lack(clause, link.written.get(at), state))
            .collect();
        if once.is_some_and(|spent| state.flag(spent)) {
            reasons.push("can be taken only once".into());
        }
        for branch in link.branches.iter().filter(|branch| !self.is_known(branch.target, state)) {
            reasons.push(match branch.target {
                Target::Counted(slot) => format!("there is no scene {}", state.value(slot)),
                Target::Offset(slot, _) if state.value(slot) != 0 => {
                    format!("no scene is {:+} from this one", state.value(slot))
                }
                Target::Reference(slot) | Target::Offset(slot, _) => {
                    format!("{} has not been learned", self.values[slot as usize].name)
                }
                _ => "no scene has been noted to go back to".into(),
            });
        }
        reasons.dedup();
        if reasons.is_empty() {
            "only when the link before it is not on offer".into()
        } else {
            reasons.join("; ")
        }
    }

    fn lack(&self, clause: &Clause, written: Option<&format::Clause>, state: &State) -> String {
        match (clause, written.map(|own| clause_words(own).unmet)) {
            (Clause::Never, _) | (_, None) => "it has an error: see the problems".into(),
            (Clause::Compare(left @ (Operand::Slot(_) | Operand::Load(_)), ..), Some(words)) => {
                format!("{words} (it is {})", self.read(*left, state))
            }
            (_, Some(words)) => words,
        }
    }
}
