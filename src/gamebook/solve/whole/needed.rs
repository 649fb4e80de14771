//! The items that a player gains on every way to a win.

use fixedbitset::FixedBitSet;

use super::space::Space;
use super::table::{End, Exit};
use crate::gamebook::engine::program::Meaning;
use crate::play::Outcome;

/// Steps, each from a place or from the beginning, and in the order of the places' levels.
pub(crate) type Passes<'a> = Vec<(Option<usize>, &'a Exit, &'a End<usize>)>;

/// Anything unknown counts as a win, so that the list is never too long.
pub(crate) fn needed_items(space: &Space, passes: &Passes) -> Vec<String> {
    let (program, won) = (space.splitter.program, space.graph.len());
    // For each place, and last for winning, what every way there gains.
    let mut gains: Vec<Option<FixedBitSet>> = vec![None; won + 1];
    let nothing = FixedBitSet::with_capacity(program.flags.len());
    let mut is_changing = true;
    while std::mem::take(&mut is_changing) {
        for &(from, exit, end) in passes {
            let to = match end {
                End::Place(place) => *place,
                End::Over(Outcome::Won, _) | End::Unknown => won,
                End::Over(..) | End::Withheld => continue,
            };
            let Some(mut gained) = from.map_or(Some(nothing.clone()), |from| gains[from].clone())
            else {
                continue;
            };
            gained.extend(exit.gained.iter().map(|&flag| flag as usize));
            if let Some(known) = &gains[to] {
                gained.intersect_with(known);
            }
            is_changing |= gains[to].as_ref() != Some(&gained);
            gains[to] = Some(gained);
        }
    }
    let name = |flag: usize| match &program.flags[flag] {
        Meaning::Item(name) if !program.starting_items.contains(&(flag as u32)) => {
            Some(name.clone())
        }
        _ => None,
    };
    gains[won].iter().flat_map(FixedBitSet::ones).filter_map(name).collect()
}
