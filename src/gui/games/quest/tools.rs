//! The tools and the brushes above the grid, and the line of words below it.

use egui::{Button, Color32, ComboBox, IntoAtoms, Label, Rect, RichText, Ui, UiBuilder};

use super::GridPane;
use super::stroke::Deed;
use crate::games::quest::format::Roster;
use crate::games::quest::paint::{Shape, Thing};
use crate::games::quest::{Cell, Ground, Tile, World};
use crate::gui::theme::{Colours, colours, space};
use crate::gui::widgets::{self, icon};

pub(crate) const STATUS_HEIGHT: f32 = 40.0;
const LIST_WIDTH: f32 = 180.0;
const ZOOM_STEP: f32 = 1.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Brush {
    Wall,
    Floor,
    Start,
    Door,
    Switch,
    Monster,
    Record(Roster),
}

impl Brush {
    /// How it looks on the grid, so that the brushes are a legend too.
    fn swatch(self, colours: &Colours) -> (&'static str, Color32) {
        match self {
            Self::Wall => ("#", colours.muted),
            Self::Floor => (icon::ERASER, colours.muted),
            Self::Start => ("*", colours.accent),
            Self::Door => ("0", colours.warning),
            Self::Switch => ("a", colours.warning),
            Self::Monster => ("A", colours.trail),
            Self::Record(Roster::Rooms) => (icon::TRIANGLE, colours.tag("blue")),
            Self::Record(_) => (icon::DIAMOND, colours.good),
        }
    }
}

/// Each has a key that is none of the file's symbols.
const SHAPES: [(Option<Shape>, &str, &str, char); 5] = [
    (None, icon::CURSOR, "Select", 's'),
    (Some(Shape::Pencil), icon::PENCIL_SIMPLE, "Pencil", 'p'),
    (Some(Shape::Line), icon::LINE_SEGMENT, "Line", 'l'),
    (Some(Shape::Rectangle), icon::RECTANGLE, "Rectangle", 'r'),
    (Some(Shape::Fill), icon::PAINT_BUCKET, "Fill", 'u'),
];
const BRUSHES: [(Brush, &str, &str); 8] = [
    (Brush::Wall, "Wall", "w"),
    (Brush::Floor, "Floor", "."),
    (Brush::Start, "Start", "*"),
    (Brush::Door, "Door", "0 to 9"),
    (Brush::Switch, "Switch", "a to j"),
    (Brush::Monster, "Monster", "A to Z"),
    (Brush::Record(Roster::Objects), "Object", "o"),
    (Brush::Record(Roster::Rooms), "Room", "m"),
];

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Tools {
    /// `None` selects and moves.
    pub shape: Option<Shape>,
    brush: Brush,
    /// A door and its switch share their number, so that one is painted after the other.
    door: u8,
    letter: char,
}

impl Default for Tools {
    fn default() -> Self {
        Self { shape: None, brush: Brush::Wall, door: 0, letter: 'A' }
    }
}

impl Tools {
    /// What a stroke does, unless it selects.
    pub(crate) fn deed(&self) -> Option<Deed> {
        let shape = self.shape?;
        let tile = match self.brush {
            Brush::Wall => Tile::Wall,
            Brush::Floor => Tile::Floor,
            Brush::Start => return Some(Deed::Paint(Shape::Pencil, Tile::Start)),
            Brush::Door => Tile::Door(self.door),
            Brush::Switch => Tile::Switch(self.door),
            Brush::Monster => Tile::Monster(self.letter),
            Brush::Record(roster) => return Some(Deed::Place(roster)),
        };
        Some(Deed::Paint(shape, tile))
    }

    /// Things are put down one by one, so their brushes start with the pencil.
    fn pick(&mut self, brush: Brush) {
        let kept = self.shape.filter(|_| matches!(brush, Brush::Wall | Brush::Floor));
        (self.brush, self.shape) = (brush, kept.or(Some(Shape::Pencil)));
    }

    pub(crate) fn pick_by_key(&mut self, key: char) {
        if let Some(&(shape, ..)) = SHAPES.iter().find(|tool| tool.3 == key) {
            self.shape = shape;
        } else if let Some(&(brush, ..)) = BRUSHES.iter().find(|brush| brush.2.chars().eq([key])) {
            self.pick(brush);
        }
    }

    pub(crate) fn load(&mut self, tile: Tile) {
        match tile {
            Tile::Door(door) => (self.brush, self.door) = (Brush::Door, door),
            Tile::Switch(door) => (self.brush, self.door) = (Brush::Switch, door),
            Tile::Monster(letter) => (self.brush, self.letter) = (Brush::Monster, letter),
            Tile::Start => self.brush = Brush::Start,
            _ => self.brush = Brush::Wall,
        }
    }

    fn shapes(&mut self, ui: &mut Ui) {
        for (shape, icon, name, key) in SHAPES {
            if toggle(ui, self.shape == shape, (icon, name), name, &key.to_string()) {
                self.shape = shape;
            }
        }
    }

    fn brushes(&mut self, ui: &mut Ui) {
        for (brush, name, keys) in BRUSHES {
            let (sign, colour) = brush.swatch(colours(ui));
            let is_on = self.shape.is_some() && self.brush == brush;
            if toggle(ui, is_on, (RichText::new(sign).color(colour), name), name, keys) {
                self.pick(brush);
            }
        }
    }

    /// The list of doors, switches or monsters, for a brush that has several.
    fn variants(&mut self, ui: &mut Ui, world: &World) {
        let (current, tiles): (_, Vec<_>) = match self.brush {
            _ if self.shape.is_none() => return,
            Brush::Door => (Tile::Door(self.door), (0..Tile::DOORS).map(Tile::Door).collect()),
            Brush::Switch => {
                (Tile::Switch(self.door), (0..Tile::DOORS).map(Tile::Switch).collect())
            }
            Brush::Monster => {
                (Tile::Monster(self.letter), ('A'..='Z').map(Tile::Monster).collect())
            }
            _ => return,
        };
        let list = ComboBox::from_id_salt("which").selected_text(describe(world, current));
        let shown = list.truncate().width(LIST_WIDTH).show_ui(ui, |ui| {
            for tile in tiles {
                if ui.selectable_label(tile == current, describe(world, tile)).clicked() {
                    self.load(tile);
                }
            }
        });
        widgets::named(shown.response, "Which one to paint");
    }
}

fn describe(world: &World, tile: Tile) -> String {
    match tile {
        Tile::Switch(door) => format!("{tile}, opens {}", Tile::Door(door)),
        Tile::Door(door) => format!("{tile}, by {}", Tile::Switch(door)),
        Tile::Monster(letter) => match world.monster(letter) {
            Some(at) => format!("{letter}: {}", world.entries(Roster::Monsters)[at].name()),
            None => format!("{letter}: a new monster"),
        },
        _ => tile.to_string(),
    }
}

fn toggle<'a>(ui: &mut Ui, is_on: bool, text: impl IntoAtoms<'a>, name: &str, keys: &str) -> bool {
    let button = widgets::named(ui.add(Button::selectable(is_on, text)), name);
    button.on_hover_text(format!("{name} ({keys})")).clicked()
}

/// What is wrong at a cell, in a few words.
fn trouble(world: &World, cell: Cell) -> Option<&'static str> {
    let plan = &world.plan;
    match plan.ground(cell) {
        Ground::Area(area) if plan.areas[area].gaps.contains(&cell) => {
            Some("the wall is open here")
        }
        Ground::Area(area) if !plan.areas[area].gaps.is_empty() => Some("this area leaks"),
        Ground::Door(_) if plan.is_outer_door(cell) => Some("in the outer wall"),
        Ground::Area(_) if plan.is_entered() && !plan.is_reached(cell) => Some("out of reach"),
        _ => None,
    }
}

impl GridPane {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, world: &World) {
        let before = self.tools;
        ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
        ui.spacing_mut().button_padding.x = 5.0;
        ui.horizontal_wrapped(|ui| {
            self.tools.shapes(ui);
            ui.add_space(space::SMALL);
            self.zoom_buttons(ui);
            // Its room is always kept, so that picking a brush never moves the grid.
            ui.allocate_ui(egui::vec2(LIST_WIDTH, space::ROW), |ui| {
                ui.set_width(LIST_WIDTH);
                self.tools.variants(ui, world);
            });
        });
        ui.horizontal_wrapped(|ui| self.tools.brushes(ui));
        self.wants_keyboard |= before != self.tools;
    }

    fn zoom_buttons(&mut self, ui: &mut Ui) {
        if widgets::icon_button(ui, icon::MAGNIFYING_GLASS_MINUS, "Smaller cells").clicked() {
            self.zoom(ZOOM_STEP.recip());
        }
        if widgets::icon_button(ui, icon::MAGNIFYING_GLASS_PLUS, "Larger cells").clicked() {
            self.zoom(ZOOM_STEP);
        }
        if widgets::icon_button(ui, icon::CORNERS_OUT, "Fit the map").clicked() {
            self.side = None;
        }
    }

    fn advice(&self, world: &World) -> &'static str {
        match (&self.stroke, self.tools.deed()) {
            (Some(stroke), _) if stroke.is_by_keys => {
                "Arrows move. Space finishes, and Escape cancels."
            }
            (_, None) if world.grid().cells().next().is_none() => {
                "Pick Rectangle and drag out a room. Then paint the start in it."
            }
            (_, None) => {
                "Click a thing for its form, or drag it. Space picks it up; Delete removes it."
            }
            (_, Some(deed)) if deed.is_at_one_cell() => "Click a cell, or press Space on it.",
            _ => "Drag, or use Space and the arrows. The right button erases.",
        }
    }

    pub(super) fn status(&self, ui: &mut Ui, rect: Rect, world: &World, cell: Cell) {
        let things = world.things_at(cell).into_iter().map(|thing| match thing {
            Thing::Symbol(cell) => describe(world, world.grid().tile(cell)),
            Thing::Record(roster, at) => {
                format!("{} {}", roster.noun(), world.entries(roster)[at].name())
            }
        });
        let mut words: Vec<_> = things.collect();
        if words.is_empty() {
            let is_outside = world.plan.ground(cell) == Ground::Outside;
            words.push(if is_outside {
                "outside".into()
            } else {
                world.grid().tile(cell).to_string()
            });
        }
        let trouble = trouble(world, cell);
        words.extend(trouble.map(String::from));
        let ui = &mut ui
            .new_child(UiBuilder::new().max_rect(rect.shrink2(egui::vec2(space::TIGHT, 2.0))));
        ui.spacing_mut().item_spacing.y = 0.0;
        let colour = if trouble.is_some() { colours(ui).error } else { colours(ui).text };
        let place = format!("Column {}, row {}: {}", cell.x, cell.y, words.join(" · "));
        ui.add(Label::new(RichText::new(place).size(12.5).color(colour)).truncate());
        ui.add(
            Label::new(RichText::new(self.advice(world)).size(12.5).color(colours(ui).muted))
                .truncate(),
        );
    }
}
