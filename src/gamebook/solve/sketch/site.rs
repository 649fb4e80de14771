//! What all the places at one stage share: the shape of their arrays, and their steps.

use smallvec::SmallVec;

use super::Side;
use super::lens::Loosened;
use crate::gamebook::engine::program::{
    Action, Clause, Event, Fight, Flag, Program, SceneId, Slot, Target,
};
use crate::gamebook::engine::{Offer, State, Variable};
use crate::gamebook::solve::budget::{Budget, Spent};
use crate::gamebook::solve::interval::Interval;
use crate::gamebook::solve::liveness::{HEALS, Liveness, Question, Stage};
use crate::gamebook::solve::prospect::Prospect;
use crate::gamebook::solve::variables::{Variables, WHOLE, value_of};

/// A statistic that a loop can raise for ever is followed this far above where it began.
const HEADROOM: i32 = 8;

/// Where each mixture of statistics is in an array: a slab for each life from 0 up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Layout {
    /// The other statistics that matter, each with its values and its stride.
    pub axes: SmallVec<[(Slot, Interval, usize); 3]>,
    /// The cells in a slab.
    pub width: usize,
}

impl Layout {
    /// The nearest cell of a slab.
    pub(super) fn cell(&self, state: &State) -> usize {
        let offset = |&(slot, range, stride): &(Slot, Interval, usize)| {
            (state.value(slot).clamp(range.low, range.high) - range.low) as usize * stride
        };
        self.axes.iter().map(offset).sum()
    }

    pub(super) fn values(&self, cell: usize) -> impl Iterator<Item = (Slot, i32)> {
        self.axes.iter().map(move |&(slot, range, stride)| {
            (slot, range.low + (cell / stride % range.count()) as i32)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Act {
    Take(Offer),
    /// Takes the first of these links, or the `else` after it if it is not on offer.
    Either(u32),
    /// Drops a member of a sort that no longer binds.
    Discard(Flag),
    /// Lets the chance to use Luck go by.
    Pass,
    /// Goes where a fight has sent the player.
    Leave(Target),
}

/// A variable that a step reads, and of which the sketch does not know enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Doubt {
    pub variable: Variable,
    /// The values that the step tells apart. The highest stands for all above it.
    pub range: Interval,
    /// A value below this is known.
    pub kept: i32,
    /// The player may have dropped some since.
    pub is_loose: bool,
    is_base: bool,
    /// Its highest value can stand for all.
    is_top_only: bool,
}

impl Doubt {
    pub(crate) fn is_open(&self, state: &State) -> bool {
        value_of(state, self.variable) >= self.kept
    }

    /// What the variable may really be.
    pub(super) fn values(&self, state: &State) -> Interval {
        if self.is_top_only {
            return Interval::only(self.range.high);
        }
        let known = value_of(state, self.variable);
        let range =
            if self.is_open(state) { self.range.at_least(known) } else { Interval::only(known) };
        if self.is_loose { range.join(Interval::only(0)) } else { range }
    }
}

/// A step, with all that its table depends on but the values of what it touches.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Recipe {
    pub act: Act,
    pub doubts: Vec<Doubt>,
    pub(super) touched: Variables,
    /// The slots among those that it may change.
    pub(super) written: Vec<Slot>,
    /// Some rule of its fight looks at how much life a foe has.
    pub(super) weighs_foes: bool,
    has_luck: bool,
    /// For an attack, what the rest of the round looks at once its dice are rolled.
    pub(super) sequel: Option<Variables>,
    /// Only the first half of the step is taken, as it is in a fight.
    pub(super) is_halved: bool,
    /// A step that is the same anywhere has none, and its table serves many.
    pub(super) stage: Option<Stage>,
    pub(super) layout: Layout,
    /// What the stage keeps of what the step touches.
    pub(super) kept: Variables,
}

impl Recipe {
    /// Whether it is in doubt about no more than how far a link's events heal.
    pub(crate) fn is_nearly_sure(&self) -> bool {
        let is_link = matches!(self.act, Act::Take(Offer::Link(_)) | Act::Either(_));
        self.doubts.iter().all(|own| is_link && own.is_base)
    }
}

pub(super) struct Site {
    /// Without the statistics.
    pub kept: Variables,
    pub layout: Layout,
}

/// The rules as one lens shows them.
pub(super) struct Reading<'a> {
    pub rules: &'a Loosened,
    pub side: Side,
    matters: Liveness<'a>,
    touched: Liveness<'a>,
    touched_here: Liveness<'a>,
}

impl<'a> Reading<'a> {
    pub(super) fn new(
        rules: &'a Loosened,
        kept: &'a Variables,
        side: Side,
        budget: &Budget,
    ) -> Result<Self, Spent> {
        let ask = |question| Liveness::new(&rules.program, question, budget);
        Ok(Self {
            rules,
            side,
            matters: ask(Question::MattersWithin(kept))?,
            touched: ask(Question::Touched)?,
            touched_here: ask(Question::TouchedHere)?,
        })
    }
}

/// The rules as one lens shows them for one party.
pub(super) struct Survey<'a> {
    pub reading: &'a Reading<'a>,
    pub program: &'a Program,
    pub prospect: &'a Prospect,
    /// By slot, the highest value that is followed.
    tops: Vec<i32>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(
        reading: &'a Reading<'a>,
        prospect: &'a Prospect,
        party: &[Interval],
    ) -> Self {
        let (program, mut tops) = (
            &reading.rules.program,
            prospect.limits.iter().map(|own| own.high).collect::<Vec<_>>(),
        );
        for (slot, start) in program
            .statistics()
            .zip(party)
            .filter(|(slot, _)| prospect.limits[*slot as usize].high == i32::MAX)
        {
            program
                .base_of(slot)
                .into_iter()
                .chain([slot])
                .for_each(|own| tops[own as usize] = start.high.saturating_add(HEADROOM));
        }
        Self { reading, program, prospect, tops }
    }

    pub(super) fn top(&self, slot: Slot) -> i32 {
        self.tops[slot as usize]
    }

    /// `None` where no player can be.
    pub(super) fn site(&self, stage: Stage, budget: &Budget) -> Result<Option<Site>, Spent> {
        let Some(ranges) = self.prospect.waiting(stage) else { return Ok(None) };
        let (program, mut kept) = (self.program, self.reading.matters.waiting(stage).clone());
        let mut layout = Layout { axes: SmallVec::new(), width: 1 };
        for slot in program.statistics().filter(|&own| own != program.life && kept.has_slot(own)) {
            let range = ranges.slot(slot).at_most(self.top(slot));
            layout.axes.push((slot, range, layout.width));
            layout.width = layout.width.saturating_mul(range.count());
        }
        let cells = layout.width.saturating_mul(self.top(program.life) as usize + 1);
        if cells > budget.memory / 256 {
            return Err(Spent);
        }
        program
            .statistics()
            .chain([program.life])
            .for_each(|slot| kept.set_depth(program, slot, 0));
        Ok(Some(Site { kept, layout }))
    }

    pub(super) fn recipes(&self, stage: Stage, site: &Site, in_fight: bool) -> Vec<Recipe> {
        let (reading, program) = (self.reading, self.program);
        let touching = if in_fight { &reading.touched_here } else { &reading.touched };
        let recipe = |act, offers: &[Offer]| {
            let ask = |liveness: &Liveness| {
                offers.iter().fold(Variables::none(program), |mut all, &offer| {
                    all.add(&liveness.step(stage, offer));
                    all
                })
            };
            self.recipe(stage, site, act, (ask(&reading.matters), ask(touching)), in_fight)
        };
        let mut offers = touching.offers(stage);
        offers.retain(|offer| match offer {
            Offer::AtWill(index) => !in_fight || program.at_will[*index as usize].in_fights,
            Offer::Link(_) | Offer::Pick(_) | Offer::Drop(_) => true,
            _ => in_fight,
        });
        let has_else = |index: u32| matches!(stage, Stage::Scene(scene) if program.scenes[scene as usize].links.get(index as usize + 1).is_some_and(|own| own.otherwise));
        let mut all: Vec<_> = offers
            .into_iter()
            .map(|offer| match offer {
                Offer::Link(index) if reading.side == Side::Wary && has_else(index) => {
                    recipe(Act::Either(index), &[offer, Offer::Link(index + 1)])
                }
                _ => recipe(Act::Take(offer), &[offer]),
            })
            .collect();
        let worn = reading
            .rules
            .loose
            .iter()
            .filter(|&&item| program.has_bonus(item) && matches!(stage, Stage::Scene(_)));
        all.extend(worn.map(|&item| recipe(Act::Discard(item), &[Offer::Drop(item)])));
        if in_fight {
            all.insert(0, recipe(Act::Pass, &[]));
        }
        all
    }

    pub(super) fn leaving(&self, scene: SceneId, site: &Site, target: Target) -> Recipe {
        let needs = (
            self.reading.matters.leaving(scene, target),
            self.reading.touched.leaving(scene, target),
        );
        self.recipe(Stage::Scene(scene), site, Act::Leave(target), needs, false)
    }

    fn recipe(
        &self,
        stage: Stage,
        site: &Site,
        act: Act,
        (matters, touched): (Variables, Variables),
        is_halved: bool,
    ) -> Recipe {
        let program = self.program;
        let read = matters.within(&touched);
        // A hopeful player may always give life up, so the base that heals the most stands for all.
        let heals_most = self.reading.side == Side::Hopeful
            && !is_halved
            && touched.depth(program.life) == HEALS;
        // Nor need they drop a thing before using it.
        let is_only_asked = |item: Option<Flag>| matches!((act, item), (Act::Take(Offer::AtWill(index)), Some(item)) if is_only_used(&program.at_will[index as usize].event, item));
        let doubt = |variable| {
            let (depth, kept) = (read.depth_of(variable), site.kept.depth_of(variable));
            let item = match variable {
                Variable::Slot(slot) if slot == program.life || program.base_of(slot).is_some() => {
                    return None;
                }
                Variable::Slot(slot) => program.counted_by(slot),
                Variable::Flag(flag) => Some(flag),
                _ => None,
            };
            let is_loose = item.is_some_and(|item| {
                self.reading.rules.loose.binary_search(&item).is_ok() && !program.has_bonus(item)
            });
            let range = self.prospect.waiting(stage)?.of(variable).at_most(depth);
            let is_top_only =
                heals_most && Some(variable) == program.base_of(program.life).map(Variable::Slot);
            let is_loose = is_loose && !is_only_asked(item);
            let is_base = program
                .statistics()
                .any(|own| program.base_of(own).map(Variable::Slot) == Some(variable));
            (depth > kept || is_loose).then_some(Doubt {
                variable,
                range,
                is_base,
                is_top_only,
                kept: if depth > kept { kept } else { WHOLE },
                is_loose,
            })
        };
        let mut doubts: Vec<_> = read.members(program).filter_map(doubt).collect();
        if let (Stage::Scene(scene), Act::Take(Offer::Attack(_) | Offer::Flee)) = (stage, act)
            && let Some(fight) = &program.scenes[scene as usize].fight
        {
            merge_like_gear(program, fight, &mut doubts);
        }
        let is_portable = matches!(act, Act::Take(Offer::AtWill(index)) if program.at_will[index as usize].event.is_portable());
        let written = (0..program.values.len() as Slot)
            .filter(|&slot| {
                touched.depth(slot) == WHOLE || slot == program.life && touched.depth(slot) == HEALS
            })
            .collect();
        let weighs_foes = matches!(stage, Stage::Scene(id) if { let scene = &program.scenes[id as usize]; is_halved && scene.fight.as_ref().is_some_and(|own| own.weighs_foes(program, &scene.links)) });
        let has_luck = matches!(stage, Stage::Scene(id) if is_halved && program.scenes[id as usize].fight.as_ref().is_some_and(|own| own.luck.is_some()));
        let sequel = matches!(act, Act::Take(Offer::Attack(_))).then(|| {
            let mut own = self.reading.touched_here.step(stage, Offer::Succumb);
            own.add(&site.kept.clone().within(&touched));
            program
                .luck
                .into_iter()
                .chain([program.life])
                .for_each(|slot| own.deepen(program, slot, WHOLE));
            own
        });
        Recipe {
            act,
            doubts,
            has_luck,
            sequel,
            written,
            weighs_foes,
            is_halved,
            stage: (!is_portable).then_some(stage),
            layout: site.layout.clone(),
            kept: site.kept.clone().within(&touched),
            touched,
        }
    }
}

/// Whether the event needs an item, and takes no other notice of what is held.
fn is_only_used(event: &Event, item: Flag) -> bool {
    event.is_portable()
        && event.condition.clauses.contains(&Clause::Flag(item, true))
        && event.condition.clauses.iter().all(|own| matches!(own, Clause::Flag(_, true)))
        && event
            .actions
            .iter()
            .all(|own| matches!(own, Action::Flag(..) | Action::Change(..) | Action::Restore(_)))
}

/// Of the weapons that are alike to a fight, one can stand for all. So can one of its armours.
fn merge_like_gear(program: &Program, fight: &Fight, doubts: &mut Vec<Doubt>) {
    let routines = fight
        .events()
        .flat_map(|event| &event.actions)
        .flat_map(|own| if let Action::First(routine) = own { &routine.events[..] } else { &[] });
    let conditions = fight.events().chain(routines).map(|event| &event.condition);
    let modifiers = fight
        .adjustments
        .iter()
        .map(|(_, own)| own)
        .chain(program.test_modifiers.iter().map(|(_, own)| own));
    let clauses = conditions.chain(modifiers.map(|own| &own.when)).flat_map(|own| &own.clauses);
    let clauses = clauses
        .flat_map(Clause::alternatives)
        .filter(|own| !matches!(own, Clause::Wielding(None, _)));
    let mut named: Vec<_> =
        clauses.flat_map(|own| own.reads(program)).map(|(variable, _)| variable).collect();
    named.extend(
        fight.events().flat_map(Event::deeds).flat_map(|action| action.access(program).reads),
    );
    named.extend(
        fight
            .events()
            .flat_map(Event::deeds)
            .flat_map(|action| action.access(program).writes)
            .map(|own| own.variable),
    );
    named.extend(fight.needs.iter().map(|&item| Variable::Flag(item)));
    if named.contains(&Variable::Weapons) || named.contains(&Variable::Items) {
        return;
    }
    let is_both = |item| {
        [&program.weapons, &program.armour]
            .iter()
            .all(|gear| gear.ranked.iter().any(|(own, _)| *own == item))
    };
    for alike in [&program.weapons, &program.armour]
        .into_iter()
        .flat_map(|gear| gear.ranked.chunk_by(|a, b| a.1 == b.1))
    {
        let mut has_one = false;
        doubts.retain(|doubt| {
let is_plain = matches!(doubt.variable, Variable::Flag(item) if alike.iter().any(|(own, _)| *own == item) && !is_both(item))
&& !named.contains(&doubt.variable) && doubt.kept == 0 && doubt.range == Interval { low: 0, high: 1 };
!(is_plain && std::mem::replace(&mut has_one, true))
});
    }
}
