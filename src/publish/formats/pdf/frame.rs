//! The margins of a page, and the paper around it.

use super::lines::LEADING;
use super::strip::Area;
use crate::kind::Bleed;
use crate::publish::formats::page_size::PageSize;

pub(crate) const INCH: f32 = 72.0;
const BLEED: f32 = INCH / 8.0;
/// The narrowest margin that print shops take.
const LEAST_MARGIN: f32 = 0.375 * INCH;
/// A thicker book opens less flat, so the gutter grows by an eighth of an inch past each of these page counts.
const THICKNESSES: [usize; 4] = [150, 300, 500, 700];

/// The part of a page that holds the text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub page: PageSize,
    pub bleed: Bleed,
    pub width: f32,
    /// A whole number of lines.
    pub height: f32,
    pub top: f32,
    /// How much wider the margin beside the spine is than the other.
    pub gutter: f32,
    /// The size of the prose, of which every other length is a multiple.
    pub em: f32,
}

impl Frame {
    pub(crate) fn new(page: PageSize, bleed: Bleed, pages: usize) -> Self {
        let em = (page.width.min(page.height) / 38.5).clamp(9.5, 12.5);
        let gutter =
            INCH / 8.0 * (1 + THICKNESSES.iter().filter(|&&most| pages > most).count()) as f32;
        let (top, foot) = (
            (page.height * 0.1).max(LEAST_MARGIN + em * 2.6),
            (page.height * 0.095).max(LEAST_MARGIN + em * 2.0),
        );
        // Longer lines are hard to read.
        let width =
            (page.width - gutter - 2.0 * (page.width * 0.1).max(LEAST_MARGIN)).min(em * 35.0);
        let height = ((page.height - top - foot) / (em * LEADING)).floor() * em * LEADING;
        Self { page, bleed, width, height, top, gutter, em }
    }

    /// The first page is a right-hand one.
    pub(crate) fn is_right_hand(page: usize) -> bool {
        page.is_multiple_of(2)
    }

    /// From the trimmed page's left edge.
    pub(crate) fn left(&self, page: usize) -> f32 {
        (self.page.width - self.width - self.gutter) / 2.0
            + if Self::is_right_hand(page) { self.gutter } else { 0.0 }
    }

    /// The paper before it is trimmed, from the trimmed page's corner.
    pub(crate) fn paper(&self, page: usize) -> Area {
        let (outer, inner) = match self.bleed {
            Bleed::None => (0.0, 0.0),
            Bleed::Outer => (BLEED, 0.0),
            Bleed::All => (BLEED, BLEED),
        };
        let left = if Self::is_right_hand(page) { inner } else { outer };
        Area::new(-left, -outer, self.page.width + outer + inner, self.page.height + 2.0 * outer)
    }
}
