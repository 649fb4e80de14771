//! Finding out what a path is: a module, a file in one, or a library of modules.

use std::path::{Path, PathBuf};

use super::OpenError;
use crate::disk;
use crate::files::check_name;
use crate::kinds::{self, Kind};
use crate::text::natural_order;

pub enum Located {
    /// `file` is the file of the module that the path named, if it named one.
    Module {
        root: PathBuf,
        kind: &'static Kind,
        file: Option<String>,
    },
    Library(Vec<PathBuf>),
}

fn kind_of(folder: &Path) -> Option<&'static Kind> {
    kinds::detect(&disk::list(folder).ok()?)
}

pub fn locate(path: &Path) -> Result<Located, OpenError> {
    let full = std::path::absolute(path).map_err(|_| OpenError::NotFound(path.into()))?;
    // Only a path such as `..` needs resolving to show its name.
    let full = if full.file_name().is_none() {
        full.canonicalize().unwrap_or(full)
    } else {
        full
    };
    if full.is_file() {
        // A file may lie in a subfolder, such as `turnto/` or `pictures/`.
        let module = full.ancestors().skip(1).take(3).find_map(|root| {
            let file = full.strip_prefix(root).ok()?.to_str()?.replace('\\', "/");
            let kind = kind_of(root).filter(|kind| !file.contains('/') || (kind.claims)(&file))?;
            Some(Located::Module {
                root: root.into(),
                kind,
                file: Some(file),
            })
        });
        return module.ok_or_else(|| OpenError::StrayFile(path.into()));
    }
    if full.try_exists().is_ok_and(|exists| !exists) {
        return Err(OpenError::NotFound(path.into()));
    }
    if let Some(kind) = kinds::detect(&disk::list(&full)?) {
        return Ok(Located::Module {
            root: full,
            kind,
            file: None,
        });
    }
    let folders = full
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let mut modules: Vec<_> = folders
        .filter(|folder| folder.is_dir() && kind_of(folder).is_some())
        .collect();
    modules.sort_by(|a, b| natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
    if modules.is_empty() {
        Err(OpenError::NoModule(path.into()))
    } else {
        Ok(Located::Library(modules))
    }
}

/// The last part of a path, for showing.
pub fn folder_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into_owned()
}

/// A folder's name for a book with this title.
pub fn folder_for_title(title: &str) -> String {
    let words: Vec<_> = title
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    Some(words.join("-").to_lowercase())
        .filter(|name| check_name(name).is_ok())
        .unwrap_or_else(|| "book".into())
}
