//! The book's shape as evidence. A printed book can nearly always be won, and nearly every section
//! reached, so a reading that shuts much of it off has missed something.

use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::{Draft, DraftScene};
use super::reading::{Article, Deed, Find, Reading};
use super::stock::Stock;
use crate::gamebook::format::{Action, Change, Target, Trial};
use crate::gamebook::{Possession, Reached, Routes, Want, ways};
use crate::graph::Digraph;

/// A condition that nothing meets is left out if it shuts off more than one scene in this many.
const FEW: usize = 10;
/// So many wanted things are looked into.
const MOST_WANTS: usize = 100;

/// Changes the stock where the drafts shut scenes off, and returns whether it did. A thing that
/// nothing gives is put where the book shows it, or else no longer asked for if the book needs that.
pub(crate) fn reopen(
    stock: &mut Stock,
    kit: FxHashSet<Possession>,
    readings: &[Reading],
    drafts: &[Vec<DraftScene>],
) -> bool {
    let scenes: Vec<_> = drafts.iter().flatten().collect();
    let places: FxHashMap<_, _> =
        scenes.iter().enumerate().map(|(at, own)| (&*own.name, at)).collect();
    let ways_of = |scene: &DraftScene| {
        let Draft { events, links, fight, .. } = &scene.draft;
        let ways = ways(events.iter(), links.iter(), fight.as_ref()).into_iter();
        ways.filter_map(|(to, lock)| Some((*places.get(to)?, lock))).collect::<Vec<_>>()
    };
    let edges = scenes
        .iter()
        .enumerate()
        .flat_map(|(from, own)| ways_of(own).into_iter().map(move |(to, _)| (from, to)));
    let mut edges: Vec<_> = edges.collect();
    // What only a puzzle leads to is in the book all the same.
    let (start, entered) =
        (scenes.len(), edges.iter().map(|(_, to)| *to).collect::<FxHashSet<_>>());
    edges.extend((0..start).filter(|at| *at == 0 || !entered.contains(at)).map(|at| (start, at)));
    let graph = Digraph::new(start + 1, edges);
    let mut routes = Routes {
        graph: &graph,
        start,
        locks: FxHashMap::default(),
        gifts: FxHashMap::default(),
        kit,
    };
    for (at, scene) in scenes.iter().enumerate() {
        routes.lock(at, ways_of(scene).into_iter());
        let gifts: Vec<_> = gifts(&scene.draft).collect();
        routes.gifts.extend((!gifts.is_empty()).then_some((at, gifts)));
    }
    let reached = routes.reached();
    let wins = |scene: &DraftScene| {
        scene.draft.actions().any(|own| *own == Action::Win)
            || scene.draft.targets().any(|to| *to == Target::Win)
    };
    let is_won = |reached: &Reached| {
        scenes.iter().zip(&reached.scenes).any(|(own, is_in)| *is_in && wins(own))
    };
    let (mut wants, mut has_guessed) = (routes.wants(&reached, MOST_WANTS), false);
    for Want { possession, .. } in &wants {
        let sections = drafts
            .iter()
            .zip(readings)
            .filter_map(|(scenes, reading)| Some((&scenes.first()?.name, reading)));
        let shown = |article| {
            sections
                .clone()
                .filter(|(name, _)| reached.scenes[places[&***name]])
                .filter_map(|(section, reading)| {
                    let seen = reading.deeds().filter_map(|deed| {
                        if let Deed::See(thing) = deed { Some(thing) } else { None }
                    });
                    let asks = reading.asked().any(|own| {
                        stock
                            .lexicon
                            .name_of(own)
                            .is_some_and(|name| Possession::item(name) == *possession)
                    });
                    let mut names = seen
                        .filter(|own| {
                            own.article == article
                                && !asks
                                && (own.stands_out || !stock.lexicon.capitalises)
                        })
                        .flat_map(|thing| {
                            stock.items_in(&Find { thing: thing.clone(), ..Find::default() })
                        });
                    Some((
                        section.clone(),
                        names.find(|name| Possession::item(name) == *possession)?,
                    ))
                })
                .collect::<Vec<_>>()
        };
        // A thing is more likely given where it is new.
        let shown = Some(shown(Article::Indefinite))
            .filter(|all| !all.is_empty() || stock.lexicon.capitalises)
            .unwrap_or_else(|| shown(Article::Definite));
        if let [only] = &shown[..] {
            has_guessed |= stock.guessed.insert(only.clone());
        }
    }
    if has_guessed {
        return true;
    }
    let is_needed = !is_won(&reached) && scenes.iter().any(|own| wins(own));
    wants.retain(|want| {
        let more = want.opened.count() - reached.count();
        more * FEW > scenes.len()
            || is_needed
                && (is_won(&want.opened) || !routes.wants(&want.opened, MOST_WANTS).is_empty())
    });
    let worst = wants.into_iter().max_by_key(|want| (is_won(&want.opened), want.opened.count()));
    worst.is_some_and(|want| stock.waived.insert(want.possession))
}

/// The items and codewords that a draft can give.
pub(crate) fn gifts(draft: &Draft) -> impl Iterator<Item = Possession> {
    let bought = draft.links.iter().filter_map(|link| match &link.trial {
        Trial::Trade { item, sells: false, .. } => Some(Possession::item(item)),
        _ => None,
    });
    draft.actions().filter_map(gift).chain(bought)
}

pub(crate) fn gift(action: &Action) -> Option<Possession> {
    match action {
        Action::Find(name) | Action::Change { quantity: name, change: Change::Add, .. } => {
            Some(Possession::item(name))
        }
        Action::Mark(word) => Some(Possession::codeword(word)),
        _ => None,
    }
}
