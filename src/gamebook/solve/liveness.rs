//! Which parts of a state can still matter, and which of them one step can touch. This is a
//! compiler's liveness analysis: it works backwards from what each rule reads and writes, to a
//! fixed point.

use fixedbitset::FixedBitSet;

use super::budget::{Budget, Spent};
use crate::gamebook::engine::program::{
    Action, Condition, Event, Fight, Flag, Link, Meaning, Program, SceneId, Slot, Target, Trial,
    ValueKind,
};
use crate::gamebook::engine::{Offer, State, Variable};

/// Some of a state's slots and flags, and perhaps its notes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variables {
    slots: FixedBitSet,
    flags: FixedBitSet,
    notes: bool,
}

impl Variables {
    /// Life alone, which every step looks at.
    fn least(program: &Program) -> Self {
        let mut live = Self {
            slots: FixedBitSet::with_capacity(program.values.len()),
            flags: FixedBitSet::with_capacity(program.flags.len()),
            notes: false,
        };
        live.add_slots([program.life]);
        live
    }

    pub(crate) fn has_slot(&self, slot: Slot) -> bool {
        self.slots[slot as usize]
    }

    fn add_slots(&mut self, slots: impl IntoIterator<Item = Slot>) {
        self.slots.extend(slots.into_iter().map(|slot| slot as usize));
    }

    fn add_flags(&mut self, flags: impl IntoIterator<Item = Flag>) {
        self.flags.extend(flags.into_iter().map(|flag| flag as usize));
    }

    fn add(&mut self, other: &Self) {
        self.slots.union_with(&other.slots);
        self.flags.union_with(&other.flags);
        self.notes |= other.notes;
    }

    /// Clears all else in the state.
    pub(crate) fn keep(&self, state: &mut State) {
        self.slots.zeroes().for_each(|slot| state.values[slot] = 0);
        self.flags.zeroes().for_each(|flag| state.set_flag(flag as Flag, false));
        if !self.notes {
            state.noted.clear();
        }
    }

    /// Takes all else in the state from `source`.
    pub(crate) fn fill(&self, state: &mut State, source: &State) {
        self.slots.zeroes().for_each(|slot| state.values[slot] = source.values[slot]);
        for flag in self.flags.zeroes() {
            state.set_flag(flag as Flag, source.flag(flag as Flag));
        }
        if !self.notes {
            state.noted.clone_from(&source.noted);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Question {
    /// What can change the course of the game from here on?
    Matters,
    /// What can be read or written before the next choice?
    Touched,
}

/// The answer to a question, for each point at which a step can begin or go on.
pub(crate) struct Liveness<'a> {
    program: &'a Program,
    question: Question,
    /// By scene, while the player chooses.
    waiting: Vec<Variables>,
    entering: Vec<Variables>,
    returning: Variables,
    referring: Variables,
    /// Scenes that `<back>` may lead to.
    noted: Vec<bool>,
    /// Scenes that a reference may lead to.
    learned: Vec<bool>,
    items: Vec<Flag>,
    weapons: Vec<Flag>,
}

impl<'a> Liveness<'a> {
    pub(crate) fn new(
        program: &'a Program,
        question: Question,
        budget: &Budget,
    ) -> Result<Self, Spent> {
        let (least, count) = (Variables::least(program), program.scenes.len());
        let needed =
            program.scenes.iter().flat_map(|scene| &scene.fight).flat_map(|fight| &fight.needs);
        let weapons = program.weapons.ranked.iter().map(|(weapon, _)| weapon);
        let flags = (0..).zip(&program.flags);
        let mut this = Self {
            program,
            question,
            waiting: vec![least.clone(); count],
            entering: vec![least.clone(); count],
            returning: least.clone(),
            referring: least,
            noted: vec![false; count],
            learned: vec![false; count],
            items: flags
                .filter(|(_, it)| matches!(it, Meaning::Item(_)))
                .map(|(flag, _)| flag)
                .collect(),
            weapons: weapons.chain(needed).copied().collect(),
        };
        (0..count).for_each(|scene| this.find_jumps(scene));
        let order = program.outline.graph.components().concat();
        let mut is_changing = true;
        while std::mem::take(&mut is_changing) {
            for &scene in order.iter().filter(|&&scene| scene < count) {
                budget.check()?;
                is_changing |= this.revise(scene);
            }
        }
        Ok(this)
    }

    pub(crate) fn waiting(&self, scene: SceneId) -> &Variables {
        &self.waiting[scene as usize]
    }

    /// Everything that the scene might ever offer.
    pub(crate) fn offers(&self, scene: SceneId) -> Vec<Offer> {
        let scene = &self.program.scenes[scene as usize];
        let mut offers: Vec<_> = (0..scene.links.len() as u32).map(Offer::Link).collect();
        if let Some(fight) = &scene.fight {
            offers.extend((0..fight.foes.len() as u32).map(Offer::Attack));
            offers.extend(fight.flee.map(|_| Offer::Flee));
            if fight.luck.is_some() {
                offers.extend([Offer::LuckToWound, Offer::LuckToShield, Offer::Succumb]);
            }
        }
        offers.extend((0..self.program.at_will.len() as u32).map(Offer::AtWill));
        offers
    }

    /// For deciding whether this is on offer, and for taking it.
    pub(crate) fn step(&self, scene: SceneId, offer: Offer) -> Variables {
        let stay = self.waiting(scene);
        let scene = &self.program.scenes[scene as usize];
        let mut live = match (offer, &scene.fight) {
            (Offer::Link(index), _) => self.link(&scene.links[..=index as usize], stay),
            (Offer::AtWill(index), _) => {
                let event = &self.program.at_will[index as usize].event;
                let mut live = self.events([event], stay.clone(), stay);
                self.read(&event.condition, &mut live);
                live
            }
            (_, Some(fight)) => self.fight(fight, offer, stay),
            (_, None) => stay.clone(),
        };
        live.add_slots(scene.fight.iter().flat_map(|fight| wounds(fight)));
        live
    }

    fn find_jumps(&mut self, index: usize) {
        let (program, scene) = (self.program, &self.program.scenes[index]);
        let branches = scene.links.iter().flat_map(|link| &link.branches);
        let triggers = scene.fight.iter().flat_map(|fight| &fight.triggers);
        let events = (scene.events.iter().chain(&program.standing))
            .chain(branches.flat_map(|branch| &branch.effects))
            .chain(triggers.map(|(_, event)| event))
            .chain(program.at_will.iter().map(|thing| &thing.event));
        for action in events.flat_map(|event| &event.actions) {
            match *action {
                Action::NoteHere => self.noted[index] = true,
                Action::Learn(_, to) if (to as usize) < self.learned.len() => {
                    self.learned[to as usize] = true
                }
                _ => {}
            }
        }
    }

    /// Returns whether anything was added.
    fn revise(&mut self, index: usize) -> bool {
        let (id, scene) = (index as SceneId, &self.program.scenes[index]);
        let mut waiting = self.waiting[index].clone();
        if self.question == Question::Matters {
            for offer in self.offers(id) {
                waiting.add(&self.step(id, offer));
            }
        }
        let mut opening = waiting.clone();
        if let Some(fight) = &scene.fight {
            opening.add_slots(wounds(fight));
            if fight.foes.iter().all(|foe| foe.wounds.is_some() || foe.life <= 0) {
                opening.add(&self.target(fight.win, &waiting));
            }
        }
        let standing = |after| self.events(&self.program.standing, after, &opening);
        let entering = standing(self.events(&scene.events, opening.clone(), &opening));
        let returning = self.noted[index].then(|| standing(opening.clone()));
        let grow = |live: &mut Variables, more: &Variables| {
            let before = live.clone();
            live.add(more);
            before != *live
        };
        grow(&mut self.waiting[index], &waiting)
            | grow(&mut self.entering[index], &entering)
            | returning.is_some_and(|more| grow(&mut self.returning, &more))
            | (self.learned[index] && grow(&mut self.referring, &entering))
    }

    /// The last of these links. An `else` looks at those before it.
    fn link(&self, links: &[Link], stay: &Variables) -> Variables {
        let mut live = Variables::least(self.program);
        if let Some(link) = links.last() {
            for branch in &link.branches {
                live.add(&self.events(&branch.effects, self.target(branch.target, stay), stay));
            }
            if let Trial::Test { slot, .. } = link.trial {
                self.touch(slot, &mut live);
                live.add_slots([slot]);
            }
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

    /// A test's cost may fall on a base, and so on its statistic.
    fn touch(&self, slot: Slot, live: &mut Variables) {
        if let ValueKind::Base { of } = self.program.values[slot as usize].kind {
            live.add_slots([of]);
        }
    }

    fn fight(&self, fight: &Fight, offer: Offer, stay: &Variables) -> Variables {
        let program = self.program;
        let mut live = stay.clone();
        let success = if offer == Offer::Flee { fight.flee } else { Some(fight.win) };
        for target in success.into_iter().chain(fight.lose) {
            live.add(&self.target(target, stay));
        }
        for (_, event) in &fight.triggers {
            live.add(&self.events([event], live.clone(), stay));
        }
        if matches!(offer, Offer::Attack(_) | Offer::Flee) {
            live.add_flags(program.armour.ranked.iter().map(|(armour, _)| *armour));
        }
        if let Offer::Attack(_) = offer {
            live.add_flags(self.weapons.iter().copied());
            live.add_slots(program.attack.filter(|_| fight.table.is_none()));
            for (.., condition) in &fight.adjustments {
                self.read(condition, &mut live);
            }
        }
        if offer == Offer::Flee {
            live.add_slots(fight.flight);
            // A trigger that stays leaves the fight won if no foe stands.
            if !fight.triggers.is_empty() {
                live.add(&self.target(fight.win, stay));
            }
        } else {
            live.add_slots(fight.luck);
        }
        live
    }

    fn target(&self, target: Target, stay: &Variables) -> Variables {
        let least = || Variables::least(self.program);
        let beyond = match target {
            Target::Scene(scene) => {
                return self.entering.get(scene as usize).map_or_else(least, Variables::clone);
            }
            Target::Die | Target::Win => return least(),
            Target::Stay => return stay.clone(),
            Target::Back => &self.returning,
            Target::Reference(_) => &self.referring,
        };
        let mut live = stay.clone();
        live.add(beyond);
        self.read_target(target, &mut live);
        live
    }

    /// Works back from the live after the events to those before them.
    fn events<'e>(
        &self,
        events: impl IntoIterator<Item = &'e Event, IntoIter: DoubleEndedIterator>,
        after: Variables,
        stay: &Variables,
    ) -> Variables {
        events.into_iter().rev().fold(after, |after, event| {
            let (mut before, mut matters) = (after.clone(), false);
            for action in event.actions.iter().rev() {
                matters |= self.action(action, &mut before, stay);
            }
            let Condition { once, clauses } = &event.condition;
            if once.is_some() || !clauses.is_empty() {
                before.add(&after);
            }
            if matters || self.question == Question::Touched {
                self.read(&event.condition, &mut before);
            }
            before
        })
    }

    /// Returns whether it matters if the action happens.
    fn action(&self, action: &Action, live: &mut Variables, stay: &Variables) -> bool {
        let (all, access) = (self.question == Question::Touched, action.access(self.program));
        match access.jump {
            Some(target) if target.reads().is_some() => live.add(&self.target(target, stay)),
            Some(target) => *live = self.target(target, stay),
            None if all || access.writes.iter().any(|own| self.has(live, own.variable)) => {}
            None => return access.is_tracked,
        }
        // What is overwritten did not matter before, but is touched. Life always matters.
        for write in access.writes.iter().filter(|write| all || write.overwrites) {
            self.set(
                live,
                write.variable,
                all || write.variable == Variable::Slot(self.program.life),
            );
        }
        access.reads.into_iter().for_each(|variable| self.set(live, variable, true));
        true
    }

    fn read(&self, condition: &Condition, live: &mut Variables) {
        live.add_flags(condition.once);
        for (variable, _) in condition.clauses.iter().flat_map(|clause| clause.reads()) {
            self.set(live, variable, true);
        }
    }

    fn read_target(&self, target: Target, live: &mut Variables) {
        target.reads().into_iter().for_each(|variable| self.set(live, variable, true));
    }

    fn has(&self, live: &Variables, variable: Variable) -> bool {
        let any = |flags: &[Flag]| flags.iter().any(|&flag| live.flags[flag as usize]);
        match variable {
            Variable::Flag(flag) => any(&[flag]),
            Variable::Items => any(&self.items),
            Variable::Weapons => any(&self.weapons),
            Variable::Slot(slot) => live.has_slot(slot),
            Variable::Notes => live.notes,
        }
    }

    fn set(&self, live: &mut Variables, variable: Variable, is_in: bool) {
        let mut each =
            |flags: &[Flag]| flags.iter().for_each(|&flag| live.flags.set(flag as usize, is_in));
        match variable {
            Variable::Flag(flag) => each(&[flag]),
            Variable::Items => each(&self.items),
            Variable::Weapons => each(&self.weapons),
            Variable::Slot(slot) => live.slots.set(slot as usize, is_in),
            Variable::Notes => live.notes = is_in,
        }
    }
}

fn wounds(fight: &Fight) -> impl Iterator<Item = Slot> {
    fight.foes.iter().filter_map(|foe| foe.wounds)
}
