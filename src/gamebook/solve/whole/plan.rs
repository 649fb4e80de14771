//! A table turned into offsets between the arrays of two sites.

use super::statistics::{Layout, Sheet, mix};
use super::table::Table;
use crate::gamebook::solve::budget::{Budget, Spent};
use crate::gamebook::solve::tools::each_mixture;

/// Takes the statistics that a step touches to their new values.
#[derive(Clone, Copy)]
struct Hop {
    /// Within a slab.
    from: u32,
    to: u32,
    chance: f64,
}

/// Neighbouring cells that stay neighbours.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    /// Within a slab.
    pub from: usize,
    pub to: usize,
    pub len: usize,
}

/// All the ways from cell to cell through one exit.
#[derive(Default)]
pub(crate) struct Passage {
    hops: Vec<Hop>,
    /// Where each slab's hops end.
    ends: Vec<u32>,
    /// Carry along the statistics that the step leaves alone.
    runs: Vec<Run>,
    /// It stays on its site, and leads some cell to itself.
    pub idles: bool,
    /// It stays on its site, and leads some cell to another that has no less life.
    pub climbs: bool,
}

impl Passage {
    /// Visits the runs that start in a slab, each with its chance.
    #[inline(always)]
    pub(crate) fn each_run(&self, slab: usize, mut visit: impl FnMut(Run, f64)) {
        let first = slab.checked_sub(1).map_or(0, |before| self.ends[before]);
        for hop in &self.hops[first as usize..self.ends[slab] as usize] {
            let (from, to) = (hop.from as usize, hop.to as usize);
            // Spelling out the length of 1 lets the compiler drop the visitor's loop.
            if let [Run { len: 1, .. }, ..] = self.runs[..] {
                for run in &self.runs {
                    visit(Run { from: from + run.from, to: to + run.to, len: 1 }, hop.chance);
                }
            } else {
                for run in &self.runs {
                    visit(Run { from: from + run.from, to: to + run.to, len: run.len }, hop.chance);
                }
            }
        }
    }
}

/// A passage for each of the table's exits. `targets` has the layouts that they lead to.
///
/// A layout holds more sheets than any one place can have. What leads from those to nowhere is
/// left out.
pub(crate) fn plan(
    table: &Table,
    source: &Layout,
    targets: &[Option<&Layout>],
    budget: &Budget,
) -> Result<Vec<Passage>, Spent> {
    let (touched, untouched): (Vec<_>, Vec<_>) =
        (0..source.axes.len()).partition(|&axis| table.touches(axis));
    let mut passages: Vec<_> = targets.iter().map(|_| Passage::default()).collect();
    let lengths: Vec<_> = touched[1..].iter().map(|&axis| source.axes[axis].len()).collect();
    let mut sheet: Sheet = source.axes.iter().map(|axis| axis[0]).collect();
    for (slab, &life) in source.axes[0].iter().enumerate() {
        sheet[0] = life;
        let (slab_start, mut hops) = (slab * source.slab_cells(), 0);
        each_mixture(&lengths, |at| {
            let mut from = 0;
            for (&axis, &at) in touched[1..].iter().zip(at) {
                sheet[axis] = source.axes[axis][at];
                from += at * source.strides[axis];
            }
            for effect in table.row(&sheet) {
                let (passage, target) = (&mut passages[effect.exit], targets[effect.exit]);
                let to = target.map_or(Some(0), |target| {
                    let offset =
                        |&axis: &usize| target.offset(axis, table.after(effect, axis, sheet[axis]));
                    touched.iter().map(offset).sum()
                });
                let Some(to) = to else { continue };
                if target.is_some_and(|target| std::ptr::eq(target, source)) {
                    passage.idles |= to == slab_start + from;
                    passage.climbs |= to != slab_start + from && to >= slab_start;
                }
                passage.hops.push(Hop { from: from as u32, to: to as u32, chance: effect.chance });
                hops += 1;
            }
            Ok(())
        })?;
        budget.claim(hops * size_of::<Hop>() + passages.len() * size_of::<u32>())?;
        budget.check()?;
        for passage in &mut passages {
            passage.ends.push(passage.hops.len() as u32);
        }
    }
    for ((passage, target), (_, kept)) in passages.iter_mut().zip(targets).zip(&table.exits) {
        passage.hops.shrink_to_fit();
        let offset = |axis: usize, at: usize| match target {
            Some(target) => target.offset(axis, mix(kept[axis], source.axes[axis][at], [0; 2])),
            None => Some(at * source.strides[axis]),
        };
        passage.runs = runs(source, &untouched, offset, budget)?;
    }
    Ok(passages)
}

/// Either every run has a length of 1, or the first has not.
fn runs(
    source: &Layout,
    axes: &[usize],
    offset: impl Fn(usize, usize) -> Option<usize>,
    budget: &Budget,
) -> Result<Vec<Run>, Spent> {
    let lengths: Vec<_> = axes.iter().map(|&axis| source.axes[axis].len()).collect();
    let mut runs: Vec<Run> = Vec::new();
    each_mixture(&lengths, |at| {
        let positions = || axes.iter().zip(at);
        let from = positions().map(|(&axis, at)| at * source.strides[axis]).sum();
        let to: Option<usize> = positions().map(|(&axis, &at)| offset(axis, at)).sum();
        match (runs.last_mut(), to) {
            (Some(last), Some(to)) if (last.from + last.len, last.to + last.len) == (from, to) => {
                last.len += 1
            }
            (_, Some(to)) => {
                budget.claim(size_of::<Run>())?;
                runs.push(Run { from, to, len: 1 });
            }
            (_, None) => {}
        }
        Ok(())
    })?;
    if let Some(long) = runs.iter().position(|run| run.len > 1) {
        runs.swap(0, long);
    }
    runs.shrink_to_fit();
    Ok(runs)
}
