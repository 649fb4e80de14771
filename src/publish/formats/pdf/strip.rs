//! What is drawn, in bands that a page break never cuts. Lengths are in points, and `y`
//! grows downwards.

use super::font::Shaped;

/// From 0 for black to 1 for white.
pub(crate) type Grey = f32;
pub(crate) const BLACK: Grey = 0.0;
pub(crate) const FAINT: Grey = 0.38;
pub(crate) const TINT: Grey = 0.93;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub(crate) fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }
}

/// Somewhere that a link or the outline can lead.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    /// Front or back matter, by its id.
    Page(String),
    Section(String),
}

#[derive(Clone, Debug)]
pub(crate) enum Ink {
    /// On a baseline at the area's top.
    Words {
        shaped: Shaped,
        size: f32,
        grey: Grey,
    },
    /// Tells a screen reader what the words that follow are.
    Opening(Role),
    /// The furniture ends, and the paragraph before it goes on.
    Resumption,
    Fill(Grey),
    /// A frame of this thickness.
    Frame(f32),
    Diamond,
    Picture(usize),
    /// A picture that covers the paper, wherever its area is.
    Backdrop(usize),
    Link(Place),
    Anchor(Place),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Heading,
    Paragraph,
    /// A running head or a page number, which is not read out.
    Furniture,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Flow {
    #[default]
    InPlace,
    /// Waits for the next page if it does not fit, and the text runs on.
    Floating,
    /// Has the next page to itself.
    OwnPage,
}

pub(crate) type Mark = (Area, Ink);

#[derive(Clone, Debug, Default)]
pub(crate) struct Strip {
    /// Dropped at the top of a page. Of this and the previous strip's `below`, the larger counts.
    pub above: f32,
    pub below: f32,
    pub height: f32,
    /// No page may end after it.
    pub holds_next: bool,
    /// The space above it may grow, so that facing pages end level.
    pub gives: bool,
    pub flow: Flow,
    pub marks: Vec<Mark>,
}

impl Strip {
    pub(crate) fn new(height: f32, marks: Vec<Mark>) -> Self {
        Self { height, marks, ..Self::default() }
    }

    /// Draws the strips one under another from this point, and gives their height.
    pub(crate) fn lay(&mut self, strips: Vec<Self>, x: f32, y: f32) -> f32 {
        let mut height = 0.0;
        for strip in strips {
            self.marks.extend(strip.moved(x, y + height));
            height += strip.height;
        }
        height
    }

    pub(crate) fn moved(&self, right: f32, down: f32) -> impl Iterator<Item = Mark> {
        self.marks.iter().cloned().map(move |(mut area, ink)| {
            (area.x, area.y) = (area.x + right, area.y + down);
            (area, ink)
        })
    }
}

/// Gives a run of strips its space above and below.
pub(crate) fn spaced(mut strips: Vec<Strip>, above: f32, below: f32) -> Vec<Strip> {
    if let Some(first) = strips.first_mut() {
        first.above = above;
    }
    if let Some(last) = strips.last_mut() {
        last.below = below;
    }
    strips
}

/// Keeps the strips on one page with what follows them.
pub(crate) fn held(mut strips: Vec<Strip>) -> Vec<Strip> {
    strips.iter_mut().for_each(|strip| strip.holds_next = true);
    strips
}

pub(crate) fn opened(mut strips: Vec<Strip>, role: Role) -> Vec<Strip> {
    strips
        .first_mut()
        .into_iter()
        .for_each(|first| first.marks.insert(0, (Area::default(), Ink::Opening(role))));
    strips
}
