//! The sample modules, which are built into the program.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::locate::locate;
use super::{Located, OpenError};
use crate::disk;
use crate::files::Files;

static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/sample-modules");

pub struct Sample {
    pub folder: &'static str,
    pub title: &'static str,
    pub description: &'static str,
}

pub const SAMPLES: &[Sample] = &[
    Sample {
        folder: "the-lantern-draft",
        title: "The Lantern Stair",
        description: "A short draft with a few faults to find. Start here.",
    },
    Sample {
        folder: "the-drowned-bell",
        title: "The Drowned Bell",
        description: "A complete adventure in the classic format.",
    },
    Sample {
        folder: "the-salt-road",
        title: "The Salt Road",
        description: "Skill, Stamina and Luck, with puzzles and pictures.",
    },
    Sample {
        folder: "the-winter-post",
        title: "The Winter Post",
        description: "Fights by combat ratio, with skills, a pack and a shop.",
    },
    Sample {
        folder: "going-down",
        title: "Going Down",
        description: "A Ladder: eight floors of an infernal department store.",
    },
    Sample {
        folder: "the-tin-deeps",
        title: "The Tin Deeps",
        description: "A Crawl: ten levels of monsters, traps and merchants.",
    },
    Sample {
        folder: "five-to-midnight",
        title: "Five to Midnight",
        description: "A Quest: doors, switches and fights under a clock.",
    },
    Sample {
        folder: "the-sunken-stair",
        title: "The Sunken Stair",
        description: "A maze with no last level, played in real time.",
    },
];

fn gather(folder: &Dir, root: &str, contents: &mut Vec<(String, Vec<u8>)>) {
    for file in folder.files() {
        let name = file.path().strip_prefix(root).unwrap_or(file.path());
        contents.push((name.to_string_lossy().replace('\\', "/"), file.contents().to_vec()));
    }
    folder.dirs().for_each(|inner| gather(inner, root, contents));
}

impl Sample {
    pub fn files(&self) -> Files {
        let mut contents = Vec::new();
        FOLDERS
            .get_dir(self.folder)
            .into_iter()
            .for_each(|dir| gather(dir, self.folder, &mut contents));
        Files::from_bytes(contents)
    }

    /// The user's own copy under `parent`, made if there is none yet.
    pub fn copy_in(&self, parent: &Path) -> Result<PathBuf, OpenError> {
        let root = parent.join(self.folder);
        if !matches!(locate(&root), Ok(Located::Module { .. })) {
            disk::create(&root, &self.files())?;
        }
        Ok(root)
    }
}
