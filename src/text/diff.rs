//! Which entries two versions of a list share.

use std::hash::Hash;

use rustc_hash::FxHashSet;
use similar::{Algorithm, DiffOp, capture_diff_slices};

/// An exact comparison takes time with the square of the number of differences.
const MOST_DIFFERENCES: usize = 1000;

/// The steps from `old` to `new`. When very many entries differ, as in the layout of a
/// shuffled book, all from the first difference to the last count as replaced.
pub(crate) fn diff<T: Ord + Hash>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    let is_mostly_new = || {
        let known: FxHashSet<_> = old.iter().collect();
        let mut added = new.iter().filter(|entry| !known.contains(entry));
        added.nth(MOST_DIFFERENCES).is_some()
    };
    if old.len().min(new.len()) <= MOST_DIFFERENCES || !is_mostly_new() {
        return capture_diff_slices(Algorithm::Myers, old, new);
    }
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let ends = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = ends.take_while(|(a, b)| a == b).count();
    let equal = |old_index, new_index, len| {
        (len > 0).then_some(DiffOp::Equal { old_index, new_index, len })
    };
    let replaced = DiffOp::Replace {
        old_index: head,
        old_len: old.len() - head - tail,
        new_index: head,
        new_len: new.len() - head - tail,
    };
    let last = equal(old.len() - tail, new.len() - tail, tail);
    [equal(0, 0, head), Some(replaced), last].into_iter().flatten().collect()
}
