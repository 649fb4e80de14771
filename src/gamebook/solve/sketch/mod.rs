//! Sketches of a game that is too large to solve whole.
//!
//! A sketch follows the statistics and only so much else as its [`Lens`] keeps. Where a step reads
//! something that was left out, the step is tried through the engine with each value that this
//! could have. A hopeful sketch lets the player pick the guess, so no real play does better. A
//! wary one lets an enemy pick, so some real play does as well.

mod arena;
mod bands;
mod chart;
mod guide;
mod lens;
mod site;
mod table;
mod tabulate;
mod values;

pub(crate) use guide::{Guide, Position};
pub(crate) use lens::Lens;
pub(crate) use site::{Act, Doubt, Recipe};

use std::time::Duration;

use rayon::prelude::*;

use self::lens::Loosened;
use self::site::Reading;
use self::values::Patience;
use super::budget::{Budget, Spent};
use super::openings::{Opening, Party, is_among};
use super::solution::SceneOdds;
use crate::gamebook::engine::program::Program;

/// More than the values of a loop can still lack when they stop rising.
const UNSETTLED: f64 = 1e-5;
/// More than rounding can add.
const ROUNDING: f64 = 1e-11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Hopeful,
    Wary,
}

/// What sketch to make.
pub(crate) struct Order<'a> {
    pub lens: Lens,
    pub side: Side,
    /// Its tables are used again where they can be.
    pub earlier: Option<&'a Sketch>,
    /// The sketch is given up as soon as it has more work than this.
    pub allowance: usize,
    /// After this time, a hopeful sketch gives up its bound so as to be a guide at least.
    pub patience: Duration,
}

pub(crate) struct Sketch {
    pub side: Side,
    pub lens: Lens,
    /// One for each party.
    pub guides: Vec<Guide>,
    /// Its work, with each place counted as often as a loop came round to it.
    pub swept: usize,
    /// Whether its figure is a proved bound.
    is_faithful: bool,
}

impl Sketch {
    pub(crate) fn new(
        program: &Program,
        (everyone, openings): (&Party, &[Opening]),
        order: Order,
        budget: &Budget,
    ) -> Result<Self, Spent> {
        let Order { lens, side, earlier, allowance, patience } = order;
        let patience = Patience { time: patience, has_run_out: false.into(), swept: 0.into() };
        let rules = Loosened::new(program, &lens, side);
        let reading = Reading::new(&rules, &lens.kept, side, budget)?;
        let guide = |party: Party| {
            let own: Vec<_> =
                openings.iter().filter(|own| is_among(&party, &own.fall.character)).collect();
            let earlier =
                earlier.and_then(|sketch| sketch.guides.iter().find(|own| own.party == party));
            Guide::new(
                program,
                &reading,
                party,
                &own,
                (earlier, allowance / lens.cuts.iter().product::<usize>()),
                (&patience, budget),
            )
        };
        let guides = lens
            .parties(everyone)
            .into_par_iter()
            .with_max_len(1)
            .map(guide)
            .collect::<Result<_, _>>()?;
        let is_whole = side == Side::Wary
            || (lens.uses_luck || !program.has_lucky_fights())
                && !patience.has_run_out.into_inner();
        let is_faithful = is_whole && Loosened::sheds_in_time(program, &lens, budget)?;
        Ok(Self { side, lens, guides, swept: patience.swept.into_inner(), is_faithful })
    }

    /// The chance to win in the sketch.
    pub(crate) fn chance(&self) -> f64 {
        self.guides.iter().map(|guide| guide.chance).sum()
    }

    /// What it proves of the real chance: the most if it is hopeful, and else the least.
    pub(crate) fn bound(&self) -> Option<f64> {
        let chance = self.chance();
        self.is_faithful.then(|| match self.side {
            Side::Hopeful if chance > 0.0 => (chance + UNSETTLED).min(1.0),
            Side::Hopeful => 0.0,
            Side::Wary => (chance * (1.0 - ROUNDING)).min(1.0),
        })
    }

    pub(crate) fn work(&self) -> usize {
        self.guides.iter().flat_map(Guide::work).map(|(_, work)| work).sum()
    }

    /// About how long it took to make its tables.
    pub(crate) fn tabulating(&self) -> Duration {
        self.guides.iter().map(Guide::tabulating).sum::<Duration>()
            / self.guides.len().min(rayon::current_num_threads()) as u32
    }

    pub(crate) fn states(&self) -> usize {
        self.guides.iter().map(Guide::states).sum()
    }

    /// Rules out the scenes and choices that even a hopeful player never comes to.
    pub(crate) fn rule_out(&self, scenes: &mut [SceneOdds]) {
        if self.side == Side::Wary || !self.is_faithful || self.guides.iter().any(Guide::is_partial)
        {
            return;
        }
        let mut seen: Vec<_> =
            scenes.iter().map(|own| (false, vec![false; own.may_offer.len()])).collect();
        self.guides.iter().for_each(|guide| guide.mark(&mut seen));
        for (scene, (is_entered, offered)) in scenes.iter_mut().zip(seen) {
            scene.may_enter &= is_entered;
            scene
                .may_offer
                .iter_mut()
                .zip(offered)
                .for_each(|(own, is_offered)| *own &= is_offered);
        }
    }
}
