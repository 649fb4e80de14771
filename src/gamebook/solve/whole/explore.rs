//! Finding every place, with a span that holds all the sheets that a player can have there.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::statistics::{Axes, Sheet, Span, Splitter};
use super::table::{End, Exit, Image, Table};
use crate::gamebook::engine::{Battle, Offer, State};
use crate::gamebook::solve::budget::{Budget, Spent};
use crate::gamebook::solve::liveness::Stage;
use crate::gamebook::solve::openings::Opening;
use crate::gamebook::solve::policy::Policy;
use crate::gamebook::solve::variables::Variables;

/// A scene with more places than this most likely has a counter that can grow for ever.
const MOST_PLACES: usize = 50_000;
/// How many places in mid-fight, and rows that raise a base, go with each place in a scene.
const WIDTH_FACTOR: usize = 64;

/// An opening, split as every state is.
pub(crate) struct Start<'a> {
    pub opening: &'a Opening,
    pub exit: Exit,
    pub sheet: Sheet,
}

impl<'a> Start<'a> {
    pub(crate) fn new(splitter: &Splitter, opening: &'a Opening) -> Self {
        let (exit, sheet) = Exit::new(splitter, opening.state.clone(), &opening.fall);
        Self { opening, exit, sheet }
    }
}

/// A stage of the game, and a point in its fight.
pub(crate) type Site = (Stage, Option<Battle>);

pub(crate) fn site_of(state: &State) -> Site {
    (Stage::of(state), state.battle.clone())
}

pub(crate) struct Place {
    pub state: State,
    /// Places in one scene and at one point of its fight share a site, and so a layout.
    pub site: usize,
    pub span: Span,
    pub moves: Vec<Move>,
    /// Whether a player can be here on entering the scene.
    pub is_arrival: bool,
    is_queued: bool,
}

pub(crate) struct Move {
    pub table: usize,
    /// The table's exits that are taken from this place, and where they lead.
    pub ends: SmallVec<[(usize, End<usize>); 3]>,
}

#[derive(Default)]
pub(crate) struct Survey {
    pub places: Vec<Place>,
    pub place_ids: FxHashMap<State, usize>,
    pub sites: FxHashMap<Site, usize>,
    /// Each with its site.
    pub tables: Vec<(Table, usize)>,
    pub axes: Axes,
    /// Where each opening leads.
    pub starts: Vec<End<usize>>,
    /// The places have at least so many, and their policy is claimed from the budget.
    pub claimed_cells: usize,
}

/// What can be done at a place, each with the variables that it touches.
type Steps = Vec<(Offer, Variables)>;

struct Explorer<'a> {
    survey: Survey,
    splitter: &'a Splitter<'a>,
    budget: &'a Budget<'a>,
    table_ids: FxHashMap<(State, Offer), usize>,
    steps: FxHashMap<Stage, Steps>,
    images: FxHashMap<(usize, Span), Image>,
    /// By scene, the places outside a fight's later rounds and those inside.
    counts: Vec<[usize; 2]>,
    /// Earlier scenes go first, so that most places are expanded once.
    ranks: Vec<usize>,
    queue: BTreeSet<(usize, usize, usize)>,
    tickets: usize,
}

pub(crate) fn explore(
    splitter: &Splitter,
    openings: &[Start],
    budget: &Budget,
) -> Result<Survey, Spent> {
    let outline = &splitter.program.outline;
    let mut ranks = vec![0; outline.names().len()];
    for (rank, scenes) in outline.graph.components().iter().rev().enumerate() {
        scenes.iter().for_each(|&scene| ranks[scene] = rank);
    }
    let (survey, table_ids, steps, images, queue) = Default::default();
    let counts = vec![[0; 2]; ranks.len()];
    let mut explorer = Explorer {
        survey,
        splitter,
        budget,
        table_ids,
        steps,
        images,
        counts,
        ranks,
        queue,
        tickets: 0,
    };
    for opening in openings {
        budget.check()?;
        let span = opening.sheet.iter().map(|&pair| explorer.survey.axes.add([pair])).collect();
        let end = explorer.resolve(opening.exit.end.clone(), true, &span)?;
        explorer.widen(&end, &span);
        explorer.survey.starts.push(end);
    }
    while let Some((.., place)) = explorer.queue.pop_first() {
        budget.check()?;
        explorer.expand(place)?;
        budget.claim(std::mem::take(&mut explorer.survey.axes.new_bytes))?;
    }
    for place in &mut explorer.survey.places {
        place.moves.retain(|it| it.ends.iter().any(|(_, end)| *end != End::Withheld));
    }
    Ok(explorer.survey)
}

impl Explorer<'_> {
    /// Finds or makes the place that an exit leads to.
    fn resolve(
        &mut self,
        end: End<State>,
        is_arrival: bool,
        span: &Span,
    ) -> Result<End<usize>, Spent> {
        let state = match end {
            End::Place(state) => state,
            End::Over(outcome, scene) => return Ok(End::Over(outcome, scene)),
            End::Withheld => return Ok(End::Withheld),
            End::Unknown => return Ok(End::Unknown),
        };
        if let Some(&id) = self.survey.place_ids.get(&state) {
            self.survey.places[id].is_arrival |= is_arrival;
            return Ok(End::Place(id));
        }
        let in_fight = !is_arrival && state.battle.is_some();
        let count = &mut self.counts[state.scene as usize][usize::from(in_fight)];
        *count += 1;
        if *count > MOST_PLACES * if in_fight { WIDTH_FACTOR } else { 1 } {
            return Err(Spent);
        }
        self.budget.claim(4 * size_of::<Place>() + 2 * size_of_val(&*state.noted))?;
        let lengths = span.iter().map(|&axis| self.survey.axes.get(axis).len());
        let cells = lengths.fold(1, usize::saturating_mul);
        Policy::claim(cells, self.budget)?;
        self.survey.claimed_cells += cells;
        let Survey { places, place_ids, sites, .. } = &mut self.survey;
        let (id, next_site) = (places.len(), sites.len());
        let site = *sites.entry(site_of(&state)).or_insert(next_site);
        place_ids.insert(state.clone(), id);
        places.push(Place {
            state,
            site,
            span: span.clone(),
            moves: Vec::new(),
            is_arrival,
            is_queued: false,
        });
        self.enqueue(id);
        Ok(End::Place(id))
    }

    fn widen(&mut self, end: &End<usize>, span: &Span) {
        if let End::Place(id) = *end
            && self.survey.axes.widen(&mut self.survey.places[id].span, span)
        {
            self.enqueue(id);
        }
    }

    fn enqueue(&mut self, id: usize) {
        let place = &mut self.survey.places[id];
        if !std::mem::replace(&mut place.is_queued, true) {
            self.tickets += 1;
            self.queue.insert((self.ranks[place.state.scene as usize], self.tickets, id));
        }
    }

    /// A move, with no ends yet, for all that the place might offer.
    fn moves(&mut self, id: usize) -> Result<Vec<Move>, Spent> {
        let raises = MOST_PLACES * WIDTH_FACTOR;
        let (place, tables) = (&self.survey.places[id], &mut self.survey.tables);
        let (stage, touched, known) =
            (Stage::of(&place.state), &self.splitter.touched, tables.len());
        let steps = self.steps.entry(stage).or_insert_with(|| {
            touched
                .offers(stage)
                .into_iter()
                .map(|offer| (offer, touched.step(stage, offer)))
                .collect()
        });
        let to_move = |(offer, facts): &(Offer, Variables)| {
            let mut from = place.state.clone();
            facts.keep(&mut from);
            let table = *self.table_ids.entry((from, *offer)).or_insert_with_key(|(from, _)| {
                let table = Table::new(self.splitter, from.clone(), *offer, facts.clone(), raises);
                tables.push((table, place.site));
                tables.len() - 1
            });
            Move { table, ends: SmallVec::new() }
        };
        let moves: Vec<_> = steps.iter().map(to_move).collect();
        self.budget.claim(size_of_val(&*moves) + 3 * size_of_val(&tables[known..]))?;
        Ok(moves)
    }

    fn image(&mut self, table: usize, span: &Span) -> Result<Image, Spent> {
        let (axes, (own, _)) = (&mut self.survey.axes, &mut self.survey.tables[table]);
        let seen = |(axis, &id)| {
            if own.touches(axis) { id } else { axes.mask(id, [false; 2]) }
        };
        let key = (table, span.iter().enumerate().map(seen).collect());
        if let Some(image) = self.images.get(&key) {
            return Ok(image.clone());
        }
        let image = own.image(&key.1, axes, self.splitter, self.budget)?;
        self.budget.claim(size_of_val(&*image) + 128)?;
        self.images.insert(key, image.clone());
        Ok(image)
    }

    fn expand(&mut self, id: usize) -> Result<(), Spent> {
        let place = &mut self.survey.places[id];
        place.is_queued = false;
        let (span, mut moves) = (place.span.clone(), std::mem::take(&mut place.moves));
        if moves.is_empty() {
            moves = self.moves(id)?;
        }
        for Move { table: table_id, ends } in &mut moves {
            for (exit, image) in &*self.image(*table_id, &span)? {
                let (table, axes) = (&self.survey.tables[*table_id].0, &mut self.survey.axes);
                let (own, kept) = &table.exits[*exit];
                let axis = |(axis, &kept)| {
                    if table.touches(axis) { image[axis] } else { axes.mask(span[axis], kept) }
                };
                let after: Span = kept.iter().enumerate().map(axis).collect();
                let end = if let Some((_, end)) = ends.iter().find(|(known, _)| known == exit) {
                    end.clone()
                } else {
                    let mut end = own.end.clone();
                    if let End::Place(next) = &mut end {
                        table.facts.fill(next, &self.survey.places[id].state);
                        self.splitter.split(next);
                    }
                    let end = self.resolve(end, !own.entered.is_empty(), &after)?;
                    ends.push((*exit, end.clone()));
                    end
                };
                self.widen(&end, &after);
            }
        }
        self.survey.places[id].moves = moves;
        Ok(())
    }
}
