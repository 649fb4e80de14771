//! `turnto [PATH]`: the window.

use std::path::PathBuf;
use std::process::ExitCode;

use super::failure::Failure;

#[cfg(feature = "gui")]
use crate::gui::run as open_window;
use crate::workspace::{locate, pack};

pub(crate) fn run(path: Option<PathBuf>) -> Result<ExitCode, Failure> {
    if let Some(path) = path.as_ref().filter(|path| !pack::is_zip(path)) {
        locate(path)?;
    }
    open_window(path).map_err(Failure::Refused)?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(not(feature = "gui"))]
fn open_window(_: Option<PathBuf>) -> Result<(), String> {
    Err("This copy of Turnto was built without its editor. \
         Its commands still work: see `turnto --help`."
        .into())
}
