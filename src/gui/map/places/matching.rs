//! Telling which card is which after an edit, when names alone may mislead.

use crate::kind::Outline;

type Former = Vec<Option<usize>>;

/// For each node of `new`, the one of `old` that it was. `None` when the names have been dealt
/// out again in a way that cannot be followed.
pub(crate) fn former_nodes(old: &Outline, new: &Outline) -> Option<Former> {
    let by_name: Former = (0..new.names().len()).map(|node| old.namesake(new, node)).collect();
    if old.graph.len() != new.graph.len() {
        return Some(by_name);
    }
    let links = new.graph.edges().count();
    let strange = strange_links(old, new, &by_name);
    // One strange link is more likely a retargeted one than two swapped names.
    let by_shape = (strange > 1).then(|| by_shape(old, new)).flatten();
    let mut former = match by_shape {
        Some(former) => former,
        None if strange > links / 2 && links > old.graph.len() / 2 && strange > MANY => {
            return None;
        }
        None => vec![None; by_name.len()],
    };

    let mut taken = vec![false; old.graph.len()];
    former.iter().flatten().for_each(|&was| taken[was] = true);
    for (was, named) in former.iter_mut().zip(by_name) {
        if was.is_none() {
            *was = named.filter(|&old| !std::mem::replace(&mut taken[old], true));
        }
    }
    // When one name went and one came, that is a rename.
    let mut unknown = former.iter_mut().filter(|was| was.is_none());
    if let (Some(only), None) = (unknown.next(), unknown.next()) {
        *only = taken.iter().position(|taken| !taken);
    }
    Some(former)
}

/// More changed links than one gesture makes.
const MANY: usize = 8;

/// How many of the new links were not there before, going by `former`.
fn strange_links(old: &Outline, new: &Outline, former: &Former) -> usize {
    let was_there = |(from, to): &(usize, usize)| {
        (former[*from].zip(former[*to]))
            .is_some_and(|(from, to)| old.graph.successors(from).contains(&to))
    };
    new.graph.edges().filter(|edge| !was_there(edge)).count()
}

/// Walks both books from their starts, link for link. `None` when they part ways.
fn by_shape(old: &Outline, new: &Outline) -> Option<Former> {
    let mut former = vec![None; new.graph.len()];
    let mut taken = vec![false; old.graph.len()];
    let mut pairs = vec![(old.start?, new.start?)];
    while let Some((was, is)) = pairs.pop() {
        if former[is] == Some(was) {
            continue;
        }
        let onward = (old.graph.successors(was), new.graph.successors(is));
        if former[is].is_some() || taken[was] || onward.0.len() != onward.1.len() {
            return None;
        }
        (former[is], taken[was]) = (Some(was), true);
        pairs.extend(onward.0.iter().copied().zip(onward.1.iter().copied()));
    }
    Some(former)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Digraph;

    /// Scenes by their one-letter names, and links such as `ab`. The start is the first link's.
    fn outline(scenes: &str, links: &str) -> Outline {
        let mut outline = Outline::new(scenes.chars().map(String::from).collect());
        let edges: Vec<_> = (links.split(' '))
            .map(|link| link.split_at(1))
            .map(|(from, to)| (outline.find_or_add(from), outline.find_or_add(to)))
            .collect();
        outline.start = Some(edges[0].0);
        outline.graph = Digraph::new(outline.names().len(), edges);
        outline
    }

    /// The name that each new scene had, or `-`.
    fn former_names(old: &Outline, new: &Outline) -> String {
        let former = former_nodes(old, new).unwrap().into_iter();
        former.map(|was| was.map_or("-", |n| old.name(n))).collect()
    }

    #[test]
    fn a_renamed_scene_is_known_even_with_no_links() {
        let old = outline("abcd", "ab bc");
        assert_eq!(former_names(&old, &outline("acdz", "az zc")), "acdb");
        assert_eq!(former_names(&old, &outline("abcz", "ab bc")), "abcd");
    }

    #[test]
    fn shuffled_scenes_are_known_by_their_links() {
        let old = outline("abcd", "ab ac cd");
        assert_eq!(former_names(&old, &outline("abcd", "ad ab bc")), "acdb");
    }

    #[test]
    fn a_retarget_swaps_no_cards_and_a_new_scene_is_new() {
        let old = outline("abc", "ab");
        assert_eq!(former_names(&old, &outline("abc", "ac")), "abc");
        assert_eq!(former_names(&old, &outline("abcd", "ab bd")), "abc-");
    }
}
