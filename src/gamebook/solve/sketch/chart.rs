//! Finding the places of one party's sketch, and the moves between them.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Side;
use super::arena::{Arena, Node};
use super::site::{Act, Recipe, Survey};
use super::table::{AMPLE_LIFE, Move, Spot, Table};
use super::tabulate::{Exchanges, Sites, tabulate};
use crate::gamebook::engine::program::{SceneId, Target};
use crate::gamebook::engine::{Offer, State};
use crate::gamebook::solve::budget::{Budget, Spent};
use crate::gamebook::solve::liveness::Stage;
use crate::gamebook::solve::variables::Variables;

/// What a place takes beside its cells, in cells.
const PLACE_WORK: usize = 1_500;

pub(super) enum Body {
    Moves(Vec<Move>),
    /// The start of a fight, with the place that each way out of its arena leads to.
    Fight(u32, Vec<u32>),
}

pub(super) struct Place {
    pub stage: Stage,
    pub body: Body,
}

impl Place {
    pub(super) fn ends(&self) -> impl Iterator<Item = usize> {
        let (moves, ways) = match &self.body {
            Body::Moves(moves) => (&moves[..], &[][..]),
            Body::Fight(_, ways) => (&[][..], &ways[..]),
        };
        moves.iter().flat_map(|own| &own.ends).chain(ways).map(|&end| end as usize)
    }
}

#[derive(Default)]
pub(super) struct Chart {
    pub sites: Sites,
    pub places: Vec<Place>,
    pub ids: FxHashMap<Spot, u32>,
    pub recipes: Vec<Recipe>,
    recipe_ids: FxHashMap<Recipe, u32>,
    pub tables: Vec<Arc<Table>>,
    table_ids: FxHashMap<(u32, State), u32>,
    /// The time that went on making tables, which a finer sketch mostly does not need again.
    pub tabulating: Duration,
    pub arenas: Vec<Arena>,
    /// It does not go on from places that lack a key.
    pub is_pruned: bool,
    /// How many slabs an array has.
    pub lives: usize,
}

impl Chart {
    pub(super) fn cells(&self, stage: Stage) -> usize {
        self.lives * self.sites[&stage].layout.width
    }

    /// The cells that are solved for a place.
    pub(super) fn states(&self, place: &Place) -> usize {
        self.cells(place.stage)
            * match &place.body {
                Body::Fight(arena, _) => self.arenas[*arena as usize].nodes.len(),
                Body::Moves(moves) => (!moves.is_empty()).into(),
            }
    }

    pub(super) fn work(&self, place: &Place) -> usize {
        self.states(place) + PLACE_WORK
    }
}

/// Whether the player is in a fight, or has just been sent somewhere by one.
type Phase = (bool, Option<Target>);

/// The recipes at a stage, and all that they touch of what it keeps.
type Menu = (Rc<[u32]>, Variables);

pub(super) struct Charter<'a> {
    pub chart: Chart,
    survey: &'a Survey<'a>,
    budget: &'a Budget<'a>,
    /// The same party's chart in an earlier sketch, and whether that was of the same side.
    earlier: Option<(&'a Chart, bool)>,
    /// The work that solving the places may still take.
    allowance: usize,
    waiting: VecDeque<Spot>,

    menus: FxHashMap<(Stage, Phase), Menu>,
    arena_ids: FxHashMap<State, u32>,
    exchanges: Exchanges,
}

impl<'a> Charter<'a> {
    pub(super) fn new(
        survey: &'a Survey<'a>,
        earlier: Option<(&'a Chart, bool)>,
        allowance: usize,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Spent> {
        let program = survey.program;
        let mut chart = Chart { lives: survey.top(program.life) as usize + 1, ..Chart::default() };
        let making = (0..program.making.len() as u16).map(Stage::Making);
        for stage in making.chain((0..program.scenes.len() as SceneId).map(Stage::Scene)) {
            chart.sites.extend(survey.site(stage, budget)?.map(|site| (stage, site)));
        }
        let (waiting, menus, arena_ids, exchanges) = Default::default();
        Ok(Self { chart, survey, budget, earlier, allowance, waiting, menus, arena_ids, exchanges })
    }

    /// Finds or makes the place of a spot.
    pub(super) fn place(&mut self, mut spot: Spot) -> Result<u32, Spent> {
        self.chart.sites.get(&Stage::of(&spot.0)).ok_or(Spent)?.kept.keep(&mut spot.0);
        if let Some(&id) = self.chart.ids.get(&spot) {
            return Ok(id);
        }
        let own = size_of_val(&*spot.0.values)
            + size_of_val(&*spot.0.flags)
            + size_of_val(&*spot.0.noted);
        self.budget.claim(3 * size_of::<Spot>() + own + 256)?;
        let id = self.chart.ids.len() as u32;
        self.waiting.push_back(spot.clone());
        self.chart.ids.insert(spot, id);
        Ok(id)
    }

    pub(super) fn explore(mut self) -> Result<Chart, Spent> {
        while let Some((state, leaving)) = self.waiting.pop_front() {
            self.budget.check()?;
            let stage = Stage::of(&state);
            let kept = &self.chart.sites[&stage].kept;
            let is_too_late =
                self.survey.prospect.keys.lacked(&state).any(|key| kept.has_flag(key));
            self.chart.is_pruned |= is_too_late;
            let body = if is_too_late {
                Body::Moves(Vec::new())
            } else if state.battle.is_some() {
                self.fight(&state)?
            } else {
                let (recipes, _) = self.menu(stage, (false, leaving));
                Body::Moves(self.moves(&state, recipes.iter().copied(), Self::place)?)
            };
            let place = Place { stage, body };
            self.allowance = self.allowance.checked_sub(self.chart.work(&place)).ok_or(Spent)?;
            self.chart.places.push(place);
        }
        Ok(self.chart)
    }

    fn menu(&mut self, stage: Stage, phase: Phase) -> Menu {
        let Self { chart, survey, menus, .. } = self;
        let make = || {
            let site = &chart.sites[&stage];
            let recipes = match (stage, phase) {
                (Stage::Scene(scene), (_, Some(target))) => {
                    vec![survey.leaving(scene, site, target)]
                }
                _ => survey.recipes(stage, site, phase.0),
            };
            let mut kept = Variables::none(survey.program);
            recipes.iter().for_each(|recipe| kept.add(&recipe.kept));
            let id = |recipe| {
                *chart.recipe_ids.entry(recipe).or_insert_with_key(|recipe| {
                    chart.recipes.push(recipe.clone());
                    chart.recipes.len() as u32 - 1
                })
            };
            (recipes.into_iter().map(id).collect(), kept)
        };
        menus.entry((stage, phase)).or_insert_with(make).clone()
    }

    /// Foes with more life than the step can take are alike, and share a table.
    fn table(&mut self, id: u32, state: &State) -> Result<u32, Spent> {
        let (recipe, mut from) = (&self.chart.recipes[id as usize], state.clone());
        recipe.kept.keep(&mut from);
        from.battle.take_if(|_| recipe.stage.is_none());
        let Some(real) =
            from.battle.as_ref().filter(|_| !recipe.weighs_foes).map(|own| own.foes.clone())
        else {
            return self.table_from(id, from);
        };
        from.battle
            .iter_mut()
            .flat_map(|own| &mut own.foes)
            .filter(|life| **life > 0)
            .for_each(|life| *life = AMPLE_LIFE);
        let ample = self.table_from(id, from.clone())?;
        let lives = from
            .battle
            .iter_mut()
            .flat_map(|own| &mut own.foes)
            .zip(real)
            .zip(&self.chart.tables[ample as usize].deepest);
        let low = lives
            .filter(|((_, real), deepest)| (1..=**deepest).contains(real))
            .map(|((life, real), _)| *life = real)
            .count();
        if low == 0 { Ok(ample) } else { self.table_from(id, from) }
    }

    fn table_from(&mut self, id: u32, mut from: State) -> Result<u32, Spent> {
        let (recipe, scene) = (&self.chart.recipes[id as usize], from.scene);
        from.scene = if recipe.stage.is_some() { scene } else { 0 };
        let key = (id, from);
        if let Some(&table) = self.chart.table_ids.get(&key) {
            return Ok(table);
        }
        let table = match self.reusable(recipe, &key.1) {
            Some(table) => self.budget.claim(table.bytes()).map(|()| table)?,
            None => {
                let (from, started) = (State { scene, ..key.1.clone() }, Instant::now());
                let table = tabulate(
                    self.survey,
                    &self.chart.sites,
                    recipe,
                    &from,
                    &mut self.exchanges,
                    self.budget,
                )?;
                self.chart.tabulating += started.elapsed();
                table.into()
            }
        };
        self.chart.tables.push(table);
        let table = self.chart.tables.len() as u32 - 1;
        self.chart.table_ids.insert(key, table);
        Ok(table)
    }

    /// The earlier chart's table, if nothing that it depends on has changed.
    fn reusable(&self, recipe: &Recipe, from: &State) -> Option<Arc<Table>> {
        let (earlier, is_same_side) = self.earlier?;
        let table = &earlier.tables
            [*earlier.table_ids.get(&(*earlier.recipe_ids.get(recipe)?, from.clone()))? as usize];
        let is_unchanged = |(next, _): &Spot| {
            let [old, new] = [earlier, &self.chart].map(|chart| {
                chart
                    .sites
                    .get(&Stage::of(next))
                    .map(|site| (&site.layout, site.kept.clone().within(&recipe.touched)))
            });
            recipe.stage.is_none() || old == new
        };
        // A wary sketch shuns some links, so it needs its own tables for them.
        let is_link = matches!(recipe.act, Act::Take(Offer::Link(_)));
        let is_impartial =
            recipe.doubts.iter().all(|own| own.values(from).count() == 1) && !table.overflows;
        ((is_same_side || is_impartial && !is_link) && table.exits.iter().all(is_unchanged))
            .then(|| table.clone())
    }

    /// The moves that are on offer, with their ends as `resolve` numbers them.
    fn moves(
        &mut self,
        state: &State,
        recipes: impl Iterator<Item = u32>,
        mut resolve: impl FnMut(&mut Self, Spot) -> Result<u32, Spent>,
    ) -> Result<Vec<Move>, Spent> {
        let mut moves = Vec::new();
        for recipe in recipes {
            let (table, mut ends) = (self.table(recipe, state)?, SmallVec::new());
            for exit in 0..self.chart.tables[table as usize].exits.len() {
                let (own, mut spot) = (
                    &self.chart.recipes[recipe as usize],
                    self.chart.tables[table as usize].exits[exit].clone(),
                );
                own.touched.fill(&mut spot.0, state);
                if own.stage.is_none() {
                    (spot.0.scene, spot.0.battle) = (state.scene, state.battle.clone());
                }
                for (battle, before) in spot.0.battle.iter_mut().zip(&state.battle) {
                    let lives = battle
                        .foes
                        .iter_mut()
                        .zip(&before.foes)
                        .filter(|(life, _)| **life > AMPLE_LIFE / 2);
                    lives.for_each(|(life, before)| *life += before - AMPLE_LIFE);
                }
                ends.push(resolve(self, spot)?);
            }
            moves.extend(self.chart.tables[table as usize].is_offered.then_some(Move {
                recipe,
                table,
                ends,
            }));
        }
        moves.shrink_to_fit();
        self.budget.claim(size_of_val(&*moves))?;
        Ok(moves)
    }

    fn fight(&mut self, state: &State) -> Result<Body, Spent> {
        let (recipes, kept) = self.menu(Stage::of(state), (true, None));
        // What a foe kept from earlier fights is in its life now, and counts again only on leaving.
        let (program, mut inner, mut first) = (self.survey.program, kept.clone(), state.clone());
        let wounds = || {
            program.fight(state).into_iter().flat_map(|own| &own.foes).filter_map(|foe| foe.wounds)
        };
        wounds().for_each(|slot| inner.set_depth(program, slot, 0));
        inner.keep(&mut first);
        let id = match self.arena_ids.get(&first) {
            Some(&id) => id,
            None => {
                let arena = self.arena(first.clone(), &recipes, inner)?;
                self.chart.arenas.push(arena);
                *self.arena_ids.entry(first).or_insert(self.chart.arenas.len() as u32 - 1)
            }
        };
        let ways = self.chart.arenas[id as usize].ways.clone();
        let ends = ways.into_iter().map(|mut spot| {
            kept.fill(&mut spot.0, state);
            wounds()
                .for_each(|slot| spot.0.set_value(slot, spot.0.value(slot).max(state.value(slot))));
            self.place(spot)
        });
        Ok(Body::Fight(id, ends.collect::<Result<_, _>>()?))
    }

    fn arena(&mut self, first: State, recipes: &[u32], kept: Variables) -> Result<Arena, Spent> {
        let (mut states, mut ways) = (vec![first.clone()], Vec::<Spot>::new());
        let (mut ids, mut nodes) = (FxHashMap::from_iter([(first, 0)]), Vec::new());
        while let Some(state) = states.get(nodes.len()).cloned() {
            self.budget.check().and(self.budget.claim(3 * size_of::<State>()))?;
            let battle = state.battle.clone().unwrap_or_default();
            let (is_dying, has_chance) =
                (battle.dying.is_some(), battle.struck.is_some() || battle.hurt);
            // A wary player finishes one foe before the next, which leaves far fewer points to solve.
            let fight = self
                .survey
                .program
                .fight(&state)
                .filter(|own| own.together && self.survey.reading.side == Side::Wary);
            let begun = fight.filter(|own| own.foes.len() > 2).and_then(|own| {
                own.foes
                    .iter()
                    .zip(&battle.foes)
                    .position(|(foe, life)| (1..foe.life).contains(life))
            });
            // Most steps end the chance to use Luck, so one table of each serves after a pass.
            let suits = |recipe: &u32| match self.chart.recipes[*recipe as usize].act {
                Act::Take(Offer::LuckToShield) => battle.hurt || is_dying,
                Act::Take(Offer::Succumb) => is_dying,
                Act::Take(Offer::LuckToWound) => battle.struck.is_some() && !is_dying,
                Act::Pass => has_chance && !is_dying,
                Act::Take(Offer::Attack(foe)) if begun.is_some_and(|own| own != foe as usize) => {
                    false
                }
                Act::Take(Offer::Attack(_) | Offer::AtWill(_) | Offer::Tactic(_)) => {
                    !has_chance && !is_dying
                }
                _ => true,
            };
            let suitable: Vec<_> = recipes.iter().copied().filter(suits).collect();
            let moves = self.moves(&state, suitable.into_iter(), |_, spot| {
                if spot.1.is_none() && spot.0.battle.is_some() {
                    return Ok(*ids.entry(spot.0).or_insert_with_key(|own| {
                        states.push(own.clone());
                        states.len() as u32 - 1
                    }));
                }
                let way = ways.iter().position(|own| *own == spot).unwrap_or_else(|| {
                    ways.push(spot);
                    ways.len() - 1
                });
                Ok(Arena::way(way))
            })?;
            nodes.push(Node { moves, is_dying, is_late: battle.hurt || is_dying });
        }
        self.exchanges.clear();
        Ok(Arena::new(nodes, ids, ways, kept, &self.chart.tables))
    }
}
