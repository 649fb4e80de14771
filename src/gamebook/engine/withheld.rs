//! Why a choice is not on offer, in the author's words.

use super::program::{Clause, Condition, Flag, Link, Meaning, Operand, Program, Target};
use super::{Offer, State};
use crate::play::{Outcome, Withheld};
use crate::text::count;

impl Program {
    pub(super) fn withheld(&self, state: &State) -> Vec<Withheld> {
        let scene = self.scenes.get(state.scene as usize);
        let Some(scene) = scene.filter(|_| state.outcome == Outcome::Playing) else {
            return Vec::new();
        };
        let offers = self.offers(state);
        let links =
            (0..).zip(&scene.links).filter(|(index, _)| !offers.contains(&Offer::Link(*index)));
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
        let fails = |clause: &&Clause| {
            !self.holds(&Condition { once: None, clauses: vec![**clause] }, state)
        };
        let mut reasons: Vec<_> =
            clauses.iter().filter(fails).map(|clause| self.lack(*clause, state)).collect();
        if once.is_some_and(|spent| state.flag(spent)) {
            reasons.push("can be taken only once".into());
        }
        for branch in link.branches.iter().filter(|branch| !self.is_known(branch.target, state)) {
            reasons.push(match branch.target {
                Target::Reference(slot) => {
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

    fn lack(&self, clause: Clause, state: &State) -> String {
        let thing = |flag: Flag| match &self.flags[flag as usize] {
            Meaning::Item(name) => name.clone(),
            Meaning::Mark(word) => format!("the codeword {word}"),
            Meaning::Spent => String::new(),
        };
        let name = |operand| match operand {
            Operand::Number(number) => number.to_string(),
            Operand::Slot(slot) => self.values[slot as usize].name.clone(),
            Operand::ItemCount => "the number of items".into(),
        };
        match clause {
            Clause::Flag(flag, true) => format!("needs {}", thing(flag)),
            Clause::Flag(flag, false) => format!("only without {}", thing(flag)),
            Clause::Wielding(Some(flag), true) => format!("only when wielding {}", thing(flag)),
            Clause::Wielding(Some(flag), false) => format!("not when wielding {}", thing(flag)),
            Clause::Wielding(None, true) => "only when unarmed".into(),
            Clause::Wielding(None, false) => "needs a weapon".into(),
            Clause::Compare(left, comparison, right) => {
                let now = match left {
                    Operand::Slot(slot) => format!(" (it is {})", state.value(slot)),
                    _ => String::new(),
                };
                let words = comparison.words().trim_start_matches("is ");
                format!("{} must be {words} {}{now}", name(left), name(right))
            }
            Clause::Never => "it has an error: see the problems".into(),
        }
    }
}
