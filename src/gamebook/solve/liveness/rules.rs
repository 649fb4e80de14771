//! Working back through one rule, from what is live after it to what is live before.

use std::sync::atomic::Ordering;

use super::{ASKED, HEALS, Liveness, Question, READ};
use crate::gamebook::engine::program::{
    Action, Clause, Condition, Event, Fight, Flag, Link, Method, Modifier, Scene, Slot, Target,
    Trial,
};
use crate::gamebook::engine::{Offer, Variable};
use crate::gamebook::format::{Amount, Change};
use crate::gamebook::solve::variables::{Variables, WHOLE};

impl Liveness<'_> {
    pub(super) fn in_scene(&self, scene: &Scene, offer: Offer, stay: &Variables) -> Variables {
        let mut live = match (offer, &scene.fight) {
            (Offer::Link(index), _) => self.link(&scene.links[..=index as usize], stay),
            (Offer::Drop(item), _) => {
                let mut live = stay.clone();
                self.action(&Action::Flag(item, false), &mut live, stay);
                live.add(stay);
                live
            }
            (Offer::AtWill(index), fight) => {
                let event = &self.program.at_will[index as usize].event;
                let can_win = fight.as_ref().filter(|_| event.changes_foe());
                self.chosen(
                    event,
                    can_win.map_or_else(|| stay.clone(), |own| self.fight(own, offer, stay)),
                    stay,
                )
            }
            (Offer::Tactic(index), Some(fight)) => self.chosen(
                &fight.choices[index as usize].event,
                self.fight(fight, offer, stay),
                stay,
            ),
            (_, Some(fight)) => self.fight(fight, offer, stay),
            (_, None) => stay.clone(),
        };
        scene.fight.iter().for_each(|fight| self.read_wounds(fight, &mut live));
        live
    }

    /// For starting the scene's fight, which is over at once if its foes are dead.
    pub(super) fn opening(&self, scene: &Scene, waiting: &Variables) -> Variables {
        let mut live = waiting.clone();
        if let Some(fight) = &scene.fight {
            self.read_wounds(fight, &mut live);
            if fight.foes.iter().all(|foe| foe.wounds.is_some() || foe.life <= 0) {
                live.add(&self.target(fight.win, waiting));
            }
        }
        live
    }

    fn read_wounds(&self, fight: &Fight, live: &mut Variables) {
        fight
            .foes
            .iter()
            .filter_map(|foe| foe.wounds)
            .for_each(|slot| live.deepen(self.program, slot, WHOLE));
    }

    /// An event that is on offer while its condition holds.
    pub(super) fn chosen(&self, event: &Event, after: Variables, stay: &Variables) -> Variables {
        let mut live = self.events([event], after.clone(), stay);
        self.read(&event.condition, &mut live);
        // In a fight, the event may be cut short by the player's fall.
        if after != *stay {
            live.add(&after);
        }
        live
    }

    fn read_modifiers<'m>(
        &self,
        all: impl IntoIterator<Item = &'m Modifier>,
        live: &mut Variables,
    ) {
        all.into_iter().for_each(|modifier| self.read(&modifier.when, live));
    }

    fn read_test(&self, slot: Slot, live: &mut Variables) {
        live.deepen(self.program, slot, WHOLE);
        let lasting =
            self.program.test_modifiers.iter().filter(|(of, _)| of.is_none_or(|of| of == slot));
        self.read_modifiers(lasting.map(|(_, modifier)| modifier), live);
    }

    /// The last of these links. An `else` looks at those before it.
    fn link(&self, links: &[Link], stay: &Variables) -> Variables {
        let mut live = self.least.clone();
        if let Some(link) = links.last() {
            for branch in &link.branches {
                live.add(&self.events(&branch.effects, self.target(branch.target, stay), stay));
            }
            if let Trial::Test { slot, .. } = link.trial {
                // Its cost is a change like any other.
                self.action(
                    &Action::Change(slot, Change::Subtract, Amount::default()),
                    &mut live,
                    stay,
                );
                self.read_test(slot, &mut live);
            }
            self.read_modifiers(&link.modifiers, &mut live);
        }
        for link in links.iter().rev() {
            self.read(&link.condition, &mut live);
            link.branches.iter().for_each(|branch| self.read_target(branch.target, &mut live));
            if !link.otherwise {
                break;
            }
        }
        live
    }

    fn fight(&self, fight: &Fight, offer: Offer, stay: &Variables) -> Variables {
        let program = self.program;
        let mut live = stay.clone();
        let success = if offer == Offer::Flee { fight.flee } else { Some(fight.win) };
        // A trigger that stays leaves the fight won if no foe stands.
        let by_trigger = (offer == Offer::Flee && !fight.triggers.is_empty()).then_some(fight.win);
        for target in [success, by_trigger, fight.lose].into_iter().flatten() {
            live.add(&self.target(target, stay));
        }
        // Only neighbours with one trigger are sure to run in order, and any may feed another.
        let groups = || fight.triggers.chunk_by(|a, b| a.0 == b.0);
        for _ in groups() {
            let before = live.clone();
            for group in groups() {
                live.add(&self.events(group.iter().map(|(_, event)| event), live.clone(), stay));
            }
            if live == before {
                break;
            }
        }

        if matches!(offer, Offer::Attack(_) | Offer::Flee) {
            program
                .armour
                .ranked
                .iter()
                .for_each(|(armour, _)| live.set_flag(program, *armour, true));
        }
        if matches!(offer, Offer::Attack(_)) || (offer == Offer::Flee && fight.flee_takes_round) {
            self.set(&mut live, Variable::Weapons, true);
            let skill = fight.attack.filter(|_| !matches!(fight.method, Method::Table(_)));
            skill.into_iter().for_each(|slot| self.look_at(&mut live, slot, READ));
            self.read_modifiers(fight.adjustments.iter().map(|(_, own)| own), &mut live);
        }
        match (offer, fight.flight, fight.luck) {
            (Offer::Flee, Some(slot), _)
            | (Offer::LuckToWound | Offer::LuckToShield, _, Some(slot)) => {
                self.read_test(slot, &mut live)
            }
            (Offer::Attack(_), _, Some(slot)) => self.look_at(&mut live, slot, ASKED),
            _ => {}
        }
        live
    }

    fn look_at(&self, live: &mut Variables, statistic: Slot, depth: i32) {
        let is_lesser = self.is_touching() && statistic != self.program.life;
        live.deepen(self.program, statistic, if is_lesser { depth } else { WHOLE });
    }

    pub(super) fn target(&self, target: Target, stay: &Variables) -> Variables {
        let least = || self.least.clone();
        let beyond = match target {
            Target::Scene(scene) => {
                return self.entering.get(scene as usize).map_or_else(least, Variables::clone);
            }
            Target::Die | Target::Win => return least(),
            Target::Stay => return stay.clone(),
            Target::Back => &self.returning,
            Target::Reference(_) | Target::Counted(_) | Target::Offset(..) => &self.referring,
        };
        let mut live = stay.clone();
        live.add(beyond);
        self.read_target(target, &mut live);
        live
    }

    pub(super) fn events<'e>(
        &self,
        events: impl IntoIterator<Item = &'e Event, IntoIter: DoubleEndedIterator>,
        after: Variables,
        stay: &Variables,
    ) -> Variables {
        events.into_iter().rev().fold(after, |after, event| {
            let (mut before, matters) = self.actions(event, &after, stay);
            let Condition { once, clauses } = &event.condition;
            if once.is_some() || !clauses.is_empty() {
                before.add(&after);
            }
            if matters {
                self.read(&event.condition, &mut before);
            }
            before
        })
    }

    /// Also returns whether it matters if the event happens.
    fn actions(&self, event: &Event, after: &Variables, stay: &Variables) -> (Variables, bool) {
        let mut before = after.clone();
        let mut matters =
            self.is_touching() || event.condition.once.is_some_and(|spent| after.has_flag(spent));
        for action in event.actions.iter().rev() {
            matters |= self.action(action, &mut before, stay);
        }
        (before, matters)
    }

    /// Returns whether it matters if the action happens.
    fn action(&self, action: &Action, live: &mut Variables, stay: &Variables) -> bool {
        let (program, all) = (self.program, self.is_touching());
        match *action {
            Action::First(ref routine) => {
                let (after, mut matters) = (live.clone(), false);
                for event in &routine.events {
                    let (before, own) = self.actions(event, &after, stay);
                    live.add(&before);
                    matters |= own;
                }
                routine
                    .events
                    .iter()
                    .filter(|_| matters)
                    .for_each(|event| self.read(&event.condition, live));
                return matters;
            }
            Action::Change(slot, Change::Subtract, _) if slot == program.life => return true,
            Action::Change(slot, Change::Add, _) | Action::Restore(slot)
                if all && slot == program.life =>
            {
                live.deepen(program, slot, HEALS);
                program
                    .base_of(slot)
                    .into_iter()
                    .for_each(|base| live.deepen(program, base, WHOLE));
                return true;
            }
            Action::Shed(sort, ..)
                if all
                    && program.sorts[sort as usize]
                        .members
                        .iter()
                        .any(|&item| live.has_flag(item) || program.has_bonus(item)) =>
            {
                self.follows_shedding.store(true, Ordering::Relaxed);
            }
            _ => {}
        }
        // Which items a win needs is asked only of the whole game.
        let counts_gains = self.question == Question::Matters;
        if let Some((slot, change, amount)) = action.tally(program).filter(|_| !all) {
            let is_gain =
                counts_gains && change != Change::Subtract && program.counted_by(slot).is_some();
            let after = live.depth(slot);
            let before = match change {
                Change::Set => 0,
                Change::Subtract if after > 0 => after.saturating_add(amount.most().max(0)),
                Change::Add | Change::Subtract => after,
            };
            live.set_depth(program, slot, before.max(is_gain.into()));
            return after > 0 || is_gain;
        }
        let access = action.access(program);
        let is_tracked =
            access.is_tracked && (counts_gains || matches!(action, Action::ChangeFoe(..)));
        match access.jump {
            Some(target) if !target.reads().is_empty() => live.add(&self.target(target, stay)),
            Some(target) => *live = self.target(target, stay),
            None if all || access.writes.iter().any(|own| self.has(live, own.variable)) => {}
            None if is_tracked && !access.reads.is_empty() => {}
            None => return is_tracked,
        }
        // What is overwritten did not matter before, but is touched. Life always matters.
        for write in access.writes.iter().filter(|write| all || write.overwrites) {
            self.set(live, write.variable, all || write.variable == Variable::Slot(program.life));
        }
        access.reads.into_iter().for_each(|variable| self.set(live, variable, true));
        true
    }

    pub(super) fn read(&self, condition: &Condition, live: &mut Variables) {
        let program = self.program;
        condition.once.into_iter().for_each(|spent| live.set_flag(program, spent, true));
        for clause in condition.clauses.iter().flat_map(Clause::alternatives) {
            match clause
                .threshold()
                .filter(|(slot, _)| !self.is_touching() && program.is_tally(*slot))
            {
                Some((slot, depth)) => live.deepen(program, slot, depth),
                None => clause
                    .reads(program)
                    .into_iter()
                    .for_each(|(variable, _)| self.set(live, variable, true)),
            }
        }
    }

    fn read_target(&self, target: Target, live: &mut Variables) {
        target.reads().into_iter().for_each(|variable| self.set(live, variable, true));
    }

    fn has(&self, live: &Variables, variable: Variable) -> bool {
        let any = |flags: &[Flag]| flags.iter().any(|&flag| live.has_flag(flag));
        match variable {
            Variable::Flag(flag) => any(&[flag]),
            Variable::Items => any(&self.items),
            Variable::Weapons => any(&self.weapons),
            Variable::Slot(slot) => live.has_slot(slot),
            Variable::Notes => live.notes,
        }
    }

    pub(super) fn set(&self, live: &mut Variables, variable: Variable, is_in: bool) {
        let (program, depth) = (self.program, if is_in { WHOLE } else { 0 });
        // A step carries a count along whole, and asking for all the items asks how many.
        let is_counting = self.is_touching() || variable == Variable::Items;
        let mut each = |flags: &[Flag]| {
            for &flag in flags {
                match program.count_of(flag).filter(|_| is_counting) {
                    Some(slot) => live.set_depth(program, slot, depth),
                    None => live.set_flag(program, flag, is_in),
                }
            }
        };
        match variable {
            Variable::Flag(flag) => each(&[flag]),
            Variable::Items => each(&self.items),
            Variable::Weapons => each(&self.weapons),
            Variable::Slot(slot) => {
                live.set_depth(program, slot, depth);
                // Its base is then more than a limit to healing.
                if is_in && program.base_of(program.life) == Some(slot) {
                    live.set_depth(program, program.life, WHOLE);
                }
            }
            Variable::Notes => live.notes = is_in,
        }
    }
}
