//! `turnto [PATH]`: the window.

use std::path::PathBuf;
use std::process::ExitCode;

use super::failure::Failure;
#[cfg(feature = "gui")]
use crate::gui::run as open_window;
use crate::workspace::{locate, pack};

pub(crate) fn run(path: Option<PathBuf>) -> Result<ExitCode, Failure> {
    // Windows's program with no console has only the window in which to say what is wrong.
    if let Some(path) = path.as_ref().filter(|path| can_print() && !pack::is_zip(path)) {
        locate(path)?;
    }
    open_window(path).map_err(Failure::Refused)?;
    Ok(ExitCode::SUCCESS)
}

/// Whether anything that is printed goes anywhere.
fn can_print() -> bool {
    #[cfg(windows)]
    return !std::os::windows::io::AsRawHandle::as_raw_handle(&std::io::stderr()).is_null();
    #[cfg(not(windows))]
    true
}

#[cfg(not(feature = "gui"))]
fn open_window(_: Option<PathBuf>) -> Result<(), String> {
    Err("This copy of Turnto was built without its editor. \
         Its commands still work: see `turnto --help`."
        .into())
}
