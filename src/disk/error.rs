//! What can go wrong on disk, in plain words.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::text::count;

#[derive(Debug, thiserror::Error)]
pub enum DiskError {
    #[error("Another program changed {}, so nothing was saved. Compare the versions, then save again.", some_of(.0))]
    Changed(Vec<String>),
    #[error(
        "{file} is a link to {target}, outside the module, so nothing was saved. Agree to change that file, or replace the link with a copy."
    )]
    LinkOutside { file: String, target: PathBuf },
    #[error(
        "{0} and {1} are links to one file, but were changed in different ways. Replace one of them with a copy, then save again."
    )]
    SameFile(String, String),
    #[error("The disk is too full to write {file}. Free some space, or save a copy elsewhere.")]
    Full { file: String },
    #[error("{file} is read-only. Make it writable, or save a copy elsewhere.")]
    ReadOnly { file: String },
    #[error(
        "You do not have permission to use {file}. Change its permissions or its folder's, or work on a copy elsewhere."
    )]
    NoPermission { file: String },
    #[error("There is no folder {0}. Check its name, or put it back if it was moved.")]
    Vanished(PathBuf),
    #[error(
        "{0} comes to more than {1}, the limit for one module. Move out what does not belong to it, or split it."
    )]
    TooLarge(PathBuf, String),
    #[error("{0} is a file, not a folder. Choose a folder.")]
    NotAFolder(PathBuf),
    #[error("{0} is not empty. Choose an empty folder or a new name.")]
    NotEmpty(PathBuf),
    #[error(
        "Another program is busy with the module in {0}. Wait for it to finish, then try again."
    )]
    Locked(PathBuf),
    #[error("“{0}” is not a name that a module's file can have. Give the file another name.")]
    BadName(String),
    #[error(
        "An interrupted save cannot be finished, because {reason}. Look over the files that were being saved, then delete {file} from the module's folder."
    )]
    Journal { file: String, reason: String },
    #[error(
        "{file} cannot be used: {reason}. Put that right and try again, or work on a copy elsewhere."
    )]
    Other { file: String, reason: String },
}

impl DiskError {
    pub(super) fn at(file: impl ToString, error: &io::Error) -> Self {
        let file = file.to_string();
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::Full { file },
            ErrorKind::ReadOnlyFilesystem => Self::ReadOnly { file },
            ErrorKind::PermissionDenied => Self::NoPermission { file },
            _ => Self::Other { file, reason: reason(error) },
        }
    }

    pub(super) fn at_folder(folder: &Path, error: &io::Error) -> Self {
        match error.kind() {
            _ if folder.is_file() => Self::NotAFolder(folder.into()),
            ErrorKind::NotFound => Self::Vanished(folder.into()),
            _ => Self::at(folder.display(), error),
        }
    }
}

/// The cause as a clause, without the system's error number.
pub(super) fn reason(error: &io::Error) -> String {
    if error.kind() == ErrorKind::PermissionDenied {
        return "you do not have permission".into();
    }
    let text = error.to_string();
    if error.raw_os_error().is_none() {
        return text;
    }
    let text = text.split(" (os error").next().unwrap_or_default();
    text.trim_end_matches('.').to_lowercase()
}

fn some_of(files: &[String]) -> String {
    match files {
        [first, _, _, _, ..] => format!("{first} and {}", count(files.len() - 1, "other file")),
        _ => files.join(", "),
    }
}
