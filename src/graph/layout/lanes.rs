//! Turns placed slots into the cards' centres and the links' bends.

use super::Layout;
use super::rows::Rows;
use crate::graph::geometry::{CARD, GAP, HALF_CARD, point};
use crate::graph::ports::{Port, Side, halfway};

/// A row gap grows by this much of the widest sideways run in it, so that links stay distinct.
const GAP_PER_RUN: f32 = 0.14;
const WIDEST_GAP: f32 = 6.0 * GAP.y;

pub(super) fn trace(rows: &Rows, xs: &[f32]) -> Layout {
    let ys = row_ys(rows, xs);
    let centre = |slot: usize| point(xs[slot], ys[rows.row_of[slot]]);
    let tops = ports(rows, xs, Side::Bottom, |slots| (slots[0], slots[1]));
    let bottoms =
        ports(rows, xs, Side::Top, |slots| (slots[slots.len() - 1], slots[slots.len() - 2]));

    let mut layout = Layout { centres: (0..rows.cards).map(centre).collect(), ..Layout::default() };
    for (((edge, slots), top), bottom) in rows.threads.iter().zip(tops).zip(bottoms) {
        let (first, lanes, last) = (slots[0], &slots[1..slots.len() - 1], slots[slots.len() - 1]);
        if !(top.beside_lane || bottom.beside_lane) {
            continue;
        }
        let mut bends = vec![Port::new(centre(first), Side::Bottom, top.offset).at];
        for straight in lanes.chunk_by(|&a, &b| xs[a] == xs[b]) {
            let half_row = point(0.0, HALF_CARD.y);
            bends.extend([
                centre(straight[0]) - half_row,
                centre(straight[straight.len() - 1]) + half_row,
            ]);
        }
        bends.push(Port::new(centre(last), Side::Top, bottom.offset).at);
        if edge.0 != first {
            bends.reverse();
        }
        layout.bends.insert(*edge, bends);
    }
    layout
}

fn row_ys(rows: &Rows, xs: &[f32]) -> Vec<f32> {
    let mut widest_run = vec![0.0_f32; rows.rows.len()];
    for (above, below) in rows.steps.edges() {
        let run = &mut widest_run[rows.row_of[above]];
        *run = run.max((xs[above] - xs[below]).abs());
    }
    let mut next = 0.0;
    (widest_run.into_iter())
        .map(|run| {
            let y = next;
            next += CARD.y + (run * GAP_PER_RUN).round().clamp(GAP.y, WIDEST_GAP);
            y
        })
        .collect()
}

#[derive(Clone, Copy, Default)]
struct ThreadEnd {
    offset: f32,
    /// Whether any link on this side of the card runs in a lane. If not, the router finds the same
    /// port from the centres alone.
    beside_lane: bool,
}

/// Where each thread meets `side` of a card. `end` picks that card, and the slot next to it.
fn ports(
    rows: &Rows,
    xs: &[f32],
    side: Side,
    end: impl Fn(&[usize]) -> (usize, usize),
) -> Vec<ThreadEnd> {
    let mut ends: Vec<_> = rows
        .threads
        .iter()
        .enumerate()
        .map(|(thread, (edge, slots))| (end(slots), *edge, thread))
        .collect();
    ends.sort_by_key(|&((card, next), edge, _)| (card, xs[next] as i64, edge));
    let mut found = vec![ThreadEnd::default(); ends.len()];
    for sharing in ends.chunk_by(|a, b| a.0.0 == b.0.0) {
        let beside_lane = sharing.iter().any(|&((_, next), ..)| rows.is_lane(next));
        // The links of a trunk arrive as one.
        let arrivals = || sharing.chunk_by(|a, b| a.0 == b.0 && rows.is_lane(a.0.1));
        let wishes = arrivals().map(|threads| {
            let (card, next) = threads[0].0;
            let along = xs[next] - xs[card];
            if rows.is_lane(next) { along } else { halfway(along) }
        });
        for (threads, offset) in arrivals().zip(side.spread(wishes)) {
            for &(.., thread) in threads {
                found[thread] = ThreadEnd { offset, beside_lane };
            }
        }
    }
    found
}
