//! Where links meet cards.

use super::geometry::{HALF_CARD, point};
use super::spacing::space_out;
use super::{CARD, Digraph, PITCH, Point};

/// The room that an arrowhead needs beside the next.
const PORT_GAP: f32 = 22.0;
/// Ports keep off a card's rounded corners.
const CORNER: f32 = 14.0;
/// Cards with less height than this between them are linked side to side.
const LEAST_DROP: f32 = 30.0;
/// Past this many links no side has room for all, so each is placed without regard to the rest.
const CROWD: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    /// The side of the card at `centre` that links to or from the card at `other` use.
    fn facing(centre: Point, other: Point) -> Self {
        let step = other - centre;
        let room = point(step.x.abs(), step.y.abs()) - CARD;
        match (room.y >= LEAST_DROP || room.y >= room.x, step) {
            (true, step) if step.y < 0.0 => Self::Top,
            (true, _) => Self::Bottom,
            (false, step) if step.x < 0.0 => Self::Left,
            (false, _) => Self::Right,
        }
    }

    pub(crate) fn outward(self) -> Point {
        match self {
            Self::Top => point(0.0, -1.0),
            Self::Bottom => point(0.0, 1.0),
            Self::Left => point(-1.0, 0.0),
            Self::Right => point(1.0, 0.0),
        }
    }

    /// The parts of `step` that run along this side and across it.
    fn split(self, step: Point) -> (f32, f32) {
        match self {
            Self::Top | Self::Bottom => (step.x, step.y),
            Self::Left | Self::Right => (step.y, step.x),
        }
    }

    /// How far from the middle of this side a port may lie.
    fn reach(self) -> f32 {
        self.split(HALF_CARD).0 - CORNER
    }

    /// Spreads ports along this side in the order given, near their wished offsets from its middle.
    pub(crate) fn spread(self, wishes: impl Iterator<Item = f32>) -> Vec<f32> {
        let reach = self.reach();
        let wishes: Vec<_> = wishes.map(|wish| wish.clamp(-reach, reach)).collect();
        let last = wishes.len().saturating_sub(1);
        let gap = PORT_GAP.min(2.0 * reach / last.max(1) as f32);
        let mut offsets = space_out(&wishes, |_| gap);
        for (index, offset) in offsets.iter_mut().enumerate() {
            *offset =
                offset.max(index as f32 * gap - reach).min(reach - (last - index) as f32 * gap);
        }
        offsets
    }
}

/// The offset that a link wishes for when its other card lies `along` to one side. Meeting
/// halfway keeps the link straight while the cards face each other.
pub(super) fn halfway(along: f32) -> f32 {
    (along / 2.0).clamp(-PITCH.x / 4.0, PITCH.x / 4.0)
}

/// A point on a card's border.
#[derive(Clone, Copy, Debug)]
pub(super) struct Port {
    pub at: Point,
    pub side: Side,
}

impl Port {
    pub(crate) fn new(centre: Point, side: Side, offset: f32) -> Self {
        let step = match side {
            Side::Top => point(offset, -HALF_CARD.y),
            Side::Bottom => point(offset, HALF_CARD.y),
            Side::Left => point(-HALF_CARD.x, offset),
            Side::Right => point(HALF_CARD.x, offset),
        };
        Self { at: centre + step, side }
    }

    /// The port of `edge` on its end `card`, in order among the links that share the side.
    pub(crate) fn of(
        graph: &Digraph,
        centres: &[Point],
        edge: (usize, usize),
        card: usize,
    ) -> Self {
        let centre = centres[card];
        let far_centre =
            |(from, to): (usize, usize)| centres.get(if from == card { to } else { from }).copied();
        let far = far_centre(edge).unwrap_or(centre);
        let side = Side::facing(centre, far);
        let (outgoing, incoming) = (graph.successors(card), graph.predecessors(card));
        if outgoing.len() + incoming.len() > CROWD {
            let (along, _) = side.split(far - centre);
            let apart = if edge.0 < edge.1 { -CORNER } else { CORNER } / 2.0;
            let offset = side.reach() * along / (along.abs() + CARD.x) + apart;
            return Self::new(centre, side, offset);
        }

        // Ties go by edge, which both ends agree on, so that a link and its reverse run parallel.
        let mut sharing: Vec<_> = (outgoing.iter().map(|&to| (card, to)))
            .chain(incoming.iter().map(|&from| (from, card)))
            .filter(|&link| link != edge && link.0 != link.1)
            .chain([edge])
            .filter_map(|link| Some((link, far_centre(link)?)))
            .filter(|&(_, far)| Side::facing(centre, far) == side)
            .map(|(link, far)| {
                let (along, across) = side.split(far - centre);
                (along / across.abs().max(1.0), link, halfway(along))
            })
            .collect();
        sharing.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let offsets = side.spread(sharing.iter().map(|&(_, _, wish)| wish));
        let index = sharing.iter().position(|&(_, link, _)| link == edge);
        Self::new(centre, side, index.map_or(0.0, |index| offsets[index]))
    }

    /// The point `distance` straight out from the card.
    pub(crate) fn out(self, distance: f32) -> Point {
        self.at + self.side.outward() * distance
    }
}
