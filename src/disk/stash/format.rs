//! A stash's file: one line of JSON, then the exact bytes of each version in turn.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::disk::names::stays_inside;
use crate::files::{Unsaved, is_picture};
use crate::text::{CodePage, Document, Encoding};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    root: OsString,
    files: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    name: String,
    on_disk: Option<Stored>,
    in_memory: Option<Stored>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    length: usize,
    /// Which code page the bytes are in, if they are not Unicode.
    dos: bool,
}

pub(super) fn encode(root: &Path, edits: &[Unsaved]) -> serde_json::Result<Vec<u8>> {
    let mut body = Vec::new();
    let mut store = |document: &Document| {
        body.extend_from_slice(document.bytes());
        Stored {
            length: document.bytes().len(),
            dos: document.encoding() == Encoding::Legacy(CodePage::Dos437),
        }
    };
    let files = edits.iter().map(|edit| Entry {
        name: edit.name.clone(),
        on_disk: edit.on_disk.as_ref().map(&mut store),
        in_memory: edit.in_memory.as_ref().map(&mut store),
    });
    let header = Header {
        version: VERSION,
        root: root.into(),
        files: files.collect(),
    };
    Ok([serde_json::to_vec(&header)?, vec![b'\n'], body].concat())
}

/// `None` when the stash is damaged, or in another version's format.
pub(super) fn decode(bytes: &[u8]) -> Option<(PathBuf, Vec<Unsaved>)> {
    let (header, mut body) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
    let header: Header = serde_json::from_slice(header).ok()?;
    if header.version != VERSION || !header.files.iter().all(|entry| stays_inside(&entry.name)) {
        return None;
    }
    let mut edits = Vec::new();
    for Entry {
        name,
        on_disk,
        in_memory,
    } in header.files
    {
        let mut fetch = |stored: Option<Stored>| {
            let Some(Stored { length, dos }) = stored else {
                return Some(None);
            };
            let bytes = body.split_off(..length)?.to_vec();
            let page = if dos {
                CodePage::Dos437
            } else {
                CodePage::Windows1252
            };
            Some(Some(if is_picture(&name) {
                Document::binary(bytes)
            } else {
                Document::read(bytes, Some(page))
            }))
        };
        let (on_disk, in_memory) = (fetch(on_disk)?, fetch(in_memory)?);
        edits.push(Unsaved {
            name,
            on_disk,
            in_memory,
        });
    }
    Some((header.root.into(), edits))
}
