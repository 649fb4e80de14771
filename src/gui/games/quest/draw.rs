//! Drawing the grid, with what is wrong with it.

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, WidgetType, vec2,
};

use crate::games::quest::format::Roster;
use crate::games::quest::paint::is_on_screen;
use crate::games::quest::{Cell, Ground, Tile, World};
use crate::gui::editor::Editor;
use crate::gui::theme::{Colours, colours};

/// The room for the numbers above and beside the grid.
pub(crate) const RULER: f32 = 18.0;
const RULER_STEP: usize = 5;

pub(crate) struct Canvas {
    painter: Painter,
    colours: &'static Colours,
    origin: Pos2,
    side: f32,
    corner: Cell,
}

impl Canvas {
    pub(crate) fn new(ui: &Ui, rect: Rect, side: f32, corner: Cell) -> Self {
        Self {
            painter: ui.painter_at(rect),
            colours: colours(ui),
            origin: (rect.min + Vec2::splat(RULER)).round(),
            side,
            corner,
        }
    }

    pub(crate) fn rect(&self, cell: Cell) -> Rect {
        let offset = vec2(cell.x as f32 - 1.0, cell.y as f32 - 1.0) * self.side;
        Rect::from_min_size(self.origin + offset, Vec2::splat(self.side))
    }

    pub(crate) fn clamp(&self, cell: Cell) -> Cell {
        Cell::new(cell.x.clamp(1, self.corner.x), cell.y.clamp(1, self.corner.y))
    }

    pub(crate) fn cell_at(&self, position: Pos2) -> Cell {
        let offset = ((position - self.origin) / self.side).floor() + Vec2::splat(1.0);
        self.clamp(Cell::new(offset.x as i32, offset.y as i32))
    }

    fn outline(&self, cell: Cell, width: f32, colour: Color32) {
        (self.painter).rect_stroke(self.rect(cell), 2, (width, colour), StrokeKind::Middle);
    }

    pub(crate) fn world(&self, world: &World) {
        let whole = self.rect(Cell::new(1, 1)).union(self.rect(self.corner));
        self.painter.rect_filled(whole, 0, self.colours.chrome);
        let clip = self.painter.clip_rect();
        let cells = || world.grid().cells().filter(|&(cell, _)| clip.intersects(self.rect(cell)));
        cells().for_each(|(cell, _)| self.ground(world, cell));
        self.lines(whole);
        for cell in world.plan.leaks().into_iter().flatten() {
            self.painter.rect_filled(self.rect(cell), 0, self.colours.error);
            if world.grid().tile(cell) == Tile::Floor {
                self.letter(cell, '!', self.colours.raised);
            }
        }
        cells().for_each(|(cell, tile)| self.symbol(world, cell, tile));
        for roster in [Roster::Rooms, Roster::Objects] {
            for cell in world.entries(roster).iter().filter_map(|entry| entry.cell()) {
                self.record(world, roster, cell);
            }
        }
    }

    fn ground(&self, world: &World, cell: Cell) {
        let (plan, colours, rect) = (&world.plan, self.colours, self.rect(cell));
        let tinted = |colour| colours.raised.lerp_to_gamma(colour, 0.2);
        let is_shut_off = plan.is_entered() && !plan.is_reached(cell);
        let fill = match plan.ground(cell) {
            Ground::Outside => return,
            _ if !is_on_screen(cell) => colours.line.lerp_to_gamma(colours.error, 0.6),
            Ground::Wall => colours.line,
            Ground::Area(area) if !plan.areas[area].gaps.is_empty() => tinted(colours.error),
            Ground::Area(_) if is_shut_off => tinted(colours.warning),
            Ground::Area(_) | Ground::Door(_) => colours.raised,
        };
        self.painter.rect_filled(rect, 0, fill);
        if is_shut_off && plan.area(cell).is_some() {
            let hatch = Stroke::new(1.0, colours.warning.gamma_multiply(0.6));
            self.painter.line_segment([rect.left_bottom(), rect.right_top()], hatch);
        }
    }

    fn lines(&self, whole: Rect) {
        let stroke = Stroke::new(1.0, self.colours.line.gamma_multiply(0.18));
        let rect = |at| self.rect(Cell::new(at, at));
        (1..=self.corner.x)
            .for_each(|x| _ = self.painter.vline(rect(x).left() + 0.5, whole.y_range(), stroke));
        (1..=self.corner.y)
            .for_each(|y| _ = self.painter.hline(whole.x_range(), rect(y).top() + 0.5, stroke));
        let marks = |last: i32| [1].into_iter().chain((0..=last).step_by(RULER_STEP).skip(1));
        let across = marks(self.corner.x)
            .map(|x| (x, Pos2::new(rect(x).center().x, whole.top() - RULER / 2.0)));
        let down = marks(self.corner.y)
            .map(|y| (y, Pos2::new(whole.left() - RULER / 2.0, rect(y).center().y)));
        for (number, at) in across.chain(down) {
            let font = FontId::proportional(10.0);
            (self.painter).text(at, Align2::CENTER_CENTER, number, font, self.colours.muted);
        }
    }

    fn letter(&self, cell: Cell, symbol: char, colour: Color32) {
        let font = FontId::monospace((self.side * 0.8).round());
        (self.painter).text(self.rect(cell).center(), Align2::CENTER_CENTER, symbol, font, colour);
    }

    fn symbol(&self, world: &World, cell: Cell, tile: Tile) {
        let (colours, round) = (self.colours, self.side / 2.0);
        let (fill, radius) = match tile {
            Tile::Floor | Tile::Wall => return,
            Tile::Start => (colours.accent, round),
            Tile::Door(_) if world.plan.is_outer_door(cell) => (colours.error, 0.0),
            Tile::Door(_) => (colours.warning, 0.0),
            Tile::Switch(_) => (colours.warning, round),
            Tile::Monster(_) => (colours.trail, round),
            Tile::Unknown(_) => (colours.error, 0.0),
        };
        self.painter.rect_filled(self.rect(cell).shrink(0.5), radius, fill);
        self.letter(cell, tile.symbol(), colours.raised);
    }

    /// An object is a diamond, and a room a folded corner. Both leave room for a symbol.
    fn record(&self, world: &World, roster: Roster, cell: Cell) {
        let rect = self.rect(cell);
        let (points, colour) = if roster == Roster::Rooms {
            let (corner, side) = (rect.left_top(), self.side * 0.55);
            (
                vec![corner, corner + vec2(side, 0.0), corner + vec2(0.0, side)],
                self.colours.tag("blue"),
            )
        } else {
            let is_shared = world.grid().tile(cell) != Tile::Floor;
            let own = if is_shared {
                Rect::from_min_max(rect.center(), rect.max)
            } else {
                rect.shrink(self.side * 0.12)
            };
            (
                vec![own.center_top(), own.right_center(), own.center_bottom(), own.left_center()],
                self.colours.good,
            )
        };
        self.painter.add(Shape::convex_polygon(points, colour, Stroke::NONE));
        if !world.plan.is_inside(cell) {
            self.outline(cell, 2.0, self.colours.error);
        }
    }

    /// Rings the things of the record that is in the form.
    pub(crate) fn shown_record(&self, world: &World, editor: &Editor) {
        let entry = editor.record().and_then(|(table, index)| {
            let roster = Roster::ALL.into_iter().find(|roster| roster.name() == table.name)?;
            world.entries(roster).get(index)
        });
        for cell in entry.iter().flat_map(|entry| world.cells_of(entry)) {
            let ring = Stroke::new(2.0, self.colours.accent);
            self.painter.circle_stroke(self.rect(cell).center(), self.side * 0.8, ring);
        }
    }

    pub(crate) fn player(&self, ui: &Ui, cell: Cell) {
        let (rect, colours) = (self.rect(cell), self.colours);
        self.painter.circle(rect.center(), self.side * 0.68, colours.text, (1.5, colours.raised));
        self.letter(cell, '@', colours.raised);
        let name =
            || WidgetInfo::labeled(WidgetType::Image, true, format!("The player, at {cell}"));
        ui.interact(rect, ui.id().with("player"), Sense::empty()).widget_info(name);
    }

    /// Joins a switch to its doors, or a door to its switches.
    pub(crate) fn partners(&self, world: &World, cell: Cell) {
        let (from, stroke) = (self.rect(cell).center(), Stroke::new(2.0, self.colours.accent));
        for partner in world.partners(cell) {
            let to = self.rect(partner).center();
            let margin = (to - from).normalized() * self.side / 2.0;
            (self.painter).extend(Shape::dashed_line(
                &[from + margin, to - margin],
                stroke,
                5.0,
                3.0,
            ));
            self.outline(partner, 2.5, self.colours.accent);
        }
    }

    pub(crate) fn cursor(&self, cursor: Cell, has_keyboard: bool, pointed: Option<Cell>) {
        pointed.into_iter().for_each(|cell| self.outline(cell, 1.0, self.colours.text));
        if has_keyboard {
            self.outline(cursor, 2.0, self.colours.text);
        }
    }
}
