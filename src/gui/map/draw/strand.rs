//! How a link looks.

use egui::{Color32, Pos2, Rect, Shape, Stroke, Ui, Vec2};

use crate::gui::map::camera::Detail;
use crate::gui::map::places::Edge;
use crate::gui::map::stage::Stage;
use crate::gui::theme::colours;

/// In the order of painting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Emphasis {
    Faded,
    Plain,
    Incoming,
    Outgoing,
    Walked,
    Chosen,
}

impl Emphasis {
    pub(crate) fn stands_out(self) -> bool {
        self > Self::Plain
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Strand {
    pub edge: Edge,
    pub points: Vec<Pos2>,
    pub emphasis: Emphasis,
    pub stroke: Stroke,
    /// The arrowhead's length; 0 for none.
    head: f32,
}

impl Strand {
    pub(super) fn new(
        ui: &Ui,
        stage: &Stage,
        edge: Edge,
        points: Vec<Pos2>,
        emphasis: Emphasis,
    ) -> Self {
        let colours = colours(ui);
        let is_dead = stage.is_missing(edge.1);
        let plain = if is_dead { colours.error } else { colours.line };
        // Opaque, or links that share a trunk would add up to a dark one.
        let faded = plain.lerp_to_gamma(colours.canvas, 0.42);
        let (width, colour) = match emphasis {
            Emphasis::Faded => (1.2, faded),
            Emphasis::Plain => (1.3, plain),
            Emphasis::Incoming | Emphasis::Outgoing if is_dead => (2.2, colours.error),
            Emphasis::Incoming => (2.0, colours.muted),
            Emphasis::Outgoing => (2.2, colours.accent),
            Emphasis::Walked => (3.0, colours.trail),
            Emphasis::Chosen => (3.4, colours.accent),
        };
        let scale = stage.camera.zoom.sqrt().clamp(0.55, 1.25);
        let head = match stage.camera.detail() {
            Detail::Marks => 0.0,
            Detail::Names | Detail::Words => (6.5 + 1.6 * width) * scale,
        };
        Self { edge, points, emphasis, stroke: Stroke::new(width * scale, colour), head }
    }

    pub(super) fn shapes(&self) -> Vec<Shape> {
        arrow(self.points.clone(), self.stroke, self.head)
    }

    /// The same path in another colour, for when the pointer is on it.
    pub(crate) fn lit(&self, colour: Color32) -> Vec<Shape> {
        let stroke = Stroke::new(self.stroke.width.max(2.0), colour);
        arrow(self.points.clone(), stroke, self.head)
    }

    /// The point that lies so far along the path, if the path is that long.
    pub(crate) fn along(&self, distance: f32) -> Option<Pos2> {
        let mut left = distance;
        self.points.windows(2).find_map(|leg| {
            let length = leg[0].distance(leg[1]);
            left -= length;
            (left < 0.0).then(|| leg[1].lerp(leg[0], -left / length))
        })
    }

    pub(super) fn head_bounds(&self) -> Option<Rect> {
        let tip = *self.points.last()?;
        let back =
            (*self.points.iter().rfind(|at| at.distance(tip) >= self.head)? - tip).normalized();
        Some(Rect::from_center_size(tip + back * self.head / 2.0, Vec2::splat(self.head)))
    }

    pub(super) fn crosses(&self, area: Rect) -> bool {
        let meets = |leg: &[Pos2]| {
            let sides =
                [area.left_top(), area.right_top(), area.left_bottom(), area.right_bottom()]
                    .map(|corner| (corner - leg[0]).dot((leg[1] - leg[0]).rot90()));
            Rect::from_points(leg).intersects(area)
                && sides.iter().any(|side| *side <= 0.0)
                && sides.iter().any(|side| *side >= 0.0)
        };
        self.points.windows(2).any(meets)
    }

    pub(crate) fn distance(&self, at: Pos2) -> f32 {
        let to_leg = |leg: &[Pos2]| {
            let step = leg[1] - leg[0];
            let share = (at - leg[0]).dot(step) / step.length_sq().max(f32::EPSILON);
            at.distance(leg[0] + step * share.clamp(0.0, 1.0))
        };
        (self.points.windows(2).map(to_leg)).fold(f32::INFINITY, f32::min)
    }
}

/// A line that ends in an arrowhead of this length.
pub(crate) fn arrow(mut points: Vec<Pos2>, stroke: Stroke, head: f32) -> Vec<Shape> {
    let tip = points.last().copied().unwrap_or_default();
    // The line stops short, or its blunt end would show beyond the point.
    let Some(last) = (points.iter()).rposition(|at| head > 0.0 && at.distance(tip) >= head) else {
        return vec![Shape::line(points, stroke)];
    };
    let back = (points[last] - tip).normalized() * head;
    let side = back.rot90() * 0.42;
    points.truncate(last + 1);
    points.push(tip + back * 0.8);
    let corners = vec![tip, tip + back - side, tip + back + side];
    vec![Shape::line(points, stroke), Shape::convex_polygon(corners, stroke.color, Stroke::NONE)]
}
