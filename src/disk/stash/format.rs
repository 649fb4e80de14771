//! A stash's file: one line of JSON, then the exact bytes of each version in turn.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Work;
use super::likeness::Likeness;
use crate::disk::names::stays_inside;
use crate::files::{Unsaved, is_picture};
use crate::text::Document;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    root: OsString,
    files: Vec<StashedFile>,
    #[serde(default)]
    likeness: Likeness,
}

#[derive(Serialize, Deserialize)]
struct StashedFile {
    name: String,
    on_disk: Option<Stored>,
    in_memory: Option<Stored>,
    #[serde(default)]
    is_conflict: bool,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    length: usize,
}

pub(super) fn encode(root: &Path, work: &Work) -> serde_json::Result<Vec<u8>> {
    let mut body = Vec::new();
    let mut store = |document: &Document| {
        body.extend_from_slice(document.bytes());
        Stored { length: document.bytes().len() }
    };
    let files = work.edits.iter().map(|edit| StashedFile {
        name: edit.name.clone(),
        on_disk: edit.on_disk.as_ref().map(&mut store),
        in_memory: edit.in_memory.as_ref().map(&mut store),
        is_conflict: edit.is_conflict,
    });
    let header = Header {
        version: VERSION,
        root: root.into(),
        files: files.collect(),
        likeness: Likeness::of(work.witnesses.iter().map(|(name, file)| (&**name, file))).at(root),
    };
    Ok([serde_json::to_vec(&header)?, vec![b'\n'], body].concat())
}

/// `None` when the stash is damaged, or in another version's format.
pub(super) fn decode(bytes: &[u8]) -> Option<(PathBuf, Vec<Unsaved>, Likeness)> {
    let (header, mut body) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
    let header: Header = serde_json::from_slice(header).ok()?;
    if header.version != VERSION || !header.files.iter().all(|entry| stays_inside(&entry.name)) {
        return None;
    }
    let mut edits = Vec::new();
    for StashedFile { name, on_disk, in_memory, is_conflict } in header.files {
        let mut fetch = |stored: Option<Stored>| {
            let Some(Stored { length }) = stored else {
                return Some(None);
            };
            let bytes = body.split_off(..length)?.to_vec();
            Some(Some(if is_picture(&name) {
                Document::binary(bytes)
            } else {
                Document::read(bytes)
            }))
        };
        let (on_disk, in_memory) = (fetch(on_disk)?, fetch(in_memory)?);
        edits.push(Unsaved { name, on_disk, in_memory, is_conflict });
    }
    // The oldest stashes have no likeness, but hold what the edited files were.
    let edited = edits.iter().filter_map(|edit| Some((&*edit.name, edit.on_disk.as_ref()?)));
    let likeness = header.likeness.or(Likeness::of(edited));
    Some((header.root.into(), edits, likeness))
}
