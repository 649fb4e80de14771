//! Which parts of a state can still matter, and which of them one step can touch. This is a
//! compiler's liveness analysis: it works backwards from what each rule reads and writes, to a
//! fixed point.

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;

use super::budget::{Budget, Spent};
use crate::gamebook::engine::program::{
    Action, Condition, Event, Fight, Flag, Link, Making, Meaning, Method, Modifier, Program,
    SceneId, Slot, Target, Trial, ValueKind,
};
use crate::gamebook::engine::{Offer, State, Variable};
use crate::gamebook::format::{Amount, Change};

/// Some of a state's slots and flags, and perhaps its notes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variables {
    slots: FixedBitSet,
    flags: FixedBitSet,
    notes: bool,
}

impl Variables {
    /// Life, and whatever may have to be dropped, which every step looks at.
    fn least(program: &Program) -> Self {
        let mut live = Self {
            slots: FixedBitSet::with_capacity(program.values.len()),
            flags: FixedBitSet::with_capacity(program.flags.len()),
            notes: false,
        };
        live.add_slots([program.life]);
        for variable in program.load_variables() {
            match variable {
                Variable::Flag(flag) => live.add_flags([flag]),
                Variable::Slot(slot) => live.add_slots([slot]),
                Variable::Items | Variable::Weapons | Variable::Notes => {}
            }
        }
        live
    }

    fn all(program: &Program) -> Self {
        let mut live = Self { notes: true, ..Self::least(program) };
        live.slots.insert_range(..);
        live.flags.insert_range(..);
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
    least: Variables,
    /// While the character is made, nothing is forgotten.
    all: Variables,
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
            referring: least.clone(),
            least,
            all: Variables::all(program),
            noted: vec![false; count],
            learned: vec![false; count],
            items: flags
                .filter(|(_, it)| matches!(it, Meaning::Item(_)))
                .map(|(flag, _)| flag)
                .collect(),
            weapons: weapons.chain(needed).copied().collect(),
        };
        program.numbered.values().for_each(|&scene| this.learned[scene as usize] = true);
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

    pub(crate) fn waiting(&self, state: &State) -> &Variables {
        if state.making.is_some() { &self.all } else { &self.waiting[state.scene as usize] }
    }

    /// Everything that the scene might ever offer, once the character is made.
    pub(crate) fn offers(&self, scene: SceneId) -> Vec<Offer> {
        let scene = &self.program.scenes[scene as usize];
        let mut offers: Vec<_> = (0..scene.links.len() as u32).map(Offer::Link).collect();
        if let Some(fight) = &scene.fight {
            offers.extend((0..fight.foes.len() as u32).map(Offer::Attack));
            offers.extend((0..fight.choices.len() as u32).map(Offer::Tactic));
            offers.extend(fight.flee.map(|_| Offer::Flee));
            if fight.luck.is_some() {
                offers.extend([Offer::LuckToWound, Offer::LuckToShield, Offer::Succumb]);
            }
        }
        offers.extend((0..self.program.at_will.len() as u32).map(Offer::AtWill));
        let binding = self.program.sorts.iter().filter(|sort| sort.limit.or(sort.owed).is_some());
        let droppable: BTreeSet<_> =
            binding.flat_map(|sort| sort.members.iter().copied()).collect();
        offers.extend(droppable.into_iter().map(Offer::Drop));
        offers
    }

    /// For deciding whether this is on offer, and for taking it.
    pub(crate) fn step(&self, scene: SceneId, offer: Offer) -> Variables {
        let stay = &self.waiting[scene as usize];
        let scene = &self.program.scenes[scene as usize];
        let mut live = match (offer, &scene.fight) {
            (Offer::Link(index), _) => self.link(&scene.links[..=index as usize], stay),
            (Offer::Pick(_), _) => self.all.clone(),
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
        live.add_slots(scene.fight.iter().flat_map(|fight| wounds(fight)));
        live.add(&self.least);
        live
    }

    /// An event that is on offer while its condition holds.
    fn chosen(&self, event: &Event, after: Variables, stay: &Variables) -> Variables {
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
        live.add_slots([slot]);
        let lasting =
            self.program.test_modifiers.iter().filter(|(of, _)| of.is_none_or(|of| of == slot));
        self.read_modifiers(lasting.map(|(_, modifier)| modifier), live);
    }

    fn find_jumps(&mut self, index: usize) {
        let (program, scene) = (self.program, &self.program.scenes[index]);
        let branches = scene.links.iter().flat_map(|link| &link.branches);
        let triggers = scene.fight.iter().flat_map(|fight| &fight.triggers);
        let choices = scene.fight.iter().flat_map(|fight| &fight.choices);
        let making = program.making.iter().filter(|_| program.outline.start == Some(index));
        let events = (scene.events.iter().chain(&program.standing))
            .chain(branches.flat_map(|branch| &branch.effects))
            .chain(triggers.map(|(_, event)| event))
            .chain(choices.chain(&program.at_will).map(|thing| &thing.event))
            .chain(making.flat_map(Making::events));
        for action in events.flat_map(Event::deeds) {
            match *action {
                Action::NoteHere => self.noted[index] = true,
                Action::Learn(slot, to)
                    if program.values[slot as usize].kind == ValueKind::Reference =>
                {
                    self.learned.get_mut(to as usize - 1).into_iter().for_each(|own| *own = true)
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
        for target in success.into_iter().chain(fight.lose) {
            live.add(&self.target(target, stay));
        }
        // Triggers do not fire in the order in which they are written, and one may feed another.
        loop {
            let before = live.clone();
            for (_, event) in &fight.triggers {
                live.add(&self.events([event], live.clone(), stay));
            }
            if live == before {
                break;
            }
        }
        if matches!(offer, Offer::Attack(_) | Offer::Flee) {
            live.add_flags(program.armour.ranked.iter().map(|(armour, _)| *armour));
        }
        if matches!(offer, Offer::Attack(_)) || (offer == Offer::Flee && fight.flee_takes_round) {
            live.add_flags(self.weapons.iter().copied());
            live.add_slots(program.attack.filter(|_| !matches!(fight.method, Method::Table(_))));
            self.read_modifiers(fight.adjustments.iter().map(|(_, own)| own), &mut live);
        }
        if offer == Offer::Flee {
            fight.flight.into_iter().for_each(|slot| self.read_test(slot, &mut live));
            // A trigger that stays leaves the fight won if no foe stands.
            if !fight.triggers.is_empty() {
                live.add(&self.target(fight.win, stay));
            }
        } else {
            fight.luck.into_iter().for_each(|slot| self.read_test(slot, &mut live));
        }
        live
    }

    fn target(&self, target: Target, stay: &Variables) -> Variables {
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
            Some(target) if !target.reads().is_empty() => live.add(&self.target(target, stay)),
            Some(target) => *live = self.target(target, stay),
            None if all || access.writes.iter().any(|own| self.has(live, own.variable)) => {}
            None if access.is_tracked && !access.reads.is_empty() => {}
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
        for (variable, _) in condition.clauses.iter().flat_map(|clause| clause.reads(self.program))
        {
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
            Variable::Items => {
                any(&self.items) || self.program.counts.iter().any(|(_, slot)| live.has_slot(*slot))
            }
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
            Variable::Items => {
                each(&self.items);
                self.program
                    .counts
                    .iter()
                    .for_each(|(_, slot)| live.slots.set(*slot as usize, is_in));
            }
            Variable::Weapons => each(&self.weapons),
            Variable::Slot(slot) => live.slots.set(slot as usize, is_in),
            Variable::Notes => live.notes = is_in,
        }
    }
}

fn wounds(fight: &Fight) -> impl Iterator<Item = Slot> {
    fight.foes.iter().filter_map(|foe| foe.wounds)
}
