//! Finding out what a path is: a module, a file in one, or a library of modules.

use std::path::{Path, PathBuf};

use super::{Location, OpenError};
use crate::files::check_name;
use crate::kind::Kind;
use crate::text::natural_order;
use crate::{catalogue, disk};

pub enum Located {
    /// `root` is its folder, or its one file. `file` is the file of it that the path named, if any.
    Module {
        root: PathBuf,
        kind: &'static Kind,
        file: Option<String>,
    },
    Library(Vec<PathBuf>),
}

fn kind_of(folder: &Path) -> Option<&'static Kind> {
    catalogue::detect(&disk::list(folder).ok()?)
}

pub fn locate(path: &Path) -> Result<Located, OpenError> {
    let full = std::path::absolute(path).map_err(|_| OpenError::NotFound(path.into()))?;
    // Only a path such as `..` needs resolving to show its name.
    let full = if full.file_name().is_none() { full.canonicalize().unwrap_or(full) } else { full };
    if full.is_file() {
        return around_file(&full).ok_or_else(|| OpenError::StrayFile(path.into()));
    }
    if full.try_exists().is_ok_and(|exists| !exists) {
        return Err(OpenError::NotFound(path.into()));
    }
    let names = disk::list(&full)?;
    // A module whose making was interrupted may show none of its files yet.
    let once_finished = || {
        let names = disk::finish_save(&full).then(|| disk::list(&full).ok())??;
        in_folder(&full, &names)
    };
    (in_folder(&full, &names).or_else(once_finished))
        .ok_or_else(|| OpenError::NoModule(path.into()))
}

/// The modules that are single files among these.
fn single_files<'a>(
    folder: &'a Path,
    names: &'a [String],
) -> impl Iterator<Item = (PathBuf, &'static Kind)> {
    names.iter().filter_map(move |name| {
        let kind = catalogue::detect(std::slice::from_ref(name)).filter(|kind| kind.is_one_file)?;
        Some((folder.join(name), kind))
    })
}

fn around_file(path: &Path) -> Option<Located> {
    // A file may lie in a subfolder, such as `turnto/` or `pictures/`.
    path.ancestors().skip(1).take(3).find_map(|folder| {
        let file = path.strip_prefix(folder).ok()?.to_str()?.replace('\\', "/");
        let names = disk::list(folder).ok()?;
        let single = single_files(folder, &names).find_map(|(root, kind)| {
            let own = Location::new(&root, kind).own_name(&file)?.to_owned();
            // Naming its one file is naming the module.
            let file = Some(own).filter(|_| root != path);
            Some(Located::Module { root, kind, file })
        });
        match catalogue::detect(&names)? {
            _ if single.is_some() => single,
            kind if kind.is_one_file => in_folder(folder, &names).filter(|_| !file.contains('/')),
            kind => (!file.contains('/') || (kind.claims)(&file)).then(|| Located::Module {
                root: folder.into(),
                kind,
                file: Some(file),
            }),
        }
    })
}

fn in_folder(folder: &Path, names: &[String]) -> Option<Located> {
    let module = |root, kind| Some(Located::Module { root, kind, file: None });
    if let Some(kind) = catalogue::detect(names).filter(|kind| !kind.is_one_file) {
        return module(folder.into(), kind);
    }
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut modules: Vec<_> = entries
        .map(|entry| entry.path())
        .filter(|inner| inner.is_dir() && kind_of(inner).is_some())
        .collect();
    let singles: Vec<_> = single_files(folder, names).collect();
    if let ([(root, kind)], []) = (&singles[..], &modules[..]) {
        return module(root.clone(), kind);
    }
    modules.extend(singles.into_iter().map(|(root, _)| root));
    modules.sort_by(|a, b| natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
    (!modules.is_empty()).then_some(Located::Library(modules))
}

/// The last part of a path, for showing.
pub fn folder_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// A folder's name for a book with this title.
pub(crate) fn folder_for_title(title: &str) -> String {
    let words: Vec<_> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    Some(words.join("-").to_lowercase())
        .filter(|name| check_name(name).is_ok())
        .unwrap_or_else(|| "book".into())
}
