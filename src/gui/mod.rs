//! The window. It shows the workspace and sends it commands, and is the only user of egui.

pub mod commands;
pub mod editor;
pub mod theme;
pub mod widgets;
