//! Unsaved work that outlives its window.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use turnto::disk::{Stash, abandoned};
use turnto::files::Files;
use turnto::text::{Document, Edit};

use crate::disk::{folder, put, tree, tree_of};
use crate::disk_watch::DEADLINE;
use crate::text::{apply, delete, files_of};

fn typed(text: &str) -> Files {
    let mut files = Files::default();
    apply(&mut files, vec![Edit::write("1.par", text)]);
    files
}

fn wait_until(done: impl Fn() -> bool) {
    let started = Instant::now();
    while !done() {
        assert!(started.elapsed() < DEADLINE);
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn stash_files(store: &Path) -> Vec<PathBuf> {
    let folders = fs::read_dir(store.join("unsaved")).into_iter().flatten().flatten();
    folders.map(|folder| folder.path().join("edits")).collect()
}

#[test]
fn work_comes_back_byte_for_byte_and_in_its_code_page() {
    let (store, module) = (folder(&[]), folder(&[]));
    let open = || {
        files_of(&[
            ("1.par", b"caf\x82 d\x82j\x85\r\n\x1A"),
            ("2.par", b"Two"),
            ("turnto.toml", b"encoding = 'cp437'"),
        ])
    };
    let mut files = open();
    let picture = Edit::Put {
        file: "pictures/a.png".into(),
        document: Document::binary(b"\x89PNG\r\n\0".into()),
    };
    apply(
        &mut files,
        vec![Edit::write("1.par", "½\n"), delete("2.par"), Edit::write("3.par", ""), picture],
    );
    Stash::new(store.path(), module.path()).keep(&files);

    let [found] = abandoned(store.path()).try_into().unwrap();
    assert!(found.is_of(&module.path().join(".")) && !found.is_of(store.path()));
    let mut again = open();
    again.recover(found.edits.clone());
    assert_eq!(again.unsaved(), files.unsaved());
    assert_eq!((again.text("1.par"), again.text("pictures/a.png")), ("½\n", ""));
    assert_eq!(tree(module.path()), tree_of(&[]));
    found.discard();
    assert_eq!(tree(store.path()), tree_of(&[("unsaved/", "")]));
}

#[test]
fn the_newest_keystroke_reaches_the_disk_unasked() {
    let store = folder(&[]);
    let mut stash = Stash::new(store.path(), Path::new("book"));
    for text in ["O", "On", "Once"] {
        stash.keep(&typed(text));
    }
    let holds = |text: &str| {
        stash_files(store.path()).iter().flat_map(fs::read_to_string).any(|all| all.ends_with(text))
    };
    wait_until(|| holds("Once"));
    stash.keep(&typed("Once upon"));
    wait_until(|| holds("Once upon"));
    stash.clear();
    wait_until(|| stash_files(store.path()).is_empty());
}

#[test]
fn two_windows_keep_their_work_apart() {
    let store = folder(&[]);
    let open = |text| {
        let mut stash = Stash::new(store.path(), Path::new("book"));
        stash.keep(&typed(text));
        assert!(stash.flush());
        stash
    };
    let offered =
        || abandoned(store.path()).into_iter().map(|found| found.edits).collect::<Vec<_>>();
    let first = open("First");
    let file = fs::File::options().write(true).open(&stash_files(store.path())[0]).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
    let second = open("Second");
    assert!(offered().is_empty());
    drop(first);
    assert_eq!(offered(), [typed("First").unsaved()]);
    drop(second);
    assert_eq!(offered(), [typed("Second").unsaved(), typed("First").unsaved()]);
}

#[test]
fn a_failed_write_is_reported_and_tried_again() {
    let store = folder(&[]);
    put(store.path(), "unsaved", "in the way");
    let mut stash = Stash::new(store.path(), Path::new("book"));
    stash.keep(&typed("Words"));
    wait_until(|| stash.failure().is_some());
    fs::remove_file(store.path().join("unsaved")).unwrap();
    wait_until(|| stash.failure().is_none());
    drop(stash);
    assert_eq!(abandoned(store.path())[0].edits, typed("Words").unsaved());
}

#[test]
fn a_damaged_or_newer_stash_is_left_alone() {
    let store = folder(&[]);
    Stash::new(store.path(), Path::new("book")).keep(&typed("Words"));
    let path = &stash_files(store.path())[0];
    let whole = fs::read_to_string(path).unwrap();
    let newer = whole.replace("\"version\":1", "\"version\":2");
    for text in
        [&whole[..whole.len() - 1], &whole[..9], &newer, &whole.replace("1.par", "../1.par")]
    {
        fs::write(path, text).unwrap();
        assert!(abandoned(store.path()).is_empty());
        assert!(path.exists());
    }
}
