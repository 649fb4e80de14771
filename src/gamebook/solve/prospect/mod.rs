//! What could happen in a book at most. Each scene gets one set of [`Ranges`] that holds every
//! state in which a player can be there, so what is impossible here is impossible in every game.

mod barriers;

mod keys;
mod limits;
mod ranges;
mod walk;

pub(crate) use barriers::{Door, barriers};

pub(crate) use keys::Keys;
pub(crate) use ranges::Ranges;

use self::limits::limits;
use self::walk::Walk;
use super::budget::{Budget, Spent};
use super::interval::Interval;
use super::liveness::Stage;
use super::openings::Party;
use crate::gamebook::engine::program::{Flag, Program};
use crate::graph::Digraph;

/// What a player may come to in one scene.
#[derive(Clone, Default)]
pub(crate) struct Outlook {
    pub is_entered: bool,
    /// While the player chooses. There are none if every game passes straight through.
    pub waiting: Option<Ranges>,
    /// By link, whether it may be on offer.
    pub offers: Vec<bool>,
    pub may_end_in_win: bool,
    onward: Vec<usize>,
    /// The conditions that keep every player from going some way.
    pub doors: Vec<Door>,
}

pub(crate) struct Prospect {
    /// By node of the outline, and last for making the character.
    pub outlooks: Vec<Outlook>,
    /// By slot, the values that it never leaves.
    pub limits: Vec<Interval>,
    /// The ways from node to node that may be taken.
    pub graph: Digraph,
    pub keys: Keys,
}

impl Prospect {
    pub(crate) fn new(program: &Program, party: &Party, budget: &Budget) -> Result<Self, Spent> {
        let first = Ranges::first(program, party);
        // A first walk shows which scenes lie on a loop, and so how often each rule can run.
        let rough = Walk::over(program, &first, limits(program, &first, |_| false), None, budget)?;
        let mut is_looped = vec![false; rough.graph.len()];
        for group in rough.graph.components() {
            let goes_round =
                group.len() > 1 || rough.graph.successors(group[0]).contains(&group[0]);
            group.into_iter().for_each(|scene| is_looped[scene] = goes_round);
        }
        let prospect = Walk::over(
            program,
            &first,
            limits(program, &first, |scene| !is_looped[scene]),
            None,
            budget,
        )?;
        Ok(Self { keys: Keys::new(program, &prospect, budget)?, ..prospect })
    }

    /// Whether it is proved that every win gains the item.
    pub(crate) fn needs(
        &self,
        program: &Program,
        party: &Party,
        item: Flag,
        budget: &Budget,
    ) -> Result<bool, Spent> {
        let first = Ranges::first(program, party);
        Ok(!first.may_hold(item)
            && !Walk::over(program, &first, self.limits.clone(), Some(item), budget)?.may_win())
    }

    pub(crate) fn may_win(&self) -> bool {
        self.outlooks.iter().any(|own| own.may_end_in_win)
    }

    pub(crate) fn waiting(&self, stage: Stage) -> Option<&Ranges> {
        match stage {
            Stage::Making(_) => self.outlooks.last(),
            Stage::Scene(scene) => self.outlooks.get(scene as usize),
        }?
        .waiting
        .as_ref()
    }

    /// The nodes in which a game may end in a win.
    pub(crate) fn wins(&self) -> impl Iterator<Item = usize> {
        (0..self.outlooks.len()).filter(|&node| self.outlooks[node].may_end_in_win)
    }
}
