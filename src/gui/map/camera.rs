//! Which part of the map the pane shows.

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::graph::CARD;

/// The zoom at which the map opens, and to which it returns to show a scene.
const READABLE: f32 = 0.8;
/// Above the first card, as the map opens.
const HEADROOM: f32 = 22.0;
const NEAREST: f32 = 2.0;
/// The room kept between what is shown and the pane's sides.
const MARGIN: Vec2 = vec2(14.0, 14.0);

/// How much of a card can be made out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    Marks,
    Names,
    Words,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub pane: Rect,
    pub zoom: f32,
    /// The point of the map at the middle of the pane's top, which stays there as it is resized.
    top: Pos2,
}

impl Default for Camera {
    fn default() -> Self {
        Self { pane: Rect::ZERO, zoom: READABLE, top: Pos2::ZERO }
    }
}

impl Camera {
    pub(crate) fn on_screen(&self, at: Pos2) -> Pos2 {
        self.pane.center_top() + (at - self.top) * self.zoom
    }

    pub(crate) fn rect_on_screen(&self, rect: Rect) -> Rect {
        Rect::from_min_size(self.on_screen(rect.min), rect.size() * self.zoom)
    }

    pub(crate) fn on_map(&self, at: Pos2) -> Pos2 {
        self.top + (at - self.pane.center_top()) / self.zoom
    }

    pub(crate) fn view(&self) -> Rect {
        Rect::from_min_max(self.on_map(self.pane.min), self.on_map(self.pane.max))
    }

    pub(crate) fn detail(&self) -> Detail {
        match self.zoom {
            0.52.. => Detail::Words,
            0.2.. => Detail::Names,
            _ => Detail::Marks,
        }
    }

    /// With the map's point `at` under the screen's point `under`.
    pub(crate) fn pinning(self, at: Pos2, under: Pos2) -> Self {
        let top = at - (under - self.pane.center_top()) / self.zoom;
        Self { top, ..self }
    }

    pub(crate) fn panned(self, by: Vec2) -> Self {
        self.pinning(self.top, self.pane.center_top() + by)
    }

    pub(crate) fn centred_on(self, at: Pos2) -> Self {
        self.pinning(at, self.pane.center())
    }

    /// Zoomed about a point of the screen, but not much further out than shows `everything`.
    pub(crate) fn zoomed(self, factor: f32, about: Pos2, everything: Rect) -> Self {
        let farthest = (self.fitting(everything).zoom / 2.0).min(0.15);
        let zoom = (self.zoom * factor).clamp(farthest.min(self.zoom), NEAREST);
        Self { zoom, ..self }.pinning(self.on_map(about), about)
    }

    /// The pane less its margins, which a small one cannot afford.
    fn inner(&self) -> Rect {
        self.pane.shrink2(MARGIN.min(self.pane.size() / 5.0))
    }

    pub(crate) fn fitting(self, area: Rect) -> Self {
        if !area.is_positive() {
            return self;
        }
        let zoom = (self.inner().size() / area.size()).min_elem();
        let zoom = zoom.clamp(f32::EPSILON, 1.0);
        Self { zoom, ..self }.centred_on(area.center())
    }

    /// Readable, with the card at `centre` near the top.
    pub(crate) fn opening_on(self, centre: Pos2) -> Self {
        let zoom = READABLE;
        let down = self.pane.top() + (HEADROOM + CARD.y / 2.0) * zoom;
        Self { zoom, ..self }.pinning(centre, pos2(self.pane.center().x, down))
    }

    /// Moved no further than brings the card into view.
    pub(crate) fn keeping(self, card: Rect) -> Self {
        let (card, inner) = (self.rect_on_screen(card), self.inner());
        let short = (inner.min - card.min).max(Vec2::ZERO);
        let over = (inner.max - card.max).min(Vec2::ZERO);
        self.panned(short + over)
    }

    /// As it is if the card is well in view, and otherwise centred on it at a readable size.
    pub(crate) fn revealing(self, card: Rect) -> Self {
        let is_inside = self.pane.contains_rect(self.rect_on_screen(card));
        let zoom = match self.detail() {
            Detail::Names | Detail::Words if is_inside => return self,
            Detail::Words => self.zoom,
            Detail::Marks | Detail::Names => READABLE,
        };
        Self { zoom, ..self }.centred_on(card.center())
    }

    /// The camera that lies `share` of the way to `other`.
    pub(crate) fn towards(self, other: Self, share: f32) -> Self {
        // The view's corners then move in straight lines.
        let reach = egui::lerp(1.0 / self.zoom..=1.0 / other.zoom, share);
        Self { pane: other.pane, zoom: 1.0 / reach, top: self.top.lerp(other.top, share) }
    }
}
