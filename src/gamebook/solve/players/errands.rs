//! Short round trips that bring something which a sketch leaves out, and so sees no reason for.

use smallvec::SmallVec;

use crate::gamebook::engine::program::Program;
use crate::gamebook::engine::{Fall, Offer, State, Variable};
use crate::gamebook::solve::variables::value_of;
use crate::play::Outcome;

const MOST_LINKS: usize = 5;
const MOST_WAYS: usize = 32;
/// Of what comes for nothing, a player who has less than half of this fetches more.
const PLENTY: i32 = 48;

/// The links of a round trip in which nothing is left to chance.
#[derive(Clone, Debug)]
pub(crate) struct Errand {
    pub links: SmallVec<[u32; MOST_LINKS]>,
    /// It costs nothing and can be run again, as when a room has its potion on every visit.
    pub is_endless: bool,
}

impl Errand {
    /// From this state, the shortest for each flag that is wished for and for each tally that is free.
    pub(super) fn find(
        program: &Program,
        state: &State,
        wishes: &[Variable],
    ) -> Vec<(Variable, Self)> {
        let (mut ways, mut found) =
            (vec![(SmallVec::new(), state.clone())], Vec::<(Variable, Self)>::new());
        for _ in 0..MOST_LINKS {
            for (links, from) in std::mem::take(&mut ways) {
                for offer in program.offers(&from) {
                    let Offer::Link(link) = offer else { continue };
                    let Some(next) = follow(program, &from, link)
                        .filter(|next| ways.iter().all(|(_, own)| own != next))
                    else {
                        continue;
                    };
                    let links: SmallVec<_> = links.iter().copied().chain([link]).collect();
                    let flags =
                        wishes.iter().copied().filter(|own| matches!(own, Variable::Flag(_)));
                    let tallies = (0..program.values.len() as u32)
                        .filter(|&slot| program.is_tally(slot))
                        .map(Variable::Slot);
                    for prize in flags.chain(tallies).filter(|&own| {
                        next.scene == state.scene && value_of(&next, own) > value_of(state, own)
                    }) {
                        let errand = Self {
                            links: links.clone(),
                            is_endless: matches!(prize, Variable::Slot(_)),
                        };
                        let is_sound = !errand.is_endless
                            || errand
                                .run(program, state, prize)
                                .and_then(|after| errand.run(program, &after, prize))
                                .is_some();
                        if is_sound && found.iter().all(|own| own.0 != prize) {
                            found.push((prize, errand));
                        }
                    }
                    ways.push((links, next));
                }
            }
            ways.truncate(MOST_WAYS);
        }
        found
    }

    /// The state after one trip, and how many trips to make. `None` if there is no call for any.
    pub(super) fn trips(
        &self,
        program: &Program,
        state: &State,
        prize: Variable,
    ) -> Option<(State, usize)> {
        let held = Some(value_of(state, prize))
            .filter(|held| *held < if self.is_endless { PLENTY / 2 } else { 1 })?;
        let after = self.run(program, state, prize)?;
        let trips =
            if self.is_endless { (PLENTY - held) / (value_of(&after, prize) - held) } else { 1 };
        Some((after, trips.max(1) as usize))
    }

    fn run(&self, program: &Program, state: &State, prize: Variable) -> Option<State> {
        let after = self
            .links
            .iter()
            .try_fold(state.clone(), |from, &link| follow(program, &from, link))?;
        let is_free = after.values.iter().zip(&state.values).all(|(after, before)| after >= before);
        (after.scene == state.scene
            && (is_free || !self.is_endless)
            && value_of(&after, prize) > value_of(state, prize))
        .then_some(after)
    }
}

/// Where a link leads, if it is on offer and nothing is left to chance.
fn follow(program: &Program, state: &State, link: u32) -> Option<State> {
    let (mut next, mut fall) = (state.clone(), Fall::default());
    program
        .offers(state)
        .contains(&Offer::Link(link))
        .then(|| program.take(&mut next, Offer::Link(link), &mut fall))?;
    let is_free = next.outcome == Outcome::Playing
        && next.battle.is_none()
        && program.overfull(&next).is_none();
    (fall.rolls.is_empty() && is_free).then_some(next)
}
