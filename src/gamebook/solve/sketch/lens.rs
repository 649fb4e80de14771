//! What a sketch keeps of a game, and the rules as it then plays them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Side;
use crate::gamebook::engine::Variable;
use crate::gamebook::engine::program::{
    Action, AtWill, Condition, Event, Flag, ItemSort, Making, Program, Routine, SceneId, Slot,
    Target, ValueKind,
};
use crate::gamebook::format::{Amount, Change};
use crate::gamebook::solve::budget::{Budget, Spent};
use crate::gamebook::solve::interval::Interval;
use crate::gamebook::solve::liveness::{Liveness, Question};
use crate::gamebook::solve::openings::Party;
use crate::gamebook::solve::prospect::Prospect;
use crate::gamebook::solve::variables::{Variables, WHOLE};

/// A slot that is not a tally can be left out only if it has no more values than this.
const MOST_VALUES: usize = 64;
/// Remedies are kept from the start while there are no more mixtures of them than this.
const FIRST_MIXTURES: usize = 10;
const FIRST_KEYS: usize = 6;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Lens {
    pub kept: Variables,
    /// By statistic, into how many parts its starting values are cut. Each mixture of parts is a
    /// party, which is sketched on its own, so that less is unknown of its bases.
    pub cuts: Vec<usize>,
    /// The only links that a wary sketch takes, if there are any. Leaving some out can only lower
    /// its figure, and spares most of the work.
    pub track: BTreeSet<(SceneId, u32)>,
    /// Luck makes fights many times the work. A hopeful sketch without it is a guide, and no bound.
    pub uses_luck: bool,
}

impl Lens {
    /// Keeps what cannot be left out, and the items that every win needs.
    pub(crate) fn coarsest(program: &Program, prospect: &Prospect, needed: &[String]) -> Self {
        let mut kept = Variables::none(program);
        kept.notes = true;
        for (slot, value) in (0..).zip(&program.values) {
            let is_small = prospect.limits[slot as usize].count() <= MOST_VALUES;
            let can_go =
                program.is_tally(slot) || matches!(value.kind, ValueKind::Base { .. }) && is_small;
            kept.set_depth(program, slot, if can_go { 0 } else { WHOLE });
        }
        let picked =
            program.making.iter().flat_map(Making::events).filter_map(|own| own.condition.once);
        for flag in program.bonuses.iter().map(|(flag, ..)| *flag).chain(picked) {
            kept.set_flag(program, flag, true);
            program
                .count_of(flag)
                .into_iter()
                .for_each(|slot| kept.set_depth(program, slot, WHOLE));
        }
        let is_needed = |item: &Flag| {
            program.item_name(*item).is_some_and(|name| needed.iter().any(|own| own == name))
        };
        let keys = (0..program.flags.len() as Flag)
            .filter(is_needed)
            .filter(|&item| program.count_of(item).is_none());
        keys.take(FIRST_KEYS).for_each(|item| kept.set_flag(program, item, true));
        // Remedies always matter, and one that never ran out would make slow loops.
        let mut mixtures = 1_usize;
        let (in_fights, others): (Vec<_>, Vec<_>) =
            program.at_will.iter().partition(|own| own.in_fights);
        for action in in_fights.into_iter().chain(others).flat_map(|own| &own.event.actions) {
            let (variable, values) = match (action.tally(program), action) {
                (Some((slot, Change::Subtract, _)), _) => {
                    (Variable::Slot(slot), prospect.limits[slot as usize].count())
                }
                (None, &Action::Flag(item, false)) if program.item_name(item).is_some() => {
                    (Variable::Flag(item), 2)
                }
                _ => continue,
            };
            if mixtures.saturating_mul(values) <= FIRST_MIXTURES {
                mixtures *= values;
                kept.take_in(program, variable);
            }
        }
        Self {
            kept,
            cuts: program.statistics().map(|_| 1).collect(),
            track: BTreeSet::new(),
            uses_luck: true,
        }
    }

    /// The value from which on all are alike to it. A flag is 0 or 1.
    pub(crate) fn depth(&self, variable: Variable) -> i32 {
        self.kept.depth_of(variable)
    }

    pub(crate) fn parties(&self, all: &Party) -> Vec<Party> {
        all.iter().zip(&self.cuts).fold(vec![Party::new()], |parties, (range, &cuts)| {
            let edge = |part: usize| range.low + (range.count() * part / cuts) as i32;
            let parts =
                (0..cuts).map(|part| Interval { low: edge(part), high: edge(part + 1) - 1 });
            parties
                .iter()
                .flat_map(|party| parts.clone().map(move |part| [&party[..], &[part]].concat()))
                .collect()
        })
    }
}

/// A book's rules, changed so that no step has to look at all that is carried.
pub(super) struct Loosened {
    pub program: Program,
    /// The members of sorts that no longer bind. A hopeful player may drop one at any time.
    pub loose: Vec<Flag>,
    /// Whether some rule takes part of a sort whose members are not all kept.
    sheds_loosely: bool,
    /// For each step of making the character, its number here.
    pub steps: Vec<u16>,
}

impl Loosened {
    /// Things that a rule takes leave a sketch a moment later than they leave the real game. This
    /// tells that no step looks at them in that moment.
    pub(super) fn sheds_in_time(
        real: &Program,
        lens: &Lens,
        budget: &Budget,
    ) -> Result<bool, Spent> {
        let rules = Self::new(real, lens, Side::Hopeful);
        Ok(!rules.sheds_loosely
            || !Liveness::new(&rules.program, Question::Touched, budget)?.follows_shedding())
    }

    pub(super) fn new(real: &Program, lens: &Lens, side: Side) -> Self {
        let mut program = real.clone();
        let (mut loose, mut renumbered) = (Vec::new(), Vec::new());
        for (index, sort) in real.sorts.iter().enumerate() {
            let kept: Vec<_> =
                sort.members.iter().copied().filter(|&item| lens.kept.has_flag(item)).collect();
            let is_loosened = sort.binds() && kept.len() < sort.members.len();
            renumbered.push(is_loosened.then_some(program.sorts.len() as u32));
            if !is_loosened {
                continue;
            }
            (program.sorts[index].limit, program.sorts[index].owed) = (None, None);
            // A wary player drops what is not kept first, so the rest must fit.
            program.sorts.push(match side {
                Side::Wary => ItemSort { members: kept, ..sort.clone() },
                Side::Hopeful => program.sorts[index].clone(),
            });
            loose.extend(sort.members.iter().filter(|_| side == Side::Hopeful));
        }
        loose.sort_unstable();
        loose.dedup();
        let mut sheds_loosely = false;
        let mut loosen = |action: &Action| match *action {
            Action::Shed(sort, change, amount) if let Some(own) = renumbered[sort as usize] => {
                let sort = &real.sorts[sort as usize];
                if (change, amount) == (Change::Set, Amount::fixed(0)) {
                    let clear = |slot: Slot| Action::Change(slot, Change::Set, amount);
                    let members = sort
                        .members
                        .iter()
                        .map(|&item| real.count_of(item).map_or(Action::Flag(item, false), clear));
                    return members.chain(sort.owed.map(clear)).collect();
                }
                sheds_loosely = true;
                vec![Action::Shed(own, change, amount)]
            }
            _ => vec![action.clone()],
        };
        each_event(&mut program, &mut |event| rewrite(event, &mut loosen));
        for (id, scene) in
            (0..).zip(&mut program.scenes).filter(|_| side == Side::Wary && !lens.track.is_empty())
        {
            let shunned =
                (0..).zip(&mut scene.links).filter(|(link, _)| !lens.track.contains(&(id, *link)));
            // A target that is worked out decides whether its link is on offer, and so whether an `else` is.
            for branch in shunned
                .flat_map(|(_, link)| &mut link.branches)
                .filter(|own| own.target.reads().is_empty())
            {
                (branch.target, branch.effects) = (Target::Die, Vec::new());
            }
        }
        for fight in program.scenes.iter_mut().flat_map(|scene| &mut scene.fight) {
            fight.luck.take_if(|_| !lens.uses_luck);
        }
        let steps = pause_after_choices(&mut program);
        Self { program, loose, sheds_loosely, steps }
    }
}

fn rewrite(event: &mut Event, change: &mut impl FnMut(&Action) -> Vec<Action>) {
    event.actions = event.actions.iter().flat_map(&mut *change).collect();
    for action in &mut event.actions {
        if let Action::First(routine) = action {
            let Routine { events, .. } = Arc::make_mut(routine);
            events.iter_mut().for_each(|event| rewrite(event, change));
        }
    }
}

fn each_event(program: &mut Program, visit: &mut impl FnMut(&mut Event)) {
    program.standing.iter_mut().for_each(&mut *visit);
    program.at_will.iter_mut().for_each(|thing| visit(&mut thing.event));
    for making in &mut program.making {
        match making {
            Making::Event(event) => visit(event),
            Making::Choose { options, .. } => {
                options.iter_mut().for_each(|own| visit(&mut own.event))
            }
        }
    }
    for scene in &mut program.scenes {
        let effects = scene
            .links
            .iter_mut()
            .flat_map(|link| &mut link.branches)
            .flat_map(|own| &mut own.effects);
        scene.events.iter_mut().chain(effects).for_each(&mut *visit);
        if let Some(fight) = &mut scene.fight {
            fight.triggers.iter_mut().for_each(|(_, event)| visit(event));
            fight.choices.iter_mut().for_each(|own| visit(&mut own.event));
        }
    }
}

/// Puts a choice of one after each choice and each roll in making the character, and at its end,
/// so that what follows is worked out once and not for every way there.
fn pause_after_choices(program: &mut Program) -> Vec<u16> {
    let mut steps = Vec::new();
    let (count, rolls) = (
        program.making.len(),
        |own: &Action| matches!(own, Action::Change(_, _, amount) if amount.dice > 0),
    );
    for making in std::mem::take(&mut program.making) {
        let goes_on = matches!(&making, Making::Event(event) if !event.deeds().any(rolls))
            && steps.len() + 1 < count;
        let pause = (!goes_on).then(|| {
            let event = Event { condition: Condition::default(), actions: Vec::new() };
            Making::Choose {
                count: 1,
                title: String::new(),
                options: vec![AtWill { label: String::new(), in_fights: false, event }],
            }
        });
        steps.push(program.making.len() as u16);
        program.making.extend([making].into_iter().chain(pause));
    }
    steps
}
