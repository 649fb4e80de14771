//! The window. It shows the workspace and sends it commands, and is the only user of egui.

pub mod app;
mod background;
pub mod commands;
pub(crate) mod dialogs;
pub mod editor;
mod find;
mod forms;
pub(crate) mod map;
mod notices;
mod odds;
pub(crate) mod own;
mod play;
pub(crate) mod preferences;
mod problems;
mod records;
mod refactor;
mod scenes;
mod search;
pub mod studio;
mod system_fonts;
pub(crate) mod theme;
mod transcribe;
mod type_ahead;
pub(crate) mod widgets;

use std::path::PathBuf;

use crate::workspace::Home;
use app::App;

const ICON: &[u8] = include_bytes!("../../icons/turnto.png");
const WITHOUT_A_WINDOW: &str = "The subcommands, such as `turnto check` and `turnto play`, need no display: see `turnto --help`.";

/// Opens the editor, and returns when it is closed.
pub fn run(path: Option<PathBuf>) -> Result<(), String> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err(format!("There is no display to open the editor on. {WITHOUT_A_WINDOW}"));
    }
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("turnto")
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([800.0, 500.0])
        .with_icon(eframe::icon_data::from_png_bytes(ICON).unwrap_or_default());
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native(
        "Turnto",
        options,
        Box::new(|creation| {
            Ok(Box::new(App::new(&creation.egui_ctx, Home::of_user(), path.as_deref())))
        }),
    )
    .map_err(|error| format!("The editor cannot open its window ({error}). {WITHOUT_A_WINDOW}"))
}
