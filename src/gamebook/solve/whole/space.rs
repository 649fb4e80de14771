//! The whole game as arrays: a cell for each sheet in each place, and the order to visit them in.

use rayon::prelude::*;

use super::explore::{Move, Start, Survey, site_of};
use super::plan::{Passage, plan};
use super::statistics::{Layout, Span, Splitter};
use super::table::{End, Exit};
use crate::gamebook::engine::{Offer, State};
use crate::gamebook::solve::budget::{Budget, Spent};
use crate::gamebook::solve::policy::Policy;
use crate::gamebook::solve::tools::levels;
use crate::graph::Digraph;

pub(crate) struct Space<'a> {
    pub splitter: &'a Splitter<'a>,
    pub openings: &'a [Start<'a>],
    pub survey: Survey,
    /// Between places.
    pub graph: Digraph,
    /// Groups of places that all lead to each other. Each leads only to groups of later levels.
    pub levels: Vec<Vec<Vec<usize>>>,
    layouts: Vec<Layout>,
    /// By table, and then by exit.
    passages: Vec<Vec<Passage>>,
}

/// One way in which a move from a place can end.
pub(crate) struct Way<'a> {
    pub exit: &'a Exit,
    pub end: &'a End<usize>,
    pub passage: &'a Passage,
}

impl<'a> Space<'a> {
    pub(crate) fn new(
        splitter: &'a Splitter<'a>,
        openings: &'a [Start<'a>],
        mut survey: Survey,
        budget: &Budget,
    ) -> Result<Self, Spent> {
        let mut spans: Vec<Option<Span>> = vec![None; survey.sites.len()];
        for place in &survey.places {
            let span = spans[place.site].get_or_insert_with(|| place.span.clone());
            survey.axes.widen(span, &place.span);
        }
        let layouts = spans.iter().flatten().map(|span| Layout::new(span, &survey.axes));
        let layouts = layouts.collect::<Result<Vec<_>, _>>()?;
        let cells: usize = survey.places.iter().map(|place| layouts[place.site].cells).sum();
        Policy::claim(cells.saturating_sub(survey.claimed_cells), budget)?;

        let layout_after = |exit: &Exit| match &exit.end {
            End::Place(to) => survey.sites.get(&site_of(to)).map(|&site| &layouts[site]),
            _ => None,
        };
        let passages = survey.tables.par_iter().map(|(table, site)| {
            let targets: Vec<_> = table.exits.iter().map(|(exit, _)| layout_after(exit)).collect();
            plan(table, &layouts[*site], &targets, budget)
        });
        let passages = passages.collect::<Result<_, _>>()?;

        let edges = survey.places.iter().enumerate().flat_map(|(from, place)| {
            let ends = place.moves.iter().flat_map(|it| &it.ends);
            ends.filter_map(move |(_, end)| end.place().map(|to| (from, to)))
        });
        let graph = Digraph::new(survey.places.len(), edges);
        Ok(Self { splitter, openings, survey, levels: levels(&graph), graph, layouts, passages })
    }

    pub(crate) fn layout(&self, place: usize) -> &Layout {
        &self.layouts[self.survey.places[place].site]
    }

    pub(crate) fn scene(&self, place: usize) -> usize {
        self.survey.places[place].state.scene as usize
    }

    /// While the character is made, the player has not entered the place's scene yet.
    pub(crate) fn is_in_scene(&self, place: usize) -> bool {
        self.survey.places[place].state.making.is_none()
    }

    pub(crate) fn moves(&self, place: usize) -> &[Move] {
        &self.survey.places[place].moves
    }

    pub(crate) fn offer(&self, of: &Move) -> Offer {
        self.survey.tables[of.table].0.offer
    }

    pub(crate) fn ways<'s>(&'s self, of: &'s Move) -> impl Iterator<Item = Way<'s>> {
        let (exits, passages) = (&self.survey.tables[of.table].0.exits, &self.passages[of.table]);
        of.ends.iter().map(|(exit, end)| Way {
            exit: &exits[*exit].0,
            end,
            passage: &passages[*exit],
        })
    }

    /// Each opening, with where it ends and in which cell.
    pub(crate) fn starts(&self) -> impl Iterator<Item = (&Start<'a>, &End<usize>, usize)> {
        self.openings.iter().zip(&self.survey.starts).map(|(opening, end)| {
            let cell = end.place().and_then(|place| self.layout(place).cell(&opening.sheet));
            (opening, end, cell.unwrap_or(0))
        })
    }

    /// The place and cell of a state that is still playing.
    pub(crate) fn locate(&self, state: &State) -> Option<(usize, usize)> {
        let mut place = state.clone();
        let sheet = self.splitter.split(&mut place);
        let place = *self.survey.place_ids.get(&place)?;
        Some((place, self.layout(place).cell(&sheet)?))
    }

    pub(crate) fn has_unknowns(&self) -> bool {
        let moves = self.survey.places.iter().flat_map(|place| &place.moves);
        let ends = moves.flat_map(|it| &it.ends).map(|(_, end)| end);
        ends.chain(&self.survey.starts).any(|end| *end == End::Unknown)
    }

    /// If the move can leave a cell as it is, finds each cell's chance that it does not.
    pub(crate) fn leaving(
        &self,
        place: usize,
        of: &Move,
        slab: usize,
        chances: &mut [f64],
    ) -> bool {
        if !self.ways(of).any(|way| way.passage.idles && *way.end == End::Place(place)) {
            return false;
        }
        chances.fill(0.0);
        let start = slab * chances.len();
        for way in self.ways(of) {
            way.passage.each_run(slab, |run, chance| {
                if *way.end != End::Place(place) || run.to != start + run.from {
                    chances[run.from..][..run.len].iter_mut().for_each(|sum| *sum += chance);
                }
            });
        }
        true
    }
}
