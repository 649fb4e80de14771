//! The scenes and things that some words most likely mean.

use crate::gamebook::format::{Clause, Role};
use crate::gamebook::model::{Book, Scene};
use crate::gamebook::wording::{Language, plain_word};
use crate::graph::Digraph;
use crate::transcribe::reading::{Thing, ThingKind, are_alike};

/// The scenes on the way to any of `askers` whose prose has the most of these words, best first.
/// A rare word counts for more than a common one.
pub(super) fn likeliest_scenes<'b>(
    book: &'b Book,
    askers: &[&str],
    words: &[String],
) -> Vec<&'b str> {
    let outline = book.outline();
    let nodes: Vec<_> = askers.iter().filter_map(|name| outline.find(name)).collect();
    let backwards =
        Digraph::new(outline.graph.len(), outline.graph.edges().map(|(from, to)| (to, from)));
    let earlier = backwards.reachable_from(nodes.iter().copied());
    let scenes = book
        .scenes()
        .iter()
        .enumerate()
        .filter(|(node, scene)| !nodes.contains(node) && !scene.explains_rules());
    let having = |scene: &Scene| {
        let own: Vec<_> =
            scene.words().split(|c: char| !c.is_alphabetic()).map(plain_word).collect();
        words
            .iter()
            .map(|word| own.iter().filter(|own| are_alike(own, word)).count())
            .collect::<Vec<_>>()
    };
    let scenes: Vec<_> =
        scenes.map(|(node, scene)| (earlier[node], &*scene.name, having(scene))).collect();
    let rarity: Vec<_> = (0..words.len())
        .map(|word| 1.0 / (1 + scenes.iter().filter(|own| own.2[word] > 0).count()) as f64)
        .collect();
    let score = |counts: &[usize]| {
        counts
            .iter()
            .zip(&rarity)
            .map(|(count, rarity)| (*count as f64).ln_1p() * rarity.sqrt())
            .sum::<f64>()
    };
    // What only a puzzle leads from is earlier too, though no link shows it.
    let scored = scenes.iter().map(|(is_earlier, name, counts)| {
        (score(counts) * if *is_earlier { 1.0 } else { 0.5 }, *name)
    });
    let mut scored: Vec<_> = scored.filter(|(score, _)| *score > 0.0).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, name)| name).collect()
}

/// The book's items and codewords that share a word with these, as conditions, best first.
pub(super) fn likeliest_holdings(
    book: &Book,
    words: &[String],
    language: &Language,
) -> Vec<Clause> {
    let given = book.mentions().filter_map(|(_, own)| match own.role {
        Role::ItemGained => Some(Clause::item(&own.name)),
        Role::MarkSet => Some(Clause::marked(&own.name)),
        _ => None,
    });
    let mut scored: Vec<(usize, Clause)> = Vec::new();
    for clause in given {
        let (Clause::Item { name, .. } | Clause::Mark { word: name, .. }) = &clause else {
            continue;
        };
        if scored.iter().all(|(_, known)| *known != clause) {
            let own = Thing::named(name, ThingKind::Item, language).words;
            scored.push((
                words.iter().filter(|word| own.iter().any(|own| are_alike(own, word))).count(),
                clause,
            ));
        }
    }
    scored.sort_by_key(|(shared, _)| std::cmp::Reverse(*shared));
    scored.into_iter().filter(|(shared, _)| *shared > 0).map(|(_, clause)| clause).collect()
}
