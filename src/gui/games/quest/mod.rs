//! The painter of a quest's grid.

mod draw;
mod input;
mod stroke;
mod tools;

use std::sync::Arc;

use egui::{Id, Rect, ScrollArea, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use crate::games::quest::paint::Thing;
use crate::games::quest::{Cell, Grid, Quest, World};
use crate::gui::commands::AnyCommand;
use crate::gui::editor::{Editor, Landing};
use crate::gui::records::{RECORD_COMMANDS, SpecialPane, TABLE_FRONT, table_bench};
use crate::gui::shell::Front;
use crate::gui::theme::space;
use crate::gui::widgets::icon;
use crate::text::Edit;
use draw::{Canvas, RULER};
use stroke::Stroke;
use tools::Tools;

/// The sides of a cell, in points.
const SMALLEST: f32 = 7.0;
const LARGEST: f32 = 40.0;
const LARGEST_FITTED: f32 = 26.0;

pub(crate) struct GridPane {
    tools: Tools,
    /// Where the keyboard paints.
    cursor: Cell,
    selected: Option<Thing>,
    stroke: Option<Stroke>,
    /// The side of a cell; `None` until it is next fitted to the pane.
    side: Option<f32>,
    /// The room that it was fitted to. Painting never changes the scale, but resizing the pane does.
    fitted_to: Option<Vec2>,
    /// The mouse has moved since the keys were last used.
    is_pointing: bool,
    must_reveal: bool,
    /// Where the player was last drawn.
    player: Option<Cell>,
    wants_keyboard: bool,
}

/// The quest as this frame's gestures have left it. They reach the module together, after it.
struct Draft<'a> {
    editor: &'a Editor,
    world: Arc<World>,
    label: Option<String>,
    /// The thing whose form to show.
    shown: Option<Thing>,
}

impl Draft<'_> {
    fn submit(self) {
        if let Some(label) = self.label {
            let edit = Edit::write(&self.world.file, &self.world.text);
            self.editor.edit(label, vec![edit]);
        }
        if let Some((roster, record)) = self.shown.and_then(|thing| self.world.record_of(thing)) {
            self.editor.show_record(roster.name(), record);
        }
    }
}

pub(crate) fn pane() -> Box<dyn SpecialPane> {
    Box::new(GridPane {
        tools: Tools::default(),
        cursor: Cell::new(1, 1),
        selected: None,
        stroke: None,
        side: None,
        fitted_to: None,
        is_pointing: false,
        must_reveal: false,
        player: None,
        wants_keyboard: false,
    })
}

/// The last cell that is drawn: a screen's, or that of a map that is too large for one.
fn far_corner(world: &World) -> Cell {
    let corner = world.grid().corner();
    Cell::new(corner.x.max(Grid::COLUMNS), corner.y.max(Grid::ROWS))
}

impl GridPane {
    fn side(&mut self, world: &World, room: Vec2) -> f32 {
        if self.side.is_none() || self.fitted_to.is_some_and(|old| old != room) {
            let corner = world.grid().corner();
            let cells = vec2((corner.x + 1).max(30) as f32, (corner.y + 1).max(14) as f32);
            let fitting = ((room - Vec2::splat(RULER + space::SMALL)) / cells).min_elem();
            self.side = Some(fitting.floor().clamp(SMALLEST, LARGEST_FITTED));
            self.fitted_to = Some(room);
        }
        self.side.unwrap_or(LARGEST_FITTED)
    }

    fn zoom(&mut self, factor: f32) {
        self.side = self.side.map(|side| (side * factor).clamp(SMALLEST, LARGEST));
        self.fitted_to = None;
    }

    /// Returns the cell that the user is looking at.
    fn canvas(&mut self, ui: &mut Ui, draft: &mut Draft, side: f32) -> Cell {
        let corner = far_corner(&draft.world);
        let size = vec2(corner.x as f32, corner.y as f32) * side + Vec2::splat(RULER);
        let (_, rect) = ui.allocate_space(size);
        let response = ui.interact(rect, Id::new("quest grid"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "The quest's grid"));
        if std::mem::take(&mut self.wants_keyboard) {
            response.request_focus();
        }
        let canvas = Canvas::new(ui, rect, side, corner);
        self.take_input(ui, &response, &canvas, draft);
        if std::mem::take(&mut self.must_reveal) {
            ui.scroll_to_rect(canvas.rect(self.cursor).expand(side), None);
        }
        let pointed = response.hover_pos().map(|position| canvas.cell_at(position));
        let focus = pointed.filter(|_| self.is_pointing).unwrap_or(self.cursor);
        let preview = self.stroke.as_mut().and_then(|stroke| stroke.preview(&draft.world));
        let world = preview.as_ref().unwrap_or(&draft.world);
        canvas.world(world);
        canvas.shown_record(world, draft.editor);
        canvas.partners(world, focus);
        let player = draft.editor.player_at.map(|(x, y)| Cell::new(x, y));
        if let Some(cell) = player {
            canvas.player(ui, cell);
            if self.player != player {
                ui.scroll_to_rect(canvas.rect(cell).expand(2.0 * side), None);
            }
        }
        self.player = player;
        canvas.cursor(self.cursor, response.has_focus(), pointed);
        focus
    }
}

impl SpecialPane for GridPane {
    fn caption(&self) -> (&'static str, &'static str) {
        ("Grid", icon::GRID_FOUR)
    }

    fn is_main(&self) -> bool {
        true
    }

    fn is_shown_by(&self, command: AnyCommand) -> bool {
        QuestCommand::of(command) == Some(QuestCommand::ShowGrid)
    }

    fn take_keyboard(&mut self) {
        self.wants_keyboard = true;
    }

    fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        let Some(quest) = editor.workspace.model_as::<Quest>() else {
            return;
        };
        let mut draft = Draft { editor, world: quest.world.clone(), label: None, shown: None };
        self.toolbar(ui, &draft.world);
        let whole = ui.available_rect_before_wrap();
        let (above, below) = whole.split_top_bottom_at_y(whole.bottom() - tools::STATUS_HEIGHT);
        let side = self.side(&draft.world, above.size()).round();
        let area = ScrollArea::both().auto_shrink(false).max_height(above.height());
        let focus = area.show(ui, |ui| self.canvas(ui, &mut draft, side)).inner;
        let below = Rect::from_x_y_ranges(below.x_range().shrink(space::TIGHT), below.y_range());
        self.status(ui, below, &draft.world, focus);
        draft.submit();
    }

    fn land(&mut self, editor: &Editor, landing: &Landing) -> bool {
        let quest = editor.workspace.model_as::<Quest>();
        let quest = quest.filter(|quest| quest.world.file == landing.file);
        let Some(cell) = quest.zip(landing.span).and_then(|(quest, span)| quest.cell_at(span))
        else {
            return false;
        };
        (self.cursor, self.must_reveal, self.wants_keyboard) = (cell, true, true);
        self.is_pointing = false;
        true
    }
}

commands! {
    /// The commands that only a quest has.
    pub(crate) enum QuestCommand in QUEST_COMMANDS {
        View {
            18 ShowGrid Module "Grid" [CTRL Num9];
        }
    }
}

pub(crate) const QUEST_FRONT: Front = Front {
    commands: &[RECORD_COMMANDS, QUEST_COMMANDS],
    bench: |editor, map, _| table_bench(editor, map, Some(pane())),
    ..TABLE_FRONT
};
