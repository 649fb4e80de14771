//! Nothing is lost: outside edits, crashes, failed saves and leaving.

use std::fs;

use egui::Key;

use super::forms::small_book;
use super::support::{CTRL, Window};

fn edited() -> Window {
    let mut window = small_book(&[]);
    window.fill("Scene text", "My gate.");
    window
}

#[test]
fn files_changed_added_and_removed_outside_show_up() {
    let mut window = small_book(&[]);
    fs::write(window.root().join("1.par"), "A new gate.").unwrap();
    fs::write(window.root().join("3.par"), "A cellar.").unwrap();
    fs::remove_file(window.root().join("2.evt")).unwrap();
    window.wait_for(|window| window.text("2.evt").is_empty() && window.shows("Scene 3: A cellar."));
    assert_eq!(window.node("Scene text").value().unwrap(), "A new gate.");
    assert!(window.shows("Saved"));
}

#[test]
fn an_outside_edit_under_unsaved_ones_is_shown_beside_them() {
    for (choice, kept) in [("Keep mine", "My gate."), ("Take the disk's", "Their gate.")] {
        let mut window = edited();
        fs::write(window.root().join("1.par"), "Their gate.").unwrap();
        window.wait_for(|window| window.shows("Another program changed 1.par"));
        assert_eq!(window.text("1.par"), "My gate.");
        window.press(CTRL, Key::S);
        assert!(window.shows("Yours, unsaved") && window.shows("Their gate."));
        assert_eq!(window.on_disk("1.par").unwrap(), "Their gate.");
        window.click(choice);
        window.press(CTRL, Key::S);
        assert_eq!(window.on_disk("1.par").unwrap(), kept);
    }
}

#[test]
fn two_windows_do_not_overwrite_each_other() {
    let mut first = edited();
    let mut second = Window::launch(tempfile::TempDir::new().unwrap(), Some(&first.root()));
    second.fill("Scene text", "The other gate.");
    first.press(CTRL, Key::S);
    second.press(CTRL, Key::S);
    assert!(second.shows("Two versions of a file"));
    assert_eq!(first.on_disk("1.par").unwrap(), "My gate.");
}

#[test]
fn unsaved_work_is_offered_after_a_crash() {
    let mut window = edited().restart();
    assert_eq!(window.text("1.par"), "A gate.\n");
    window.click("Not now");
    let mut window = window.restart();
    window.click("Recover");
    assert_eq!(window.text("1.par"), "My gate.");
    window.press(CTRL, Key::S);
    assert!(!window.restart().shows("Recover"));
}

#[test]
fn unsaved_work_outlives_its_folder() {
    let Window { harness, folder } = edited();
    drop(harness);
    fs::remove_dir_all(folder.path().join("book")).unwrap();
    let mut window = Window::launch(folder, None);
    window.click("Recover book");
    window.click("Recover");
    assert_eq!(window.text("1.par"), "My gate.");
}

#[test]
fn closing_asks_about_unsaved_work() {
    let mut window = edited();
    window.press(CTRL, Key::W);
    window.click("Cancel");
    assert_eq!(window.text("1.par"), "My gate.");
    window.press(CTRL, Key::W);
    window.key(Key::Enter);
    assert!(window.app().studio.is_none());
    assert_eq!(window.on_disk("1.par").unwrap(), "My gate.");

    let mut window = edited();
    window.press(CTRL, Key::W);
    window.click("Don't save");
    let window = window.restart();
    assert!(window.text("1.par") == "A gate.\n" && !window.shows("Recover"));
}

#[test]
fn autosave_is_an_option() {
    let mut window = edited();
    window.pick("File menu", "Save automatically");
    window.wait_for(|window| window.on_disk("1.par").unwrap() == "My gate.");
}

#[test]
fn a_vanished_folder_keeps_the_edits_and_offers_a_copy() {
    let mut window = edited();
    fs::remove_dir_all(window.root()).unwrap();
    window.wait_for(|window| window.shows("Your work is still here"));
    window.press(CTRL, Key::S);
    assert!(window.shows("The book was not saved"));
    window.click("Save a copy elsewhere…");
    window.click("Save the copy");
    let copy = window.folder.path().join("documents/book-copy");
    assert_eq!(
        ["1.par", "2.par"].map(|file| fs::read_to_string(copy.join(file)).unwrap()),
        ["My gate.", "Home.\n"]
    );
    assert!(window.shows("Saved") && !window.shows("Your work is still here"));
}

#[test]
fn a_name_that_cannot_be_stored_is_refused_with_the_reason() {
    let mut window = small_book(&[]);
    window.press(CTRL, Key::N);
    for (name, reason) in [
        ("../out", "out of the module's folder"),
        ("con", "for a device"),
        ("a:b", "Windows cannot"),
    ] {
        window.fill("The new scene's name", name);
        window.key(Key::Enter);
        assert!(window.shows(reason), "{name}");
    }
    assert!(!window.editor().workspace.files().has_unsaved());
}

#[test]
fn a_conflict_outlives_a_crash() {
    let mut window = edited();
    fs::write(window.root().join("1.par"), "Their gate.").unwrap();
    window.wait_for(|window| window.shows("Another program changed 1.par"));
    window.fill("Scene text", "My old gate.");
    let mut window = window.restart();
    window.click("Recover");
    window.press(CTRL, Key::S);
    assert!(window.shows("Yours, unsaved") && window.shows("Their gate."));
    assert_eq!(window.on_disk("1.par").unwrap(), "Their gate.");
}

#[test]
fn unsaved_work_follows_its_folder_to_a_new_name() {
    let Window { harness, folder } = edited();
    drop(harness);
    let renamed = folder.path().join("final");
    fs::rename(folder.path().join("book"), &renamed).unwrap();
    let mut window = Window::launch(folder, Some(&renamed));
    window.click("Recover");
    assert_eq!(window.text("1.par"), "My gate.");
}

#[test]
fn an_encoding_is_chosen_by_how_a_line_reads() {
    let mut window = small_book(&[]);
    fs::write(window.root().join("1.par"), b"Le caf\x82.").unwrap();
    window.wait_for(|window| window.codes().contains(&"unknown-encoding"));
    window.click("Choose the encoding… (in the form)");
    window.click("Pick: “Le café.”");
    assert_eq!(window.text("1.par"), "Le café.");
    window.command("The book's settings");
    window.pick("Book's encoding", "Cyrillic, DOS (ibm866)");
    assert_eq!(window.text("1.par"), "Le cafВ.");
}

#[test]
fn what_is_typed_during_a_save_stays_unsaved_and_is_no_conflict() {
    let mut window = Window::on(&[("1.par", "One"), ("1.evt", "win\n")]);
    window.fill("Scene text", "Two");
    window.harness.key_press_modifiers(CTRL, Key::S);
    window.write(" more");
    let files = window.editor().workspace.files();
    assert_eq!((&*window.on_disk("1.par").unwrap(), files.text("1.par")), ("Two", "Two more"));
    assert!(files.has_unsaved() && files.conflicts().is_empty());
    window.press(CTRL, Key::S);
    assert_eq!(window.on_disk("1.par").unwrap(), "Two more");
}
