//! Carrying ranges through the rules until none grows.

use std::collections::BTreeSet;

use super::ranges::{clauses, gather};
use super::{Door, Outlook, Prospect, Ranges};
use crate::gamebook::engine::program::{
    Action, Clause, Condition, Event, Fight, Flag, Link, Making, Program, Scene, Slot, Target,
    Trial,
};
use crate::gamebook::format::{Change, passes};
use crate::gamebook::solve::budget::{Budget, Spent};
use crate::gamebook::solve::interval::Interval;
use crate::graph::Digraph;
use crate::play::Throw;

/// A slot that grows in a scene that was gone through this often is given its whole limit.
const VISITS: usize = 6;

/// Where a run of events sends the player, and how they may be then.
type Jumps = Vec<(Target, Ranges)>;

pub(super) struct Walk<'a> {
    program: &'a Program,
    limits: Vec<Interval>,
    /// No game that gains this counts.
    forbidden: Option<Flag>,
    outlooks: Vec<Outlook>,
    /// By scene, on entering it and on coming back to it.
    arriving: Vec<[Option<Ranges>; 2]>,
    visits: Vec<usize>,
    /// Earlier scenes go first, so that most are gone through once.
    ranks: Vec<usize>,
    queue: BTreeSet<(usize, usize)>,
    noted: BTreeSet<usize>,
    going_back: BTreeSet<usize>,
    learned: Vec<(Slot, i32)>,
    /// The scene that is being gone through.
    here: usize,
}

impl<'a> Walk<'a> {
    pub(super) fn over(
        program: &'a Program,
        first: &Ranges,
        limits: Vec<Interval>,
        forbidden: Option<Flag>,
        budget: &Budget,
    ) -> Result<Prospect, Spent> {
        let nodes = program.outline.names().len();
        let mut ranks = vec![0; nodes];
        for (rank, scenes) in program.outline.graph.components().iter().rev().enumerate() {
            scenes.iter().for_each(|&scene| ranks[scene] = rank);
        }
        let learned = program.all_events().flat_map(Event::deeds).filter_map(|own| {
            if let Action::Learn(slot, to) = *own { Some((slot, to)) } else { None }
        });
        let (queue, noted, going_back) = Default::default();
        let mut walk = Self {
            program,
            limits,
            forbidden,
            outlooks: vec![Outlook::default(); nodes + 1],
            arriving: vec![[None, None]; nodes],
            visits: vec![0; nodes],
            ranks,
            queue,
            noted,
            going_back,
            learned: learned.collect(),
            here: nodes,
        };
        program.outline.start.into_iter().for_each(|start| walk.make(start, first.clone()));
        while let Some((_, scene)) = walk.queue.pop_first() {
            budget.check()?;
            walk.visit(scene);
        }
        let edges = walk
            .outlooks
            .iter()
            .enumerate()
            .flat_map(|(from, own)| own.onward.iter().map(move |&to| (from, to)));
        Ok(Prospect {
            graph: Digraph::new(nodes + 1, edges),
            outlooks: walk.outlooks,
            limits: walk.limits,
            keys: Default::default(),
        })
    }

    fn make(&mut self, start: usize, first: Ranges) {
        let (program, mut ranges) = (self.program, Some(first));
        for making in program.making.iter().filter(|_| start < program.scenes.len()) {
            let (picks, waits) = match making {
                Making::Event(_) => (1, false),
                Making::Choose { count, .. } => (*count, true),
            };
            for _ in 0..picks {
                let Some(before) = ranges.clone() else { return };
                gather(&mut self.outlooks[self.here].waiting, &before);
                ranges.take_if(|_| !waits);
                for event in making.events() {
                    let mut jumps = Jumps::new();
                    let after = self.run([event], before.clone(), &mut jumps);
                    for (target, own) in
                        jumps.into_iter().chain(after.map(|own| (Target::Stay, own)))
                    {
                        if target == Target::Stay {
                            gather(&mut ranges, &own);
                        } else {
                            self.jump(target, &own);
                        }
                    }
                }
            }
            if let Some(after) = &ranges {
                gather(&mut self.outlooks[self.here].waiting, after);
            }
        }
        ranges.inspect(|own| self.arrive(start, false, own));
    }

    /// The scene's number, or the first's while the character is made.
    fn scene(&self) -> usize {
        if self.here < self.ranks.len() {
            self.here
        } else {
            self.program.outline.start.unwrap_or(0)
        }
    }

    fn enqueue(&mut self, scene: usize) {
        self.queue.extend(self.ranks.get(scene).map(|&rank| (rank, scene)));
    }

    /// Joins `more` to a scene's ranges, within the limits. Returns whether they grew.
    fn grow(all: &mut Option<Ranges>, more: &Ranges, limits: &[Interval], visits: usize) -> bool {
        let mut more = more.clone();
        for (at, (own, limit)) in more.slots.iter_mut().zip(limits).enumerate() {
            *own = own.at_least(limit.low).at_most(limit.high);
            if let Some(known) = all.as_ref().filter(|_| visits >= VISITS).map(|all| all.slots[at])
            {
                own.low = if own.low < known.low { limit.low } else { own.low };
                own.high = if own.high > known.high { limit.high } else { own.high };
            }
        }
        gather(all, &more)
    }

    fn arrive(&mut self, scene: usize, is_back: bool, ranges: &Ranges) {
        let onward = &mut self.outlooks[self.here].onward;
        if !onward.contains(&scene) {
            onward.push(scene);
        }
        self.outlooks[scene].is_entered = true;
        if Self::grow(
            &mut self.arriving[scene][usize::from(is_back)],
            ranges,
            &self.limits,
            self.visits[scene],
        ) {
            self.enqueue(scene);
        }
    }

    /// The player stops in this scene, where they may have to drop things and may be in a fight.
    fn settle(&mut self, mut ranges: Ranges) {
        let (program, here) = (self.program, self.here);
        program.droppable().for_each(|item| ranges.risk(program, item));
        program
            .sorts
            .iter()
            .filter_map(|sort| sort.owed)
            .for_each(|owed| ranges.slots[owed as usize].low = 0);
        if let Some(fight) = self.fight() {
            let life = &mut ranges.slots[program.life as usize];
            (life.low, life.high) = (0, life.high.max(1));
            if fight.luck.is_some()
                && !(fight.triggers.is_empty() && program.scenes[here].links.is_empty())
            {
                life.high = self.limits[program.life as usize].high;
            }
            fight.luck.into_iter().for_each(|slot| ranges.slots[slot as usize].low = 0);
            for (slot, life) in
                fight.foes.iter().filter_map(|foe| Some((foe.wounds? as usize, foe.life)))
            {
                ranges.slots[slot].high = ranges.slots[slot].high.max(life);
            }
        }
        if Self::grow(&mut self.outlooks[here].waiting, &ranges, &self.limits, self.visits[here]) {
            self.enqueue(here);
        }
    }

    fn fight(&self) -> Option<&'a Fight> {
        self.program.scenes.get(self.here)?.fight.as_deref()
    }

    fn jump(&mut self, target: Target, ranges: &Ranges) {
        match target {
            Target::Stay => self.settle(ranges.clone()),
            Target::Win => self.outlooks[self.here].may_end_in_win = true,
            _ => self
                .scenes_of(target, ranges)
                .into_iter()
                .for_each(|scene| self.arrive(scene, target == Target::Back, ranges)),
        }
    }

    fn scenes_of(&mut self, target: Target, ranges: &Ranges) -> Vec<usize> {
        let learned = |slot: Slot| {
            let own = self
                .learned
                .iter()
                .filter(move |(own, to)| *own == slot && ranges.slot(slot).contains(*to));
            own.map(|(_, to)| *to)
        };
        let referred =
            |slot| learned(slot).filter_map(|to| (to.unsigned_abs() as usize).checked_sub(1));
        let numbered = |numbers: Interval| {
            self.program
                .numbered
                .iter()
                .filter(move |(own, _)| numbers.contains(**own))
                .map(|(_, &scene)| scene as usize)
        };
        match target {
            Target::Scene(scene) => vec![scene as usize],
            Target::Back => {
                self.going_back.insert(self.here);
                self.noted.iter().copied().collect()
            }
            Target::Reference(slot) => referred(slot).collect(),
            Target::Counted(slot) => numbered(ranges.slot(slot)).collect(),
            Target::Offset(offset, reference) => {
                let own = self.program.outline.name(self.scene()).parse().ok().map(Interval::only);
                let sums = own
                    .filter(|_| ranges.slot(offset) != Interval::only(0))
                    .map(|own| own.plus(ranges.slot(offset)));
                referred(reference).chain(sums.into_iter().flat_map(numbered)).collect()
            }
            Target::Stay | Target::Die | Target::Win => Vec::new(),
        }
    }

    fn visit(&mut self, index: usize) {
        let program = self.program;
        let Some(scene) = program.scenes.get(index) else { return };
        (self.here, self.visits[index]) = (index, self.visits[index] + 1);
        self.outlooks[index].doors.clear();
        let (mut jumps, arriving) = (Jumps::new(), self.arriving[index].clone());
        for (ranges, events) in arriving.clone().into_iter().zip([&scene.events[..], &[]]) {
            let after = ranges
                .filter(|own| own.slot(program.life).high > 0)
                .and_then(|own| self.run(program.standing.iter().chain(events), own, &mut jumps));
            jumps.extend(after.map(|own| (Target::Stay, own)));
        }
        jumps.drain(..).for_each(|(target, ranges)| self.jump(target, &ranges));
        let Some(waiting) = self.outlooks[index].waiting.clone() else { return };
        // Only a jump back to this very scene calls for another visit so far.
        if self.arriving[index] == arriving {
            self.queue.remove(&(self.ranks[index], index));
        }
        self.follow_links(scene, &waiting, &mut jumps);
        let at_will = program.at_will.iter().map(|thing| &thing.event);
        for event in at_will.chain(scene.fight.iter().flat_map(|fight| fight.events())) {
            let after = self.happen(event, &waiting, &mut jumps);
            jumps.extend(after.map(|own| (Target::Stay, own)));
        }
        if let Some(fight) = &scene.fight {
            let win = self.can_be_won(scene, fight, &waiting).then_some(fight.win);
            jumps.extend(
                [win, fight.flee, fight.lose].into_iter().flatten().map(|to| (to, waiting.clone())),
            );
        }
        jumps.into_iter().for_each(|(target, ranges)| self.jump(target, &ranges));
    }

    /// Not if only a weapon that nobody has can wound the foe.
    fn can_be_won(&mut self, scene: &Scene, fight: &Fight, ranges: &Ranges) -> bool {
        let can_wound = fight.needs.is_empty()
            || fight.needs.iter().any(|&weapon| ranges.may_hold(weapon))
            || fight.foes.iter().all(|foe| foe.wounds.is_some() || foe.life <= 0)
            || scene.all_events().chain(self.program.common_events()).any(Event::changes_foe);
        if let Some(&weapon) = fight.needs.first().filter(|_| !can_wound) {
            self.shut(Some(Clause::Flag(weapon, true)), true, vec![fight.win]);
        }
        can_wound
    }

    fn shut(&mut self, clause: Option<Clause>, wanted: bool, beyond: Vec<Target>) {
        self.outlooks[self.here].doors.extend(clause.map(|clause| Door { clause, wanted, beyond }));
    }

    /// Notes the clause for which nobody gets past a condition.
    fn bar(&mut self, condition: &Condition, ranges: &Ranges, beyond: Vec<Target>) {
        let unmet = clauses(condition).find(|own| !ranges.can_be(own, true));
        self.shut(unmet.filter(|_| !beyond.is_empty()), true, beyond);
    }

    fn follow_links(&mut self, scene: &Scene, waiting: &Ranges, jumps: &mut Jumps) {
        let program = self.program;
        // The states in which the link before is not on offer.
        let mut unoffered = None;
        let mut offers = Vec::new();
        for (index, link) in scene.links.iter().enumerate() {
            let targets = || link.branches.iter().map(|branch| branch.target);
            let (mut offered, mut others) = (unoffered.take(), Some(waiting.clone()));
            if !link.otherwise {
                (offered, others) = (
                    waiting.passing(program, &link.condition),
                    waiting.failing(program, &link.condition),
                );
                self.bar(&link.condition, waiting, targets().collect());
            } else if let Some(own) = &mut offered {
                link.condition.once.into_iter().for_each(|spent| own.spend(spent));
            } else {
                let before =
                    index.checked_sub(1).and_then(|at| scene.links[at].condition.clauses.first());
                self.shut(before.cloned(), false, targets().collect());
            }
            let mut worked_out = targets().filter(|target| !target.reads().is_empty());
            unoffered =
                if worked_out.clone().next().is_some() { Some(waiting.clone()) } else { others };
            let offered = offered
                .filter(|own| worked_out.all(|target| !self.scenes_of(target, own).is_empty()));
            offers.push(offered.is_some());
            offered.into_iter().for_each(|own| self.follow(link, own, jumps));
        }
        self.outlooks[self.here].offers = offers;
    }

    fn follow(&mut self, link: &Link, mut ranges: Ranges, jumps: &mut Jumps) {
        let last = link.branches.len() as i32 - 1;
        let throw = |dice: Throw| Interval { low: dice.least(), high: dice.most() };
        let branches = match link.trial {
            Trial::None | Trial::Answer(_) => Interval::only(0),
            Trial::Roll { dice, lowest } => {
                let total = throw(dice).plus(ranges.modified(link.modifiers.iter()));
                total.plus(Interval::only(lowest).negated()).at_least(0).at_most(last)
            }
            Trial::Test { printed, slot, dice, cost } => {
                let lasting = self
                    .program
                    .test_modifiers
                    .iter()
                    .filter(|(of, _)| of.is_none_or(|of| of == slot));
                let total = throw(dice)
                    .plus(ranges.modified(lasting.map(|(_, own)| own).chain(&link.modifiers)));
                let value = ranges.slot(slot);
                let branch = |total, value| {
                    Interval::only((passes(printed, total, value) != printed).into())
                };
                if cost != 0 {
                    ranges.change(self.program, slot, Change::Subtract, Interval::only(cost));
                }
                branch(total.low, value.high).join(branch(total.high, value.low))
            }
        };
        for branch in
            link.branches.iter().take(branches.high as usize + 1).skip(branches.low as usize)
        {
            let after = self.run(&branch.effects, ranges.clone(), jumps);
            jumps.extend(after.map(|own| (branch.target, own)));
        }
    }

    /// Returns how the player may be if none of the events sends them away.
    fn run<'e>(
        &mut self,
        events: impl IntoIterator<Item = &'e Event>,
        ranges: Ranges,
        jumps: &mut Jumps,
    ) -> Option<Ranges> {
        events.into_iter().try_fold(ranges, |before, event| {
            let mut after = before.failing(self.program, &event.condition);
            if let Some(own) = self.happen(event, &before, jumps) {
                gather(&mut after, &own);
            }
            if after.is_none() {
                self.shut(event.condition.clauses.first().cloned(), false, Vec::new());
            }
            after
        })
    }

    /// The same for one event, where its condition holds.
    fn happen(&mut self, event: &Event, before: &Ranges, jumps: &mut Jumps) -> Option<Ranges> {
        let program = self.program;
        let Some(mut ranges) = before.passing(program, &event.condition) else {
            self.bar(&event.condition, before, event.jumps().collect());
            return None;
        };
        for action in &event.actions {
            match *action {
                Action::Flag(item, true) if self.forbidden == Some(item) => return None,
                Action::Goto(target) => {
                    jumps.push((target, ranges.clone()));
                    if target.reads().is_empty() {
                        return None;
                    }
                }
                Action::First(ref routine) => {
                    let (mut rest, mut done) = (Some(ranges), None);
                    for event in &routine.events {
                        let Some(before) = rest else { break };
                        self.happen(event, &before, jumps)
                            .inspect(|own| _ = gather(&mut done, own));
                        rest = before.failing(program, &event.condition);
                    }
                    rest.inspect(|own| _ = gather(&mut done, own));
                    ranges = done?;
                }
                Action::NoteHere => {
                    if self.noted.insert(self.scene()) {
                        self.going_back.clone().into_iter().for_each(|scene| self.enqueue(scene));
                    }
                }
                _ => ranges.act(program, action),
            }
            // A fight can end, or be lost, in the middle of an event.
            if self.fight().is_some() && self.outlooks[self.here].waiting.is_some() {
                jumps.push((Target::Stay, ranges.clone()));
            }
            let is_fatal = matches!(*action, Action::Change(slot, ..) if slot == program.life)
                && ranges.slot(program.life).high <= 0;
            if is_fatal {
                return None;
            }
        }
        Some(ranges)
    }
}
