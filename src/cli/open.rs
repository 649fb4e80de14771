//! Opening the one module that a subcommand is given.

use std::path::Path;

use super::failure::Failure;
use super::output;
use crate::text::count;
use crate::workspace::{Located, Workspace, folder_name, locate};

pub(crate) fn module(path: &Path) -> Result<Workspace, Failure> {
    match locate(path)? {
        Located::Module { root, kind, .. } => {
            let workspace = Workspace::open(&root, kind)?;
            if workspace.finished_save {
                output::notice("An earlier save had been interrupted, and is now settled.");
            }
            Ok(workspace)
        }
        Located::Library(modules) => {
            let list: String = modules
                .iter()
                .map(|module| format!("\n  {}", path.join(folder_name(module)).display()))
                .collect();
            Err(Failure::Refused(format!(
                "{} is a library of {}. Name the one that you mean:{list}",
                path.display(),
                count(modules.len(), "module"),
            )))
        }
    }
}

/// For commands that carry on past a module's errors, and so should not hide them.
pub(crate) fn mention_errors(workspace: &Workspace) {
    let errors = workspace.open_problems().filter(|p| p.is_error()).count();
    if errors > 0 {
        let errors = count(errors, "error");
        output::notice(&format!("This module has {errors}: see `turnto check`."));
    }
}
