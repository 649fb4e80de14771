//! The hall of fame under a game's story.

use egui::Ui;

use crate::gui::editor::Editor;
use crate::gui::theme::space;
use crate::gui::widgets;
use crate::play::{Fame, Screen, Session};
use crate::workspace::fame::Hall;

/// Goes to the disk only when the game's call for the hall changes.
#[derive(Default)]
pub(super) struct HallView {
    fame: Option<Fame>,
    screen: Option<Screen>,
    /// A game that was loaded at its end has not been seen under way.
    is_live: bool,
}

impl HallView {
    pub(crate) fn show(&mut self, ui: &mut Ui, editor: &Editor, session: &Session) {
        let fame = &session.frame().fame;
        self.is_live |= fame.is_none() && !session.can_step_forward();
        if *fame != self.fame {
            let hall = Hall::new(&editor.data_folder, &editor.workspace.title());
            (self.fame, self.screen) = (fame.clone(), hall.visit(session, self.is_live));
        }
        if let Some(screen) = &self.screen {
            ui.add_space(space::TIGHT);
            widgets::screen(ui, screen, f32::INFINITY);
        }
    }
}
