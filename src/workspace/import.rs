//! Reading what is to be imported: a book's file, a folder of its pages, or a Twine story's file or folder.

use std::fs;
use std::path::{Path, PathBuf};

use crate::disk::read_chosen;
use crate::files::is_picture;
use crate::manuscript::Decoder;
use crate::text::natural_order;
use crate::transcribe::twine::{self, TwineError};
use crate::transcribe::{Importable, SourceError};

/// In folders.
const DEEPEST: usize = 16;

/// Each message is a clause, to follow "cannot be imported:".
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    #[error("{} cannot be read ({}). Check the path", .0.display(), .1)]
    Unreadable(PathBuf, std::io::Error),
    #[error(transparent)]
    Importable(#[from] SourceError),
}

pub(crate) fn read_source(path: &Path, decoder: &mut Decoder) -> Result<Importable, ReadError> {
    let read = |path: &Path| read_chosen(path).map_err(|e| ReadError::Unreadable(path.into(), e));
    if !path.is_dir() {
        decoder.folder = std::path::absolute(path).ok().and_then(|own| Some(own.parent()?.into()));
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        return Ok(Importable::of_file(&name, read(path)?, decoder)?);
    }
    let mut files = Vec::new();
    for file in twee_files(path, DEEPEST)? {
        let name = file.strip_prefix(path).unwrap_or(&file).to_string_lossy();
        let text = decoder.text(read(&file)?).map_err(SourceError::from)?;
        files.push((name.replace('\\', "/"), text));
    }
    files.sort_by(|a, b| natural_order(&a.0, &b.0));
    if !files.is_empty() {
        return Ok(Importable::Story(twine::read_twee(&files).map_err(SourceError::from)?.into()));
    }
    let mut names = crate::disk::list(path).unwrap_or_default();
    names.retain(|name| is_picture(name));
    names.sort_by(|a, b| natural_order(a, b));
    if names.is_empty() {
        return Err(SourceError::from(TwineError::NoTwee).into());
    }
    let scan =
        decoder.scanner.read_pictures(&names, |index| read_chosen(&path.join(&names[index])));
    Ok(Importable::Book(scan.and_then(|own| own.sections()).map_err(SourceError::from)?.into()))
}

fn twee_files(folder: &Path, depth: usize) -> Result<Vec<PathBuf>, ReadError> {
    let unreadable = |error| ReadError::Unreadable(folder.into(), error);
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        if name.starts_with('.') || name == "node_modules" {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) && depth > 0 {
            files.extend(twee_files(&path, depth - 1)?);
        } else if twine::is_twee_name(&name) && path.is_file() {
            files.push(path);
        }
    }
    Ok(files)
}
