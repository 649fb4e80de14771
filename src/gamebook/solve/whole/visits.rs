//! Where the best play goes, and where it dies.

use super::space::Space;
use super::table::{End, Exit};
use crate::gamebook::solve::budget::{Budget, Spent};
use crate::gamebook::solve::policy::Policy;
use crate::gamebook::solve::solution::Traffic;
use crate::play::Outcome;

/// A loop is left once this share of what came into it is all that still goes round.
const REMNANT: f64 = 1e-10;
const MOST_ROUNDS: usize = 100_000;

struct Flow<'a> {
    space: &'a Space<'a>,
    policies: &'a [Policy],
    budget: &'a Budget<'a>,
    scenes: Vec<Traffic>,
    /// By place, the chance that has come to each cell and not yet moved on.
    waiting: Vec<Vec<f64>>,
    /// By place, the sum of those.
    totals: Vec<f64>,
}

/// By scene. If the budget runs out, later scenes are left with too little.
pub(crate) fn traffic(space: &Space, policies: &[Policy], budget: &Budget) -> Vec<Traffic> {
    let mut flow = Flow {
        space,
        policies,
        budget,
        scenes: vec![Traffic::default(); space.splitter.program.outline.names().len()],
        waiting: vec![Vec::new(); space.graph.len()],
        totals: vec![0.0; space.graph.len()],
    };
    match flow.run() {
        Ok(()) | Err(Spent) => flow.scenes,
    }
}

impl Flow<'_> {
    fn run(&mut self) -> Result<(), Spent> {
        let space = self.space;
        for (start, end, cell) in space.starts() {
            let mut wins = 0.0;
            if let Some(place) = end.place() {
                self.waiting_at(place)?[cell] += start.opening.chance;
                self.totals[place] += start.opening.chance;
                wins = start.opening.chance * self.policies[place].chance(cell);
            }
            self.tally(&start.exit, end, start.opening.chance, wins);
        }
        for group in space.levels.iter().flatten() {
            let within = |flow: &Self| group.iter().map(|&place| flow.totals[place]).sum::<f64>();
            let remnant = within(self) * REMNANT;
            for _ in 0..MOST_ROUNDS {
                if within(self) <= remnant {
                    break;
                }
                for &place in group {
                    if self.totals[place] > remnant / group.len() as f64 {
                        self.move_on(place)?;
                    }
                }
            }
            group.iter().for_each(|&place| self.budget.free(&mut self.waiting[place]));
        }
        Ok(())
    }

    fn waiting_at(&mut self, place: usize) -> Result<&mut [f64], Spent> {
        if self.waiting[place].is_empty() {
            self.waiting[place] = self.budget.array(self.space.layout(place).cells)?;
        }
        Ok(&mut self.waiting[place])
    }

    fn tally(&mut self, exit: &Exit, end: &End<usize>, visits: f64, mut wins: f64) {
        match *end {
            End::Over(Outcome::Won, _) => wins = visits,
            End::Over(Outcome::Dead, scene) => self.scenes[scene as usize].deaths += visits,
            _ => {}
        }
        for &scene in &exit.entered {
            self.scenes[scene as usize].visits += visits;
            self.scenes[scene as usize].wins += wins;
        }
    }

    /// Makes the best move from each cell, those with the most life first.
    fn move_on(&mut self, place: usize) -> Result<(), Spent> {
        self.budget.check()?;
        let (layout, moves) = (self.space.layout(place), self.space.moves(place).len());
        let (len, policy) = (layout.slab_cells(), &self.policies[place]);
        let (mut shares, mut is_made) = (vec![0.0; len * moves], vec![false; moves]);
        let mut leaving = vec![0.0; len];
        self.totals[place] = 0.0;
        for slab in (0..layout.slabs()).rev() {
            for (cell, waiting) in self.waiting[place][slab * len..][..len].iter_mut().enumerate() {
                if *waiting > 0.0
                    && let Some(choice) = policy.choice(slab * len + cell)
                {
                    (shares[choice * len + cell], is_made[choice]) = (*waiting, true);
                }
                *waiting = 0.0;
            }
            for (choice, shares) in shares.chunks_mut(len).enumerate() {
                if std::mem::take(&mut is_made[choice]) {
                    self.make(place, choice, slab, shares, &mut leaving)?;
                    shares.fill(0.0);
                }
            }
        }
        Ok(())
    }

    fn make(
        &mut self,
        place: usize,
        choice: usize,
        slab: usize,
        shares: &mut [f64],
        leaving: &mut [f64],
    ) -> Result<(), Spent> {
        let (space, policies, start) = (self.space, self.policies, slab * shares.len());
        let of = &space.moves(place)[choice];
        if space.leaving(place, of, slab, leaving) {
            shares
                .iter_mut()
                .zip(leaving)
                .for_each(|(share, chance)| *share /= chance.max(f64::MIN_POSITIVE));
        }
        for way in space.ways(of) {
            let (mut visits, mut wins, mut arriving) = (0.0, 0.0, 0.0);
            let next = way.end.place();
            let waiting = next.map(|next| self.waiting_at(next)).transpose()?.unwrap_or_default();
            way.passage.each_run(slab, |run, chance| {
                let shares = &shares[run.from..][..run.len];
                let moved = chance * shares.iter().sum::<f64>();
                visits += moved;
                let Some(next) = next.filter(|_| moved > 0.0) else {
                    return;
                };
                if !way.exit.entered.is_empty() {
                    wins += chance * policies[next].weigh(run.to, shares);
                }
                if next != place || run.to != start + run.from {
                    waiting[run.to..]
                        .iter_mut()
                        .zip(shares)
                        .for_each(|(sum, share)| *sum += chance * share);
                    // What goes to a lower slab of this place moves on in the same round.
                    arriving += if next != place || run.to >= start { moved } else { 0.0 };
                }
            });
            if let Some(next) = next {
                self.totals[next] += arriving;
            }
            self.tally(way.exit, way.end, visits, wins);
        }
        Ok(())
    }
}
