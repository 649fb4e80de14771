//! What travels between author and playtester: a book in one zip file, and notes in another.

use std::fs::File;
use std::hash::BuildHasher;
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use rustc_hash::FxBuildHasher;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::locate::locate;
use super::{Located, Workspace, folder_for_title, folder_name};
use crate::catalogue::{self, KINDS};
use crate::disk::{self, DiskError};
use crate::files::{Files, NameError, check_name, check_path, is_editors_file};
use crate::kind::saved_games::{GameFolder, NoteBundle};
use crate::kind::sync_leftovers;
use crate::play::{Misread, Playthrough};
use crate::text::{Document, Edit};

const MOST_MIB: u64 = 256;
const MOST_FILES: usize = 200_000;
const LINKS_IN_PACK: &str = "links";

type Contents = Vec<(String, Vec<u8>)>;

#[derive(Debug, thiserror::Error)]
pub enum PackError {
    #[error("{0} cannot be read: {1}. Check the path, or ask for the file again.")]
    Unreadable(String, String),
    #[error("{0} was not opened, since it holds a file called “{1}”, and {2}.")]
    BadName(String, String, NameError),
    #[error(
        "{0} was not opened, since it unpacks to more than {MOST_MIB} MiB or {MOST_FILES} files."
    )]
    TooLarge(String),
    #[error(
        "A pack holds at most {MOST_MIB} MiB and {MOST_FILES} files. Make the pictures smaller."
    )]
    TooLargeToPack,
    #[error("{0} holds no book. If it holds notes, open their book and drop it on the window.")]
    NoBook(String),
    #[error("{0} holds no notes and no playthroughs.")]
    NoNotes(String),
    #[error("{0} is not a note or a playthrough: {1}.")]
    Misread(String, Misread),
    #[error("There are no notes to send yet.")]
    NothingToSend,
    #[error("The file's name must end in .zip, as {0} does not.")]
    Ending(String),
    #[error("The zip file could not be made: {0}.")]
    Write(#[from] io::Error),
    #[error(transparent)]
    Disk(#[from] DiskError),
}

pub(crate) fn is_zip(path: &Path) -> bool {
    has_zip_ending(path) && path.is_file()
}

fn has_zip_ending(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

/// Mail services refuse a zip that holds a `.lnk` file, which they take for a Windows shortcut.
fn disguised(name: &str) -> String {
    match name.rsplit_once('.') {
        Some((scene, ending)) if ending.eq_ignore_ascii_case("lnk") => {
            format!("{scene}.{LINKS_IN_PACK}")
        }
        _ => name.into(),
    }
}

fn undisguised(name: String) -> String {
    match name.rsplit_once('.') {
        Some((scene, LINKS_IN_PACK)) => format!("{scene}.lnk"),
        _ => name,
    }
}

fn write_zip(to: &Path, mut files: Vec<(String, &Document)>) -> Result<usize, PackError> {
    // The ending keeps a slip of the path from replacing one of the book's own files.
    if !has_zip_ending(to) {
        return Err(PackError::Ending(folder_name(to)));
    }
    let size: usize = files.iter().map(|(_, document)| document.bytes().len()).sum();
    if size as u64 > MOST_MIB << 20 || files.len() > MOST_FILES {
        return Err(PackError::TooLargeToPack);
    }
    files.sort_by(|a, b| a.0.cmp(&b.0));
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, document) in &files {
        zip.start_file(disguised(name), SimpleFileOptions::default()).map_err(io::Error::from)?;
        zip.write_all(document.bytes())?;
    }
    disk::write_atomically(to, &zip.finish().map_err(io::Error::from)?.into_inner())?;
    Ok(files.len())
}

/// Reads to the end, and takes what was read off `room`. A zip's own word for its sizes is not trusted.
fn read_within(from: impl Read, room: &mut u64, path: &Path) -> Result<Vec<u8>, PackError> {
    let mut bytes = Vec::new();
    let length =
        from.take(*room + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, error))?;
    *room =
        room.checked_sub(length as u64).ok_or_else(|| PackError::TooLarge(folder_name(path)))?;
    Ok(bytes)
}

fn unreadable(path: &Path, error: impl ToString) -> PackError {
    PackError::Unreadable(folder_name(path), error.to_string())
}

fn leaves_folder(name: &str) -> bool {
    let has_drive = name.get(1..2) == Some(":");
    name.starts_with('/') || has_drive || name.split('/').any(|part| part == "..")
}

/// Whether a module could have a file of this name, so that leaving it out would lose something.
fn is_wanted(name: &str) -> bool {
    let inner = name.split_once('/').map_or(name, |(_, inner)| inner);
    !name.starts_with("__MACOSX/")
        && KINDS.iter().any(|kind| (kind.claims)(name) || (kind.claims)(inner))
}

/// The files of a zip, but for hidden ones and for those with odd names that are no module's.
/// Every name is one that stays inside a folder.
pub(super) fn read_zip(path: &Path) -> Result<Contents, PackError> {
    let file = File::open(path).map_err(|error| unreadable(path, error))?;
    let mut zip =
        ZipArchive::new(io::BufReader::new(file)).map_err(|error| unreadable(path, error))?;
    if zip.len() > MOST_FILES {
        return Err(PackError::TooLarge(folder_name(path)));
    }
    let (mut contents, mut room) = (Vec::new(), MOST_MIB << 20);
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(|error| unreadable(path, error))?;
        let name =
            undisguised(entry.name().map_err(|error| unreadable(path, error))?.replace('\\', "/"));
        match check_path(&name) {
            _ if !entry.is_file() => {}
            Ok(()) => contents.push((name, read_within(entry, &mut room, path)?)),
            Err(reason)
                if leaves_folder(&name) || is_wanted(&name) && reason != NameError::Hidden =>
            {
                return Err(PackError::BadName(folder_name(path), name, reason));
            }
            Err(_) => {}
        }
    }
    Ok(contents)
}

/// Takes off the one folder that holds everything, as when a module's folder is zipped by hand.
fn without_top_folder(mut contents: Contents) -> Contents {
    let top = contents
        .first()
        .and_then(|(name, _)| name.split_once('/'))
        .map(|(top, _)| format!("{top}/"));
    if let Some(top) = top.filter(|top| contents.iter().all(|(name, _)| name.starts_with(top))) {
        contents.iter_mut().for_each(|(name, _)| name.replace_range(..top.len(), ""));
    }
    contents
}

/// Unpacks a book into a folder of its own under `parent`. The same book always gets the same
/// folder, so a tester's notes are still there when they open it again.
pub fn unpack(path: &Path, parent: &Path) -> Result<PathBuf, PackError> {
    let mut contents = without_top_folder(read_zip(path)?);
    let names = contents.iter().map(|(name, _)| name.clone());
    let names: Vec<_> = names.filter(|name| !name.contains('/')).collect();
    let kind = catalogue::detect(&names).ok_or_else(|| PackError::NoBook(folder_name(path)))?;
    // A one-file module's settings are stored under its name.
    let is_settings = |name: &str| kind.is_one_file && name.ends_with(kind.conventions.settings);
    contents.retain(|(name, _)| (kind.claims)(name) || is_settings(name));
    contents.sort();
    let folder = parent.join(format!("{:016x}", FxBuildHasher.hash_one(&contents)));
    let inside = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    if let Some(root) =
        inside.into_iter().find(|root| matches!(locate(root), Ok(Located::Module { .. })))
    {
        return Ok(root);
    }
    // A book with no title goes by its folder's name.
    let root =
        folder.join(folder_for_title(&path.file_stem().unwrap_or_default().to_string_lossy()));
    disk::create(&root, &Files::from_bytes(contents))?;
    Ok(root)
}

/// The notes and playthroughs in a zip or a bundle, or the one that a file is, each with its name.
pub(crate) fn read_playtests(
    path: &Path,
) -> Result<Vec<(String, Playthrough, Document)>, PackError> {
    let contents = if is_zip(path) {
        read_zip(path)?
    } else {
        let file = File::open(path).map_err(|error| unreadable(path, error))?;
        let bytes = read_within(file, &mut (MOST_MIB << 20), path)?;
        match NoteBundle::read(Document::read(bytes.clone()).text()) {
            Some(bundle) => bundle.files().collect(),
            None => vec![(folder_name(path), bytes)],
        }
    };
    let mut found = Vec::new();
    for (file, bytes) in contents {
        let is_shelved =
            file.find("turnto/").is_some_and(|at| GameFolder::of(&file[at..]).is_some());
        let name = Path::new(&file).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let document = Document::read(bytes);
        match Playthrough::read(document.text()) {
            Ok(game) => found.push((name, game, document)),
            Err(reason) if is_shelved || !is_zip(path) => {
                return Err(PackError::Misread(file, reason));
            }
            Err(_) => {}
        }
    }
    if found.is_empty() {
        return Err(PackError::NoNotes(folder_name(path)));
    }
    Ok(found)
}

impl Workspace {
    /// Whether a pack holds this file. The author's own records stay behind, as do stray copies.
    pub fn packs(&self, file: &str) -> bool {
        !is_editors_file(file) && sync_leftovers::original_of(file, self.kind.claims).is_none()
    }

    /// Writes the book as it is in memory. Returns how many files that is.
    pub fn pack(&self, to: &Path) -> Result<usize, PackError> {
        let links = self.symlinks();
        let files =
            (self.files.iter()).filter(|(name, _)| self.packs(name) && !links.is_unused(name));
        write_zip(to, files.map(|(name, file)| (self.site.stored_name(name), file)).collect())
    }

    /// Writes the notes, to be sent to the author. Returns how many there are. A note that is
    /// a symbolic link is none that the tester wrote, and stays behind.
    pub fn pack_notes(&self, to: &Path) -> Result<usize, PackError> {
        let links = self.symlinks();
        let notes = self.saved(GameFolder::Notes).filter(|saved| !links.has(&saved.file));
        let notes =
            notes.filter_map(|saved| Some((saved.file.clone(), self.files.get(&saved.file)?)));
        match notes.collect::<Vec<_>>() {
            notes if notes.is_empty() => Err(PackError::NothingToSend),
            notes => write_zip(to, notes),
        }
    }

    /// The edits that add the notes and playthroughs in these files, one for each that is new.
    /// Nothing is replaced: a note's name is its own, and a playthrough takes a free one.
    pub fn take_in(&self, paths: &[PathBuf]) -> Result<Vec<Edit>, PackError> {
        let mut edits: Vec<Edit> = Vec::new();
        for path in paths {
            for (name, game, document) in read_playtests(path)? {
                let shelf =
                    if game.note.is_empty() { GameFolder::Playthroughs } else { GameFolder::Notes };
                let name = if check_name(&name).is_ok() { name } else { folder_for_title(&name) };
                // Whether a file is the same game, if there is one. A note may have followed a rename since.
                let is_same = |file: &str| {
                    let pending = edits.iter().find_map(|edit| match edit {
                        Edit::Put { file: own, document } if own.eq_ignore_ascii_case(file) => {
                            Some(document)
                        }
                        _ => None,
                    });
                    let there = Playthrough::read(pending.or(self.files.get(file))?.text());
                    Some(there.is_ok_and(|there| {
                        there == game || (shelf == GameFolder::Notes && there.note == game.note)
                    }))
                };
                let numbered = (2..).map(|number| format!("{name}-{number}"));
                let mut files =
                    [name.clone()].into_iter().chain(numbered).map(|name| shelf.file(&name));
                if let Some(file) = files
                    .find(|file| is_same(file) != Some(false))
                    .filter(|file| is_same(file).is_none())
                {
                    edits.push(Edit::Put { file, document });
                }
            }
        }
        Ok(edits)
    }
}
