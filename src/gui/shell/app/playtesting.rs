//! Packed books and playtesters' notes, as they arrive at the window.

use std::path::PathBuf;

use egui::Context;

use super::App;
use crate::gui::play;
use crate::workspace::pack::{self, PackError};

impl App {
    pub fn is_reading(&self) -> bool {
        self.studio.as_ref().is_some_and(|studio| studio.reader.is_some())
    }

    /// Returns whether the files are notes or playthroughs for the book in the editor.
    pub(super) fn take_notes(&mut self, ctx: &Context, paths: &[PathBuf]) -> bool {
        let holds_notes = |path: &PathBuf| {
            let is_toml =
                path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
            // A zip with a damaged note in it is still meant as notes.
            let is_meant = |error| !is_toml && matches!(error, PackError::Misread(..));
            (is_toml || pack::is_zip(path)) && pack::read_playtests(path).err().is_none_or(is_meant)
        };
        let Some(studio) =
            self.studio.as_ref().filter(|_| !self.is_reading() && paths.iter().any(holds_notes))
        else {
            return false;
        };
        play::take_in(&studio.editor, paths).unwrap_or_else(|reason| self.notices.warn(reason));
        ctx.request_repaint();
        true
    }
}
