//! How a card looks.

use egui::{Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::brush::{Brush, Sign};
use super::text_scale;
use crate::gui::editor::{Marks, Page, Shade};
use crate::gui::map::camera::Detail;
use crate::gui::map::stage::Stage;
use crate::gui::theme::{self, Colours};
use crate::gui::widgets::{self, icon};
use crate::kind::{Badge, Card};
use crate::problem::Severity;
use crate::text::printable;

const PADDING: Vec2 = vec2(10.0, 7.0);
const RADIUS: f32 = 7.0;
/// The height of a line of the smallest text.
const SMALL_ROW: f32 = 10.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Visit {
    Never,
    Past,
    Present,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Face {
    pub card: usize,
    pub rect: Rect,
    pub name: String,
    pub is_missing: bool,
    pub is_selected: bool,
    is_scene: bool,
    content: Card,
    marks: Marks,
    /// Each tag, and the name of its colour.
    tags: Vec<(String, String)>,
    visit: Visit,
    shade: Option<Shade>,
    zoom: f32,
    detail: Detail,
}

/// What the card's signs and tags say, in words.
pub(crate) fn meanings(face: &Face) -> String {
    let signs = face.signs().into_iter().map(|sign| sign.meaning.to_owned());
    let tags = face.tags.iter().map(|(tag, _)| format!("tagged {tag}"));
    let figure = face.shade.iter().map(|shade| shade.figure.clone());
    figure.chain(signs).chain(tags).collect::<Vec<_>>().join(", ")
}

impl Face {
    pub(crate) fn new(stage: &Stage, card: usize, is_selected: bool, visit: Visit) -> Option<Self> {
        let (workspace, name) = (&stage.editor.workspace, stage.name(card));
        let placements = workspace.placements();
        let tags = placements.get(name).into_iter().flat_map(|own| &own.tags);
        let colour = |tag| placements.colours.get(tag).cloned().unwrap_or_default();
        Some(Self {
            card,
            rect: stage.rect(card)?,
            name: printable(stage.editor.outline().caption(name)),
            is_missing: stage.is_missing(card),
            is_selected,
            is_scene: stage.authoring.is_some(),
            content: workspace.model().card(card),
            marks: stage.editor.marks(&Page::Scene(name.into())),
            tags: tags.map(|tag| (tag.clone(), colour(tag))).collect(),
            visit,
            shade: stage.editor.shades.get(&card).cloned(),
            zoom: stage.camera.zoom,
            detail: stage.camera.detail(),
        })
    }

    /// The scene's first words, or what stands in for them.
    pub(crate) fn words(&self) -> &str {
        match (self.is_missing, self.marks.unwritten, &*self.content.summary) {
            (true, ..) if !self.is_scene => "Nothing has this name.",
            (false, _, summary) if !self.is_scene => summary,
            (true, true, _) => "Not written yet. Double-click to write.",
            (true, false, _) => "This scene is missing. Double-click to create.",
            (false, true, "") => "Not written yet",
            (false, false, "") => "No text yet",
            (false, _, summary) => summary,
        }
    }

    /// The most pressing first.
    fn signs(&self) -> Vec<Sign> {
        let sign = |icon, meaning, colour| Sign { icon, meaning, colour };
        let mut signs = Vec::new();
        signs.extend(self.marks.worst.map(|severity| {
            let (icon, meaning) = (widgets::severity_icon(severity), widgets::having(severity));
            match severity {
                Severity::Error => sign(icon, meaning, |colours| colours.error),
                _ => sign(icon, meaning, |colours| colours.warning),
            }
        }));
        for &badge in &self.content.badges {
            let (icon, meaning) = widgets::badge(badge);
            signs.push(match badge {
                Badge::Start => sign(icon, meaning, |colours| colours.accent),
                Badge::Win => sign(icon, meaning, |colours| colours.good),
                _ => sign(icon, meaning, |colours| colours.muted),
            });
        }
        if self.marks.unwritten {
            signs.push(sign(icon::NOTE_PENCIL, "not written yet", |c| c.muted));
        }
        match self.visit {
            Visit::Never => {}
            Visit::Past => signs.push(sign(icon::FOOTPRINTS, "visited", |c| c.trail)),
            Visit::Present => {
                signs.insert(0, sign(icon::PERSON, "the player is here", |c| c.trail))
            }
        }
        if self.marks.unsaved {
            signs.push(sign("●", "unsaved", |colours| colours.accent));
        }
        signs
    }

    pub(super) fn shapes(&self, painter: &Painter, colours: &Colours) -> Vec<Shape> {
        let mut brush = Brush { painter, colours, shapes: Vec::new() };
        self.paint_body(&mut brush);
        let inside = self.rect.shrink2(PADDING * self.zoom);
        if self.detail == Detail::Words {
            self.paint_words(&mut brush, inside);
        } else {
            self.paint_name(&mut brush);
        }
        brush.shapes
    }

    /// The colour of a missing scene's outline and words. One that is only awaited is no error.
    fn absence(&self, colours: &Colours) -> Option<Color32> {
        let awaited = self.marks.unwritten;
        (self.is_missing).then_some(if awaited { colours.muted } else { colours.error })
    }

    fn paint_body(&self, brush: &mut Brush) {
        let (colours, rect, radius) = (brush.colours, self.rect, RADIUS * self.zoom);
        if self.is_selected {
            // Translucent, so that it hides no arrowhead.
            let glow = colours.accent.gamma_multiply(0.18);
            let halo = Shape::rect_filled(rect.expand(4.0), radius + 4.0, glow);
            brush.shapes.push(halo);
        }
        let outline = match self.visit {
            _ if self.is_selected => Stroke::new(2.0, colours.accent),
            Visit::Present => Stroke::new(2.5, colours.trail),
            Visit::Past => Stroke::new(1.5, colours.trail),
            Visit::Never => Stroke::new(1.0, colours.line.lerp_to_gamma(colours.border, 0.4)),
        };
        if let Some(colour) = self.absence(colours) {
            let fill = colours.canvas.lerp_to_gamma(colour, 0.07);
            brush.shapes.push(Shape::rect_filled(rect, radius, fill));
            let stroke = Stroke::new(outline.width.max(1.5), colour);
            let dash = (7.0 * self.zoom).max(3.0);
            let border = rounded_border(rect.shrink(0.75), radius);
            Shape::dashed_line_many(&border, stroke, dash, dash * 0.6, &mut brush.shapes);
        } else {
            brush.shapes.extend([
                Shape::rect_filled(
                    rect,
                    radius,
                    self.shade
                        .as_ref()
                        .map_or(colours.raised, |shade| colours.shaded(shade.strength)),
                ),
                Shape::rect_stroke(rect, radius, outline, StrokeKind::Inside),
            ]);
        }
        // The tags' colours, down the left side.
        let (stripe, count) = (rect.shrink2(vec2(3.0, 8.0) * self.zoom), self.tags.len());
        let size = vec2((3.0 * self.zoom).max(2.5), stripe.height() / count as f32);
        for (index, (_, colour)) in self.tags.iter().enumerate() {
            let part = Rect::from_min_size(stripe.min + vec2(0.0, size.y * index as f32), size);
            (brush.shapes).push(Shape::rect_filled(part, 1.5, colours.tag(colour)));
        }
    }

    fn paint_words(&self, brush: &mut Brush, inside: Rect) {
        let (colours, scale) = (brush.colours, text_scale(self.zoom));
        let absence = self.absence(colours);
        let middle = inside.top() + 8.5 * self.zoom;
        let signs = self.signs();
        let room = (inside.left() + inside.width() / 3.0, inside.right());
        let right = brush.signs(&signs, 13.0 * scale, room, middle);
        let (font, colour) = (theme::bold(14.0 * scale), absence.unwrap_or(colours.text));
        let name = brush.text(&self.name, font, colour, (right - inside.left(), 1));
        let mut left = brush.put(name, inside.left(), middle) + 6.0 * scale;
        if !self.content.title.is_empty() && self.shade.is_none() {
            let title = brush.text(
                &self.content.title,
                FontId::proportional(13.0 * scale),
                colours.text,
                (right - left, 1),
            );
            left = brush.put(title, left, middle) + 6.0 * scale;
        }
        if let Some(shade) = &self.shade {
            let text = brush.text(
                &shade.figure,
                theme::bold(10.5 * scale),
                colours.text,
                (f32::INFINITY, 1),
            );
            left = brush.pill(text, pos2(left, middle), colours.raised) + 3.0 * scale;
        }
        if self.visit == Visit::Present && right - left > 48.0 * scale {
            let font = theme::bold(10.5 * scale);
            let text = brush.text("Playing", font, colours.raised, (f32::INFINITY, 1));
            left = brush.pill(text, pos2(left, middle), colours.trail) + 3.0 * scale;
        }
        for (tag, colour) in &self.tags {
            let (font, room) = (FontId::proportional(10.5 * scale), right - left - 10.0 * scale);
            if room < 16.0 * scale {
                break;
            }
            let text = brush.text(tag, font, colours.text, (room, 1));
            let fill = colours.raised.lerp_to_gamma(colours.tag(colour), 0.3);
            left = brush.pill(text, pos2(left, middle), fill) + 3.0 * scale;
        }

        let is_prose = !self.content.summary.is_empty();
        let (font, colour) = if is_prose {
            let quiet = colours.muted.lerp_to_gamma(colours.text, 0.35);
            (theme::serif(12.5 * scale), quiet)
        } else {
            let size = 12.0 * scale;
            (FontId::proportional(size), absence.unwrap_or(colours.muted))
        };
        let top = inside.top() + 20.0 * self.zoom;
        let rows = ((self.rect.bottom() - top) / (font.size * 1.4)) as usize;
        let words = brush.text(self.words(), font, colour, (inside.width(), rows.clamp(1, 2)));
        (brush.shapes).push(Shape::galley(pos2(inside.left(), top), words, colour));
    }

    /// From afar there is room for the name and a sign or two, and at middle distance for a few words.
    fn paint_name(&self, brush: &mut Brush) {
        let size = if self.zoom < 0.28 { 10.0 } else { 11.0 };
        let (colours, inside) = (brush.colours, self.rect.shrink2(vec2(4.0, 0.0)));
        let rows = ((inside.height() - 1.0) / SMALL_ROW) as usize;
        let middle = if rows < 2 {
            inside.center().y
        } else {
            inside.center().y - SMALL_ROW * (rows - 1) as f32 / 2.0
        };
        let colour = self.absence(colours).unwrap_or(colours.text);
        let name = brush.text(&self.name, theme::bold(size), colour, (inside.width() + 2.0, 1));
        let left = brush.put(name, inside.left(), middle);
        if rows > 1 {
            let words =
                if self.content.title.is_empty() { self.words() } else { &self.content.title };
            let text =
                brush.text(words, theme::serif(9.5), colours.text, (inside.width(), rows - 1));
            brush.shapes.push(Shape::galley(
                pos2(inside.left(), middle + SMALL_ROW / 2.0),
                text,
                colours.text,
            ));
        }
        match &self.shade {
            Some(shade) => {
                let figure = brush.text(
                    &shade.figure,
                    FontId::proportional(size),
                    colours.text,
                    (inside.right() - left - 4.0, 1),
                );
                brush.put(figure, left + 4.0, middle);
            }
            None => _ = brush.signs(&self.signs(), size, (left, inside.right()), middle),
        }
    }
}

fn rounded_border(rect: Rect, radius: f32) -> Vec<Pos2> {
    let mut border = Vec::new();
    egui::epaint::tessellator::path::rounded_rectangle(&mut border, rect, radius.into());
    border.extend(border.first().copied());
    border
}
