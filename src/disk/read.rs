//! Listing and reading files, whatever stands in their place.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::DiskError;
use super::allowance::{LARGEST_FILE_MIB, larger_than};
use super::error::reason;
use super::names::{Claims, is_hidden, is_searched};

const LARGEST_FILE: u64 = LARGEST_FILE_MIB << 20;
const LARGEST_CHOSEN_MIB: u64 = 512;
const USUAL_FILE: usize = 4096;

/// A claimed file that cannot be read. The reason is a clause, such as "it is a folder".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unreadable {
    pub file: String,
    pub reason: String,
}

impl Unreadable {
    pub(super) fn new(file: String, error: &io::Error) -> Self {
        Self { file, reason: reason(error) }
    }
}

pub(super) struct Listed {
    pub name: String,
    /// Known to be an ordinary file, so that it is safe to open without asking again.
    pub is_plain: bool,
}

#[derive(Default)]
pub(super) struct Listing {
    pub files: Vec<Listed>,
    pub folders: Vec<String>,
    pub unreadable: Vec<Unreadable>,
}

impl Listing {
    /// The claimed files of a module.
    pub(crate) fn of(root: &Path, claims: Claims) -> Result<Self, DiskError> {
        let mut listing = Self::default();
        listing.search(root, "", claims).map_err(|error| DiskError::at_folder(root, &error))?;
        Ok(listing)
    }

    fn search(&mut self, folder: &Path, prefix: &str, claims: Claims) -> io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let own = entry.file_name();
            let name = [prefix, &own.to_string_lossy()].concat();
            let is_plain = entry.file_type().is_ok_and(|kind| kind.is_file());
            if !is_plain && is_searched(&name) && entry.path().is_dir() {
                match self.search(&entry.path(), &format!("{name}/"), claims) {
                    Ok(()) => self.folders.push(name),
                    Err(error) if error.kind() == ErrorKind::NotFound => {}
                    Err(error) => self.unreadable.push(Unreadable::new(name, &error)),
                }
            } else if is_hidden(&name) || !claims(&name) {
                continue;
            } else if own.to_str().is_some() {
                self.files.push(Listed { name, is_plain });
            } else {
                let reason = "its name is in an unknown encoding".into();
                self.unreadable.push(Unreadable { file: name, reason });
            }
        }
        Ok(())
    }
}

impl Listed {
    pub(crate) fn read(&self, root: &Path) -> io::Result<Option<Vec<u8>>> {
        let path = root.join(&self.name);
        if self.is_plain { read_plain(&path) } else { read_file(&path) }
    }
}

/// `None` when there is no such file. Looks first, since opening a pipe would wait for ever.
pub(super) fn read_file(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let obstacle = match fs::metadata(path) {
        Ok(found) if found.is_file() => return read_plain(path),
        Ok(found) if found.is_dir() => "it is a folder",
        Ok(_) => "it is not an ordinary file",
        Err(error) if !is_absence(&error) => return Err(error),
        Err(_) if path.is_symlink() => "it is a link that leads nowhere",
        Err(_) => return Ok(None),
    };
    Err(io::Error::other(obstacle))
}

fn read_plain(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let file = match File::open(path) {
        Err(error) if is_absence(&error) => return Ok(None),
        file => file?,
    };
    // Most files fit at once, which saves asking for their size.
    let mut head = [0; USUAL_FILE];
    let mut length = 0;
    while length < USUAL_FILE {
        match (&file).read(&mut head[length..]) {
            Ok(0) => return Ok(Some(head[..length].to_vec())),
            Ok(more) => length += more,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    if file.metadata()?.len() > LARGEST_FILE {
        return Err(larger_than(LARGEST_FILE_MIB));
    }
    let mut bytes = head.to_vec();
    file.take(LARGEST_FILE).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

/// Reads a file that the user has named, which may be a pipe.
pub(crate) fn read_chosen(path: &Path) -> io::Result<Vec<u8>> {
    let (file, mut bytes, most) = (File::open(path)?, Vec::new(), LARGEST_CHOSEN_MIB << 20);
    if file.metadata()?.len() > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(larger_than(LARGEST_CHOSEN_MIB));
    }
    Ok(bytes)
}

fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}
