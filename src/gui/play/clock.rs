//! Real time, for the games that have it.

use std::time::Duration;

use egui::Ui;

use crate::gui::widgets::{self, icon};
use crate::play::Session;

#[derive(Default)]
pub(super) struct Clock {
    is_paused: bool,
    /// When the next tick is due, in the window's seconds.
    due: Option<f64>,
}

impl Clock {
    /// Going back in the history stops time too, or the later steps would be lost at once.
    fn is_stopped(&self, session: &Session) -> bool {
        self.is_paused || session.can_step_forward()
    }

    /// Lets a moment pass if one is due. Returns whether anything was told.
    pub(crate) fn run(&mut self, ui: &Ui, session: &mut Session) -> bool {
        let is_held =
            self.is_stopped(session) || ui.memory(|memory| memory.top_modal_layer().is_some());
        let Some(pace) = session.frame().pace.filter(|_| !is_held) else {
            self.due = None;
            return false;
        };
        let now = ui.input(|input| input.time);
        let is_due = self.due.take_if(|due| now >= *due).is_some();
        if is_due {
            session.tick();
        }
        let due = *self.due.get_or_insert(now + pace.as_secs_f64());
        ui.ctx().request_repaint_after(Duration::from_secs_f64(due - now));
        is_due && !session.now().notes.is_empty()
    }

    /// Returns whether the game moved.
    pub(crate) fn buttons(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        let was_stopped = self.is_stopped(session);
        let (sign, name) =
            if was_stopped { (icon::PLAY, "Let time run") } else { (icon::PAUSE, "Pause time") };
        let is_toggled = widgets::icon_button(ui, sign, name).clicked();
        let is_stepped =
            widgets::icon_button(ui, icon::SKIP_FORWARD, "Let one moment pass").clicked();
        if is_toggled || is_stepped {
            self.is_paused = is_stepped || !was_stopped;
        }
        let ticks = is_stepped || (is_toggled && was_stopped);
        if ticks {
            session.tick();
        }
        if was_stopped {
            ui.weak("Paused");
        }
        ticks
    }
}
