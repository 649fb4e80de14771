//! Sets a long story in columns, as a newspaper would, so that it fills a window and not a thread.

use rustc_hash::FxHashMap;

use super::pack::Piece;
use super::{Layout, layered};
use crate::graph::Digraph;
use crate::graph::geometry::{PITCH, Point, Rect, point};

/// The width over the height of the pane that is to be filled.
const SHAPE: f32 = 1.3;
/// A story of no more rows than this is left in one column.
const FEWEST_ROWS: usize = 16;
/// So is one of more cards than this, which no pane can show legibly.
const MOST_CARDS: usize = 2_000;
const MOST_COLUMNS: usize = 12;
/// Leaves room for a chapter's frame and title, and for the links between chapters.
const GAP: Point = point(0.8 * PITCH.x, 2.0 * PITCH.y);

/// Lays each part out alone, from its first node. With no parts, the whole is cut between rows.
/// A node that is left out of the parts gets no finite centre.
pub(crate) fn in_columns(
    graph: &Digraph,
    start: Option<usize>,
    parts: &[(Vec<usize>, Option<usize>)],
) -> Layout {
    let candidates: Vec<Vec<(Piece, Point)>> = if parts.is_empty() {
        let whole = layered(graph, start);
        let rows = whole.centres.iter().map(|&centre| row(centre) + 1).max().unwrap_or(0);
        if rows <= FEWEST_ROWS || graph.len() > MOST_CARDS {
            return whole;
        }
        let mut crossing = vec![0; rows + 1];
        for (from, to) in graph.edges() {
            let [a, b] = [from, to].map(|node| row(whole.centres[node]));
            crossing[a.min(b) + 1..=a.max(b)].iter_mut().for_each(|count| *count += 1);
        }
        (1..=MOST_COLUMNS.min(rows * 2 / FEWEST_ROWS))
            .map(|count| stack(slices(&whole, &crossing, count), 0.0))
            .collect()
    } else {
        let pieces: Vec<_> =
            parts.iter().map(|(nodes, first)| alone(graph, nodes, *first)).collect();
        let depth: f32 = pieces.iter().map(|piece| piece.bounds().size().y + GAP.y).sum();
        let steps = 2 * MOST_COLUMNS;
        (2..=steps).map(|step| stack(pieces.clone(), 2.0 * depth / step as f32)).collect()
    };
    let mut map =
        Layout { centres: vec![point(f32::NAN, f32::NAN); graph.len()], ..Layout::default() };
    let best = candidates.into_iter().min_by(|a, b| reach(a).total_cmp(&reach(b)));
    best.iter().flatten().for_each(|(piece, shift)| piece.copy_to(&mut map, *shift));
    map
}

fn row(centre: Point) -> usize {
    (centre.y / PITCH.y).round().max(0.0) as usize
}

/// How far one must zoom out to see it all.
fn reach(placed: &[(Piece, Point)]) -> f32 {
    let corners = placed.iter().flat_map(|(piece, shift)| {
        piece.bounds().corners().map(|corner| Rect::at(corner + *shift))
    });
    let size = corners.fold(Rect::EMPTY, Rect::union).size();
    (size.x / SHAPE).max(size.y)
}

fn alone(graph: &Digraph, nodes: &[usize], first: Option<usize>) -> Piece {
    let local: FxHashMap<_, _> = nodes.iter().copied().zip(0..).collect();
    let local = &local;
    let edges = nodes.iter().flat_map(|from| {
        graph.successors(*from).iter().filter_map(move |to| Some((local[from], *local.get(to)?)))
    });
    Piece {
        nodes: nodes.into(),
        layout: layered(&Digraph::new(nodes.len(), edges), first.map(|node| local[&node])),
    }
}

/// Cuts a layout into about equal runs of rows, above rows that few links cross into.
fn slices(whole: &Layout, crossing: &[usize], count: usize) -> Vec<Piece> {
    let rows = crossing.len() - 1;
    let cut = |index: usize| {
        let (even, play) = (rows * index / count, rows / count / 6);
        (even - play..=even + play)
            .min_by_key(|&row| (crossing[row], row.abs_diff(even)))
            .unwrap_or(even)
    };
    let cuts: Vec<_> = (1..count).map(cut).collect();
    let (mut pieces, mut places) = (vec![Piece::default(); count], Vec::new());
    for (node, &centre) in whole.centres.iter().enumerate() {
        let index = cuts.partition_point(|&cut| cut <= row(centre));
        places.push((index, pieces[index].nodes.len()));
        pieces[index].nodes.push(node);
        pieces[index].layout.centres.push(centre);
    }
    for (&(from, to), bends) in
        whole.bends.iter().filter(|((from, to), _)| places[*from].0 == places[*to].0)
    {
        pieces[places[from].0].layout.bends.insert((places[from].1, places[to].1), bends.clone());
    }
    pieces.retain(|piece| !piece.nodes.is_empty());
    pieces
}

/// Each piece with its shift: under the one before, or atop a new column if that would pass `depth`.
/// The first stays where it is.
fn stack(pieces: Vec<Piece>, depth: f32) -> Vec<(Piece, Point)> {
    let origin = pieces.first().map_or(Point::default(), |first| first.bounds().min);
    let (mut cursor, mut right) = (Point::default(), 0.0_f32);
    let place = |piece: Piece| {
        let bounds = piece.bounds();
        if cursor.y > 0.0 && cursor.y + bounds.size().y > depth {
            cursor = point(right + GAP.x, 0.0);
        }
        let shift = origin + cursor - bounds.min;
        right = right.max(cursor.x + bounds.size().x);
        cursor.y += bounds.size().y + GAP.y;
        (piece, point(shift.x.round(), shift.y.round()))
    };
    pieces.into_iter().map(place).collect()
}
