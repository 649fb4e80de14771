//! A player who follows a sketch, and looks one step ahead where the real game differs from it.

use std::ops::ControlFlow;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::errands::Errand;
use super::{Lesson, Lessons};
use crate::gamebook::engine::program::{Action, Link, Program, SceneId, Target, Trial};
use crate::gamebook::engine::{Average, Fall, Offer, State, Variable, each_outcome};
use crate::gamebook::format::Change;
use crate::gamebook::solve::budget::Budget;
use crate::gamebook::solve::openings::is_among;
use crate::gamebook::solve::sketch::{Act, Doubt, Guide, Position, Recipe, Side, Sketch};
use crate::gamebook::solve::variables::{suppose, value_of};
use crate::play::Outcome;
use crate::play::playtest::Chance;

/// Chances that differ by less than this share may differ by rounding alone.
const NOISE: f64 = 1e-3;
/// Of a step whose dice can fall in more ways, only so many are weighed.
const MOST_FALLS: usize = 2_000;
/// One round in so many is studied, as rounds are many and much alike.
const STUDIED_ROUNDS: usize = 4;

/// The share of what is at stake that a use of Luck must gain.
const LUCK_PRICE: f64 = 0.03;
/// A studying player who would lose this share of their chance is lent what they lack.
const HEAVY_LOSS: f64 = 0.2;
/// A player who comes to one position in vain more often than this gives the sketch up.
const MOST_RETURNS: u32 = 16;
/// In one scene in so many, a studying player looks for errands.
const SEARCHED_SCENES: usize = 24;

/// What a guided player goes by.
#[derive(Clone, Copy)]
pub(crate) struct Counsel<'a> {
    pub sketch: &'a Sketch,
    /// From earlier games, for choosing among things that the sketch leaves out.
    pub known: &'a Lessons,
    /// Pays for working out fights.
    pub budget: &'a Budget<'a>,
}

pub(super) struct Guided<'a> {
    program: &'a Program,
    counsel: Counsel<'a>,
    guide: &'a Guide,
    /// The place at which the present fight began.
    fight: Option<u32>,
    /// The links of a detour that are still to be taken, the next one last.
    detour: Vec<u32>,
    /// A thing is fetched once, in case the way on gives it up again.
    fetched: Vec<Variable>,
    /// How often the player has come back to each position after a letdown, and which was the last.
    /// They tire of those, or they would circle a door that the sketch thinks is open.
    visits: FxHashMap<Position, (u32, u32)>,
    /// Counts the times that the sketch has let the player down.
    letdowns: u32,
    /// The sketch has led round in circles, and is followed no more.
    is_lost: bool,
    taken: FxHashSet<(SceneId, u32)>,
    /// What is to blame for the next disappointment, in shares.
    suspects: SmallVec<[(Variable, f64); 4]>,
    pub lessons: Option<Lessons>,
    /// What a studying player lacked just now. They are lent it, so as to find the next lack too.
    pub loan: Option<(Variable, i32)>,
}

impl<'a> Guided<'a> {
    pub(super) fn new(program: &'a Program, counsel: Counsel<'a>, learns: bool) -> Self {
        let (taken, suspects) = Default::default();
        Self {
            program,
            counsel,
            guide: &counsel.sketch.guides[0],
            fight: None,
            detour: Vec::new(),
            fetched: Vec::new(),
            visits: FxHashMap::default(),
            letdowns: 0,
            is_lost: false,
            loan: None,
            taken,
            suspects,
            lessons: learns.then(Lessons::default),
        }
    }

    pub(super) fn begin(&mut self, character: &[i32]) {
        let mut guides = self.counsel.sketch.guides.iter();
        self.guide = guides.find(|own| is_among(&own.party, character)).unwrap_or(self.guide);
        (self.fight, self.letdowns, self.is_lost) = (None, 0, false);
        self.visits.clear();
        self.detour.clear();
        self.fetched.clear();
        self.taken.clear();
        self.suspects.clear();
    }

    /// `None` where the sketch has nothing to say. `is_new` tells that the last step entered a scene.
    pub(super) fn choose(
        &mut self,
        state: &State,
        is_new: bool,
        offers: &[Offer],
        chance: &mut Chance,
    ) -> Option<Offer> {
        if self.is_lost {
            return None;
        }
        if let Some(link) = self.run_errands(state, chance) {
            return Some(Offer::Link(link));
        }
        let in_fight = state.battle.is_some();
        if offers.iter().any(is_luck) && !self.counsel.sketch.lens.uses_luck {
            return self.choose_without_luck(state, offers, chance);
        }
        if is_new || !in_fight {
            self.fight =
                in_fight.then(|| self.guide.locate(state, None)).flatten().map(|at| at.place);
        }
        let weight = match self.lessons {
            Some(_) if !in_fight => 1.0,
            Some(_) if chance.pick(STUDIED_ROUNDS) == 0 => STUDIED_ROUNDS as f64,
            _ => 0.0,
        };
        match offers {
            [only] if in_fight && weight == 0.0 => return Some(*only),
            _ if in_fight && self.fight.is_none() => return None,
            [Offer::Pick(_) | Offer::Drop(_), ..] => return self.pack(state, offers),
            _ => {}
        }
        let at = self.guide.locate(state, self.fight)?;
        if let Some(gift) = offers.iter().find(|&&offer| self.takes_gift(state, at, offer)) {
            return Some(*gift);
        }
        let hoped = self.guide.chance_at(at, self.counsel.budget)?;
        let is_hopeful = self.counsel.sketch.side == Side::Hopeful;
        let returns =
            if is_hopeful && !in_fight && self.letdowns > 0 { self.count_visit(at) } else { 0 };
        if returns > MOST_RETURNS {
            self.blame(hoped);
            self.is_lost = true;
            return None;
        }
        let is_worn = returns > 1;
        let Some((recipe, has_doubts)) = self.guide.plan(at, self.counsel.budget) else {
            return self
                .best(state, at, offers, None)
                .filter(|(_, worth)| *worth > 0.0)
                .map(|(offer, _)| offer);
        };
        let planned = offer_of(recipe, offers);
        let is_sure = if is_hopeful {
            recipe.doubts.is_empty() || weight == 0.0 && recipe.is_nearly_sure()
        } else {
            !has_doubts
        };
        // The sketch may count on healing past the player's real base.
        let base = self
            .program
            .base_of(self.program.life)
            .filter(|&base| state.value(self.program.life) >= state.value(base));
        let is_doubted = |base: &Variable| {
            recipe
                .doubts
                .iter()
                .any(|own| own.variable == *base && value_of(state, *base) < own.range.high)
        };
        if let Some(base) =
            base.map(Variable::Slot).filter(|base| is_hopeful && !in_fight && is_doubted(base))
        {
            self.letdowns += 1;
            self.suspects = [(base, 1.0)].into_iter().collect();
        }
        // In a hub, a step can fail to do what was hoped and yet lose nothing at once.
        self.letdowns += u32::from(is_hopeful && !in_fight && !recipe.is_nearly_sure());
        let is_plain_round =
            in_fight && weight == 0.0 && !matches!(planned, Some(Offer::AtWill(_)));
        if let Some(offer) = planned.filter(|_| (is_sure || is_plain_round) && !is_worn) {
            return Some(offer);
        }
        let worth = planned.map_or(0.0, |offer| self.worth(state, offer, false));
        let lacked =
            (weight > 0.0).then(|| self.study(state, recipe, (worth, is_worn), weight)).flatten();
        let is_let_down = worth < hoped * (1.0 - NOISE);
        let chosen = match planned {
            Some(offer) if is_hopeful && !is_let_down && !is_worn => offer,
            // A wary plan holds, so a player who has strayed from it here before keeps to it.
            Some(offer) if !is_hopeful && self.visits.contains_key(&at) => offer,
            _ => self.best(state, at, offers, planned)?.0,
        };
        if !in_fight && if is_hopeful { is_let_down } else { Some(chosen) != planned } {
            self.visits.entry(at).or_insert((1, self.letdowns));
            self.letdowns += 1;
        }
        if weight > 0.0 {
            let regret = hoped
                - if Some(chosen) == planned { worth } else { self.worth(state, chosen, false) };
            self.loan = lacked.filter(|own| {
                is_hopeful
                    && !in_fight
                    && regret > hoped * HEAVY_LOSS
                    && matches!(own.0, Variable::Flag(_))
            });
            self.blame(weight * regret);
        }
        Some(chosen)
    }

    /// The sketch knows nothing of Luck in fights, but can tell what one use of it would bring.
    fn choose_without_luck(
        &mut self,
        state: &State,
        offers: &[Offer],
        chance: &mut Chance,
    ) -> Option<Offer> {
        if offers.contains(&Offer::Succumb) {
            return Some(Offer::LuckToShield);
        }
        let plain = without_luck(state);
        let hoped = self
            .guide
            .chance_at(self.guide.locate(&plain, Some(self.fight?))?, self.counsel.budget)?;
        // Luck that is kept may do more later, which the sketch does not see.
        let is_wise = |offer: &Offer| {
            is_luck(offer)
                && self.worth(state, *offer, false)
                    > hoped + LUCK_PRICE * hoped.min(1.0 - hoped) + NOISE * hoped
        };
        offers
            .iter()
            .copied()
            .find(is_wise)
            .or_else(|| self.choose(&plain, false, &self.program.offers(&plain), chance))
    }

    /// How often the player has come here, or 0 if nothing has let them down since the last time.
    fn count_visit(&mut self, at: Position) -> u32 {
        let (visits, last) = self.visits.entry(at).or_default();
        let is_in_vain = std::mem::replace(last, self.letdowns) != self.letdowns;
        *visits += u32::from(is_in_vain);
        if is_in_vain { *visits } else { 0 }
    }

    fn blame(&mut self, loss: f64) {
        for &(variable, share) in &self.suspects {
            self.lessons.iter_mut().for_each(|all| all.of(variable).blame += share * loss);
        }
    }

    /// The next link of an errand for something that earlier games missed, if it does no harm.
    fn run_errands(&mut self, state: &State, chance: &mut Chance) -> Option<u32> {
        let (program, known) = (self.program, self.counsel.known);
        if self.detour.is_empty() && state.battle.is_none() && state.making.is_none() {
            if let Some(lessons) = &mut self.lessons
                && chance.pick(SEARCHED_SCENES) == 0
            {
                let wishes: Vec<_> = known.variables.keys().copied().collect();
                lessons
                    .errands
                    .entry(state.scene)
                    .or_default()
                    .extend(Errand::find(program, state, &wishes));
            }
            let worth = |state: &State| {
                self.guide.chance_at(self.guide.locate(state, None)?, self.counsel.budget)
            };
            let is_wished = |prize| {
                known.wish(prize) > 0.0
                    && (matches!(prize, Variable::Slot(_))
                        || self.counsel.sketch.lens.depth(prize) == 0)
            };
            let (prize, errand, trips) = known
                .errands
                .get(&state.scene)?
                .iter()
                .filter(|(prize, _)| is_wished(**prize) && !self.fetched.contains(prize))
                .find_map(|(&prize, errand)| {
                    let (after, trips) = errand.trips(program, state, prize)?;
                    (worth(&after)? >= worth(state)? * (1.0 - NOISE))
                        .then_some((prize, errand, trips))
                })?;
            self.fetched.extend((!errand.is_endless).then_some(prize));
            self.detour.extend(errand.links.iter().rev().cycle().take(trips * errand.links.len()));
        }
        let next = self
            .detour
            .pop()
            .filter(|&link| self.program.offers(state).contains(&Offer::Link(link)));
        if next.is_none() {
            self.detour.clear();
        }
        next
    }

    /// The chance to win after taking an offer in the real game, as the sketch sees it.
    fn worth(&self, state: &State, offer: Offer, tires: bool) -> f64 {
        let (mut sum, mut falls) = (0.0, 0);
        let step = |fall: &mut Fall| {
            let mut next = state.clone();
            self.program.take(&mut next, offer, fall);
            next
        };
        _ = each_outcome(step, |next, fall| {
            let fight = self.fight.filter(|_| fall.entered.is_empty());
            let next = if self.counsel.sketch.lens.uses_luck { next } else { without_luck(&next) };
            let at = (next.outcome == Outcome::Playing)
                .then(|| self.guide.locate(&next, fight))
                .flatten();
            let chance = at
                .and_then(|at| self.guide.chance_at(at, self.counsel.budget))
                .unwrap_or((next.outcome == Outcome::Won).into());
            let visits =
                at.filter(|_| tires).and_then(|at| self.visits.get(&at)).map_or(0, |own| own.0);
            sum += fall.chance() * chance / (1.0 + 0.01 * f64::from(visits).powi(3));
            falls += 1;
            if falls < MOST_FALLS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        sum
    }

    /// Another offer must clearly beat the planned one.
    fn best(
        &self,
        state: &State,
        at: Position,
        offers: &[Offer],
        planned: Option<Offer>,
    ) -> Option<(Offer, f64)> {
        let rate = |&offer: &Offer| {
            let favour = match offer {
                _ if Some(offer) == planned => 1.0 + NOISE,
                Offer::AtWill(_) | Offer::Tactic(_) | Offer::LuckToWound => 1.0 - NOISE,
                _ => 1.0,
            };
            let doubt = if planned.is_some_and(|own| own != offer) { NOISE / 2.0 } else { 0.0 };
            (
                offer,
                self.worth(state, offer, self.counsel.sketch.side == Side::Hopeful) * favour
                    - doubt * self.guide.best_at(at),
            )
        };
        let useful = offers.iter().filter(|&&offer| !self.is_waste(state, at, offer));
        useful.map(rate).reduce(|best, own| if own.1 > best.1 { own } else { best })
    }

    /// A remedy that heals nothing, or that the sketch cannot tell from doing nothing.
    fn is_waste(&self, state: &State, at: Position, offer: Offer) -> bool {
        let (Offer::AtWill(index), program) = (offer, self.program) else { return false };
        let heals = |action: &Action| matches!(*action, Action::Restore(slot) | Action::Change(slot, Change::Add, _) if program.base_of(slot).is_some());
        let mut next = state.clone();
        program.take(&mut next, offer, &mut Average);
        let is_unhealed = program.statistics().all(|slot| next.value(slot) == state.value(slot));
        next.outcome == Outcome::Playing
            && next.scene == state.scene
            && is_unhealed
            && (program.at_will[index as usize].event.deeds().any(heals)
                || self.guide.locate(&next, self.fight) == Some(at))
    }

    /// Picks an option or drops a thing. Where the sketch does not mind, earlier games decide.
    fn pack(&self, state: &State, offers: &[Offer]) -> Option<Offer> {
        let rate = |&offer: &Offer| {
            let mut next = state.clone();
            self.program.take(&mut next, offer, &mut Average);
            let turn = |&variable| {
                f64::from(value_of(&next, variable) - value_of(state, variable)).clamp(-1.0, 1.0)
                    * self.counsel.known.wish(variable)
            };
            let worth = self
                .guide
                .locate(&next, self.fight)
                .and_then(|at| self.guide.chance_at(at, self.counsel.budget));
            (
                offer,
                worth.unwrap_or((next.outcome == Outcome::Won).into()),
                self.counsel.known.variables.keys().map(turn).sum::<f64>(),
            )
        };
        let rated: SmallVec<[_; 12]> = offers.iter().map(rate).collect();
        let best = rated.iter().map(|own| own.1).fold(0.0, f64::max);
        let good = rated.into_iter().filter(|own| own.1 >= best * (1.0 - NOISE));
        good.max_by(|a, b| a.2.total_cmp(&b.2)).map(|own| own.0)
    }

    /// A sketch sees no point in picking up what it leaves out.
    fn takes_gift(&mut self, state: &State, at: Position, offer: Offer) -> bool {
        let (Offer::Link(index), program) = (offer, self.program) else { return false };
        if !is_gift(program.link(state, index)) || !self.taken.insert((state.scene, index)) {
            return false;
        }
        let mut next = state.clone();
        program.take(&mut next, offer, &mut Average);
        let is_unwanted = |(&variable, lesson): (&Variable, &Lesson)| {
            lesson.wish < 0.0 && value_of(&next, variable) > value_of(state, variable)
        };
        next.outcome == Outcome::Playing
            && program.overfull(&next).is_none()
            && self.guide.locate(&next, self.fight) == Some(at)
            && !self.counsel.known.variables.iter().any(is_unwanted)
    }

    /// Finds out what the planned step would be worth with other values of what it is in doubt about.
    /// Returns the value that would help most.
    fn study(
        &mut self,
        state: &State,
        recipe: &Recipe,
        (worth, is_worn): (f64, bool),
        weight: f64,
    ) -> Option<(Variable, i32)> {
        let is_open =
            |doubt: &&Doubt| doubt.is_open(state) && doubt.range.at_least(doubt.kept).count() > 1;
        let (mut suspects, mut best) = (SmallVec::<[_; 4]>::new(), (0.0, None));
        for doubt in recipe.doubts.iter().filter(is_open) {
            let (real, range) = (value_of(state, doubt.variable), doubt.range.at_least(doubt.kept));
            let [less, more] = [range.low, range.high].map(|value| {
                if value == real.min(range.high) {
                    return 0.0;
                }
                let mut other = state.clone();
                suppose(self.program, &mut other, doubt.variable, value);
                offer_of(recipe, &self.program.offers(&other))
                    .map_or(0.0, |offer| self.worth(&other, offer, false))
                    - worth
            });
            suspects.push((doubt.variable, less.max(more).max(0.0)));
            if less.max(more) > best.0 {
                best = (
                    less.max(more),
                    Some((doubt.variable, if more > less { range.high } else { range.low })),
                );
            }
            if let Some(lesson) = self.lessons.as_mut().map(|all| all.of(doubt.variable)) {
                lesson.reliance -= weight * less.min(more).min(0.0);
                lesson.wish += weight * (more - less);
                // A hoard says nothing of how much can be had without one.
                let is_hoard = self.counsel.known.is_free(doubt.variable);
                lesson.highest = lesson.highest.max(if is_hoard { 0 } else { real });
            }
        }
        let sum: f64 = suspects.iter().map(|own| own.1).sum();
        let count = suspects.len() as f64;
        // Where no one value would help, several are lacking together.
        if sum > 0.0 || (worth == 0.0 || is_worn) && count > 0.0 {
            suspects
                .iter_mut()
                .for_each(|own| own.1 = if sum > 0.0 { own.1 / sum } else { 1.0 / count });
            self.suspects = suspects;
        }
        best.1
    }
}

fn is_luck(offer: &Offer) -> bool {
    matches!(offer, Offer::LuckToWound | Offer::LuckToShield)
}

fn without_luck(state: &State) -> State {
    let mut plain = state.clone();
    plain.battle.iter_mut().for_each(|battle| (battle.struck, battle.hurt) = (None, false));
    plain
}

fn offer_of(recipe: &Recipe, offers: &[Offer]) -> Option<Offer> {
    offers.iter().copied().find(|&offer| match recipe.act {
        Act::Take(own) => own == offer,
        Act::Either(link) => offer == Offer::Link(link) || offer == Offer::Link(link + 1),
        Act::Discard(_) | Act::Pass | Act::Leave(_) => false,
    })
}

/// Whether a link stays in its scene and only gives.
fn is_gift(link: &Link) -> bool {
    let ([branch], Trial::None) = (&link.branches[..], &link.trial) else { return false };
    branch.target == Target::Stay
        && branch
            .effects
            .iter()
            .flat_map(|own| &own.actions)
            .all(|own| matches!(own, Action::Flag(_, true) | Action::Change(_, Change::Add, _)))
}
