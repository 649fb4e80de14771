//! Puts the islands of a graph on one map: the start's in the middle, lone cards in a block to its
//! left, and the other islands to its right.

use super::Layout;
use crate::graph::geometry::{CARD, GAP, PITCH, Point, Rect, point};

/// Wider than any gap within an island, so that islands read as separate.
const ISLAND_GAP: f32 = 3.0 * GAP.x;

/// An island, laid out alone. `nodes` gives the graph's node for each of the layout's.
#[derive(Clone, Default)]
pub(super) struct Piece {
    pub nodes: Vec<usize>,
    pub layout: Layout,
}

impl Piece {
    /// Rectangles that cover the cards and the links' bends.
    fn parts(&self) -> impl Iterator<Item = Rect> {
        let cards = self.layout.centres.iter().map(|&centre| Rect::card(centre));
        let legs = self.layout.bends.values().flat_map(|bends| bends.windows(2));
        cards.chain(legs.map(|leg| Rect::at(leg[0]).union(Rect::at(leg[1]))))
    }

    /// The bounds of what begins above `depth`: a book may be far wider further down.
    fn bounds_above(&self, depth: f32) -> Rect {
        self.parts().filter(|part| part.min.y <= depth).fold(Rect::EMPTY, Rect::union)
    }

    pub(super) fn bounds(&self) -> Rect {
        self.bounds_above(f32::INFINITY)
    }

    pub(super) fn copy_to(&self, map: &mut Layout, shift: Point) {
        for (&node, &centre) in self.nodes.iter().zip(&self.layout.centres) {
            map.centres[node] = centre + shift;
        }
        for (&(from, to), bends) in &self.layout.bends {
            map.bends.insert(
                (self.nodes[from], self.nodes[to]),
                bends.iter().map(|&bend| bend + shift).collect(),
            );
        }
    }
}

/// The first piece stays where it is.
pub(super) fn pack(pieces: Vec<Piece>, nodes: usize) -> Layout {
    let mut map = Layout { centres: vec![Point::default(); nodes], ..Layout::default() };
    let Some((main, others)) = pieces.split_first() else {
        return map;
    };
    main.copy_to(&mut map, Point::default());
    let (lone, linked): (Vec<_>, Vec<_>) = others.iter().partition(|piece| piece.nodes.len() == 1);

    let columns = lone.len().isqrt().max(1);
    let depth = lone.len().div_ceil(columns) as f32 * PITCH.y;
    let left =
        main.bounds_above(depth).min.x - ISLAND_GAP - CARD.x / 2.0 - (columns - 1) as f32 * PITCH.x;
    for (index, piece) in lone.iter().enumerate() {
        piece.copy_to(
            &mut map,
            point(left + (index % columns) as f32 * PITCH.x, (index / columns) as f32 * PITCH.y),
        );
    }

    let (shifts, depth) = shelve(&linked);
    let right = point(main.bounds_above(depth + ISLAND_GAP).max.x + ISLAND_GAP, 0.0);
    for (piece, shift) in linked.iter().zip(shifts) {
        piece.copy_to(&mut map, right + shift);
    }
    map
}

/// Sets pieces on shelves, tallest first, in a roughly square block that starts at `x` = 0.
/// Returns each piece's shift, and the block's depth.
fn shelve(pieces: &[&Piece]) -> (Vec<Point>, f32) {
    let bounds: Vec<_> = pieces.iter().map(|piece| piece.bounds()).collect();
    let size = |index: usize| bounds[index].size() + point(ISLAND_GAP, ISLAND_GAP);
    let mut order: Vec<_> = (0..pieces.len()).collect();
    order.sort_by(|&a, &b| size(b).y.total_cmp(&size(a).y));
    let width = order.iter().map(|&index| size(index).x * size(index).y).sum::<f32>().sqrt();

    let mut shifts = vec![Point::default(); pieces.len()];
    let (mut cursor, mut depth) = (Point::default(), 0.0_f32);
    for index in order {
        if cursor.x > width {
            cursor = point(0.0, depth);
        }
        shifts[index] = cursor - point(bounds[index].min.x, 0.0);
        depth = depth.max(cursor.y + size(index).y);
        cursor.x += size(index).x;
    }
    (shifts, depth)
}
