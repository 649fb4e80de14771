//! The drawn path of each link, which keeps clear of every card but its own two. Where a plain
//! curve would cross one, A* finds a way round.

mod curve;
mod detour;
mod obstacles;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

use super::geometry::{HALF_CARD, Rect};
use super::ports::{Port, Side};
use super::{Cards, Digraph, Point};
use obstacles::Obstacles;

/// How far a link keeps from the cards that it passes, wherever there is room.
const CLEARANCE: f32 = 10.0;
/// What it settles for between cards that were dragged close together.
const TIGHT_CLEARANCES: [f32; 3] = [CLEARANCE, 3.0, 0.1];
/// How far a detour runs straight out of a card before it turns.
const STUB: f32 = 24.0;
const SELF_LINK_REACH: f32 = 30.0;

/// The drawn path of every edge of `graph`, in `graph.edges()` order, as a polyline from the
/// source's border to the target's border.
pub(crate) fn routes(
    graph: &Digraph,
    centres: &[Point],
    bends: &FxHashMap<(usize, usize), Vec<Point>>,
) -> Vec<Vec<Point>> {
    let cards = Cards::new(centres);
    (graph.edges())
        .map(|edge| {
            route(graph, centres, &cards, edge, bends.get(&edge).map_or(&[], Vec::as_slice))
        })
        .collect()
}

/// One edge's path, the same as [`routes`] gives. `cards` must index `centres`. Bends that no
/// longer fit are ignored. The path has at least two points, unless an end has no finite centre.
pub(crate) fn route(
    graph: &Digraph,
    centres: &[Point],
    cards: &Cards,
    edge: (usize, usize),
    bends: &[Point],
) -> Vec<Point> {
    let centre = |card: usize| centres.get(card).copied().filter(|centre| centre.is_finite());
    let (Some(source), Some(target)) = (centre(edge.0), centre(edge.1)) else {
        return Vec::new();
    };
    let obstacles = Obstacles { cards, ends: edge, clearance: CLEARANCE, ends_block: true };
    if edge.0 == edge.1 {
        return self_link(source, obstacles);
    }

    let planned = ports_of_bends(source, target, bends);
    if planned.is_some() {
        let path = curve::through_lanes(bends);
        if obstacles.allow(&path) {
            return path;
        }
    }
    let (from, to) =
        (Port::of(graph, centres, edge, edge.0), Port::of(graph, centres, edge, edge.1));
    let direct = curve::between(from, to);
    if obstacles.allow(&direct) {
        return direct;
    }
    let (from, to) = planned.unwrap_or((from, to));
    between_ports(from, to, obstacles)
        .or_else(|| {
            TIGHT_CLEARANCES.into_iter().find_map(|clearance| {
                by_any_side(source, target, Obstacles { clearance, ..obstacles })
            })
        })
        .unwrap_or(direct)
}

/// The ports that the bends begin and end at, if the cards are still there.
fn ports_of_bends(source: Point, target: Point, bends: &[Point]) -> Option<(Port, Port)> {
    let port = |centre: Point, at: Point| {
        let step = at - centre;
        let side = if step.y < 0.0 { Side::Top } else { Side::Bottom };
        (step.x.abs() < HALF_CARD.x && (step.y.abs() - HALF_CARD.y).abs() <= 0.5)
            .then_some(Port { at, side })
    };
    match *bends {
        [first, .., last] if bends.iter().all(|bend| bend.is_finite()) => {
            port(source, first).zip(port(target, last))
        }
        _ => None,
    }
}

/// A detour that leaves and arrives squarely at the given ports.
fn between_ports(from: Port, to: Port, obstacles: Obstacles) -> Option<Vec<Point>> {
    if !(obstacles.allow(&[from.at, from.out(STUB)]) && obstacles.allow(&[to.at, to.out(STUB)])) {
        return None;
    }
    let mut path = detour::find(from.out(STUB), to.out(STUB), obstacles)?;
    path.insert(0, from.at);
    path.push(to.at);
    Some(curve::rounded(&path, obstacles))
}

/// A detour for when a port is blocked: from centre to centre, cut off at the two borders.
fn by_any_side(source: Point, target: Point, obstacles: Obstacles) -> Option<Vec<Point>> {
    let mut path = detour::find(source, target, Obstacles { ends_block: false, ..obstacles })?;
    for centre in [target, source] {
        let card = Rect::card(centre);
        let (leg, share) = (path.windows(2).enumerate())
            .find_map(|(leg, pair)| Some((leg, card.entry(pair[0], pair[1])?)))?;
        path[leg + 1] = path[leg].towards(path[leg + 1], share);
        path.truncate(leg + 2);
        path.reverse();
    }
    Some(curve::rounded(&path, obstacles))
}

/// A loop on the first side that has room for one.
fn self_link(centre: Point, obstacles: Obstacles) -> Vec<Point> {
    let on = |side, reach| {
        curve::ear(Port::new(centre, side, -16.0), Port::new(centre, side, 16.0), reach)
    };
    [(SELF_LINK_REACH, CLEARANCE), (14.0, 3.0), (5.0, 0.1), (0.8, 0.1)]
        .into_iter()
        .flat_map(|room| {
            [Side::Right, Side::Left, Side::Bottom, Side::Top].map(|side| (side, room))
        })
        .find_map(|(side, (reach, clearance))| {
            Some(on(side, reach)).filter(|path| Obstacles { clearance, ..obstacles }.allow(path))
        })
        .unwrap_or_else(|| on(Side::Right, SELF_LINK_REACH))
}
