//! Asking the engine what a step does.

use std::ops::ControlFlow;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Side;
use super::bands::{Effect, Row, Weaver};
use super::site::{Act, Recipe, Site, Survey};
use super::table::{AMPLE_LIFE, Course, Spot, Table, WON};
use crate::gamebook::engine::program::{Program, SceneId, Slot, Target};
use crate::gamebook::engine::{Exchange, Fall, Offer, State, each_outcome};
use crate::gamebook::solve::budget::{Budget, Spent};
use crate::gamebook::solve::liveness::{FALLS, Stage};
use crate::gamebook::solve::tools::each_mixture;
use crate::gamebook::solve::variables::{Variables, WHOLE, suppose};
use crate::play::Outcome;

/// A step with more guesses than this, or whose dice can fall in more ways, is left unknown.
const MOST_GUESSES: usize = 1 << 11;
const MOST_FALLS: usize = 1 << 14;
/// The statistics beside life.
type Sheet = SmallVec<[(Slot, i32); 3]>;

/// A step's effects, and the chance that it leads anywhere but back to where it began.
#[derive(Clone, Default)]
struct Spread {
    effects: SmallVec<[Effect; 4]>,
    moving: f64,
}

impl Spread {
    fn add(&mut self, new: Effect) {
        match self
            .effects
            .iter_mut()
            .find(|own| (own.exit, own.shift, own.to) == (new.exit, new.shift, new.to))
        {
            Some(own) => own.chance += new.chance,
            None => self.effects.push(new),
        }
    }
}

/// Where one fall of the dice leads.
enum Landing {
    At(Effect),
    Lost,
    /// Back where it began, so the step is simply made again.
    Idle,
    /// Where no real game can be, so the guess was wrong.
    Impossible,
}

pub(super) type Sites = FxHashMap<Stage, Site>;

/// For an attack from a state, what its dice can come to. Many tables need the same.
pub(super) type Exchanges = FxHashMap<(State, u32), Rc<[(Exchange, f64)]>>;

struct Tabulator<'a> {
    exchanges: &'a mut Exchanges,
    /// What follows each exchange, by the state as far as that looks at it.
    sequels: FxHashMap<State, Vec<(Exchange, Option<Spread>)>>,
    survey: &'a Survey<'a>,
    sites: &'a Sites,
    recipe: &'a Recipe,
    from: &'a State,
    table: Table,
    weaver: Weaver<'a>,
    /// The greatest wound that the step deals.
    worst: i32,
}

pub(super) fn tabulate(
    survey: &Survey,
    sites: &Sites,
    recipe: &Recipe,
    from: &State,
    exchanges: &mut Exchanges,
    budget: &Budget,
) -> Result<Table, Spent> {
    let (program, layout) = (survey.program, &recipe.layout);
    let mut this = Tabulator {
        exchanges,
        sequels: FxHashMap::default(),
        survey,
        sites,
        recipe,
        from,
        table: Table::default(),
        weaver: Weaver::new(recipe),
        worst: 0,
    };
    this.table.deepest.extend(from.battle.iter().flat_map(|battle| &battle.foes).map(|_| 0));

    // Cells that differ only in what the step does not look at share a row.
    let mut sheets = Vec::<Sheet>::new();
    let mut ids = FxHashMap::default();
    let row_of: Vec<_> = (0..layout.width)
        .map(|cell| {
            let sheet: SmallVec<_> = layout
                .values(cell)
                .map(|(slot, value)| (slot, value.min(recipe.touched.depth(slot))))
                .collect();
            *ids.entry(sheet).or_insert_with_key(|sheet| {
                sheets.push(sheet.clone());
                sheets.len() - 1
            })
        })
        .collect();
    let guesses = this.guesses().map(|all| this.unlike(all, &sheets));
    let rows = |this: &mut Tabulator, life| {
        budget.check()?;
        Ok(sheets.iter().map(|sheet| this.row(guesses.as_deref(), sheet, life)).collect::<Vec<_>>())
    };

    let top = survey.top(program.life);
    this.table.courses.push(Course::default());
    this.table.course_of = vec![0; top as usize + 1];
    let is_dying = from.battle.as_ref().is_some_and(|battle| battle.dying.is_some());
    let mut one_by_one = if is_dying { 0..=0 } else { 1..=top };
    if !is_dying && recipe.touched.depth(program.life) == FALLS {
        let all = rows(&mut this, AMPLE_LIFE)?;
        this.table.courses.push(this.weaver.course(&all, &row_of, 1));
        this.table.course_of[1..].fill(1);
        // Running out of life is death, unless Luck may save the player or the fight can be lost alive.
        let is_attack = matches!(recipe.act, Act::Take(Offer::Attack(_)));
        let is_spared = from
            .battle
            .as_ref()
            .and(program.fight(from))
            .is_some_and(|own| own.lose.is_some() || is_attack && own.luck.is_some());
        one_by_one = 1..=if is_spared { this.worst.min(top) } else { 0 };
    }
    let mut last = None;
    for life in one_by_one {
        let all = rows(&mut this, life)?;
        if last.as_ref() != Some(&all) {
            this.table.courses.push(this.weaver.course(&all, &row_of, 0));
        }
        this.table.course_of[life as usize] =
            u16::try_from(this.table.courses.len() - 1).map_err(|_| Spent)?;
        last = Some(all);
    }
    let wins = this.table.bands().any(|band| usize::from(band.exit) == WON);
    this.table.wins = wins;
    budget.claim(this.table.bytes())?;
    Ok(this.table)
}

impl<'a> Tabulator<'a> {
    /// The states that the step may really start from, unless there are too many.
    fn guesses(&self) -> Option<Vec<State>> {
        let doubts = &self.recipe.doubts;
        let ranges: Vec<_> = doubts.iter().map(|doubt| doubt.values(self.from)).collect();
        let counts: Vec<_> = ranges.iter().map(|range| range.count()).collect();
        if counts.iter().fold(1, |all: usize, count| all.saturating_mul(*count)) > MOST_GUESSES {
            return None;
        }
        let mut all = Vec::new();
        each_mixture(&counts, |at| {
            let mut state = self.from.clone();
            for ((doubt, range), &at) in doubts.iter().zip(&ranges).zip(at) {
                suppose(self.survey.program, &mut state, doubt.variable, range.high - at as i32);
            }
            all.push(state);
            Ok::<_, ()>(())
        })
        .ok()?;
        Some(all)
    }

    /// Many guesses at what is carried make the same attack, and one can stand for them.
    fn unlike(&mut self, mut guesses: Vec<State>, sheets: &[Sheet]) -> Vec<State> {
        let (program, recipe) = (self.survey.program, self.recipe);
        let (Act::Take(Offer::Attack(foe)), Some(sequel), FALLS, 2..) =
            (recipe.act, &recipe.sequel, recipe.touched.depth(program.life), guesses.len())
        else {
            return guesses;
        };
        let mut seen = Vec::new();
        guesses.retain(|guess| {
            let rounds: Option<Vec<_>> = sheets
                .iter()
                .map(|sheet| self.exchanges(&with_sheet(program, guess, sheet, AMPLE_LIFE), foe))
                .collect();
            let mut rest = guess.clone();
            sequel.keep(&mut rest);
            let Some(own) = rounds
                .map(|rounds| (program.offers(guess).contains(&Offer::Attack(foe)), rest, rounds))
            else {
                return true;
            };
            let is_new = !seen.contains(&own);
            seen.extend(is_new.then_some(own));
            is_new
        });
        guesses
    }

    /// What is not followed counts as won for the hopeful and as lost for the wary.
    fn unknown(&mut self, chance: f64) -> Landing {
        self.table.overflows = true;
        if self.survey.reading.side == Side::Hopeful {
            Landing::At(Effect { exit: WON as u16, shift: 0, to: 0, chance })
        } else {
            Landing::Lost
        }
    }

    fn unknown_effects(&mut self) -> SmallVec<[Effect; 4]> {
        self.table.is_offered = true;
        if let Landing::At(effect) = self.unknown(1.0) {
            SmallVec::from_elem(effect, 1)
        } else {
            SmallVec::new()
        }
    }

    fn row(&mut self, guesses: Option<&[State]>, sheet: &[(Slot, i32)], life: i32) -> Row {
        let Some(guesses) = guesses else { return Row::from_elem(self.unknown_effects(), 1) };
        let (program, mut row) = (self.survey.program, Row::new());
        for guess in guesses {
            let state = with_sheet(program, guess, sheet, life);
            let effects = match self.on_offer(&state) {
                Some(act) => self.effects(&state, act),
                None => Some(SmallVec::new()),
            };
            let is_moot =
                |own: &SmallVec<_>| own.is_empty() && self.survey.reading.side == Side::Hopeful;
            row.extend(effects.filter(|own| !is_moot(own) && !row.contains(own)));
        }
        row
    }

    fn on_offer(&self, state: &State) -> Option<Act> {
        let offers = || self.survey.program.offers(state);
        match self.recipe.act {
            Act::Take(offer) => offers().contains(&offer).then_some(Act::Take(offer)),
            Act::Either(link) => offers()
                .into_iter()
                .find(|own| [Offer::Link(link), Offer::Link(link + 1)].contains(own))
                .map(Act::Take),
            Act::Discard(item) => state.flag(item).then_some(Act::Take(Offer::Drop(item))),
            act @ (Act::Pass | Act::Leave(_)) => Some(act),
        }
    }

    /// `None` if the guess is wrong.
    fn effects(&mut self, state: &State, act: Act) -> Option<SmallVec<[Effect; 4]>> {
        self.table.is_offered = true;
        let exchanges =
            if let Act::Take(Offer::Attack(foe)) = act { self.exchanges(state, foe) } else { None };
        let mut all = match exchanges.zip(self.recipe.sequel.as_ref()) {
            Some((exchanges, sequel)) => self.round(state, act, &exchanges, sequel),
            None => self.spread(state, act, None),
        }?;
        all.effects.iter_mut().for_each(|effect| effect.chance /= all.moving);
        Some(all.effects)
    }

    fn round(
        &mut self,
        state: &State,
        act: Act,
        exchanges: &[(Exchange, f64)],
        sequel: &Variables,
    ) -> Option<Spread> {
        let (mut key, mut all) = (state.clone(), Some(Spread::default()));
        sequel.keep(&mut key);
        let mut known = self.sequels.remove(&key).unwrap_or_default();
        for &(exchange, share) in exchanges {
            let at = known.iter().position(|own| own.0 == exchange).unwrap_or_else(|| {
                known.push((exchange, self.spread(state, act, Some(exchange))));
                known.len() - 1
            });
            all = all.zip(known[at].1.as_ref()).map(|(mut all, own)| {
                own.effects.iter().for_each(|&effect| {
                    all.add(Effect { chance: share * effect.chance, ..effect })
                });
                Spread { moving: all.moving + share * own.moving, ..all }
            });
        }
        self.sequels.insert(key, known);
        all
    }

    fn spread(&mut self, state: &State, act: Act, given: Option<Exchange>) -> Option<Spread> {
        let (program, is_halved) = (self.survey.program, self.recipe.is_halved);
        let (mut deepest, mut worst) = (std::mem::take(&mut self.table.deepest), self.worst);
        let step = |fall: &mut Fall| {
            let mut next = state.clone();
            let target = match act {
                Act::Take(offer) if given.is_some() => {
                    program.fight_step(&mut next, offer, given, fall)
                }
                Act::Take(offer) => program.decide(&mut next, offer, fall),
                Act::Leave(target) => target,
                _ => {
                    next.battle
                        .iter_mut()
                        .for_each(|battle| (battle.struck, battle.hurt) = (None, false));
                    Target::Stay
                }
            };
            worst = worst.max(state.value(program.life) - next.value(program.life));
            let left = next.battle.iter().flat_map(|battle| &battle.foes);
            let dealt = state
                .battle
                .iter()
                .flat_map(|battle| &battle.foes)
                .zip(left)
                .map(|(from, to)| from - to);
            deepest
                .iter_mut()
                .zip(dealt)
                .for_each(|(deepest, dealt)| *deepest = dealt.max(*deepest));
            if is_halved && !matches!(target, Target::Stay | Target::Win | Target::Die) {
                program.leave_fight(&mut next);
                return (next, Some(target));
            }
            program.travel(&mut next, target, fall);
            (next, None)
        };
        let (mut all, mut falls) = (Spread::default(), 0..MOST_FALLS);
        let flow = each_outcome(step, |spot, fall| {
            let chance = fall.chance();
            match self.land(state, spot, &fall.entered, chance) {
                _ if falls.next().is_none() => return ControlFlow::Break(true),
                Landing::Impossible => return ControlFlow::Break(false),
                Landing::Idle => return ControlFlow::Continue(()),
                Landing::Lost => {}
                Landing::At(effect) => all.add(effect),
            }
            all.moving += chance;
            ControlFlow::Continue(())
        });
        (self.table.deepest, self.worst) = (deepest, worst);
        match flow.break_value() {
            Some(is_unknown) => {
                is_unknown.then(|| Spread { effects: self.unknown_effects(), moving: 1.0 })
            }
            None => Some(all),
        }
    }

    /// `None` if the dice can fall in too many ways.
    fn exchanges(&mut self, state: &State, foe: u32) -> Option<Rc<[(Exchange, f64)]>> {
        let (program, mut key) = (self.survey.program, state.clone());
        // What a round does not look at is made the same for all.
        if self.recipe.touched.depth(program.life) < WHOLE {
            key.set_value(program.life, AMPLE_LIFE);
        }
        program
            .luck
            .into_iter()
            .filter(|&luck| self.recipe.touched.depth(luck) == 1 && luck != program.life)
            .for_each(|luck| key.set_value(luck, 0));
        let lives = key.battle.iter_mut().flat_map(|battle| &mut battle.foes);
        lives
            .filter(|life| **life > 0 && !self.recipe.weighs_foes)
            .for_each(|life| *life = AMPLE_LIFE);
        let key = (key, foe);
        if let Some(known) = self.exchanges.get(&key) {
            return Some(known.clone());
        }
        let (mut all, mut falls) = (Vec::<(Exchange, f64)>::new(), 0..MOST_FALLS);
        each_outcome(
            |fall| program.exchange(&mut key.0.clone(), foe, fall),
            |exchange, fall| {
                match all.iter_mut().find(|own| Some(own.0) == exchange) {
                    Some(own) => own.1 += fall.chance(),
                    None => all.extend(exchange.map(|own| (own, fall.chance()))),
                }
                falls.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
            },
        )
        .continue_value()?;
        Some(self.exchanges.entry(key).or_insert(all.into()).clone())
    }

    fn land(
        &mut self,
        before: &State,
        (mut next, leaving): Spot,
        entered: &[SceneId],
        chance: f64,
    ) -> Landing {
        let (survey, recipe, program) = (self.survey, self.recipe, self.survey.program);
        for scene in entered {
            if !self.table.entered.contains(scene) {
                self.table.entered.push(*scene);
            }
        }
        let (life, life_before) = (next.value(program.life), before.value(program.life));
        let shift = life - life_before;

        match next.outcome {
            Outcome::Playing => {}
            Outcome::Won => {
                return Landing::At(Effect {
                    exit: WON as u16,
                    shift: if life_before == AMPLE_LIFE { shift.min(0) } else { 0 },
                    to: 0,
                    chance,
                });
            }
            _ => return Landing::Lost,
        }
        let (kept, layout) = match (recipe.stage, self.sites.get(&Stage::of(&next))) {
            (None, _) => (&recipe.kept, &recipe.layout),
            (_, Some(site)) => (&site.kept, &site.layout),
            (_, None) => return Landing::Impossible,
        };
        let is_written = |slot| recipe.touched.depth(slot) == WHOLE;
        let is_followed = |slot: Slot| {
            kept.has_slot(slot)
                || slot == program.life
                || layout.axes.iter().any(|own| own.0 == slot)
        };
        for slot in recipe.written.iter().copied().filter(|&slot| is_followed(slot)) {
            let value = if kept.has_slot(slot) {
                next.value(slot).min(kept.depth(slot))
            } else {
                next.value(slot)
            };
            let (limit, top) = (survey.prospect.limits[slot as usize].high, survey.top(slot));
            if value > limit {
                return Landing::Impossible;
            }
            // The last point is left for what Luck may give back.
            if top < limit && value >= top {
                return self.unknown(chance);
            }
        }
        let mut to = 0;
        for &(slot, range, stride) in layout.axes.iter().filter(|own| is_written(own.0)) {
            if !range.contains(next.value(slot)) {
                return Landing::Impossible;
            }
            to += (next.value(slot) - range.low) as usize * stride;
        }
        let is_still =
            shift == 0 && program.statistics().all(|slot| next.value(slot) == before.value(slot));
        kept.keep(&mut next);
        recipe.touched.keep(&mut next);
        if is_still
            && leaving.is_none()
            && next == *self.from
            && (entered.is_empty() || next.battle.is_none())
        {
            return Landing::Idle;
        }
        let spot = (next, leaving);
        let exit = self.table.exits.iter().position(|own| *own == spot).unwrap_or_else(|| {
            self.table.exits.push(spot);
            self.weaver.layouts.push(layout);
            self.table.exits.len() - 1
        });
        match u16::try_from(exit + 1) {
            Ok(exit) => Landing::At(Effect { exit, shift, to: to as u32, chance }),
            Err(_) => self.unknown(chance),
        }
    }
}

fn with_sheet(program: &Program, guess: &State, sheet: &[(Slot, i32)], life: i32) -> State {
    let mut state = guess.clone();
    sheet.iter().for_each(|&(slot, value)| state.set_value(slot, value));
    state.set_value(program.life, life);
    state
}
