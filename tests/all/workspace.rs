//! Opening, saving and reloading a module in a real folder.

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use turnto::disk::{DiskError, Hint, SaveOptions};
use turnto::gamebook::KIND;
use turnto::gamebook::edit::{add_link, create_scene};
use turnto::text::Edit;
use turnto::workspace::{Located, OpenError, SAMPLES, Workspace, folder_name, locate};

use crate::disk::{folder, hint, put, tree};
use crate::support::{CLASSIC_PLAYER, edit, problems};

/// A module whose only link is to the missing scene 190.
pub fn draft() -> TempDir {
    folder(&[
        ("PLAYER.DAT", CLASSIC_PLAYER),
        ("items.dat", ""),
        ("weapons.dat", ""),
        ("1.par", "One\r\n"),
        ("1.LNK", "always\r\n190\r\nGo\r\n"),
    ])
}

fn open(root: &Path) -> Workspace {
    Workspace::open(root, &KIND).unwrap()
}

fn save(workspace: &mut Workspace) -> Result<(), DiskError> {
    workspace.save(SaveOptions::default())
}

#[test]
fn edits_reach_the_disk_only_when_saved() {
    let module = draft();
    let mut expected = tree(module.path());
    let mut workspace = open(module.path());
    assert_eq!(problems(&workspace), ["dead-link 1.LNK:2", "no-ending turnto.toml"]);
    let link = add_link(workspace.book().unwrap(), workspace.files(), "1", "1").unwrap();
    edit(&mut workspace, vec![link, create_scene("190"), Edit::write("190.evt", "win\n")]);
    assert_eq!(problems(&workspace), [""; 0]);
    assert_eq!(tree(module.path()), expected);

    save(&mut workspace).unwrap();
    let links = "always\r\n190\r\nGo\r\nalways\r\n1\r\nContinue\r\n";
    let changed = [("1.LNK", links), ("190.par", ""), ("190.evt", "win\n")];
    let before = expected.clone();
    expected.extend(changed.map(|(name, text)| (name.into(), text.into())));
    assert_eq!(tree(module.path()), expected);

    workspace.undo();
    save(&mut workspace).unwrap();
    assert_eq!(tree(module.path()), before);
}

#[test]
fn reloading_takes_in_new_changed_and_deleted_files() {
    let module = draft();
    let mut workspace = open(module.path());
    put(module.path(), "190.evt", "win\n");
    put(module.path(), "1.par", "Turn to 5.");
    fs::remove_file(module.path().join("items.dat")).unwrap();
    assert_eq!(workspace.reload(&Hint::Everything).unwrap(), 3);
    assert_eq!(
        problems(&workspace),
        ["missing-text 190.par", "missing-file items.dat", "text-link-mismatch 1.par:1"]
    );
    assert!(!workspace.files().has_unsaved());
}

#[test]
fn a_conflict_stops_the_save_until_it_is_settled() {
    for (keep_mine, winner) in [(true, "Mine"), (false, "Theirs")] {
        let module = draft();
        let mut workspace = open(module.path());
        edit(&mut workspace, vec![Edit::write("1.par", "Mine"), create_scene("190")]);
        put(module.path(), "1.par", "Theirs");
        let before = tree(module.path());
        for _ in 0..2 {
            assert!(
                matches!(save(&mut workspace), Err(DiskError::Changed(files)) if files == ["1.par"])
            );
        }
        assert_eq!(tree(module.path()), before);

        workspace.resolve("1.par", keep_mine);
        save(&mut workspace).unwrap();
        assert_eq!(workspace.book().unwrap().scene("1").unwrap().text(), winner);
        let after = tree(module.path());
        assert_eq!((&*after["1.par"], &*after["190.par"]), (winner, ""));
    }
}

#[test]
fn an_unreadable_file_is_one_problem_until_it_is_mended() {
    let module = draft();
    put(module.path(), "190.evt", "win\n");
    fs::create_dir(module.path().join("190.par")).unwrap();
    let mut workspace = open(module.path());
    assert_eq!(problems(&workspace), ["unreadable-file 190.par"]);
    fs::remove_dir(module.path().join("190.par")).unwrap();
    put(module.path(), "190.par", "Home");
    workspace.reload(&hint(&["190.par"])).unwrap();
    assert_eq!(problems(&workspace), [""; 0]);
}

#[test]
fn saving_elsewhere_leaves_the_first_folder_alone() {
    let (module, other) = (draft(), folder(&[]));
    let before = tree(module.path());
    let mut workspace = open(module.path());
    edit(&mut workspace, vec![create_scene("190")]);
    workspace.save_elsewhere(other.path()).unwrap();
    edit(&mut workspace, vec![Edit::write("190.evt", "win\n")]);
    save(&mut workspace).unwrap();
    assert_eq!(tree(module.path()), before);
    assert_eq!(problems(&open(other.path())), [""; 0]);
}

#[test]
fn a_path_is_a_module_a_file_in_one_or_a_library() {
    let place = folder(&[
        ("b10/1.par", ""),
        ("b9/player.dat", ""),
        ("b9/turnto/review.toml", ""),
        ("misc/Game.lnk", ""),
    ]);
    let find = |path: &str| locate(&place.path().join(path));
    assert!(matches!(find("b10"), Ok(Located::Module { file: None, .. })));
    assert!(
        matches!(find("b9/turnto/review.toml"), Ok(Located::Module { root, .. }) if root.ends_with("b9"))
    );
    assert!(
        matches!(find(""), Ok(Located::Library(all)) if all.iter().map(|m| folder_name(m)).eq(["b9", "b10"]))
    );
    assert!(matches!(find("misc"), Err(OpenError::NoModule(_))));
    assert!(matches!(find("misc/Game.lnk"), Err(OpenError::StrayFile(_))));
    assert!(matches!(find("nowhere"), Err(OpenError::NotFound(_))));
}

#[test]
fn a_copy_of_a_sample_is_made_once() {
    let place = folder(&[]);
    let root = SAMPLES[0].copy_in(place.path()).unwrap();
    put(&root, "1.par", "Mine");
    assert_eq!(SAMPLES[0].copy_in(place.path()).unwrap(), root);
    assert_eq!(open(&root).files().text("1.par"), "Mine");
}
