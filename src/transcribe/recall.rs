//! Which section tells of a deed that a later one asks about, as in "did you open the sluice?".

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::reading::{Guard, Reading, Statement, Thing, are_alike, meaningful};
use crate::gamebook::format::Clause;
use crate::graph::Digraph;

/// A book that asks more often than this keeps the rest as notes.
const MOST_DEEDS: usize = 300;
/// In words. One alone fits too many sentences.
const FEWEST_WORDS: usize = 2;
/// How well a section tells of a deed: with all its words in one sentence, and with most of them.
const SURE: usize = 100;
const LIKELY: usize = 60;

/// The condition for each such question, by its section and statement, where one section on the
/// way there tells of the deed in more of the same words than any other.
pub(crate) fn past_deeds(
    names: &[String],
    readings: &[Reading],
) -> FxHashMap<(String, usize), Clause> {
    let asked = readings.iter().enumerate().flat_map(|(section, reading)| {
        let asks = |own: &&Statement| own.guard == Guard::Fact || own.question == Some(Guard::Fact);
        let own = reading.statements.iter().filter(asks);
        own.map(move |own| (section, own.index, own.past_deed(&reading.passage)))
    });
    let asked: Vec<_> =
        asked.filter(|(.., deed)| deed.words.len() >= FEWEST_WORDS).take(MOST_DEEDS).collect();
    if asked.is_empty() {
        return FxHashMap::default();
    }
    let places: FxHashMap<_, _> =
        names.iter().enumerate().map(|(at, name)| (&**name, at)).collect();
    let targets = |own: &Statement| -> Vec<usize> {
        own.exits
            .iter()
            .filter_map(|exit| places.get(exit.target.as_ref()?.scene()?).copied())
            .collect()
    };
    // Each section that a statement says is entered by doing the deed, with the deed's place.
    let tellers = |(section, reading): (usize, &Reading)| {
        let (mut found, mut all) = (Vec::new(), Vec::new());
        for own in reading
            .statements
            .iter()
            .filter(|own| own.question.is_none() && matches!(own.guard, Guard::None | Guard::Wish))
        {
            let told = Thing {
                words: meaningful(&reading.passage, own.stretch.clone()),
                ..Thing::default()
            };
            let teller = match targets(own)[..] {
                [] if own.guard == Guard::None
                    && !reading.passage.tokens[own.stretch.start].spoken =>
                {
                    section
                }
                [to] => to,
                _ => continue,
            };
            found.extend(
                (0..asked.len()).filter(|at| told.is_a(&asked[*at].2)).map(|at| (at, SURE, teller)),
            );
            all.extend(told.words.into_iter().filter(|_| teller == section));
        }
        let share = |deed: &Thing| {
            SURE * deed
                .words
                .iter()
                .filter(|word| all.iter().any(|own| are_alike(own, word)))
                .count()
                / (deed.words.len() + 1)
        };
        let asks_it = |deed: &Thing| asked.iter().any(|own| own.0 == section && own.2.is_a(deed));
        let shares = asked
            .iter()
            .enumerate()
            .filter(|(_, own)| !asks_it(&own.2))
            .map(|(at, own)| (at, share(&own.2), section));
        found.extend(shares.filter(|(_, share, _)| *share >= LIKELY));
        found
    };
    let tellers: BTreeSet<_> = readings.par_iter().enumerate().flat_map_iter(tellers).collect();
    let edges = readings.iter().enumerate().flat_map(|(from, reading)| {
        reading.statements.iter().flat_map(&targets).map(move |to| (to, from))
    });
    let backwards = Digraph::new(names.len(), edges);
    let recall = |(at, (section, statement, _)): (usize, &(usize, usize, Thing))| {
        let own: Vec<_> = tellers.range((at, 0, 0)..(at + 1, 0, 0)).rev().collect();
        let earlier = (!own.is_empty()).then(|| backwards.reachable_from([*section]))?;
        let mut own = own.into_iter().filter(|(.., teller)| earlier[*teller] && teller != section);
        let &(_, best, teller) = own.next()?;
        if own.any(|(_, share, other)| *share == best && *other != teller) {
            return None;
        }
        Some((
            (names[*section].clone(), *statement),
            Clause::Visited { scene: names[teller].clone(), has: true },
        ))
    };
    asked.iter().enumerate().filter_map(recall).collect()
}
