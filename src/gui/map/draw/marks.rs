//! Cards as plain marks, all in one mesh: the far view and the minimap.

use egui::{Align2, Color32, FontId, Mesh, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};
use rustc_hash::FxHashMap;

use crate::graph::{CARD, PITCH};
use crate::gui::map::stage::Stage;
use crate::gui::theme::{Colours, colours};
use crate::text::printable;

/// More cards than this are not each given a ring.
const MOST_RINGS: usize = 40;
const MOST_NAMES: usize = 800;
/// In points.
const SMALLEST_NAME: f32 = 7.0;

/// Paints the cards of a stage wherever `place` puts their rectangles.
pub(crate) struct Marks<'a, F> {
    pub stage: &'a Stage<'a>,
    pub place: F,
    /// The area in which they show.
    pub frame: Rect,
}

impl<F: Fn(Rect) -> Rect> Marks<'_, F> {
    fn rect(&self, card: usize, least: f32) -> Option<Rect> {
        let rect = (self.place)(self.stage.board.rect(card)?);
        let rect = Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(least)));
        rect.intersects(self.frame).then_some(rect)
    }

    /// The cards that are not plain, with the most important last.
    fn notable(&self, colours: &Colours) -> impl Iterator<Item = (usize, Color32)> {
        let (editor, outline) = (self.stage.editor, &self.stage.board.outline);
        let placements = editor.workspace.placements();
        let tagged = placements.iter().filter_map(|placement| {
            let colour = placements.colours.get(placement.tags.first()?);
            let colour = colours.tag(colour.map_or("", String::as_str));
            Some((outline.find(&placement.scene)?, colour))
        });
        let walked = editor.trail.iter().filter_map(|scene| outline.find(scene));
        let missing = outline.existing()..outline.graph.len();
        let shaded = editor.shades.iter().map(|(card, shade)| {
            let colour = if shade.strength < 0.0 { colours.error } else { colours.good };
            (*card, colours.line.lerp_to_gamma(colour, shade.strength.abs()))
        });
        tagged
            .chain(shaded)
            .chain(walked.map(|card| (card, colours.trail)))
            .chain(missing.map(|card| (card, colours.error)))
            .chain((self.stage.selected.iter()).map(|&card| (card, colours.accent)))
    }

    /// A huge book has many cards to a point, and one mark does for them all.
    pub(crate) fn one_to_a_point(&self) -> impl Iterator<Item = usize> {
        let (board, book) = (self.stage.board, self.stage.board.bounds);
        let placed = (self.place)(book);
        let scale = placed.size() / book.size();
        let area = self.frame.expand(CARD.x * scale.max_elem() + 1.0);
        let (origin, width, height) =
            (placed.min - area.min, area.width().ceil(), area.height().ceil());
        let mut is_marked =
            vec![false; if book.is_positive() { width as usize * height as usize } else { 0 }];
        board.cards().filter_map(move |(card, centre)| {
            let at = origin + (centre - book.min) * scale;
            let is_inside = (0.0..width).contains(&at.x) && (0.0..height).contains(&at.y);
            let cell = is_inside.then(|| at.y as usize * width as usize + at.x as usize)?;
            (!std::mem::replace(is_marked.get_mut(cell)?, true)).then_some(card)
        })
    }

    pub(crate) fn paint(&self, ui: &Ui, cards: impl Iterator<Item = usize>) {
        let colours = colours(ui);
        let mut mesh = Mesh::default();
        for rect in cards.filter_map(|card| self.rect(card, 1.5)) {
            mesh.add_colored_rect(rect, colours.line);
        }
        for (card, colour) in self.notable(colours) {
            if let Some(rect) = self.rect(card, 3.5) {
                mesh.add_colored_rect(rect, colour);
            }
        }
        ui.painter().with_clip_rect(self.frame).add(mesh);
    }
}

pub(super) fn paint_far_view(ui: &Ui, stage: &Stage) {
    let colours = colours(ui);
    let marks =
        Marks { stage, place: |rect| stage.camera.rect_on_screen(rect), frame: stage.camera.pane };
    if !paint_names(ui, &marks) {
        marks.paint(ui, marks.one_to_a_point());
    }
    // A ring tells these from tagged cards, whatever their colour.
    let present = (stage.editor.trail.last()).and_then(|scene| stage.board.outline.find(scene));
    let selected = (stage.selected.len() <= MOST_RINGS).then_some(stage.selected);
    let ringed = (selected.into_iter().flatten().map(|&card| (card, colours.accent)))
        .chain(present.map(|card| (card, colours.trail)));
    for (card, colour) in ringed {
        if let Some(rect) = marks.rect(card, 3.5) {
            let ring = Stroke::new(1.5, colour);
            (ui.painter()).rect_stroke(rect.expand(2.5), 3, ring, StrokeKind::Outside);
        }
    }
}

/// Each card as its name on a tile, unless those would be too small or too many.
fn paint_names(ui: &Ui, marks: &Marks<impl Fn(Rect) -> Rect>) -> bool {
    let (colours, stage) = (colours(ui), marks.stage);
    let tile =
        vec2(PITCH.x * stage.camera.zoom - 1.0, (PITCH.y * stage.camera.zoom - 1.0).min(13.0));
    // In whole points, so that zooming does not fill the font atlas.
    let size = (tile.x / 1.75).min(10.0).floor();
    let cards = if size >= SMALLEST_NAME {
        stage.board.cards_within(stage.camera.view())
    } else {
        Vec::new()
    };
    if cards.is_empty() || cards.len() > MOST_NAMES {
        return false;
    }
    let notable: FxHashMap<_, _> = marks.notable(colours).collect();
    for (card, rect) in cards.into_iter().filter_map(|card| Some((card, stage.rect(card)?))) {
        let (tile, colour) = (
            Rect::from_center_size(rect.center(), tile.min(vec2(34.0, tile.y))),
            notable.get(&card).copied(),
        );
        let fill = colour.map_or(colours.raised, |own| colours.raised.lerp_to_gamma(own, 0.35));
        ui.painter().rect(
            tile,
            2,
            fill,
            Stroke::new(0.7, colour.unwrap_or(colours.line)),
            StrokeKind::Outside,
        );
        let name = printable(
            &stage
                .editor
                .outline()
                .caption(stage.name(card))
                .chars()
                .take((tile.width() / size / 0.57) as usize)
                .collect::<String>(),
        );
        ui.painter().text(
            tile.center(),
            Align2::CENTER_CENTER,
            name,
            FontId::proportional(size),
            colours.text,
        );
    }
    true
}
