use super::*;
use crate::graph::geometry::{CARD, point};
use crate::graph::layout::{Layout, layered};
use crate::graph::testing::{Dice, assorted, tangle};

/// Every route joins its cards' borders and keeps `margin` from all other cards.
fn assert_clear(graph: &Digraph, layout: &Layout, margin: f32) {
    let Layout { centres, bends } = layout;
    for ((from, to), path) in graph.edges().zip(routes(graph, centres, bends)) {
        for (card, end) in [(from, path[0]), (to, path[path.len() - 1])] {
            let within = |margin| Rect::card(centres[card]).grown(margin).touches(Rect::at(end));
            assert!(within(0.6) && !within(-0.6), "{from} → {to} misses the border of {card}");
        }
        for (card, &centre) in centres.iter().enumerate() {
            let keep_out =
                Rect::card(centre).grown(if card == from || card == to { -1.5 } else { margin });
            assert!(
                path.windows(2).all(|leg| keep_out.entry(leg[0], leg[1]).is_none()),
                "{from} → {to} runs into {card}"
            );
        }
    }
}

/// Drags cards to random places that leave `room` around them.
fn drag_about(centres: &mut [Point], dice: &mut Dice, room: f32) {
    for _ in 0..150 {
        let card = dice.below(centres.len());
        let spot = centres[dice.below(centres.len())] + dice.point(500) - point(250.0, 250.0);
        if centres.iter().all(|&other| !Rect::card(other).grown(room).touches(Rect::card(spot))) {
            centres[card] = spot;
        }
    }
}

#[test]
fn links_keep_clear_in_a_fresh_layout_with_or_without_bends() {
    for graph in assorted() {
        let mut layout = layered(&graph, Some(0));
        assert_clear(&graph, &layout, CLEARANCE - 0.1);
        layout.bends.clear();
        assert_clear(&graph, &layout, CLEARANCE - 0.1);
    }
}

#[test]
fn links_keep_clear_after_cards_are_dragged() {
    let mut dice = Dice(7);
    for graph in assorted() {
        let mut layout = layered(&graph, Some(0));
        for (room, margin) in [(45.0, CLEARANCE - 0.1), (1.0, 0.0)] {
            drag_about(&mut layout.centres, &mut dice, room);
            assert_clear(&graph, &layout, margin);
        }
    }
}

#[test]
fn a_link_finds_the_way_out_of_a_pocket() {
    let wall = |column: i32, row: i32| point(column as f32 * CARD.x, row as f32 * CARD.y);
    let mut centres = vec![wall(0, 0), wall(0, 9)];
    centres.extend((-3..=3).map(|column| wall(column, 3)));
    centres.extend((-6..3).flat_map(|row| [wall(-3, row), wall(3, row)]));
    let graph = Digraph::new(centres.len(), [(0, 1), (1, 0)]);
    assert_clear(&graph, &Layout { centres, ..Layout::default() }, CLEARANCE - 0.1);
}

#[test]
fn links_leave_below_arrive_above_and_keep_their_ends_apart() {
    let graph = Digraph::new(5, [(0, 1), (1, 0), (0, 2), (0, 3), (0, 4), (1, 4), (2, 4), (3, 4)]);
    let Layout { centres, bends } = layered(&graph, Some(0));
    let mut ends: Vec<Point> = Vec::new();
    for ((from, to), path) in graph.edges().zip(routes(&graph, &centres, &bends)) {
        let (first, last) = (path[0], path[path.len() - 1]);
        if from < to {
            assert_eq!(
                (first.y, last.y),
                (centres[from].y + HALF_CARD.y, centres[to].y - HALF_CARD.y)
            );
        }
        assert!(ends.iter().all(|end| end.distance(first).min(end.distance(last)) > 15.0));
        ends.extend([first, last]);
    }
}

#[test]
fn heaped_cards_still_get_links() {
    let mut dice = Dice(3);
    let graph = tangle(3, 20, 60);
    for spread in [1, 300, 700] {
        let centres: Vec<_> = (0..20).map(|_| dice.point(spread)).collect();
        for path in routes(&graph, &centres, &FxHashMap::default()) {
            assert!(path.len() >= 2 && path.iter().all(|p| p.is_finite()));
        }
    }
}

#[test]
fn absurd_or_missing_centres_do_not_panic() {
    let values = [0.0, 1e9, f32::MAX, f32::MIN, f32::INFINITY, f32::NAN];
    let centres: Vec<_> = values.iter().flat_map(|&x| values.map(|y| point(x, y))).collect();
    let graph = tangle(5, centres.len() + 2, 200);
    assert_eq!(routes(&graph, &centres, &FxHashMap::default()).len(), graph.edges().count());
    let cards = Cards::new(&centres);
    for &centre in &centres {
        cards.free_spot_near(centre);
    }
}
