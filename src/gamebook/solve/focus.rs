//! Choosing what the next sketch keeps: what has mattered most, for the least more work.

use rustc_hash::FxHashMap;

use super::budget::{Budget, Spent};
use super::liveness::{Liveness, Question, Stage};
use super::openings::Party;
use super::players::{Lesson, Lessons, Track};
use super::prospect::Prospect;
use super::sketch::{Lens, Side, Sketch};
use super::variables::{Variables, WHOLE};
use crate::gamebook::engine::Variable;
use crate::gamebook::engine::program::{
    Action, Condition, Flag, Program, SceneId, Slot, ValueKind,
};
use crate::gamebook::format::Change;

/// Things that are held together or never are make fewer places than their values multiply to,
/// and the arrays of a smaller party are smaller. These are the powers by which the work grows.
const BY_VALUES: f64 = 0.9;
const BY_VALUES_ON_TRACK: f64 = 0.7;
const BY_PARTIES: f64 = 0.75;
/// A tally with no more values than this is kept whole.
const FEW_VALUES: i32 = 12;
/// Luck makes a fight so many times the work, and is worth about this share of the chance to win.
const LUCK_WORK: f64 = 7.0;
const LUCK_MERIT: f64 = 0.3;
/// What has this share of the greatest merit is worth a larger step than usual.
const VITAL_SHARE: f64 = 0.6;
/// A hopeful sketch is not worth making unless it takes away this share of the blame.
const WORTHWHILE_SHARE: f64 = 0.15;
/// A variable is not worth keeping for less than this chance per game, nor for less than this
/// share of the greatest blame.
const TRIFLE: f64 = 1e-4;
const SMALL_SHARE: f64 = 0.03;
pub(super) struct Focus<'a> {
    program: &'a Program,
    prospect: &'a Prospect,
    party: &'a Party,
    matters: Liveness<'a>,
    /// The conditions of the links and events that give each variable.
    sources: FxHashMap<Variable, Vec<&'a Condition>>,
}

/// A lens, and the work that it is expected to take at each stage.
#[derive(Clone)]
struct Plan {
    lens: Lens,
    work: Vec<(Option<SceneId>, f64)>,
    /// The merit of what did not fit.
    left_out: f64,
}

impl Plan {
    fn total(&self) -> f64 {
        self.work.iter().map(|(_, work)| work).sum()
    }
}

impl<'a> Focus<'a> {
    pub(super) fn new(
        program: &'a Program,
        prospect: &'a Prospect,
        party: &'a Party,
        all: &'a Variables,
        budget: &Budget,
    ) -> Result<Self, Spent> {
        let links = program.scenes.iter().flat_map(|scene| &scene.links);
        let doors = links.flat_map(|link| {
            link.branches.iter().flat_map(|own| &own.effects).map(|event| (&link.condition, event))
        });
        let mut sources = FxHashMap::<_, Vec<_>>::default();
        for (condition, event) in
            doors.chain(program.all_events().map(|event| (&event.condition, event)))
        {
            for action in event.deeds() {
                let given = match (action.tally(program), action) {
                    (Some((slot, Change::Add | Change::Set, _)), _) => Variable::Slot(slot),
                    (None, &Action::Flag(flag, true)) => Variable::Flag(flag),
                    _ => continue,
                };
                sources.entry(given).or_default().push(condition);
            }
        }
        Ok(Self {
            sources,
            program,
            prospect,
            party,
            matters: Liveness::new(program, Question::MattersWithin(all), budget)?,
        })
    }

    /// A lens for the next sketch, which is to take at most so many times the work of this one: the
    /// first figure as a rule, and the second if what matters most needs that.
    pub(super) fn sharpen(
        &self,
        sketch: &Sketch,
        side: Side,
        lessons: &Lessons,
        track: &Track,
        growth: [f64; 2],
    ) -> Lens {
        let mut work = FxHashMap::<_, f64>::default();
        for (scene, own) in sketch.guides.iter().flat_map(|guide| guide.work()) {
            *work.entry(scene).or_default() += own as f64;
        }
        let mut plan =
            Plan { lens: sketch.lens.clone(), work: work.into_iter().collect(), left_out: 0.0 };
        let most = growth.map(|own| plan.total() * own);
        // A game relies on one thing again and again, but can be lost only once.
        let merit = |own: &Lesson| {
            own.blame + if side == Side::Wary { own.reliance / (1.0 + own.reliance) } else { 0.0 }
        };
        let greatest = lessons.variables.values().map(|own| own.blame).fold(0.0, f64::max);
        let least = if side == Side::Wary { TRIFLE } else { TRIFLE.max(greatest * SMALL_SHARE) };
        let wanted: Vec<_> = lessons
            .variables
            .iter()
            .map(|(&variable, own)| (variable, own.highest, merit(own)))
            .collect();
        let fill = |plan| self.fill(plan, wanted.clone(), (least, most), side);
        if sketch.side != side {
            // A wary sketch wins nothing without the keys, so they come before the parties.
            plan.work.retain(|(scene, _)| {
                scene.is_none_or(|own| track.links.is_empty() || track.scenes.contains(&own))
            });
            plan.lens.track.clone_from(&track.links);
            let parties =
                plan.lens.cuts.iter_mut().map(|own| std::mem::replace(own, 1)).product::<usize>();
            plan.work.iter_mut().for_each(|(_, work)| *work /= (parties as f64).powf(BY_PARTIES));
        }
        let [lucky, plain] =
            [true, false].map(|uses_luck| fill(self.with_luck(plan.clone(), uses_luck)));
        // Luck is given up only for something worth more, and taken up again only at the last.
        let worth = LUCK_MERIT * sketch.chance();
        let is_worth_it = (sketch.lens.uses_luck && side == sketch.side
            || lucky.total() <= most[1])
            && lucky.left_out
                <= if sketch.lens.uses_luck { plain.left_out + worth } else { worth / 3.0 };
        let next = if is_worth_it || !self.program.has_lucky_fights() { lucky } else { plain };
        let is_trifling = next.left_out
            > wanted.iter().map(|own| own.2).sum::<f64>() * (1.0 - WORTHWHILE_SHARE)
            && next.lens.uses_luck <= sketch.lens.uses_luck;
        if side == Side::Hopeful && is_trifling { sketch.lens.clone() } else { next.lens }
    }

    /// A lens that leaves out nothing but the bases. On a narrow track, few mixtures of things can be held.
    pub(super) fn keeping_all(&self, sketch: &Sketch, lessons: &Lessons) -> Lens {
        let (program, mut lens) = (self.program, sketch.lens.clone());
        (0..program.flags.len() as Flag).for_each(|flag| lens.kept.set_flag(program, flag, true));
        for slot in (0..program.values.len() as Slot).filter(|&slot| program.is_tally(slot)) {
            let highest = lessons.variables.get(&Variable::Slot(slot)).map_or(0, |own| own.highest);
            lens.kept.deepen(program, slot, self.depth_for(slot, highest, 0));
        }
        Lens { cuts: vec![1; lens.cuts.len()], ..lens }
    }

    fn depth_for(&self, slot: Slot, highest: i32, before: i32) -> i32 {
        let is_whole =
            !self.program.is_tally(slot) || self.prospect.limits[slot as usize].high <= FEW_VALUES;
        if is_whole { WHOLE } else { highest.saturating_add(1).max(before.saturating_mul(2)) }
    }

    fn with_luck(&self, mut plan: Plan, uses_luck: bool) -> Plan {
        let factor = LUCK_WORK.powi(i32::from(uses_luck) - i32::from(plan.lens.uses_luck));
        let has_luck = |scene: SceneId| {
            self.program.scenes[scene as usize].fight.as_ref().is_some_and(|own| own.luck.is_some())
        };
        plan.work
            .iter_mut()
            .filter(|(scene, _)| scene.is_some_and(has_luck))
            .for_each(|(_, work)| *work *= factor);
        plan.lens.uses_luck = uses_luck;
        plan
    }

    /// Keeps what it can of the `wanted`, each with its highest value and its merit, for at `most` so much work.
    fn fill(
        &self,
        mut plan: Plan,
        mut wanted: Vec<(Variable, i32, f64)>,
        (least, [most, at_a_pinch]): (f64, [f64; 2]),
        side: Side,
    ) -> Plan {
        let (mut trifles, vital) =
            (0.0, wanted.iter().map(|own| own.2).fold(0.0, f64::max) * VITAL_SHARE);
        loop {
            trifles += wanted.extract_if(.., |own| own.2 <= least).map(|own| own.2).sum::<f64>();
            wanted.retain(|&(variable, highest, _)| {
                self.keeping(&plan, variable, highest, side).is_some()
            });
            let greatest = wanted.iter().map(|own| own.2).fold(0.0, f64::max);
            let plans = wanted
                .iter()
                .map(|&(variable, highest, _)| self.keeping(&plan, variable, highest, side));
            let left_out = wanted.iter().map(|own| own.2).sum::<f64>();
            let rated = plans.zip(&wanted).enumerate().filter_map(|(at, (next, &(.., merit)))| {
                let room = if merit >= vital { most.max(at_a_pinch) } else { most };
                let next = next.filter(|own| own.total() <= room.max(plan.total() * 1.01))?;
                // What matters most comes first, or trifles could use up the room that it needs.
                let cost = if merit >= greatest { 0.0 } else { (next.total() / plan.total()).ln() };
                Some((merit / (cost + 0.02), at, next))
            });
            let Some((_, at, next)) = rated.max_by(|a, b| a.0.total_cmp(&b.0)) else {
                return Plan { left_out: left_out + trifles, ..plan };
            };
            // Each halving of the parties takes away about half of what their bases are to blame for.
            if next.lens.cuts == plan.lens.cuts {
                wanted.swap_remove(at);
            } else {
                wanted[at].2 /= 2.0;
            }
            plan = next;
        }
    }

    fn keeping(&self, plan: &Plan, variable: Variable, highest: i32, side: Side) -> Option<Plan> {
        let (program, mut next, before) = (self.program, plan.clone(), plan.lens.depth(variable));
        match variable {
            Variable::Slot(slot) if let Some(factor) = self.cut(&mut next.lens, slot) => {
                next.work.iter_mut().for_each(|(_, work)| *work *= factor);
                return Some(next);
            }
            Variable::Slot(slot) => {
                next.lens.kept.deepen(program, slot, self.depth_for(slot, highest, before))
            }
            Variable::Flag(flag) => next.lens.kept.set_flag(program, flag, true),
            _ => {}
        }
        self.keep_sources(&mut next.lens, variable, side);
        let after = next.lens.depth(variable);
        let parts = match variable {
            Variable::Slot(slot)
                if let ValueKind::Base { of } = program.values[slot as usize].kind =>
            {
                self.party[of as usize].count() - 1
            }
            _ => 0,
        };
        for (scene, work) in &mut next.work {
            let Some((stage, ranges)) =
                scene.map(Stage::Scene).and_then(|own| Some((own, self.prospect.waiting(own)?)))
            else {
                continue;
            };
            let is_key = |scene| matches!(variable, Variable::Flag(flag) if self.prospect.keys.at(scene).contains(&flag));
            let range = if scene.is_some_and(is_key) { continue } else { ranges.of(variable) };
            let values = |depth: i32| {
                range
                    .at_most(depth.min(self.matters.waiting(stage).depth_of(variable)))
                    .count()
                    .saturating_sub(parts)
                    .max(1) as f64
            };
            *work *= (values(after) / values(before)).powf(if side == Side::Wary {
                BY_VALUES_ON_TRACK
            } else {
                BY_VALUES
            });
        }
        (after > before).then_some(next)
    }

    /// Also keeps whether the ways to get a variable are spent, which mostly goes with having it. A
    /// wary player must be sure of all else that they ask, too.
    fn keep_sources(&self, lens: &mut Lens, variable: Variable, side: Side) {
        let (program, sources) = (self.program, self.sources.get(&variable).into_iter().flatten());
        for condition in sources {
            condition.once.into_iter().for_each(|spent| lens.kept.set_flag(program, spent, true));
            for (asked, _) in condition
                .clauses
                .iter()
                .flat_map(|own| own.reads(program))
                .filter(|_| side == Side::Wary)
            {
                match asked {
                    Variable::Flag(flag) => lens.kept.set_flag(program, flag, true),
                    Variable::Slot(slot)
                        if self.prospect.limits[slot as usize].high <= FEW_VALUES =>
                    {
                        lens.kept.deepen(program, slot, WHOLE)
                    }
                    _ => {}
                }
            }
        }
    }

    /// Cuts the parties finer, if the slot is a base that differs within one. Returns how much more work that is.
    fn cut(&self, lens: &mut Lens, slot: Slot) -> Option<f64> {
        let ValueKind::Base { of } = self.program.values[slot as usize].kind else { return None };
        let (cuts, values) = (&mut lens.cuts[of as usize], self.party[of as usize].count());
        let finer = if *cuts * 3 >= values { values } else { *cuts * 2 };
        let before = std::mem::replace(cuts, finer);
        (finer > before).then(|| (finer as f64 / before as f64).powf(BY_PARTIES))
    }
}
