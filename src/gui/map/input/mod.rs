//! What the mouse and the keyboard do on the map.

mod drag;
mod hit;
pub(crate) mod keys;
mod overlay;

use egui::{Key, PointerButton, Pos2, Response, Ui};

use super::draw::Picture;
use super::steering::Steering;
use super::{Edge, Hit, Stage, command_group};
use crate::gui::commands::Command;
use crate::gui::editor::Editor;
use crate::gui::widgets::menu_item;
use drag::Drag;

#[derive(Default)]
pub(crate) struct Pointer {
    drag: Option<Drag>,
    /// What the open context menu is about, and where on the map it was asked for.
    menu: Option<(Hit, Pos2)>,
    /// The selected link.
    pub link: Option<Edge>,
    /// Where a menu has asked for scenes to be pasted.
    pub paste_at: Option<Pos2>,
}

impl Pointer {
    /// Lets go of every card, for when their numbers have changed.
    pub(crate) fn let_go(&mut self) {
        (self.drag, self.menu, self.link) = (None, None, None);
    }

    pub(crate) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Where the dragged cards are now, if cards are being dragged.
    pub(crate) fn carried(&self) -> Option<Vec<(usize, Pos2)>> {
        self.drag.as_ref()?.carried()
    }

    /// What the gesture under way will do.
    pub(crate) fn hint(&self) -> Option<&'static str> {
        let chosen = "Drag the link's end to another card · Delete removes it";
        (self.drag.as_ref().and_then(Drag::hint)).or(self.link.map(|_| chosen))
    }

    /// `picture` is the last frame's, which is what the user was pointing at.
    pub(crate) fn act(
        &mut self,
        ui: &Ui,
        response: &Response,
        stage: &Stage,
        picture: &Picture,
        steering: &mut Steering,
    ) {
        let (origin, modifiers) = ui.input(|input| (input.pointer.press_origin(), input.modifiers));
        if let Some(origin) = origin.filter(|_| response.drag_started()) {
            self.drag = Some(if response.dragged_by(PointerButton::Primary) {
                Drag::begin(stage, Hit::at(stage, picture, origin), origin, modifiers)
            } else {
                Drag::pan(stage, origin)
            });
        }
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.drag = None;
        }
        let at = response.interact_pointer_pos();
        if let Some((drag, at)) = self.drag.as_mut().zip(at) {
            drag.follow(ui, at, steering);
        }
        if let Some(drag) = self.drag.take_if(|_| !response.dragged())
            && response.drag_stopped()
        {
            drag.end(stage);
        }

        if let Some(at) = at.filter(|_| response.clicked() || response.secondary_clicked()) {
            let (hit, on_map) = (Hit::at(stage, picture, at), stage.camera.on_map(at));
            if response.secondary_clicked() {
                self.menu = Some((hit, on_map));
                self.select_for_menu(stage, hit);
            } else if response.double_clicked() || response.triple_clicked() {
                self.double_click(stage, hit, on_map, modifiers.command || modifiers.shift);
            } else {
                self.click(stage, hit, modifiers.command || modifiers.shift);
            }
        }
        if let Some((hit, at)) = self.menu {
            response.context_menu(|ui| {
                ui.set_min_width(210.0);
                ui.spacing_mut().item_spacing.y = 1.0;
                match stage.authoring {
                    Some(authoring) => authoring.menu(ui, stage, hit, at, &mut self.paste_at),
                    None => viewing_menu(ui, stage.editor),
                }
            });
        }
    }

    fn click(&mut self, stage: &Stage, hit: Hit, adds: bool) {
        self.link = None;
        match hit {
            Hit::Card(card) if adds => {
                let others = stage.selected.iter().copied().filter(|&own| own != card);
                stage.select(others.chain((!stage.selected.contains(&card)).then_some(card)));
            }
            Hit::Card(card) => stage.select([card]),
            Hit::Handle(card) => stage
                .authoring
                .iter()
                .for_each(|own| own.link_to_new(stage.editor, stage.name(card), None)),
            Hit::Link(edge) | Hit::LinkEnd(edge) => {
                self.link = stage.authoring.is_some().then_some(edge);
                stage.select([edge.0]);
            }
            Hit::Background if adds => {}
            Hit::Background => stage.select([]),
        }
    }

    /// egui counts any two quick clicks as a double one, so it is one only if the first click
    /// selected what the second is on.
    fn double_click(&mut self, stage: &Stage, hit: Hit, at: Pos2, adds: bool) {
        match hit {
            Hit::Card(card) if !adds && stage.selected == [card] => {
                stage.editor.guide.write(stage.editor, stage.name(card));
            }
            Hit::Background if !adds && stage.selected.is_empty() && !stage.focused => {
                stage.authoring.iter().for_each(|own| own.create_at(stage.editor, at));
            }
            // The first click made a scene, and one is enough.
            Hit::Handle(_) => {}
            _ => self.click(stage, hit, adds),
        }
    }

    fn select_for_menu(&mut self, stage: &Stage, hit: Hit) {
        match hit {
            Hit::Card(card) | Hit::Handle(card) if stage.selected.contains(&card) => {
                // Commands for one scene take the last that was selected.
                let others = stage.selected.iter().copied().filter(|&own| own != card);
                stage.select(others.chain([card]));
                self.link = None;
            }
            Hit::Card(card) | Hit::Handle(card) => self.click(stage, Hit::Card(card), false),
            Hit::Link(_) | Hit::LinkEnd(_) => self.click(stage, hit, false),
            Hit::Background => {}
        }
    }

    /// Paints the handles, and whatever is being dragged, over the picture.
    pub(crate) fn paint(&self, ui: &Ui, response: &Response, stage: &Stage, picture: &Picture) {
        match &self.drag {
            Some(drag) => drag.paint(ui, stage),
            None => overlay::paint_idle(ui, response, stage, picture),
        }
    }
}

fn viewing_menu(ui: &mut Ui, editor: &Editor) {
    use Command::{ArrangeAll, Minimap, Neighbourhood, ShowForm, ZoomToFit};
    if menu_item(ui, ShowForm.spec()) {
        editor.run(ShowForm);
    }
    command_group(ui, editor, &[Neighbourhood, ZoomToFit, Minimap, ArrangeAll].map(Command::spec));
}
