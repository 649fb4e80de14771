//! Dealing strips out to pages.

use super::strip::Strip;
use crate::publish::formats::page_size::PageSize;

/// The part of a page that holds the text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub page: PageSize,
    pub width: f32,
    pub height: f32,
    pub top: f32,
    /// The size of the prose, of which every other length is a multiple.
    pub em: f32,
}

impl Frame {
    pub(crate) fn new(page: PageSize) -> Self {
        let em = (page.width.min(page.height) / 42.0).clamp(8.5, 12.0);
        let top = (page.height * 0.1).max(em * 4.0);
        Self {
            page,
            // Longer lines are hard to read.
            width: (page.width * 0.78).min(em * 37.0),
            height: page.height * 0.92 - top,
            top,
            em,
        }
    }

    /// The first page is a right-hand one.
    pub(crate) fn is_right_hand(page: usize) -> bool {
        page.is_multiple_of(2)
    }

    /// The margin beside the spine is the wider, for the binding.
    pub(crate) fn left(&self, page: usize) -> f32 {
        let share = if Self::is_right_hand(page) { 0.55 } else { 0.45 };
        (self.page.width - self.width) * share
    }

    /// Each page as one strip.
    pub(crate) fn paginate(&self, strips: Vec<Strip>) -> Vec<Strip> {
        let (mut pages, mut page) = (Vec::new(), Strip::default());
        for group in strips.split_inclusive(|strip| !strip.holds_next) {
            let end_on = |page: &Strip| {
                let start = (page.height, page.below);
                let add = |(y, below): (f32, f32), strip: &Strip| {
                    (y + below.max(strip.above) + strip.height, strip.below)
                };
                group.iter().fold(start, add).0
            };
            let fits_a_page = end_on(&Strip::default()) <= self.height;
            if page.height > 0.0 && fits_a_page && end_on(&page) > self.height {
                pages.push(std::mem::take(&mut page));
            }
            for strip in group {
                let mut y = page.height + page.below.max(strip.above);
                if page.height > 0.0 && y + strip.height > self.height + 0.1 {
                    pages.push(std::mem::take(&mut page));
                }
                if page.height == 0.0 {
                    y = 0.0;
                }
                page.marks.extend(strip.moved(0.0, y));
                (page.height, page.below) = (y + strip.height, strip.below);
            }
        }
        pages.extend((page.height > 0.0).then_some(page));
        pages
    }
}
