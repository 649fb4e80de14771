//! What any play at all can come to.

use super::needed::Passes;
use super::space::{Space, Way};
use super::table::{End, Exit};
use crate::gamebook::engine::Offer;
use crate::gamebook::solve::budget::{Budget, Spent};
use crate::gamebook::solve::policy::Policy;
use crate::gamebook::solve::solution::SceneOdds;
use crate::play::Outcome;

pub(crate) struct Reach<'a> {
    /// Without visits or deaths. The chance is the mean over the states that arrive.
    pub scenes: Vec<SceneOdds>,
    pub states: usize,
    /// The steps that some play takes.
    pub passes: Passes<'a>,
    /// Whether it saw every cell that can be reached.
    pub is_finished: bool,
    pub met_unknown: bool,
}

struct Flood<'a> {
    space: &'a Space<'a>,
    policies: &'a [Policy],
    budget: &'a Budget<'a>,
    found: Reach<'a>,
    /// By place, 1 in each cell that is reached.
    marks: Vec<Vec<u8>>,
    stale: Vec<bool>,
    /// By scene, the states that arrive and the sum of their chances.
    arrivals: Vec<(f64, f64)>,
}

pub(crate) fn reach<'a>(
    space: &'a Space,
    policies: &'a [Policy],
    scenes: Vec<SceneOdds>,
    budget: &'a Budget,
) -> Reach<'a> {
    let places = space.graph.len();
    let mut flood = Flood {
        space,
        policies,
        budget,
        marks: vec![Vec::new(); places],
        stale: vec![false; places],
        arrivals: vec![(0.0, 0.0); scenes.len()],
        found: Reach {
            scenes,
            states: 0,
            passes: Passes::new(),
            is_finished: false,
            met_unknown: false,
        },
    };
    flood.found.is_finished = flood.run().is_ok();
    for (scene, (count, sum)) in flood.found.scenes.iter_mut().zip(flood.arrivals) {
        scene.chance = (count > 0.0).then(|| sum / count);
        scene.can_win |= sum > 0.0;
    }
    flood.found
}

fn count(marks: &[u8]) -> usize {
    let part = |part: &[u8]| usize::from(part.iter().sum::<u8>());
    marks.chunks(192).map(part).sum()
}

impl<'a> Flood<'a> {
    fn run(&mut self) -> Result<(), Spent> {
        let space = self.space;
        for (opening, end, cell) in space.starts() {
            let mut chance = 0.0;
            if let Some(place) = end.place() {
                self.marks_of(place)?[cell] = 1;
                self.stale[place] = true;
                chance = self.policies[place].chance(cell);
            }
            self.take(None, &opening.exit, end, (1.0, chance));
        }
        for group in space.levels.iter().flatten() {
            while group.iter().any(|&place| self.stale[place]) {
                for &place in group {
                    if std::mem::take(&mut self.stale[place]) {
                        self.spread(place)?;
                    }
                }
            }
            for &place in group {
                self.budget.check()?;
                let mut marks = std::mem::take(&mut self.marks[place]);
                if !marks.is_empty() {
                    self.record(place, &marks);
                }
                self.budget.free(&mut marks);
            }
        }
        Ok(())
    }

    fn marks_of(&mut self, place: usize) -> Result<&mut [u8], Spent> {
        if self.marks[place].is_empty() {
            self.marks[place] = self.budget.array(self.space.layout(place).cells)?;
        }
        Ok(&mut self.marks[place])
    }

    /// Marks all that a place's marked cells lead to.
    fn spread(&mut self, place: usize) -> Result<(), Spent> {
        self.budget.check()?;
        let (space, layout) = (self.space, self.space.layout(place));
        let mut own = vec![0; layout.slab_cells()];
        for slab in (0..layout.slabs()).rev() {
            own.copy_from_slice(
                &self.marks[place][slab * layout.slab_cells()..][..layout.slab_cells()],
            );
            if !own.contains(&1) {
                continue;
            }
            for way in space.moves(place).iter().flat_map(|it| space.ways(it)) {
                let Some(next) = way.end.place() else {
                    continue;
                };
                let (marks, mut new) = (self.marks_of(next)?, 0);
                way.passage.each_run(slab, |run, _| {
                    for (to, from) in
                        marks[run.to..][..run.len].iter_mut().zip(&own[run.from..][..run.len])
                    {
                        new |= from & !*to;
                        *to |= from;
                    }
                });
                self.stale[next] |= new != 0 && (next != place || way.passage.climbs);
            }
        }
        Ok(())
    }

    /// Notes all that follows from a place's final marks.
    fn record(&mut self, place: usize, marks: &[u8]) {
        let (space, scene) = (self.space, self.space.scene(place));
        let (states, chances) = (count(marks), self.policies[place].total(0, marks));
        self.found.states += states;
        self.found.scenes[scene].can_win |= chances > 0.0 && space.is_in_scene(place);
        self.found.scenes[scene].can_stick |= self.can_stick(place, marks);
        if space.survey.places[place].is_arrival && space.is_in_scene(place) {
            self.arrivals[scene].0 += states as f64;
            self.arrivals[scene].1 += chances;
        }
        for of in space.moves(place) {
            for way in space.ways(of).filter(|way| *way.end != End::Withheld) {
                let arrivals = self.measure(place, &way, marks);
                if arrivals.0 > 0.0 {
                    self.take(Some(place), way.exit, way.end, arrivals);
                    if let Offer::Link(link) = space.offer(of) {
                        self.found.scenes[scene].offered[link as usize] = true;
                    }
                }
            }
        }
    }

    /// How many marked cells take a way, and the sum of their chances afterwards. Unless the way
    /// passes through a scene without stopping, it is enough to find that some do.
    fn measure(&self, place: usize, way: &Way, marks: &[u8]) -> (f64, f64) {
        let passes = way.end.place().filter(|_| way.exit.entered.len() > 1);
        let (mut states, mut chances) = (0, 0.0);
        for (slab, own) in marks.chunks(self.space.layout(place).slab_cells()).enumerate() {
            way.passage.each_run(slab, |run, _| {
                let own = &own[run.from..][..run.len];
                states += count(own);
                chances += passes.map_or(0.0, |next| self.policies[next].total(run.to, own));
            });
            if states > 0 && passes.is_none() {
                break;
            }
        }
        (states as f64, chances)
    }

    fn take(
        &mut self,
        from: Option<usize>,
        exit: &'a Exit,
        end: &'a End<usize>,
        (states, mut chances): (f64, f64),
    ) {
        self.found.passes.push((from, exit, end));
        match *end {
            End::Over(Outcome::Won, scene) => {
                let is_there = !exit.entered.is_empty()
                    || from.is_some_and(|from| self.space.is_in_scene(from));
                self.found.scenes[scene as usize].can_win |= is_there;
                chances = states;
            }
            End::Over(Outcome::Stuck, scene) => self.found.scenes[scene as usize].can_stick = true,
            End::Unknown => self.found.met_unknown = true,
            _ => {}
        }
        let passed = exit.entered.len().saturating_sub(end.place().is_some().into());
        for (index, &scene) in exit.entered.iter().enumerate() {
            self.found.scenes[scene as usize].entered = true;
            if index < passed {
                self.arrivals[scene as usize].0 += states;
                self.arrivals[scene as usize].1 += chances;
            }
        }
    }

    fn can_stick(&self, place: usize, marks: &[u8]) -> bool {
        let (space, len) = (self.space, self.space.layout(place).slab_cells());
        let withheld = |of| space.ways(of).find(|way| *way.end == End::Withheld);
        let Some(ways) = space.moves(place).iter().map(withheld).collect::<Option<Vec<_>>>() else {
            return false;
        };
        marks.chunks(len).enumerate().any(|(slab, own)| {
            let mut counts = vec![0; len];
            for way in &ways {
                way.passage.each_run(slab, |run, _| {
                    counts[run.from..][..run.len].iter_mut().for_each(|count| *count += 1)
                });
            }
            own.iter().zip(counts).any(|(&mark, count)| mark == 1 && count == ways.len())
        })
    }
}
