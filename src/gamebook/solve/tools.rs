//! What the solvers of the whole game and of its sketches both do.

use smallvec::SmallVec;

use crate::graph::Digraph;

/// Calls `visit` with each mixture of positions along axes of these lengths, the last fastest.
pub(crate) fn each_mixture<E>(
    lengths: &[usize],
    mut visit: impl FnMut(&[usize]) -> Result<(), E>,
) -> Result<(), E> {
    let mut at: SmallVec<[usize; 4]> = lengths.iter().map(|_| 0).collect();
    if lengths.contains(&0) {
        return Ok(());
    }
    loop {
        visit(&at)?;
        let Some(axis) = (0..at.len()).rfind(|&axis| at[axis] + 1 < lengths[axis]) else {
            return Ok(());
        };
        at[axis] += 1;
        at[axis + 1..].fill(0);
    }
}

/// Groups of nodes that all lead to each other, in levels that lead only to later levels. Each
/// group is as early as it can go, so that few arrays are needed at any one time.
pub(crate) fn levels(graph: &Digraph) -> Vec<Vec<Vec<usize>>> {
    let mut depths = vec![0; graph.len()];
    let mut levels: Vec<Vec<_>> = Vec::new();
    for mut group in graph.components().into_iter().rev() {
        group.sort_unstable();
        let before = group.iter().flat_map(|&place| graph.predecessors(place));
        let level = before.map(|&from| depths[from]).max().unwrap_or(0);
        group.iter().for_each(|&place| depths[place] = level + 1);
        levels.resize_with(levels.len().max(level + 1), Vec::new);
        levels[level].push(group);
    }
    levels
}

/// Gives the move `number` each cell in which it beats the best so far by `factor`. Returns
/// whether there is any.
pub(crate) fn improve(
    values: &mut [f64],
    choices: &mut [u16],
    offered: &[f64],
    number: u16,
    factor: f64,
) -> bool {
    let mut gained = false;
    for ((value, choice), &offered) in values.iter_mut().zip(choices).zip(offered) {
        let is_better = offered > *value * factor;
        *value = std::hint::select_unpredictable(is_better, offered, *value);
        *choice = std::hint::select_unpredictable(is_better, number, *choice);
        gained |= is_better;
    }
    gained
}
