//! One party's sketch once it is solved, and what it tells a player of the real game.

use std::sync::OnceLock;
use std::time::Duration;

use super::Side;
use super::arena::{Ground, Solved};
use super::chart::{Body, Chart, Charter};
use super::site::{Act, Reading, Recipe, Survey};
use super::table::Move;
use super::values::{Advice, Patience, values};
use crate::gamebook::engine::program::{Program, SceneId, Slot};
use crate::gamebook::engine::{Offer, State};
use crate::gamebook::solve::budget::{Budget, Spent};
use crate::gamebook::solve::liveness::Stage;
use crate::gamebook::solve::openings::{Opening, Party};
use crate::gamebook::solve::prospect::Prospect;

use crate::play::Outcome;

pub(crate) struct Guide {
    pub party: Party,
    /// Its share of the sketch's chance to win.
    pub chance: f64,
    side: Side,
    chart: Chart,
    advice: Vec<Advice>,
    /// By place, the advice for each node of its fight. It is worked out when a player comes there.
    fights: Vec<OnceLock<Box<[Advice]>>>,
    ones: Vec<f64>,
    life: Slot,
    /// The chart's number for each step of making the character.
    steps: Vec<u16>,
    first_scenes: Vec<SceneId>,
}

/// Where a real state is in a sketch.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub place: u32,
    /// The point in the place's fight.
    node: Option<u32>,
    cell: u32,
}

impl Guide {
    pub(super) fn new(
        real: &Program,
        reading: &Reading,
        party: Party,
        openings: &[&Opening],
        (earlier, allowance): (Option<&Self>, usize),
        (patience, budget): (&Patience, &Budget),
    ) -> Result<Self, Spent> {
        let prospect = Prospect::new(real, &party, budget)?;
        let survey = Survey::new(reading, &prospect, &party);
        let (steps, mut charter) = (
            reading.rules.steps.clone(),
            Charter::new(
                &survey,
                earlier.map(|own| (&own.chart, own.side == reading.side)),
                allowance,
                budget,
            )?,
        );
        let (mut starts, mut weights, mut chance) = (Vec::new(), Vec::new(), 0.0);
        for Opening { state, chance: weight, .. } in openings {
            let is_beyond = real.statistics().any(|slot| state.value(slot) > survey.top(slot));
            if state.outcome != Outcome::Playing {
                chance += weight * f64::from(state.outcome == Outcome::Won);
            } else if is_beyond {
                return Err(Spent);
            } else {
                let own = renumbered(state, &steps);
                let layout = &charter.chart.sites.get(&Stage::of(&own)).ok_or(Spent)?.layout;
                let cell = own.value(real.life) as usize * layout.width + layout.cell(&own);
                starts.push((charter.place((own, None))? as usize, cell));
                weights.push(weight);
            }
        }
        let chart = charter.explore()?;
        let widest = chart.sites.values().map(|site| site.layout.width).max().unwrap_or(1);
        let ones = vec![1.0; widest * chart.lives];
        let (advice, chances) = values(&chart, reading.side, &starts, &ones, (patience, budget))?;
        chance += chances.iter().zip(weights).map(|(chance, weight)| chance * weight).sum::<f64>();
        let mut first_scenes: Vec<_> =
            openings.iter().flat_map(|own| own.fall.entered.iter().copied()).collect();
        first_scenes.sort_unstable();
        first_scenes.dedup();
        let fights = advice.iter().map(|_| OnceLock::new()).collect();
        Ok(Self {
            party,
            chance,
            side: reading.side,
            chart,
            advice,
            fights,
            ones,
            life: real.life,
            steps,
            first_scenes,
        })
    }

    /// Each place's scene, with the work of solving it.
    pub(crate) fn work(&self) -> impl Iterator<Item = (Option<SceneId>, usize)> {
        let scene = |stage| if let Stage::Scene(scene) = stage { Some(scene) } else { None };
        self.chart.places.iter().map(move |place| (scene(place.stage), self.chart.work(place)))
    }

    pub(super) fn states(&self) -> usize {
        self.chart.places.iter().map(|place| self.chart.states(place)).sum()
    }

    pub(super) fn tabulating(&self) -> Duration {
        self.chart.tabulating
    }

    /// Whether it leaves out some of what can happen.
    pub(super) fn is_partial(&self) -> bool {
        self.chart.is_pruned || self.chart.tables.iter().any(|table| table.overflows)
    }

    /// Marks, by scene, whether the sketch enters it and which of its links it offers.
    pub(super) fn mark(&self, seen: &mut [(bool, Vec<bool>)]) {
        let entered =
            self.chart.tables.iter().flat_map(|table| &table.entered).chain(&self.first_scenes);
        entered.for_each(|&scene| seen[scene as usize].0 = true);
        let outside =
            self.chart.places.iter().flat_map(|place| {
                if let Body::Moves(moves) = &place.body { &moves[..] } else { &[] }
            });
        let inside =
            self.chart.arenas.iter().flat_map(|arena| &arena.nodes).flat_map(|node| &node.moves);
        for recipe in outside.chain(inside).map(|own| &self.chart.recipes[own.recipe as usize]) {
            if let (Some(Stage::Scene(scene)), Act::Take(Offer::Link(link))) =
                (recipe.stage, recipe.act)
            {
                seen[scene as usize].1[link as usize] = true;
            }
        }
    }

    /// `fight` is the place at which the state's fight began, unless it has only just done so.
    pub(crate) fn locate(&self, state: &State, fight: Option<u32>) -> Option<Position> {
        let mut own = renumbered(state, &self.steps);
        let site = self.chart.sites.get(&Stage::of(&own))?;
        let life = (own.value(self.life) as usize).min(self.chart.lives - 1);
        let cell = (life * site.layout.width + site.layout.cell(&own)) as u32;
        if let Some(place) = fight.filter(|_| own.battle.is_some()) {
            let Body::Fight(arena, _) = self.chart.places[place as usize].body else { return None };
            let arena = &self.chart.arenas[arena as usize];
            arena.kept.keep(&mut own);
            // Luck can leave a foe with a life that a sketch without it never sees.
            let stronger = |foe: usize| {
                let mut own = own.clone();
                *own.battle.as_mut()?.foes.get_mut(foe).filter(|life| **life > 0)? += 1;
                arena.ids.get(&own)
            };
            let node = arena
                .ids
                .get(&own)
                .or_else(|| (0..own.battle.as_ref()?.foes.len()).find_map(stronger))?;
            return Some(Position { place, node: Some(*node), cell });
        }
        site.kept.keep(&mut own);
        let place = self.chart.ids.get(&(own, None))?;
        Some(Position { place: *place, node: None, cell })
    }

    /// The moves at a position with the advice on them. A fight's is there only while `budget` lasts.
    fn consult(&self, at: Position, budget: &Budget) -> Option<(&[Move], &Advice)> {
        match &self.chart.places[at.place as usize].body {
            Body::Moves(moves) => Some((moves, &self.advice[at.place as usize])),
            Body::Fight(arena, ways) => {
                let node = at.node.unwrap_or(0) as usize;
                let all = self.fights[at.place as usize].get_or_init(|| {
                    self.rehearse(at.place, *arena, ways, budget).unwrap_or_default()
                });
                Some((&self.chart.arenas[*arena as usize].nodes[node].moves, all.get(node)?))
            }
        }
    }

    fn rehearse(
        &self,
        place: u32,
        arena: u32,
        ways: &[u32],
        budget: &Budget,
    ) -> Result<Box<[Advice]>, Spent> {
        let (arena, stage) =
            (&self.chart.arenas[arena as usize], self.chart.places[place as usize].stage);
        let (cells, mut solved) = (self.chart.cells(stage), Solved::default());
        budget.claim(arena.nodes.len() * (cells * size_of::<u16>() + 64))?;
        let arrays: Vec<Vec<_>> = ways
            .iter()
            .map(|&way| (0..cells).map(|cell| self.advice[way as usize].chance(cell)).collect())
            .collect();
        let ground = Ground {
            tables: &self.chart.tables,
            side: self.side,
            lives: self.chart.lives,
            width: cells / self.chart.lives,
            ones: &self.ones,
        };
        arena.solve(
            &ground,
            &arrays.iter().map(Vec::as_slice).collect::<Vec<_>>(),
            &mut solved,
            budget,
        )?;
        let arrays = solved.values.chunks(cells).zip(solved.choices.chunks(cells));
        arrays
            .zip(&arena.nodes)
            .map(|((values, choices), node)| {
                Advice::new(values, choices.to_vec(), node.moves.len())
            })
            .collect()
    }

    /// Forgets the fights that were worked out for players.
    pub(crate) fn forget_fights(&mut self) {
        self.fights.iter_mut().for_each(|own| _ = own.take());
    }

    /// The best chance of any character at the place, to which its chances are rounded.
    pub(crate) fn best_at(&self, at: Position) -> f64 {
        self.advice[at.place as usize].best
    }

    pub(crate) fn chance_at(&self, at: Position, budget: &Budget) -> Option<f64> {
        let advice = if at.node.is_some() {
            self.consult(at, budget)?.1
        } else {
            &self.advice[at.place as usize]
        };
        Some(advice.chance(at.cell as usize))
    }

    /// The best step, and whether the sketch is in doubt about any step there.
    pub(crate) fn plan(&self, mut at: Position, budget: &Budget) -> Option<(&Recipe, bool)> {
        loop {
            let (moves, advice) = self.consult(at, budget)?;
            let (best, recipe) = (&moves[advice.choice(at.cell as usize)?], |own: &Move| {
                &self.chart.recipes[own.recipe as usize]
            });
            if recipe(best).act != Act::Pass {
                return Some((recipe(best), moves.iter().any(|own| !recipe(own).is_nearly_sure())));
            }
            at.node = Some(*best.ends.first()?);
        }
    }
}

fn renumbered(state: &State, steps: &[u16]) -> State {
    let mut own = state.clone();
    own.making.iter_mut().for_each(|(step, _)| *step = steps[usize::from(*step)]);
    own
}
