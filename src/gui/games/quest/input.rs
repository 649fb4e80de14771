//! What the mouse and the keyboard do on the grid.

use egui::{Event, EventFilter, Key, PointerButton, Response, Ui};

use super::draw::Canvas;
use super::stroke::{Deed, Stroke};
use super::{Draft, GridPane};
use crate::games::quest::paint::{Shape, Thing};
use crate::games::quest::{Cell, Tile};
use crate::kind::records::Change;
use crate::play::Direction;

const ARROWS: [(Key, Direction); 4] = [
    (Key::ArrowUp, Direction::North),
    (Key::ArrowDown, Direction::South),
    (Key::ArrowRight, Direction::East),
    (Key::ArrowLeft, Direction::West),
];
/// How many cells Shift and an arrow move.
const LEAP: usize = 5;

impl GridPane {
    /// Goes through the events in order, since a quick stroke may lie within one frame.
    pub(super) fn take_input(
        &mut self,
        ui: &Ui,
        response: &Response,
        canvas: &Canvas,
        draft: &mut Draft,
    ) {
        if response.has_focus() {
            let filter = EventFilter {
                horizontal_arrows: true,
                vertical_arrows: true,
                escape: self.stroke.is_some(),
                tab: false,
            };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        } else {
            self.stroke.take_if(|stroke| stroke.is_by_keys);
        }
        if response.hovered() && ui.input(|input| input.zoom_delta() != 1.0) {
            self.zoom(ui.input(|input| input.zoom_delta()));
        }
        // egui credits no widget with a drag that begins and ends in one frame.
        let is_over = ui.input(|input| !input.pointer.any_down()) && response.contains_pointer();
        let is_pressed_on = |position| {
            (response.is_pointer_button_down_on() || is_over)
                && response.interact_rect.contains(position)
        };
        for event in ui.input(|input| input.events.clone()) {
            self.is_pointing |= matches!(event, Event::PointerMoved(_));
            let is_dragging = self.stroke.as_ref().is_some_and(|stroke| !stroke.is_by_keys);
            match event {
                Event::PointerButton { pos, button, pressed: true, .. } if is_pressed_on(pos) => {
                    response.request_focus();
                    self.cursor = canvas.cell_at(pos);
                    self.press(button, draft);
                }
                Event::PointerButton { pressed: false, .. } if is_dragging => self.finish(draft),
                Event::PointerMoved(pos) if is_dragging => {
                    self.go_to(canvas.cell_at(pos));
                    self.must_reveal |= !response.interact_rect.contains(pos);
                }
                Event::Key { key, pressed: true, modifiers, .. }
                    if response.has_focus() && !modifiers.command && !modifiers.alt =>
                {
                    self.is_pointing = false;
                    self.key(key, modifiers.shift, canvas, draft);
                }
                Event::Text(text) if response.has_focus() && self.stroke.is_none() => {
                    text.chars().for_each(|symbol| self.typed(symbol, draft));
                }
                _ => {}
            }
        }
    }

    fn go_to(&mut self, cell: Cell) {
        self.cursor = cell;
        self.stroke.iter_mut().for_each(|stroke| stroke.extend(cell));
    }

    fn press(&mut self, button: PointerButton, draft: &mut Draft) {
        let deed = match button {
            PointerButton::Primary => self.deed(draft),
            PointerButton::Secondary => {
                Some(Deed::Paint(self.tools.shape.unwrap_or(Shape::Pencil), Tile::Floor))
            }
            _ => None,
        };
        self.stroke = deed.map(|deed| Stroke::new(deed, self.cursor, false));
    }

    /// With the Select tool, what is selected is what moves, where several things share a cell.
    fn deed(&self, draft: &Draft) -> Option<Deed> {
        self.tools.deed().or_else(|| {
            let things = draft.world.things_at(self.cursor);
            let selected = self.selected.filter(|thing| things.contains(thing));
            selected.or(things.first().copied()).map(Deed::Move)
        })
    }

    fn key(&mut self, key: Key, is_shifted: bool, canvas: &Canvas, draft: &mut Draft) {
        if let Some(&(_, direction)) = ARROWS.iter().find(|(arrow, _)| *arrow == key) {
            for _ in 0..if is_shifted { LEAP } else { 1 } {
                self.go_to(canvas.clamp(self.cursor.towards(direction)));
            }
            self.must_reveal = true;
        }
        match key {
            Key::Space | Key::Enter if self.stroke.is_some() => self.finish(draft),
            Key::Space | Key::Enter => {
                self.stroke = self.deed(draft).map(|deed| Stroke::new(deed, self.cursor, true));
                if self.stroke.as_ref().is_some_and(|stroke| stroke.deed.is_at_one_cell()) {
                    self.finish(draft);
                }
            }
            Key::Escape => self.stroke = None,
            Key::Delete | Key::Backspace if self.stroke.is_none() => self.erase(draft),
            _ => {}
        }
    }

    /// A symbol of the file paints itself, and other letters pick tools.
    fn typed(&mut self, symbol: char, draft: &mut Draft) {
        match Tile::of(symbol) {
            Tile::Floor => {}
            Tile::Unknown(_) => self.tools.pick_by_key(symbol),
            tile => {
                self.tools.load(tile);
                self.dab(tile, draft);
            }
        }
    }

    fn dab(&mut self, tile: Tile, draft: &mut Draft) {
        self.stroke = Some(Stroke::new(Deed::Paint(Shape::Pencil, tile), self.cursor, true));
        self.finish(draft);
    }

    fn erase(&mut self, draft: &mut Draft) {
        let things = draft.world.things_at(self.cursor);
        let selected = self.selected.take().filter(|thing| things.contains(thing));
        let Some(Thing::Record(roster, record)) = selected.or(things.first().copied()) else {
            return self.dab(Tile::Floor, draft);
        };
        if let Some(table) = draft.editor.table(roster.name()).filter(|_| draft.label.is_none()) {
            let label = format!("Delete {}", roster.noun());
            draft.editor.change(&label, table, &Change::Delete(record).into());
        }
    }

    fn finish(&mut self, draft: &mut Draft) {
        let Some(stroke) = self.stroke.take() else {
            return;
        };
        match stroke.outcome(&draft.world) {
            Ok(world) if world.text == draft.world.text => {}
            Ok(world) => (draft.world, draft.label) = (world.into(), Some(stroke.deed.label())),
            Err(reason) => return draft.editor.warn(reason),
        }
        let (world, end) = (&draft.world, stroke.end());
        self.selected = match stroke.deed {
            Deed::Paint(_, Tile::Monster(_)) => Some(Thing::Symbol(end)),
            Deed::Paint(..) => None,
            Deed::Place(roster) => {
                (world.entries(roster).len().checked_sub(1)).map(|last| Thing::Record(roster, last))
            }
            Deed::Move(Thing::Symbol(_)) if stroke.has_moved() => Some(Thing::Symbol(end)),
            // A second click goes on to the next thing in the cell.
            Deed::Move(thing) if !stroke.has_moved() && self.selected == Some(thing) => {
                let things = world.things_at(end);
                let mut later = things.iter().skip_while(|&&other| other != thing);
                later.nth(1).or(things.first()).copied()
            }
            Deed::Move(thing) => Some(thing),
        };
        draft.shown = self.selected;
    }
}
