//! What one step does in a sketch, for each guess at what the sketch does not know.

use std::ops::Range;

use smallvec::SmallVec;

use super::Side;
use crate::gamebook::engine::State;
use crate::gamebook::engine::program::{SceneId, Target};

/// A state without its statistics, and where a fight has sent the player, if it just has.
pub(super) type Spot = (State, Option<Target>);

/// A move must beat the best so far by this factor, so that loops settle.
pub(super) const BETTER: f64 = 1.0 + 1e-9;
/// A loop that needs more sweeps than this is too slow to follow.
pub(super) const MOST_SWEEPS: usize = 5_000;

/// Stands for any life that a step cannot use up, so that one table serves them all.
pub(super) const AMPLE_LIFE: i32 = 1 << 24;

/// The first exit of every table. It leads to an array of ones.
pub(super) const WON: usize = 0;

/// Neighbouring cells of a slab that lead to neighbouring cells.
pub(super) struct Band {
    pub exit: u16,
    /// What is added to life.
    pub shift: i32,
    pub from: u32,
    pub to: u32,
    /// Of the slabs that it leads to.
    pub width: u32,
    pub chances: Chances,
}

pub(super) enum Chances {
    Same(f64, u32),
    Each(Box<[f64]>),
}

/// What a step does from some slabs.
#[derive(Default)]
pub(super) struct Course {
    /// The bands of each guess. What loses the game has none.
    pub guesses: Vec<Vec<Band>>,
    /// With less life than this left, the player is dead.
    pub least_life: i32,
}

#[derive(Default)]
pub(super) struct Table {
    /// Those after `WON`, cut down to what the step touches.
    pub exits: Vec<Spot>,
    pub courses: Vec<Course>,
    /// By life.
    pub course_of: Vec<u16>,
    pub entered: Vec<SceneId>,
    /// By foe, the most life that the step takes from it.
    pub deepest: SmallVec<[i32; 4]>,
    pub is_offered: bool,
    /// Some band takes `WON`.
    pub wins: bool,
    /// It leads past what is followed, so it does not show all that can happen.
    pub overflows: bool,
}

/// A step from one place, or from one point of a fight.
pub(super) struct Move {
    pub recipe: u32,
    pub table: u32,
    /// Where each exit after `WON` leads.
    pub ends: SmallVec<[u32; 2]>,
}

/// Room to work in.
#[derive(Default)]
pub(super) struct Scratch {
    sums: Vec<f64>,
    guess: Vec<f64>,
}

impl Table {
    pub(super) fn bands(&self) -> impl Iterator<Item = &Band> {
        self.courses.iter().flat_map(|course| &course.guesses).flatten()
    }

    pub(super) fn bytes(&self) -> usize {
        let band = |own: &Band| {
            size_of::<Band>()
                + if let Chances::Each(all) = &own.chances { 16 + size_of_val(&**all) } else { 0 }
        };
        4 * size_of::<Self>()
            + 2 * size_of::<Spot>() * (self.exits.len() + 1)
            + self.bands().map(band).sum::<usize>()
            + 64 * self.courses.len()
    }

    /// The runs of lives that share a course.
    pub(super) fn stretches(&self) -> impl Iterator<Item = Range<usize>> {
        self.course_of
            .chunk_by(|a, b| a == b)
            .scan(0, |start, own| Some(std::mem::replace(start, *start + own.len())..*start))
    }

    /// What the step is worth from each cell of some slabs that share a course, unless that is
    /// nothing. `after` gives each exit's array, which is empty if it is all 0.
    #[inline(always)]
    pub(super) fn weigh<'a, 's>(
        &self,
        (lives, width): (Range<usize>, usize),
        side: Side,
        after: impl Fn(usize) -> &'a [f64],
        scratch: &'s mut Scratch,
    ) -> Option<&'s [f64]> {
        let course = &self.courses[usize::from(self.course_of[lives.start])];
        let ((first, others), len) = (course.guesses.split_first()?, lives.len() * width);
        if scratch.sums.len() < len {
            (scratch.sums, scratch.guess) = (vec![0.0; len], vec![0.0; len]);
        }
        let (sums, guess) = (&mut scratch.sums[..len], &mut scratch.guess[..len]);
        for (index, bands) in [first].into_iter().chain(others).enumerate() {
            let own = if index == 0 { &mut *sums } else { &mut *guess };
            own.fill(0.0);
            for band in bands {
                band.add(own, (lives.clone(), width), course.least_life, after(band.exit.into()));
            }
            let pairs = sums.iter_mut().zip(&*guess);
            match side {
                _ if index == 0 => {}
                Side::Hopeful => {
                    pairs.for_each(|(sum, &own)| *sum = if own > *sum { own } else { *sum })
                }
                Side::Wary => {
                    pairs.for_each(|(sum, &own)| *sum = if own < *sum { own } else { *sum })
                }
            }
        }
        Some(sums)
    }
}

impl Band {
    #[inline(always)]
    fn add(
        &self,
        sums: &mut [f64],
        (lives, width): (Range<usize>, usize),
        least_life: i32,
        after: &[f64],
    ) {
        for life in (lives.start as i32).max(least_life - self.shift)..lives.end as i32 {
            let start = (life + self.shift) as usize * self.width as usize + self.to as usize;
            let Some(values) = after.get(start..) else { return };
            let pairs = sums[(life as usize - lives.start) * width + self.from as usize..]
                .iter_mut()
                .zip(values);
            match self.chances {
                // Whole slabs follow each other without a gap.
                Chances::Same(chance, len) if len as usize == width && len == self.width => {
                    return pairs.for_each(|(sum, value)| *sum += chance * value);
                }
                Chances::Same(chance, len) => {
                    pairs.take(len as usize).for_each(|(sum, value)| *sum += chance * value)
                }
                Chances::Each(ref chances) => {
                    pairs.zip(chances).for_each(|((sum, value), chance)| *sum += chance * value)
                }
            }
        }
    }
}
