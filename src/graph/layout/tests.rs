use super::*;
use crate::graph::cards::Cards;
use crate::graph::geometry::{CARD, PITCH, point};
use crate::graph::testing::{assert_apart, assorted, book, tangle};

#[test]
fn cards_keep_apart_and_the_start_is_on_top() {
    for graph in assorted() {
        for start in [0, 17] {
            let centres = layered(&graph, Some(start)).centres;
            assert_apart(&centres);
            assert_eq!(centres[start], Point::default());
            assert!(centres.iter().all(|centre| centre.y >= 0.0));
        }
    }
}

#[test]
fn the_same_graph_gives_the_same_layout() {
    for graph in [book(1, 80), tangle(1, 80, 70)] {
        let (first, second) = (layered(&graph, Some(0)), layered(&graph, Some(0)));
        assert_eq!(first.centres, second.centres);
        assert_eq!(first.bends, second.bends);
    }
}

#[test]
fn needs_neither_nodes_nor_a_start() {
    assert!(layered(&Digraph::default(), Some(0)).centres.is_empty());
    for start in [None, Some(99)] {
        let centres = layered(&Digraph::new(3, [(2, 1), (1, 0)]), start).centres;
        assert_eq!(centres, [2.0, 1.0, 0.0].map(|row| point(0.0, row * PITCH.y)));
    }
}

#[test]
fn only_the_link_that_closes_a_loop_runs_upwards() {
    let graph = Digraph::new(5, [(0, 1), (1, 2), (2, 3), (3, 1), (3, 4), (0, 4)]);
    let centres = layered(&graph, Some(0)).centres;
    let upward: Vec<_> =
        graph.edges().filter(|&(from, to)| centres[to].y <= centres[from].y).collect();
    assert_eq!(upward, [(3, 1)]);
}

#[test]
fn a_tree_has_no_crossings_and_needs_no_bends() {
    let graph = Digraph::new(40, (1..40).map(|node| ((node - 1) / 3, node)));
    let Layout { centres, bends } = layered(&graph, Some(0));
    assert!(bends.is_empty());
    for (a, b) in graph.edges() {
        for (c, d) in graph.edges().filter(|&(c, _)| centres[c].y == centres[a].y) {
            assert!((centres[a].x - centres[c].x) * (centres[b].x - centres[d].x) >= 0.0);
        }
    }
}

#[test]
fn a_long_link_runs_straight_down_its_lane() {
    let graph = Digraph::new(6, (0..5).map(|node| (node, node + 1)).chain([(0, 5)]));
    let bends = &layered(&graph, Some(0)).bends[&(0, 5)];
    assert_eq!(bends.len(), 4);
    assert_eq!(bends[1].x, bends[2].x);
}

#[test]
fn many_long_links_to_one_card_share_a_trunk() {
    for common in [0, 59] {
        let graph = Digraph::new(60, (0..59).flat_map(|node| [(node, node + 1), (node, common)]));
        let bends = layered(&graph, Some(0)).bends;
        assert_eq!(bends[&(20, common)].last(), bends[&(40, common)].last());
        assert!(bends.values().flatten().all(|bend| bend.x.abs() < 4.0 * CARD.x));
    }
}

#[test]
fn unreached_cards_sit_by_what_they_link_to_and_lone_ones_by_the_start() {
    let graph = Digraph::new(11, (0..5).map(|node| (node, node + 1)).chain([(6, 5)]));
    let centres = layered(&graph, Some(0)).centres;
    assert_eq!(centres[6].y, centres[4].y);
    assert!(centres[7..].iter().all(|lone| lone.distance(centres[0]) < 5.0 * CARD.x));
}

#[test]
fn copes_with_a_hub_a_long_chain_and_many_islands() {
    let hub = Digraph::new(5_001, (1..=5_000).flat_map(|node| [(0, node), (node, 0)]));
    let chain = Digraph::new(30_000, (1..30_000).flat_map(|node| [(node - 1, node), (node, 0)]));
    let pairs = Digraph::new(3_000, (0..1_000).map(|node| (node, node + 1_000)));
    for graph in [hub, chain, pairs] {
        let centres = layered(&graph, Some(0)).centres;
        let cards = Cards::new(&centres);
        for (card, &centre) in centres.iter().enumerate() {
            assert_eq!(cards.within(centre - CARD * 0.5, centre + CARD * 0.5), [card]);
        }
    }
}
