//! Smooth shapes for links, flattened to a few points.

use super::obstacles::Obstacles;
use crate::graph::geometry::{Point, point};
use crate::graph::ports::Port;

/// The radii tried for a detour's corner, widest first.
const CORNER_RADII: [f32; 3] = [60.0, 24.0, 8.0];

/// A curve that leaves one port and meets the facing one squarely.
pub(super) fn between(from: Port, to: Port) -> Vec<Point> {
    let mut path = vec![from.at];
    swerve(&mut path, from.at, to.at, from.side.outward());
    path
}

/// A path that runs vertically through each bend.
pub(super) fn through_lanes(bends: &[Point]) -> Vec<Point> {
    let mut path: Vec<_> = bends.first().copied().into_iter().collect();
    for leg in bends.windows(2) {
        swerve(&mut path, leg[0], leg[1], point(0.0, 1.0));
    }
    path
}

/// A loop between two ports on one side of a card, which stands `reach` out from it.
pub(super) fn ear(from: Port, to: Port, reach: f32) -> Vec<Point> {
    let flare = (to.at - from.at) * 0.25;
    let handle = reach * 4.0 / 3.0;
    let controls = [from.at, from.out(handle) - flare, to.out(handle) + flare, to.at];
    [from.at].into_iter().chain(bezier(controls, 12)).collect()
}

/// Rounds each corner as widely as the cards allow.
pub(super) fn rounded(corners: &[Point], obstacles: Obstacles) -> Vec<Point> {
    let mut path: Vec<_> = corners.first().copied().into_iter().collect();
    for turn in corners.windows(3) {
        let corner = turn[1];
        let arc = |radius: f32| -> Vec<Point> {
            let [enter, leave] = [turn[0], turn[2]]
                .map(|end| corner.towards(end, (radius / corner.distance(end)).min(0.5)));
            let controls = [enter, enter.towards(corner, 0.66), leave.towards(corner, 0.66), leave];
            [enter].into_iter().chain(bezier(controls, 4)).collect()
        };
        path.extend(
            CORNER_RADII
                .into_iter()
                .map(arc)
                .find(|arc| obstacles.allow(arc))
                .unwrap_or_else(|| vec![corner]),
        );
    }
    path.dedup();
    path.extend(corners.last());
    path
}

/// Continues `path` with an S that runs along the unit vector `axis` at both ends.
fn swerve(path: &mut Vec<Point>, from: Point, to: Point, axis: Point) {
    let step = to - from;
    let ahead = axis * (step.x * axis.x + step.y * axis.y);
    let aside = step.distance(ahead);
    if aside < 0.5 {
        path.push(to);
    } else {
        let controls = [from, from + ahead * 0.5, to - ahead * 0.5, to];
        path.extend(bezier(controls, if aside < 30.0 { 6 } else { 14 }));
    }
}

/// The points of a cubic Bézier curve after its first.
fn bezier([a, b, c, d]: [Point; 4], pieces: u8) -> impl Iterator<Item = Point> {
    let inner = (1..pieces).map(move |piece| {
        let even = f32::from(piece) / f32::from(pieces);
        // These curves turn hardest near their ends, so the pieces are shorter there.
        let t = (even + even * even * (3.0 - 2.0 * even)) / 2.0;
        let u = 1.0 - t;
        // Measured from `a`, which keeps precision far from the origin.
        a + ((b - a) * (3.0 * u * u * t) + (c - a) * (3.0 * u * t * t) + (d - a) * (t * t * t))
    });
    inner.chain([d])
}
