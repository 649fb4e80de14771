//! The map pane. Not drawn yet.

use egui::{Context, Ui};

use super::commands::Command;
use super::editor::Editor;

#[derive(Default)]
pub struct Map {
    pub minimap_hidden: bool,
}

impl Map {
    pub fn ui(&mut self, _: &mut Ui, _: &Editor) {}
    pub fn reveal(&mut self, _: &str) {}
    pub fn take_keyboard(&mut self) {}
    pub fn is_focused_on_neighbours(&self) -> bool {
        false
    }
    pub fn run(&mut self, _: Command, _: &Editor, _: &Context) {}
    pub fn paste(&mut self, _: &str, _: &Editor) {}
    pub fn dialogs(&mut self, _: &Context, _: &Editor) {}
}
