//! Following a folder as a window does, by events and by polling.

use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use tempfile::TempDir;
use turnto::disk::{self, Hint, Watcher};
use turnto::files::Files;

use crate::disk::{claims, folder, hint, put, tree};

pub const DEADLINE: Duration = Duration::from_secs(60);

struct Follower {
    /// Dropped first: not every system can delete a folder that is being watched.
    watcher: Watcher,
    place: TempDir,
    root: PathBuf,
    files: Files,
    wakes: Receiver<()>,
}

fn followers() -> [Follower; 2] {
    [Watcher::start, Watcher::start_polling].map(|start| {
        let place = folder(&[("book/1.par", "One"), ("book/2.par", "Two")]);
        let root = place.path().join("book");
        let (wake, wakes) = channel();
        let watcher = start(&root, claims, move || wake.send(()).unwrap_or_default());
        let files = disk::load(&root, claims).unwrap().files;
        Follower { place, root, files, watcher, wakes }
    })
}

impl Follower {
    fn next_hint(&self) -> Hint {
        loop {
            self.wakes.recv_timeout(DEADLINE).expect("the watcher stayed silent");
            if let Some(hint) = self.watcher.take() {
                return hint;
            }
        }
    }

    /// Follows hints alone until the files in memory are those on disk.
    fn catch_up(&mut self) {
        let mut on_disk = tree(&self.root);
        on_disk.retain(|name, _| claims(name));
        while on_disk
            != self.files.iter().map(|(name, file)| (name.into(), file.text().into())).collect()
        {
            let found = disk::rescan(&self.root, claims, &self.files, &self.next_hint()).unwrap();
            self.files.reload(found.contents);
        }
    }

    fn sees(&mut self, name: &str, text: &str) {
        put(&self.root, name, text);
        self.catch_up();
        assert_eq!(self.files.text(name), text);
    }
}

#[test]
fn writes_renames_and_deletions_are_seen() {
    for mut follower in followers() {
        let root = follower.root.clone();
        follower.sees("1.par", "Changed");
        follower.sees("3.par", "Added");
        put(&root, "1.par.tmp", "Saved by rename");
        fs::rename(root.join("1.par.tmp"), root.join("1.par")).unwrap();
        follower.catch_up();
        fs::remove_file(root.join("2.par")).unwrap();
        fs::rename(root.join("3.par"), root.join("4.par")).unwrap();
        follower.catch_up();
    }
}

#[test]
fn reading_and_other_files_give_no_hint() {
    for follower in followers() {
        disk::load(&follower.root, claims).unwrap();
        for name in ["notes.txt", ".1.par", "old/1.par", "../beside.par", "2.par"] {
            put(&follower.root, name, "Written");
        }
        assert_eq!(follower.next_hint(), hint(&["2.par"]));
    }
}

#[test]
fn hundreds_of_changes_at_once_are_all_seen() {
    for mut follower in followers() {
        for scene in 0..500 {
            put(&follower.root, &format!("{scene}.par"), "Checked out");
        }
        follower.catch_up();
    }
}

#[test]
fn subfolders_made_later_are_watched() {
    for mut follower in followers() {
        follower.sees("turnto/a.par", "A");
        follower.sees("turnto/games/b.par", "B");
        follower.sees("turnto/games/b.par", "B again");
        fs::rename(follower.root.join("turnto"), follower.place.path().join("away")).unwrap();
        follower.catch_up();
        follower.sees("turnto/games/b.par", "B anew");
        follower.sees("turnto/games/b.par", "B once more");
    }
}

#[test]
fn a_folder_that_is_removed_and_put_back_is_watched_again() {
    for mut follower in followers() {
        fs::remove_dir_all(follower.place.path()).unwrap();
        while follower.next_hint() != Hint::Everything {}
        follower.sees("1.par", "Back again");
        follower.sees("1.par", "And edited since");
    }
}

#[test]
fn a_folder_that_is_swapped_is_watched_again() {
    for mut follower in followers() {
        let place = follower.place.path();
        put(place, "other/7.par", "Seven");
        fs::rename(&follower.root, place.join("away")).unwrap();
        fs::rename(place.join("other"), &follower.root).unwrap();
        follower.catch_up();
        follower.sees("7.par", "Edited since");
    }
}

#[test]
fn dropping_the_watcher_ends_its_thread() {
    for Follower { watcher, wakes, place: _place, .. } in followers() {
        drop(watcher);
        assert_eq!(wakes.recv_timeout(DEADLINE), Err(RecvTimeoutError::Disconnected));
    }
}

#[test]
fn hints_merge() {
    assert_eq!(hint(&["a"]).merge(hint(&["b"])), hint(&["a", "b"]));
    assert_eq!(hint(&["a"]).merge(Hint::Everything), Hint::Everything);
}
