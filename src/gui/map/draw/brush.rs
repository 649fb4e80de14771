//! Gathers the shapes of a card's text, pills and signs.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Galley, Painter, Pos2, Rect, Shape, pos2, vec2};

use crate::gui::theme::Colours;
use crate::text::printable;

/// A small sign on a card.
pub(crate) struct Sign {
    pub icon: &'static str,
    pub meaning: &'static str,
    pub colour: fn(&Colours) -> Color32,
}

pub(crate) struct Brush<'a> {
    pub painter: &'a Painter,
    pub colours: &'a Colours,
    pub shapes: Vec<Shape>,
}

impl Brush<'_> {
    /// Text that is cut short where it outgrows a width and a number of rows.
    pub(crate) fn text(
        &self,
        text: &str,
        font: FontId,
        colour: Color32,
        room: (f32, usize),
    ) -> Arc<Galley> {
        let mut job = LayoutJob::simple_singleline(printable(text), font, colour);
        job.wrap = TextWrapping {
            max_width: room.0.max(0.0).floor(),
            max_rows: room.1,
            break_anywhere: room.1 == 1,
            ..TextWrapping::default()
        };
        self.painter.layout_job(job)
    }

    /// Returns where the text ends.
    pub(crate) fn put(&mut self, text: Arc<Galley>, left: f32, middle: f32) -> f32 {
        let size = text.size();
        let at = pos2(left, middle - size.y / 2.0);
        self.shapes.push(Shape::galley(at, text, self.colours.text));
        left + size.x
    }

    /// Returns where the pill ends. `at` is the middle of its left end.
    pub(crate) fn pill(&mut self, text: Arc<Galley>, at: Pos2, fill: Color32) -> f32 {
        let height = text.size().y + 1.0;
        let size = vec2(text.size().x + height * 0.7, height);
        let rect = Rect::from_min_size(at - vec2(0.0, height / 2.0), size);
        (self.shapes).push(Shape::rect_filled(rect, height / 2.0, fill));
        self.put(text, at.x + height * 0.35, at.y);
        rect.right()
    }

    /// Paints as many signs as fit, from the right, and returns where they begin.
    pub(crate) fn signs(
        &mut self,
        signs: &[Sign],
        size: f32,
        (left, right): (f32, f32),
        middle: f32,
    ) -> f32 {
        let mut edge = right;
        for sign in signs {
            let (font, colour) = (FontId::proportional(size), (sign.colour)(self.colours));
            let text = self.painter.layout_no_wrap(sign.icon.into(), font, colour);
            let begin = edge - text.size().x;
            if begin < left {
                break;
            }
            self.put(text, begin, middle);
            edge = begin - size * 0.2;
        }
        edge
    }
}
