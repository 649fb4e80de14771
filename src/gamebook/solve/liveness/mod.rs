//! Which parts of a state can still matter, and which of them one step can touch. This is a
//! compiler's liveness analysis: it works backwards from what each rule reads and writes, to a
//! fixed point.

mod rules;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};

use super::budget::{Budget, Spent};
use super::variables::{Variables, WHOLE};
use crate::gamebook::engine::program::{
    Action, Event, Flag, Making, Program, SceneId, Target, ValueKind,
};
use crate::gamebook::engine::{Offer, State};

/// After so many passes, a depth that still grows is taken to grow for ever. Between choices
/// only jumps can go round, which is rare, so they get longer.
const PASSES: usize = 3;
const PASSES_BETWEEN_CHOICES: usize = 40;

/// The lesser depths of a statistic that a step touches. Life may only fall, or only fall and be
/// healed. Of another, the step may ask only whether any is left, or only read it.
pub(crate) const FALLS: i32 = 1;
pub(crate) const HEALS: i32 = 2;
const ASKED: i32 = 1;
const READ: i32 = WHOLE - 1;

/// Where a player waits to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    /// At this step of making the character.
    Making(u16),
    Scene(SceneId),
}

impl Stage {
    pub(crate) fn of(state: &State) -> Self {
        state.making.map_or(Self::Scene(state.scene), |(step, _)| Self::Making(step))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Question<'a> {
    /// What can change the course of the game from here on?
    Matters,
    /// The same, if no more than this is remembered from one step to the next.
    MattersWithin(&'a Variables),
    /// What can be read or written before the next choice? A statistic may have a lesser depth.
    Touched,
    /// The same, up to the point where the player is sent on.
    TouchedHere,
}

/// The answer to a question, for each point at which a step can begin or go on.
pub(crate) struct Liveness<'a> {
    program: &'a Program,
    question: Question<'a>,
    /// By scene, while the player chooses.
    waiting: Vec<Variables>,
    entering: Vec<Variables>,
    /// By step of making the character: while the player picks, and after a pick.
    picking: Vec<[Variables; 2]>,
    least: Variables,
    returning: Variables,
    referring: Variables,
    /// Scenes that `<back>` may lead to.
    noted: Vec<bool>,
    /// Scenes that a reference may lead to.
    learned: Vec<bool>,
    items: Vec<Flag>,
    weapons: Vec<Flag>,
    follows_shedding: AtomicBool,
}

impl<'a> Liveness<'a> {
    pub(crate) fn new(
        program: &'a Program,
        question: Question<'a>,
        budget: &Budget,
    ) -> Result<Self, Spent> {
        let (least, count) = (Variables::none(program), program.scenes.len());
        let needed =
            program.scenes.iter().flat_map(|scene| &scene.fight).flat_map(|fight| &fight.needs);
        let weapons = program.weapons.ranked.iter().map(|(weapon, _)| weapon);
        let flags = 0..program.flags.len() as Flag;
        let mut this = Self {
            program,
            question,
            waiting: Vec::new(),
            entering: Vec::new(),
            picking: Vec::new(),
            returning: least.clone(),
            referring: least.clone(),
            least,
            noted: vec![false; count],
            learned: vec![false; count],
            items: flags.filter(|&flag| program.item_name(flag).is_some()).collect(),
            weapons: weapons.chain(needed).copied().collect(),
            follows_shedding: AtomicBool::new(false),
        };
        // Every step looks at life, and at whatever may have to be dropped.
        let mut least = this.least.clone();
        least.deepen(program, program.life, if this.is_touching() { FALLS } else { WHOLE });
        program.load_variables().for_each(|variable| this.set(&mut least, variable, true));
        (this.waiting, this.entering) = (vec![least.clone(); count], vec![least.clone(); count]);
        this.least = least;
        if question == Question::TouchedHere {
            return Ok(this);
        }
        program.numbered.values().for_each(|&scene| this.learned[scene as usize] = true);
        (0..count).for_each(|scene| this.find_jumps(scene));
        let order = program.outline.graph.components().concat();
        for pass in 0.. {
            let mut has_changed = false;
            for &scene in order.iter().filter(|&&scene| scene < count) {
                budget.check()?;
                has_changed |= this.revise(scene, pass);
            }
            if !has_changed {
                break;
            }
        }
        this.work_back_through_making();
        Ok(this)
    }

    fn is_touching(&self) -> bool {
        matches!(self.question, Question::Touched | Question::TouchedHere)
    }

    /// Whether a step can touch the members of a sort after some of them were taken away.
    pub(crate) fn follows_shedding(&self) -> bool {
        self.follows_shedding.load(Ordering::Relaxed)
    }

    pub(crate) fn waiting(&self, stage: Stage) -> &Variables {
        match stage {
            Stage::Making(step) => &self.picking[usize::from(step)][0],
            Stage::Scene(scene) => &self.waiting[scene as usize],
        }
    }

    /// Everything that might ever be offered there.
    pub(crate) fn offers(&self, stage: Stage) -> Vec<Offer> {
        let scene = match stage {
            Stage::Making(step) => {
                let options = self.program.making[usize::from(step)].events().len();
                return (0..options as u32).map(Offer::Pick).collect();
            }
            Stage::Scene(scene) => &self.program.scenes[scene as usize],
        };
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
        offers
            .extend(self.program.droppable().collect::<BTreeSet<_>>().into_iter().map(Offer::Drop));
        offers
    }

    /// For deciding whether this is on offer, and for taking it.
    pub(crate) fn step(&self, stage: Stage, offer: Offer) -> Variables {
        let mut live = match (stage, offer) {
            (Stage::Making(step), Offer::Pick(option)) => {
                let after = &self.picking[usize::from(step)][1];
                self.chosen(
                    self.program.making[usize::from(step)].events()[option as usize],
                    after.clone(),
                    after,
                )
            }
            (Stage::Making(_), _) => self.waiting(stage).clone(),
            (Stage::Scene(scene), _) => {
                self.in_scene(&self.program.scenes[scene as usize], offer, self.waiting(stage))
            }
        };
        live.add(&self.least);
        live
    }

    /// For going on from a scene, once it is settled where to.
    pub(crate) fn leaving(&self, scene: SceneId, target: Target) -> Variables {
        self.target(target, self.waiting(Stage::Scene(scene)))
    }

    fn find_jumps(&mut self, index: usize) {
        let program = self.program;
        let at_will = program.at_will.iter().map(|thing| &thing.event);
        let making = program.making.iter().filter(|_| program.outline.start == Some(index));
        let events = (program.scenes[index].all_events())
            .chain(&program.standing)
            .chain(at_will)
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

    /// What is remembered while the player chooses, if the steps need these and it was `before`.
    fn remembered(
        &self,
        before: &Variables,
        steps: impl Iterator<Item = Variables>,
        pass: usize,
    ) -> Variables {
        let mut live = before.clone();
        steps.take_while(|_| !self.is_touching()).for_each(|step| live.add(&step));
        if pass >= PASSES {
            live.widen(before);
        }
        if let Question::MattersWithin(kept) = self.question { live.within(kept) } else { live }
    }

    /// Returns whether anything was added.
    fn revise(&mut self, index: usize, pass: usize) -> bool {
        let (stage, scene) = (Stage::Scene(index as SceneId), &self.program.scenes[index]);
        let steps = self.offers(stage).into_iter().map(|offer| self.step(stage, offer));
        // A sketch stops between a fight and what follows it, and must remember what that needs.
        let is_halved =
            scene.fight.is_some() && matches!(self.question, Question::MattersWithin(_));
        let at_will = self.program.at_will.iter().flat_map(|thing| thing.event.jumps());
        let ways = scene
            .targets()
            .chain(at_will)
            .filter(|_| is_halved)
            .map(|to| self.leaving(index as SceneId, to));
        let waiting = self.remembered(&self.waiting[index], steps.chain(ways), pass);
        let opening = self.opening(scene, &waiting);
        let standing = |after| self.events(&self.program.standing, after, &opening);
        let entering = standing(self.events(&scene.events, opening.clone(), &opening));
        let returning = self.noted[index].then(|| standing(opening.clone()));
        let grow = |live: &mut Variables, more: &Variables| {
            let before = live.clone();
            live.add(more);
            if pass >= PASSES_BETWEEN_CHOICES {
                live.widen(&before);
            }
            before != *live
        };
        (std::mem::replace(&mut self.waiting[index], waiting) != self.waiting[index])
            | grow(&mut self.entering[index], &entering)
            | returning.is_some_and(|more| grow(&mut self.returning, &more))
            | (self.learned[index] && grow(&mut self.referring, &entering))
    }

    fn work_back_through_making(&mut self) {
        let program = self.program;
        let start = Target::Scene(program.outline.start.unwrap_or(0) as SceneId);
        let mut onward = self.target(start, &self.least);
        self.picking = vec![[self.least.clone(), self.least.clone()]; program.making.len()];
        for (step, making) in program.making.iter().enumerate().rev() {
            let (count, options) = match making {
                Making::Event(event) => {
                    let mut before = self.events([event], onward.clone(), &onward);
                    before.add(&self.least);
                    onward = before;
                    continue;
                }
                Making::Choose { count, options, .. } => (*count, options),
            };
            let stage = Stage::Making(step as u16);
            options.iter().for_each(|option| self.read(&option.event.condition, &mut onward));
            for pass in 0.. {
                let mut after = onward.clone();
                after.add(self.waiting(stage));
                self.picking[step][1] = after;
                let steps = self.offers(stage).into_iter().map(|offer| self.step(stage, offer));
                let waiting = self.remembered(self.waiting(stage), steps, pass);
                if std::mem::replace(&mut self.picking[step][0], waiting) == self.picking[step][0] {
                    break;
                }
            }
            let is_always_open = |event: &Event| {
                event.condition.once.is_none() && event.condition.clauses.is_empty()
            };
            let is_sure_stop = count > 0 && options.iter().any(|own| is_always_open(&own.event));
            onward = self.picking[step][usize::from(!is_sure_stop)].clone();
        }
    }
}
