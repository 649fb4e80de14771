//! The window. It shows the workspace and sends it commands, and is the only user of egui.

mod background;
#[macro_use]
pub mod commands;
pub(crate) mod dialogs;
pub mod editor;
mod find;
mod form;
mod fronts;
pub(crate) mod gamebook;
pub(crate) mod games;
pub(crate) mod map;
pub(crate) mod odds;
mod play;
mod problems;
pub(crate) mod records;
pub mod shell;
pub(crate) mod theme;
pub(crate) mod widgets;

pub use fronts::FRONTS;

use std::cell::Cell;
use std::io::IsTerminal;
use std::path::PathBuf;

use crate::panics;
use crate::workspace::Home;
use shell::app::App;

const ICON: &[u8] = include_bytes!("../../icons/turnto.png");
const WITHOUT_OPENGL: &str = "The editor needs OpenGL 2 or later to draw its window, and this computer does not offer it. Install or update the graphics driver. In a virtual machine, switch on 3D acceleration, or install Mesa, which draws without a graphics card.";
const STOPPED: &str = "The editor has stopped on a fault of its own. It offers any unsaved work when you next open the book.";
const WITHOUT_A_WINDOW: &str = "The subcommands, such as `turnto check` and `turnto play`, need no display: see `turnto --help`.";

/// Opens the editor, and returns when it is closed.
pub(crate) fn run(path: Option<PathBuf>) -> Result<(), String> {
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
    #[cfg(target_os = "macos")]
    shell::finder::listen();
    let has_opened = Cell::new(false);
    let create: eframe::AppCreator = Box::new(|creation| {
        has_opened.set(true);
        panics::report_again();
        Ok(Box::new(App::new(&creation.egui_ctx, &FRONTS, Home::of_user(), path.as_deref())))
    });
    // Some ways of lacking OpenGL end in a panic.
    let ran = panics::contained(|| eframe::run_native("Turnto", options, create));
    let reason = match ran {
        Some(Ok(())) => return Ok(()),
        Some(Err(error @ (eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_)))) => {
            return Err(format!("The editor cannot open its window ({error}). {WITHOUT_A_WINDOW}"));
        }
        _ if has_opened.get() => STOPPED,
        _ => WITHOUT_OPENGL,
    };
    // Whoever started it from a menu sees nothing that is printed.
    if !std::io::stderr().is_terminal() {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title("Turnto").set_description(reason).show();
    }
    Err(reason.into())
}
