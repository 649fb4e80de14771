//! Loading, rescanning and saving, on real folders.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Barrier;
use std::{fs, thread};

use tempfile::TempDir;
use turnto::disk::{self, DiskError, Hint, SaveOptions};
use turnto::files::Files;
use turnto::text::Edit;

use crate::text::{apply, delete, files_of};

pub fn claims(name: &str) -> bool {
    name.to_lowercase().ends_with(".par")
}

pub fn put(root: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    let path = root.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        put(folder.path(), name, text);
    }
    folder
}

/// Copies all that a folder holds.
pub fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// Everything in a folder, hidden or not. A subfolder's name ends with `/`.
pub type Tree = BTreeMap<String, String>;

pub fn tree(root: &Path) -> Tree {
    let mut all = Tree::new();
    for entry in fs::read_dir(root).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            all.insert(format!("{name}/"), String::new());
            all.extend(
                tree(&entry.path())
                    .into_iter()
                    .map(|(inner, text)| (format!("{name}/{inner}"), text)),
            );
        } else {
            all.insert(name, fs::read_to_string(entry.path()).unwrap());
        }
    }
    all
}

pub fn tree_of(files: &[(&str, &str)]) -> Tree {
    files.iter().map(|&(name, text)| (name.into(), text.into())).collect()
}

pub fn edited(root: &Path, edits: Vec<Edit>) -> Files {
    let mut files = disk::load(root, claims).unwrap().files;
    apply(&mut files, edits);
    files
}

pub fn save(root: &Path, files: &Files) -> Result<(), DiskError> {
    disk::save(root, &files.unsaved(), SaveOptions::default())
}

pub fn hint(names: &[&str]) -> Hint {
    Hint::Files(names.iter().map(|&name| name.into()).collect())
}

fn names(files: &Files) -> Vec<&str> {
    let mut names: Vec<_> = files.saved_names().collect();
    names.sort_unstable();
    names
}

#[test]
fn loading_reads_claimed_files_and_writes_nothing() {
    let long = "A long scene. ".repeat(2000);
    let module = folder(&[
        ("1.par", &long),
        ("notes.txt", ""),
        ("._1.par", ""),
        ("old/1.par", ""),
        ("Pictures/a.par", ""),
        ("turnto/a.par", ""),
        ("turnto/games/b.par", ""),
        ("turnto/games/deep/c.par", ""),
    ]);
    let before = tree(module.path());
    let loaded = disk::load(module.path(), claims).unwrap();
    assert_eq!(
        names(&loaded.files),
        ["1.par", "Pictures/a.par", "turnto/a.par", "turnto/games/b.par"]
    );
    assert_eq!(loaded.files.text("1.par"), long);
    assert!(loaded.unreadable.is_empty() && !loaded.finished_save);
    assert_eq!(disk::list(module.path()).unwrap(), ["1.par", "notes.txt"]);
    assert_eq!(tree(module.path()), before);
}

#[test]
fn the_rest_of_a_module_opens_around_unreadable_files() {
    let module = folder(&[("1.par", "One"), ("2.par/inner", "")]);
    let root = module.path();
    fs::File::create(root.join("3.par")).unwrap().set_len(65 << 20).unwrap();
    let loaded = disk::load(root, claims).unwrap();
    assert_eq!(names(&loaded.files), ["1.par"]);
    let reasons: Vec<_> =
        loaded.unreadable.iter().map(|file| (&*file.file, &*file.reason)).collect();
    assert_eq!(
        reasons,
        [
            ("2.par", "it is a folder"),
            ("3.par", "it is larger than 64 MiB, the limit for one file")
        ]
    );
    let error = save(root, &edited(root, vec![Edit::write("3.par", "Three")])).unwrap_err();
    assert!(error.to_string().contains("3.par cannot be used: it is larger"), "{error}");
}

#[test]
fn a_missing_folder_is_an_error_and_never_an_empty_module() {
    let module = folder(&[("book/1.par", "One")]);
    let root = module.path().join("book");
    assert!(matches!(disk::load(&root.join("1.par"), claims), Err(DiskError::NotAFolder(_))));
    let files = edited(&root, vec![Edit::write("1.par", "Mine")]);
    fs::remove_dir_all(&root).unwrap();
    for hint in [Hint::Everything, hint(&["1.par"])] {
        assert!(matches!(disk::rescan(&root, claims, &files, &hint), Err(DiskError::Vanished(_))));
    }
    assert!(matches!(disk::list(&root), Err(DiskError::Vanished(_))));
    assert!(matches!(save(&root, &files), Err(DiskError::Vanished(_))));
    assert!(!root.exists());
}

#[test]
fn rescanning_finds_only_what_differs_from_the_saved_files() {
    let module =
        folder(&[("1.par", "One"), ("2.par", "Two"), ("3.par", "Three"), ("5.par", "Five")]);
    let root = module.path();
    let files = edited(root, vec![Edit::write("1.par", "Unsaved")]);
    put(root, "2.par", "Deux");
    fs::remove_file(root.join("3.par")).unwrap();
    put(root, "4.par", "Four");
    put(root, "old/4.par", "Not ours");
    fs::remove_file(root.join("5.par")).unwrap();
    fs::create_dir(root.join("5.par")).unwrap();
    let expected = [
        ("2.par".into(), Some("Deux".into())),
        ("3.par".into(), None),
        ("4.par".into(), Some("Four".into())),
    ];
    for hint in [
        Hint::Everything,
        hint(&["1.par", "2.par", "3.par", "4.par", "5.par", "9.par", "old/4.par"]),
    ] {
        let found = disk::rescan(root, claims, &files, &hint).unwrap();
        assert_eq!(found.contents, expected);
        assert_eq!(found.unreadable[0].file, "5.par");
    }
    assert_eq!(
        disk::rescan(root, claims, &files, &hint(&["2.par"])).unwrap().contents,
        expected[..1]
    );
}

#[test]
fn saving_touches_only_the_changed_files() {
    let module = folder(&[("1.par", "One\r\n"), ("2.par", "Two"), ("3.par", "Three")]);
    let root = module.path();
    let modified = || fs::metadata(root.join("2.par")).unwrap().modified().unwrap();
    let before = modified();
    let files = edited(
        root,
        vec![
            Edit::write("1.par", "One\nMore\n"),
            delete("3.par"),
            Edit::write("turnto/a.par", "A"),
        ],
    );
    save(root, &files).unwrap();
    assert_eq!(
        tree(root),
        tree_of(&[
            ("1.par", "One\r\nMore\r\n"),
            ("2.par", "Two"),
            ("turnto/", ""),
            ("turnto/a.par", "A")
        ])
    );
    assert_eq!(modified(), before);
}

#[test]
fn a_name_can_change_only_its_letter_case() {
    let module = folder(&[("Cave.par", "Dark")]);
    let root = module.path();
    save(root, &edited(root, vec![delete("Cave.par"), Edit::write("cave.par", "Dark")])).unwrap();
    assert_eq!(tree(root), tree_of(&[("cave.par", "Dark")]));
}

#[test]
fn outside_changes_are_never_overwritten() {
    let module =
        folder(&[("1.par", "One"), ("2.par", "Two"), ("3.par", "Three"), ("4.par", "Four")]);
    let root = module.path();
    let mut edits: Vec<_> =
        ["1.par", "2.par", "4.par", "5.par"].map(|name| Edit::write(name, "Mine")).into();
    edits.push(delete("3.par"));
    let files = edited(root, edits);
    for name in ["2.par", "3.par", "5.par"] {
        put(root, name, "Theirs");
    }
    fs::remove_file(root.join("4.par")).unwrap();
    let before = tree(root);
    let Err(DiskError::Changed(names)) = save(root, &files) else { panic!("the save went ahead") };
    assert_eq!(names, ["2.par", "3.par", "4.par", "5.par"]);
    assert_eq!(tree(root), before);
}

#[test]
fn of_two_savers_one_wins_and_readers_never_see_half() {
    let module = folder(&[]);
    let root = module.path();
    let all = |text: &str| (0..100).map(|n| Edit::write(format!("{n}.par"), text)).collect();
    save(root, &edited(root, all("Old"))).unwrap();
    let windows = ["First", "Second"].map(|text| edited(root, all(text)));
    let start = Barrier::new(2);
    let outcomes = thread::scope(|scope| {
        let savers = windows.each_ref().map(|files| {
            scope.spawn(|| {
                start.wait();
                save(root, files)
            })
        });
        while !savers.iter().all(|saver| saver.is_finished()) {
            let seen = disk::load(root, claims).unwrap();
            assert!(!seen.finished_save);
            assert!(seen.files.iter().all(|(_, file)| file.text() == seen.files.text("0.par")));
            thread::sleep(std::time::Duration::from_millis(10));
        }
        savers.map(|saver| saver.join().unwrap())
    });
    let winner = match outcomes {
        [Ok(()), Err(DiskError::Changed(_))] => "First",
        [Err(DiskError::Changed(_)), Ok(())] => "Second",
        other => panic!("{other:?}"),
    };
    assert!(tree(root).values().all(|text| text == winner));
}

#[test]
fn a_read_only_file_stops_the_whole_save() {
    let module = folder(&[("1.par", "One"), ("2.par", "Two")]);
    let root = module.path();
    let mut permissions = fs::metadata(root.join("2.par")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(root.join("2.par"), permissions).unwrap();
    let before = tree(root);
    for edit in [Edit::write("2.par", "Deux"), delete("2.par")] {
        let error = save(root, &edited(root, vec![Edit::write("1.par", "Un"), edit])).unwrap_err();
        assert!(error.to_string().starts_with("2.par is read-only."), "{error}");
    }
    assert!(matches!(
        disk::write_atomically(&root.join("2.par"), b""),
        Err(DiskError::ReadOnly { .. })
    ));
    assert_eq!(tree(root), before);
}

#[test]
fn a_module_is_created_only_in_an_empty_place() {
    let place = folder(&[]);
    let root = place.path().join("new/book");
    let escaping = files_of(&[("1.par", b"One"), ("../2.par", b"Two")]);
    assert!(matches!(disk::create(&root, &escaping), Err(DiskError::BadName(_))));
    assert_eq!(tree(place.path()), Tree::new());

    let files = files_of(&[("1.par", b"One"), ("turnto/a.par", b"A")]);
    disk::create(&root, &files).unwrap();
    assert!(matches!(disk::create(&root, &files), Err(DiskError::NotEmpty(_))));
    assert!(matches!(disk::create(&root.join("1.par"), &files), Err(DiskError::NotAFolder(_))));
    assert_eq!(tree(&root), tree_of(&[("1.par", "One"), ("turnto/", ""), ("turnto/a.par", "A")]));
}

#[test]
fn a_single_file_is_written_with_its_folders() {
    let place = folder(&[]);
    for text in ["A longer first version", "Second"] {
        disk::write_atomically(&place.path().join("a/b.toml"), text.as_bytes()).unwrap();
        assert_eq!(tree(place.path()), tree_of(&[("a/", ""), ("a/b.toml", text)]));
    }
    assert!(disk::write_atomically(&place.path().join("a"), b"").is_err());
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn permissions_are_kept() {
        let module = folder(&[("1.par", "One")]);
        let (root, path) = (module.path(), module.path().join("1.par"));
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        save(root, &edited(root, vec![Edit::write("1.par", "Un")])).unwrap();
        disk::write_atomically(&path, b"Eins").unwrap();
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o640);
    }

    #[test]
    fn pipes_and_broken_links_are_reported() {
        let module = folder(&[]);
        let root = module.path();
        assert!(
            std::process::Command::new("mkfifo")
                .arg(root.join("1.par"))
                .status()
                .unwrap()
                .success()
        );
        symlink("nowhere", root.join("2.par")).unwrap();
        symlink("3.par", root.join("3.par")).unwrap();
        let unreadable = disk::load(root, claims).unwrap().unreadable;
        assert_eq!(unreadable.len(), 3);
        assert_eq!(unreadable[0].reason, "it is not an ordinary file");
        assert_eq!(unreadable[1].reason, "it is a link that leads nowhere");
    }

    #[test]
    fn a_link_within_the_module_is_written_through() {
        let module = folder(&[("1.par", "One")]);
        let root = module.path();
        symlink("1.par", root.join("2.par")).unwrap();
        let both = edited(root, vec![Edit::write("1.par", "Un"), Edit::write("2.par", "Deux")]);
        assert!(matches!(save(root, &both), Err(DiskError::SameFile(..))));
        save(root, &edited(root, vec![Edit::write("2.par", "Deux")])).unwrap();
        assert_eq!(tree(root), tree_of(&[("1.par", "Deux"), ("2.par", "Deux")]));
        save(root, &edited(root, vec![delete("1.par"), delete("2.par")])).unwrap();
        assert_eq!(tree(root), Tree::new());
    }

    #[test]
    fn a_link_out_of_the_module_needs_consent() {
        let (module, elsewhere) = (folder(&[]), folder(&[("far.par", "Far")]));
        let root = module.path();
        symlink(elsewhere.path().join("far.par"), root.join("1.par")).unwrap();
        symlink(elsewhere.path(), root.join("turnto")).unwrap();
        for edit in [Edit::write("1.par", "Near"), Edit::write("turnto/new.par", "New")] {
            let (files, before) = (edited(root, vec![edit]), tree(elsewhere.path()));
            assert!(matches!(save(root, &files), Err(DiskError::LinkOutside { .. })));
            assert_eq!(tree(elsewhere.path()), before);
            disk::save(root, &files.unsaved(), SaveOptions { follow_links: true }).unwrap();
        }
        save(root, &edited(root, vec![delete("1.par")])).unwrap();
        assert_eq!(tree(elsewhere.path()), tree_of(&[("far.par", "Near"), ("new.par", "New")]));
    }
}
