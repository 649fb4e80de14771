//! One gesture on the grid, from press to release, which is one undo step.

use std::sync::Arc;

use crate::games::quest::format::Roster;
use crate::games::quest::paint::{Shape, Thing};
use crate::games::quest::{Cell, Tile, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Paint(Shape, Tile),
    /// A new object or room.
    Place(Roster),
    Move(Thing),
}

impl Deed {
    pub(crate) fn label(self) -> String {
        match self {
            Self::Paint(_, tile) => format!("Paint {tile}"),
            Self::Place(roster) => format!("Add {}", roster.noun()),
            Self::Move(_) => "Move on the grid".into(),
        }
    }

    /// Whether only the stroke's last cell matters.
    pub(crate) fn is_at_one_cell(self) -> bool {
        matches!(self, Self::Place(_) | Self::Paint(Shape::Fill, _) | Self::Paint(_, Tile::Start))
    }
}

pub(crate) struct Stroke {
    pub deed: Deed,
    /// Never empty.
    path: Vec<Cell>,
    pub is_by_keys: bool,
    /// What it would make of the first world, until it moves on.
    preview: Option<(Arc<World>, Option<Arc<World>>)>,
}

impl Stroke {
    pub(crate) fn new(deed: Deed, cell: Cell, is_by_keys: bool) -> Self {
        Self { deed, path: vec![cell], is_by_keys, preview: None }
    }

    pub(crate) fn end(&self) -> Cell {
        self.path[self.path.len() - 1]
    }

    pub(crate) fn has_moved(&self) -> bool {
        self.end() != self.path[0]
    }

    pub(crate) fn extend(&mut self, cell: Cell) {
        if cell != self.end() {
            self.path.push(cell);
            self.preview = None;
        }
    }

    pub(crate) fn outcome(&self, world: &World) -> Result<World, String> {
        match self.deed {
            Deed::Paint(shape, tile) => {
                Ok(world.painted(&shape.cells(world.grid(), &self.path), tile))
            }
            Deed::Place(roster) => world.with_new(roster, self.end()),
            Deed::Move(thing) if self.has_moved() => world.moved(thing, self.end()),
            Deed::Move(_) => Ok(world.clone()),
        }
    }

    pub(crate) fn preview(&mut self, world: &Arc<World>) -> Option<Arc<World>> {
        if !self.preview.as_ref().is_some_and(|(of, _)| Arc::ptr_eq(of, world)) {
            self.preview = Some((world.clone(), self.outcome(world).ok().map(Arc::new)));
        }
        self.preview.as_ref()?.1.clone()
    }
}
