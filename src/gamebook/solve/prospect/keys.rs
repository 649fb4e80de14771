//! The things without which it is too late to win.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::walk::Walk;
use super::{Prospect, Ranges};
use crate::gamebook::engine::State;
use crate::gamebook::engine::program::{
    Action, Clause, Event, Flag, Link, Program, Scene, SceneId, Target,
};
use crate::gamebook::solve::budget::{Budget, Spent};
use crate::gamebook::solve::openings::Party;
use crate::graph::Digraph;

/// By scene, the flags that every way from there to a win asks for before anything gives them.
#[derive(Clone, Default)]
pub(crate) struct Keys(Vec<Vec<Flag>>);

impl Keys {
    pub(crate) fn new(
        program: &Program,
        prospect: &Prospect,
        budget: &Budget,
    ) -> Result<Self, Spent> {
        let mut locked = FxHashMap::<Flag, Vec<(usize, usize)>>::default();
        let common: Vec<_> = program.common_events().flat_map(Event::jumps).collect();
        for (from, scene) in program.scenes.iter().enumerate() {
            for &to in prospect.graph.successors(from) {
                lock(scene, &common, to)
                    .into_iter()
                    .for_each(|flag| locked.entry(flag).or_default().push((from, to)));
            }
        }
        let open = |(flag, edges): (Flag, Vec<_>)| {
            let open = prospect.graph.edges().filter(|edge| !edges.contains(edge));
            budget.check().map(|()| {
                (flag, Digraph::new(prospect.graph.len(), open), prospect.wins().collect())
            })
        };
        let mut keys = Self(vec![Vec::new(); program.scenes.len()]);
        keys.add(program, locked.into_iter().map(open))?;
        Ok(keys)
    }

    /// Also finds the keys that events ask for, and those that open the way to other keys. That takes
    /// a walk for each flag that is never lost, so it stops with the budget.
    pub(crate) fn deepened(
        program: &Program,
        prospect: &Prospect,
        party: &Party,
        budget: &Budget,
    ) -> Self {
        let lost: Vec<_> = program
            .all_events()
            .flat_map(Event::deeds)
            .flat_map(|action| action.access(program).writes)
            .collect();
        let can_go = |flag: Flag| {
            program.droppable().any(|own| own == flag)
                || Clause::Flag(flag, true).can_fail_after(&lost, program)
        };
        let (first, mut keys) = (Ranges::first(program, party), prospect.keys.clone());
        let lasting = program
            .asked_flags()
            .into_iter()
            .filter(|&flag| !can_go(flag) && !first.may_hold(flag));
        let without = |flag| {
            let own = Walk::over(program, &first, prospect.limits.clone(), Some(flag), budget)?;
            let wins = own.wins().collect();
            Ok((flag, own.graph, wins))
        };
        _ = keys.add(program, lasting.map(without));
        keys
    }

    /// Takes each flag with the ways that are open without it, and the wins that are.
    fn add(
        &mut self,
        program: &Program,
        all: impl Iterator<Item = Result<(Flag, Digraph, Vec<usize>), Spent>>,
    ) -> Result<(), Spent> {
        let anywhere = given(
            program,
            program.standing.iter().chain(program.at_will.iter().map(|own| &own.event)),
        );
        let gifts: Vec<_> =
            program.scenes.iter().map(|scene| given(program, scene.all_events())).collect();
        for own in all {
            let (flag, open, wins) = own?;
            let givers = (0..gifts.len()).filter(|&scene| gifts[scene].contains(flag as usize));
            let distances = open.distances_to(givers.chain(wins));
            let stranded =
                self.0.iter_mut().zip(distances).filter(|(_, distance)| {
                    distance.is_none() && !anywhere.contains(flag as usize)
                });
            stranded.for_each(|(keys, _)| keys.push(flag));
        }
        Ok(())
    }

    pub(crate) fn at(&self, scene: SceneId) -> &[Flag] {
        self.0.get(scene as usize).map_or(&[], |own| own)
    }

    /// The keys that a state lacks.
    pub(crate) fn lacked(&self, state: &State) -> impl Iterator<Item = Flag> {
        self.at(state.scene)
            .iter()
            .copied()
            .filter(|&key| state.making.is_none() && !state.flag(key))
    }
}

fn given<'a>(program: &Program, events: impl Iterator<Item = &'a Event>) -> FixedBitSet {
    let gift = |action: &Action| match *action {
        Action::Flag(flag, true) => Some(flag as usize),
        Action::Change(slot, ..) | Action::Calculate(slot, ..) => {
            program.counted_by(slot).map(|item| item as usize)
        }
        _ => None,
    };
    events.flat_map(Event::deeds).filter_map(gift).collect()
}

/// The flags that every way from a scene to this one asks for.
fn lock(scene: &Scene, common: &[Target], to: usize) -> Vec<Flag> {
    let may_lead =
        |target: &Target| *target == Target::Scene(to as SceneId) || !target.reads().is_empty();
    let ways = |link: &Link| link.branches.iter().filter(|branch| may_lead(&branch.target)).count();
    let is_by_links_alone = scene.targets().filter(may_lead).count()
        == scene.links.iter().map(ways).sum::<usize>()
        && !common.iter().any(may_lead);
    let links = scene.links.iter().filter(|link| is_by_links_alone && ways(link) > 0);
    let asks = |link: &Link, flag| {
        !link.otherwise && link.condition.clauses.contains(&Clause::Flag(flag, true))
    };
    let first = links.clone().next().into_iter().flat_map(|link| &link.condition.clauses);
    let flags =
        first.filter_map(|own| if let Clause::Flag(flag, true) = *own { Some(flag) } else { None });
    flags.filter(|&flag| links.clone().all(|link| asks(link, flag))).collect()
}
