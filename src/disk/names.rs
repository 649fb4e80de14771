//! Which paths belong to a module, and where they lead.

use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use crate::files::check_path;

/// Which names (paths within the module, joined by `/`) belong to the module.
pub(super) type Claims<'a> = &'a dyn Fn(&str) -> bool;

const SUBFOLDERS: [&str; 2] = ["turnto", "pictures"];
const SUBFOLDER_DEPTH: usize = 2;

/// Hidden files belong to other programs, or to a save in progress.
pub(super) fn is_hidden(name: &str) -> bool {
    name.split('/').any(|part| part.starts_with('.'))
}

/// Whether a file is one that Windows or macOS puts in any folder that it shows.
pub(super) fn is_litter(name: &str) -> bool {
    let own = name.rsplit('/').next().unwrap_or(name);
    ["desktop.ini", "Thumbs.db", "ehthumbs.db", "Icon\r"]
        .iter()
        .any(|known| own.eq_ignore_ascii_case(known))
}

/// Whether a folder of this name is searched for the module's files.
pub(super) fn is_searched(folder: &str) -> bool {
    let top = folder.split('/').next().unwrap_or_default();
    // A module that is one file has its own, such as `CAVE.MAP.turnto`.
    let top = if top.ends_with(".turnto") { "turnto" } else { top };
    SUBFOLDERS.iter().any(|own| own.eq_ignore_ascii_case(top))
        && folder.split('/').count() <= SUBFOLDER_DEPTH
        && !is_hidden(folder)
}

/// Whether loading would pick up a file of this name.
pub(super) fn is_loaded(name: &str, claims: Claims) -> bool {
    stays_inside(name)
        && name.rsplit_once('/').is_none_or(|(folder, _)| is_searched(folder))
        && claims(name)
}

/// Looser than `check_path`, since a file that this system did store must stay editable.
pub(super) fn stays_inside(name: &str) -> bool {
    !is_hidden(name)
        && !name.split('/').any(str::is_empty)
        && (cfg!(unix) || check_path(name).is_ok())
}

/// The name of a path under `root`.
pub(super) fn name_within(root: &Path, path: &Path) -> Option<String> {
    let parts = path.strip_prefix(root).ok()?.components();
    let parts = parts.map(|part| match part {
        Component::Normal(part) => Some(part.to_string_lossy()),
        _ => None,
    });
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
}

/// Whether a real path is outside the real `root`, or in a hidden part of it such as `.git`.
pub(super) fn is_outside(root: &Path, path: &Path) -> bool {
    name_within(root, path).is_none_or(|name| is_hidden(&name))
}

/// The path with every link followed. Its last parts need not exist yet, and a file's name
/// keeps the letter case that it is given in.
pub(super) fn real_path(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = real_entry(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else {
            return Ok(path);
        };
        path = real_entry(&path.with_file_name(target))?;
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// As `real_path`, but a link in the last place is not followed.
pub(super) fn real_entry(path: &Path) -> io::Result<PathBuf> {
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(ErrorKind::NotFound)?;
    let folder = if is_present(folder) { resolved(folder) } else { real_entry(folder) };
    Ok(folder?.join(name))
}

/// The folders that making `folder` would make, innermost first.
pub(super) fn missing_folders(folder: &Path) -> impl Iterator<Item = &Path> {
    folder.ancestors().take_while(|folder| !is_present(folder))
}

/// Unlike `Path::exists`, true of a link that leads nowhere.
pub(super) fn is_present(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The path with its links followed. Some of Windows's drives, such as those in memory or on a
/// virtual machine's host, cannot tell that, and there it is only made absolute.
pub(crate) fn resolved(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
        .or_else(|error| if path.exists() { std::path::absolute(path) } else { Err(error) })
}
