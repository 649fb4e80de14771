//! The find and replace pane. Not drawn yet.

#[derive(Default)]
pub struct Find {}

impl Find {
    pub fn ui(&mut self, _: &mut egui::Ui, _: &super::editor::Editor) {}
    pub fn take_keyboard(&mut self) {}
}
